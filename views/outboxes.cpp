#include "views/outboxes.hpp"

#include <algorithm>
#include <utility>

namespace purview::detail {

void Outbox::exit(Pool& pool, Slot slot) {
    const SentTable::Row row = pairs.find(slot);
    if (row.is_pending()) {
        edit_extras(pool).stale.push_back(slot);
        extras->unqueued.erase(slot);
    }
    pairs.erase(row);
    if (has_focus()) extras->focus.erase(slot);
}

std::uint64_t Outbox::pending_from(Slot slot, std::uint64_t now) const {
    if (!is_queued(slot)) return extras->unqueued.at(slot);
    if (const auto found = std::ranges::find(early, slot, &Early::slot); found != early.end())
        return found->pending_from(now);
    for (const PendingQueue& queue : queues) {
        for (auto cursor = queue.first(); cursor.slot != none; cursor = PendingQueue::next(cursor)) {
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
      paces_{&pool},
      is_marked_{pool},
      marked_{&pool},
      reweighted_{&pool},
      marks_{pool, inputs},
      reprioritized_{&pool},
      reprioritized_pages_{&pool} {}

void Outboxes::turn_on() {
    if (std::exchange(is_on_, true)) return;
    copy_paces(inherited);
    const RuleSets& rule_sets = inputs_.world.rule_sets();
    rule_sets.for_each([&](RuleSetId id, const RuleSet& /*rules*/) { copy_paces(rule_sets.find(id)); });
    outboxes_.reserve(inputs_.world.player_ids().slot_bound());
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

void Outboxes::turn_off() {
    for (const PlayerSlot player : views_.all()) reset(player);
    outboxes_.clear();
    end_tick();
    is_on_ = false;
}

void Outboxes::reset(PlayerSlot player) {
    if (!is_on_) return;
    while (outboxes_.size() <= player) outboxes_.emplace_back(pool_);
    for (PendingQueue& queue : outboxes_[player].queues) queue.clear(pool_);
    outboxes_[player] = Outbox{pool_};
}

void Outboxes::follow(PlayerSlot player, Slot slot, const PairState& before, const PairState& now) {
    Outbox& outbox = outboxes_[player];
    if (before.seen != now.seen) {
        now.seen ? outbox.pairs.add(slot, inputs_.ticks) : outbox.exit(pool_, slot);
    } else if (before.tier != now.tier) {
        outbox.reprioritize(pool_, slot);
    }
}

void Outboxes::copy_paces(RuleSetSlot rule_set) {
    const std::vector<Pace>& given = inputs_.world.rule_sets()[inputs_.world.in_force(rule_set)].pace;
    grow_to(paces_, pace_index(rule_set, limits::tiers) + 1);
    for (unsigned tier = 0; tier <= limits::tiers; ++tier)
        paces_[pace_index(rule_set, tier)] =
            given.empty() ? Pace{} : given[std::min<std::size_t>(tier, given.size() - 1)];
}

void Outboxes::note_rules(RuleSetSlot rule_set) {
    const RuleSet* const rules = inputs_.world.rules(rule_set);
    has_paces_ = has_paces_ || (rules != nullptr && !rules->pace.empty());
    has_new_rules_ = has_paces_;
    if (has_paces_) turn_on();
    if (is_on_) copy_paces(rule_set);
}

bool Outboxes::set_focus(PlayerSlot player, Slot slot, std::uint32_t focus) {
    Outbox& outbox = outboxes_[player];
    if (!outbox.pairs.find(slot).exists()) return false;
    if (outbox.focus_on(slot) == focus) return true;
    outbox.edit_extras(pool_).focus.erase(slot);
    if (focus != 1) outbox.extras->focus.emplace(slot, focus);
    outbox.reprioritize(pool_, slot);
    return true;
}

void Outboxes::put_back(PlayerSlot player, Slot slot, std::uint64_t since, std::uint64_t pending_from) {
    Outbox& outbox = outboxes_[player];
    const SentTable::Row row = outbox.pairs.find(slot);
    if (!row.exists()) return;
    const bool was_pending = row.is_pending();
    row.set(std::min(row.sent(), since), was_pending || pending_from != 0);
    if (was_pending || pending_from == 0) return;
    outbox.edit_extras(pool_).unqueued.emplace(slot, pending_from);
    views_.wake(player, wake::updates);
}

UpdateState Outboxes::describe(PlayerSlot player, Slot slot) const {
    const Outbox& outbox = outboxes_[player];
    const std::uint64_t ticks = inputs_.ticks;
    const Priority priority = priority_of(outbox, views_.view(player), slot);
    UpdateState state{.sent = outbox.pairs.find(slot).sent(),
                      .pending_from = is_marked(slot) ? ticks + 1 : 0,
                      .weight = priority.weight,
                      .interval = priority.interval,
                      .focus = outbox.focus_on(slot)};
    if (outbox.is_pending(slot)) state.pending_from = outbox.pending_from(slot, ticks);
    if (state.pending_from > ticks) {
        state.wait = UpdateWait::next_tick;
    } else if (state.pending_from != 0) {
        state.wait = ticks - state.sent < priority.interval ? UpdateWait::interval : UpdateWait::bandwidth;
    }
    return state;
}

void Outboxes::note_priorities(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        if (!inputs_.world.identity(slot).alive()) continue;
        const Place place = inputs_.index.lanes.place_of(slot);
        grow_to(reprioritized_, inputs_.index.pages.bound());
        if (reprioritized_[page_of(place)] == 0) reprioritized_pages_.push_back(page_of(place));
        reprioritized_[page_of(place)] |= bit_of(place);
    }
}

std::span<const PageId> Outboxes::place_marks() {
    // A new priority matters only to those with pending updates, who are awake. Whatever has got another rule set has
    // been touched.
    if (has_paces_) note_priorities(inputs_.world.touched());
    note_priorities(reweighted_);
    return marks_.place(marked_);
}

void Outboxes::end_tick() {
    for (const Slot slot : marked_) is_marked_[slot] = 0;
    for (const PageId page : reprioritized_pages_) reprioritized_[page] = 0;
    marks_.end_tick();
    clear_and_trim(marked_);
    clear_and_trim(reweighted_);
    reprioritized_pages_.clear();
    has_new_rules_ = false;
}

}  // namespace purview::detail
