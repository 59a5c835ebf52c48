// Takes the due updates with the highest scores, until the bytes are spent.
//
// A run has one score, so the queues are merged a run at a time. Ids matter only among those of the last score, of
// which not all fit.
#include <algorithm>
#include <limits>

#include "views/sender.hpp"

namespace purview::detail {

inline void Sender::take(Slot slot, SentTable::Row row) {
    taken_.push_back({world_.identity_ids()[slot], outbox_->pairs.sent(row)});
    outbox_->pairs.set(row, tick_, false);
}

inline void Sender::take(const Due& due) {
    take(due.cursor.slot, due.row);
    due.queue->remove(due.cursor);
}

inline std::uint32_t Sender::offer(PendingQueue& queue, const PendingQueue::Cursor& cursor) {
    const SentTable::Row row = outbox_->pairs.find(cursor.slot);
    if (tick_ - outbox_->pairs.sent(row) < queue.grade.interval) return 0;
    due_.push_back({&queue, cursor, row});
    return world_.traffic(cursor.slot).update_bytes;
}

bool Sender::take_all(std::int64_t bytes) {
    constexpr std::size_t few = 64;
    if (outbox_->queued > few && bytes != std::numeric_limits<std::int64_t>::max()) return false;
    due_.clear();
    for (PendingQueue& queue : outbox_->queues) {
        for (auto cursor = queue.first(); cursor.slot != none; cursor = PendingQueue::next(cursor))
            bytes -= offer(queue, cursor);
    }
    for (const Loose& one : fresh_) bytes -= world_.traffic(one.slot).update_bytes;
    if (bytes < 0) return false;

    for (const Due& due : due_) take(due);
    std::size_t kept = 0;
    for (const Loose& one : fresh_) {
        if (tick_ - outbox_->pairs.sent(one.row) >= one.grade.interval) {
            take(one.slot, one.row);
        } else {
            fresh_[kept++] = one;
        }
    }
    fresh_.resize(kept);
    return true;
}

inline void Sender::score(Front& front) const {
    constexpr unsigned low_bits = 20;
    const std::uint64_t weight = front.queue->grade.weight, waited = tick_ - front.cursor.tick + 1;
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
    for (PendingQueue& queue : outbox_->queues) {
        if (queue.size() > 0) score(fronts_.emplace_back(Front{{}, &queue, queue.first()}));
    }
    std::ranges::make_heap(fronts_, {}, &Front::score);
    while (!fronts_.empty()) {
        due_.clear();
        std::int64_t size = 0;
        for (const auto best = fronts_.front().score; !fronts_.empty() && fronts_.front().score == best;) {
            std::ranges::pop_heap(fronts_, {}, &Front::score);
            size += offer_run(fronts_.back(), bytes);
            if (fronts_.back().cursor.slot == none) {
                fronts_.pop_back();
            } else {
                score(fronts_.back());
                std::ranges::push_heap(fronts_, {}, &Front::score);
            }
        }
        if (size > bytes && !due_.empty()) return take_those_that_fit(bytes, takes_first);
        for (const Due& due : due_) take(due);
        bytes -= size;
    }
}

void Sender::take_those_that_fit(std::int64_t bytes, bool takes_first) {
    ids_.resize(due_.size());
    std::ranges::transform(due_, ids_.begin(), [&](const Due& due) { return world_.identity_ids()[due.cursor.slot]; });
    std::uint64_t index_mask = 0;
    for (const std::uint64_t word : writer_.sort_by_id(ids_, index_mask)) {
        const Due& due = due_[word & index_mask];
        bytes -= world_.traffic(due.cursor.slot).update_bytes;
        if (bytes < 0 && !(takes_first && taken_.empty())) return;
        take(due);
    }
}

}  // namespace purview::detail
