// The model: everything that the caller has said.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/groups.hpp"
#include "core/hierarchy.hpp"
#include "core/id_table.hpp"
#include "core/identity.hpp"
#include "core/layers.hpp"
#include "core/level.hpp"
#include "core/links.hpp"
#include "core/list_terms.hpp"
#include "core/names.hpp"
#include "core/player_settings.hpp"
#include "core/relations.hpp"
#include "core/route.hpp"
#include "core/rule_sets.hpp"
#include "core/shapes.hpp"
#include "core/world_listener.hpp"
#include "purview/options.hpp"
#include "purview/rules.hpp"
#include "purview/status.hpp"

namespace purview::detail {

/// A player who is on a blacklist, present or not.
enum BarredSlot : std::uint32_t {};

/// Each call checks all of its arguments before it changes anything.
class World {
public:
    World(Pool& pool, WorldListener& listener);

    Result<RuleSetId> add_rule_set(const RuleSet& rule_set);
    Status redefine_rule_set(RuleSetId id, const RuleSet& rule_set);
    Status remove_rule_set(RuleSetId id);
    /// For loading a snapshot.
    void set_next_rule_set_id(RuleSetId id) { rule_sets_.next_id = id; }
    Status set_default_rule_set(std::optional<RuleSetId> id);

    /// The world has no part in `options.seen`.
    Status add_player(PlayerId id, const AddPlayerOptions& options);
    Status remove_player(PlayerId id, const RemovePlayerOptions& options);
    Status set_paused(PlayerId id, bool paused);
    Status set_budget(PlayerId id, std::optional<std::uint32_t> budget);
    Status set_bandwidth(PlayerId id, const Bandwidth& bandwidth);
    Status set_range_scale(PlayerId id, float scale);
    Status set_viewpoint(PlayerId id, ViewpointId viewpoint_id, const Viewpoint& viewpoint);
    Result<bool> remove_viewpoint(PlayerId id, ViewpointId viewpoint_id);

    Result<bool> set_member(GroupId group_id, PlayerId id, bool member, bool lends);
    Result<bool> set_member(GroupId group_id, IdentityId id, bool member, bool gives_sight);
    Status share_vision(GroupId group_id, bool shared);
    Status set_camera(GroupId group_id, const std::optional<Camera>& camera);

    Status spawn(IdentityId id, const SpawnOptions& options);
    Status spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options);
    Status despawn(IdentityId id);
    Status set_layer(IdentityId id, int layer);
    Status set_parent(IdentityId id, std::optional<IdentityId> parent, const ParentOptions& options);
    Status set_space(IdentityId id, SpaceId space);
    Status set_facing(IdentityId id, std::optional<Vec3> facing);
    Status set_volumes(IdentityId id, std::span<const Volume> volumes);
    Status set_reach(IdentityId id, NetworkId network_id, const ReachNetwork& network);
    Status set_surface(IdentityId id, const std::optional<Surface>& surface);

    Status set_range_scale(IdentityId id, float scale);
    Status set_owner(IdentityId id, std::optional<PlayerId> owner);
    Status set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set);
    Status set_anchor(IdentityId id, bool anchor);
    Status set_traffic(IdentityId id, const Traffic& traffic);

    Result<bool> set_link(IdentityId id, IdentityId needs, bool linked);
    Result<bool> whitelist(IdentityId id, PlayerId player, const WhitelistOptions& options);
    Result<bool> unwhitelist(IdentityId id, PlayerId player, const ListOptions& options);
    Result<bool> blacklist(IdentityId id, PlayerId player, const ListOptions& options);
    Result<bool> unblacklist(IdentityId id, PlayerId player, const ListOptions& options);

    /// An unplaced child stops following, and stays where it is.
    void mark_placed(Slot head);
    /// From now on the identity has its own groups, and not its wearer's.
    void mark_joined(Slot slot);

    // For loading a snapshot.

    /// An identity that was despawned since the last tick, whether or not another has its id now.
    Slot add_despawned(IdentityId id);
    void set_former_object(Slot despawned, Slot head);
    void set_arriving(Slot slot, bool arriving);
    /// Comes once all have lanes. The next tick indexes the arrivals again, and so decides them by their wearers.
    void keep_only_arrivals_touched();

    Level& level() { return level_; }
    [[nodiscard]] const Level& level() const { return level_; }
    Names& names() { return names_; }
    [[nodiscard]] const Names& names() const { return names_; }

    /// Has the next tick index the identity anew, and with it its object's head and its carrier.
    void touch(Slot slot);
    /// Each identity once, the despawned too.
    [[nodiscard]] std::span<const Slot> touched() const { return touched_; }

    /// While the journal is kept, it gets each identity every time that it is touched or, once touched, moved.
    void keep_journal(bool keep);
    void add_to_journal(Slot slot) {
        if (keeps_journal_) journal_.push_back(slot);
    }
    Vector<Slot>& journal() { return journal_; }

    /// Ends the arrivals. Those that are touched have not been indexed yet.
    void end_arrivals();
    /// Frees the slots of what was despawned and of who left. Nothing may refer to them any more. Then ends the timed
    /// entries that are due.
    void end_tick();

    [[nodiscard]] const IdentityIds& identity_ids() const { return identity_ids_; }
    [[nodiscard]] const PlayerIds& player_ids() const { return player_ids_; }
    [[nodiscard]] const Identity& identity(Slot slot) const { return identities_[slot]; }
    [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
    [[nodiscard]] const Traits& traits(Slot slot) const { return traits_[slot]; }
    [[nodiscard]] const Shapes& shapes() const { return shapes_; }
    [[nodiscard]] Traffic traffic(Slot slot) const { return traffic_.get(slot); }
    /// Starts loading that, and the identity's id.
    void prefetch_traffic(Slot slot) const {
        traffic_.prefetch(slot);
        detail::prefetch(&identity_ids_[slot]);
    }
    /// Whether any identity has a rank other than 0.
    [[nodiscard]] bool has_ranks() const { return ranked_ > 0; }
    [[nodiscard]] const PlayerSettings& settings(PlayerSlot player) const { return players_[player]; }
    /// No player has a greater one.
    [[nodiscard]] float greatest_player_scale() const;
    [[nodiscard]] const RuleSets& rule_sets() const { return rule_sets_; }
    /// 0 if the object has none.
    [[nodiscard]] Vec3 facing(Slot head) const { return facings_[head]; }
    /// That takes two dependent loads. This starts the first, or the second.
    void prefetch_facing(Slot head, bool is_first) const {
        is_first ? facings_.prefetch(head) : detail::prefetch(&facings_[head]);
    }
    [[nodiscard]] const Links& links() const { return links_; }
    [[nodiscard]] const Layers& layers() const { return layers_; }
    [[nodiscard]] const Groups& groups() const { return groups_; }
    /// From identities to players: all but the blacklists.
    [[nodiscard]] const Relations<Slot, PlayerSlot>& relations() const { return relations_; }
    [[nodiscard]] const ListTerms& terms() const { return terms_; }
    [[nodiscard]] const Relations<Slot, BarredSlot>& blacklists() const { return blacklists_; }
    [[nodiscard]] const IdTable<PlayerId, BarredSlot>& blacklisted_ids() const { return blacklisted_ids_; }

    [[nodiscard]] const ChunkedArray<Route, Slot>& routes() const { return routes_; }
    ChunkedArray<Route, Slot>& routes() { return routes_; }
    /// For a carrier without a lane of its own.
    void keep_position(Slot carrier, Vec3 position) { positions_.edit(carrier) = position; }
    void prefetch_kept_position(Slot carrier) const { positions_.prefetch(carrier); }
    /// Starts loading the records that every identity has, so that their cache misses overlap.
    void prefetch(Slot slot) const {
        detail::prefetch(&identities_[slot]);
        detail::prefetch(&routes_[slot]);
        detail::prefetch(&identity_ids_[slot]);
        hierarchy_.prefetch(slot);
        relations_.prefetch(slot);
    }
    [[nodiscard]] Slot carrier(Slot slot) const { return hierarchy_.carrier(hierarchy_.head(slot)); }
    [[nodiscard]] Vec3 position(Slot slot) const {
        if (!routes_[slot].is_carrier()) slot = carrier(slot);
        return routes_[slot].has_own_lane() ? listener_.lane_position(routes_[slot].place()) : positions_[slot];
    }
    /// The identity whose override applies, or `none`.
    [[nodiscard]] Slot rule_set_source(Slot slot) const {
        return identities_[slot].override != inherited ? slot : identities_[slot].passed_on;
    }
    /// Whether no override stands between the identity and the head of an object at or above it.
    [[nodiscard]] bool is_part_of(Slot slot, Slot head) const;
    /// The wearer, if the identity has one and shares its position. Otherwise `none`.
    [[nodiscard]] Slot moving_wearer(Slot slot) const;
    /// Whether its owner sees from it.
    [[nodiscard]] bool gives_sight(Slot slot) const;
    /// Whether its owner or a team may.
    [[nodiscard]] bool is_anchor(Slot slot) const { return gives_sight(slot) || !groups_.anchors.of(slot).empty(); }

    /// Calls `visit(slot)` for each identity that is in the group, by itself or through a wearer.
    template <class Visit>
    void for_each_in_group(GroupSlot group, Visit visit) const {
        for (const Slot joiner : groups_.identities.sources(group)) for_each_with_joiner(joiner, visit);
    }

    [[nodiscard]] SortKey sort_key(Slot slot) const {
        const Slot head = hierarchy_.head(slot);
        return {hierarchy_.depth(head), identity_ids_[head], hierarchy_.order(slot)};
    }
    /// The head of the identity's object, or `none` if the id is unknown.
    [[nodiscard]] Slot find_object(IdentityId id) const {
        const Slot slot = identity_ids_.find(id);
        return slot == none ? none : hierarchy_.head(slot);
    }
    [[nodiscard]] bool is_present(PlayerSlot player) const { return player_ids_.find(player_ids_[player]) == player; }

    /// Those since the last tick, in the order in which they exit.
    [[nodiscard]] std::span<const Slot> despawned() const { return despawned_; }
    /// The head of a living identity's object, or the one that a despawned identity had.
    [[nodiscard]] Slot object_of(Slot slot) const {
        return identities_[slot].alive() ? hierarchy_.head(slot) : despawned_heads_[identities_[slot].despawn_rank];
    }
    /// Those of `despawned` that left an object which lived on.
    [[nodiscard]] std::span<const Slot> lost_components() const { return lost_components_; }
    /// The players who left since the last tick.
    [[nodiscard]] std::span<const PlayerSlot> departed() const { return departed_; }

    Status check(std::optional<PlayerId> id) const;
    Status check(std::optional<RuleSetId> id) const;

    /// With `inherited`, the default's; null if there is no default.
    [[nodiscard]] const RuleSet* rules(RuleSetSlot slot) const;
    /// The slot itself, or for `inherited` the default's.
    [[nodiscard]] RuleSetSlot in_force(RuleSetSlot slot) const { return slot == inherited ? default_rule_set_ : slot; }
    /// `inherited` if there is none.
    [[nodiscard]] RuleSetSlot default_rule_set() const { return default_rule_set_; }

    template <class Visit>
    void for_each_identity(Visit visit) const {
        for (Slot slot{}; slot < identity_ids_.slot_bound(); ++slot) {
            if (identities_[slot].alive()) visit(slot);
        }
    }

private:
    template <class Visit>
    void for_each_with_joiner(Slot joiner, Visit visit) const {
        if (hierarchy_.head(joiner) != joiner) {
            visit(joiner);
            return;
        }
        hierarchy_.walk(joiner, [&](Slot head) {
            if (traits_[head].joiner != joiner) return false;
            hierarchy_.for_each_component(head, [&](Slot slot) {
                if (traits_[slot].joiner == joiner) visit(slot);
            });
            return true;
        });
    }

    template <class Options>
    Status check_new_identity(IdentityId id, const Options& options) const;
    template <class Options>
    void finish_spawn(Slot slot, Slot received, const Options& options);
    Slot allocate(IdentityId id, std::uint8_t layer);
    void mark_touched(Slot slot);
    /// Touches the identity, and tells its owner and its teams if it may be an anchor.
    void touch_anchor(Slot slot);
    void tell_teams_of(Slot anchor);
    void change_override(Slot slot, RuleSetSlot override);
    void change_owner(Slot slot, PlayerSlot owner);
    void change_traffic(Slot slot, const Traffic& traffic);

    bool change_role(Slot slot, PlayerSlot player, Role role, bool has_role);
    bool change_blacklist(Slot slot, PlayerId player, Role list, bool listed);
    void note_listing_changed(Slot slot, PlayerSlot player, Role role);
    /// Calls `clear(slot)` for the identities that a call to take a player off a list concerns.
    template <class Clear>
    bool clear_lists(Slot slot, const ListOptions& options, Clear clear);
    void cut_relation(Slot slot, PlayerSlot player);
    void cut_blacklist(Slot slot, BarredSlot target);

    /// Adds the group if it is `needed`. Otherwise one without a slot gives `none`.
    Result<GroupSlot> open_group(GroupId id, bool needed);
    bool change_member(GroupSlot group, PlayerSlot player, bool member, bool lends);
    void change_scale(PlayerSlot player, float scale);

    void change_space(Slot top, SpaceId space);
    void reshape(Slot head);

    /// The head of the parent-to-be, or `none`. `head` is `none` for an object that is about to be spawned.
    Result<Slot> check_parent(IdentityId id, Slot head, std::optional<IdentityId> parent,
                              const ParentOptions& options) const;
    void reparent(Slot head, Slot parent, const ParentOptions& options);

    /// Comes before the object may stop following: it stays where it is.
    void pin_position(Slot head);
    /// The heads of the objects that this identity reveals to its owner.
    template <class Visit>
    void for_each_vehicle(Slot slot, Visit visit) const;
    void add_rider(Slot slot);
    /// This notes whose rides may change. The call must end with `refresh_riders`.
    void note_rider(Slot slot);
    void refresh_riders();

    /// What an object's children inherit. `head` may be `none`.
    [[nodiscard]] Slot passed_on_by(Slot head) const;
    /// Works out what the identity has from others. Returns whether any of it changed.
    bool inherit(Slot slot, Slot received);
    /// Does so for an object, and below it for as long as something changes or, with `whole_tree`, for all.
    void inherit_below(Slot top, bool whole_tree);

    void despawn_all(std::span<const Slot> targets, PlayerSlot leaver);
    void doom(Slot target, PlayerSlot leaver, Vector<Slot>& survivors);
    void detach(Slot slot);
    void bury(Slot slot);

    WorldListener& listener_;

    IdentityIds identity_ids_;
    ChunkedArray<Route, Slot> routes_;
    /// Of the carriers that have no lane of their own yet.
    ChunkedArray<Vec3, Slot> positions_;
    ChunkedArray<Identity, Slot> identities_;
    Hierarchy hierarchy_;
    SideTable<Traits, Slot> traits_;
    Shapes shapes_;
    SideTable<Vec3, Slot> facings_;
    Layers layers_;
    ChunkedArray<Traffic, Slot> traffic_;
    std::size_t ranked_ = 0;

    PlayerIds player_ids_;
    SideTable<PlayerSettings, PlayerSlot> players_;
    /// At n, the players whose scale is above 2^n and at most twice that.
    std::array<std::uint32_t, 10> scale_counts_{};
    Groups groups_;

    Relations<Slot, PlayerSlot> relations_;
    Relations<Slot, BarredSlot> blacklists_;
    Links links_;
    IdTable<PlayerId, BarredSlot> blacklisted_ids_;
    ListTerms terms_;
    Vector<PlayerSlot> stale_riders_;

    RuleSets rule_sets_;
    RuleSetSlot default_rule_set_ = inherited;

    Vector<Slot> touched_, journal_;
    bool keeps_journal_ = false;
    Vector<Slot> despawned_, despawned_heads_, lost_components_;
    Vector<PlayerSlot> departed_;
    Names names_{departed_.get_allocator().resource()};
    Level level_{departed_.get_allocator().resource()};
};

}  // namespace purview::detail
