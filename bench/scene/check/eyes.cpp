#include "bench/scene/check/eyes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "bench/scene/check/shapes.hpp"

namespace purview::bench::check {
namespace {

float square_between(Vec3 a, Vec3 b, Axes axes) {
    const float dx = a.x - b.x;
    const float dy = axes == Axes::xz ? 0 : a.y - b.y;
    const float dz = axes == Axes::xy ? 0 : a.z - b.z;
    return (dx * dx + dy * dy) + dz * dz;
}

}  // namespace

Eyes::Eyes(const Ledger& ledger, PlayerId id) : ledger_{&ledger}, id_{id}, player_{&ledger.players().at(id)} {
    for (const PlayerId lender : ledger.lenders_of(id)) {
        for (const auto& [name, viewpoint] : ledger.players().at(lender).viewpoints) anchors_.push_back(viewpoint);
        for (const IdentityId owned : ledger.players().at(lender).objects) {
            const Object& object = ledger.objects().at(owned);
            if (object.anchor) anchors_.push_back(object.place);
            if (object.anchor && object.shapes) carriers_.push_back(&object);
        }
    }
    for (const GroupId group : player_->groups) {
        if (const auto framing = framing_of(ledger, ledger.group(group))) framings_.push_back(*framing);
    }
    for (const IdentityId owned : player_->objects) {
        const Object& rider = ledger.objects().at(owned);
        if (!rider.parent_options.reveals_ancestors) continue;
        for (const Object* above = rider.parent; above != nullptr; above = above->parent) revealed_.insert(above);
    }
}

bool Eyes::is_whitelisted(const Object& object, const Identity& identity) const {
    return revealed_.contains(&object) || ledger_->is_listed(identity.whitelist, *player_);
}

bool Eyes::is_blacklisted(const Identity& identity) const { return ledger_->is_listed(identity.blacklist, *player_); }

bool Eyes::passes(const RuleSet& rule_set, const Object& object, const Identity& identity, bool was_seen) const {
    const Pair pair{object, identity, was_seen};
    return std::ranges::any_of(rule_set.rules, [&](const Rule& rule) { return passes(rule, pair); });
}

float Eyes::squared_distance(const Object& object) const {
    float least = std::numeric_limits<float>::infinity();
    for (const Viewpoint& anchor : anchors_) {
        if (anchor.space != object.place.space) continue;
        least = std::min(least, square_between(object.place.position, anchor.position, Axes::xyz));
    }
    return least;
}

bool Eyes::passes(const Rule& rule, const Pair& pair) const {
    const auto holds = [&](const Rule& part) { return passes(part, pair); };
    const auto is_in = [this](GroupId group) { return player_->groups.contains(group); };
    switch (rule.kind()) {
        case RuleKind::always: return true;
        case RuleKind::never: return false;
        case RuleKind::distance: return is_in_range(*rule.as<DistanceRule>(), pair);
        case RuleKind::volume: return is_inside(*rule.as<VolumeRule>(), pair);
        case RuleKind::reach: return is_in_reach(*rule.as<ReachRule>(), pair);
        case RuleKind::camera: return is_on_screen(*rule.as<CameraRule>(), pair);
        case RuleKind::same_space: return std::ranges::count(anchors_, pair.object.place.space, &Viewpoint::space) != 0;
        case RuleKind::same_group: return std::ranges::any_of(pair.identity.groups, is_in);
        case RuleKind::in_group: return is_in(rule.as<InGroupRule>()->group);
        case RuleKind::all_of: return std::ranges::all_of(rule.as<AllOfRule>()->rules, holds);
        case RuleKind::any_of: return std::ranges::any_of(rule.as<AnyOfRule>()->rules, holds);
        case RuleKind::negation: return !holds(rule.as<NotRule>()->rule);
        case RuleKind::custom: return rule.as<CustomRule>()->passes(id_, pair.identity.id, pair.was_seen);
    }
    return false;
}

bool Eyes::is_in_range(const DistanceRule& rule, const Pair& pair) const {
    const float unscaled = pair.was_seen ? rule.distance + rule.dead_zone : rule.distance;
    const float range = (unscaled * pair.identity.range_scale) * player_->range_scale;
    const Viewpoint& target = pair.object.place;
    return std::ranges::any_of(anchors_, [&](const Viewpoint& anchor) {
        return anchor.space == target.space && is_on(anchor, rule.layer_mask) &&
               std::sqrt(square_between(target.position, anchor.position, rule.axes)) <= range;
    });
}

bool Eyes::is_inside(const VolumeRule& rule, const Pair& pair) const {
    return std::ranges::any_of(anchors_, [&](const Viewpoint& anchor) {
        return anchor.space == pair.object.place.space && is_on(anchor, rule.layer_mask) &&
               is_in_a_volume(pair.object, anchor.position, pair.was_seen ? rule.dead_zone : 0);
    });
}

bool Eyes::is_in_reach(const ReachRule& rule, const Pair& pair) const {
    for (const Object* carrier : carriers_) {
        if (!is_on(carrier->place, rule.layer_mask)) continue;
        for (const auto& [id, network] : carrier->shapes->networks) {
            if (reaches(*carrier, network, rule.level, pair.object, pair.was_seen ? rule.dead_zone : 0)) return true;
        }
    }
    return false;
}

bool Eyes::is_on_screen(const CameraRule& rule, const Pair& pair) const {
    return std::ranges::any_of(framings_, [&](const Framing& framing) {
        return (framing.layers & rule.layer_mask) != 0 &&
               framing.shows(pair.object.place, pair.was_seen ? rule.dead_zone : 0);
    });
}

}  // namespace purview::bench::check
