// What each player has yet to be sent of what it sees, and the marks that the next tick turns into that.
//
// Nothing is kept until a call uses updates. What is seen by then counts as sent on the last tick.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>

#include "purview/traffic.hpp"
#include "views/marks.hpp"
#include "views/pending_queue.hpp"
#include "views/player_views.hpp"
#include "views/sight.hpp"

namespace purview::detail {

/// A rule set and one of its tiers. See `Outboxes::paces`.
using PaceIndex = std::uint32_t;
constexpr PaceIndex pace_index(RuleSetSlot rule_set, unsigned tier) {
    return static_cast<PaceIndex>((rule_set * (limits::tiers + 1)) + tier);
}

/// A pending pair that has waited only for its interval.
struct Early {
    Slot slot;
    PaceIndex pace;
    /// The low bits of the tick from which it is pending. No interval is long enough to need more.
    std::uint32_t low;

    [[nodiscard]] std::uint64_t pending_from(std::uint64_t now) const {
        return now - (static_cast<std::uint32_t>(now) - low);
    }
};

/// What most outboxes seldom need.
struct OutboxExtras {
    explicit OutboxExtras(Pool& pool) : stale{&pool}, focus{&pool}, unqueued{&pool} {}

    /// Identities whose entries in `early` or a queue may be wrong, or left over.
    Vector<Slot> stale;
    /// Where it is not 1.
    std::pmr::unordered_map<Slot, std::uint32_t> focus;
    /// The pairs that became pending between ticks, and from which tick. Any other entry for one is left from before.
    std::pmr::unordered_map<Slot, std::uint64_t> unqueued;
};

/// A pending pair is in one of `early`, `queues` and `OutboxExtras::unqueued`.
struct alignas(cache_line) Outbox {
    explicit Outbox(Pool& pool) : pairs{pool}, early{&pool}, queues{&pool} {}

    SentTable pairs;
    /// How many updates the queues hold.
    std::size_t queued = 0;
    /// A few, by tick, and none earlier than any in a queue. They spare a player whose updates all fit the queues.
    Vector<Early> early;
    /// In ascending priority.
    Vector<PendingQueue> queues;
    std::unique_ptr<OutboxExtras> extras;

    OutboxExtras& edit_extras(Pool& pool) {
        if (!extras) extras = std::make_unique<OutboxExtras>(pool);
        return *extras;
    }
    [[nodiscard]] bool has_entries() const { return queued > 0 || !early.empty(); }
    [[nodiscard]] bool has_focus() const { return extras && !extras->focus.empty(); }
    [[nodiscard]] std::uint32_t focus_on(Slot slot) const {
        if (!has_focus()) return 1;
        const auto found = extras->focus.find(slot);
        return found == extras->focus.end() ? 1 : found->second;
    }
    [[nodiscard]] bool is_pending(Slot slot) const {
        const SentTable::Row row = pairs.find(slot);
        return row.exists() && row.is_pending();
    }
    /// Whether the identity's entry in a queue, or in `early`, still counts.
    [[nodiscard]] bool is_queued(Slot slot) const {
        return is_pending(slot) && !(extras && extras->unqueued.contains(slot));
    }

    /// Of a pending pair. It searches the queues. `now` counts the ticks that have ended.
    [[nodiscard]] std::uint64_t pending_from(Slot slot, std::uint64_t now) const;

    /// The pair's priority may have changed.
    void reprioritize(Pool& pool, Slot slot) {
        if (has_entries() && is_pending(slot)) edit_extras(pool).stale.push_back(slot);
    }
    void exit(Pool& pool, Slot slot);

    /// Calls `visit(slot, tick)` for each pending pair.
    template <class Visit>
    void for_each_pending(std::uint64_t now, Visit visit) const {
        if (extras) {
            for (const auto& [slot, tick] : extras->unqueued) visit(slot, tick);
        }
        for (const Early& one : early) {
            if (is_queued(one.slot)) visit(one.slot, one.pending_from(now));
        }
        for (const PendingQueue& queue : queues) {
            for (auto cursor = queue.first(); cursor.slot != none; cursor = PendingQueue::next(cursor)) {
                if (is_queued(cursor.slot)) visit(cursor.slot, cursor.tick);
            }
        }
    }
};

class Outboxes {
public:
    Outboxes(Pool& pool, const ViewInputs& inputs, PlayerViews& views);

    [[nodiscard]] bool is_on() const { return is_on_; }
    void turn_on();
    /// Takes back the `turn_on` of a call that was then refused.
    void turn_off();
    Outbox& operator[](PlayerSlot player) { return outboxes_[player]; }
    const Outbox& operator[](PlayerSlot player) const { return outboxes_[player]; }

    // These follow the views and the world between ticks.

    /// The player is new, or its view has been emptied.
    void reset(PlayerSlot player);
    /// Only while it is on.
    void follow(PlayerSlot player, Slot slot, const PairState& before, const PairState& now);
    void note_weight(Slot slot) { reweighted_.push_back(slot); }
    void note_rules(RuleSetSlot rule_set);

    // These need it to be on.

    void mark(Slot slot) {
        if (std::exchange(is_marked_.edit(slot), std::uint8_t{1}) == 0) marked_.push_back(slot);
    }
    /// Returns whether the player sees the identity.
    bool set_focus(PlayerSlot player, Slot slot, std::uint32_t focus);
    /// Lowers `sent` to `since` if the pair is seen. With a tick other than 0, it is pending from then if it is not
    /// yet.
    void put_back(PlayerSlot player, Slot slot, std::uint64_t since, std::uint64_t pending_from);

    [[nodiscard]] bool is_marked(Slot slot) const { return is_marked_.get(slot) != 0; }
    /// Since the last tick. Some may have been despawned.
    [[nodiscard]] std::span<const Slot> marked() const { return marked_; }
    /// The player must see the identity.
    [[nodiscard]] UpdateState describe(PlayerSlot player, Slot slot) const;

    /// By `PaceIndex`.
    [[nodiscard]] const Pace* paces() const { return paces_.data(); }
    /// The view must have the identity.
    [[nodiscard]] PaceIndex pace_of(const View& view, Slot slot) const {
        return pace_index(inputs_.world.identity(slot).rule_set,
                          view.state_of(inputs_.index, slot, inputs_.now()).tier);
    }
    [[nodiscard]] Priority priority_of(const Outbox& outbox, Slot slot, std::uint64_t weight, PaceIndex index) const {
        return {weight * paces_[index].weight * outbox.focus_on(slot), paces_[index].interval};
    }
    [[nodiscard]] Priority priority_of(const Outbox& outbox, const View& view, Slot slot) const {
        return priority_of(outbox, slot, inputs_.world.traffic(slot).weight, pace_of(view, slot));
    }

    // The tick.

    /// Comes once the lanes are in their places. Returns the pages whose holders must wake.
    std::span<const PageId> place_marks();
    Marks& marks() { return marks_; }
    /// By page, the lanes with an identity whose priority may have changed. Empty if there are none.
    [[nodiscard]] std::span<const Mask> reprioritized() const {
        return std::span{reprioritized_}.first(reprioritized_pages_.empty() ? 0 : reprioritized_.size());
    }
    [[nodiscard]] bool has_new_rules() const { return has_new_rules_; }
    void end_tick();

private:
    void copy_paces(RuleSetSlot rule_set);
    void note_priorities(std::span<const Slot> slots);

    Pool& pool_;
    const ViewInputs& inputs_;
    PlayerViews& views_;
    bool is_on_ = false;
    /// Whether any rule set has had a pace, and whether one has changed since the last tick.
    bool has_paces_ = false, has_new_rules_ = false;

    Vector<Outbox> outboxes_;
    /// Empty until it is on.
    Vector<Pace> paces_;
    ChunkedArray<std::uint8_t, Slot> is_marked_;
    Vector<Slot> marked_, reweighted_;
    Marks marks_;
    Vector<Mask> reprioritized_;
    Vector<PageId> reprioritized_pages_;
};

}  // namespace purview::detail
