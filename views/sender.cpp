#include "views/sender.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace purview::detail {

Sender::Sender(Pool& pool, const ViewInputs& inputs, Outboxes& outboxes, DeltaWriter& writer)
    : pool_{pool},
      inputs_{inputs},
      world_{inputs.world},
      outboxes_{outboxes},
      writer_{writer},
      marked_{&pool},
      fresh_{&pool},
      moved_{&pool},
      kept_{&pool},
      ids_{&pool},
      fronts_{&pool},
      taken_{&pool} {}

bool Sender::send(PlayerSlot player, const View& view, Events& events) {
    view_ = &view;
    outbox_ = &outboxes_[player];
    tick_ = inputs_.ticks + 1;
    fresh_.clear();
    taken_.clear();

    const Bandwidth& bandwidth = world_.settings(player).bandwidth;
    std::uint64_t spent = follow_exits(events) * std::uint64_t{bandwidth.exit_bytes};
    std::size_t entries = 0;
    for (const Event& event : events.entered) {
        event.for_each_slot([&](Slot slot) {
            spent += world_.traffic(slot).spawn_bytes;
            ++entries;
        });
    }
    const std::int64_t bytes = bandwidth.bytes ? std::int64_t{*bandwidth.bytes} - static_cast<std::int64_t>(spent)
                                               : std::numeric_limits<std::int64_t>::max();

    if (!outbox_->queues.empty()) find_stale(events);
    if (!outbox_->stale.empty() || !outbox_->unqueued.empty() || outboxes_.has_new_rules()) requeue();
    if (!outboxes_.marked().empty()) take_marks();
    const bool is_easy = all_fit(bytes);
    queue_fresh(is_easy);
    if (!is_easy) choose(bytes, entries == 0);
    events.updates = writer_.write_updates(taken_, is_easy);

    // Only now, since a mark is not for what enters.
    outbox_->pairs.fit(entries);
    for (const Event& event : events.entered) event.for_each_slot([&](Slot slot) { outbox_->pairs.add(slot, tick_); });
    return !outbox_->queues.empty();
}

std::size_t Sender::follow_exits(const Events& events) {
    const std::size_t before = outbox_->pairs.size();
    for (const Slot slot : events.despawned) outbox_->exit(slot);
    for (const Event& event : events.exited) event.for_each_slot([&](Slot slot) { outbox_->exit(slot); });
    return before - outbox_->pairs.size() + events.unknown_ids.size();
}

Grade Sender::grade_now(Slot slot) const {
    const unsigned tier = view_->state_of(inputs_.index, slot, inputs_.now()).tier;
    return grade_of(world_, *outbox_, slot, world_.identity(slot).rule_set, tier);
}

PendingQueue& Sender::queue_for(const Grade& grade) {
    Vector<PendingQueue>& queues = outbox_->queues;
    // Counting has no branch to mispredict, and most games have few grades.
    constexpr std::size_t few = 16;
    auto place = queues.begin();
    if (queues.size() <= few) {
        for (const PendingQueue& queue : queues) place += queue.grade.weight < grade.weight ? 1 : 0;
        while (place != queues.end() && place->grade < grade) ++place;
    } else {
        place = std::partition_point(place, queues.end(), [&](const PendingQueue& one) { return one.grade < grade; });
    }
    return place != queues.end() && place->grade == grade ? *place : *queues.insert(place, PendingQueue{pool_, grade});
}

std::span<const Sender::Marked> Sender::list_marked() {
    grow_to(marked_, outboxes_.marked().size());
    const Outboxes::PageMarks* const marks = outboxes_.page_marks();
    const SentTable& pairs = outbox_->pairs;
    std::size_t count = 0;
    for (std::uint32_t at = 0; at < view_->pages.size(); ++at) {
        const PageView& held = view_->pages[at];
        const Mask lanes = marks[held.page].changed & (held.seen | held.column(&Columns::split));
        if (lanes == 0) continue;
        const Page& page = inputs_.index.pages[held.page];
        const auto add = [&](Slot slot, unsigned lane) {
            pairs.prefetch(slot);
            marked_[count++] = {slot, place_at(at, lane)};
        };
        if (!page.has_any(set_of(Trait::bundle))) {
            for_each_lane(lanes, [&](unsigned lane) { add(page.slot(lane), lane); });
            continue;
        }
        for_each_lane(lanes, [&](unsigned lane) {
            page.for_each_member(lane, [&](Slot slot) {
                if (outboxes_.is_marked(slot)) add(slot, lane);
            });
        });
    }
    return {marked_.data(), count};
}

void Sender::take_marks() {
    SentTable& pairs = outbox_->pairs;
    std::array<SentTable::Row, page_lanes> rows;
    for (std::span<const Marked> left = list_marked(); !left.empty();) {
        const std::span<const Marked> some = left.first(std::min(left.size(), rows.size()));
        left = left.subspan(some.size());
        const Mask idle = mask_of(some.size(), [&](unsigned nth) {
            const SentTable::Row row = rows[nth] = pairs.find(some[nth].slot);
            return row != none && !pairs.is_pending(row);
        });
        for_each_lane(idle, [&](unsigned nth) {
            const auto [slot, place] = some[nth];
            const PageView& held = view_->pages[page_of(place)];
            unsigned tier = 0;
            if (held.columns != nullptr) {
                const bool is_split = has_lane(held.columns->split, lane_of(place));
                tier = is_split ? view_->pair(slot)->state.tier : held.columns->tiers.of(lane_of(place));
            }
            const RuleSetSlot rule_set = inputs_.index.pages[held.page].rule_set_of(lane_of(place));
            fresh_.push_back({grade_of(world_, *outbox_, slot, rule_set, tier), tick_, slot, rows[nth]});
        });
    }
}

bool Sender::all_fit(std::int64_t bytes) const {
    if (!outbox_->queues.empty()) return false;
    for (const Loose& one : fresh_) bytes -= world_.traffic(one.slot).update_bytes;
    return bytes >= 0;
}

void Sender::queue_fresh(bool sends_due) {
    if (fresh_.empty()) return;
    ids_.resize(fresh_.size());
    std::ranges::transform(fresh_, ids_.begin(), [&](const Loose& one) { return world_.identity_ids()[one.slot]; });
    std::uint64_t index_mask = 0;
    for (const std::uint64_t word : writer_.sort_by_id(ids_, index_mask)) {
        const Loose& one = fresh_[word & index_mask];
        if (sends_due && tick_ - outbox_->pairs.sent(one.row) >= one.grade.interval) {
            take(ids_[word & index_mask], one.row);
        } else {
            outbox_->pairs.set_pending(one.row);
            queue_for(one.grade).append(one.slot, tick_);
        }
    }
}

inline bool Sender::seat(Front& front, PendingQueue::Cursor cursor) const {
    const Grade& grade = front.queue->grade;
    for (; cursor.slot != none; cursor = front.queue->next(cursor)) {
        front.row = outbox_->pairs.find(cursor.slot);
        if (tick_ - outbox_->pairs.sent(front.row) < grade.interval) continue;
        constexpr unsigned low_bits = 20;
        constexpr std::uint64_t low_mask = (1U << low_bits) - 1;
        const std::uint64_t waited = tick_ - cursor.tick + 1, low = grade.weight * (waited & low_mask);
        front.score_high = (grade.weight * (waited >> low_bits)) + (low >> low_bits);
        front.score_low = low & low_mask;
        front.id = world_.identity_ids()[cursor.slot];
        front.cursor = cursor;
        return true;
    }
    return false;
}

void Sender::choose(std::int64_t bytes, bool takes_first) {
    fronts_.clear();
    for (PendingQueue& queue : outbox_->queues) {
        fronts_.emplace_back().queue = &queue;
        if (!seat(fronts_.back(), queue.first())) fronts_.pop_back();
    }
    const auto later = [](const Front& a, const Front& b) { return a.comes_after(b); };
    std::ranges::make_heap(fronts_, later);
    for (bool fits = true; fits && !fronts_.empty();) {
        std::ranges::pop_heap(fronts_, later);
        Front& best = fronts_.back();
        bool has_more = true;
        // A queue tends to have several in a row.
        while (has_more && (fronts_.size() == 1 || !best.comes_after(fronts_.front()))) {
            bytes -= world_.traffic(best.cursor.slot).update_bytes;
            fits = bytes >= 0 || (takes_first && taken_.empty());
            if (!fits) break;
            take(best.id, best.row);
            best.queue->remove(best.cursor);
            has_more = seat(best, best.queue->next(best.cursor));
        }
        has_more ? void(std::ranges::push_heap(fronts_, later)) : fronts_.pop_back();
    }
    tidy_queues();
}

void Sender::take(IdentityId id, SentTable::Row row) {
    taken_.push_back({id, outbox_->pairs.sent(row)});
    outbox_->pairs.set(row, tick_, false);
}

void Sender::tidy_queues() {
    std::erase_if(outbox_->queues, [](const PendingQueue& queue) { return queue.empty(); });
    for (PendingQueue& queue : outbox_->queues) {
        queue.tidy();
        if (queue.is_sparse()) rebuild(queue, {});
    }
}

}  // namespace purview::detail
