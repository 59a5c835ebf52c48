// The calls of `Engine` as values, to queue, to send to another thread or to keep.
//
// Each struct holds the arguments of one call, in order and under the same names, and owns them. Its `call` makes that
// call on an engine, or on anything with the same methods, and returns what the method does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "purview/explanation.hpp"
#include "purview/occluders.hpp"
#include "purview/options.hpp"
#include "purview/prefab.hpp"
#include "purview/report.hpp"
#include "purview/shapes.hpp"

namespace purview {
namespace command {

// The engine and its rule sets

struct Configure {
    Config config{};
    auto call(auto& engine) const { return engine.configure(config); }
};

struct SetReportOptions {
    ReportOptions options{};
    auto call(auto& engine) const { return engine.set_report_options(options); }
};

/// The nth that an engine accepts gets `RuleSetId{n}`, so later commands can name it in advance.
struct AddRuleSet {
    RuleSet rule_set{};
    auto call(auto& engine) const { return engine.add_rule_set(rule_set); }
};

struct RedefineRuleSet {
    RuleSetId id{};
    RuleSet rule_set{};
    auto call(auto& engine) const { return engine.redefine_rule_set(id, rule_set); }
};

struct RemoveRuleSet {
    RuleSetId id{};
    auto call(auto& engine) const { return engine.remove_rule_set(id); }
};

struct SetDefaultRuleSet {
    std::optional<RuleSetId> id{};
    auto call(auto& engine) const { return engine.set_default_rule_set(id); }
};

// Players and groups

struct AddPlayer {
    PlayerId player{};
    AddPlayerOptions options{};
    auto call(auto& engine) const { return engine.add_player(player, options); }
};

struct RemovePlayer {
    PlayerId player{};
    RemovePlayerOptions options{};
    auto call(auto& engine) const { return engine.remove_player(player, options); }
};

struct SetPaused {
    PlayerId player{};
    bool paused = true;
    auto call(auto& engine) const { return engine.set_paused(player, paused); }
};

struct SetBudget {
    PlayerId player{};
    std::optional<std::uint32_t> enters_per_tick{};
    auto call(auto& engine) const { return engine.set_budget(player, enters_per_tick); }
};

struct SetPlayerRangeScale {
    PlayerId player{};
    float scale = 1;
    auto call(auto& engine) const { return engine.set_range_scale(player, scale); }
};

struct SetViewpoint {
    PlayerId player{};
    ViewpointId id{};
    Viewpoint viewpoint{};
    auto call(auto& engine) const { return engine.set_viewpoint(player, id, viewpoint); }
};

struct RemoveViewpoint {
    PlayerId player{};
    ViewpointId id{};
    auto call(auto& engine) const { return engine.remove_viewpoint(player, id); }
};

struct PlayerJoinGroup {
    GroupId group{};
    PlayerId player{};
    JoinOptions options{};
    auto call(auto& engine) const { return engine.join_group(group, player, options); }
};

struct IdentityJoinGroup {
    GroupId group{};
    IdentityId id{};
    IdentityJoinOptions options{};
    auto call(auto& engine) const { return engine.join_group(group, id, options); }
};

struct PlayerLeaveGroup {
    GroupId group{};
    PlayerId player{};
    auto call(auto& engine) const { return engine.leave_group(group, player); }
};

struct IdentityLeaveGroup {
    GroupId group{};
    IdentityId id{};
    auto call(auto& engine) const { return engine.leave_group(group, id); }
};

struct ShareVision {
    GroupId group{};
    bool shared = true;
    auto call(auto& engine) const { return engine.share_vision(group, shared); }
};

struct SetCamera {
    GroupId group{};
    std::optional<Camera> camera{};
    auto call(auto& engine) const { return engine.set_camera(group, camera); }
};

// Objects

struct Spawn {
    IdentityId id{};
    SpawnOptions options{};
    auto call(auto& engine) const { return engine.spawn(id, options); }
};

struct SpawnComponent {
    IdentityId id{};
    IdentityId object{};
    ComponentOptions options{};
    auto call(auto& engine) const { return engine.spawn_component(id, object, options); }
};

struct SpawnPrefab {
    Prefab prefab{};
    std::vector<IdentityId> ids{};
    SpawnOptions options{};
    auto call(auto& engine) const { return engine.spawn_prefab(prefab, ids, options); }
};

struct Despawn {
    IdentityId id{};
    auto call(auto& engine) const { return engine.despawn(id); }
};

struct SetPosition {
    IdentityId object{};
    Vec3 position{};
    auto call(auto& engine) const { return engine.set_position(object, position); }
};

struct SetPositions {
    std::vector<IdentityId> objects{};
    std::vector<Vec3> positions{};
    auto call(auto& engine) const { return engine.set_positions(objects, positions); }
};

struct SetFacing {
    IdentityId object{};
    std::optional<Vec3> facing{};
    auto call(auto& engine) const { return engine.set_facing(object, facing); }
};

struct SetFacings {
    std::vector<IdentityId> objects{};
    std::vector<Vec3> facings{};
    auto call(auto& engine) const { return engine.set_facings(objects, facings); }
};

struct SetLayer {
    IdentityId object{};
    int layer = 0;
    auto call(auto& engine) const { return engine.set_layer(object, layer); }
};

struct SetSpace {
    IdentityId object{};
    SpaceId space{};
    auto call(auto& engine) const { return engine.set_space(object, space); }
};

struct SetParent {
    IdentityId object{};
    std::optional<IdentityId> parent{};
    ParentOptions options{};
    auto call(auto& engine) const { return engine.set_parent(object, parent, options); }
};

struct SetVolumes {
    IdentityId object{};
    std::vector<Volume> volumes{};
    auto call(auto& engine) const { return engine.set_volumes(object, volumes); }
};

struct SetReach {
    IdentityId object{};
    NetworkId id{};
    ReachNetwork network{};
    auto call(auto& engine) const { return engine.set_reach(object, id, network); }
};

struct SetSurface {
    IdentityId object{};
    std::optional<Surface> surface{};
    auto call(auto& engine) const { return engine.set_surface(object, surface); }
};

// Identities and their lists

struct SetOwner {
    IdentityId id{};
    std::optional<PlayerId> owner{};
    auto call(auto& engine) const { return engine.set_owner(id, owner); }
};

struct SetRuleSet {
    IdentityId id{};
    std::optional<RuleSetId> rule_set{};
    auto call(auto& engine) const { return engine.set_rule_set(id, rule_set); }
};

struct SetAnchor {
    IdentityId id{};
    bool anchor = true;
    auto call(auto& engine) const { return engine.set_anchor(id, anchor); }
};

struct SetIdentityRangeScale {
    IdentityId id{};
    float scale = 1;
    auto call(auto& engine) const { return engine.set_range_scale(id, scale); }
};

struct Link {
    IdentityId id{};
    IdentityId needs{};
    auto call(auto& engine) const { return engine.link(id, needs); }
};

struct Unlink {
    IdentityId id{};
    IdentityId needs{};
    auto call(auto& engine) const { return engine.unlink(id, needs); }
};

struct Whitelist {
    IdentityId id{};
    PlayerId player{};
    WhitelistOptions options{};
    auto call(auto& engine) const { return engine.whitelist(id, player, options); }
};

struct Unwhitelist {
    IdentityId id{};
    PlayerId player{};
    ListOptions options{};
    auto call(auto& engine) const { return engine.unwhitelist(id, player, options); }
};

struct Blacklist {
    IdentityId id{};
    PlayerId player{};
    ListOptions options{};
    auto call(auto& engine) const { return engine.blacklist(id, player, options); }
};

struct Unblacklist {
    IdentityId id{};
    PlayerId player{};
    ListOptions options{};
    auto call(auto& engine) const { return engine.unblacklist(id, player, options); }
};

// Line of sight

struct AddMesh {
    MeshId id{};
    Mesh mesh{};
    auto call(auto& engine) const { return engine.add_mesh(id, mesh); }
};

struct RemoveMesh {
    MeshId id{};
    auto call(auto& engine) const { return engine.remove_mesh(id); }
};

struct SetOccluder {
    OccluderId id{};
    Occluder occluder{};
    auto call(auto& engine) const { return engine.set_occluder(id, occluder); }
};

struct RemoveOccluder {
    OccluderId id{};
    auto call(auto& engine) const { return engine.remove_occluder(id); }
};

struct InvalidateSight {
    Vec3 min{};
    Vec3 max{};
    SpaceId space{};
    auto call(auto& engine) const { return engine.invalidate_sight(min, max, space); }
};

// Updates

struct SetTraffic {
    IdentityId id{};
    Traffic traffic{};
    auto call(auto& engine) const { return engine.set_traffic(id, traffic); }
};

struct SetBandwidth {
    PlayerId player{};
    Bandwidth bandwidth{};
    auto call(auto& engine) const { return engine.set_bandwidth(player, bandwidth); }
};

struct SetFocus {
    PlayerId player{};
    IdentityId id{};
    std::uint32_t focus = 1;
    auto call(auto& engine) const { return engine.set_focus(player, id, focus); }
};

struct MarkChanged {
    std::vector<IdentityId> ids{};
    auto call(auto& engine) const { return engine.mark_changed(ids); }
};

struct Resend {
    PlayerId player{};
    std::vector<Update> updates{};
    auto call(auto& engine) const { return engine.resend(player, updates); }
};

// Names

struct SetIdentityName {
    IdentityId id{};
    std::string name{};
    auto call(auto& engine) const { return engine.set_name(id, name); }
};

struct SetPlayerName {
    PlayerId player{};
    std::string name{};
    auto call(auto& engine) const { return engine.set_name(player, name); }
};

struct SetRuleSetName {
    RuleSetId id{};
    std::string name{};
    auto call(auto& engine) const { return engine.set_name(id, name); }
};

// Snapshots and hand-offs

struct Load {
    std::vector<std::byte> snapshot{};
    LoadOptions options{};
    auto call(auto& engine) const { return engine.load(snapshot, options); }
};

struct ImportTree {
    std::vector<std::byte> exported{};
    auto call(auto& engine) const { return engine.import_tree(exported); }
};

struct ImportPlayer {
    PlayerId player{};
    std::vector<std::byte> exported{};
    auto call(auto& engine) const { return engine.import_player(player, exported); }
};

// Deltas

struct Tick {
    auto call(auto& engine) const { return engine.tick(); }
};

struct Evaluate {
    std::vector<IdentityId> ids{};
    std::optional<PlayerId> player{};
    auto call(auto& engine) const { return engine.evaluate(ids, player); }
};

struct EvaluatePlayer {
    PlayerId player{};
    auto call(auto& engine) const { return engine.evaluate_player(player); }
};

// Questions, which change nothing

struct Explain {
    PlayerId player{};
    IdentityId id{};
    auto call(auto& engine) const { return engine.explain(player, id); }
};

struct WithinSphere {
    Vec3 center{};
    float radius = 0;
    QueryScope scope{};
    auto call(auto& engine) const { return engine.within_sphere(center, radius, scope); }
};

struct WithinBox {
    Vec3 min{};
    Vec3 max{};
    QueryScope scope{};
    auto call(auto& engine) const { return engine.within_box(min, max, scope); }
};

struct Nearest {
    Vec3 point{};
    std::size_t count = 0;
    QueryScope scope{};
    auto call(auto& engine) const { return engine.nearest(point, count, scope); }
};

struct Reach {
    IdentityId object{};
    NetworkId network{};
    unsigned level = 0;
    auto call(auto& engine) const { return engine.reach(object, network, level); }
};

struct GetCamera {
    GroupId group{};
    auto call(auto& engine) const { return engine.camera(group); }
};

struct IsClear {
    Vec3 from{};
    Vec3 to{};
    OccluderScope scope{};
    auto call(auto& engine) const { return engine.is_clear(from, to, scope); }
};

/// Any one of them. Later releases add more at the end.
using Command =
    std::variant<Configure, SetReportOptions, AddRuleSet, RedefineRuleSet, SetDefaultRuleSet, AddPlayer, RemovePlayer,
                 SetPaused, SetBudget, SetPlayerRangeScale, SetViewpoint, RemoveViewpoint, PlayerJoinGroup,
                 IdentityJoinGroup, PlayerLeaveGroup, IdentityLeaveGroup, ShareVision, SetCamera, Spawn, SpawnComponent,
                 Despawn, SetPosition, SetPositions, SetLayer, SetSpace, SetParent, SetVolumes, SetReach, SetSurface,
                 SetOwner, SetRuleSet, SetAnchor, SetIdentityRangeScale, Whitelist, Unwhitelist, Blacklist, Unblacklist,
                 Tick, Evaluate, EvaluatePlayer, Explain, WithinSphere, WithinBox, Nearest, Reach, GetCamera,
                 RemoveRuleSet, SetFacing, SetFacings, Link, Unlink, SpawnPrefab, SetIdentityName, SetPlayerName,
                 SetRuleSetName, Load, ImportTree, ImportPlayer, SetTraffic, SetBandwidth, SetFocus, MarkChanged,
                 Resend, AddMesh, RemoveMesh, SetOccluder, RemoveOccluder, InvalidateSight, IsClear>;

}  // namespace command

using command::Command;

/// What `Engine::apply` gives back.
struct [[nodiscard]] CommandResult {
    /// The call's own. With `rule_threw`, a report's deltas must still be sent.
    Status status{};
    /// What else the call returns, and nothing after a refusal. A batch gives its bad entries. A report is valid for as
    /// long as its call says.
    std::variant<std::monostate, bool, RuleSetId, std::vector<BadEntry>, Report, Explanation, std::vector<IdentityId>,
                 CameraFrame>
        value{};
};

}  // namespace purview
