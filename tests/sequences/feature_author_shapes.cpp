// The calls that set shapes and cameras in a random sequence.
#include <algorithm>
#include <cstdint>
#include <optional>

#include "tests/sequences/feature_author.hpp"

namespace purview::test {

void FeatureAuthor::furnish(IdentityId id) {
    if (!world_.contains(id)) return;
    if (pick_.uses(Feature::cones) && pick_.chance(world_.describe(id).owner ? 0.85 : 0.3))
        script_.add(command::SetFacing{id, pick_.facing(id)});
    if (pick_.chance(Feature::volumes, 0.6)) script_.add(command::SetVolumes{id, pick_.volumes()});
    if (pick_.chance(Feature::reach, 0.4)) script_.add(command::SetSurface{id, std::optional{pick_.surface()}});
    if (pick_.uses(Feature::reach) && pick_.chance(world_.describe(id).owner ? 0.8 : 0.05)) {
        script_.add(command::SetReach{id, pick_.network_id(), pick_.network()});
    }
}

ShapeInfo FeatureAuthor::shapes_of(IdentityId id) const {
    return world_.contains(id) ? world_.shapes_of(id) : ShapeInfo{};
}

void FeatureAuthor::set_volumes() {
    const IdentityId id = pick_.subject();
    const ShapeInfo before = shapes_of(id);
    script_.add(command::SetVolumes{id, pick_.volumes()});
    if (regret()) script_.add(command::SetVolumes{id, before.volumes});
}

void FeatureAuthor::set_reach() {
    const IdentityId id = pick_.chance(0.7) ? pick_.possession() : pick_.subject();
    for (std::uint64_t count = pick_.chance(0.02) ? limits::networks + 4 : 0; count > 0; --count) {
        script_.add(command::SetReach{id, NetworkId{count}, pick_.network()});
    }
    const NetworkId name = pick_.network_id();
    ReachNetwork before;
    for (const auto& [other, network] : shapes_of(id).networks) {
        if (other == name) before = network;
    }
    script_.add(command::SetReach{id, name, pick_.network()});
    if (regret()) script_.add(command::SetReach{id, name, before});
}

void FeatureAuthor::set_surface() {
    const IdentityId id = pick_.subject();
    const ShapeInfo before = shapes_of(id);
    script_.add(command::SetSurface{id, pick_.maybe(0.8, pick_.surface())});
    if (regret()) script_.add(command::SetSurface{id, before.surface});
}

void FeatureAuthor::set_camera() {
    const GroupId group = pick_.group();
    const std::optional<Camera> before = world_.describe(group).camera;
    script_.add(command::SetCamera{group, pick_.maybe(0.85, pick_.camera())});
    if (regret()) script_.add(command::SetCamera{group, before});
}

/// One object at a time, so that the players who do not see it may sleep.
void FeatureAuthor::move_possession() {
    const IdentityId id = pick_.possession();
    script_.add(command::SetPosition{id, pick_.destination(id)});
}

}  // namespace purview::test
