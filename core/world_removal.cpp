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
    for (const Slot slot : ties_.sources(player)) {
        if (identities_[slot].owner == player) owned.push_back(slot);
    }
    if (options.despawn_owned) {
        // Ancestors first, so that no tree is walked twice.
        std::ranges::sort(owned, {}, [&](Slot slot) { return sort_key(slot); });
        despawn_all(owned);
    } else {
        for (const Slot slot : owned) change_owner(slot, none);
    }
    refresh_riders();
    for (const Slot slot : ties_.sources(player)) reveals_.cancel(slot, player);
    ties_.cut_target(player);
    while (!groups_.players.of(player).empty())
        change_member(groups_.players.of(player).back().target, player, false, false);
    players_.erase(player);
    player_ids_.erase(player);
    departed_.push_back(player);
    listener_.left(player);
    return {};
}

Status World::despawn(IdentityId id) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    despawn_all({&slot, 1});
    refresh_riders();
    return {};
}

// All are ranked before any is unlinked, because the order is by the keys as they stood before the call.
void World::despawn_all(std::span<const Slot> targets) {
    const std::size_t first = despawned_.size();
    Vector<Slot> survivors{despawned_.get_allocator()};
    for (const Slot target : targets) {
        if (identities_[target].alive()) doom(target, survivors);
    }
    const std::span<Slot> doomed = std::span{despawned_}.subspan(first);
    std::ranges::sort(doomed, std::greater{}, [&](Slot slot) { return sort_key(slot); });
    for (const Slot slot : doomed) {
        identities_[slot].despawn_rank = static_cast<std::uint32_t>(despawned_heads_.size());
        despawned_heads_.push_back(hierarchy_.head(slot));
        note_rider(slot);
    }

    for (const Slot head : survivors) {
        if (identities_[head].alive()) reparent(head, none, {});
    }
    for (const Slot slot : doomed) detach(slot);
    for (const Slot slot : doomed) bury(slot);
}

void World::doom(Slot target, Vector<Slot>& survivors) {
    const auto mark = [&](Slot slot) {
        identities_[slot].despawn_rank = 0;
        despawned_.push_back(slot);
    };
    if (hierarchy_.head(target) != target) {
        mark(target);
        return;
    }
    hierarchy_.walk(target, [&](Slot head) {
        const bool survives = head != target && hierarchy_.options(head).survives_parent;
        if (survives) {
            survivors.push_back(head);
        } else {
            hierarchy_.for_each_component(head, mark);
        }
        return !survives;
    });
}

void World::bury(Slot slot) {
    if (identities_[slot].is_anchor()) listener_.anchors_changed(identities_[slot].owner);
    hierarchy_.forget(slot);
    traits_.erase(slot);
    shapes_.forget(slot);
    for (const Tie& tie : ties_.of(slot)) reveals_.cancel(slot, tie.target);
    ties_.cut_source(slot);
    while (!groups_.identities.of(slot).empty()) {
        const GroupSlot group = groups_.identities.of(slot).back().target;
        groups_.identities.set(slot, group, Role::member, false);
        groups_.drop_if_unused(group);
    }
    identity_ids_.erase(slot);
    listener_.despawned(slot);
}

// Cuts a doomed identity loose from whatever survives it.
void World::detach(Slot slot) {
    const Slot head = hierarchy_.head(slot);
    if (slot == head) {
        const Slot parent = hierarchy_.parent(head);
        if (parent != none && identities_[parent].alive()) change_parent(head, none, {});
    } else if (identities_[head].alive()) {
        hierarchy_.remove_component(slot);
        listener_.followers_changed(head);
        inherit_below(head);
        // It may have been all that a player saw of their parent.
        hierarchy_.for_each_child(head, [&](Slot child) { reclassify_object(child); });
    }
}

void World::end_tick() {
    // The last in is the first out, and the next spawns should get the slots in this order.
    std::for_each(despawned_.rbegin(), despawned_.rend(), [&](Slot slot) { identity_ids_.release(slot); });
    for (const PlayerSlot player : departed_) player_ids_.release(player);
    despawned_.clear();
    despawned_heads_.clear();
    departed_.clear();
    reveals_.end_tick([&](Slot slot, PlayerSlot player) { change_role(slot, player, Role::whitelisted, false); });
}

}  // namespace purview::detail
