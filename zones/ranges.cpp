#include "zones/ranges.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace purview::zones {
namespace {

void require_scale(float scale, float greatest, const char* field) {
    if (!(scale > greatest)) return;
    std::ostringstream text;
    text << "a range scale of " << scale << " is above the world's " << field << " of " << greatest;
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

void Ranges::admit(const Shapes& more) {
    const Shapes all{std::max(shapes_.size, more.size), std::max(shapes_.surface, more.surface),
                     std::max(shapes_.dead_zone, more.dead_zone)};
    require_range(double{all.size} + all.surface + all.dead_zone, "with surfaces and dead zones, a shape");
    shapes_ = all;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the caller's rule
void Ranges::admit(const Rule& rule) {
    const auto admit_range = [&](const auto& ranged) {
        require_ground(ranged.axes == Axes::xyz || ranged.axes == (world_.plane == Plane::xy ? Axes::xy : Axes::xz));
        const double scale = double{world_.identity_scale} * (ranged.scaled ? world_.player_scale : 1);
        require_range((double{ranged.distance} + ranged.dead_zone) * scale, "with its dead zone and scales, a rule");
    };
    switch (rule.kind()) {
        case RuleKind::distance: return admit_range(*rule.as<DistanceRule>());
        case RuleKind::cone: return admit_range(*rule.as<ConeRule>());
        case RuleKind::sight: return admit_range(*rule.as<SightRule>());
        // A box grows by it on each side, and so by more at a corner.
        case RuleKind::volume: return admit(Shapes{.dead_zone = rule.as<VolumeRule>()->dead_zone * std::sqrt(3.0F)});
        case RuleKind::reach: return admit(Shapes{.dead_zone = rule.as<ReachRule>()->dead_zone});
        case RuleKind::camera:
            throw Error{StatusCode::invalid_argument, "a camera zooms out without limit, so it fits no halo"};
        case RuleKind::all_of: return admit(RuleSet{rule.as<AllOfRule>()->rules});
        case RuleKind::any_of: return admit(RuleSet{rule.as<AnyOfRule>()->rules});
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

// NOLINTNEXTLINE(misc-no-recursion): as above
void Ranges::admit(const RuleSet& rule_set) {
    for (const Rule& rule : rule_set.rules) admit(rule);
    longest_linger_ = std::max(longest_linger_, rule_set.linger);
}

void Ranges::admit(const command::SetIdentityRangeScale& call) const {
    require_scale(call.scale, world_.identity_scale, "identity_scale");
}

void Ranges::admit(const command::SetPlayerRangeScale& call) const {
    require_scale(call.scale, world_.player_scale, "player_scale");
}

void Ranges::admit(const command::SpawnPrefab& call) const {
    admit(command::SetIdentityRangeScale{{}, call.prefab.range_scale.value_or(1)});
    for (const PrefabNode& node : call.prefab.nodes)
        admit(command::SetIdentityRangeScale{{}, node.range_scale.value_or(1)});
}

void Ranges::admit(const command::SetVolumes& call) {
    float size = 0;
    for (const Volume& volume : call.volumes) {
        if (const auto* sphere = std::get_if<SphereVolume>(&volume))
            size = std::max(size, length_of(sphere->center) + sphere->radius);
        if (const auto* box = std::get_if<BoxVolume>(&volume))
            size = std::max(size, length_of(box->center) + length_of(box->half_size));
    }
    admit(Shapes{.size = size});
}

void Ranges::admit(const command::SetReach& call) {
    float size = 0;
    for (const Polygon& level : call.network.levels) {
        require_ground(call.network.plane == world_.plane);
        for (const Vec2 corner : level) size = std::max(size, farthest_of(corner));
    }
    admit(Shapes{.size = size});
}

void Ranges::admit(const command::SetSurface& call) {
    if (call.surface)
        admit(Shapes{.surface = std::max(farthest_of(call.surface->min), farthest_of(call.surface->max))});
}

}  // namespace purview::zones
