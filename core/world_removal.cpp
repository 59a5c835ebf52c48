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
    for (const Slot slot : ties_.identities(player)) {
        if (identities_[slot].owner == player) owned.push_back(slot);
    }
    if (options.despawn_owned) {
        // Ancestors first, so that no tree is walked twice.
        std::ranges::sort(owned, {}, [&](Slot slot) { return sort_key(slot); });
        despawn_all(owned);
    } else {
        for (const Slot slot : owned) change_owner(slot, none);
    }
    ties_.cut_player(player);
    player_ids_.erase(player);
    departed_.push_back(player);
    listener_.left(player);
    return {};
}

Status World::despawn(IdentityId id) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    despawn_all({&slot, 1});
    return {};
}

// All are ranked before any is unlinked, because the order is by the keys as they stood before the call.
void World::despawn_all(std::span<const Slot> targets) {
    const std::size_t first = despawned_.size();
    const auto doom = [&](Slot slot) {
        identities_[slot].despawn_rank = 0;
        despawned_.push_back(slot);
    };
    for (const Slot target : targets) {
        if (!identities_[target].alive()) continue;
        if (hierarchy_.head(target) != target) {
            doom(target);
        } else {
            hierarchy_.for_each_object(target, [&](Slot head) { hierarchy_.for_each_component(head, doom); });
        }
    }
    const std::span<Slot> doomed = std::span{despawned_}.subspan(first);
    std::ranges::sort(doomed, std::greater{}, [&](Slot slot) { return sort_key(slot); });

    for (const Slot slot : doomed) detach(slot);
    auto rank = static_cast<std::uint32_t>(first);
    for (const Slot slot : doomed) {
        Identity& identity = identities_[slot];
        identity.despawn_rank = rank++;
        if (identity.is_anchor()) listener_.anchors_changed(identity.owner);
        hierarchy_.forget(slot);
        ties_.cut_identity(slot);
        identity_ids_.erase(slot);
        listener_.despawned(slot);
    }
}

// Cuts a doomed identity loose from whatever survives it.
void World::detach(Slot slot) {
    const Slot head = hierarchy_.head(slot);
    if (slot == head) {
        const Slot parent = hierarchy_.parent(head);
        if (parent != none && identities_[parent].alive()) change_parent(head, none);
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
    departed_.clear();
}

}  // namespace purview::detail
