// Searches for the broadphase and the cell size that run a workload fastest.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "bench/scene/measurement.hpp"
#include "bench/tuner/heat.hpp"
#include "bench/tuner/ranking.hpp"

namespace purview::bench {

struct TuneOptions {
    static constexpr std::size_t fewest_rounds = 3, most_rounds = 15, fewest_ticks = 10;

    unsigned threads = 0;
    /// The first tick to time, from 1. Those before it are played but not timed, as tick 1 is unless it stands alone.
    std::size_t from = 1;
    /// Steady ticks to time in a run. With none, as many as suit `seconds`.
    std::optional<std::size_t> ticks{};
    /// Past the fewest, rounds are run only while they fit in this time.
    double seconds = 50;
    /// For the engines that take turns. There are two even if they need more.
    std::size_t memory_bytes = 2'000'000'000;
    /// Told before each run its round, from 1, its setting, and about what share of the work is done.
    std::function<void(std::size_t, const Config&, double)> progress{};

    /// How long the timed ticks of a run should take.
    [[nodiscard]] double run_milliseconds() const { return seconds * 1000 / 200; }
    /// The steady ticks before `from`.
    [[nodiscard]] std::size_t lead_in() const { return from > 2 ? from - 2 : 0; }
};

struct Tuning {
    /// By broadphase and then by cell size, so the default settings come first.
    std::vector<Candidate> candidates;
    std::size_t rounds = 0;
    /// Steady ticks timed in a run. With none, the times are those of the first tick.
    std::size_t ticks = 0;
    /// The ticks that were timed, counting from 1.
    std::size_t from = 1, to = 1;
    /// Of every run.
    Digest digest;
    /// With the default settings.
    Stats stats;
};

/// Throws `WrongDeltas` unless every run gives the same digest, and `InputError` if there is no tick `from`.
[[nodiscard]] Tuning tune(const Workload& workload, const TuneOptions& options);

}  // namespace purview::bench
