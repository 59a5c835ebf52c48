#include "parallel/tick/reporter.hpp"

#include <functional>

#include "parallel/view/stages.hpp"

namespace purview::detail {

void Reporter::begin(Arena& ids, std::size_t tasks) {
    desks_in_use_ = static_cast<unsigned>(std::min<std::size_t>(tasks, machine_.workers.threads()));
    while (desks_.size() < desks_in_use_) desks_.push_back(std::make_unique<Desk>(machine_));
    holder_edits_.emplace(machine_.scratch, desks_in_use_, machine_.pages.bound(), tasks);
    observer_edits_.reset();
    if (waking.is_on()) waking.prepare();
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

bool Reporter::close(Desk& desk) const {
    const bool changed = !desk.bench.events->empty();
    if (changed && machine_.report_options.objects) find_whole_objects(desk.bench);
    desk.bench.close();
    return changed;
}

void Reporter::deliver(Desk& desk, PlayerDelta* delta) {
    flush(desk);
    std::swap(desk.unwritten, desk.bench.events);
    desk.unwritten_player = desk.bench.player();
    desk.unwritten_delta = delta;
    visible.prefetch(desk.unwritten_player);
    prefetch(&machine_.world.player_ids()[desk.unwritten_player]);
}

void Reporter::flush(Desk& desk) {
    if (desk.unwritten_delta == nullptr) return;
    const PlayerSlot player = desk.unwritten_player;
    Events& events = *desk.unwritten;
    const PlayerDelta& delta = *std::construct_at(std::exchange(desk.unwritten_delta, nullptr),
                                                  desk.writer.write(player, events, machine_.report_options.objects));
    desk.entered += delta.entered.size();
    desk.exited += delta.exited.size();
    visible.apply(player, delta, desk.spare);
    if (!logs_observers_ && !waking.is_on()) return;
    const auto note = [&](Slot slot, bool entered) {
        if (waking.is_on()) waking.count(slot, entered, desk.crossed);
        if (logs_observers_) entered ? desk.observer_log.add(slot, player) : desk.observer_log.remove(slot, player);
    };
    for (const Slot slot : events.despawned) note(slot, false);
    for (const Slot slot : events.exited) note(slot, false);
    for (const Slot slot : events.entered) note(slot, true);
}

void Reporter::finish(Stats& stats) {
    const auto holders_of = [&](std::size_t page) -> SmallList& {
        return machine_.pages.details(static_cast<PageId>(page)).holders;
    };
    if (holder_edits_) holder_edits_->apply(machine_.workers, machine_.pool, holders_of, std::less{});
    if (observer_edits_) observers.apply(*observer_edits_);

    for (const std::unique_ptr<Desk>& desk : std::span{desks_}.first(desks_in_use_)) {
        waking.collect(desk->crossed);
        if (Status& failure = desk->bench.viewer.failure; !failure.ok()) failure_ = std::exchange(failure, {});
        stats.candidates += desk->bench.viewer.candidates;
        stats.players_woken += std::exchange(desk->woken, 0);
        stats.entered += std::exchange(desk->entered, 0);
        stats.exited += std::exchange(desk->exited, 0);
    }
}

Report Reporter::report(std::span<const PlayerDelta> deltas, Arena& output) {
    const Waking::Outcome outcome = waking.report(output);
    return {deltas, outcome.woke, outcome.slept, std::exchange(failure_, {})};
}

void Reporter::record_searches() {
    for (const std::unique_ptr<Desk>& desk : std::span{desks_}.first(desks_in_use_)) {
        for (const auto& [shelf, tally] : desk->bench.searches) machine_.shelves[shelf].record(tally);
        desk->bench.searches.clear();
    }
}

void Reporter::wake_the_restless() {
    Audience& audience = machine_.audience;
    for (const std::unique_ptr<Desk>& desk : std::span{desks_}.first(desks_in_use_)) {
        for (const PlayerSlot player : desk->restless) {
            const bool has_backlog = !audience.view(player).extras->held_back.empty();
            audience.wake_by_name(player,
                                  has_backlog ? Wake::pending | Wake::measure_all | Wake::flat_pages : Wake::pending);
        }
        desk->restless.clear();
    }
}

}  // namespace purview::detail
