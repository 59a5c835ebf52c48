// Positions, in the game's own units.
#pragma once

#include <cstddef>
#include <cstdint>

namespace purview {

struct Vec3 {
    float x = 0, y = 0, z = 0;
    friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

/// Positions read where they lie: x, y and z as three consecutive floats, every `stride` bytes.
///
///     engine.set_positions(ids, {.first = &entities[0].position, .stride = sizeof(Entity)});
struct StridedPositions {
    const void* first = nullptr;
    std::size_t stride = sizeof(Vec3);
};

/// The axes that a distance is measured along.
enum class Axes : std::uint8_t { xyz, xz, xy };

}  // namespace purview
