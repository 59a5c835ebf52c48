// Takes the due updates with the highest scores, until the bytes are spent.
//
// A run has one score, so the queues are merged a run at a time. Ids matter only among those of the last score, of
// which not all fit.
#include <algorithm>
#include <limits>

#include "views/sender.hpp"

namespace purview::detail {

inline void Sender::take(const Due& due) {
    taken_.push({world_.identity_ids()[due.row.slot()], due.row.sent()});
    due.row.set(tick_, false);
    due.queue->remove(*due.word);
}

inline std::uint32_t Sender::offer(PendingQueue& queue, const PendingQueue::Cursor& cursor) {
    load_ahead();
    const SentTable::Row row = outbox_->pairs.finder()(cursor.slot);
    if (tick_ - row.sent() < queue.priority.interval) return 0;
    due_.push({&queue, &cursor.word(), row});
    return world_.traffic(cursor.slot).update_bytes;
}

void Sender::take_loose() {
    const Pace* const paces = outboxes_.paces();
    const std::uint64_t now = tick_;
    Update* taken = taken_.extend(loose_.size);
    Loose* kept = loose_.room.data();
    for (std::span<Loose> left = loose_.items(); !left.empty();) {
        const std::span<const Loose> some = left.first(std::min<std::size_t>(left.size(), page_lanes));
        left = left.subspan(some.size());
        const Mask all = all_lanes >> (page_lanes - some.size());
        const Mask due = mask_of(
            some.size(), [&](unsigned at) { return now - some[at].row.sent() >= paces[some[at].pace].interval; });
        for_each_lane(due, [&](unsigned at) {
            const SentTable::Row row = some[at].row;
            *taken++ = {some[at].id, row.sent()};
            row.set(now, false);
        });
        for_each_lane(all & ~due, [&](unsigned at) { *kept++ = some[at]; });
    }
    taken_.end_at(taken);
    loose_.end_at(kept);
}

bool Sender::take_all(std::int64_t bytes) {
    constexpr std::size_t few = 64;
    const bool has_limit = bytes != std::numeric_limits<std::int64_t>::max();
    if (outbox_->queued > few && has_limit) return false;
    due_.size = 0;
    for (PendingQueue& queue : std::span{outbox_->queues}.first(outbox_->queued > 0 ? outbox_->queues.size() : 0)) {
        for (auto cursor = queue.first(); cursor.slot != none; cursor = PendingQueue::next(cursor))
            bytes -= offer(queue, cursor);
    }
    if (has_limit) {
        // Most often it all fits, due or not.
        std::int64_t all = 0;
        for (const Loose& one : loose_.items()) all += one.update_bytes;
        for (const Loose& one : loose_.items().first(all > bytes ? loose_.size : 0)) {
            if (tick_ - one.row.sent() < outboxes_.paces()[one.pace].interval) all -= one.update_bytes;
        }
        if (all > bytes) return false;
    }
    for (const Due& due : due_.items()) take(due);
    take_loose();
    return true;
}

inline void Sender::score(Front& front) const {
    constexpr unsigned low_bits = 20;
    const std::uint64_t weight = front.queue->priority.weight, waited = tick_ - front.cursor.tick + 1;
    const std::uint64_t low = weight * (waited % (1U << low_bits));
    front.score = {(weight * (waited >> low_bits)) + (low >> low_bits), low % (1U << low_bits)};
}

inline std::int64_t Sender::offer_run(Front& front, std::int64_t bytes) {
    const std::uint64_t tick = front.cursor.tick;
    std::int64_t size = 0;
    PendingQueue::Cursor cursor = front.cursor;
    for (std::size_t count = 1; cursor.slot != none && cursor.tick == tick; ++count) {
        size += offer(*front.queue, cursor);
        const bool is_over = count > PendingQueue::longest_unsorted && size > std::max<std::int64_t>(bytes, 0);
        cursor = is_over ? PendingQueue::Cursor{} : PendingQueue::next(cursor);
    }
    front.cursor = cursor;
    return size;
}

void Sender::choose(std::int64_t bytes, bool takes_first) {
    fronts_.clear();
    heap_.clear();
    for (PendingQueue& queue : outbox_->queues) {
        if (queue.size() > 0) score(fronts_.emplace_back(Front{{}, &queue, queue.first()}));
    }
    for (Front& front : fronts_) heap_.push_back(&front);
    const auto is_lower = [](const Front* a, const Front* b) { return a->score < b->score; };
    std::ranges::make_heap(heap_, is_lower);
    while (!heap_.empty()) {
        due_.size = 0;
        std::int64_t size = 0;
        for (const auto best = heap_.front()->score; !heap_.empty() && heap_.front()->score == best;) {
            std::ranges::pop_heap(heap_, is_lower);
            Front& front = *heap_.back();
            size += offer_run(front, bytes);
            if (front.cursor.slot == none) {
                heap_.pop_back();
            } else {
                score(front);
                std::ranges::push_heap(heap_, is_lower);
            }
        }
        if (size > bytes && due_.size > 0) return take_those_that_fit(bytes, takes_first);
        for (const Due& due : due_.items()) take(due);
        bytes -= size;
    }
}

void Sender::take_those_that_fit(std::int64_t bytes, bool takes_first) {
    ids_.resize(due_.size);
    std::ranges::transform(due_.items(), ids_.begin(),
                           [&](const Due& due) { return world_.identity_ids()[due.row.slot()]; });
    std::uint64_t index_mask = 0;
    for (const std::uint64_t word : writer_.sort_by_id(ids_, index_mask)) {
        const Due& due = due_.room[word & index_mask];
        bytes -= world_.traffic(due.row.slot()).update_bytes;
        if (bytes < 0 && !(takes_first && taken_.size == 0)) return;
        take(due);
    }
}

}  // namespace purview::detail
