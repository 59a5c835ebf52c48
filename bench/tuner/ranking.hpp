// Tells real differences between settings from noise.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "purview/options.hpp"
#include "purview/stats.hpp"

namespace purview::bench {

/// A setting, and how it did.
struct Candidate {
    Config config{};
    /// The mean tick of each run, in milliseconds. There is at least one.
    std::vector<double> runs{};
    /// What the engine made of the setting.
    std::vector<IndexStats> indexes{};
};

/// In milliseconds a tick.
struct Estimate {
    double median = 0;
    /// The range of the runs, less the extremes once there are enough: about a 95% interval for the median.
    double low = 0, high = 0;
};

[[nodiscard]] Estimate estimate(const Candidate& candidate);

/// The one with the least median. There must be one.
[[nodiscard]] const Candidate& fastest(std::span<const Candidate> candidates);

/// Its median over that of the fastest.
[[nodiscard]] double slowdown(const Candidate& candidate, std::span<const Candidate> all);

enum class Verdict : std::uint8_t { fastest, within_noise, slower };

[[nodiscard]] std::string_view to_string(Verdict verdict);

/// Slower only if its interval lies clear of the fastest one's, and its median is greater by more than 2% and by more
/// than the typical interval's width.
[[nodiscard]] Verdict judge(const Candidate& candidate, std::span<const Candidate> all);

/// Of those that are not slower, the one that fixes the fewest settings, since it adapts as the game changes.
[[nodiscard]] const Candidate& recommend(std::span<const Candidate> candidates);

}  // namespace purview::bench
