#include "parallel/lookups/observer_lists.hpp"

#include <algorithm>

namespace purview::detail {

void ObserverLists::refresh(bool is_kept) {
    if (is_kept) {
        remove_departed();
    } else {
        build();
    }
}

void ObserverLists::build() {
    Vector<PlayerSlot> players{&machine_.pool};
    std::ranges::copy_if(machine_.audience.by_place(), std::back_inserter(players),
                         [&](PlayerSlot player) { return machine_.audience.is_present(player); });
    std::ranges::sort(players, std::greater{}, [&](PlayerSlot player) { return machine_.world.player_ids()[player]; });

    Vector<std::uint32_t> counts(machine_.world.identity_ids().slot_bound(), &machine_.pool);
    for (const PlayerSlot player : players)
        machine_.audience.view(player).for_each_seen(machine_.pages, [&](Slot slot) { ++counts[slot]; });
    grow_to(lists_, counts.size());
    for (Slot slot = 0; slot < counts.size(); ++slot) lists_[slot].resize(machine_.pool, counts[slot]);
    for (const PlayerSlot player : players)
        machine_.audience.view(player).for_each_seen(machine_.pages,
                                                     [&](Slot slot) { lists_[slot].data()[--counts[slot]] = player; });
    departures_applied_ = machine_.world.departed().size();
}

void ObserverLists::remove_departed() {
    const std::span<const PlayerSlot> departed = machine_.world.departed().subspan(departures_applied_);
    if (departed.empty()) return;
    ListEdits edits{machine_.scratch, 1, lists_.size(), 1};
    for (const PlayerSlot player : departed)
        machine_.audience.view(player).for_each_seen(machine_.pages,
                                                     [&](Slot slot) { edits.log(0).remove(slot, player); });
    apply(edits);
    machine_.scratch.reset();
    departures_applied_ += departed.size();
}

bool ObserverLists::prepare() {
    if (!freshness_.is_kept()) return false;
    if (freshness_.has_lapsed(machine_.ticks)) {
        for (SmallList& list : lists_) list.resize(machine_.pool, 0);
        lists_.clear();
        lists_.shrink_to_fit();
        freshness_ = {};
        return false;
    }
    remove_departed();
    grow_to(lists_, machine_.world.identity_ids().slot_bound());
    return true;
}

void ObserverLists::apply(const ListEdits& edits) {
    const PlayerId* const ids = machine_.world.player_ids().data();
    edits.apply(
        machine_.workers, machine_.pool, [&](std::size_t slot) -> SmallList& { return lists_[slot]; },
        [ids](PlayerSlot a, PlayerSlot b) { return ids[a].value < ids[b].value; });
}

}  // namespace purview::detail
