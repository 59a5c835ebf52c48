// A level, and the ways in which its NPC can jump.
#pragma once

#include <array>
#include <cstddef>
#include <purview/jumps.hpp>
#include <string_view>

namespace platformer {

struct Platform {
    std::string_view name;
    float left = 0, right = 0, top = 0;

    [[nodiscard]] float middle() const { return (left + right) / 2; }
};

inline constexpr std::array<Platform, 9> platforms{{
    {"start", 8, 12, 4},
    {"cellar", 3, 6.5F, 1},
    {"ledge", 0, 3.5F, 7},
    {"crate", 15, 18, 5},
    {"pit", 19.5F, 22.5F, 1.5F},
    {"bridge", 23.5F, 28, 7},
    {"porch", 29.5F, 33, 4},
    {"cloud", 12, 15, 12},
    {"goal", 37, 40, 6.5F},
}};
inline constexpr std::size_t start = 0, goal = platforms.size() - 1;

struct Move {
    std::string_view name;
    purview::Jump jump;
};

/// The gentlest first. Each is a level of the reach networks.
inline constexpr std::array<Move, 3> moves{{
    {"step", {.run_speed = 4, .jump_speed = 0, .gravity = 20, .max_drop = 4}},
    {"hop", {.run_speed = 5, .jump_speed = 8, .gravity = 20, .max_drop = 4}},
    {"leap", {.run_speed = 6, .jump_speed = 12, .gravity = 20, .max_drop = 4}},
}};

/// One jump of a route, as indices into `platforms` and `moves`.
struct Leg {
    std::size_t from = 0, to = 0, move = 0;
};

}  // namespace platformer
