#include "zones/ranges.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>
#include <utility>

namespace purview::zones {
namespace {

void require_at_most(const char* what, float value, const char* field, float greatest) {
    if (!(value > greatest)) return;
    std::ostringstream text;
    text << what << " of " << value << " is above the world's " << field << " of " << greatest;
    throw Error{StatusCode::invalid_argument, text.str()};
}

float length_of(Vec3 offset) { return std::hypot(offset.x, offset.y, offset.z); }
float farthest_of(Vec2 offset) { return std::max(std::abs(offset.x), std::abs(offset.y)); }

}  // namespace

void Ranges::require_range(double range, const char* what) const {
    const double reach = world_.halo - (2.0 * world_.margin);
    if (!(range > reach)) return;
    std::ostringstream text;
    text << what << " reaches " << range << ", but a halo of " << world_.halo << " with a margin of " << world_.margin
         << " allows " << reach;
    throw Error{StatusCode::invalid_argument, text.str()};
}

void Ranges::require_ground(bool is_measured) const {
    if (!is_measured)
        throw Error{StatusCode::invalid_argument, "what is measured in another plane than the ground fits no halo"};
}

// Its rule and the surface that it meets may be set on other nodes, so each has its own share of the range.
void Ranges::require_shape(double size, double dead_zone_factor) const {
    require_range(size + world_.surface + (dead_zone_factor * world_.shape_dead_zone),
                  "with the world's surface and shape_dead_zone, a shape");
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the caller's rule
void Ranges::admit(const Rule& rule) const {
    const auto admit_range = [&](const auto& ranged) {
        require_ground(ranged.axes == Axes::xyz || ranged.axes == (world_.plane == Plane::xy ? Axes::xy : Axes::xz));
        const double scale = double{world_.identity_scale} * (ranged.scaled ? world_.player_scale : 1);
        require_range((double{ranged.distance} + ranged.dead_zone) * scale, "with its dead zone and scales, a rule");
    };
    const auto admit_dead_zone = [&](const auto& shaped) {
        require_at_most("a dead zone", shaped.dead_zone, "shape_dead_zone", world_.shape_dead_zone);
    };
    const auto admit_each = [&](const auto& combined) {  // NOLINT(misc-no-recursion): as above
        for (const Rule& one : combined.rules) admit(one);
    };
    switch (rule.kind()) {
        case RuleKind::distance: return admit_range(*rule.as<DistanceRule>());
        case RuleKind::cone: return admit_range(*rule.as<ConeRule>());
        case RuleKind::sight: return admit_range(*rule.as<SightRule>());
        case RuleKind::volume: return admit_dead_zone(*rule.as<VolumeRule>());
        case RuleKind::reach: return admit_dead_zone(*rule.as<ReachRule>());
        case RuleKind::camera:
            throw Error{StatusCode::invalid_argument, "a camera zooms out without limit, so it fits no halo"};
        case RuleKind::all_of: return admit_each(*rule.as<AllOfRule>());
        case RuleKind::any_of: return admit_each(*rule.as<AnyOfRule>());
        // These have no range.
        case RuleKind::always:
        case RuleKind::never:
        case RuleKind::same_space:
        case RuleKind::same_group:
        case RuleKind::in_group:
        case RuleKind::negation:
        case RuleKind::custom: return;
    }
}

void Ranges::admit(const RuleSet& rule_set) {
    for (const Rule& rule : rule_set.rules) admit(rule);
    may_linger_longer_ = may_linger_longer_ || rule_set.linger > longest_linger_;
}

void Ranges::update_linger(const Engine& engine) {
    if (!std::exchange(may_linger_longer_, false)) return;
    for (const RuleSetId id : engine.rule_sets().value())
        longest_linger_ = std::max(longest_linger_, engine.rule_set(id).value().linger);
}

void Ranges::admit(const command::SetIdentityRangeScale& call) const {
    require_at_most("a range scale", call.scale, "identity_scale", world_.identity_scale);
}

void Ranges::admit(const command::SetPlayerRangeScale& call) const {
    require_at_most("a range scale", call.scale, "player_scale", world_.player_scale);
}

void Ranges::admit(const command::SpawnPrefab& call) const {
    admit(command::SetIdentityRangeScale{{}, call.prefab.range_scale.value_or(1)});
    for (const PrefabNode& node : call.prefab.nodes)
        admit(command::SetIdentityRangeScale{{}, node.range_scale.value_or(1)});
}

void Ranges::admit(const command::SetVolumes& call) const {
    for (const Volume& volume : call.volumes) {
        if (const auto* sphere = std::get_if<SphereVolume>(&volume))
            require_shape(length_of(sphere->center) + sphere->radius, 1);
        // A box grows by its dead zone on each side, and so by more at a corner.
        if (const auto* box = std::get_if<BoxVolume>(&volume))
            require_shape(length_of(box->center) + length_of(box->half_size), std::numbers::sqrt3);
    }
}

void Ranges::admit(const command::SetReach& call) const {
    for (const Polygon& level : call.network.levels) {
        require_ground(call.network.plane == world_.plane);
        for (const Vec2 corner : level) require_shape(farthest_of(corner), 1);
    }
}

void Ranges::admit(const command::SetSurface& call) const {
    const Surface surface = call.surface.value_or(Surface{});
    require_at_most("a surface", std::max(farthest_of(surface.min), farthest_of(surface.max)), "surface",
                    world_.surface);
}

}  // namespace purview::zones
