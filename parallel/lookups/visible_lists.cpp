#include "parallel/lookups/visible_lists.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "core/sorted_edits.hpp"

namespace purview::detail {
namespace {

std::size_t room_for(std::size_t ids) { return ids + (ids / 8); }

}  // namespace

void VisibleLists::join(PlayerSlot player) {
    if (player == lists_.size()) lists_.emplace_back(machine_.pool);
}

Vector<IdentityId> VisibleLists::seen_ids(PlayerSlot player, bool occupied) const {
    const View& view = machine_.audience.view(player);
    const auto lanes_of = [&](const Holding& holding) {
        const Mask in_use = machine_.pages[holding.page].occupied;
        return holding.seen & (occupied ? in_use : ~in_use);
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

std::span<const IdentityId> VisibleLists::read(PlayerSlot player) {
    List& list = lists_[player];
    const std::size_t despawns = machine_.world.despawned().size();
    list.freshness.ensure(machine_.ticks, despawns, mutexes_[player % mutexes_.size()], [&](bool is_kept) {
        if (!is_kept) {
            list.ids = seen_ids(player, true);
        } else if (despawns > 0) {
            list.ids.resize(remove_sorted<IdentityId>(list.ids, seen_ids(player, false), std::less{}));
        }
    });
    return list.ids;
}

void VisibleLists::edit(PlayerSlot player, const PlayerDelta& delta, Vector<IdentityId>& spare) {
    if (lists_[player].freshness.has_lapsed(machine_.ticks)) {
        drop(player);
        return;
    }
    Vector<IdentityId>& ids = lists_[player].ids;
    prefetch_range(ids.data(), std::min<std::size_t>(ids.size() * sizeof(IdentityId), 4096));
    spare.assign(delta.exited.rbegin(), delta.exited.rend());
    std::ranges::sort(spare);
    ids.resize(remove_sorted<IdentityId>(ids, spare, std::less{}));

    spare.assign(delta.entered.begin(), delta.entered.end());
    std::ranges::sort(spare);
    const std::size_t size = ids.size() + spare.size();
    if (size > ids.capacity()) ids.reserve(room_for(size));
    ids.resize(size);
    insert_sorted<IdentityId>(ids, spare, std::less{});
    if (ids.capacity() > (4 * size) + 64) ids.shrink_to_fit();
}

}  // namespace purview::detail
