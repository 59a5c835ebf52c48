// The predicates of docs/shapes.md, in the arithmetic that it gives. They know nothing of a world.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <variant>

#include "purview/shapes.hpp"

namespace purview::reference {

inline Vec2 in_plane(Vec3 point, Plane plane) { return {point.x, plane == Plane::xy ? point.y : point.z}; }

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }

inline float length_of(Vec3 p) { return std::sqrt(p.x * p.x + p.y * p.y + p.z * p.z); }

/// Whether `offset` is within so many degrees of `facing`. A facing of 0 has nothing within any angle.
inline bool within_angle(Vec3 facing, Vec3 offset, float degrees) {
    const double x = facing.x, y = facing.y, z = facing.z, length = std::sqrt((x * x + y * y) + z * z);
    if (length == 0) return false;
    const Vec3 unit{static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length)};
    auto cosine = static_cast<float>(std::cos(double{degrees} * (std::numbers::pi / 180)));
    if (degrees == 90) cosine = 0;
    if (degrees >= 180) cosine = -2;
    return (offset.x * unit.x + offset.y * unit.y) + offset.z * unit.z >= cosine * length_of(offset);
}

/// `p` is relative to the box's centre.
inline bool box_holds(const BoxVolume& box, Vec3 p, float margin) {
    const double x = box.rotation.x, y = box.rotation.y, z = box.rotation.z, w = box.rotation.w;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    const auto is_within = [&](double to_x, double to_y, double to_z, float half_size) {
        const float along =
            static_cast<float>(to_x) * p.x + static_cast<float>(to_y) * p.y + static_cast<float>(to_z) * p.z;
        return std::abs(along) <= half_size + margin;
    };
    return is_within(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w), box.half_size.x) &&
           is_within(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w), box.half_size.y) &&
           is_within(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y), box.half_size.z);
}

/// Whether the volume, grown by `margin`, holds the point at `offset` from its object.
inline bool holds(const Volume& volume, Vec3 offset, float margin) {
    if (const auto* box = std::get_if<BoxVolume>(&volume)) return box_holds(*box, offset - box->center, margin);
    const auto& sphere = std::get<SphereVolume>(volume);
    return length_of(offset - sphere.center) <= sphere.radius + margin;
}

/// Whether the rectangle meets the bounds of the points, grown by `margin`.
inline bool meets_bounds(const Surface& area, std::span<const Vec2> points, float margin) {
    const auto any = [&](auto test) { return std::any_of(points.begin(), points.end(), test); };
    return any([&](Vec2 p) { return area.min.x <= p.x + margin; }) &&
           any([&](Vec2 p) { return area.max.x >= p.x - margin; }) &&
           any([&](Vec2 p) { return area.min.y <= p.y + margin; }) &&
           any([&](Vec2 p) { return area.max.y >= p.y - margin; });
}

inline float side_of(Vec2 a, Vec2 b, Vec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

/// Whether the edge from `a` to `b`, less its end, is within `margin` of the rectangle.
inline bool comes_near(Vec2 a, Vec2 b, const Surface& area, float margin) {
    const Vec2 d{b.x - a.x, b.y - a.y};
    const float square = d.x * d.x + d.y * d.y;
    bool left = false, right = false;
    for (const Vec2 corner : {area.min, area.max, Vec2{area.min.x, area.max.y}, Vec2{area.max.x, area.min.y}}) {
        const float side = side_of(a, b, corner), along = d.x * (corner.x - a.x) + d.y * (corner.y - a.y);
        if (margin > 0 && along > 0 && along < square && std::abs(side) <= margin * std::sqrt(square)) return true;
        left = left || side >= 0;
        right = right || side <= 0;
    }
    if (left && right && meets_bounds(area, std::array{a, b}, 0)) return true;
    const Vec2 gap{std::max({area.min.x - a.x, a.x - area.max.x, 0.0F}),
                   std::max({area.min.y - a.y, a.y - area.max.y, 0.0F})};
    return margin > 0 && gap.x * gap.x + gap.y * gap.y <= margin * margin;
}

/// Whether the rectangle is within `margin` of the polygon.
inline bool overlaps(const Polygon& polygon, const Surface& area, float margin) {
    if (!meets_bounds(area, polygon, margin)) return false;
    bool inside = false;
    for (std::size_t nth = 0; nth < polygon.size(); ++nth) {
        const Vec2 a = polygon[nth], b = polygon[(nth + 1) % polygon.size()];
        if (comes_near(a, b, area, margin)) return true;
        if ((a.y > area.min.y) != (b.y > area.min.y) && (side_of(a, b, area.min) > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside;
}

}  // namespace purview::reference
