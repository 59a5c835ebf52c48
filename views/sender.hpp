// The last stage of a view: which of the pending updates the player gets on this tick.
//
// Marks come as a mask for each page, so only a marked pair is looked at. It joins the queue of its grade. Each queue
// is in the order of score, so a merge of their fronts gives the exact order, and stops when the bytes are spent.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "views/delta_writer.hpp"
#include "views/outboxes.hpp"

namespace purview::detail {

/// One for each worker.
class Sender {
public:
    Sender(Pool& pool, const ViewInputs& inputs, Outboxes& outboxes, DeltaWriter& writer);

    /// `events` are those that made `view` what it is, and get the updates. Returns whether any are left pending.
    bool send(PlayerSlot player, const View& view, Events& events);
    /// Starts loading what the players after the first will need.
    void look_ahead(std::span<const PlayerSlot> next);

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
    /// The next run of a queue.
    struct Front {
        /// It needs 78 bits. The high ones come first.
        std::pair<std::uint64_t, std::uint64_t> score;
        PendingQueue* queue = nullptr;
        PendingQueue::Cursor cursor;
    };
    struct Due {
        PendingQueue* queue = nullptr;
        PendingQueue::Cursor cursor;
        SentTable::Row row = none;
    };

    /// Returns how many identities exited.
    std::size_t follow_exits(const Events& events);
    [[nodiscard]] Grade grade_now(Slot slot) const;
    PendingQueue& queue_for(const Grade& grade);

    // sender_regrading.cpp
    void find_stale(const Events& events);
    void take_out_stale();
    void requeue();
    /// `added` is by tick, and then by id.
    void rebuild(PendingQueue& queue, std::span<const Loose> added);

    std::span<const Marked> list_marked();
    void take_marks();
    void queue_fresh();
    void tidy_queues();

    // sender_choice.cpp
    /// Adds the update to `due_` if it is due, and returns its size or else 0.
    std::uint32_t offer(PendingQueue& queue, const PendingQueue::Cursor& cursor);
    /// If few wait and all that is due fits, no order is needed. Returns whether that was so, and then leaves in
    /// `fresh_` what is not due.
    bool take_all(std::int64_t bytes);
    void score(Front& front) const;
    /// Offers the front's run, and moves it on. Returns the size of what is due.
    std::int64_t offer_run(Front& front, std::int64_t bytes);
    void choose(std::int64_t bytes, bool takes_first);
    /// Takes of `due_` by ascending id.
    void take_those_that_fit(std::int64_t bytes, bool takes_first);
    void take(const Due& due);
    void take(Slot slot, SentTable::Row row);

    Pool& pool_;
    const ViewInputs& inputs_;
    const World& world_;
    Outboxes& outboxes_;
    DeltaWriter& writer_;

    const View* view_ = nullptr;
    Outbox* outbox_ = nullptr;
    std::uint64_t tick_ = 0;
    /// The next player's table, which is loaded a little with each mark, and how many marks the last player had.
    std::span<const std::byte> ahead_;
    std::size_t marks_ = 0;

    Vector<Marked> marked_;
    /// Those that are pending from this tick, and the older ones that change queue.
    Vector<Loose> fresh_, moved_;
    Vector<PendingQueue::Cursor> kept_;
    Vector<IdentityId> ids_;
    Vector<Front> fronts_;
    Vector<Due> due_;
    Vector<Update> taken_;
};

}  // namespace purview::detail
