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
    /// Ordering the deltas, noting who looks at which part of the index, and giving memory back.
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

/// All calls of `evaluate` and `evaluate_player` so far that were not refused.
struct EvaluationStats {
    std::uint64_t calls = 0;
    /// Wall-clock.
    double milliseconds = 0;
    /// Events, summed over the players.
    std::uint64_t entered = 0, exited = 0;
};

/// The work that a player or a rule set makes.
struct Cost {
    /// Pairs of a player and an object near enough to be tested when that player is woken. A part that is indexed apart
    /// from its object counts too.
    std::uint64_t candidates = 0;
    /// The last tick's entries, changes of tier and exits. A rule set's leave out what has been despawned.
    std::uint64_t events = 0;
};

struct PlayerCost {
    PlayerId player;
    Cost cost;
};

struct RuleSetCost {
    /// The one that applies. None for the identities that have none.
    std::optional<RuleSetId> rule_set;
    Cost cost;
};

/// Parts of `Stats` that take a walk over every view, and so are off until asked for.
struct StatsOptions {
    /// How many players to list in `costliest_players`, and how many rule sets in `costliest_rule_sets`.
    std::size_t costliest = 0;
};

/// From `Engine::stats`. Times and counts are of the last tick alone, unless they say otherwise.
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
    /// How many a tick may use now: `Config::threads`, unless the process, TBB or the system allows fewer.
    unsigned threads = 1;
    /// The instruction set that the kernels run on, such as "AVX2". The text is static.
    std::string_view cpu_target;
    /// By rule set, then by range.
    std::vector<IndexStats> indexes;
    /// Why `threads` is below what was asked for, in plain English. Empty if it is not. The text is static.
    std::string_view thread_shortage;

    EvaluationStats evaluations;
    /// Objects that wait for a budget, summed over the players. A part that is indexed apart from its object counts
    /// too.
    std::uint64_t backlog = 0;
    /// The players who have any, and the most that one has.
    std::size_t players_with_backlog = 0;
    std::uint64_t longest_backlog = 0;
    /// By the sum of their `Cost`, the greatest first, and of equals the lowest id.
    std::vector<PlayerCost> costliest_players;
    std::vector<RuleSetCost> costliest_rule_sets;

    /// The last tick's, summed over the players.
    std::uint64_t updates = 0;
    /// Pairs of an anchor and an object whose sight the last tick had to test, or to ask a raycast about.
    std::uint64_t sight_tests = 0;
};

}  // namespace purview
