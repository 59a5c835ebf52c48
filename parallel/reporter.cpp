#include "parallel/reporter.hpp"

#include <functional>

namespace purview::detail {

void Reporter::begin(Arena& ids, std::size_t tasks) {
    desks_in_use_ = static_cast<unsigned>(std::min<std::size_t>(tasks, machine_.workers.threads()));
    while (desks_.size() < desks_in_use_) desks_.push_back(std::make_unique<Desk>(machine_));
    holder_edits_.emplace(machine_.scratch, desks_in_use_, machine_.pages.bound(), tasks);
    observer_edits_.reset();
    if (logs_observers_) {
        observer_edits_.emplace(machine_.scratch, desks_in_use_, machine_.world.identity_ids().slot_bound(), tasks);
    }
    for (unsigned worker = 0; worker < desks_in_use_; ++worker) {
        Desk& desk = *desks_[worker];
        desk.bench.begin(holder_edits_->log(worker));
        desk.lookahead.begin();
        desk.writer.begin(ids);
        if (observer_edits_) desk.observer_log = observer_edits_->log(worker);
    }
}

void Reporter::deliver(Desk& desk, PlayerDelta* delta) {
    flush(desk);
    desk.unwritten.swap(desk.bench.events);
    desk.unwritten_player = desk.bench.player();
    desk.unwritten_delta = delta;
    visible.prefetch(desk.unwritten_player);
    prefetch(&machine_.world.player_ids()[desk.unwritten_player]);
}

void Reporter::flush(Desk& desk) {
    if (desk.unwritten_delta == nullptr) return;
    const PlayerSlot player = desk.unwritten_player;
    Events& events = desk.unwritten;
    const PlayerDelta& delta =
        *std::construct_at(std::exchange(desk.unwritten_delta, nullptr), desk.writer.write(player, events));
    desk.entered += delta.entered.size();
    desk.exited += delta.exited.size();
    visible.apply(player, delta, desk.spare);
    if (logs_observers_) {
        for (const Slot slot : events.despawned) desk.observer_log.remove(slot, player);
        for (const Slot slot : events.exited) desk.observer_log.remove(slot, player);
        for (const Slot slot : events.entered) desk.observer_log.add(slot, player);
    }
}

void Reporter::finish(Stats& stats) {
    const auto holders_of = [&](std::size_t page) -> SmallList& {
        return machine_.pages.details(static_cast<PageId>(page)).holders;
    };
    if (holder_edits_) holder_edits_->apply(machine_.workers, machine_.pool, holders_of, std::less{});
    if (observer_edits_) observers.apply(*observer_edits_);

    for (const std::unique_ptr<Desk>& desk : std::span{desks_}.first(desks_in_use_)) {
        stats.candidates += desk->bench.viewer.candidates;
        stats.players_woken += std::exchange(desk->woken, 0);
        stats.entered += std::exchange(desk->entered, 0);
        stats.exited += std::exchange(desk->exited, 0);
    }
}

void Reporter::record_searches() {
    for (const std::unique_ptr<Desk>& desk : std::span{desks_}.first(desks_in_use_)) {
        for (const ShelfId id : machine_.shelves.searched())
            machine_.shelves[id].record(std::exchange(desk->bench.tallies[id], {}));
    }
}

}  // namespace purview::detail
