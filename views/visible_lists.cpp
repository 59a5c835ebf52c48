#include "views/visible_lists.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "core/sorted_edits.hpp"

namespace purview::detail {
namespace {

std::size_t room_for(std::size_t ids) { return ids + (ids / 8); }

/// These two give, in ascending id, the changes to the whole list or to one tier's.
void list_removed(std::optional<unsigned> tier, const PlayerDelta& delta, Vector<IdentityId>& ids) {
    ids.assign(delta.exited.rbegin(), delta.exited.rend());
    if (tier) std::ranges::transform(delta.tiers, std::back_inserter(ids), &TierChange::id);
    std::ranges::sort(ids);
}

void list_added(std::optional<unsigned> tier, const PlayerDelta& delta, Vector<IdentityId>& ids) {
    ids.clear();
    if (tier.value_or(0) == 0) ids.assign(delta.entered.begin(), delta.entered.end());
    std::ranges::sort(ids);
    if (!tier) return;
    // What enters without word of its tier has tier 0.
    const std::size_t entered = ids.size();
    if (entered > 0) {
        std::ranges::transform(delta.tiers, std::back_inserter(ids), &TierChange::id);
        std::ranges::sort(std::span{ids}.subspan(entered));
        ids.resize(
            remove_sorted<IdentityId>(std::span{ids}.first(entered), std::span{ids}.subspan(entered), std::less{}));
    }
    for (const TierChange& change : delta.tiers) {
        if (change.tier == *tier) ids.push_back(change.id);
    }
    std::ranges::sort(ids);
}

}  // namespace

void VisibleLists::join(PlayerSlot player) {
    if (player == lists_.size()) lists_.emplace_back(pool_);
}

Vector<IdentityId> VisibleLists::seen_ids(PlayerSlot player, bool alive, std::optional<unsigned> tier) const {
    const World& world = inputs_.world;
    const bool all_alive = world.despawned().empty();
    Vector<IdentityId> ids{&pool_};
    views_.view(player).for_each_state(inputs_.index.pages, inputs_.now(), [&](Slot slot, const PairState& state) {
        if (state.seen && state.tier == tier.value_or(state.tier) &&
            alive == (all_alive || world.identity(slot).alive()))
            ids.push_back(world.identity_ids()[slot]);
    });
    std::ranges::sort(ids);
    return ids;
}

std::span<const IdentityId> VisibleLists::read(PlayerSlot player, std::optional<unsigned> tier) {
    std::mutex& mutex = mutexes_[player % mutexes_.size()];
    if (tier) {
        if (*tier > limits::tiers) return {};
        const std::lock_guard lock{mutex};
        lists_[player].by_tier.reserve(limits::tiers + 1);
        while (lists_[player].by_tier.size() <= limits::tiers) lists_[player].by_tier.emplace_back(pool_);
    }
    List& list = tier ? lists_[player].by_tier[*tier] : lists_[player].whole;
    const std::size_t despawns = inputs_.world.despawned().size();
    list.freshness.ensure(inputs_.ticks, despawns, mutex, [&](bool is_kept) {
        if (!is_kept) {
            was_read_.store(true, std::memory_order_relaxed);
            list.ids = seen_ids(player, true, tier);
        } else if (despawns > 0) {
            list.ids.resize(remove_sorted<IdentityId>(list.ids, seen_ids(player, false, tier), std::less{}));
        }
    });
    return list.ids;
}

void VisibleLists::edit_tiers(PlayerSlot player, const PlayerDelta& delta, Vector<IdentityId>& spare) {
    for (unsigned tier = 0; tier <= limits::tiers; ++tier) {
        if (List& list = lists_[player].by_tier[tier]; list.freshness.is_kept()) edit(list, tier, delta, spare);
    }
}

void VisibleLists::edit(List& list, std::optional<unsigned> tier, const PlayerDelta& delta, Vector<IdentityId>& spare) {
    if (list.freshness.has_lapsed(inputs_.ticks)) {
        list = List{pool_};
        return;
    }
    Vector<IdentityId>& ids = list.ids;
    prefetch_range(ids.data(), std::min<std::size_t>(ids.size() * sizeof(IdentityId), 4096));
    list_removed(tier, delta, spare);
    ids.resize(remove_sorted<IdentityId>(ids, spare, std::less{}));

    list_added(tier, delta, spare);
    const std::size_t size = ids.size() + spare.size();
    if (size > ids.capacity()) ids.reserve(room_for(size));
    ids.resize(size);
    insert_sorted<IdentityId>(ids, spare, std::less{});
    if (ids.capacity() > (4 * size) + 64) ids.shrink_to_fit();
}

}  // namespace purview::detail
