// The trace form of each call, for an `Entry`. cli/trace/ops reads them, and docs/cli.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "purview/options.hpp"
#include "purview/shapes.hpp"
#include "record/recorder.hpp"

namespace purview::record {

// The engine and its rule sets
void configure(Recorder& trace, const Config& config);
void set_report_options(Recorder& trace, const ReportOptions& options);
/// `id` is the one that it gets unless it is refused.
void add_rule_set(Recorder& trace, RuleSetId id, const RuleSet& rule_set);
void redefine_rule_set(Recorder& trace, RuleSetId id, const RuleSet& rule_set);
void set_default_rule_set(Recorder& trace, std::optional<RuleSetId> id);

// Players and groups
void add_player(Recorder& trace, PlayerId player, const AddPlayerOptions& options);
void remove_player(Recorder& trace, PlayerId player, const RemovePlayerOptions& options);
void set_paused(Recorder& trace, PlayerId player, bool paused);
void set_budget(Recorder& trace, PlayerId player, std::optional<std::uint32_t> enters_per_tick);
void scale_player(Recorder& trace, PlayerId player, float scale);
void set_viewpoint(Recorder& trace, PlayerId player, ViewpointId id, const Viewpoint& viewpoint);
void remove_viewpoint(Recorder& trace, PlayerId player, ViewpointId id);
void player_joins(Recorder& trace, GroupId group, PlayerId player, const JoinOptions& options);
void identity_joins(Recorder& trace, GroupId group, IdentityId id);
void player_leaves(Recorder& trace, GroupId group, PlayerId player);
void identity_leaves(Recorder& trace, GroupId group, IdentityId id);
void share_vision(Recorder& trace, GroupId group, bool shared);
void set_camera(Recorder& trace, GroupId group, const std::optional<Camera>& camera);

// Objects
void spawn(Recorder& trace, IdentityId id, const SpawnOptions& options);
void spawn_component(Recorder& trace, IdentityId id, IdentityId object, const ComponentOptions& options);
void despawn(Recorder& trace, IdentityId id);
void set_position(Recorder& trace, IdentityId id, Vec3 position);
void set_positions(Recorder& trace, std::span<const IdentityId> ids, StridedPositions positions);
/// One with more or fewer positions than ids.
void uneven_batch(Recorder& trace);
void set_layer(Recorder& trace, IdentityId id, int layer);
void set_space(Recorder& trace, IdentityId id, SpaceId space);
void set_parent(Recorder& trace, IdentityId id, std::optional<IdentityId> parent, const ParentOptions& options);
void set_volumes(Recorder& trace, IdentityId id, const std::vector<Volume>& volumes);
void set_reach(Recorder& trace, IdentityId id, NetworkId network_id, const ReachNetwork& network);
void set_surface(Recorder& trace, IdentityId id, std::optional<Surface> surface);

// Identities
void set_owner(Recorder& trace, IdentityId id, std::optional<PlayerId> owner);
void set_rule_set(Recorder& trace, IdentityId id, std::optional<RuleSetId> rule_set);
void set_anchor(Recorder& trace, IdentityId id, bool anchor);
void scale_identity(Recorder& trace, IdentityId id, float scale);
void whitelist(Recorder& trace, IdentityId id, PlayerId player, const WhitelistOptions& options);
void unwhitelist(Recorder& trace, IdentityId id, PlayerId player, const ListOptions& options);
void blacklist(Recorder& trace, IdentityId id, PlayerId player, const ListOptions& options);
void unblacklist(Recorder& trace, IdentityId id, PlayerId player, const ListOptions& options);

// Reports and queries
void tick(Recorder& trace);
void evaluate(Recorder& trace, std::span<const IdentityId> ids, std::optional<PlayerId> player);
void evaluate_player(Recorder& trace, PlayerId player);
void explain(Recorder& trace, PlayerId player, IdentityId id);
void within_sphere(Recorder& trace, Vec3 center, float radius, const QueryScope& scope);
void within_box(Recorder& trace, Vec3 min, Vec3 max, const QueryScope& scope);
void nearest(Recorder& trace, Vec3 point, std::size_t count, const QueryScope& scope);
void reach(Recorder& trace, IdentityId id, NetworkId network, unsigned level);
void camera(Recorder& trace, GroupId group);

}  // namespace purview::record
