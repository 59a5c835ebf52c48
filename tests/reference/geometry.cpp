#include "tests/reference/geometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace purview::test {
namespace {

/// The box's own axes, which are the columns of the rotation matrix.
std::array<Vec3, 3> axes_of(const Quaternion& rotation) {
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    const auto rounded = [](double a, double b, double c) {
        return Vec3{static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)};
    };
    return {rounded(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)),
            rounded(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)),
            rounded(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y))};
}

bool box_holds(const BoxVolume& box, Vec3 p, float dead_zone) {
    const auto within = [&](Vec3 axis, float half) {
        return std::abs(axis.x * p.x + axis.y * p.y + axis.z * p.z) <= half + dead_zone;
    };
    const auto [x, y, z] = axes_of(box.rotation);
    return within(x, box.half_size.x) && within(y, box.half_size.y) && within(z, box.half_size.z);
}

Surface widened(const Surface& bounds, Vec2 point) {
    return {{std::min(bounds.min.x, point.x), std::min(bounds.min.y, point.y)},
            {std::max(bounds.max.x, point.x), std::max(bounds.max.y, point.y)}};
}

bool meets(const Surface& rectangle, const Surface& bounds, float margin) {
    return rectangle.min.x <= bounds.max.x + margin && rectangle.max.x >= bounds.min.x - margin &&
           rectangle.min.y <= bounds.max.y + margin && rectangle.max.y >= bounds.min.y - margin;
}

std::array<Vec2, 4> corners_of(const Surface& rectangle) {
    const auto [lo, hi] = rectangle;
    return {lo, Vec2{hi.x, lo.y}, hi, Vec2{lo.x, hi.y}};
}

struct Edge {
    Vec2 a, b;
    Vec2 d = b - a;

    float side(Vec2 c) const { return d.x * (c.y - a.y) - d.y * (c.x - a.x); }
    float along(Vec2 c) const { return d.x * (c.x - a.x) + d.y * (c.y - a.y); }

    bool touches(const Surface& rectangle) const {
        const auto corners = corners_of(rectangle);
        return meets(rectangle, widened({a, a}, b), 0) &&
               std::ranges::any_of(corners, [&](Vec2 c) { return side(c) <= 0; }) &&
               std::ranges::any_of(corners, [&](Vec2 c) { return side(c) >= 0; });
    }

    bool crosses_ray_from(Vec2 c) const { return (a.y > c.y) != (b.y > c.y) && (side(c) > 0) == (b.y > a.y); }

    bool starts_near(const Surface& rectangle, float margin) const {
        const float x = std::max({rectangle.min.x - a.x, a.x - rectangle.max.x, 0.0F});
        const float y = std::max({rectangle.min.y - a.y, a.y - rectangle.max.y, 0.0F});
        return x * x + y * y <= margin * margin;
    }

    bool passes_near(const Surface& rectangle, float margin) const {
        const float squared = d.x * d.x + d.y * d.y;
        return std::ranges::any_of(corners_of(rectangle), [&](Vec2 c) {
            return 0 < along(c) && along(c) < squared && std::abs(side(c)) <= margin * std::sqrt(squared);
        });
    }
};

}  // namespace

float length(Vec3 offset) { return std::sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z); }

bool holds(const Volume& volume, Vec3 offset, float dead_zone) {
    if (const auto* box = std::get_if<BoxVolume>(&volume)) return box_holds(*box, offset - box->center, dead_zone);
    const auto& sphere = std::get<SphereVolume>(volume);
    return length(offset - sphere.center) <= sphere.radius + dead_zone;
}

bool overlaps(const Polygon& polygon, const Surface& rectangle, float dead_zone) {
    Surface bounds{polygon.front(), polygon.front()};
    for (const Vec2 corner : polygon) bounds = widened(bounds, corner);
    if (!meets(rectangle, bounds, dead_zone)) return false;

    bool inside = false;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Edge edge{polygon[index], polygon[(index + 1) % polygon.size()]};
        if (edge.touches(rectangle)) return true;
        if (dead_zone > 0 && (edge.starts_near(rectangle, dead_zone) || edge.passes_near(rectangle, dead_zone))) {
            return true;
        }
        inside = inside != edge.crosses_ray_from(rectangle.min);
    }
    return inside;
}

}  // namespace purview::test
