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

Eyes::Eyes(const Ledger& ledger, PlayerId id)
    : ledger_{&ledger},
      id_{id},
      white_key_{ledger.key_of(id, List::white)},
      black_key_{ledger.key_of(id, List::black)},
      player_{&ledger.players().at(id)} {
    for (const PlayerId lender : ledger.lenders_of(id)) add_anchors(ledger.players().at(lender));
    for (const GroupId group : player_->groups) {
        if (const auto framing = framing_of(ledger, ledger.group(group))) framings_.push_back(*framing);
    }
    for (const IdentityId owned : player_->objects) {
        const Object& rider = ledger.objects().at(owned);
        if (!rider.parent_options.reveals_ancestors) continue;
        for (const Object* above = rider.parent; above != nullptr; above = above->parent) revealed_.insert(above);
    }
}

void Eyes::add_anchors(const Player& lender) {
    const bool is_own = &lender == player_;
    const float scale = is_own ? player_->range_scale : 1;
    for (const auto& [name, viewpoint] : lender.viewpoints) {
        if (is_own || viewpoint.lends) anchors_.push_back({viewpoint, scale});
    }
    for (const IdentityId owned : lender.objects) {
        const Object& object = ledger_->objects().at(owned);
        if (!object.gives_sight()) continue;
        anchors_.push_back({object.place, scale});
        if (object.shapes) carriers_.push_back(&object);
    }
}

bool Eyes::is_whitelisted(const Subject& subject) const {
    const ListEntries& own = subject.identity().entries;
    if (ledger_->whitelists(own, white_key_)) return true;
    if (revealed_.contains(subject.object) && subject.is_part_at(subject.depth)) return true;
    std::size_t depth = subject.depth;
    for (const Object* host = subject.object; host != nullptr; host = host->parent, --depth) {
        const bool reaches =
            subject.is_part_at(depth) && (host == subject.object || !own.blacklist.contains(black_key_));
        if (reaches && ledger_->whitelists(host->tree_entries, white_key_)) return true;
        if (host->tree_entries.blacklist.contains(black_key_)) break;
    }
    return false;
}

bool Eyes::is_blacklisted(const Subject& subject) const {
    for (const Object* host = subject.object; host != nullptr; host = host->parent) {
        if (host->tree_entries.blacklist.contains(black_key_)) return true;
    }
    return subject.identity().entries.blacklist.contains(black_key_);
}

bool Eyes::passes(const Verdict& pair) const {
    return std::ranges::any_of(pair.rule_set->rules, [&](const Rule& rule) { return passes(rule, pair); });
}

bool Eyes::is_elsewhere(const Object& object) const {
    return !anchors_.empty() && std::ranges::count(anchors_, object.place.space, &Viewpoint::space) == 0;
}

float Eyes::squared_distance(const Object& object) const {
    float least = std::numeric_limits<float>::infinity();
    for (const Viewpoint& anchor : anchors_) {
        if (anchor.space != object.place.space) continue;
        least = std::min(least, square_between(object.place.position, anchor.position, Axes::xyz));
    }
    return least;
}

bool Eyes::passes(const Rule& rule, const Verdict& pair) const {
    const auto holds = [&](const Rule& part) { return passes(part, pair); };
    const auto is_in = [this](GroupId group) { return player_->groups.contains(group); };
    switch (rule.kind()) {
        case RuleKind::always: return true;
        case RuleKind::never: return false;
        case RuleKind::distance: return is_in_range(*rule.as<DistanceRule>(), pair);
        case RuleKind::volume: return is_inside(*rule.as<VolumeRule>(), pair);
        case RuleKind::reach: return is_in_reach(*rule.as<ReachRule>(), pair);
        case RuleKind::camera: return is_on_screen(*rule.as<CameraRule>(), pair);
        case RuleKind::same_space:
            return std::ranges::count(anchors_, pair.object->place.space, &Viewpoint::space) != 0;
        case RuleKind::same_group: return std::ranges::any_of(pair.groups, is_in);
        case RuleKind::in_group: return is_in(rule.as<InGroupRule>()->group);
        case RuleKind::all_of: return std::ranges::all_of(rule.as<AllOfRule>()->rules, holds);
        case RuleKind::any_of: return std::ranges::any_of(rule.as<AnyOfRule>()->rules, holds);
        case RuleKind::negation: return !holds(rule.as<NotRule>()->rule);
        case RuleKind::custom:
            return rule.as<CustomRule>()->passes(id_, pair.identity().id, pair.last_tier.has_value());
    }
    return false;
}

bool Eyes::is_in_range(const DistanceRule& rule, const Verdict& pair) const {
    const float unscaled = pair.last_tier ? rule.distance + rule.dead_zone : rule.distance;
    const float range = unscaled * pair.range_scale;
    const Viewpoint& target = pair.object->place;
    return std::ranges::any_of(anchors_, [&](const Anchor& anchor) {
        return anchor.space == target.space && is_on(anchor, rule.layer_mask) &&
               std::sqrt(square_between(target.position, anchor.position, rule.axes)) <= range * anchor.range_scale;
    });
}

bool Eyes::is_inside(const VolumeRule& rule, const Verdict& pair) const {
    return std::ranges::any_of(anchors_, [&](const Viewpoint& anchor) {
        return anchor.space == pair.object->place.space && is_on(anchor, rule.layer_mask) &&
               is_in_a_volume(*pair.object, anchor.position, pair.last_tier ? rule.dead_zone : 0);
    });
}

bool Eyes::is_in_reach(const ReachRule& rule, const Verdict& pair) const {
    for (const Object* carrier : carriers_) {
        if (!is_on(carrier->place, rule.layer_mask)) continue;
        for (const auto& [id, network] : carrier->shapes->networks) {
            if (reaches(*carrier, network, rule.level, *pair.object, pair.last_tier ? rule.dead_zone : 0)) return true;
        }
    }
    return false;
}

bool Eyes::is_on_screen(const CameraRule& rule, const Verdict& pair) const {
    return std::ranges::any_of(framings_, [&](const Framing& framing) {
        return (framing.layers & rule.layer_mask) != 0 &&
               framing.shows(pair.object->place, pair.last_tier ? rule.dead_zone : 0);
    });
}

}  // namespace purview::bench::check
