// What the last tick did, and what it cost.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "purview/ids.hpp"
#include "purview/options.hpp"

namespace purview {

/// Wall-clock milliseconds.
struct PhaseTimes {
    /// The `set_positions` calls since the tick before.
    double positions = 0;
    /// Taking in single moves, moving objects between cells, and waking the players near a change.
    double relocate = 0;
    /// Working out each woken player's view and delta.
    double resolve = 0;
    /// Ordering the deltas, and noting who looks at which part of the index.
    double publish = 0;

    [[nodiscard]] double total() const noexcept { return positions + relocate + resolve + publish; }
};

/// The cells that hold the users of one rule set, over all spaces. A rule set has an entry for each power of two that
/// its scaled ranges fall in. Rule sets with like ranges share their cells, so the entries do not add up.
struct IndexStats {
    /// None for the identities that inherit the default.
    std::optional<RuleSetId> rule_set;
    /// The one in use: never `automatic`.
    Broadphase broadphase = Broadphase::grid;
    /// The size in force.
    float cell_size = 0;
    /// The greatest `distance + dead_zone` among its rules, times the greatest range scale used here.
    float range = 0;
    /// Occupied cells, by any of the rule sets that share them.
    std::size_t cells = 0;
};

/// From `Engine::stats`. Times and counts are of the last tick alone, without evaluations.
struct Stats {
    /// Ticks so far.
    std::uint64_t ticks = 0;
    PhaseTimes milliseconds;
    /// The part of `milliseconds.total()` that was not split into tasks, so that more cores cannot shorten it.
    double serial_milliseconds = 0;

    /// Players whose view was looked at. The others slept.
    std::size_t players_woken = 0;
    /// Objects that were given a new place in the index. A part that is indexed apart from its object counts too.
    std::size_t relocated = 0;
    /// Distances measured between an anchor and an object, or such a part.
    std::uint64_t candidates = 0;
    /// Events, summed over the players.
    std::uint64_t entered = 0, exited = 0;

    /// An object and its parts are decided as one. An exception is a player for whom they differ, such as by a list
    /// entry on one component. These count how often one has begun and ended so far, in ticks and between them.
    std::uint64_t exceptions_begun = 0, exceptions_ended = 0;

    // The rest describes the engine as it is now.

    std::size_t identities = 0, players = 0;
    /// Heap memory held, spare capacity included.
    std::size_t memory_bytes = 0;
    /// `Config::threads`, with 0 resolved.
    unsigned threads = 1;
    /// The instruction set that the kernels run on, such as "AVX2". The text is static.
    std::string_view cpu_target;
    /// By rule set, then by range.
    std::vector<IndexStats> indexes;
};

}  // namespace purview
