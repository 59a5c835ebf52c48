// Keeps each pending update in the queue of its priority, when tiers, weights, focus or rule sets change, or it exits.
//
// A pair does not know its place in a queue, which would cost bytes for each. So one pass over the player's queues
// finds all that have changed on a tick, and a tick without any makes no pass.
#include <algorithm>
#include <bitset>
#include <tuple>

#include "views/sender.hpp"

namespace purview::detail {

void Sender::find_stale(const Events& events) {
    const auto reprioritize = [&](Slot slot) { outbox_->reprioritize(pool_, slot); };
    for (const Event& event : events.tiers) event.for_each_slot(reprioritize);
    const std::span<const Mask> lanes = outboxes_.reprioritized();
    if (lanes.empty()) return;
    for (const PageView& held : view_->pages) {
        for_each_lane(lanes[held.page] & (held.seen | held.column(&Columns::split)),
                      [&](unsigned lane) { inputs_.index.pages[held.page].for_each_member(lane, reprioritize); });
    }
}

void Sender::take_out_stale() {
    // It may name too many, since looking at an update again does no harm.
    std::bitset<8192> suspects;
    if (outboxes_.has_new_rules()) suspects.set();
    for (const Slot slot : outbox_->extras->stale) suspects[slot % suspects.size()] = true;
    std::erase_if(outbox_->early, [&](const Early& one) {
        return suspects[one.slot % suspects.size()] && !outbox_->is_queued(one.slot);
    });
    for (Early& one : outbox_->early) {
        if (suspects[one.slot % suspects.size()]) one.pace = outboxes_.pace_of(*view_, one.slot);
    }
    for (PendingQueue& queue : outbox_->queues) {
        for (auto cursor = queue.first(); cursor.slot != none; cursor = PendingQueue::next(cursor)) {
            if (!suspects[cursor.slot % suspects.size()]) [[likely]]
                continue;
            if (outbox_->is_queued(cursor.slot)) {
                const Priority priority = outboxes_.priority_of(*outbox_, *view_, cursor.slot);
                if (priority == queue.priority) continue;
                moved_.push_back({priority, cursor.tick, cursor.slot});
            }
            queue.remove(cursor.word());
        }
    }
}

void Sender::requeue() {
    moved_.clear();
    OutboxExtras& extras = outbox_->edit_extras(pool_);
    if (!extras.stale.empty() || outboxes_.has_new_rules()) take_out_stale();
    extras.stale = Vector<Slot>{&pool_};
    // These come from a snapshot, and so there are no early ones yet.
    for (const auto& [slot, tick] : extras.unqueued) {
        if (tick != tick_) moved_.push_back({outboxes_.priority_of(*outbox_, *view_, slot), tick, slot});
    }

    std::ranges::sort(moved_, {}, [&](const Moved& one) {
        return std::tuple{one.priority.weight, one.priority.interval, one.tick, world_.identity_ids()[one.slot]};
    });
    for (auto first = moved_.begin(); first != moved_.end();) {
        const auto last =
            std::find_if(first, moved_.end(), [&](const Moved& one) { return one.priority != first->priority; });
        rebuild(queue_for(first->priority), {first, last});
        first = last;
    }
    tidy_queues();
}

void Sender::rebuild(PendingQueue& queue, std::span<const Moved> added) {
    const auto id_of = [&](const PendingQueue::Cursor& one) { return world_.identity_ids()[one.slot]; };
    kept_.clear();
    auto next = added.begin();
    const auto add_next = [&] {
        kept_.push_back({.slot = next->slot, .tick = next->tick});
        ++next;
    };
    for (auto old = queue.first(); old.slot != none; old = PendingQueue::next(old)) {
        while (next != added.end() &&
               (next->tick < old.tick || (next->tick == old.tick && world_.identity_ids()[next->slot] < id_of(old))))
            add_next();
        kept_.push_back(old);
    }
    while (next != added.end()) add_next();

    queue.clear(pool_);
    for (auto first = kept_.begin(); first != kept_.end();) {
        const auto last = std::find_if(first, kept_.end(), [&](const auto& one) { return one.tick != first->tick; });
        const std::span run{first, last};
        if (run.size() > PendingQueue::longest_unsorted && !std::ranges::is_sorted(run, {}, id_of))
            std::ranges::sort(run, {}, id_of);
        for (; first != last; ++first) queue.append(pool_, first->slot, first->tick);
    }
}

}  // namespace purview::detail
