// The model: everything that the caller has said, but for positions, which live in the pages.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "core/groups.hpp"
#include "core/hierarchy.hpp"
#include "core/id_table.hpp"
#include "core/pool.hpp"
#include "core/reveals.hpp"
#include "core/shapes.hpp"
#include "core/slots.hpp"
#include "core/ties.hpp"
#include "core/world_listener.hpp"
#include "purview/options.hpp"
#include "purview/rules.hpp"
#include "purview/status.hpp"

namespace purview::detail {

/// None for `inherited`.
constexpr std::optional<RuleSetId> rule_set_id(RuleSetSlot slot) {
    return slot == inherited ? std::nullopt : std::optional{RuleSetId{slot}};
}

struct Identity {
    PlayerSlot owner = none;
    /// Its place among the despawns since the last tick, or `none` while it lives.
    std::uint32_t despawn_rank = 0;
    RuleSetSlot override = inherited;
    /// The one that applies.
    RuleSetSlot rule_set = inherited;
    /// What the next component inherits or, after the last one, the children.
    RuleSetSlot bequest = inherited;
    /// The object's, copied to each of its identities.
    std::uint8_t layer = 0;
    bool anchor = true;

    [[nodiscard]] bool alive() const { return despawn_rank == none; }
    [[nodiscard]] bool is_anchor() const { return anchor && owner != none; }
};

/// What most identities leave as it is.
struct Traits {
    /// The object's, copied to each of its identities.
    SpaceId space;
    float range_scale = 1;
    /// The object's `Shapes::extent`, likewise copied.
    float extent = 0;
};

struct PlayerSettings {
    bool paused = false;
    float range_scale = 1;
    std::optional<std::uint32_t> budget;
    std::map<ViewpointId, Viewpoint> viewpoints;
};

/// The order in which identities enter.
struct SortKey {
    std::uint16_t depth = 0;
    IdentityId object;
    std::uint16_t order = 0;
    friend auto operator<=>(const SortKey&, const SortKey&) = default;
};

/// Each call checks all of its arguments before it changes anything.
class World {
public:
    World(Pool& pool, WorldListener& listener);

    Result<RuleSetId> add_rule_set(const RuleSet& rule_set);
    Status redefine_rule_set(RuleSetId id, const RuleSet& rule_set);
    Status set_default_rule_set(std::optional<RuleSetId> id);

    /// The world has no part in `options.seen`.
    Status add_player(PlayerId id, const AddPlayerOptions& options);
    Status remove_player(PlayerId id, const RemovePlayerOptions& options);
    Status set_paused(PlayerId id, bool paused);
    Status set_budget(PlayerId id, std::optional<std::uint32_t> budget);
    Status set_range_scale(PlayerId id, float scale);
    Status set_viewpoint(PlayerId id, ViewpointId viewpoint_id, const Viewpoint& viewpoint);
    Result<bool> remove_viewpoint(PlayerId id, ViewpointId viewpoint_id);

    Result<bool> set_member(GroupId group_id, PlayerId id, bool member, bool lends);
    Result<bool> set_member(GroupId group_id, IdentityId id, bool member);
    Status share_vision(GroupId group_id, bool shared);
    Status set_camera(GroupId group_id, const std::optional<Camera>& camera);

    Status spawn(IdentityId id, const SpawnOptions& options);
    Status spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options);
    Status despawn(IdentityId id);
    Status set_layer(IdentityId id, int layer);
    Status set_parent(IdentityId id, std::optional<IdentityId> parent, const ParentOptions& options);
    Status set_space(IdentityId id, SpaceId space);
    Status set_volumes(IdentityId id, std::span<const Volume> volumes);
    Status set_reach(IdentityId id, NetworkId network_id, const ReachNetwork& network);
    Status set_surface(IdentityId id, const std::optional<Surface>& surface);
    Status set_range_scale(IdentityId id, float scale);
    Status set_owner(IdentityId id, std::optional<PlayerId> owner);
    Status set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set);
    Status set_anchor(IdentityId id, bool anchor);
    Result<bool> set_listed(IdentityId id, PlayerId player, Role list, bool listed, const WhitelistOptions& options);

    /// Frees the slots of what was despawned and of who left. Nothing may refer to them any more.
    /// Then ends the timed reveals that are due.
    void end_tick();

    [[nodiscard]] const IdTable<IdentityId>& identity_ids() const { return identity_ids_; }
    [[nodiscard]] const IdTable<PlayerId>& player_ids() const { return player_ids_; }
    [[nodiscard]] const Identity& identity(Slot slot) const { return identities_[slot]; }
    [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
    [[nodiscard]] const Traits& traits(Slot slot) const { return traits_[slot]; }
    [[nodiscard]] const Shapes& shapes() const { return shapes_; }
    [[nodiscard]] const PlayerSettings& settings(PlayerSlot player) const { return players_[player]; }
    /// No player has ever had a greater one.
    [[nodiscard]] float greatest_player_scale() const { return greatest_player_scale_; }
    [[nodiscard]] const Groups& groups() const { return groups_; }
    /// From identities to players.
    [[nodiscard]] const Ties& ties() const { return ties_; }
    [[nodiscard]] const Reveals& reveals() const { return reveals_; }
    [[nodiscard]] SortKey sort_key(Slot slot) const {
        return {hierarchy_.depth(slot), identity_ids_[hierarchy_.head(slot)], hierarchy_.order(slot)};
    }
    /// The head of the identity's object, or `none` if the id is unknown.
    [[nodiscard]] Slot find_object(IdentityId id) const {
        const Slot slot = identity_ids_.find(id);
        return slot == none ? none : hierarchy_.head(slot);
    }
    /// Those since the last tick, in the order in which they exit.
    [[nodiscard]] std::span<const Slot> despawned() const { return despawned_; }
    /// The head of a living identity's object, or the one that a despawned identity had.
    [[nodiscard]] Slot object_of(Slot slot) const {
        return identities_[slot].alive() ? hierarchy_.head(slot) : despawned_heads_[identities_[slot].despawn_rank];
    }
    /// The players who left since the last tick.
    [[nodiscard]] std::span<const PlayerSlot> departed() const { return departed_; }

    Status check(std::optional<PlayerId> id) const;
    Status check(std::optional<RuleSetId> id) const;
    /// With `inherited`, the default's; null if there is no default.
    [[nodiscard]] const RuleSet* rules(RuleSetSlot slot) const;
    /// The identity whose override applies to `slot`. There must be one.
    [[nodiscard]] Slot origin_of_rule_set(Slot slot) const;
    /// `inherited` if there is none.
    [[nodiscard]] RuleSetSlot default_rule_set() const { return default_rule_set_; }

    template <class Visit>
    void for_each_identity(Visit visit) const {
        for (Slot slot = 0; slot < identities_.size(); ++slot) {
            if (identities_[slot].alive()) visit(slot);
        }
    }

private:
    template <class Options>
    Status check_new_identity(IdentityId id, const Options& options) const;
    template <class Options>
    void finish_spawn(Slot slot, RuleSetSlot inherits, const Options& options);
    Slot allocate(IdentityId id, std::uint8_t layer);

    void change_owner(Slot slot, PlayerSlot owner);
    bool change_role(Slot slot, PlayerSlot player, Role role, bool has_role);
    /// Adds the group if it is `needed`. Otherwise one without a slot gives `none`.
    Result<GroupSlot> open_group(GroupId id, bool needed);
    bool change_member(GroupSlot group, PlayerSlot player, bool member, bool lends);
    void change_space(Slot head, SpaceId space);
    void reshape(Slot head);
    void reclassify_object(Slot head);

    /// The head of the parent-to-be, or `none`. `head` is `none` for an object that is about to be spawned.
    Result<Slot> check_parent(IdentityId id, Slot head, std::optional<IdentityId> parent,
                              const ParentOptions& options) const;
    /// The links alone, and with all that follows from them.
    void change_parent(Slot head, Slot parent, const ParentOptions& options);
    void reparent(Slot head, Slot parent, const ParentOptions& options);

    /// The identities that this one reveals to its owner.
    template <class Visit>
    void for_each_carrier(Slot slot, Visit visit) const;
    void add_rider(Slot slot);
    /// These note whose rides may change. The call must end with `refresh_riders`.
    void note_rider(Slot slot);
    void note_riders_below(Slot top);
    void refresh_riders();

    /// What an object's next component would inherit, and so its children do.
    [[nodiscard]] RuleSetSlot bequest(Slot head) const;
    /// Returns whether the set that applies to the identity changed.
    bool inherit(Slot slot, RuleSetSlot received);
    void inherit_below(Slot top);

    void despawn_all(std::span<const Slot> targets);
    void doom(Slot target, Vector<Slot>& survivors);
    void detach(Slot slot);
    void bury(Slot slot);

    WorldListener& listener_;
    IdTable<IdentityId> identity_ids_;
    IdTable<PlayerId> player_ids_;
    Vector<Identity> identities_;
    Hierarchy hierarchy_;
    SideTable<Traits> traits_;
    Shapes shapes_;
    SideTable<PlayerSettings> players_;
    float greatest_player_scale_ = 1;
    Groups groups_;
    Ties ties_;
    Reveals reveals_;
    bool has_had_riders_ = false;
    Vector<PlayerSlot> stale_riders_;
    /// The one with `RuleSetSlot` n is at n - 1.
    Vector<RuleSet> rule_sets_;
    RuleSetSlot default_rule_set_ = inherited;
    Vector<Slot> despawned_, despawned_heads_;
    Vector<PlayerSlot> departed_;
};

}  // namespace purview::detail
