// Despawning and leaving.
#include <algorithm>
#include <functional>

#include "core/refusals.hpp"
#include "core/world.hpp"

namespace purview::detail {

Status World::remove_player(PlayerId id, const RemovePlayerOptions& options) {
    const PlayerSlot player = player_ids_.find(id);
    if (player == none) return unknown(id);

    Vector<Slot> owned{despawned_.get_allocator()};
    for (const Slot slot : relations_.sources(player)) {
        if (identities_[slot].owner == player) owned.push_back(slot);
    }
    if (options.despawn_owned) {
        // Ancestors first, so that no tree is walked twice.
        std::ranges::sort(owned, {}, [&](Slot slot) { return sort_key(slot); });
        despawn_all(owned, player);
    } else {
        for (const Slot slot : owned) change_owner(slot, none);
    }
    refresh_riders();

    while (!relations_.sources(player).empty()) cut_relation(relations_.sources(player).back(), player);
    const BarredSlot barred = options.forget ? blacklisted_ids_.find(id) : none;
    while (!blacklists_.sources(barred).empty()) cut_blacklist(blacklists_.sources(barred).back(), barred);
    while (!groups_.players.of(player).empty())
        change_member(groups_.players.of(player).back().target, player, false, false);
    change_scale(player, 1);
    players_.erase(player);
    player_ids_.erase(player);
    departed_.push_back(player);
    return {};
}

Status World::despawn(IdentityId id) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    prefetch(slot);
    // The slots of a prefab tend to follow each other, and the guess is known a cache miss before its components are.
    if (const Slot next{slot + 1}; next < identity_ids_.slot_bound()) prefetch(next);
    despawn_all({&slot, 1}, none);
    refresh_riders();
    return {};
}

// All are ranked before any is unlinked, because the order is by the keys as they stood before the call.
void World::despawn_all(std::span<const Slot> targets, PlayerSlot leaver) {
    const std::size_t first = despawned_.size();
    const std::size_t first_lost = lost_components_.size();
    Vector<Slot> survivors{despawned_.get_allocator()};
    for (const Slot target : targets) {
        if (!identities_[target].alive()) continue;
        touch(target);
        doom(target, leaver, survivors);
    }
    const std::span<Slot> doomed = std::span{despawned_}.subspan(first);
    std::ranges::reverse(doomed);
    if (const bool is_one_object = targets.size() == 1 && hierarchy_.child_count(targets.front()) == 0; !is_one_object)
        std::ranges::sort(doomed, std::greater{}, [&](Slot slot) { return sort_key(slot); });
    for (const Slot slot : doomed) {
        Identity& identity = identities_[slot];
        const Slot head = hierarchy_.head(slot);
        identity.despawn_rank = static_cast<std::uint32_t>(despawned_heads_.size());
        despawned_heads_.push_back(head);
        if (head == slot) {
            layers_.remove(identity.layer, slot);
        } else if (identities_[head].alive()) {
            lost_components_.push_back(slot);
        }
        mark_touched(slot);
        if (identity.owner == none) continue;
        note_rider(slot);
        if (gives_sight(slot)) listener_.anchors_changed(identity.owner);
    }
    for (const Slot head : survivors) {
        if (identities_[head].alive()) reparent(head, none, {});
    }
    for (const Slot target : targets) detach(target);
    for (const Slot slot : doomed) bury(slot);
    for (const Slot slot : std::span{lost_components_}.subspan(first_lost)) listener_.component_lost(slot);
}

void World::doom(Slot target, PlayerSlot leaver, Vector<Slot>& survivors) {
    const auto mark = [&](Slot slot) {
        identities_[slot].despawn_rank = 0;
        despawned_.push_back(slot);
    };
    if (hierarchy_.head(target) != target) {
        mark(target);
        return;
    }
    hierarchy_.walk(target, [&](Slot head) {
        const Identity& first = identities_[head];
        const bool is_passenger = leaver != none && first.anchor && first.owner != none && first.owner != leaver;
        const bool survives = head != target && (hierarchy_.options(head).survives_parent || is_passenger);
        if (survives) {
            survivors.push_back(head);
        } else {
            hierarchy_.for_each_component(head, mark);
        }
        return !survives;
    });
}

// Cuts a doomed identity loose from whatever survives it.
void World::detach(Slot slot) {
    const Slot head = hierarchy_.head(slot);
    if (slot == head) {
        const Slot parent = hierarchy_.parent(head);
        if (parent != none && identities_[parent].alive()) hierarchy_.set_parent(head, none, {}, false);
    } else if (identities_[head].alive()) {
        hierarchy_.remove_component(slot);
        if (identities_[slot].override != inherited) inherit_below(head, true);
    }
}

void World::bury(Slot slot) {
    hierarchy_.forget(slot);
    traits_.erase(slot);
    shapes_.forget(slot);
    facings_.erase(slot);
    if (traffic_.has(slot) && traffic_[slot] != Traffic{}) change_traffic(slot, {});
    if (identities_[slot].override != inherited) change_override(slot, inherited);
    links_.forget(slot);
    while (!relations_.of(slot).empty()) cut_relation(slot, relations_.of(slot).back().target);
    while (!blacklists_.of(slot).empty()) cut_blacklist(slot, blacklists_.of(slot).back().target);
    while (!groups_.identities.of(slot).empty()) {
        const GroupSlot group = groups_.identities.of(slot).back().target;
        groups_.identities.cut(slot, group);
        if (groups_.anchors.set(slot, group, Role::lender, false)) listener_.group_changed(group);
        groups_.drop_if_unused(group);
    }
    identity_ids_.erase(slot);
}

void World::end_arrivals() {
    for (const Slot slot : touched_) identities_[slot].arriving = false;
}

void World::end_tick() {
    end_arrivals();
    clear_and_trim(touched_);
    keep_journal(false);
    names_.forget(despawned_, departed_);
    // The last in is the first out, and the next spawns should get the slots of each object in ascending order.
    for (const Slot slot : despawned_) identity_ids_.release(slot);
    for (const PlayerSlot player : departed_) player_ids_.release(player);
    clear_and_trim(despawned_);
    clear_and_trim(despawned_heads_);
    clear_and_trim(lost_components_);
    departed_.clear();
    terms_.end_tick(
        [&](const ListTerms::Entry& entry) { change_role(entry.identity, entry.player, entry.list, false); });
}

}  // namespace purview::detail
