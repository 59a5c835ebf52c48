// The making and changing of identities.
#include "core/world.hpp"

#include "core/refusals.hpp"
#include "purview/limits.hpp"

namespace purview::detail {

World::World(Pool& pool, WorldListener& listener)
    : listener_{listener},
      identity_ids_{pool},
      player_ids_{pool},
      identities_{&pool},
      hierarchy_{pool},
      traits_{pool},
      shapes_{pool},
      players_{pool},
      groups_{pool},
      ties_{pool},
      reveals_{pool},
      stale_riders_{&pool},
      rule_sets_{&pool},
      despawned_{&pool},
      despawned_heads_{&pool},
      departed_{&pool} {}

template <class Options>
Status World::check_new_identity(IdentityId id, const Options& options) const {
    if (identity_ids_.find(id) != none) return duplicate(id);
    if (identity_ids_.slots_taken() == limits::identities) return past_limit(id, limits::identities, "identities");
    if (Status status = check(options.owner); !status.ok()) return status;
    for (const auto* list : {&options.whitelist, &options.blacklist}) {
        for (const PlayerId player : *list) {
            if (Status status = check(player); !status.ok()) return status;
        }
    }
    return check(options.rule_set);
}

Slot World::allocate(IdentityId id, std::uint8_t layer) {
    const Slot slot = identity_ids_.insert(id);
    grow_to(identities_, std::size_t{slot} + 1);
    identities_[slot] = {.despawn_rank = none, .layer = layer};
    return slot;
}

template <class Options>
void World::finish_spawn(Slot slot, RuleSetSlot inherits, const Options& options) {
    Identity& identity = identities_[slot];
    identity.anchor = options.anchor;
    identity.override = options.rule_set ? static_cast<RuleSetSlot>(options.rule_set->value) : inherited;
    inherit(slot, inherits);
    listener_.reclassified(slot);
    if (options.owner) change_owner(slot, player_ids_.find(*options.owner));
    for (const PlayerId player : options.whitelist)
        change_role(slot, player_ids_.find(player), Role::whitelisted, true);
    for (const PlayerId player : options.blacklist)
        change_role(slot, player_ids_.find(player), Role::blacklisted, true);
}

Status World::spawn(IdentityId id, const SpawnOptions& options) {
    if (Status status = check_new_identity(id, options); !status.ok()) return status;
    if (Status status = check_position(id, options.position); !status.ok()) return status;
    if (Status status = check_layer(id, options.layer); !status.ok()) return status;
    const ParentOptions link{options.follows_parent, options.survives_parent, options.reveals_ancestors};
    const Result<Slot> above = check_parent(id, none, options.parent, link);
    if (!above.ok()) return above.status();
    const Slot parent = above.value();

    const Slot slot = allocate(id, static_cast<std::uint8_t>(options.layer));
    if (options.space != SpaceId{}) traits_.edit(slot).space = options.space;
    listener_.spawned(slot, options.position);
    if (parent != none) change_parent(slot, parent, link);
    finish_spawn(slot, parent == none ? inherited : bequest(parent), options);
    return {};
}

Status World::spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options) {
    const Slot head = find_object(object);
    if (head == none) return unknown(object);
    if (Status status = check_new_identity(id, options); !status.ok()) return status;
    if (hierarchy_.order(hierarchy_.last_component(head)) + std::size_t{1} == limits::components) {
        return past_limit(id, limits::components, "identities in an object");
    }

    const RuleSetSlot inherits = bequest(head);
    const Slot slot = allocate(id, identities_[head].layer);
    hierarchy_.append_component(head, slot);
    if (const Traits shared = traits_[head]; shared.space != SpaceId{} || shared.extent != 0)
        traits_.edit(slot) = {.space = shared.space, .extent = shared.extent};
    listener_.attached(slot, head);
    listener_.followers_changed(head);
    listener_.followers_changed(slot);
    finish_spawn(slot, inherits, options);
    if (identities_[slot].bequest != inherits) inherit_below(head);
    // By index, because a new tie may move the head's.
    for (std::size_t index = 0; index < ties_.of(head).size(); ++index) {
        if (const Tie tie = ties_.of(head)[index]; tie.is(Role::rider))
            change_role(slot, tie.target, Role::rider, true);
    }
    return {};
}

Status World::set_layer(IdentityId id, int layer) {
    const Slot head = find_object(id);
    if (head == none) return unknown(id);
    if (Status status = check_layer(id, layer); !status.ok()) return status;
    if (identities_[head].layer == layer) return {};
    hierarchy_.for_each_component(head, [&](Slot slot) {
        Identity& identity = identities_[slot];
        identity.layer = static_cast<std::uint8_t>(layer);
        if (identity.is_anchor()) listener_.anchors_changed(identity.owner);
    });
    return {};
}

Status World::set_range_scale(IdentityId id, float scale) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    if (Status status = check_scale(id, scale); !status.ok()) return status;
    if (std::exchange(traits_.edit(slot).range_scale, scale) != scale) listener_.reclassified(slot);
    return {};
}

Status World::set_owner(IdentityId id, std::optional<PlayerId> owner) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    if (Status status = check(owner); !status.ok()) return status;
    change_owner(slot, owner ? player_ids_.find(*owner) : none);
    refresh_riders();
    return {};
}

void World::change_owner(Slot slot, PlayerSlot owner) {
    if (identities_[slot].owner == owner) return;
    note_rider(slot);
    const PlayerSlot old_owner = std::exchange(identities_[slot].owner, owner);
    if (owner != none) add_rider(slot);
    for (const PlayerSlot player : {old_owner, owner}) {
        if (player == none) continue;
        change_role(slot, player, Role::owner, player == owner);
        if (identities_[slot].anchor) listener_.anchors_changed(player);
    }
    listener_.followers_changed(slot);
}

Status World::set_anchor(IdentityId id, bool anchor) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    Identity& identity = identities_[slot];
    if (std::exchange(identity.anchor, anchor) == anchor || identity.owner == none) return {};
    listener_.anchors_changed(identity.owner);
    listener_.followers_changed(slot);
    return {};
}

Result<bool> World::set_listed(IdentityId id, PlayerId player, Role list, bool listed,
                               const WhitelistOptions& options) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    const PlayerSlot player_slot = player_ids_.find(player);
    if (player_slot == none) return unknown(player);
    if (Status status = check_options(id, options); !status.ok()) return status;

    bool changed = false;
    const auto change = [&](Slot target) {
        changed = change_role(target, player_slot, list, listed) || changed;
        if (list == Role::whitelisted) reveals_.cancel(target, player_slot);
        if (options.ticks) reveals_.start(target, player_slot, *options.ticks);
    };
    if (options.tree) {
        hierarchy_.for_each_identity(hierarchy_.head(slot), change);
    } else {
        change(slot);
    }
    return changed;
}

bool World::change_role(Slot slot, PlayerSlot player, Role role, bool has_role) {
    const bool changed = ties_.set(slot, player, role, has_role);
    if (changed) listener_.tie_changed(player, slot);
    return changed;
}

}  // namespace purview::detail
