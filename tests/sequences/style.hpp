// The kind of game that a random sequence plays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "purview/geometry.hpp"

namespace purview::test {

/// A family of calls.
enum class Theme : std::uint8_t {
    moves,
    lives,  ///< Spawns and despawns.
    hierarchy,
    owners,
    lists,
    rules,
    players,
    evaluate,
    undo,  ///< A change, an `evaluate`, and the change taken back.
    bulk,  ///< A change to much of the world at once.
    configure,
};

struct Style {
    /// About how many there are at the start.
    std::size_t identities = 30, players = 4;
    /// The world is a box with this side, around `centre`. Most ranges are near 30.
    float extent = 120;
    Vec3 centre{};
    std::size_t ticks = 30;
    /// The most changes between two ticks.
    std::size_t changes = 12;
    /// Each of these is the chance that a new identity has an owner, and that it has each other feature.
    double owned = 0.3, featured = 0.2;
    /// The chance that every object is moved in one batch before a tick.
    double all_move = 0.1;
    /// These come often. Each seed leaves out some of the others, so that no feature hides another's faults.
    std::vector<Theme> favoured{};
    /// Whether to leave all the others out.
    bool only_favoured = false;
};

}  // namespace purview::test
