// The reference's calls that set shapes, and its queries.
#include <algorithm>
#include <utility>

#include "reference/geometry.hpp"
#include "reference/reference.hpp"
#include "reference/rules.hpp"

namespace purview::reference {
namespace {

StatusCode exceeded_if(bool too_many) { return too_many ? StatusCode::limit_exceeded : StatusCode::ok; }

bool is_ordered(Vec3 min, Vec3 max) { return min.x <= max.x && min.y <= max.y && min.z <= max.z; }

auto in_scope(const QueryScope& scope, auto wanted) {
    return [=](const Object& object) {
        return object.space == scope.space && (scope.layer_mask >> object.layer & 1U) != 0 && wanted(object.position);
    };
}

}  // namespace

// Of several faults, these calls name an unknown id first, then a count, and then a value.

void Reference::set_volumes(IdentityId object, const std::vector<Volume>& volumes) {
    Object& carrier = *identity(object).object;
    refuse({exceeded_if(volumes.size() > limits::volumes)});
    for (const Volume& volume : volumes) refuse({fault(volume)});
    carrier.volumes = volumes;
}

void Reference::set_reach(IdentityId object, NetworkId id, const ReachNetwork& network) {
    auto& networks = identity(object).object->networks;
    const bool adds = !network.levels.empty() && !networks.contains(id);
    refuse({exceeded_if(network.levels.size() > limits::levels || (adds && networks.size() == limits::networks))});
    for (const Polygon& level : network.levels) refuse({exceeded_if(level.size() > limits::vertices)});
    refuse({fault(network)});
    networks.erase(id);
    if (!network.levels.empty()) networks[id] = network;
}

void Reference::set_surface(IdentityId object, std::optional<Surface> surface) {
    Object& carrier = *identity(object).object;
    if (surface) refuse({fault(*surface)});
    carrier.surface = surface;
}

ShapeInfo Reference::shapes_of(IdentityId object) const {
    const Object& carrier = *identity(object).object;
    return {carrier.volumes, {carrier.networks.begin(), carrier.networks.end()}, carrier.surface};
}

std::vector<IdentityId> Reference::within_sphere(Vec3 center, float radius, const QueryScope& scope) const {
    refuse({fault(center), length_fault(radius)});
    return ids_where(objects_, in_scope(scope, [&](Vec3 position) { return length_of(position - center) <= radius; }));
}

std::vector<IdentityId> Reference::within_box(Vec3 min, Vec3 max, const QueryScope& scope) const {
    refuse({fault(min), fault(max), invalid_if(!is_ordered(min, max))});
    return ids_where(objects_, in_scope(scope, [&](Vec3 position) {
                         return is_ordered(min, position) && is_ordered(position, max);
                     }));
}

std::vector<IdentityId> Reference::nearest(Vec3 point, std::size_t count, const QueryScope& scope) const {
    refuse({fault(point)});
    std::vector<IdentityId> found = ids_where(objects_, in_scope(scope, [](Vec3 /*position*/) { return true; }));
    std::ranges::sort(found, {},
                      [&](IdentityId id) { return std::pair{length_of(objects_.at(id).position - point), id}; });
    found.resize(std::min(found.size(), count));
    return found;
}

std::vector<IdentityId> Reference::reach(IdentityId object, NetworkId network, unsigned level) const {
    const Object& from = *identity(object).object;
    refuse({invalid_if(!from.networks.contains(network) || level >= from.networks.at(network).levels.size())});
    return ids_where(objects_, [&](const Object& other) {
        return &other != &from && other.space == from.space &&
               reaches(from.position, from.networks.at(network), level, other, 0);
    });
}

}  // namespace purview::reference
