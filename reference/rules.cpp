#include "reference/rules.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "reference/geometry.hpp"

namespace purview::reference {
namespace {

std::span<const Rule> parts_of(const Rule& rule) {
    if (const auto* all = rule.as<AllOfRule>()) return all->rules;
    if (const auto* any = rule.as<AnyOfRule>()) return any->rules;
    if (const auto* negation = rule.as<NotRule>()) return {&negation->rule, 1};
    return {};
}

void flatten(std::span<const Rule> rules, std::size_t level, std::vector<NestedRule>& found) {
    for (const Rule& rule : rules) {
        found.push_back({&rule, level});
        flatten(parts_of(rule), level + 1, found);
    }
}

bool in_volume(const VolumeRule& rule, const Viewer& viewer, const Object& object, bool was_seen) {
    return std::ranges::any_of(viewer.anchors, [&](const Anchor& anchor) {
        if (!counts_for(anchor, object, rule.layer_mask, rule.own_anchors)) return false;
        return std::ranges::any_of(object.volumes, [&](const Volume& volume) {
            return holds(volume, anchor.place.position - object.position, was_seen ? rule.dead_zone : 0);
        });
    });
}

bool in_reach(const ReachRule& rule, const Viewer& viewer, const Object& object, bool was_seen) {
    return std::ranges::any_of(viewer.anchors, [&](const Anchor& anchor) {
        if (anchor.object == nullptr || !counts_for(anchor, object, rule.layer_mask, rule.own_anchors)) return false;
        return std::ranges::any_of(anchor.object->networks, [&](const auto& named) {
            return rule.level < named.second.levels.size() &&
                   reaches(anchor.place.position, named.second, rule.level, object, was_seen ? rule.dead_zone : 0);
        });
    });
}

bool in_frame(const CameraRule& rule, const Viewer& viewer, const Object& object, bool was_seen) {
    const float margin = was_seen ? rule.dead_zone : 0;
    return std::ranges::any_of(viewer.shots, [&](const Shot& shot) {
        const Vec2 offset = in_plane(object.position, shot.plane) - shot.frame.center, half = shot.frame.half_size;
        return (shot.layers & rule.layer_mask) != 0 && shot.frame.space == object.space &&
               std::abs(offset.x) <= half.x + margin && std::abs(offset.y) <= half.y + margin;
    });
}

/// `range` lacks the anchor's scale.
bool is_near(const Anchor& anchor, const Object& object, const DistanceRule& rule, float range) {
    return counts_for(anchor, object, rule.layer_mask, rule.own_anchors) &&
           std::sqrt(squared_distance(anchor, object, rule.axes)) <= (rule.scaled ? range * anchor.range_scale : range);
}

Vec3 along(Axes axes, Vec3 vector) {
    return {vector.x, axes == Axes::xz ? 0 : vector.y, axes == Axes::xy ? 0 : vector.z};
}

/// Puts rules to one player and one identity.
struct Question {
    const Viewer& viewer;
    const Subject& subject;
    /// Whether the rule stands inside an odd number of negations.
    bool negated = false;

    const Object& object() const { return *subject.identity->object; }
    bool has_dead_zone() const { return subject.precedent(viewer.player) != nullptr; }

    bool operator()(const Rule& rule) const {
        switch (rule.kind()) {
            case RuleKind::always: return true;
            case RuleKind::never: return false;
            case RuleKind::distance: return in_range(*rule.as<DistanceRule>());
            case RuleKind::cone: return in_cone(*rule.as<ConeRule>(), *range_of(rule));
            case RuleKind::sight: return in_sight(*rule.as<SightRule>(), *range_of(rule));
            case RuleKind::volume:
            case RuleKind::reach:
            case RuleKind::camera: return in_shape(rule, viewer, object(), has_dead_zone());
            case RuleKind::same_space: return shares_space(viewer, object());
            case RuleKind::same_group: return in_same_group();
            case RuleKind::in_group: return viewer.player.groups.contains(rule.as<InGroupRule>()->group);
            case RuleKind::all_of: return std::ranges::all_of(parts_of(rule), *this);
            case RuleKind::any_of: return std::ranges::any_of(parts_of(rule), *this);
            case RuleKind::negation: return !Question{viewer, subject, !negated}(rule.as<NotRule>()->rule);
            case RuleKind::custom: return ask(*rule.as<CustomRule>());
        }
        return false;
    }

    bool in_range(const DistanceRule& rule) const {
        const float range = subject_range(rule, viewer.player, subject);
        return std::ranges::any_of(viewer.anchors,
                                   [&](const Anchor& anchor) { return is_near(anchor, object(), rule, range); });
    }

    bool in_cone(const ConeRule& cone, const DistanceRule& rule) const {
        const float range = subject_range(rule, viewer.player, subject);
        const float angle = has_dead_zone() ? cone.half_angle + cone.angle_dead_zone : cone.half_angle;
        return std::ranges::any_of(viewer.anchors, [&](const Anchor& anchor) {
            return anchor.place.facing && is_near(anchor, object(), rule, range) &&
                   within_angle(along(rule.axes, *anchor.place.facing),
                                along(rule.axes, object().position - anchor.place.position), angle);
        });
    }

    bool in_sight(const SightRule& sight, const DistanceRule& rule) const {
        const float range = subject_range(rule, viewer.player, subject);
        return std::ranges::any_of(viewer.anchors, [&](const Anchor& anchor) {
            if (!is_near(anchor, object(), rule, range)) return false;
            if (sight.raycast.cast) return ask(sight, anchor);
            return is_any_clear(*viewer.occluders, {object().space, sight.occluder_mask},
                                offset_points(anchor.place.position, sight.eyes),
                                offset_points(object().position, sight.targets));
        });
    }

    bool ask(const SightRule& rule, const Anchor& anchor) const {
        bool clear = false;
        const std::vector<Vec3> eyes = offset_points({}, rule.eyes), targets = offset_points({}, rule.targets);
        RaycastBatch batch{object().space,
                           {},
                           {},
                           {},
                           anchor.place.position,
                           {&subject.body, 1},
                           {&object().position, 1},
                           eyes,
                           targets,
                           rule.occluder_mask,
                           {&clear, 1}};
        if (anchor.object != nullptr) {
            batch.anchor = anchor.object->id();
        } else {
            batch.player = anchor.name.player;
            batch.viewpoint = anchor.name.viewpoint.value_or(ViewpointId{});
        }
        try {
            rule.raycast.cast(batch);
        } catch (...) {
            return clear;
        }
        return clear;
    }

    bool in_same_group() const {
        return std::ranges::any_of(*subject.groups,
                                   [&](GroupId group) { return viewer.player.groups.contains(group); });
    }

    bool ask(const CustomRule& rule) const {
        const bool was_seen = has_dead_zone();
        try {
            return rule.passes(viewer.player.id, subject.identity->id, was_seen);
        } catch (...) {
            return was_seen != negated;
        }
    }
};

}  // namespace

std::vector<NestedRule> flatten(const std::vector<Rule>& rules) {
    std::vector<NestedRule> found;
    flatten(rules, 1, found);
    return found;
}

bool counts_for(const Anchor& anchor, const Object& object, LayerMask layers, bool own_only) {
    if (own_only && !anchor.is_own) return false;
    return anchor.place.space == object.space && (layers >> anchor.place.layer & 1U) != 0;
}

bool shares_space(const Viewer& viewer, const Object& object) {
    return std::ranges::any_of(viewer.anchors, [&](const Anchor& anchor) { return counts_for(anchor, object); });
}

float squared_distance(const Anchor& anchor, const Object& object, Axes axes) {
    const Vec3 from = anchor.place.position, to = object.position;
    const float dx = to.x - from.x;
    const float dy = axes == Axes::xz ? 0 : to.y - from.y;
    const float dz = axes == Axes::xy ? 0 : to.z - from.z;
    return (dx * dx + dy * dy) + dz * dz;
}

float squared_nearest(const Viewer& viewer, const Object& object, bool own_only) {
    float least = std::numeric_limits<float>::infinity();
    for (const Anchor& anchor : viewer.anchors) {
        if (counts_for(anchor, object, all_layers, own_only)) least = std::min(least, squared_distance(anchor, object));
    }
    return least;
}

std::optional<DistanceRule> range_of(const Rule& rule) {
    if (const auto* distance = rule.as<DistanceRule>()) return *distance;
    const auto fields_of = [](const auto& one) {
        return DistanceRule{one.distance, one.dead_zone, one.layer_mask, one.axes, one.own_anchors, one.scaled};
    };
    if (const auto* cone = rule.as<ConeRule>()) return fields_of(*cone);
    if (const auto* sight = rule.as<SightRule>()) return fields_of(*sight);
    return std::nullopt;
}

float subject_range(const DistanceRule& rule, const Player& player, const Subject& subject) {
    const float range = subject.precedent(player) != nullptr ? rule.distance + rule.dead_zone : rule.distance;
    return range * subject.range_scale;
}

bool reaches(Vec3 origin, const ReachNetwork& network, unsigned level, const Object& object, float dead_zone) {
    const Vec2 offset = in_plane(object.position - origin, network.plane);
    const Surface surface = object.surface.value_or(Surface{});
    return overlaps(network.levels.at(level), {offset + surface.min, offset + surface.max}, dead_zone);
}

bool is_shape_rule(const Rule& rule) {
    return rule.kind() == RuleKind::volume || rule.kind() == RuleKind::reach || rule.kind() == RuleKind::camera;
}

bool in_shape(const Rule& rule, const Viewer& viewer, const Object& object, bool was_seen) {
    if (const auto* volume = rule.as<VolumeRule>()) return in_volume(*volume, viewer, object, was_seen);
    if (const auto* reach = rule.as<ReachRule>()) return in_reach(*reach, viewer, object, was_seen);
    return in_frame(*rule.as<CameraRule>(), viewer, object, was_seen);
}

bool passes(const Viewer& viewer, const Subject& subject) {
    return std::ranges::any_of(subject.rule_set->rules, Question{viewer, subject});
}

bool passes(const Viewer& viewer, const Subject& subject, const Rule& rule) { return Question{viewer, subject}(rule); }

}  // namespace purview::reference
