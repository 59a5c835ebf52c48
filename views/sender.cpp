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
      due_{&pool},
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

    if (outbox_->queued > 0) find_stale(events);
    if (!outbox_->stale.empty() || !outbox_->unqueued.empty() || outboxes_.has_new_rules()) requeue();
    if (!outboxes_.marked().empty() && outbox_->pairs.size() > 0) take_marks();
    if (outbox_->queued + fresh_.size() > 0) {
        const bool has_taken_all = take_all(bytes);
        queue_fresh();
        if (!has_taken_all) choose(bytes, entries == 0);
        tidy_queues();
        events.updates = writer_.write_updates(taken_);
    }

    // Only now, since a mark is not for what enters.
    outbox_->pairs.fit(entries);
    for (const Event& event : events.entered) event.for_each_slot([&](Slot slot) { outbox_->pairs.add(slot, tick_); });
    return outbox_->queued > 0;
}

void Sender::look_ahead(std::span<const PlayerSlot> next) {
    constexpr std::size_t most_queues = 16;
    const auto queues_of = [&](PlayerSlot player) {
        const Outbox& outbox = outboxes_[player];
        return std::span{outbox.queues}.first(std::min(outbox.queued > 0 ? most_queues : 0, outbox.queues.size()));
    };
    if (next.size() > 3) prefetch_range(&outboxes_[next[3]], sizeof(Outbox));
    if (next.size() > 2) prefetch_range(queues_of(next[2]).data(), queues_of(next[2]).size_bytes());
    ahead_ = {};
    if (next.size() < 2) return;
    std::ranges::for_each(queues_of(next[1]), &PendingQueue::prefetch);
    // Where marks would touch much of a table, it comes sooner whole and in order.
    if (const auto table = outboxes_[next[1]].pairs.memory(); table.size() <= 3 * cache_line * marks_) ahead_ = table;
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
    return place != queues.end() && place->grade == grade ? *place : *queues.insert(place, PendingQueue{grade});
}

std::span<const Sender::Marked> Sender::list_marked() {
    grow_to(marked_, outboxes_.marked().size());
    const Outboxes::PageMarks* const marks = outboxes_.page_marks();
    const SentTable& pairs = outbox_->pairs;
    const bool has_pairs = view_->extras != nullptr;
    std::size_t count = 0;
    for (std::uint32_t at = 0; at < view_->pages.size(); ++at) {
        const PageView& held = view_->pages[at];
        const Mask lanes = marks[held.page].changed & (held.seen | (has_pairs ? held.column(&Columns::split) : 0));
        if (lanes == 0) continue;
        prefetch(held.columns);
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
    marks_ = count;
    return {marked_.data(), count};
}

void Sender::take_marks() {
    const SentTable& pairs = outbox_->pairs;
    std::size_t loaded = 0;
    const auto load_ahead = [&loaded, ahead = ahead_] {
        prefetch(ahead.data(), std::min(loaded, ahead.size()));
        loaded += cache_line;
    };
    for (std::span<const Marked> left = list_marked(); !left.empty();) {
        const std::span<const Marked> some = left.first(std::min<std::size_t>(left.size(), page_lanes));
        left = left.subspan(some.size());
        const Mask idle = mask_of(some.size(), [&](unsigned nth) {
            load_ahead();
            return !pairs.is_surely_pending(some[nth].slot);
        });
        for_each_lane(idle, [&](unsigned nth) {
            load_ahead();
            load_ahead();
            const auto [slot, place] = some[nth];
            const SentTable::Row row = pairs.find(slot);
            if (row == none || pairs.is_pending(row)) return;
            const PageView& held = view_->pages[page_of(place)];
            unsigned tier = 0;
            if (held.columns != nullptr) {
                const bool is_split = has_lane(held.columns->split, lane_of(place));
                tier = is_split ? view_->pair(slot)->state.tier : held.columns->tiers.of(lane_of(place));
            }
            const RuleSetSlot rule_set = inputs_.index.pages[held.page].rule_set_of(lane_of(place));
            fresh_.push_back({grade_of(world_, *outbox_, slot, rule_set, tier), tick_, slot, row});
        });
    }
}

void Sender::queue_fresh() {
    const auto add = [&](const Loose& one) {
        outbox_->pairs.set_pending(one.row);
        queue_for(one.grade).append(pool_, one.slot, tick_);
    };
    if (fresh_.size() <= PendingQueue::longest_unsorted) return void(std::ranges::for_each(fresh_, add));
    ids_.resize(fresh_.size());
    std::ranges::transform(fresh_, ids_.begin(), [&](const Loose& one) { return world_.identity_ids()[one.slot]; });
    std::uint64_t index_mask = 0;
    for (const std::uint64_t word : writer_.sort_by_id(ids_, index_mask)) add(fresh_[word & index_mask]);
}

// A few empty queues stay, since their grades tend to come again.
void Sender::tidy_queues() {
    constexpr std::size_t most_kept = 16;
    outbox_->queued = 0;
    for (PendingQueue& queue : outbox_->queues) {
        queue.tidy(pool_);
        if (queue.is_sparse()) rebuild(queue, {});
        outbox_->queued += queue.size();
    }
    if (outbox_->queues.size() > most_kept)
        std::erase_if(outbox_->queues, [](const PendingQueue& queue) { return queue.size() == 0; });
}

}  // namespace purview::detail
