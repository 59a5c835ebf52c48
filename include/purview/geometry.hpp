// Points, rotations and polygons, in the game's own units.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace purview {

/// Any axis may be up.
struct Vec3 {
    float x = 0, y = 0, z = 0;
    friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

/// A point in a `Plane`. In `xz`, its `y` stands for z.
struct Vec2 {
    float x = 0, y = 0;
    friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

/// A rotation, ordered as in Unity and Godot. Any length but 0 will do.
struct Quaternion {
    float x = 0, y = 0, z = 0, w = 1;
    friend constexpr bool operator==(const Quaternion&, const Quaternion&) = default;
};

/// The corners of a simple polygon, concave or not, in either winding. The last joins the first.
using Polygon = std::vector<Vec2>;

/// Positions read where they lie: x, y and z as three consecutive floats, every `stride` bytes.
///
///     engine.set_positions(ids, {.first = &entities[0].position, .stride = sizeof(Entity)});
struct StridedPositions {
    /// The first position's x. Not null, unless the batch is empty.
    const void* first = nullptr;
    /// At least 12.
    std::size_t stride = sizeof(Vec3);
};

/// The axes that a distance is measured along.
enum class Axes : std::uint8_t { xyz, xz, xy };

/// Where a reach network or a camera lies.
enum class Plane : std::uint8_t { xy, xz };

}  // namespace purview
