#include "tests/support/show.hpp"

#include <array>
#include <charconv>

#include "tests/support/whim.hpp"

namespace purview::test {
namespace {

/// Writes a struct as its designated initializer.
class Fields {
public:
    Fields& add(const char* name, const std::string& text) {
        text_.append(text_.empty() ? "." : ", .").append(name).append(" = ").append(text);
        return *this;
    }
    Fields& add(const char* name, const auto& value) { return add(name, show(value)); }

    /// Leaves the field out if it has its usual value.
    template <class T>
    Fields& add(const char* name, const T& value, const std::type_identity_t<T>& usual) {
        return value == usual ? *this : add(name, value);
    }

    Fields& add_ties(const auto& options) {
        add("follows_parent", options.follows_parent, false).add("survives_parent", options.survives_parent, false);
        return add("reveals_ancestors", options.reveals_ancestors, false);
    }

    [[nodiscard]] std::string text() const { return '{' + text_ + '}'; }

private:
    std::string text_;
};

/// Of a distance, a cone or a sight rule.
std::string show_distance(const auto& rule) {
    constexpr std::array axes{"xyz", "xz", "xy"};
    Fields fields;
    fields.add("distance", rule.distance)
        .add("dead_zone", rule.dead_zone)
        .add("layer_mask", rule.layer_mask, all_layers)
        .add("axes", std::string{axes.at(static_cast<std::size_t>(rule.axes))})
        .add("own_anchors", rule.own_anchors, false)
        .add("scaled", rule.scaled, true);
    if constexpr (requires { rule.half_angle; })
        fields.add("half_angle", rule.half_angle).add("angle_dead_zone", rule.angle_dead_zone, 0);
    if constexpr (requires { rule.eyes; }) {
        fields.add("eyes", rule.eyes, {})
            .add("targets", rule.targets, {})
            .add("occluder_mask", rule.occluder_mask, all_layers);
        fields.add("raycast", rule.raycast.cast != nullptr, false).add("is_static", rule.raycast.is_static, false);
    }
    return fields.text();
}

template <class ShapeRule>
std::string show_shape_rule(const Rule& rule) {
    const ShapeRule& shape = *rule.as<ShapeRule>();
    Fields fields;
    if constexpr (requires { shape.level; }) fields.add("level", shape.level);
    fields.add("dead_zone", shape.dead_zone, 0).add("layer_mask", shape.layer_mask, all_layers);
    if constexpr (requires { shape.own_anchors; }) fields.add("own_anchors", shape.own_anchors, false);
    return fields.text();
}

std::string show_custom(const CustomRule& rule) {
    Fields fields;
    if (const Whim* whim = rule.passes.target<Whim>()) {
        fields.add("salt", whim->salt).add("passing", whim->passing).add("throwing", whim->throwing);
    }
    return fields.add("complexity", rule.complexity).text();
}

std::string labelled(const char* label, const auto& values) { return values.empty() ? "" : label + show(values); }

std::string parted(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) text.append(text.empty() || part.empty() ? "" : "; ").append(part);
    return text;
}

}  // namespace

std::string show(float value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string show(Vec3 point) { return '{' + join(std::array{point.x, point.y, point.z}, ", ") + '}'; }

std::string show(const Config& config) {
    return Fields{}
        .add("threads", config.threads)
        .add("broadphase", std::string{to_string(config.broadphase)})
        .add("cell_size", config.cell_size)
        .text();
}

std::string show(const Rule& rule) {
    switch (rule.kind()) {
        case RuleKind::always: return "AlwaysRule{}";
        case RuleKind::never: return "NeverRule{}";
        case RuleKind::distance: return "DistanceRule" + show_distance(*rule.as<DistanceRule>());
        case RuleKind::cone: return "ConeRule" + show_distance(*rule.as<ConeRule>());
        case RuleKind::sight: return "SightRule" + show_distance(*rule.as<SightRule>());
        case RuleKind::volume: return "VolumeRule" + show_shape_rule<VolumeRule>(rule);
        case RuleKind::reach: return "ReachRule" + show_shape_rule<ReachRule>(rule);
        case RuleKind::camera: return "CameraRule" + show_shape_rule<CameraRule>(rule);
        case RuleKind::same_space: return "SameSpaceRule{}";
        case RuleKind::same_group: return "SameGroupRule{}";
        case RuleKind::in_group: return "InGroupRule{" + show(rule.as<InGroupRule>()->group) + '}';
        case RuleKind::all_of: return "AllOfRule" + show(rule.as<AllOfRule>()->rules);
        case RuleKind::any_of: return "AnyOfRule" + show(rule.as<AnyOfRule>()->rules);
        case RuleKind::negation: return "NotRule{" + show(rule.as<NotRule>()->rule) + '}';
        case RuleKind::custom: return "CustomRule" + show_custom(*rule.as<CustomRule>());
    }
    return "an unknown rule";
}

std::string show(const Tier& tier) { return '{' + join(std::array{tier.distance, tier.dead_zone}, ", ") + '}'; }

std::string show(const Cap& cap) { return Fields{}.add("count", cap.count).add("dead_zone", cap.dead_zone, 0).text(); }

std::string show(const Pace& pace) { return Fields{}.add("interval", pace.interval).add("weight", pace.weight).text(); }

std::string show(const Traffic& traffic) {
    return show(std::array{traffic.weight, traffic.update_bytes, traffic.spawn_bytes, traffic.rank});
}

std::string show(const Bandwidth& bandwidth) {
    return show(std::array{bandwidth.bytes, bandwidth.entry_bytes, std::optional{bandwidth.exit_bytes}});
}

std::string show(const UpdateState& state) {
    return Fields{}
        .add("wait", std::string{to_string(state.wait)})
        .add("sent", state.sent)
        .add("pending_from", state.pending_from, 0)
        .add("weight", state.weight, 1)
        .add("interval", state.interval, 1)
        .add("focus", state.focus, 1)
        .text();
}

std::string show(const Update& update) { return show(update.id) + " since " + show(update.since); }

std::string show(const RuleSet& rule_set) {
    return Fields{}
               .add("rules", rule_set.rules)
               .add("children_inherit", rule_set.children_inherit, true)
               .add("linger", rule_set.linger, 0)
               .add("own_tiers", rule_set.own_tiers, false)
               .add("scale_tiers", rule_set.scale_tiers, false)
               .add("cap", rule_set.cap, {})
               .text() +
           labelled(" with tiers ", rule_set.tiers) + labelled(" with pace ", rule_set.pace);
}

std::string show(const ParentOptions& options) { return Fields{}.add_ties(options).text(); }

std::string show(const ReportOptions& options) {
    return Fields{}
        .add("objects", options.objects, false)
        .add("waking", options.waking, false)
        .add("parents", options.parents, false)
        .text();
}

std::string show(const Viewpoint& viewpoint) {
    return Fields{}
        .add("position", viewpoint.position)
        .add("layer", viewpoint.layer, 0)
        .add("space", viewpoint.space, {})
        .add("lends", viewpoint.lends, false)
        .add("facing", viewpoint.facing, {})
        .text();
}

std::string show(const std::pair<ViewpointId, Viewpoint>& named) {
    return show(named.first) + ": " + show(named.second);
}

std::string show(Vec2 point) { return '{' + join(std::array{point.x, point.y}, ", ") + '}'; }

std::string show(Plane plane) {
    if (plane == Plane::xy) return "xy";
    return plane == Plane::xz ? "xz" : show(static_cast<int>(plane));
}

std::string show(const Volume& volume) {
    if (const auto* sphere = std::get_if<SphereVolume>(&volume)) {
        return "SphereVolume" + Fields{}.add("center", sphere->center, {}).add("radius", sphere->radius).text();
    }
    const auto& [center, half_size, turn] = std::get<BoxVolume>(volume);
    Fields fields;
    fields.add("center", center, {}).add("half_size", half_size);
    if (turn != Quaternion{})
        fields.add("rotation", '{' + join(std::array{turn.x, turn.y, turn.z, turn.w}, ", ") + '}');
    return "BoxVolume" + fields.text();
}

std::string show(const ReachNetwork& network) {
    return Fields{}.add("levels", network.levels).add("plane", network.plane, Plane::xy).text();
}

std::string show(const std::pair<NetworkId, ReachNetwork>& named) {
    return show(named.first) + ": " + show(named.second);
}

std::string show(const Surface& surface) { return Fields{}.add("min", surface.min).add("max", surface.max).text(); }

std::string show(const ShapeInfo& info) {
    return Fields{}
        .add("volumes", info.volumes, {})
        .add("networks", info.networks, {})
        .add("surface", info.surface, {})
        .text();
}

std::string show(const Camera& camera) {
    return Fields{}
        .add("viewport", camera.viewport)
        .add("plane", camera.plane, Plane::xy)
        .add("padding", camera.padding, 0)
        .add("smoothing", camera.smoothing, 1)
        .text();
}

std::string show(const CameraFrame& frame) {
    return Fields{}
        .add("center", frame.center)
        .add("zoom", frame.zoom)
        .add("target_zoom", frame.target_zoom)
        .add("half_size", frame.half_size)
        .add("space", frame.space, {})
        .add("anchors", frame.anchors)
        .text();
}

std::string show(const IdentityInfo& info) {
    return Fields{}
        .add("object", info.object)
        .add("position", info.position)
        .add("layer", info.layer, 0)
        .add("parent", info.parent, {})
        .add("owner", info.owner, {})
        .add("rule_set", info.rule_set, {})
        .add("effective_rule_set", info.effective_rule_set, {})
        .add("anchor", info.anchor, true)
        .add("space", info.space, {})
        .add_ties(info.parent_options)
        .add("range_scale", info.range_scale, 1)
        .add("groups", info.groups, {})
        .add("facing", info.facing, {})
        .add("traffic", info.traffic, {})
        .text();
}

std::string show(const PlayerInfo& info) {
    return Fields{}
        .add("paused", info.paused, false)
        .add("range_scale", info.range_scale, 1)
        .add("budget", info.budget, {})
        .add("groups", info.groups, {})
        .add("viewpoints", info.viewpoints, {})
        .add("bandwidth", info.bandwidth, {})
        .text();
}

std::string show(const GroupInfo& info) {
    return Fields{}
        .add("shares_vision", info.shares_vision, false)
        .add("players", info.players, {})
        .add("watchers", info.watchers, {})
        .add("identities", info.identities, {})
        .add("camera", info.camera, {})
        .add("anchors", info.anchors, {})
        .text();
}

std::string show(const Mesh& mesh) {
    return Fields{}.add("vertices", mesh.vertices).add("triangles", mesh.triangles).text();
}

std::string show(const Occluder& occluder) {
    const auto [x, y, z, w] = occluder.rotation;
    Fields fields;
    fields.add("mesh", occluder.mesh).add("position", occluder.position).add("rotation", std::array{x, y, z, w});
    fields.add("space", occluder.space, {}).add("layer", occluder.layer, 0);
    return fields.add("one_sided", occluder.one_sided, false).add("enabled", occluder.enabled, true).text();
}

std::string show(const BlockedRay& ray) {
    return Fields{}.add("from", ray.from).add("to", ray.to).add("occluder", ray.occluder).text();
}

std::string show(const NearestAnchor& anchor) {
    return Fields{}
        .add("player", anchor.player)
        .add("identity", anchor.identity, {})
        .add("viewpoint", anchor.viewpoint, {})
        .add("distance", anchor.distance)
        .text();
}

std::string show(const Explanation& explanation) {
    return Fields{}
        .add("sees", explanation.sees)
        .add("reason", explanation.reason)
        .add("was_seen", explanation.was_seen, false)
        .add("rule_set", explanation.rule_set, {})
        .add("rule_set_from", explanation.rule_set_from, {})
        .add("nearest_anchor", explanation.nearest_anchor)
        .add("range", explanation.range, {})
        .add("update", explanation.update, {})
        .add("blocked", explanation.blocked, {})
        .text();
}

std::string show(const BadEntry& entry) { return show(entry.index).append(": ").append(to_string(entry.code)); }

std::string show(const BatchStatus& status) {
    return std::string{to_string(status.code())} + ' ' + show(status.bad_entries());
}

std::string show(const Stats& stats) {
    return Fields{}
        .add("ticks", stats.ticks)
        .add("entered", stats.entered)
        .add("exited", stats.exited)
        .add("updates", stats.updates, 0)
        .add("identities", stats.identities)
        .add("players", stats.players)
        .text();
}

std::string show(const TierChange& change) { return show(change.id) + ": " + show(change.tier); }

std::string show(const ParentChange& change) { return show(change.object) + ": " + show(change.parent); }

std::string show(const PlayerDelta& delta) {
    return show(delta.player) + ':' + labelled(" despawned ", delta.despawned()) +
           labelled(" exited ", delta.out_of_sight()) + labelled(" entered ", delta.entered) +
           labelled(" tiers ", delta.tiers) + labelled(" appeared ", delta.appeared) +
           labelled(" vanished ", delta.vanished) + labelled(" reparented ", delta.reparented) +
           labelled(" updates ", delta.updates);
}

std::string show_events(const Report& report) {
    return parted({join(report, "; "), labelled("woke ", report.woke()), labelled("slept ", report.slept())});
}

std::string show(const Report& report) {
    const Status& status = report.status();
    return parted({status.ok() ? "" : std::string{to_string(status.code())}, show_events(report)});
}

}  // namespace purview::test
