#include "bench/scene/check/shapes.hpp"

#include <algorithm>
#include <utility>

#include "bench/scene/check/predicates.hpp"

namespace purview::bench::check {
namespace {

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
    return object.shapes && std::ranges::any_of(object.shapes->volumes,
                                                [&](const Volume& volume) { return holds(volume, offset, margin); });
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
