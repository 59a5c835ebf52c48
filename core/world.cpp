// The making and changing of identities.
#include "core/world.hpp"

#include <utility>

#include "core/refusals.hpp"

namespace purview::detail {

World::World(Pool& pool, WorldListener& listener)
    : listener_{listener},
      identity_ids_{pool},
      routes_{pool},
      positions_{pool},
      identities_{pool},
      hierarchy_{pool},
      traits_{pool},
      shapes_{pool},
      facings_{pool},
      layers_{pool},
      traffic_{pool},
      player_ids_{pool},
      players_{pool},
      groups_{pool},
      relations_{pool},
      blacklists_{pool},
      links_{pool},
      blacklisted_ids_{pool},
      terms_{pool},
      stale_riders_{&pool},
      rule_sets_{pool},
      touched_{&pool},
      journal_{&pool},
      despawned_{&pool},
      despawned_heads_{&pool},
      lost_components_{&pool},
      departed_{&pool} {}

void World::mark_touched(Slot slot) {
    add_to_journal(slot);
    Route& route = routes_[slot];
    if (route.has(Route::touched)) return;
    touched_.push_back(slot);
    route.set(Route::touched, true);
}

// The head's lane must know which lanes the object has, and the carrier's moves must reach the journal.
void World::touch(Slot slot) {
    const Slot head = hierarchy_.head(slot);
    const Slot top = hierarchy_.carrier(head);
    if (top != head) mark_touched(top);
    if (head != slot) mark_touched(head);
    mark_touched(slot);
}

void World::touch_anchor(Slot slot) {
    touch(slot);
    if (const Identity& identity = identities_[slot]; identity.anchor && identity.owner != none)
        listener_.anchors_changed(identity.owner);
    tell_teams_of(slot);
}

void World::tell_teams_of(Slot anchor) {
    for (const auto& team : groups_.anchors.of(anchor)) listener_.group_changed(team.target);
}

void World::keep_journal(bool keep) {
    keeps_journal_ = keep;
    journal_.clear();
}

template <class Options>
Status World::check_new_identity(IdentityId id, const Options& options) const {
    if (identity_ids_.find(id) != none) return duplicate(id);
    if (identity_ids_.slots_taken() == limits::identities) return past_limit(id, limits::identities, "identities");
    if (options.owner && player_ids_.find(*options.owner) == none) return unknown(*options.owner);
    for (const PlayerId player : options.whitelist) {
        if (player_ids_.find(player) == none) return unknown(player);
    }
    if (options.traffic != Traffic{}) {
        if (Status status = check_traffic(id, options.traffic); !status.ok()) return status;
    }
    return check(options.rule_set);
}

Slot World::allocate(IdentityId id, std::uint8_t layer) {
    const Slot slot = identity_ids_.insert(id);
    if (slot + 1 == identity_ids_.slot_bound()) {
        identities_.edit(slot);
        routes_.edit(slot);
    }
    if (const Slot later = identity_ids_.free_after(2); later != none) {
        prefetch(later);
        prefetch_kept_position(later);
    }
    identities_[slot] = {.despawn_rank = none, .layer = layer, .arriving = true};
    routes_[slot] = {};
    return slot;
}

template <class Options>
void World::finish_spawn(Slot slot, Slot received, const Options& options) {
    Identity& identity = identities_[slot];
    identity.anchor = options.anchor;
    if (options.traffic != Traffic{}) change_traffic(slot, options.traffic);
    if (options.rule_set) change_override(slot, rule_sets_.find(options.rule_set));
    inherit(slot, received);
    touch(slot);
    // Those who see the wearer then decide the newcomer by its dead zone.
    if (const Slot wearer = moving_wearer(slot); wearer != none) mark_touched(wearer);
    if (options.owner) change_owner(slot, player_ids_.find(*options.owner));
    for (const PlayerId player : options.whitelist)
        change_role(slot, player_ids_.find(player), Role::whitelisted, true);
    const Role blacklist = hierarchy_.head(slot) == slot ? Role::tree_blacklisted : Role::blacklisted;
    for (const PlayerId player : options.blacklist) change_blacklist(slot, player, blacklist, true);
}

Status World::spawn(IdentityId id, const SpawnOptions& options) {
    if (Status status = check_new_identity(id, options); !status.ok()) return status;
    if (!is_legal(options.position)) return check_position(id, options.position);
    if (Status status = check_layer(id, options.layer); !status.ok()) return status;
    const ParentOptions link{options.follows_parent, options.survives_parent, options.reveals_ancestors};
    const Result<Slot> above = check_parent(id, none, options.parent, link);
    if (!above.ok()) return above.status();

    const Slot parent = above.value();
    const Slot slot = allocate(id, static_cast<std::uint8_t>(options.layer));
    layers_.add(identities_[slot].layer, slot);
    const bool has_position = parent == none || (options.position.is_given() && !link.follows_parent);
    const bool has_space = parent == none || (options.space.is_given() && !link.follows_parent);
    const bool is_unplaced = !link.follows_parent && !has_position && !has_space;
    if (!link.follows_parent && !is_unplaced)
        keep_position(slot, has_position ? Vec3{options.position} : position(parent));
    if (const SpaceId space = has_space ? SpaceId{options.space} : traits_[parent].space; space != SpaceId{})
        traits_.edit(slot).space = space;
    if (parent != none) hierarchy_.set_parent(slot, parent, link, is_unplaced);
    finish_spawn(slot, passed_on_by(parent), options);
    return {};
}

Status World::spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options) {
    const Slot head = find_object(object);
    if (head == none) return unknown(object);
    if (Status status = check_new_identity(id, options); !status.ok()) return status;
    const Slot last = hierarchy_.last_component(head);
    if (hierarchy_.order(last) + std::size_t{1} == limits::components)
        return past_limit(id, limits::components, "identities in an object");

    const Slot received = identities_[last].passed_on;
    const Slot slot = allocate(id, identities_[head].layer);
    hierarchy_.append_component(last, slot);
    if (const Traits shared = traits_[head]; shared.space != SpaceId{} || shared.extent != 0)
        traits_.edit(slot) = {.space = shared.space, .extent = shared.extent};
    finish_spawn(slot, received, options);
    if (identities_[slot].passed_on != received) inherit_below(head, true);
    return {};
}

Status World::set_layer(IdentityId id, int layer) {
    const Slot head = find_object(id);
    if (head == none) return unknown(id);
    if (Status status = check_layer(id, layer); !status.ok()) return status;
    if (identities_[head].layer == layer) return {};
    layers_.remove(identities_[head].layer, head);
    hierarchy_.for_each_component(head, [&](Slot slot) {
        identities_[slot].layer = static_cast<std::uint8_t>(layer);
        touch_anchor(slot);
    });
    layers_.add(identities_[head].layer, head);
    return {};
}

Status World::set_range_scale(IdentityId id, float scale) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    if (Status status = check_scale(id, scale); !status.ok()) return status;
    Traits& traits = traits_.edit(slot);
    traits.has_own_scale = true;
    if (std::exchange(traits.range_scale, scale) == scale) return {};
    touch(slot);
    if (hierarchy_.head(slot) == slot) inherit_below(slot, true);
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
    const PlayerSlot old_owner = identities_[slot].owner;
    if (old_owner == owner) return;
    // Whether components and gear give sight depends on the head's owner.
    const auto touch_concerned = [&] {
        const auto visit = [&](Slot concerned) {
            touch(concerned);
            if (gives_sight(concerned)) listener_.anchors_changed(identities_[concerned].owner);
        };
        hierarchy_.head(slot) == slot ? hierarchy_.for_each_moving_with(slot, visit) : visit(slot);
    };
    touch_concerned();
    note_rider(slot);
    identities_[slot].owner = owner;
    if (old_owner != none) change_role(slot, old_owner, Role::owner, false);
    if (owner != none) {
        change_role(slot, owner, Role::owner, true);
        add_rider(slot);
    }
    touch_concerned();
}

Status World::set_anchor(IdentityId id, bool anchor) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    Identity& identity = identities_[slot];
    if (std::exchange(identity.anchor, anchor) == anchor || identity.owner == none) return {};
    listener_.anchors_changed(identity.owner);
    hierarchy_.for_each_moving_with(hierarchy_.head(slot), [&](Slot concerned) { touch(concerned); });
    return {};
}

Status World::set_traffic(IdentityId id, const Traffic& traffic) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    if (Status status = check_traffic(id, traffic); !status.ok()) return status;
    if (traffic != traffic_.get(slot)) change_traffic(slot, traffic);
    return {};
}

void World::change_traffic(Slot slot, const Traffic& traffic) {
    const Traffic old = std::exchange(traffic_.edit(slot), traffic);
    ranked_ += traffic.rank != 0 ? 1 : 0;
    ranked_ -= old.rank != 0 ? 1 : 0;
    listener_.traffic_changed(slot, old.weight != traffic.weight);
}

bool World::gives_sight(Slot slot) const {
    const PlayerSlot owner = identities_[slot].owner;
    if (owner == none) return false;
    while (identities_[slot].anchor) {
        Slot host = hierarchy_.head(slot);
        if (host == slot) {
            const ParentOptions& options = hierarchy_.options(slot);
            const bool is_gear = hierarchy_.follows(slot) && !options.survives_parent && !options.reveals_ancestors;
            host = is_gear ? hierarchy_.parent(slot) : none;
        }
        if (host == none || identities_[host].owner != owner) return true;
        slot = host;
    }
    return false;
}

}  // namespace purview::detail
