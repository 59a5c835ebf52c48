// The last stage of a view: which of the pending updates the player gets on this tick.
//
// Only the marks on a view's pages are looked at. If all that is due fits, no order is needed.
// Otherwise each pair joins the queue of its priority. A queue is in the order of score, so a merge of their fronts
// gives the exact order, and stops when the bytes are spent.
#pragma once

#include <array>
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
    /// A list that is written past its end, and then keeps the item or not, which takes no branch.
    template <class Item>
    struct List {
        Vector<Item> room;
        std::size_t size = 0;

        /// Returns the end, which has room for so many more.
        Item* extend(std::size_t more) {
            grow_to(room, size + more);
            return room.data() + size;
        }
        void end_at(const Item* end) { size = static_cast<std::size_t>(end - room.data()); }
        void push(const Item& item) {
            *extend(1) = item;
            ++size;
        }
        std::span<Item> items() { return {room.data(), size}; }
    };

    /// A marked identity in a lane that the player may see.
    struct Marked {
        const Mark* mark = nullptr;
        const Columns* columns = nullptr;
        SentTable::Row row;
    };
    /// A pending update that is in no queue.
    struct Loose {
        SentTable::Row row;
        IdentityId id;
        std::uint32_t update_bytes = 0, weight = 0;
        PaceIndex pace = 0;
        /// For how many ticks before this one it has been pending.
        std::uint32_t waited = 0;
    };
    /// One that is on its way to another queue.
    struct Moved {
        Priority priority;
        std::uint64_t tick = 0;
        Slot slot = none;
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
        std::uint32_t* word = nullptr;
        SentTable::Row row;
    };

    /// What the tick's entries and exits leave of the player's bytes. It counts the identities that enter.
    std::int64_t follow_events(const Events& events, const Bandwidth& bandwidth, std::size_t& entries);
    void prefetch_fronts() const;
    /// Starts loading one more line of `ahead_`. All at once, they would stall the core.
    void load_ahead() {
        if (ahead_.empty()) return;
        prefetch(ahead_.data());
        ahead_ = ahead_.subspan(cache_line);
    }
    PendingQueue& queue_for(const Priority& priority);

    // sender_requeue.cpp
    void find_stale(const Events& events);
    void take_out_stale();
    void requeue();
    /// `added` is by tick, and then by id.
    void rebuild(PendingQueue& queue, std::span<const Moved> added);

    [[nodiscard]] Loose describe(Slot slot, PaceIndex pace, std::uint32_t waited) const;
    void take_early();
    void take_resent();
    std::span<Marked> list_marked();
    /// Leaves those that the player has, and that are not pending yet.
    std::span<Marked> keep_new(std::span<Marked> marked);
    void take_marks();
    void keep_early();
    void queue_loose();
    void tidy_queues();

    // sender_choice.cpp
    /// Adds the update to `due_` if it is due, and returns its size or else 0.
    std::uint32_t offer(PendingQueue& queue, const PendingQueue::Cursor& cursor);
    /// If few are queued and all that is due fits, no order is needed. Returns whether that was so, and then leaves in
    /// `loose_` what is not due.
    bool take_all(std::int64_t bytes);
    void take_loose();
    void score(Front& front) const;
    /// Offers the front's run, and moves it on. Returns the size of what is due.
    std::int64_t offer_run(Front& front, std::int64_t bytes);
    void choose(std::int64_t bytes, bool takes_first);
    /// Takes of `due_` by ascending id.
    void take_those_that_fit(std::int64_t bytes, bool takes_first);
    void take(const Due& due);

    Pool& pool_;
    const ViewInputs& inputs_;
    const World& world_;
    Outboxes& outboxes_;
    DeltaWriter& writer_;

    const View* view_ = nullptr;
    Outbox* outbox_ = nullptr;
    std::uint64_t tick_ = 0;
    /// What is left to load of the next player's table, and how many marks the last player had.
    std::span<const std::byte> ahead_;
    std::size_t marks_ = 0;
    /// By a hash of a priority, where its queue last was. Most players have the same queues.
    std::array<std::uint8_t, 256> queue_hints_{};

    Vector<Marked> marked_;
    /// By tick.
    List<Loose> loose_;
    Vector<Moved> moved_;
    Vector<PendingQueue::Cursor> kept_;
    Vector<IdentityId> ids_;
    Vector<Front> fronts_;
    /// Of `fronts_`, with the highest score on top.
    Vector<Front*> heap_;
    List<Due> due_;
    List<Update> taken_;
};

}  // namespace purview::detail
