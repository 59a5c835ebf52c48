#include "bench/scene/check/shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <variant>

namespace purview::bench::check {
namespace {

Vec3 minus(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
float length_of(Vec3 p) { return std::sqrt(p.x * p.x + p.y * p.y + p.z * p.z); }

/// `p` is relative to the volume's centre.
bool holds(const SphereVolume& sphere, Vec3 p, float margin) { return length_of(p) <= sphere.radius + margin; }

bool holds(const BoxVolume& box, Vec3 p, float margin) {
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

/// Whether the rectangle meets the bounds of the points, grown by `margin`.
bool meets_bounds(const Surface& area, std::span<const Vec2> points, float margin) {
    const auto any = [&](auto test) { return std::any_of(points.begin(), points.end(), test); };
    return any([&](Vec2 p) { return area.min.x <= p.x + margin; }) &&
           any([&](Vec2 p) { return area.max.x >= p.x - margin; }) &&
           any([&](Vec2 p) { return area.min.y <= p.y + margin; }) &&
           any([&](Vec2 p) { return area.max.y >= p.y - margin; });
}

float side_of(Vec2 a, Vec2 b, Vec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

/// Whether the edge from `a` to `b`, less its end, is within `margin` of the rectangle.
bool comes_near(Vec2 a, Vec2 b, const Surface& area, float margin) {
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

bool overlaps(const Polygon& polygon, const Surface& area, float margin) {
    if (!meets_bounds(area, polygon, margin)) return false;
    bool inside = false;
    for (std::size_t nth = 0; nth < polygon.size(); ++nth) {
        const Vec2 a = polygon[nth], b = polygon[(nth + 1) % polygon.size()];
        if (comes_near(a, b, area, margin)) return true;
        if ((a.y > area.min.y) != (b.y > area.min.y) && (side_of(a, b, area.min) > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside;
}

bool is_found(const Query& query, const Object& asker, const Object& object) {
    const Vec3 at = object.place.position, min = query.min(), max = query.max();
    switch (query.kind) {
        case QueryKind::within_sphere: return length_of(minus(at, query.point)) <= query.size;
        case QueryKind::within_box:
            return at.x >= min.x && at.x <= max.x && at.y >= min.y && at.y <= max.y && at.z >= min.z && at.z <= max.z;
        case QueryKind::nearest: return true;
        case QueryKind::reach: break;
    }
    return &object != &asker &&
           reaches(asker, asker.shapes->networks.at(query.network.value).second, query.level, object, 0);
}

}  // namespace

bool is_in_a_volume(const Object& object, Vec3 point, float margin) {
    const Vec3 offset = minus(point, object.place.position);
    const auto holds_it = [&](const auto& shape) { return holds(shape, minus(offset, shape.center), margin); };
    return object.shapes && std::ranges::any_of(object.shapes->volumes,
                                                [&](const Volume& volume) { return std::visit(holds_it, volume); });
}

bool reaches(const Object& carrier, const ReachNetwork& network, unsigned level, const Object& target, float margin) {
    if (level >= network.levels.size() || carrier.place.space != target.place.space) return false;
    const Vec2 o = in_plane(minus(target.place.position, carrier.place.position), network.plane);
    const auto [min, max] = target.shapes ? target.shapes->surface.value_or(Surface{}) : Surface{};
    return overlaps(network.levels[level], {{o.x + min.x, o.y + min.y}, {o.x + max.x, o.y + max.y}}, margin);
}

std::vector<IdentityId> answer(const Ledger& ledger, const Query& query) {
    const bool by_distance = query.kind == QueryKind::nearest;
    const Object& asker = ledger.objects().at(query.object);
    std::vector<std::pair<float, IdentityId>> ranked;
    for (const auto& [id, object] : ledger.objects()) {
        if (object.place.space != query.scope.space || !is_on(object.place, query.scope.layer_mask)) continue;
        if (is_found(query, asker, object))
            ranked.emplace_back(by_distance ? length_of(minus(object.place.position, query.point)) : 0, id);
    }
    std::sort(ranked.begin(), ranked.end());
    if (by_distance && ranked.size() > query.count) ranked.resize(query.count);
    std::vector<IdentityId> ids;
    ids.reserve(ranked.size());
    for (const auto& [distance, id] : ranked) ids.push_back(id);
    return ids;
}

}  // namespace purview::bench::check
