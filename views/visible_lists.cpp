#include "parallel/lookups/visible_lists.hpp"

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
    if (player == lists_.size()) lists_.emplace_back(machine_.pool);
}

Vector<IdentityId> VisibleLists::seen_ids(PlayerSlot player, bool occupied, std::optional<unsigned> tier) const {
    const View& view = machine_.audience.view(player);
    const auto lanes_of = [&](const Holding& holding) {
        const Mask in_use = machine_.pages[holding.page].occupied;
        return holding.seen & (occupied ? in_use : ~in_use) &
               (tier ? view.tiers_of(holding.page).lanes_at(*tier) : ~Mask{0});
    };
    std::size_t count = 0;
    view.for_each_holding(
        [&](const Holding& holding) { count += static_cast<std::size_t>(std::popcount(lanes_of(holding))); });
    Vector<IdentityId> ids{&machine_.pool};
    ids.reserve(room_for(count));
    view.for_each_holding([&](const Holding& holding) {
        for_each_lane(lanes_of(holding), [&](unsigned lane) {
            ids.push_back(machine_.world.identity_ids()[machine_.pages[holding.page].slot(lane)]);
        });
    });
    std::ranges::sort(ids);
    return ids;
}

std::span<const IdentityId> VisibleLists::read(PlayerSlot player, std::optional<unsigned> tier) {
    std::mutex& mutex = mutexes_[player % mutexes_.size()];
    if (tier) {
        if (*tier > limits::tiers) return {};
        const std::lock_guard lock{mutex};
        while (lists_[player].by_tier.size() <= limits::tiers) lists_[player].by_tier.emplace_back(machine_.pool);
    }
    List& list = tier ? lists_[player].by_tier[*tier] : lists_[player].whole;
    const std::size_t despawns = machine_.world.despawned().size();
    list.freshness.ensure(machine_.ticks, despawns, mutex, [&](bool is_kept) {
        if (!is_kept) {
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
    if (list.freshness.has_lapsed(machine_.ticks)) {
        list = List{machine_.pool};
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
