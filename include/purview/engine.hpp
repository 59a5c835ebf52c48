// The engine: tell it what changed, call `tick`, and send each player its delta.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "purview/command.hpp"
#include "purview/explanation.hpp"
#include "purview/gate.hpp"
#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/lookups.hpp"
#include "purview/occluders.hpp"
#include "purview/options.hpp"
#include "purview/prefab.hpp"
#include "purview/report.hpp"
#include "purview/rules.hpp"
#include "purview/shapes.hpp"
#include "purview/stats.hpp"
#include "purview/status.hpp"
#include "purview/traffic.hpp"

namespace purview {

/// The library's release, as "major.minor.patch".
[[nodiscard]] std::string_view version() noexcept;

/// One world and its players. Engines share no state.
///
/// Changes do nothing to visibility until `tick` or `evaluate`. A call about an object accepts any of its identities.
/// An object's *parts* are its components and what is below it, except what has an override or inherits one from there.
/// Lengths are in the game's own units, and positions in world space. The engine copies what it keeps of an argument.
///
/// Any number of threads may make const calls at once; a non-const call must run alone. See `CustomRule` for the calls
/// that a rule may make.
///
/// Refusals are returned, not thrown, and a refused call changes nothing. The code is `unknown_identity`,
/// `unknown_player` or `unknown_rule_set` for an id that does not exist now, and `limit_exceeded` for a count past
/// `purview::limits`. It is `invalid_argument` for a number that is not finite or is beyond `limits::coordinate`, a
/// negative length, or any other value that a comment rules out. Once a call has broken off with `internal_error`, or
/// one that is not const with `out_of_memory`, the engine refuses all further work.
class Engine {
public:
    /// Makes an empty engine. `io_error` if the file of `Config::record_to` cannot be made.
    static Result<Engine> create(const Config& config = {});

    /// An engine that was moved from may only be assigned to or destroyed.
    Engine(Engine&& other) noexcept;
    Engine& operator=(Engine&& other) noexcept;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    /// Invalidates its reports and ranges, and closes its recording.
    ~Engine();

    /// Changes the settings, with no effect on deltas. After a new cell size, the next tick indexes anew.
    Status configure(const Config& config);
    /// Turns the optional parts of reports on or off, from the next one.
    Status set_report_options(const ReportOptions& options);
    /// Makes the call that the command stands for. It must run alone, even if that call is const.
    CommandResult apply(const Command& command);
    /// Has the gate asked about later calls, until null takes it away. It must live until then.
    Status set_gate(Gate* gate);
    /// Null if there is none.
    [[nodiscard]] Gate* gate() const noexcept;

    // Rule sets

    /// Defines a rule set, to use as the default or as an override. No id is given twice.
    Result<RuleSetId> add_rule_set(const RuleSet& rule_set);
    /// Replaces its contents, for all that use it. The id stays the same.
    Status redefine_rule_set(RuleSetId id, const RuleSet& rule_set);
    /// `invalid_argument` while it is the default or any identity's override.
    Status remove_rule_set(RuleSetId id);

    /// What root objects inherit. A new engine has none, so everyone sees everything.
    Status set_default_rule_set(std::optional<RuleSetId> id);

    // Players

    /// Adds a client. It sees by distance only once it has an anchor, such as an identity that it owns. `duplicate_id`
    /// if the id is in use.
    Status add_player(PlayerId player, const AddPlayerOptions& options = {});
    /// Takes the player off every whitelist and out of every group, and reports nothing more for it. The id may join
    /// again, with an empty view. It stays on its blacklists, unless `options.forget` is set.
    Status remove_player(PlayerId player, const RemovePlayerOptions& options = {});
    /// The same, and appends to `removed` the identities that it despawned, in the order in which they exit.
    Status remove_player(PlayerId player, const RemovePlayerOptions& options, std::vector<IdentityId>& removed);
    /// Pausing empties the view at once and without a word, and keeps all else. On resuming, the player is told
    /// everything anew.
    Status set_paused(PlayerId player, bool paused);
    /// At most so many objects appear on one tick, by rank and then the nearest first. The rest compete again on the
    /// next. What the player owns or is whitelisted on is free. 0 is legal, and `std::nullopt` lifts the budget.
    Status set_budget(PlayerId player, std::optional<std::uint32_t> enters_per_tick);
    /// Multiplies the range of every `scaled` distance, cone and sight rule around the player's own anchors, and not
    /// around lent ones. It applies after the identity's scale. From 0 to 1024, and 1 at first.
    Status set_range_scale(PlayerId player, float scale);
    /// Makes or moves a point that the player sees from, such as a spectator's camera.
    Status set_viewpoint(PlayerId player, ViewpointId id, const Viewpoint& viewpoint);
    /// Returns whether there was one.
    Result<bool> remove_viewpoint(PlayerId player, ViewpointId id);

    // Groups
    //
    // Joining and leaving return whether the members changed.

    /// Joining again still sets the options.
    Result<bool> join_group(GroupId group, PlayerId player, const JoinOptions& options = {});
    /// Its parts are in the group too, until they first join a group themselves.
    Result<bool> join_group(GroupId group, IdentityId id, const IdentityJoinOptions& options = {});
    /// Leaving a group that one is not in is no error.
    Result<bool> leave_group(GroupId group, PlayerId player);
    Result<bool> leave_group(GroupId group, IdentityId id);
    /// While it is on, every member sees from each lending member's owned anchors, and from its viewpoints that have
    /// `lends`. It stays on while the group is empty.
    Status share_vision(GroupId group, bool shared);
    /// Gives the group a camera, or changes it and keeps its zoom. It lasts, with or without members, until
    /// `std::nullopt` removes it.
    Status set_camera(GroupId group, const std::optional<Camera>& camera);

    // Objects

    /// Makes an object whose first identity is `id`. `duplicate_id` if the id is in use.
    Status spawn(IdentityId id, const SpawnOptions& options = {});
    /// Appends the identity `id` to an object, whose position, layer, space and parent it shares. `duplicate_id` if the
    /// id is in use.
    Status spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options = {});
    /// Spawns a tree, whole or not at all. The root is `ids[0]`, with `options`, and each of `prefab.nodes` takes the
    /// next id. Each identity in turn is spawned, scaled and put into its groups, and the first refusal is the call's.
    Status spawn_prefab(const Prefab& prefab, std::span<const IdentityId> ids, const SpawnOptions& options = {});
    /// An object's first identity takes the object and all below it along, but for children with `survives_parent`. A
    /// later one goes alone. The id may be spawned again at once, as a new identity.
    Status despawn(IdentityId id);
    /// The same, and appends to `removed` the identities that went, in the order in which they exit.
    Status despawn(IdentityId id, std::vector<IdentityId>& removed);

    /// Moves one object. Its children stay where they are, unless they follow it. A child with `follows_parent` ignores
    /// this, and one that follows because it was spawned without a place stops following.
    Status set_position(IdentityId object, Vec3 position);
    /// Moves many objects, on the workers. A bad entry is skipped and reported, the others apply, and of two entries
    /// for one object the later wins. Objects at rest need no entry. The spans must be of one length.
    BatchStatus set_positions(std::span<const IdentityId> objects, std::span<const Vec3> positions);
    /// The same, with a position for each object read from the game's own structs.
    BatchStatus set_positions(std::span<const IdentityId> objects, StridedPositions positions);

    /// Where the object looks, for `ConeRule`: any vector but 0. `std::nullopt` removes it. Children do not share it.
    Status set_facing(IdentityId object, std::optional<Vec3> facing);

    /// The same for many. Bad entries and repeats are treated as by `set_positions`.
    BatchStatus set_facings(std::span<const IdentityId> objects, std::span<const Vec3> facings);

    /// From 0 to 31. A rule picks anchors by their layer, and a query picks objects.
    Status set_layer(IdentityId object, int layer);
    /// Moves the object to another space, at the same position. The children that shared its space go along.
    Status set_space(IdentityId object, SpaceId space);
    /// A player who sees no identity of the parent sees none of the child. `std::nullopt` makes the object a root.
    /// `options` replaces the last ones. `hierarchy_cycle` if the parent is the object or lies below it.
    Status set_parent(IdentityId object, std::optional<IdentityId> parent, const ParentOptions& options = {});

    /// Replaces the object's trigger volumes, which `VolumeRule` tests. An empty list removes them.
    Status set_volumes(IdentityId object, const std::vector<Volume>& volumes);
    /// Makes or replaces one of the object's reach networks. One without levels removes it.
    Status set_reach(IdentityId object, NetworkId id, const ReachNetwork& network);
    /// Sets what reach networks are tested against. `std::nullopt` removes it, which leaves the object a point.
    Status set_surface(IdentityId object, std::optional<Surface> surface);

    // Identities

    /// The owner sees the identity whatever the rules say, unless it is blacklisted or the parent is hidden.
    /// `std::nullopt` makes it unowned.
    Status set_owner(IdentityId id, std::optional<PlayerId> owner);
    /// Overrides the rule set that the identity inherits. `std::nullopt` clears the override.
    Status set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set);
    /// Whether its owner sees from here. Off on an object's first identity, the owner's components of the object and
    /// the owner's gear on it give no sight either.
    Status set_anchor(IdentityId id, bool anchor);
    /// Multiplies the range of every distance, cone and sight rule for this identity, such as a tower, and for its
    /// parts that have no scale of their own. From 0 to 1024.
    Status set_range_scale(IdentityId id, float scale);

    // Line of sight
    //
    // An id of a mesh or an occluder that does not exist is an `invalid_argument`.

    /// Defines triangles for occluders to place. `duplicate_id` if the id is in use.
    Status add_mesh(MeshId id, const Mesh& mesh);
    /// `invalid_argument` while an occluder uses it.
    Status remove_mesh(MeshId id);
    /// Makes an occluder, or moves it or switches it. The mesh's vertices must end up within `limits::coordinate`.
    Status set_occluder(OccluderId id, const Occluder& occluder);
    Status remove_occluder(OccluderId id);
    /// Says that the game's own world has changed within a box. Each static `Raycast` is asked again about the anchors
    /// whose range reaches the box. `min` must not be above `max` on any axis.
    Status invalidate_sight(Vec3 min, Vec3 max, SpaceId space = {});

    // Links
    //
    // Each call returns whether it changed anything.

    /// Whoever has `id` needs `needs`, such as a rider's mount. The rule set of `needs` counts as passing while `id`
    /// *qualifies*: while its lists, its owner or its own rules show it, whatever its parent, linger, links, a cap or a
    /// budget do. The two must differ. A link concerns two identities, not their objects, and ends with either.
    Result<bool> link(IdentityId id, IdentityId needs);
    Result<bool> unlink(IdentityId id, IdentityId needs);

    // Lists
    //
    // Each call returns whether it added or removed an entry. A player may be on both lists. An entry concerns one
    // identity, unless it is made with `tree`.

    /// The player sees the identity whatever the blacklist and the rules say, unless the parent is hidden.
    Result<bool> whitelist(IdentityId id, PlayerId player, const WhitelistOptions& options = {});
    /// Removes the entry, timed or not.
    Result<bool> unwhitelist(IdentityId id, PlayerId player, const ListOptions& options = {});
    /// Hides the identity from the player, even from its owner, unless the player is whitelisted. The player need not
    /// be present, and the entry outlasts a reconnect.
    Result<bool> blacklist(IdentityId id, PlayerId player, const ListOptions& options = {});
    /// Removes the entry.
    Result<bool> unblacklist(IdentityId id, PlayerId player, const ListOptions& options = {});

    // Updates
    //
    // The engine keeps nothing for these until one of the last three is called, or a traffic, a bandwidth or a pace is
    // not the default. What is seen by then counts as sent on the last tick.

    /// Replaces all four of its settings.
    Status set_traffic(IdentityId id, const Traffic& traffic);
    /// Replaces all three. On a tick on which nothing else enters, one entry or update goes out even if it is too
    /// large, so that nothing jams.
    Status set_bandwidth(PlayerId player, const Bandwidth& bandwidth);
    /// Multiplies the identity's weight for one player, such as for what it aims at, until the identity exits. From 1
    /// to 255. Returns whether the player sees it; if not, nothing is kept.
    Result<bool> set_focus(PlayerId player, IdentityId id, std::uint32_t focus);
    /// Everyone who sees one of these both before and after the next tick gets it in `PlayerDelta::updates`, once it is
    /// due and fits. Moving does not mark. An unknown id is skipped and reported, and the others apply.
    BatchStatus mark_changed(std::span<const IdentityId> ids);
    /// Takes back the updates of a packet that was lost, so that they come again with a `since` that is no later.
    /// Those that the player no longer sees are passed over.
    Status resend(PlayerId player, std::span<const Update> updates);

    // Names
    //
    // For `explain`, traces and the viewer. A name is UTF-8 without control characters, and ends with what it names.

    /// An empty name removes it.
    Status set_name(IdentityId id, std::string_view name);
    Status set_name(PlayerId player, std::string_view name);
    Status set_name(RuleSetId id, std::string_view name);

    // Snapshots and hand-offs
    //
    // They may be made between any two calls. Bytes that are cut off, damaged, of another kind or of a later release
    // are an `invalid_argument` that says so.

    /// All that decides later deltas: the world, the views, and what players have yet to be told. Not the `Config`.
    Result<std::vector<std::byte>> save() const;
    /// The same into a file, whose path is in UTF-8. It is on the disk, whole, before it replaces an earlier snapshot.
    /// `io_error` if it cannot be written, or if another kind of file is in the way.
    Status save_file(const std::string& path) const;
    /// Replaces all that `save` holds, so that the next reports are those that the saved engine would have given.
    Status load(std::span<const std::byte> snapshot, const LoadOptions& options = {});
    Status load_file(const std::string& path, const LoadOptions& options = {});

    /// An object and all below it, with their settings, lists, groups, shapes, names and links.
    Result<std::vector<std::byte>> export_tree(IdentityId object) const;
    /// Spawns that tree, whole or not at all, and gives its identities, parents first. Its parent, owners and rule sets
    /// must exist here, under the same ids. A whitelist entry or a link whose other end does not is left out.
    Result<std::vector<IdentityId>> import_tree(std::span<const std::byte> exported);
    /// A player's view, with its tiers, linger, backlog, updates and untold despawns. Also its settings, viewpoints,
    /// groups, name and list entries.
    Result<std::vector<std::byte>> export_player(PlayerId player) const;
    /// Gives `player` that view and those settings, and adds the rest to what it has. It is added first if need be.
    /// What it saw and does not exist here exits as despawned, and list entries on such identities are left out.
    Status import_player(PlayerId player, std::span<const std::byte> exported);

    // Recording

    /// Starts a trace with a snapshot, so that it replays alone. It takes the place of one that is being written.
    Status start_recording(const TraceOutput& output);
    /// Ends the trace, if there is one. `io_error` if it had stopped, or its end could not be written.
    Status stop_recording();
    /// Keeps a trace of at least the last so many ticks in memory, and at most twice as many. It starts empty, and
    /// takes a snapshot every `ticks` ticks. 0 frees it.
    Status set_ring(std::uint32_t ticks);
    /// Writes the ring out as a trace that replays alone. It works even once the engine refuses all other work.
    Status write_ring(const TraceOutput& output) const;

    // Deltas

    /// Evaluates everything, and counts one tick for linger, timed reveals and cameras. The report is valid until the
    /// next `tick`, whatever is called while reading it.
    Report tick();
    /// Evaluates at once the tree that `id` belongs to, from its root, and the trees that its identities need by a
    /// link. It does so for all players or for one, and delivers those players' outstanding despawns and changes of
    /// parent. It knows no budget and counts no time, and the next tick repeats none of it. The report is valid until
    /// the next `evaluate` or `evaluate_player`.
    Report evaluate(IdentityId id, std::optional<PlayerId> player = {});
    /// The same for the trees of many identities, in one report. One unknown id refuses the call.
    Report evaluate(std::span<const IdentityId> ids, std::optional<PlayerId> player = {});
    /// The same for one player's whole view, such as after a teleport.
    Report evaluate_player(PlayerId player);

    // Who sees what
    //
    // What players were last told, less what has been despawned since. Pausing and a hand-off count at once.

    /// What the player sees. The first call for a player makes a list, which ticks keep up to date for as long as it is
    /// being read.
    VisibleRange visible(PlayerId player) const;
    /// Only those of one tier. Under a rule set without tiers, all have tier 0.
    VisibleRange visible(PlayerId player, unsigned tier) const;
    /// Who sees the identity. It is read from the players' views when asked for, and costs a tick nothing.
    ObserverRange observers(IdentityId id) const;
    /// False if either is unknown.
    [[nodiscard]] bool sees(PlayerId player, IdentityId id) const;
    /// None unless the player sees it.
    [[nodiscard]] std::optional<unsigned> tier(PlayerId player, IdentityId id) const;

    /// Decides one pair from the world as it is now, and changes nothing. `rule_threw`, and no value, if a custom rule
    /// throws.
    Result<Explanation> explain(PlayerId player, IdentityId id) const;

    // What is where
    //
    // These go by the world as it is now, whoever sees it. Each object is named by its first identity, in ascending id.
    // Every edge counts as inside.

    /// The objects whose position is within `radius`.
    Result<std::vector<IdentityId>> within_sphere(Vec3 center, float radius, const QueryScope& scope = {}) const;
    /// The objects whose position is in the box. `min` must not be above `max` on any axis.
    Result<std::vector<IdentityId>> within_box(Vec3 min, Vec3 max, const QueryScope& scope = {}) const;
    /// At most `count`, the nearest first, and of equals the lowest id.
    Result<std::vector<IdentityId>> nearest(Vec3 point, std::size_t count, const QueryScope& scope = {}) const;
    /// The other objects in its space whose surface overlaps that level's polygon. The network and the level must
    /// exist.
    Result<std::vector<IdentityId>> reach(IdentityId object, NetworkId network, unsigned level) const;
    /// Whether no occluder blocks the segment for an eye at `from`.
    Result<bool> is_clear(Vec3 from, Vec3 to, const OccluderScope& scope = {}) const;
    /// What to draw. The group must have a camera.
    Result<CameraFrame> camera(GroupId group) const;

    // What was set
    //
    // These give copies, whether or not a tick has seen the change. Lists of ids ascend, unless they say otherwise.

    /// Whether it has been added and not removed.
    [[nodiscard]] bool contains(PlayerId player) const noexcept;
    /// Whether it has been spawned and not despawned.
    [[nodiscard]] bool contains(IdentityId id) const noexcept;
    /// All of them, paused ones too.
    Result<std::vector<PlayerId>> players() const;
    /// All of them, components too.
    Result<std::vector<IdentityId>> identities() const;
    /// Its settings and its object's, and the rule set that applies.
    Result<IdentityInfo> describe(IdentityId id) const;
    /// Its settings, groups and viewpoints.
    Result<PlayerInfo> describe(PlayerId player) const;
    /// Its members and settings. A group that was never used is empty, not unknown.
    Result<GroupInfo> describe(GroupId group) const;
    /// Its volumes, reach networks and surface.
    Result<ShapeInfo> shapes_of(IdentityId object) const;
    /// As it was last set.
    Result<Occluder> describe(OccluderId id) const;
    /// As it was given.
    Result<Mesh> mesh(MeshId id) const;
    /// All of them, in use or not.
    Result<std::vector<MeshId>> meshes() const;
    Result<std::vector<OccluderId>> occluders() const;
    /// Its own entries, timed ones too. A tree entry is listed on the object's first identity alone, and the players
    /// that `reveals_ancestors` lets in are not listed.
    Result<std::vector<PlayerId>> whitelist_of(IdentityId id) const;
    /// Likewise, with absent players and the entries that the whitelist overrules.
    Result<std::vector<PlayerId>> blacklist_of(IdentityId id) const;
    /// The identities that it needs.
    Result<std::vector<IdentityId>> links_of(IdentityId id) const;

    /// All of the object's identities, in order of attachment.
    Result<std::vector<IdentityId>> components_of(IdentityId object) const;
    /// The first identity of each object directly below.
    Result<std::vector<IdentityId>> children_of(IdentityId object) const;
    /// Its identities, anchors or not.
    Result<std::vector<IdentityId>> owned_by(PlayerId player) const;
    /// As it was last defined.
    Result<RuleSet> rule_set(RuleSetId id) const;
    /// All of them.
    Result<std::vector<RuleSetId>> rule_sets() const;
    /// Empty if it has none.
    Result<std::string> name_of(IdentityId id) const;
    Result<std::string> name_of(PlayerId player) const;
    Result<std::string> name_of(RuleSetId id) const;
    /// None until one is set.
    [[nodiscard]] std::optional<RuleSetId> default_rule_set() const noexcept;
    /// As it was given, so 0 stays 0; `stats` has the values in force. `record_to` is the file in use.
    [[nodiscard]] Config config() const;
    /// All off until they are set.
    [[nodiscard]] ReportOptions report_options() const noexcept;

    // Diagnostics

    /// What the last tick did and cost, and the engine's size now.
    [[nodiscard]] Stats stats(const StatsOptions& options = {}) const;
    /// `io_error`, with the cause, once a recording or the ring has stopped. The engine goes on without it.
    Status recording_status() const;
    /// Checks the engine's structures against each other. It is slow, and meant for tests and bug reports.
    Status validate() const;

private:
    struct State;
    explicit Engine(std::unique_ptr<State> state) noexcept;
    VisibleRange visible_at(PlayerId player, std::optional<unsigned> tier) const;

    std::unique_ptr<State> state_;
};

}  // namespace purview
