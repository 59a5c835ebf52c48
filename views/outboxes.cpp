#include "views/outboxes.hpp"

#include <algorithm>
#include <utility>

namespace purview::detail {

void Outbox::exit(Slot slot) {
    const SentTable::Row row = pairs.find(slot);
    if (pairs.is_pending(row)) {
        stale.push_back(slot);
        unqueued.erase(slot);
    }
    pairs.erase(row);
    if (!focus.empty()) focus.erase(slot);
}

std::uint64_t Outbox::pending_from(Slot slot) const {
    if (const auto found = unqueued.find(slot); found != unqueued.end()) return found->second;
    for (const PendingQueue& queue : queues) {
        for (auto cursor = queue.first(); cursor.slot != none; cursor = queue.next(cursor)) {
            if (cursor.slot == slot) return cursor.tick;
        }
    }
    return 0;
}

Outboxes::Outboxes(Pool& pool, const ViewInputs& inputs, PlayerViews& views)
    : pool_{pool},
      inputs_{inputs},
      views_{views},
      outboxes_{&pool},
      is_marked_{pool},
      marked_{&pool},
      reweighted_{&pool},
      page_marks_{&pool},
      marked_pages_{&pool} {}

void Outboxes::turn_on() {
    if (std::exchange(is_on_, true)) return;
    Vector<Slot> seen{&pool_};
    for (const PlayerSlot player : views_.all()) {
        reset(player);
        seen.clear();
        views_.view(player).for_each_state(inputs_.index.pages, inputs_.now(), [&](Slot slot, const PairState& state) {
            if (state.seen) seen.push_back(slot);
        });
        outboxes_[player].pairs.fit(seen.size());
        for (const Slot slot : seen) outboxes_[player].pairs.add(slot, inputs_.ticks);
    }
}

void Outboxes::reset(PlayerSlot player) {
    if (!is_on_) return;
    while (outboxes_.size() <= player) outboxes_.emplace_back(pool_);
    outboxes_[player] = Outbox{pool_};
}

void Outboxes::follow(PlayerSlot player, Slot slot, const PairState& before, const PairState& now) {
    Outbox& outbox = outboxes_[player];
    if (before.seen != now.seen) {
        now.seen ? outbox.pairs.add(slot, inputs_.ticks) : outbox.exit(slot);
    } else if (before.tier != now.tier) {
        outbox.regrade(slot);
    }
}

void Outboxes::note_rules(const RuleSet* rules) {
    has_paces_ = has_paces_ || (rules != nullptr && !rules->pace.empty());
    has_new_rules_ = has_paces_;
    if (has_paces_) turn_on();
}

bool Outboxes::set_focus(PlayerSlot player, Slot slot, std::uint32_t focus) {
    Outbox& outbox = outboxes_[player];
    if (outbox.pairs.find(slot) == none) return false;
    if (outbox.focus_on(slot) == focus) return true;
    outbox.focus.erase(slot);
    if (focus != 1) outbox.focus.emplace(slot, focus);
    outbox.regrade(slot);
    return true;
}

void Outboxes::put_back(PlayerSlot player, Slot slot, std::uint64_t since, std::uint64_t pending_from) {
    Outbox& outbox = outboxes_[player];
    const SentTable::Row row = outbox.pairs.find(slot);
    if (row == none) return;
    const bool was_pending = outbox.pairs.is_pending(row);
    outbox.pairs.set(row, std::min(outbox.pairs.sent(row), since), was_pending || pending_from != 0);
    if (was_pending || pending_from == 0) return;
    outbox.unqueued.emplace(slot, pending_from);
    views_.wake(player, wake::updates);
}

UpdateState Outboxes::describe(PlayerSlot player, Slot slot) const {
    const Outbox& outbox = outboxes_[player];
    const std::uint64_t ticks = inputs_.ticks;
    const unsigned tier = views_.view(player).state_of(inputs_.index, slot, inputs_.now()).tier;
    const Grade grade = grade_of(inputs_.world, outbox, slot, inputs_.world.identity(slot).rule_set, tier);
    UpdateState state{.sent = outbox.pairs.sent(outbox.pairs.find(slot)),
                      .pending_from = is_marked(slot) ? ticks + 1 : 0,
                      .weight = grade.weight,
                      .interval = grade.interval,
                      .focus = outbox.focus_on(slot)};
    if (outbox.is_pending(slot)) state.pending_from = outbox.pending_from(slot);
    if (state.pending_from > ticks) {
        state.wait = UpdateWait::next_tick;
    } else if (state.pending_from != 0) {
        state.wait = ticks - state.sent < grade.interval ? UpdateWait::interval : UpdateWait::bandwidth;
    }
    return state;
}

void Outboxes::place(std::span<const Slot> slots, Mask PageMarks::* mask) {
    const bool all_alive = inputs_.world.despawned().empty();
    for (const Slot slot : slots) {
        if (!all_alive && !inputs_.world.identity(slot).alive()) continue;
        const Place place = inputs_.index.lanes.place_of(slot);
        PageMarks& marks = page_marks_[page_of(place)];
        if ((marks.changed | marks.regraded) == 0) marked_pages_.push_back(page_of(place));
        marks.*mask |= bit_of(place);
    }
}

std::span<const PageId> Outboxes::place_marks() {
    grow_to(page_marks_, inputs_.index.pages.bound());
    place(marked_, &PageMarks::changed);
    // A new grade matters only to those with pending updates, who are awake.
    const std::size_t changed_pages = marked_pages_.size();
    // Whatever has got another rule set has been touched.
    const std::span<const Slot> touched = has_paces_ ? inputs_.world.touched() : std::span<const Slot>{};
    place(touched, &PageMarks::regraded);
    place(reweighted_, &PageMarks::regraded);
    any_regraded_ = !touched.empty() || !reweighted_.empty();
    return std::span{marked_pages_}.first(changed_pages);
}

void Outboxes::end_tick() {
    for (const Slot slot : marked_) is_marked_[slot] = 0;
    for (const PageId page : marked_pages_) page_marks_[page] = {};
    clear_and_trim(marked_);
    clear_and_trim(reweighted_);
    marked_pages_.clear();
    has_new_rules_ = false;
}

}  // namespace purview::detail
