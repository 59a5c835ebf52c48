// The trace format as a table: each command's op, and the keys of it and of the structs in it. The recorder writes by
// this table, and traces and scenes are read by it. Snapshots hold the keys in this order, so move none.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <tuple>

#include "purview/command.hpp"
#include "record/form.hpp"

namespace purview::record {

// Rules

/// In the order of `RuleKind`.
using RuleKinds = std::tuple<AlwaysRule, NeverRule, DistanceRule, SameSpaceRule, SameGroupRule, InGroupRule, AllOfRule,
                             AnyOfRule, NotRule, CustomRule, VolumeRule, ReachRule, CameraRule, ConeRule, SightRule>;

/// What all rules that look from anchors have.
void anchored_fields(auto& form, auto& rule) {
    form.optional("dead_zone", rule.dead_zone).optional({"layer_mask", Unit::mask}, rule.layer_mask, all_layers);
}

void fields(auto& /*form*/, AlwaysRule& /*rule*/) {}
void fields(auto& /*form*/, NeverRule& /*rule*/) {}
void fields(auto& /*form*/, SameSpaceRule& /*rule*/) {}
void fields(auto& /*form*/, SameGroupRule& /*rule*/) {}
void fields(auto& form, InGroupRule& rule) { form.required("group", rule.group); }
void fields(auto& form, AllOfRule& rule) { form.required("rules", rule.rules); }
void fields(auto& form, AnyOfRule& rule) { form.required("rules", rule.rules); }
void fields(auto& form, NotRule& rule) { form.required("rule", rule.rule); }
void fields(auto& form, CustomRule& rule) { form.optional("complexity", rule.complexity, 0U); }
void fields(auto& form, CameraRule& rule) { anchored_fields(form, rule); }

/// What a distance, a cone and a sight rule share.
void range_fields(auto& form, auto& rule) {
    anchored_fields(form.optional("distance", rule.distance), rule);
    form.optional("axes", rule.axes, Axes::xyz).optional("own_anchors", rule.own_anchors, false);
    form.optional("scaled", rule.scaled, true);
}

void fields(auto& form, DistanceRule& rule) { range_fields(form, rule); }

void fields(auto& form, ConeRule& rule) {
    range_fields(form, rule);
    form.optional({"half_angle", Unit::angle}, rule.half_angle);
    form.optional({"angle_dead_zone", Unit::angle}, rule.angle_dead_zone, 0.0F);
}

void fields(auto& form, SightRule& rule) {
    range_fields(form, rule);
    form.optional("eyes", rule.eyes).optional("targets", rule.targets);
    form.optional({"occluder_mask", Unit::mask}, rule.occluder_mask, all_layers);
    // No file holds the function, so a reader leaves one that its own caller must replace.
    bool has_raycast = rule.raycast.cast != nullptr;
    form.optional("raycast", has_raycast, false);
    if (has_raycast && !rule.raycast.cast) rule.raycast.cast = [](const RaycastBatch& /*batch*/) {};
}

void fields(auto& form, VolumeRule& rule) {
    anchored_fields(form, rule);
    form.optional("own_anchors", rule.own_anchors, false);
}

void fields(auto& form, ReachRule& rule) {
    anchored_fields(form, rule);
    form.optional({"level", Unit::level}, rule.level).optional("own_anchors", rule.own_anchors, false);
}

void fields(auto& form, Tier& tier) { form.required("distance", tier.distance).optional("dead_zone", tier.dead_zone); }

void fields(auto& form, Cap& cap) { form.required("count", cap.count).optional("dead_zone", cap.dead_zone, 0.0F); }

void fields(auto& form, Pace& pace) {
    form.optional("interval", pace.interval, 1U).optional("weight", pace.weight, 1U);
}

void fields(auto& form, RuleSet& rule_set) {
    form.required("rules", rule_set.rules).optional("children_inherit", rule_set.children_inherit, true);
    form.optional("linger", rule_set.linger, 0U).optional("tiers", rule_set.tiers);
    form.optional("own_tiers", rule_set.own_tiers, false).optional("scale_tiers", rule_set.scale_tiers, false);
    form.optional("cap", rule_set.cap).optional("pace", rule_set.pace);
}

// Shapes

void fields(auto& form, SphereVolume& sphere) {
    form.optional("center", sphere.center).required("radius", sphere.radius);
}

void fields(auto& form, BoxVolume& box) {
    form.optional("center", box.center).required("half_size", box.half_size).optional("rotation", box.rotation);
}

void fields(auto& form, ReachNetwork& network) {
    form.optional("plane", network.plane, Plane::xy).required("levels", network.levels);
}

void fields(auto& form, Surface& surface) { form.required("min", surface.min).required("max", surface.max); }

void fields(auto& form, Camera& camera) {
    form.required("viewport", camera.viewport).optional("plane", camera.plane, Plane::xy);
    form.optional("padding", camera.padding).optional({"smoothing", Unit::fraction}, camera.smoothing);
}

void fields(auto& form, QueryScope& scope) {
    form.optional("space", scope.space, {}).optional({"layer_mask", Unit::mask}, scope.layer_mask, all_layers);
}

// The engine and its rule sets

void fields(auto& form, command::Configure& call) {
    form.op("configure").optional("threads", call.config.threads).optional("broadphase", call.config.broadphase);
    form.optional("cell_size", call.config.cell_size);
}

void fields(auto& form, command::SetReportOptions& call) {
    form.op("set_report_options").optional("objects", call.options.objects).optional("waking", call.options.waking);
    form.optional("parents", call.options.parents, false);
}

void fields(auto& form, command::AddRuleSet& call) {
    fields(form.op("rule_set").required("name", form.next_rule_set), call.rule_set);
}

void fields(auto& form, command::RedefineRuleSet& call) {
    fields(form.op("redefine_rule_set").required("name", call.id), call.rule_set);
}

void fields(auto& form, command::RemoveRuleSet& call) { form.op("remove_rule_set").required("name", call.id); }

void fields(auto& form, command::SetDefaultRuleSet& call) { form.op("default_rule_set").optional("name", call.id); }

// Players and groups

void fields(auto& form, command::AddPlayer& call) {
    form.op("add_player").required("player", call.player);
    form.optional("paused", call.options.paused, false).optional("seen", call.options.seen);
}

void fields(auto& form, command::RemovePlayer& call) {
    form.op("remove_player").required("player", call.player);
    form.optional("despawn_owned", call.options.despawn_owned, false).optional("forget", call.options.forget, false);
}

void fields(auto& form, command::SetPaused& call) {
    form.op("set_paused").required("player", call.player).required("paused", call.paused);
}

void fields(auto& form, command::SetBudget& call) {
    form.op("set_budget").required("player", call.player).optional("enters_per_tick", call.enters_per_tick);
}

void fields(auto& form, command::SetPlayerRangeScale& call) {
    form.op("set_range_scale").required("player", call.player).required({"scale", Unit::scale}, call.scale);
}

void fields(auto& form, command::SetViewpoint& call) {
    form.op("set_viewpoint").required("player", call.player).required("viewpoint", call.id);
    form.required("position", call.viewpoint.position).optional("layer", call.viewpoint.layer, 0);
    form.optional("space", call.viewpoint.space, {}).optional("lends", call.viewpoint.lends, false);
    form.optional("facing", call.viewpoint.facing);
}

void fields(auto& form, command::RemoveViewpoint& call) {
    form.op("remove_viewpoint").required("player", call.player).required("viewpoint", call.id);
}

void fields(auto& form, command::PlayerJoinGroup& call) {
    form.op("join_group").required("group", call.group).required("player", call.player);
    form.optional("lends", call.options.lends, true);
}

void fields(auto& form, command::IdentityJoinGroup& call) {
    form.op("join_group").required("group", call.group).required("id", call.id);
    form.optional("gives_sight", call.options.gives_sight, false);
}

void fields(auto& form, command::PlayerLeaveGroup& call) {
    form.op("leave_group").required("group", call.group).required("player", call.player);
}

void fields(auto& form, command::IdentityLeaveGroup& call) {
    form.op("leave_group").required("group", call.group).required("id", call.id);
}

void fields(auto& form, command::ShareVision& call) {
    form.op("share_vision").required("group", call.group).required("shared", call.shared);
}

void fields(auto& form, command::SetCamera& call) {
    form.op("set_camera").required("group", call.group).inlined(call.camera);
}

// Objects

void fields(auto& form, Traffic& traffic) {
    form.optional("weight", traffic.weight, 1U).optional("update_bytes", traffic.update_bytes, 1U);
    form.optional("spawn_bytes", traffic.spawn_bytes, 1U).optional("rank", traffic.rank, 0U);
}

void parent_option_fields(auto& form, auto& options) {
    form.optional("follows_parent", options.follows_parent, false);
    form.optional("survives_parent", options.survives_parent, false);
    form.optional("reveals_ancestors", options.reveals_ancestors, false);
}

/// What `spawn` and `set_parent` share.
void parent_fields(auto& form, std::optional<IdentityId>& parent, auto& options) {
    parent_option_fields(form.optional("parent", parent), options);
}

/// What `spawn` and `spawn_component` share.
void identity_fields(auto& form, auto& options) {
    form.optional("owner", options.owner)
        .optional("rule_set", options.rule_set)
        .optional("anchor", options.anchor, true);
    form.optional("whitelist", options.whitelist).optional("blacklist", options.blacklist);
    form.optional("traffic", options.traffic, {});
}

void spawn_fields(auto& form, SpawnOptions& options) {
    form.optional("position", options.position).optional("layer", options.layer, 0).optional("space", options.space);
    parent_fields(form, options.parent, options);
    identity_fields(form, options);
}

void fields(auto& form, command::Spawn& call) { spawn_fields(form.op("spawn").required("id", call.id), call.options); }

void fields(auto& form, command::SpawnComponent& call) {
    identity_fields(form.op("spawn_component").required("id", call.id).required("object", call.object), call.options);
}

void fields(auto& form, PrefabNode& node) {
    form.optional("on", node.on, 0U).optional("is_child", node.is_child, false).optional("owned", node.owned, true);
    form.optional("rule_set", node.rule_set).optional("anchor", node.anchor, true);
    form.optional({"range_scale", Unit::scale}, node.range_scale).optional("groups", node.groups);
    form.optional("offset", node.offset).optional("layer", node.layer, 0);
    parent_option_fields(form, node);
    form.optional("traffic", node.traffic, {});
}

void fields(auto& form, command::SpawnPrefab& call) {
    spawn_fields(form.op("spawn_prefab").required("ids", call.ids), call.options);
    form.optional({"range_scale", Unit::scale}, call.prefab.range_scale).optional("groups", call.prefab.groups);
    form.optional("nodes", call.prefab.nodes);
}

void fields(auto& form, command::Despawn& call) { form.op("despawn").required("id", call.id); }

void fields(auto& form, command::SetPosition& call) {
    form.op("move").required("id", call.object).required("position", call.position);
}

void fields(auto& form, command::SetPositions& call) {
    form.op("moves").required("ids", call.objects).required("positions", call.positions);
}

void fields(auto& form, command::SetFacing& call) {
    form.op("set_facing").required("id", call.object).optional("facing", call.facing);
}

void fields(auto& form, command::SetFacings& call) {
    form.op("set_facings").required("ids", call.objects).required("facings", call.facings);
}

void fields(auto& form, command::SetLayer& call) {
    form.op("set_layer").required("id", call.object).required("layer", call.layer);
}

void fields(auto& form, command::SetSpace& call) {
    form.op("set_space").required("id", call.object).required("space", call.space);
}

void fields(auto& form, command::SetParent& call) {
    parent_fields(form.op("set_parent").required("id", call.object), call.parent, call.options);
}

void fields(auto& form, command::SetVolumes& call) {
    form.op("set_volumes").required("id", call.object).required("volumes", call.volumes);
}

void fields(auto& form, command::SetReach& call) {
    fields(form.op("set_reach").required("id", call.object).optional("network", call.id, {}), call.network);
}

void fields(auto& form, command::SetSurface& call) {
    form.op("set_surface").required("id", call.object).inlined(call.surface);
}

// Identities and their lists

void fields(auto& form, command::SetOwner& call) {
    form.op("set_owner").required("id", call.id).optional("owner", call.owner);
}

void fields(auto& form, command::SetRuleSet& call) {
    form.op("set_rule_set").required("id", call.id).optional("rule_set", call.rule_set);
}

void fields(auto& form, command::SetAnchor& call) {
    form.op("set_anchor").required("id", call.id).required("anchor", call.anchor);
}

void fields(auto& form, command::SetIdentityRangeScale& call) {
    form.op("set_range_scale").required("id", call.id).required({"scale", Unit::scale}, call.scale);
}

void link_fields(auto& form, auto& call) { form.required("id", call.id).required("needs", call.needs); }

void fields(auto& form, command::Link& call) { link_fields(form.op("link"), call); }
void fields(auto& form, command::Unlink& call) { link_fields(form.op("unlink"), call); }

void list_fields(auto& form, auto& call) {
    form.required("id", call.id).required("player", call.player).optional("tree", call.options.tree, false);
}

void fields(auto& form, command::Whitelist& call) {
    list_fields(form.op("whitelist"), call);
    form.optional("ticks", call.options.ticks);
}

void fields(auto& form, command::Unwhitelist& call) { list_fields(form.op("unwhitelist"), call); }
void fields(auto& form, command::Blacklist& call) { list_fields(form.op("blacklist"), call); }
void fields(auto& form, command::Unblacklist& call) { list_fields(form.op("unblacklist"), call); }

// Line of sight

void fields(auto& form, command::AddMesh& call) {
    form.op("mesh")
        .required("mesh", call.id)
        .required("vertices", call.mesh.vertices)
        .required("triangles", call.mesh.triangles);
}

void fields(auto& form, command::RemoveMesh& call) { form.op("remove_mesh").required("mesh", call.id); }

void fields(auto& form, command::SetOccluder& call) {
    Occluder& occluder = call.occluder;
    form.op("set_occluder").required("occluder", call.id).required("mesh", occluder.mesh);
    form.optional("position", occluder.position, {}).optional("rotation", occluder.rotation, {});
    form.optional("space", occluder.space, {}).optional("layer", occluder.layer, 0);
    form.optional("one_sided", occluder.one_sided, false).optional("enabled", occluder.enabled, true);
}

void fields(auto& form, command::RemoveOccluder& call) { form.op("remove_occluder").required("occluder", call.id); }

void fields(auto& form, command::InvalidateSight& call) {
    form.op("invalidate_sight").required("min", call.min).required("max", call.max).optional("space", call.space, {});
}

void fields(auto& form, command::IsClear& call) {
    form.op("is_clear").required("from", call.from).required("to", call.to).optional("space", call.scope.space, {});
    form.optional({"occluder_mask", Unit::mask}, call.scope.occluder_mask, all_layers);
}

// Updates

void fields(auto& form, command::SetTraffic& call) {
    fields(form.op("set_traffic").required("id", call.id), call.traffic);
}

void fields(auto& form, command::SetBandwidth& call) {
    form.op("set_bandwidth").required("player", call.player).optional("bytes", call.bandwidth.bytes);
    form.optional("entry_bytes", call.bandwidth.entry_bytes).optional("exit_bytes", call.bandwidth.exit_bytes, 0U);
}

void fields(auto& form, command::SetFocus& call) {
    form.op("set_focus").required("player", call.player).required("id", call.id).required("focus", call.focus);
}

void fields(auto& form, command::MarkChanged& call) { form.op("mark_changed").required("ids", call.ids); }

void fields(auto& form, command::Resend& call) {
    form.op("resend").required("player", call.player).required("updates", call.updates);
}

// Names

void fields(auto& form, command::SetIdentityName& call) {
    form.op("set_name").required("id", call.id).required("name", call.name);
}

void fields(auto& form, command::SetPlayerName& call) {
    form.op("set_name").required("player", call.player).required("name", call.name);
}

void fields(auto& form, command::SetRuleSetName& call) {
    form.op("set_rule_set_name").required("rule_set", call.id).required("name", call.name);
}

// Snapshots and hand-offs

void fields(auto& form, command::Load& call) { form.op("load").required("data", call.snapshot); }
void fields(auto& form, command::ImportTree& call) { form.op("import_tree").required("data", call.exported); }

void fields(auto& form, command::ImportPlayer& call) {
    form.op("import_player").required("player", call.player).required("data", call.exported);
}

// Deltas

void fields(auto& form, command::Tick& /*call*/) { form.op("tick"); }

void fields(auto& form, command::Evaluate& call) {
    form.op("evaluate").optional("player", call.player).required("ids", call.ids);
}

void fields(auto& form, command::EvaluatePlayer& call) { form.op("evaluate_player").required("player", call.player); }

// Questions

void fields(auto& form, command::Explain& call) {
    form.op("explain").required("player", call.player).required("id", call.id);
}

void fields(auto& form, command::WithinSphere& call) {
    fields(form.op("within_sphere").required("center", call.center).required("radius", call.radius), call.scope);
}

void fields(auto& form, command::WithinBox& call) {
    fields(form.op("within_box").required("min", call.min).required("max", call.max), call.scope);
}

void fields(auto& form, command::Nearest& call) {
    // Counts in a trace have 32 bits, which is more than an engine holds.
    auto count =
        static_cast<std::uint32_t>(std::min<std::size_t>(call.count, std::numeric_limits<std::uint32_t>::max()));
    fields(form.op("nearest").required("point", call.point).required("count", count), call.scope);
    call.count = count;
}

void fields(auto& form, command::Reach& call) {
    form.op("reach").required("id", call.object).optional("network", call.network, {});
    form.required({"level", Unit::level}, call.level);
}

void fields(auto& form, command::GetCamera& call) { form.op("camera").required("group", call.group); }

}  // namespace purview::record
