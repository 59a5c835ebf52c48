// Keeps each pending update in the queue of its grade, when tiers, weights, focus or rule sets change, or it exits.
//
// A pair does not know its place in a queue, which would cost bytes for each. So one pass over the player's queues
// finds all that have changed on a tick, and a tick without any makes no pass.
#include <algorithm>
#include <bitset>
#include <tuple>

#include "views/sender.hpp"

namespace purview::detail {

void Sender::find_stale(const Events& events) {
    const auto regrade = [&](Slot slot) { outbox_->regrade(slot); };
    for (const Event& event : events.tiers) event.for_each_slot(regrade);
    if (!outboxes_.has_regraded_lanes()) return;
    for (const PageView& held : view_->pages) {
        for_each_lane(outboxes_.page_marks()[held.page].regraded & (held.seen | held.column(&Columns::split)),
                      [&](unsigned lane) { inputs_.index.pages[held.page].for_each_member(lane, regrade); });
    }
}

void Sender::take_out_stale() {
    // It may name too many, since looking at an update again does no harm.
    std::bitset<8192> suspects;
    if (outboxes_.has_new_rules()) suspects.set();
    for (const Slot slot : outbox_->stale) suspects[slot % suspects.size()] = true;
    for (PendingQueue& queue : outbox_->queues) {
        for (auto cursor = queue.first(); cursor.slot != none; cursor = queue.next(cursor)) {
            if (!suspects[cursor.slot % suspects.size()]) [[likely]]
                continue;
            if (outbox_->is_queued(cursor.slot)) {
                const Grade grade = grade_now(cursor.slot);
                if (grade == queue.grade) continue;
                moved_.push_back({grade, cursor.tick, cursor.slot});
            }
            queue.remove(cursor);
        }
    }
}

void Sender::requeue() {
    moved_.clear();
    if (!outbox_->stale.empty() || outboxes_.has_new_rules()) take_out_stale();
    outbox_->stale = Vector<Slot>{&pool_};
    for (const auto& [slot, tick] : outbox_->unqueued)
        (tick == tick_ ? fresh_ : moved_).push_back({grade_now(slot), tick, slot, outbox_->pairs.find(slot)});
    if (!outbox_->unqueued.empty()) outbox_->unqueued = decltype(outbox_->unqueued){&pool_};

    std::ranges::sort(moved_, {}, [&](const Loose& one) {
        return std::tuple{one.grade.weight, one.grade.interval, one.tick, world_.identity_ids()[one.slot]};
    });
    for (auto first = moved_.begin(); first != moved_.end();) {
        const auto last =
            std::find_if(first, moved_.end(), [&](const Loose& one) { return one.grade != first->grade; });
        rebuild(queue_for(first->grade), {first, last});
        first = last;
    }
    tidy_queues();
}

void Sender::rebuild(PendingQueue& queue, std::span<const Loose> added) {
    kept_.clear();
    for (auto cursor = queue.first(); cursor.slot != none; cursor = queue.next(cursor)) kept_.push_back(cursor);
    queue.clear();
    const IdTable<IdentityId>& ids = world_.identity_ids();
    auto next = added.begin();
    for (const PendingQueue::Cursor& old : kept_) {
        for (; next != added.end() && next->tick <= old.tick; ++next) {
            if (next->tick == old.tick && ids[next->slot] > ids[old.slot]) break;
            queue.append(next->slot, next->tick);
        }
        queue.append(old.slot, old.tick);
    }
    for (; next != added.end(); ++next) queue.append(next->slot, next->tick);
}

}  // namespace purview::detail
