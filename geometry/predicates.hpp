// Exact answers about points and segments with float coordinates.
#pragma once

#include <algorithm>
#include <cmath>

#include "purview/geometry.hpp"

namespace purview::geometry {

/// Twice the signed area of the triangle, with the right sign and within a few units in the last place.
double doubled_area(Vec2 a, Vec2 b, Vec2 c);

/// 1 if `c` is left of the line from `a` to `b`, -1 if it is right of it, and 0 if it is on it.
inline int side_of(Vec2 a, Vec2 b, Vec2 c) {
    const double left = (double{b.x} - a.x) * (double{c.y} - a.y), right = (double{b.y} - a.y) * (double{c.x} - a.x);
    double area = left - right;
    // Rounding moves the area by less than 4e-16 of the sum below.
    if (std::abs(area) < 1e-15 * (std::abs(left) + std::abs(right))) area = doubled_area(a, b, c);
    return static_cast<int>(area > 0) - static_cast<int>(area < 0);
}

/// 1 if `point` is on the side that `(b - a) x (c - a)` points to, -1 if it is on the other, and 0 if it is in the
/// plane.
int side_of(Vec3 a, Vec3 b, Vec3 c, Vec3 point);

/// Whether the segment meets the triangle, and has its ends strictly on opposite sides of its plane. With `one_sided`,
/// `eye` must be in front.
bool blocks(Vec3 a, Vec3 b, Vec3 c, bool one_sided, Vec3 eye, Vec3 target);

/// By x, then by y. Along any line, this is the order of its points.
inline bool precedes(Vec2 a, Vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

/// A segment whose `low` precedes its `high`.
struct Segment {
    Vec2 low, high;

    static Segment between(Vec2 a, Vec2 b) { return precedes(a, b) ? Segment{a, b} : Segment{b, a}; }

    [[nodiscard]] int side(Vec2 point) const { return side_of(low, high, point); }
    /// Whether the point is on it and is neither of its ends.
    [[nodiscard]] bool passes_through(Vec2 point) const {
        return precedes(low, point) && precedes(point, high) && side(point) == 0;
    }
    [[nodiscard]] bool holds(Vec2 point) const { return point == low || point == high || passes_through(point); }

    friend constexpr bool operator==(const Segment&, const Segment&) = default;
};

inline bool boxes_meet(const Segment& a, const Segment& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && std::min(a.low.y, a.high.y) <= std::max(b.low.y, b.high.y) &&
           std::min(b.low.y, b.high.y) <= std::max(a.low.y, a.high.y);
}

/// Whether each has its ends on opposite sides of the other.
inline bool cross(const Segment& a, const Segment& b) {
    return a.side(b.low) * a.side(b.high) < 0 && b.side(a.low) * b.side(a.high) < 0;
}

/// Whether an end of one is on the other.
inline bool touch(const Segment& a, const Segment& b) {
    return a.holds(b.low) || a.holds(b.high) || b.holds(a.low) || b.holds(a.high);
}

}  // namespace purview::geometry
