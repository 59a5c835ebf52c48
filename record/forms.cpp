#include "record/forms.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "record/values.hpp"

namespace purview::record {
namespace {

template <class Id>
void add_list(Recorder& trace, std::string_view key, const std::vector<Id>& ids) {
    if (!ids.empty()) trace.list<Id>(key, ids);
}

/// What `spawn` and `spawn_component` share.
template <class Options>
void add_identity(Recorder& trace, Line& line, const Options& options) {
    line.field("owner", options.owner).field("rule_set", options.rule_set).field("anchor", options.anchor, true);
    add_list(trace, "whitelist", options.whitelist);
    add_list(trace, "blacklist", options.blacklist);
}

/// What `spawn` and `set_parent` share.
template <class Options>
void add_parent(Line& line, std::optional<IdentityId> parent, const Options& options) {
    line.field("parent", parent).field("follows_parent", options.follows_parent, false);
    line.field("survives_parent", options.survives_parent, false);
    line.field("reveals_ancestors", options.reveals_ancestors, false);
}

void add_scope(Line& line, const QueryScope& scope) {
    line.field("space", scope.space, {}).field("layer_mask", scope.layer_mask, all_layers);
}

Line& start_edit(Recorder& trace, std::string_view op, IdentityId id, PlayerId player, bool tree) {
    return trace.start(op).field("id", id).field("player", player).field("tree", tree, false);
}

/// It need not be aligned.
Vec3 position_at(StridedPositions positions, std::size_t index) {
    Vec3 position;
    std::memcpy(&position, static_cast<const std::byte*>(positions.first) + index * positions.stride, sizeof(position));
    return position;
}

}  // namespace

void configure(Recorder& trace, const Config& config) {
    trace.start("configure")
        .field("threads", config.threads)
        .field("broadphase", config.broadphase)
        .field("cell_size", config.cell_size);
}

void set_report_options(Recorder& trace, const ReportOptions& options) {
    trace.start("set_report_options").field("objects", options.objects).field("waking", options.waking);
}

void add_rule_set(Recorder& trace, RuleSetId id, const RuleSet& rule_set) {
    add_fields(trace.start("rule_set").field("name", id), rule_set);
}

void redefine_rule_set(Recorder& trace, RuleSetId id, const RuleSet& rule_set) {
    add_fields(trace.start("redefine_rule_set").field("name", id), rule_set);
}

void set_default_rule_set(Recorder& trace, std::optional<RuleSetId> id) {
    trace.start("default_rule_set").field("name", id);
}

void add_player(Recorder& trace, PlayerId player, const AddPlayerOptions& options) {
    trace.start("add_player").field("player", player).field("paused", options.paused, false);
    add_list(trace, "seen", options.seen);
}

void remove_player(Recorder& trace, PlayerId player, const RemovePlayerOptions& options) {
    Line& line = trace.start("remove_player").field("player", player);
    line.field("despawn_owned", options.despawn_owned, false).field("forget", options.forget, false);
}

void set_paused(Recorder& trace, PlayerId player, bool paused) {
    trace.start("set_paused").field("player", player).field("paused", paused);
}

void set_budget(Recorder& trace, PlayerId player, std::optional<std::uint32_t> enters_per_tick) {
    trace.start("set_budget").field("player", player).field("enters_per_tick", enters_per_tick);
}

void scale_player(Recorder& trace, PlayerId player, float scale) {
    trace.start("set_range_scale").field("player", player).field("scale", scale);
}

void set_viewpoint(Recorder& trace, PlayerId player, ViewpointId id, const Viewpoint& viewpoint) {
    Line& line = trace.start("set_viewpoint").field("player", player).field("viewpoint", id);
    line.field("position", viewpoint.position).field("layer", viewpoint.layer, 0).field("space", viewpoint.space, {});
    line.field("lends", viewpoint.lends, false);
}

void remove_viewpoint(Recorder& trace, PlayerId player, ViewpointId id) {
    trace.start("remove_viewpoint").field("player", player).field("viewpoint", id);
}

void player_joins(Recorder& trace, GroupId group, PlayerId player, const JoinOptions& options) {
    trace.start("join_group").field("group", group).field("player", player).field("lends", options.lends, true);
}

void identity_joins(Recorder& trace, GroupId group, IdentityId id) {
    trace.start("join_group").field("group", group).field("id", id);
}

void player_leaves(Recorder& trace, GroupId group, PlayerId player) {
    trace.start("leave_group").field("group", group).field("player", player);
}

void identity_leaves(Recorder& trace, GroupId group, IdentityId id) {
    trace.start("leave_group").field("group", group).field("id", id);
}

void share_vision(Recorder& trace, GroupId group, bool shared) {
    trace.start("share_vision").field("group", group).field("shared", shared);
}

void set_camera(Recorder& trace, GroupId group, const std::optional<Camera>& camera) {
    Line& line = trace.start("set_camera").field("group", group);
    if (!camera) return;
    line.field("viewport", camera->viewport).field("plane", camera->plane, Plane::xy);
    line.field("padding", camera->padding).field("smoothing", camera->smoothing);
}

void spawn(Recorder& trace, IdentityId id, const SpawnOptions& options) {
    Line& line = trace.start("spawn").field("id", id);
    // A child takes from its parent what it is not given, so the origin and space 0 are written too.
    if (options.position.is_given()) line.field<Vec3>("position", options.position);
    line.field("layer", options.layer, 0);
    if (options.space.is_given()) line.field<SpaceId>("space", options.space);
    add_parent(line, options.parent, options);
    add_identity(trace, line, options);
}

void spawn_component(Recorder& trace, IdentityId id, IdentityId object, const ComponentOptions& options) {
    add_identity(trace, trace.start("spawn_component").field("id", id).field("object", object), options);
}

void despawn(Recorder& trace, IdentityId id) { trace.start("despawn").field("id", id); }

void set_position(Recorder& trace, IdentityId id, Vec3 position) {
    trace.start("move").field("id", id).field("position", position);
}

void set_positions(Recorder& trace, std::span<const IdentityId> ids, StridedPositions positions) {
    Line& line = trace.start("moves");
    if (!ids.empty() && (positions.first == nullptr || positions.stride < sizeof(Vec3))) return line.give_up();
    for (std::size_t first = 0;; first += Recorder::longest_list) {
        const std::size_t end = std::min(ids.size(), first + Recorder::longest_list);
        line.field("ids", ids.subspan(first, end - first)).key("positions");
        line.open('[');
        for (std::size_t index = first; index < end; ++index) put(line, position_at(positions, index));
        line.close(']');
        if (end == ids.size()) return;
        trace.start_another();
    }
}

void uneven_batch(Recorder& trace) { trace.start("moves").give_up(); }

void set_layer(Recorder& trace, IdentityId id, int layer) {
    trace.start("set_layer").field("id", id).field("layer", layer);
}

void set_space(Recorder& trace, IdentityId id, SpaceId space) {
    trace.start("set_space").field("id", id).field("space", space);
}

void set_parent(Recorder& trace, IdentityId id, std::optional<IdentityId> parent, const ParentOptions& options) {
    add_parent(trace.start("set_parent").field("id", id), parent, options);
}

void set_volumes(Recorder& trace, IdentityId id, const std::vector<Volume>& volumes) {
    trace.start("set_volumes").field("id", id).field("volumes", volumes);
}

void set_reach(Recorder& trace, IdentityId id, NetworkId network_id, const ReachNetwork& network) {
    Line& line = trace.start("set_reach").field("id", id).field("network", network_id, {});
    line.field("plane", network.plane, Plane::xy).field("levels", network.levels);
}

void set_surface(Recorder& trace, IdentityId id, std::optional<Surface> surface) {
    Line& line = trace.start("set_surface").field("id", id);
    if (surface) line.field("min", surface->min).field("max", surface->max);
}

void set_owner(Recorder& trace, IdentityId id, std::optional<PlayerId> owner) {
    trace.start("set_owner").field("id", id).field("owner", owner);
}

void set_rule_set(Recorder& trace, IdentityId id, std::optional<RuleSetId> rule_set) {
    trace.start("set_rule_set").field("id", id).field("rule_set", rule_set);
}

void set_anchor(Recorder& trace, IdentityId id, bool anchor) {
    trace.start("set_anchor").field("id", id).field("anchor", anchor);
}

void scale_identity(Recorder& trace, IdentityId id, float scale) {
    trace.start("set_range_scale").field("id", id).field("scale", scale);
}

void whitelist(Recorder& trace, IdentityId id, PlayerId player, const WhitelistOptions& options) {
    start_edit(trace, "whitelist", id, player, options.tree).field("ticks", options.ticks);
}

void unwhitelist(Recorder& trace, IdentityId id, PlayerId player, const ListOptions& options) {
    start_edit(trace, "unwhitelist", id, player, options.tree);
}

void blacklist(Recorder& trace, IdentityId id, PlayerId player, const ListOptions& options) {
    start_edit(trace, "blacklist", id, player, options.tree);
}

void unblacklist(Recorder& trace, IdentityId id, PlayerId player, const ListOptions& options) {
    start_edit(trace, "unblacklist", id, player, options.tree);
}

void tick(Recorder& trace) {
    trace.start("tick");
    trace.write_out();
}

void evaluate(Recorder& trace, std::span<const IdentityId> ids, std::optional<PlayerId> player) {
    trace.start("evaluate").field("player", player);
    trace.list("ids", ids);
    trace.write_out();
}

void evaluate_player(Recorder& trace, PlayerId player) {
    trace.start("evaluate_player").field("player", player);
    trace.write_out();
}

void explain(Recorder& trace, PlayerId player, IdentityId id) {
    trace.start("explain").field("player", player).field("id", id);
}

void within_sphere(Recorder& trace, Vec3 center, float radius, const QueryScope& scope) {
    add_scope(trace.start("within_sphere").field("center", center).field("radius", radius), scope);
}

void within_box(Recorder& trace, Vec3 min, Vec3 max, const QueryScope& scope) {
    add_scope(trace.start("within_box").field("min", min).field("max", max), scope);
}

void nearest(Recorder& trace, Vec3 point, std::size_t count, const QueryScope& scope) {
    // Counts in a trace have 32 bits, which is more than an engine holds.
    const auto wanted = static_cast<unsigned>(std::min<std::size_t>(count, std::numeric_limits<std::uint32_t>::max()));
    add_scope(trace.start("nearest").field("point", point).field("count", wanted), scope);
}

void reach(Recorder& trace, IdentityId id, NetworkId network, unsigned level) {
    trace.start("reach").field("id", id).field("network", network, {}).field("level", level);
}

void camera(Recorder& trace, GroupId group) { trace.start("camera").field("group", group); }

}  // namespace purview::record
