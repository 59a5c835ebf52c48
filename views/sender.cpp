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
      loose_{Vector<Loose>{&pool}},
      moved_{&pool},
      kept_{&pool},
      ids_{&pool},
      fronts_{&pool},
      heap_{&pool},
      due_{Vector<Due>{&pool}},
      taken_{Vector<Update>{&pool}} {}

bool Sender::send(PlayerSlot player, const View& view, Events& events) {
    view_ = &view;
    outbox_ = &outboxes_[player];
    tick_ = inputs_.ticks + 1;
    loose_.size = taken_.size = 0;

    std::size_t entries = 0;
    const std::int64_t bytes = follow_events(events, world_.settings(player).bandwidth, entries);
    if (outbox_->has_entries()) find_stale(events);
    const OutboxExtras* const extras = outbox_->extras.get();
    const bool has_unqueued = extras != nullptr && !extras->unqueued.empty();
    if (has_unqueued || (extras != nullptr && !extras->stale.empty()) ||
        (outboxes_.has_new_rules() && outbox_->has_entries()))
        requeue();
    take_early();
    if (has_unqueued) take_resent();
    if (outbox_->queued > 0) prefetch_fronts();
    if (outboxes_.marks().size() > 0 && outbox_->pairs.size() > 0) take_marks();
    if (outbox_->queued + loose_.size > 0) {
        if (take_all(bytes)) {
            keep_early();
        } else {
            queue_loose();
            choose(bytes, entries == 0);
        }
        if (outbox_->queued > 0) tidy_queues();
        events.updates = writer_.write_updates(taken_.items());
    }

    prefetch_range(ahead_.data(), ahead_.size());

    // Only now, since a mark is not for what enters.
    outbox_->pairs.fit(entries);
    for (const Event& event : events.entered) event.for_each_slot([&](Slot slot) { outbox_->pairs.add(slot, tick_); });
    return outbox_->has_entries();
}

void Sender::look_ahead(std::span<const PlayerSlot> next) {
    constexpr std::size_t most_queues = 16;
    const auto queues_of = [&](PlayerSlot player) {
        const Outbox& outbox = outboxes_[player];
        return std::span{outbox.queues}.first(std::min(outbox.queued > 0 ? most_queues : 0, outbox.queues.size()));
    };
    if (next.size() > 3) {
        prefetch_range(&outboxes_[next[3]], sizeof(Outbox));
        prefetch(&world_.settings(next[3]).bandwidth);
    }
    if (next.size() > 2) {
        prefetch(outboxes_[next[2]].extras.get());
        prefetch_range(queues_of(next[2]).data(), queues_of(next[2]).size_bytes());
        if (const Vector<Early>& early = outboxes_[next[2]].early; !early.empty())
            prefetch_range(early.data(), 2 * cache_line);
    }
    ahead_ = {};
    std::ranges::for_each(queues_of(next[0]), &PendingQueue::prefetch_further);
    if (next.size() < 2) return;
    std::ranges::for_each(queues_of(next[1]), &PendingQueue::prefetch);
    for (const Early& one : outboxes_[next[1]].early) world_.prefetch_traffic(one.slot);
    // Where marks would touch much of a table, it comes sooner whole and in order.
    if (const auto table = outboxes_[next[1]].pairs.memory(); table.size() <= 3 * cache_line * marks_) ahead_ = table;
}

// Their sizes and ids arrive while the marks are taken.
void Sender::prefetch_fronts() const {
    constexpr std::size_t most = 64;
    const std::size_t each = most / outbox_->queues.size();
    for (const PendingQueue& queue : std::span{outbox_->queues}.first(each > 0 ? outbox_->queues.size() : 0)) {
        auto cursor = queue.first();
        for (std::size_t count = 0; count < each && cursor.slot != none; ++count, cursor = PendingQueue::next(cursor))
            world_.prefetch_traffic(cursor.slot);
    }
}

std::int64_t Sender::follow_events(const Events& events, const Bandwidth& bandwidth, std::size_t& entries) {
    const std::size_t before = outbox_->pairs.size();
    for (const Slot slot : events.despawned) outbox_->exit(pool_, slot);
    for (const Event& event : events.exited) event.for_each_slot([&](Slot slot) { outbox_->exit(pool_, slot); });
    std::uint64_t spent = (before - outbox_->pairs.size() + events.unknown_ids.size()) * bandwidth.exit_bytes;
    for (const Event& event : events.entered) {
        event.for_each_slot([&](Slot slot) {
            spent += world_.traffic(slot).spawn_bytes;
            ++entries;
        });
    }
    return bandwidth.bytes ? std::int64_t{*bandwidth.bytes} - static_cast<std::int64_t>(spent)
                           : std::numeric_limits<std::int64_t>::max();
}

PendingQueue& Sender::queue_for(const Priority& priority) {
    Vector<PendingQueue>& queues = outbox_->queues;
    std::uint8_t& hint = queue_hints_[scramble(priority.weight + (std::uint64_t{priority.interval} << 40U)) >> 56U];
    if (hint < queues.size() && queues[hint].priority == priority) [[likely]]
        return queues[hint];
    auto place = std::partition_point(queues.begin(), queues.end(),
                                      [&](const PendingQueue& one) { return one.priority < priority; });
    if (place == queues.end() || place->priority != priority) place = queues.insert(place, PendingQueue{priority});
    hint = static_cast<std::uint8_t>(place - queues.begin());
    return *place;
}

inline Sender::Loose Sender::describe(Slot slot, PaceIndex pace, std::uint32_t waited) const {
    const Traffic traffic = world_.traffic(slot);
    return {
        outbox_->pairs.finder()(slot), world_.identity_ids()[slot], traffic.update_bytes, traffic.weight, pace, waited};
}

void Sender::take_early() {
    const auto now = static_cast<std::uint32_t>(tick_);
    Loose* next = loose_.extend(outbox_->early.size());
    for (const Early& one : outbox_->early) *next++ = describe(one.slot, one.pace, now - one.low);
    loose_.end_at(next);
    outbox_->early.clear();
}

void Sender::take_resent() {
    auto& unqueued = outbox_->extras->unqueued;
    for (const auto& [slot, tick] : unqueued) {
        if (tick == tick_) loose_.push(describe(slot, outboxes_.pace_of(*view_, slot), 0));
    }
    unqueued = decltype(OutboxExtras::unqueued){&pool_};
}

std::span<Sender::Marked> Sender::list_marked() {
    static constexpr Columns blank;
    const Marks& marks = outboxes_.marks();
    grow_to(marked_, marks.size());
    const Mask may_be_split = mask_if(view_->extras != nullptr);
    Marked* next = marked_.data();
    for (std::span<const PageView> left = view_->pages; !left.empty();) {
        const std::span<const PageView> some = left.first(std::min<std::size_t>(left.size(), page_lanes));
        left = left.subspan(some.size());
        const Mask concerned = mask_of(some.size(), [&](unsigned at) {
            return (marks.lanes_of(some[at].page) & (some[at].seen | may_be_split)) != 0;
        });
        for_each_lane(concerned, [&](unsigned at) {
            const Columns* const columns = some[at].columns != nullptr ? some[at].columns : &blank;
            prefetch(&columns->tiers);
            load_ahead();

            const Mask lanes = some[at].seen | (may_be_split != 0 ? columns->split : 0);
            for (const Mark& mark : marks.of(some[at].page)) {
                next->mark = &mark;
                next->columns = columns;
                next += lanes >> mark.lane & 1;
            }
        });
    }
    return {marked_.data(), next};
}

std::span<Sender::Marked> Sender::keep_new(std::span<Marked> marked) {
    const SentTable::Finder find = outbox_->pairs.finder();
    Marked* next = marked.data();
    for (const Marked& one : marked) {
        load_ahead();
        const SentTable::Row row = find(one.mark->slot);
        if (!row.exists()) continue;
        *next = {one.mark, one.columns, row};
        next += row.is_pending() ? 0 : 1;
    }
    return {marked.data(), next};
}

void Sender::take_marks() {
    const std::span<Marked> marked = list_marked();
    marks_ = marked.size();
    Loose* next = loose_.extend(marked.size());
    const bool may_be_split = view_->extras != nullptr;
    for (const auto& [mark, columns, row] : keep_new(marked)) {
        unsigned tier = columns->tiers.of(mark->lane);
        if (may_be_split && has_lane(columns->split, mark->lane)) [[unlikely]]
            tier = view_->pair(mark->slot)->state.tier;
        *next++ = {row, mark->id, mark->update_bytes, mark->weight, pace_index(mark->rule_set, tier), 0};
    }
    loose_.end_at(next);
}

void Sender::keep_early() {
    if (loose_.size > PendingQueue::longest_unsorted) return queue_loose();
    // In steps, since doubling would leave the pool with blocks that all players have outgrown.
    constexpr std::size_t step = 16;
    outbox_->early.reserve(round_up(loose_.size, step));
    const auto now = static_cast<std::uint32_t>(tick_);
    for (const Loose& one : loose_.items()) {
        one.row.set_pending();
        outbox_->early.push_back({one.row.slot(), one.pace, now - one.waited});
    }
}

void Sender::queue_loose() {
    const auto add = [&](const Loose& one) {
        const Slot slot = one.row.slot();
        load_ahead();
        one.row.set_pending();
        queue_for(outboxes_.priority_of(*outbox_, slot, one.weight, one.pace)).append(pool_, slot, tick_ - one.waited);
    };
    outbox_->queued += loose_.size;
    std::span<const Loose> left = loose_.items();
    for (; !left.empty() && left.front().waited > 0; left = left.subspan(1)) add(left.front());
    if (left.size() <= PendingQueue::longest_unsorted) return void(std::ranges::for_each(left, add));
    ids_.resize(left.size());
    std::ranges::transform(left, ids_.begin(), &Loose::id);
    std::uint64_t index_mask = 0;
    for (const std::uint64_t word : writer_.sort_by_id(ids_, index_mask)) add(left[word & index_mask]);
}

// A few empty queues stay, since their priorities tend to come again.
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
