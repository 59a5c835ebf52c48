// Bounding boxes, and the contract's arithmetic for distance.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "purview/geometry.hpp"
#include "purview/limits.hpp"

namespace purview::detail {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
/// The greatest legal coordinate.
inline constexpr auto world_edge = static_cast<float>(limits::coordinate);

/// Six plain floats, which keeps Eigen out of the header that everything includes. The default is empty.
struct Box {
    Vec3 low{infinity, infinity, infinity}, high{-infinity, -infinity, -infinity};

    [[nodiscard]] bool contains(Vec3 point) const {
        return low.x <= point.x && point.x <= high.x && low.y <= point.y && point.y <= high.y && low.z <= point.z &&
               point.z <= high.z;
    }
    [[nodiscard]] bool meets(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
    [[nodiscard]] float longest_side() const { return std::max({high.x - low.x, high.y - low.y, high.z - low.z}); }

    void extend(Vec3 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
    void extend(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y), std::max(high.z, other.high.z)};
    }
};

inline constexpr Box whole_world{{-world_edge, -world_edge, -world_edge}, {world_edge, world_edge, world_edge}};

constexpr Box box_at(Vec3 point) { return {point, point}; }

constexpr Vec3 offset_by(Vec3 point, Vec3 offset) {
    return {point.x + offset.x, point.y + offset.y, point.z + offset.z};
}
constexpr bool uses_y(Axes axes) { return axes != Axes::xz; }
constexpr bool uses_z(Axes axes) { return axes != Axes::xy; }

/// Every step is monotonic, rounding included. A bound on each offset therefore bounds the result exactly,
/// and a test against a box needs no safety margin.
constexpr float squared_length(float dx, float dy, float dz, Axes axes) {
    const float in_plane = uses_y(axes) ? (dx * dx) + (dy * dy) : dx * dx;
    return uses_z(axes) ? in_plane + (dz * dz) : in_plane;
}

/// No point of `a` is nearer than this to a point of `b`.
inline float squared_gap(const Box& a, const Box& b, Axes axes) {
    const auto gap = [&](float Vec3::* axis) {
        return std::max(std::max(a.low.*axis - b.high.*axis, b.low.*axis - a.high.*axis), 0.0F);
    };
    return squared_length(gap(&Vec3::x), gap(&Vec3::y), gap(&Vec3::z), axes);
}

/// The largest float whose rounded root is within `range`. Comparing squares with it spares the root.
inline float squared_limit(float range) {
    // The bits of a float that is not negative count up with it.
    auto limit = std::bit_cast<std::uint32_t>(range * range);
    while (std::sqrt(std::bit_cast<float>(limit)) <= range) ++limit;
    while (std::sqrt(std::bit_cast<float>(limit)) > range) --limit;
    return std::bit_cast<float>(limit);
}

}  // namespace purview::detail
