#include "index/moves.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace purview::detail {

Moves::Moves(Pool& pool, World& world, const Kernels& kernels, Pages& pages, const Partitions& partitions,
             const Lanes& lanes)
    : log_{pool},
      world_{world},
      kernels_{kernels},
      pages_{pages},
      partitions_{partitions},
      lanes_{lanes},
      strays_{&pool} {}

void Moves::move(Slot slot, const Vec3& position) {
    limit_log();
    const Slot head = world_.hierarchy().head(slot);
    world_.mark_placed(head);
    if (world_.hierarchy().follows(head)) return;
    const Route route = world_.routes()[head];
    if (!route.has_own_lane()) world_.keep_position(head, position);
    if (route.has(Route::touched)) {
        world_.add_to_journal(head);
        ++version_;
    }
    for_each_carried(head, [&](Place place) { log({position, place}); });
}

void Moves::limit_log() {
    if (log_.size() > (2 * world_.identity_ids().size()) + move_batch) settle();
}

void Moves::open_block() {
    log_.open_block();
    has_log_.store(true, std::memory_order_relaxed);
}

// If memory runs out, the log stays, and storing it again does no harm.
void Moves::store_log() {
    const std::lock_guard lock{log_mutex_};
    if (!has_log_.load(std::memory_order_relaxed)) return;
    // With more, so many pages change that all players wake, whatever has moved where.
    const bool are_few = log_.size() <= (pages_.count() / 2) + 16;
    for (std::size_t block = 0; block < log_.blocks(); ++block) {
        if (are_few) {
            trace(log_.block(block));
            continue;
        }
        for (const LaneMove& move : log_.block(block)) prefetch(&pages_[page_of(move.place)]);
        store(log_.block(block));
    }
    note_stored();
}

void Moves::note_stored() {
    log_.clear();
    ++version_;
    has_log_.store(false, std::memory_order_release);
}

// The box grows by more than it must, so that a lane that walks on does not come here on each tick.
bool Moves::leave_box(const LaneMove& move) {
    Page& page = pages_[page_of(move.place)];
    const Box& interior = pages_.details(page_of(move.place)).interior;
    const float cell_size = partitions_[page.partition].lattice().cell_size();
    if (!interior.contains(move.position)) {
        pages_.mark_leaving(page_of(move.place), bit_of(move.place));
        return squared_gap(interior, box_at(move.position), Axes::xyz) >=
               0.99F * (margin * cell_size) * (margin * cell_size);
    }
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const float at = move.position.*axis;
        if (at < page.box.low.*axis) page.box.low.*axis = std::max(at - (cell_size / 32), interior.low.*axis);
        if (at > page.box.high.*axis) page.box.high.*axis = std::min(at + (cell_size / 32), interior.high.*axis);
    }
    return false;
}

void Moves::leave_boxes(std::span<const LaneMove*> outside) {
    for (const LaneMove* move : outside) prefetch(&pages_.details(page_of(move->place)));
    auto strayed = outside.begin();
    for (const LaneMove* move : outside) {
        if (leave_box(*move)) *strayed++ = move;
    }
    if (strayed == outside.begin()) return;
    const std::lock_guard lock{strays_mutex_};
    for (const LaneMove* move : std::span{outside.begin(), strayed})
        strays_.push_back(pages_[page_of(move->place)].slot(lane_of(move->place)));
}

void Moves::store(std::span<const LaneMove> moves) {
    assert(moves.size() <= move_batch);
    std::array<const LaneMove*, move_batch> outside;
    leave_boxes({outside.data(), kernels_.store(pages_, moves, outside.data())});
}

void Moves::store(PageId first, std::span<const StagedMoves> staged) {
    constexpr std::size_t octets_ahead = 40;
    std::array<const LaneMove*, move_batch> outside;
    std::size_t count = 0, loading = 0;
    const auto page_at = [&](std::size_t at) -> const Page& { return pages_[page_after(first, at)]; };
    for (std::size_t at = 0, next = 0; at < staged.size(); loading -= page_at(at++).capacity) {
        for (; next < staged.size() && loading < octets_ahead; loading += page_at(next++).capacity)
            page_at(next).prefetch_positions();
        for_each_lane(kernels_.store_page(pages_, page_after(first, at), staged[at]),
                      [&](unsigned lane) { outside[count++] = &staged[at][lane]; });
        if (count > outside.size() - page_lanes) leave_boxes({outside.data(), std::exchange(count, 0)});
    }
    leave_boxes({outside.data(), count});
}

// Keeps track of where each went, which lets most holders of its page sleep.
void Moves::trace(std::span<const LaneMove> moves) {
    constexpr std::size_t lead = 12;
    for (std::size_t step = 0; step < moves.size() + (2 * lead); ++step) {
        if (step < moves.size()) {
            prefetch_range(&pages_[page_of(moves[step].place)], sizeof(Page));
            prefetch_range(&pages_.details(page_of(moves[step].place)), sizeof(PageDetails));
        }
        if (const std::size_t index = step - lead; index < moves.size())
            pages_[page_of(moves[index].place)].prefetch_position(lane_of(moves[index].place));
        if (step < 2 * lead) continue;

        const LaneMove& move = moves[step - (2 * lead)];
        const PageId id = page_of(move.place);
        const Page& page = pages_[id];
        const Vec3 from = page.position(lane_of(move.place));
        assert(has_lane(page.occupied, lane_of(move.place)));
        if (from == move.position) continue;
        if (!page.box.contains(move.position) && leave_box(move)) strays_.push_back(page.slot(lane_of(move.place)));
        page.store(lane_of(move.place), move.position);
        PageDetails& details = pages_.details(id);
        if (!pages_.has(id, change::moved)) {
            details.moved_area = {};
            details.moved_anchors = 0;
            pages_.note(id, change::moved);
        }
        details.moved_area.extend(from);
        details.moved_area.extend(move.position);
        details.moved_anchors |= bit_of(move.place) & page.with(Trait::anchor);
    }
}

}  // namespace purview::detail
