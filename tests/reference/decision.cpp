#include "tests/reference/decision.hpp"

#include <algorithm>
#include <cmath>

namespace purview::test {
namespace {

float distance(Vec3 from, Vec3 to, Axes axes) {
    const float dx = to.x - from.x;
    const float dy = axes == Axes::xz ? 0 : to.y - from.y;
    const float dz = axes == Axes::xy ? 0 : to.z - from.z;
    return std::sqrt((dx * dx + dy * dy) + dz * dz);
}

bool passes(const DistanceRule& rule, const Viewer& viewer, const Identity& identity) {
    const float range = identity.observers.contains(viewer.id) ? rule.distance + rule.dead_zone : rule.distance;
    return std::ranges::any_of(viewer.anchors, [&](const Anchor& anchor) {
        const bool picked = (rule.layer_mask >> anchor.layer & 1U) != 0;
        return picked && distance(anchor.position, identity.object->position, rule.axes) <= range;
    });
}

bool passes(const Rule& rule, const Viewer& viewer, const Identity& identity) {
    switch (rule.kind()) {
        case RuleKind::always: return true;
        case RuleKind::never: return false;
        case RuleKind::distance: return passes(*rule.as<DistanceRule>(), viewer, identity);
    }
    return false;
}

bool sees_any(const Viewer& viewer, const Object& object) {
    return std::ranges::any_of(object.identities,
                               [&](const Identity* one) { return one->observers.contains(viewer.id); });
}

}  // namespace

Reason decide(const Viewer& viewer, const Identity& identity, const RuleSet* rule_set) {
    // Parents are decided first, so their observers are those of this evaluation.
    const Object* parent = identity.object->parent;
    if (parent != nullptr && !sees_any(viewer, *parent)) return Reason::parent_hidden;
    if (identity.whitelist.contains(viewer.id)) return Reason::whitelist;
    if (identity.blacklist.contains(viewer.id)) return Reason::blacklist;
    if (rule_set == nullptr) return Reason::no_rule_set;
    if (identity.owner == viewer.id) return Reason::owner;
    const auto passing = [&](const Rule& rule) { return passes(rule, viewer, identity); };
    return std::ranges::any_of(rule_set->rules, passing) ? Reason::rule_passed : Reason::rules_failed;
}

}  // namespace purview::test
