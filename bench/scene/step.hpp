// What a simulated game asks for between two ticks, as plain data.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/scene/query.hpp"
#include "purview/command.hpp"

namespace purview::bench {

enum class List : std::uint8_t { white, black };

/// The changes apply first, in order, then the moves, the queries and the evaluations. An engine refuses none.
///
/// A baseline may count on what a scene never does. An object is named by its first identity, and despawns whole. A
/// component comes straight after its object's other identities, with the object's owner or none. A follower is never
/// moved, and a player who leaves takes along what it owns.
struct Step {
    std::vector<Command> changes;
    /// No object appears twice, and no follower at all. They come in the order in which they were first spawned.
    std::vector<IdentityId> moved;
    std::vector<Vec3> positions;
    /// Each is an `Evaluate` for all players, or an `EvaluatePlayer`.
    std::vector<Command> evaluations;
    std::vector<Query> queries{};
    /// Whether each move is a call of its own.
    bool single_moves = false;
};

}  // namespace purview::bench
