// The last stage of a view: which of the pending updates the player gets on this tick.
//
// Marks come as a mask for each page, so only a marked pair is looked at. It joins the queue of its grade. Each queue
// is in the order of score, so a merge of their fronts gives the exact order, and stops when the bytes are spent.
#pragma once

#include <cstdint>
#include <span>

#include "views/delta_writer.hpp"
#include "views/outboxes.hpp"

namespace purview::detail {

/// One for each worker.
class Sender {
public:
    Sender(Pool& pool, const ViewInputs& inputs, Outboxes& outboxes, DeltaWriter& writer);

    /// `events` are those that made `view` what it is, and get the updates. Returns whether any are left pending.
    bool send(PlayerSlot player, const View& view, Events& events);

private:
    /// A marked identity in a lane that the player may see. The page of `place` is an index into `View::pages`.
    struct Marked {
        Slot slot = none;
        Place place = 0;
    };
    /// A pending update that is in no queue.
    struct Loose {
        Grade grade;
        std::uint64_t tick = 0;
        Slot slot = none;
        SentTable::Row row = none;
    };
    /// The first due update of a queue.
    struct Front {
        /// The score needs 78 bits.
        std::uint64_t score_high = 0, score_low = 0;
        IdentityId id;
        PendingQueue* queue = nullptr;
        PendingQueue::Cursor cursor;
        SentTable::Row row = none;

        [[nodiscard]] bool comes_after(const Front& other) const {
            if (score_high != other.score_high) return score_high < other.score_high;
            return score_low != other.score_low ? score_low < other.score_low : id > other.id;
        }
    };

    /// Returns how many identities exited.
    std::size_t follow_exits(const Events& events);
    [[nodiscard]] Grade grade_now(Slot slot) const;
    PendingQueue& queue_for(const Grade& grade);

    // sender_regrading.cpp
    void find_stale(const Events& events);
    void take_out_stale();
    void requeue();
    /// `added` is in the order of the queue.
    void rebuild(PendingQueue& queue, std::span<const Loose> added);

    std::span<const Marked> list_marked();
    void take_marks();
    /// If nothing older waits and all that is due of `fresh_` fits, no order is needed.
    [[nodiscard]] bool all_fit(std::int64_t bytes) const;
    void queue_fresh(bool sends_due);
    /// Moves the front to the first due update from `cursor` on. Returns whether there is one.
    bool seat(Front& front, PendingQueue::Cursor cursor) const;
    void choose(std::int64_t bytes, bool takes_first);
    void take(IdentityId id, SentTable::Row row);
    void tidy_queues();

    Pool& pool_;
    const ViewInputs& inputs_;
    const World& world_;
    Outboxes& outboxes_;
    DeltaWriter& writer_;

    const View* view_ = nullptr;
    Outbox* outbox_ = nullptr;
    std::uint64_t tick_ = 0;

    Vector<Marked> marked_;
    /// Those that are pending from this tick, and the older ones that change queue.
    Vector<Loose> fresh_, moved_;
    Vector<PendingQueue::Cursor> kept_;
    Vector<IdentityId> ids_;
    Vector<Front> fronts_;
    Vector<Update> taken_;
};

}  // namespace purview::detail
