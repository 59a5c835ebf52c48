// What each player has yet to be sent of what it sees, and the marks that the next tick turns into that.
//
// Nothing is kept until a call uses updates. What is seen by then counts as sent on the last tick.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include "purview/traffic.hpp"
#include "views/pending_queue.hpp"
#include "views/player_views.hpp"
#include "views/sight.hpp"

namespace purview::detail {

struct alignas(cache_line) Outbox {
    explicit Outbox(Pool& pool) : pairs{pool}, queues{&pool}, stale{&pool}, focus{&pool}, unqueued{&pool} {}

    SentTable pairs;
    /// In ascending grade. None is empty between ticks.
    Vector<PendingQueue> queues;
    /// Identities that may be in the wrong queue, or belong in none.
    Vector<Slot> stale;
    /// Where it is not 1.
    std::pmr::unordered_map<Slot, std::uint32_t> focus;
    /// The pairs that became pending between ticks, and from which tick. A queue's word for one is left from before.
    std::pmr::unordered_map<Slot, std::uint64_t> unqueued;

    [[nodiscard]] std::uint32_t focus_on(Slot slot) const {
        if (focus.empty()) return 1;
        const auto found = focus.find(slot);
        return found == focus.end() ? 1 : found->second;
    }
    [[nodiscard]] bool is_pending(Slot slot) const {
        const SentTable::Row row = pairs.find(slot);
        return row != none && pairs.is_pending(row);
    }
    /// Whether a queue's word for the identity still counts.
    [[nodiscard]] bool is_queued(Slot slot) const { return is_pending(slot) && !unqueued.contains(slot); }

    /// Of a pending pair. It searches the queues.
    [[nodiscard]] std::uint64_t pending_from(Slot slot) const;

    /// The pair's grade may have changed.
    void regrade(Slot slot) {
        if (!queues.empty() && is_pending(slot)) stale.push_back(slot);
    }
    void exit(Slot slot);

    /// Calls `visit(slot, tick)` for each pending pair.
    template <class Visit>
    void for_each_pending(Visit visit) const {
        for (const auto& [slot, tick] : unqueued) visit(slot, tick);
        for (const PendingQueue& queue : queues) {
            for (auto cursor = queue.first(); cursor.slot != none; cursor = queue.next(cursor)) {
                if (is_queued(cursor.slot)) visit(cursor.slot, cursor.tick);
            }
        }
    }
};

/// `rule_set` is the one that applies to the identity.
inline Grade grade_of(const World& world, const Outbox& outbox, Slot slot, RuleSetSlot rule_set, unsigned tier) {
    const RuleSetSlot in_force = world.in_force(rule_set);
    const std::vector<Pace>& paces = world.rule_sets()[in_force].pace;
    const Pace pace = paces.empty() ? Pace{} : paces[std::min<std::size_t>(tier, paces.size() - 1)];
    return {std::uint64_t{world.traffic(slot).weight} * pace.weight * outbox.focus_on(slot), pace.interval};
}

class Outboxes {
public:
    /// For one tick: the lanes of a page with an identity that was marked, and with one whose grade may have changed.
    struct PageMarks {
        Mask changed = 0, regraded = 0;
    };

    Outboxes(Pool& pool, const ViewInputs& inputs, PlayerViews& views);

    [[nodiscard]] bool is_on() const { return is_on_; }
    void turn_on();
    Outbox& operator[](PlayerSlot player) { return outboxes_[player]; }
    const Outbox& operator[](PlayerSlot player) const { return outboxes_[player]; }

    // These follow the views and the world between ticks.

    /// The player is new, or its view has been emptied.
    void reset(PlayerSlot player);
    /// Only while it is on.
    void follow(PlayerSlot player, Slot slot, const PairState& before, const PairState& now);
    void note_weight(Slot slot) { reweighted_.push_back(slot); }
    void note_rules(const RuleSet* rules);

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

    // The tick.

    /// Comes once the lanes are in their places. Returns the pages whose holders must wake.
    std::span<const PageId> place_marks();
    [[nodiscard]] const PageMarks* page_marks() const { return page_marks_.data(); }
    [[nodiscard]] bool has_regraded_lanes() const { return any_regraded_; }
    [[nodiscard]] bool has_new_rules() const { return has_new_rules_; }
    void end_tick();

private:
    void place(std::span<const Slot> slots, Mask PageMarks::* mask);

    Pool& pool_;
    const ViewInputs& inputs_;
    PlayerViews& views_;
    bool is_on_ = false;
    /// Whether any rule set has had a pace, and whether one has changed since the last tick.
    bool has_paces_ = false, has_new_rules_ = false;
    bool any_regraded_ = false;

    Vector<Outbox> outboxes_;
    ChunkedArray<std::uint8_t> is_marked_;
    Vector<Slot> marked_, reweighted_;
    Vector<PageMarks> page_marks_;
    Vector<PageId> marked_pages_;
};

}  // namespace purview::detail
