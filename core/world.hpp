// The model: everything that the caller has said, but for positions, which live in the pages.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>

#include "core/hierarchy.hpp"
#include "core/id_table.hpp"
#include "core/pool.hpp"
#include "core/slots.hpp"
#include "core/ties.hpp"
#include "purview/options.hpp"
#include "purview/rules.hpp"
#include "purview/status.hpp"

namespace purview::detail {

/// Hears of each change to the world that could change a view, once the world is whole again.
class WorldListener {
public:
    virtual void joined(PlayerSlot player) = 0;
    virtual void left(PlayerSlot player) = 0;
    /// Which anchors the player has, or their layers.
    virtual void anchors_changed(PlayerSlot player) = 0;
    /// The player's roles towards the identity.
    virtual void tie_changed(PlayerSlot player, Slot identity) = 0;

    /// These two come before anything else about the identity.
    virtual void spawned(Slot identity, Vec3 position) = 0;
    virtual void attached(Slot component, Slot head) = 0;
    virtual void despawned(Slot identity) = 0;
    /// What decides who sees it: its rule set, its parent, or whether it has children.
    virtual void reclassified(Slot identity) = 0;
    /// Whether it is an anchor, or shares its object.
    virtual void followers_changed(Slot identity) = 0;

    /// The rules of a set, or with `inherited` those of the default.
    virtual void rules_changed(RuleSetSlot rule_set) = 0;

protected:
    ~WorldListener() = default;
};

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

    Status add_player(PlayerId id);
    Status remove_player(PlayerId id, const RemovePlayerOptions& options);

    Status spawn(IdentityId id, const SpawnOptions& options);
    Status spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options);
    Status despawn(IdentityId id);
    Status set_layer(IdentityId id, int layer);
    Status set_parent(IdentityId id, std::optional<IdentityId> parent);
    Status set_owner(IdentityId id, std::optional<PlayerId> owner);
    Status set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set);
    Status set_anchor(IdentityId id, bool anchor);
    Result<bool> set_listed(IdentityId id, PlayerId player, Role list, bool listed);

    /// Frees the slots of what was despawned and of who left. Nothing may refer to them any more.
    void end_tick();

    [[nodiscard]] const IdTable<IdentityId>& identity_ids() const { return identity_ids_; }
    [[nodiscard]] const IdTable<PlayerId>& player_ids() const { return player_ids_; }
    [[nodiscard]] const Identity& identity(Slot slot) const { return identities_[slot]; }
    [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
    [[nodiscard]] const Ties& ties() const { return ties_; }
    [[nodiscard]] SortKey sort_key(Slot slot) const {
        return {hierarchy_.depth(slot), identity_ids_[hierarchy_.head(slot)], hierarchy_.order(slot)};
    }
    /// Those since the last tick, in the order in which they exit.
    [[nodiscard]] std::span<const Slot> despawned() const { return despawned_; }
    /// The players who left since the last tick.
    [[nodiscard]] std::span<const PlayerSlot> departed() const { return departed_; }

    Status check(std::optional<RuleSetId> id) const;
    /// With `inherited`, the default's; null if there is no default.
    [[nodiscard]] const RuleSet* rules(RuleSetSlot slot) const;
    /// `inherited` if there is none.
    [[nodiscard]] RuleSetSlot default_rule_set() const { return default_rule_set_; }

    template <class Visit>
    void for_each_identity(Visit visit) const {
        for (Slot slot = 0; slot < identities_.size(); ++slot) {
            if (identities_[slot].alive()) visit(slot);
        }
    }

private:
    Status check(std::optional<PlayerId> id) const;
    template <class Options>
    Status check_new_identity(IdentityId id, const Options& options) const;
    template <class Options>
    void finish_spawn(Slot slot, RuleSetSlot inherits, const Options& options);
    Slot allocate(IdentityId id, std::uint8_t layer);

    void change_owner(Slot slot, PlayerSlot owner);
    bool change_role(Slot slot, PlayerSlot player, Role role, bool has_role);
    void change_parent(Slot head, Slot parent);
    void reclassify_object(Slot head);

    /// What an object's next component would inherit, and so its children do.
    [[nodiscard]] RuleSetSlot bequest(Slot head) const;
    /// Returns whether the set that applies to the identity changed.
    bool inherit(Slot slot, RuleSetSlot received);
    void inherit_below(Slot top);

    void despawn_all(std::span<const Slot> targets);
    void detach(Slot slot);

    WorldListener& listener_;
    IdTable<IdentityId> identity_ids_;
    IdTable<PlayerId> player_ids_;
    Vector<Identity> identities_;
    Hierarchy hierarchy_;
    Ties ties_;
    /// The one with `RuleSetSlot` n is at n - 1.
    Vector<RuleSet> rule_sets_;
    RuleSetSlot default_rule_set_ = inherited;
    Vector<Slot> despawned_;
    Vector<PlayerSlot> departed_;
};

}  // namespace purview::detail
