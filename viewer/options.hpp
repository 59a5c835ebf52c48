// How much of a run goes into a page.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "purview/ids.hpp"

namespace purview::viewer {

/// A count that the flags call "all".
inline constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

/// What is not set is chosen by the size of the run. Ticks count from 1.
struct CaptureOptions {
    /// These, and no others.
    std::vector<PlayerId> named_players;
    /// Without it, a page for named players has no names but theirs and those of what they saw.
    bool all_names = false;
    /// At most so many at a time.
    std::optional<std::uint64_t> players;
    std::uint64_t first_tick = 1, last_tick = no_limit, every = 1;
    /// A larger world is sampled.
    std::optional<std::uint64_t> identities;
    /// For how many objects around each player there are sentences, besides what it sees.
    std::optional<std::uint64_t> explained;
    /// The capture ends when the page is about this large.
    double megabytes = 40;

    [[nodiscard]] bool withholds_names() const { return !named_players.empty() && !all_names; }
};

}  // namespace purview::viewer
