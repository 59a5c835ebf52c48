// Polygons to test with, and plain ways to measure them that share no code with the tools.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>
#include <random>

#include "purview/polygon.hpp"

namespace purview::test::figures {

inline Polygon rectangle(Vec2 min, Vec2 max) { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

inline const Polygon bow_tie{{0, 0}, {1, 1}, {1, 0}, {0, 1}};
/// Its notch is 2 wide and 4 deep.
inline const Polygon letter_u{{0, 0}, {6, 0}, {6, 6}, {4, 6}, {4, 2}, {2, 2}, {2, 6}, {0, 6}};

inline float between(std::mt19937& random, float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 65'536) / 65'536;
}

/// Corners at equal angles around `center`, each from `least` to 10 away.
inline Polygon star(std::mt19937& random, std::size_t corners, float least, Vec2 center = {}) {
    Polygon polygon;
    for (std::size_t index = 0; index < corners; ++index) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(index) / static_cast<float>(corners);
        const float radius = between(random, least, 10);
        polygon.push_back({center.x + radius * std::cos(angle), center.y + radius * std::sin(angle)});
    }
    return polygon;
}

/// The distance to the outline, which is negative inside it.
inline double signed_distance(const Polygon& polygon, Vec2 point) {
    double nearest = std::numeric_limits<double>::infinity();
    bool inside = false;
    Vec2 a = polygon.back();
    for (const Vec2 b : polygon) {
        const double dx = b.x - a.x, dy = b.y - a.y, px = point.x - a.x, py = point.y - a.y;
        const double share = a == b ? 0 : std::clamp((px * dx + py * dy) / (dx * dx + dy * dy), 0.0, 1.0);
        nearest = std::min(nearest, std::hypot(px - share * dx, py - share * dy));
        if ((a.y > point.y) != (b.y > point.y) && px < py / dy * dx) inside = !inside;
        a = b;
    }
    return inside ? -nearest : nearest;
}

}  // namespace purview::test::figures
