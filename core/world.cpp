// Players, and the making and changing of identities.
#include "core/world.hpp"

#include "core/refusals.hpp"
#include "purview/limits.hpp"

namespace purview::detail {
namespace {

constexpr std::string_view chain = "objects in a chain";

}  // namespace

World::World(Pool& pool, WorldListener& listener)
    : listener_{listener},
      identity_ids_{pool},
      player_ids_{pool},
      identities_{&pool},
      hierarchy_{pool},
      ties_{pool},
      rule_sets_{&pool},
      despawned_{&pool},
      departed_{&pool} {}

Status World::check(std::optional<PlayerId> id) const {
    return id && player_ids_.find(*id) == none ? unknown(*id) : Status{};
}

Status World::add_player(PlayerId id) {
    if (player_ids_.find(id) != none) return duplicate(id);
    if (player_ids_.slots_taken() == limits::players) return past_limit(id, limits::players, "players");
    listener_.joined(player_ids_.insert(id));
    return {};
}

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
    Slot parent = none;
    if (options.parent) {
        const Slot named = identity_ids_.find(*options.parent);
        if (named == none) return unknown(*options.parent);
        parent = hierarchy_.head(named);
        if (hierarchy_.depth(parent) + std::size_t{1} == limits::depth) return past_limit(id, limits::depth, chain);
    }

    const Slot slot = allocate(id, static_cast<std::uint8_t>(options.layer));
    listener_.spawned(slot, options.position);
    if (parent != none) change_parent(slot, parent);
    finish_spawn(slot, parent == none ? inherited : bequest(parent), options);
    return {};
}

Status World::spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options) {
    const Slot named = identity_ids_.find(object);
    if (named == none) return unknown(object);
    if (Status status = check_new_identity(id, options); !status.ok()) return status;
    const Slot head = hierarchy_.head(named);
    if (hierarchy_.order(hierarchy_.last_component(head)) + std::size_t{1} == limits::components) {
        return past_limit(id, limits::components, "identities in an object");
    }

    const RuleSetSlot inherits = bequest(head);
    const Slot slot = allocate(id, identities_[head].layer);
    hierarchy_.append_component(head, slot);
    listener_.attached(slot, head);
    listener_.followers_changed(head);
    listener_.followers_changed(slot);
    finish_spawn(slot, inherits, options);
    if (identities_[slot].bequest != inherits) inherit_below(head);
    return {};
}

Status World::set_layer(IdentityId id, int layer) {
    const Slot named = identity_ids_.find(id);
    if (named == none) return unknown(id);
    if (Status status = check_layer(id, layer); !status.ok()) return status;
    if (identities_[named].layer == layer) return {};
    hierarchy_.for_each_component(hierarchy_.head(named), [&](Slot slot) {
        Identity& identity = identities_[slot];
        identity.layer = static_cast<std::uint8_t>(layer);
        if (identity.is_anchor()) listener_.anchors_changed(identity.owner);
    });
    return {};
}

Status World::set_parent(IdentityId id, std::optional<IdentityId> parent) {
    const Slot named = identity_ids_.find(id);
    if (named == none) return unknown(id);
    const Slot head = hierarchy_.head(named);
    Slot new_parent = none;
    if (parent) {
        const Slot named_parent = identity_ids_.find(*parent);
        if (named_parent == none) return unknown(*parent);
        new_parent = hierarchy_.head(named_parent);
        if (hierarchy_.is_within(new_parent, head)) return cycle(id, *parent);
        if (hierarchy_.depth(new_parent) + 1 + hierarchy_.height(head) > limits::depth) {
            return past_limit(id, limits::depth, chain);
        }
    }
    if (new_parent == hierarchy_.parent(head)) return {};
    change_parent(head, new_parent);
    inherit_below(head);
    reclassify_object(head);
    return {};
}

void World::change_parent(Slot head, Slot parent) {
    const Slot old_parent = hierarchy_.parent(head);
    const bool first_child = parent != none && !hierarchy_.has_children(parent);
    hierarchy_.set_parent(head, parent);
    if (first_child) listener_.reclassified(parent);
    if (old_parent != none && !hierarchy_.has_children(old_parent)) listener_.reclassified(old_parent);
}

void World::reclassify_object(Slot head) {
    hierarchy_.for_each_component(head, [&](Slot slot) { listener_.reclassified(slot); });
}

Status World::set_owner(IdentityId id, std::optional<PlayerId> owner) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    if (Status status = check(owner); !status.ok()) return status;
    change_owner(slot, owner ? player_ids_.find(*owner) : none);
    return {};
}

void World::change_owner(Slot slot, PlayerSlot owner) {
    const PlayerSlot old_owner = std::exchange(identities_[slot].owner, owner);
    if (old_owner == owner) return;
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

Result<bool> World::set_listed(IdentityId id, PlayerId player, Role list, bool listed) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    const PlayerSlot player_slot = player_ids_.find(player);
    if (player_slot == none) return unknown(player);
    return change_role(slot, player_slot, list, listed);
}

bool World::change_role(Slot slot, PlayerSlot player, Role role, bool has_role) {
    const bool changed = ties_.set(slot, player, role, has_role);
    if (changed) listener_.tie_changed(player, slot);
    return changed;
}

}  // namespace purview::detail
