#include "index/moves.hpp"

#include <utility>

#include "spatial/area.hpp"

namespace purview::detail {
namespace {

/// Up to so many moves in a page are traced one by one, which lets most of its holders sleep.
bool are_few(Mask lanes) {
    for (int count = 0; count < 4; ++count) lanes &= lanes - 1;
    return lanes == 0;
}

}  // namespace

Moves::Moves(Pool& pool, World& world, const Kernels& kernels, Pages& pages, const Partitions& partitions,
             const Lanes& lanes)
    : world_{world},
      kernels_{kernels},
      pages_{pages},
      partitions_{partitions},
      lanes_{lanes},
      masks_{&pool},
      marked_{&pool} {}

void Moves::resize() {
    grow_to(masks_, pages_.bound());
    grow_to(marked_, std::size_t{pages_.bound()} + 1);
}

void Moves::move(Slot slot, const Vec3& position) {
    const Slot head = world_.hierarchy().head(slot);
    world_.mark_placed(head);
    if (world_.hierarchy().follows(head)) return;
    ChunkedArray<Placement>& placements = world_.placements();
    placements[head].position = position;
    if (placements[head].route.has(Route::touched)) {
        world_.add_to_journal(head);
        ++version_;
    }
    for_each_carried(head, [&](Slot leader) {
        placements[leader].position = position;
        mark(page_of(placements[leader].route.target()), bit_of(placements[leader].route.target()));
    });
}

void Moves::list_marked() {
    marked_count_ = 0;
    for (PageId page = 0; page < masks_.size(); ++page) {
        marked_[marked_count_] = page;
        marked_count_ += masks_[page] != 0 ? 1 : 0;
    }
}

std::span<const PageId> Moves::take_marked() {
    if (marked_count_ > 0) ++version_;
    // In ascending id, which is close to the order in memory.
    if (16 * marked_count_ > masks_.size()) list_marked();
    return std::span{marked_}.first(std::exchange(marked_count_, 0));
}

// Servers that send every position on every tick should wake no one for those at rest.
void Moves::fetch_few(PageId id, Mask lanes) {
    Page& page = pages_[id];
    PageDetails& details = pages_.details(id);
    for_each_lane(lanes, [&](unsigned lane) {
        const Vec3 from = page.position(lane);
        const Vec3 to = world_.placements()[page.slot(lane)].position;
        if (from == to) return;
        page.store(lane, to);
        pages_.note(id, change::moved);
        details.moved_area.extend(from);
        details.moved_area.extend(to);
        if (details.interior.contains(to)) {
            page.box.extend(to);
        } else {
            pages_.mark_leaving(id, bit_of(lane));
        }
    });
}

void Moves::fetch_many(PageId id, Mask lanes) {
    PageDetails& details = pages_.details(id);
    const Fetched fetched = kernels_.fetch(pages_[id], lanes, world_.placements(), details.interior);
    if (!fetched.any_moved) return;
    pages_.note(id, change::moved);
    details.moved_area = whole_world;
    if (fetched.outside != 0) pages_.mark_leaving(id, fetched.outside);
}

// Each step of the chain from a page to its positions is asked for some pages ahead.
void Moves::prefetch_for(std::span<const PageId> next) const {
    constexpr std::size_t headers_ahead = 6, octets_ahead = 4, positions_ahead = 1;
    if (next.size() <= headers_ahead) return;
    prefetch_range(&pages_[next[headers_ahead]], sizeof(Page));
    prefetch(&pages_.details(next[headers_ahead]));
    const Mask lanes = masks_[next[octets_ahead]];
    const unsigned first = first_lane(lanes) / octet_lanes;
    prefetch_range(pages_[next[octets_ahead]].octets + first, (octets_for(lanes) - first) * sizeof(Octet));
    const Page& page = pages_[next[positions_ahead]];
    const ChunkedArray<Placement>& placements = world_.placements();
    for_each_lane(masks_[next[positions_ahead]], [&](unsigned lane) { prefetch(&placements[page.slot(lane)]); });
}

void Moves::fetch(std::span<const PageId> pages, Vector<Slot>& strays) {
    for (std::size_t index = 0; index < pages.size(); ++index) {
        if (!pages_.fit_in_cache()) prefetch_for(pages.subspan(index));
        const PageId id = pages[index];
        const Page& page = pages_[id];
        PageDetails& details = pages_.details(id);
        const Mask lanes = std::exchange(masks_[id], 0);
        if (!pages_.has(id, change::moved)) {
            details.moved_area = {};
            details.moved_anchors = 0;
        }
        are_few(lanes) ? fetch_few(id, lanes) : fetch_many(id, lanes);
        details.moved_anchors |= lanes & page.with(Trait::anchor);
        if ((lanes & page.leaving) == 0) continue;
        const float slack = margin * partitions_[page.partition].lattice().cell_size();
        for_each_lane(lanes & page.leaving, [&](unsigned lane) {
            if (squared_gap(details.interior, box_at(page.position(lane)), Axes::xyz) >= 0.99F * slack * slack)
                strays.push_back(page.slot(lane));
        });
    }
}

}  // namespace purview::detail
