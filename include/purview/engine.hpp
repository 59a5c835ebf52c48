// The engine: tell it what changed, call `tick`, and send each player its delta.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "purview/explanation.hpp"
#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/lookups.hpp"
#include "purview/options.hpp"
#include "purview/report.hpp"
#include "purview/rules.hpp"
#include "purview/shapes.hpp"
#include "purview/stats.hpp"
#include "purview/status.hpp"

namespace purview {

/// The library's release, as "major.minor.patch".
[[nodiscard]] std::string_view version() noexcept;

/// One world and its players. Engines share no state.
///
/// Changes do nothing to visibility until `tick` or `evaluate`. A call about an object accepts any of its
/// identities. Any number of threads may make const calls at once; a non-const call must run alone.
class Engine {
public:
    static Result<Engine> create(const Config& config = {});

    /// An engine that was moved from may only be assigned to or destroyed.
    Engine(Engine&& other) noexcept;
    Engine& operator=(Engine&& other) noexcept;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    /// Changes the settings, with no effect on deltas. After a new cell size, the next tick indexes anew.
    Status configure(const Config& config);
    Status set_report_options(const ReportOptions& options);

    // Rule sets

    Result<RuleSetId> add_rule_set(const RuleSet& rule_set);
    Status redefine_rule_set(RuleSetId id, const RuleSet& rule_set);
    /// What root objects inherit. A new engine has none, so everyone sees everything.
    Status set_default_rule_set(std::optional<RuleSetId> id);

    // Players

    Status add_player(PlayerId player, const AddPlayerOptions& options = {});
    /// Takes the player off every list and reports nothing more for it. The id may join again, as a stranger.
    Status remove_player(PlayerId player, const RemovePlayerOptions& options = {});
    /// Pausing empties the view at once and without a word, and keeps all else. On resuming, the player is told
    /// everything anew.
    Status set_paused(PlayerId player, bool paused);
    /// At most so many objects appear on one tick, the nearest first. The rest compete again on the next.
    Status set_budget(PlayerId player, std::optional<std::uint32_t> enters_per_tick);
    /// Multiplies the range of every distance rule, after the identity's scale has.
    Status set_range_scale(PlayerId player, float scale);
    /// Makes or moves a viewpoint.
    Status set_viewpoint(PlayerId player, ViewpointId id, const Viewpoint& viewpoint);
    /// Returns whether there was one.
    Result<bool> remove_viewpoint(PlayerId player, ViewpointId id);

    // Groups. Joining and leaving return whether the members changed; joining again still sets the options.

    Result<bool> join_group(GroupId group, PlayerId player, const JoinOptions& options = {});
    Result<bool> join_group(GroupId group, IdentityId id);
    Result<bool> leave_group(GroupId group, PlayerId player);
    Result<bool> leave_group(GroupId group, IdentityId id);
    /// While it is on, each lending member's own anchors and viewpoints count as every member's.
    Status share_vision(GroupId group, bool shared);
    /// Gives the group a camera, changes it and keeps its zoom, or removes it.
    Status set_camera(GroupId group, const std::optional<Camera>& camera);

    // Objects

    /// Makes an object whose first identity is `id`.
    Status spawn(IdentityId id, const SpawnOptions& options = {});
    /// Appends the identity `id` to an object.
    Status spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options = {});
    /// An object's first identity takes the object and all below it along; a later one goes alone.
    /// The id may be spawned again at once, as a new identity.
    Status despawn(IdentityId id);

    /// Moves one object. Its children stay where they are, unless they follow it.
    Status set_position(IdentityId object, Vec3 position);
    /// Moves many objects, on the workers. A bad entry is skipped and reported, the others apply, and of two
    /// entries for one object the later wins. Objects at rest need no entry.
    BatchStatus set_positions(std::span<const IdentityId> objects, std::span<const Vec3> positions);
    BatchStatus set_positions(std::span<const IdentityId> objects, StridedPositions positions);

    Status set_layer(IdentityId object, int layer);
    /// Its children stay in theirs, unless they follow it.
    Status set_space(IdentityId object, SpaceId space);
    /// A player who sees no identity of the parent sees none of the child. `options` replaces the last ones.
    Status set_parent(IdentityId object, std::optional<IdentityId> parent, const ParentOptions& options = {});

    /// Replaces the object's trigger volumes, which `VolumeRule` tests.
    Status set_volumes(IdentityId object, const std::vector<Volume>& volumes);
    /// Replaces one of the object's reach networks. One without levels removes it.
    Status set_reach(IdentityId object, NetworkId id, const ReachNetwork& network);
    /// Without a surface, an object is a point.
    Status set_surface(IdentityId object, std::optional<Surface> surface);

    // Identities

    /// The owner sees the identity whatever the rules say, unless it is blacklisted or the parent is hidden.
    Status set_owner(IdentityId id, std::optional<PlayerId> owner);
    /// Sets or clears the override.
    Status set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set);
    /// Whether its owner sees from here.
    Status set_anchor(IdentityId id, bool anchor);
    /// Multiplies the range of every distance rule for this identity, such as a tower.
    Status set_range_scale(IdentityId id, float scale);

    /// The whitelist beats the blacklist, which beats the owner and the rules. Each of these four returns
    /// whether a list changed.
    Result<bool> whitelist(IdentityId id, PlayerId player, const WhitelistOptions& options = {});
    Result<bool> unwhitelist(IdentityId id, PlayerId player, const ListOptions& options = {});
    Result<bool> blacklist(IdentityId id, PlayerId player, const ListOptions& options = {});
    Result<bool> unblacklist(IdentityId id, PlayerId player, const ListOptions& options = {});

    // Deltas

    /// Evaluates everything. The report is valid until the next `tick`, whatever is called while reading it.
    Report tick();
    /// Evaluates at once the tree that `id` belongs to, from its root, for all players or for one, and delivers
    /// those players' outstanding despawns. The next tick repeats none of it. The report is valid until the
    /// next `evaluate`.
    /// An evaluation knows no budget, and counts no time.
    Report evaluate(IdentityId id, std::optional<PlayerId> player = {});
    /// The same for the trees of many identities, in one report. One unknown id refuses the call.
    Report evaluate(std::span<const IdentityId> ids, std::optional<PlayerId> player = {});
    /// The same for one player's whole view, such as after a teleport.
    Report evaluate_player(PlayerId player);

    // Who sees what: as of the last report, less what has been despawned since.

    /// The first call for a player makes a list, which ticks keep up to date for as long as it is being read.
    VisibleRange visible(PlayerId player) const;
    /// Only those of one tier.
    VisibleRange visible(PlayerId player, unsigned tier) const;
    /// The first call makes the lists of all identities, which ticks keep up to date for as long as any is read.
    ObserverRange observers(IdentityId id) const;
    /// False if either is unknown.
    [[nodiscard]] bool sees(PlayerId player, IdentityId id) const;
    /// None unless the player sees it.
    [[nodiscard]] std::optional<unsigned> tier(PlayerId player, IdentityId id) const;

    /// Decides one pair from the world as it is now, and changes nothing.
    Result<Explanation> explain(PlayerId player, IdentityId id) const;

    // What is where, by current positions. Each object is named by its first identity, in ascending id.
    // They use the engine's index. What no rule measures, or has moved since the last tick, they index as needed.

    Result<std::vector<IdentityId>> within_sphere(Vec3 center, float radius, const QueryScope& scope = {}) const;
    Result<std::vector<IdentityId>> within_box(Vec3 min, Vec3 max, const QueryScope& scope = {}) const;
    /// At most `count`, the nearest first, and of equals the lowest id.
    Result<std::vector<IdentityId>> nearest(Vec3 point, std::size_t count, const QueryScope& scope = {}) const;
    /// The other objects in its space whose surface overlaps that polygon, which must exist.
    Result<std::vector<IdentityId>> reach(IdentityId object, NetworkId network, unsigned level) const;
    /// The group must have a camera.
    Result<CameraFrame> camera(GroupId group) const;

    // What was set. Lists of ids ascend, unless they say otherwise.

    [[nodiscard]] bool contains(PlayerId player) const noexcept;
    [[nodiscard]] bool contains(IdentityId id) const noexcept;
    Result<std::vector<PlayerId>> players() const;
    Result<std::vector<IdentityId>> identities() const;
    Result<IdentityInfo> describe(IdentityId id) const;
    Result<PlayerInfo> describe(PlayerId player) const;
    Result<GroupInfo> describe(GroupId group) const;
    Result<ShapeInfo> shapes_of(IdentityId object) const;
    Result<std::vector<PlayerId>> whitelist_of(IdentityId id) const;
    Result<std::vector<PlayerId>> blacklist_of(IdentityId id) const;
    /// All of the object's identities, in order of attachment.
    Result<std::vector<IdentityId>> components_of(IdentityId object) const;
    /// The first identity of each object directly below.
    Result<std::vector<IdentityId>> children_of(IdentityId object) const;
    Result<std::vector<IdentityId>> owned_by(PlayerId player) const;
    Result<RuleSet> rule_set(RuleSetId id) const;
    [[nodiscard]] std::optional<RuleSetId> default_rule_set() const noexcept;
    [[nodiscard]] Config config() const;
    [[nodiscard]] ReportOptions report_options() const noexcept;

    // Diagnostics

    [[nodiscard]] Stats stats() const;
    /// `io_error`, with the cause, once a recording has stopped. The engine goes on without it.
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
