#include "record/values.hpp"

#include <array>
#include <string_view>

#include "record/names.hpp"

namespace purview::record {
namespace {

using namespace std::string_view_literals;


/// What all rules that look from anchors have.
template <class Kind>
Line& add_anchored(Line& line, const Rule& rule) {
    const Kind& fields = *rule.as<Kind>();
    return line.field("dead_zone", fields.dead_zone).field("layer_mask", fields.layer_mask, all_layers);
}

void add_fields(Line& line, const Rule& rule) {
    switch (rule.kind()) {
        case RuleKind::always:
        case RuleKind::never:
        case RuleKind::same_space:
        case RuleKind::same_group: break;
        case RuleKind::distance:
            line.field("distance", rule.as<DistanceRule>()->distance);
            add_anchored<DistanceRule>(line, rule).field("axes", rule.as<DistanceRule>()->axes, Axes::xyz);
            break;
        case RuleKind::volume: add_anchored<VolumeRule>(line, rule); break;
        case RuleKind::reach: add_anchored<ReachRule>(line, rule).field("level", rule.as<ReachRule>()->level); break;
        case RuleKind::camera: add_anchored<CameraRule>(line, rule); break;
        case RuleKind::in_group: line.field("group", rule.as<InGroupRule>()->group); break;
        case RuleKind::all_of: line.field("rules", rule.as<AllOfRule>()->rules); break;
        case RuleKind::any_of: line.field("rules", rule.as<AnyOfRule>()->rules); break;
        case RuleKind::negation: line.field("rule", rule.as<NotRule>()->rule); break;
        case RuleKind::custom:
            if (!rule.as<CustomRule>()->passes) line.give_up();
            line.note_custom_rule();
            line.field("complexity", rule.as<CustomRule>()->complexity, 0U);
            break;
    }
}

}  // namespace

void put(Line& line, Axes axes) { put_name(line, axes, axes_names); }
void put(Line& line, Plane plane) { put_name(line, plane, plane_names); }
void put(Line& line, Broadphase broadphase) { put_name(line, broadphase, broadphase_names); }

void put(Line& line, const Volume& volume) {
    const auto* sphere = std::get_if<SphereVolume>(&volume);
    line.open('{');
    line.key(sphere != nullptr ? "sphere" : "box");
    line.open('{');
    if (sphere != nullptr) {
        line.field("center", sphere->center).field("radius", sphere->radius);
    } else {
        const auto& box = std::get<BoxVolume>(volume);
        line.field("center", box.center).field("half_size", box.half_size).field("rotation", box.rotation);
    }
    line.close('}');
    line.close('}');
}

void put(Line& line, const Tier& tier) {
    line.open('{');
    line.field("distance", tier.distance).field("dead_zone", tier.dead_zone);
    line.close('}');
}

/// The line's limit on nesting bounds the recursion.
void put(Line& line, const Rule& rule) {
    if (!line.is_readable()) return;
    line.open('{');
    line.key("type");
    put_name(line, rule.kind(), rule_names);
    add_fields(line, rule);
    line.close('}');
}

void add_fields(Line& line, const RuleSet& rule_set) {
    line.field("rules", rule_set.rules).field("children_inherit", rule_set.children_inherit, true);
    line.field("linger", rule_set.linger, 0U);
    if (!rule_set.tiers.empty()) line.field("tiers", rule_set.tiers);
}

}  // namespace purview::record
