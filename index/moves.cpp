#include "index/moves.hpp"

#include <cstring>
#include <utility>

#include "spatial/area.hpp"

namespace purview::detail {
namespace {

constexpr unsigned headers_ahead = 10, octets_ahead = 6, placements_ahead = 2;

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
void Moves::take_few(PageId id, Mask lanes, const LaneMoves& moves) {
    Page& page = pages_[id];
    PageDetails& details = pages_.details(id);
    for_each_lane(lanes, [&](unsigned lane) {
        const Vec3 from = page.position(lane);
        const Vec3 to = moves[lane].position;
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

void Moves::take_many(PageId id, Mask lanes, const LaneMoves& moves) {
    PageDetails& details = pages_.details(id);
    const Fetched fetched = kernels_.fetch(pages_[id], lanes, moves, details.interior);
    if (!fetched.any_moved) return;
    pages_.note(id, change::moved);
    details.moved_area = whole_world;
    if (fetched.outside != 0) pages_.mark_leaving(id, fetched.outside);
}

void Moves::take(PageId id, Mask lanes, const LaneMoves& moves, Vector<Slot>& strays) {
    const Page& page = pages_[id];
    PageDetails& details = pages_.details(id);
    if (!pages_.has(id, change::moved)) {
        details.moved_area = {};
        details.moved_anchors = 0;
    }
    are_few(lanes) ? take_few(id, lanes, moves) : take_many(id, lanes, moves);
    details.moved_anchors |= lanes & page.with(Trait::anchor);
    if ((lanes & page.leaving) == 0) return;
    const float slack = margin * partitions_[page.partition].lattice().cell_size();
    for_each_lane(lanes & page.leaving, [&](unsigned lane) {
        if (squared_gap(details.interior, box_at(page.position(lane)), Axes::xyz) >= 0.99F * slack * slack)
            strays.push_back(page.slot(lane));
    });
}

void Moves::prefetch_header(PageId id) const {
    prefetch_range(&pages_[id], sizeof(Page));
    prefetch_range(&pages_.details(id), offsetof(PageDetails, holders));
}

void Moves::prefetch_octets(PageId id, Mask lanes) const {
    const Octet* const octets = pages_[id].octets;
    if (are_few(lanes)) {
        for_each_lane(lanes, [&](unsigned lane) { prefetch_range(octets + (lane / octet_lanes), sizeof(Octet)); });
    } else {
        prefetch_range(octets, octets_for(pages_[id].occupied) * sizeof(Octet));
    }
}

// Each step of the chain from a page to its positions is made some pages ahead of the next.
void Moves::fetch(std::span<const PageId> pages, Vector<Slot>& strays) {
    const ChunkedArray<Placement>& placements = world_.placements();
    using Found = std::array<const Placement*, page_lanes>;
    std::array<Found, 4> found;
    LaneMoves moves{};
    for (std::size_t step = 0; step < pages.size() + headers_ahead; ++step) {
        const auto with_page = [&](std::size_t lead, auto visit) {
            if (const std::size_t index = step + lead - headers_ahead; index < pages.size())
                visit(pages[index], found[index % found.size()]);
        };
        with_page(headers_ahead, [&](PageId id, Found& /*own*/) { prefetch_header(id); });
        with_page(octets_ahead, [&](PageId id, Found& /*own*/) { prefetch_octets(id, masks_[id]); });
        with_page(placements_ahead, [&](PageId id, Found& own) {
            const Octet* const octets = pages_[id].octets;
            for_each_lane(masks_[id], [&](unsigned lane) {
                own[lane] = &placements[octets[lane / octet_lanes].slot[lane % octet_lanes]];
                prefetch(own[lane]);
            });
        });
        with_page(0, [&](PageId id, Found& own) {
            const Mask lanes = std::exchange(masks_[id], 0);
            for_each_lane(lanes, [&](unsigned lane) {
                std::memcpy(static_cast<void*>(&moves[lane]), own[lane], sizeof(LaneMove));
            });
            take(id, lanes, moves, strays);
        });
    }
}

void Moves::take(PageId first, std::span<const Mask> lanes, const LaneMoves* moves, Vector<Slot>& strays) {
    for (PageId step = 0; step < lanes.size() + headers_ahead; ++step) {
        const auto with_page = [&](PageId lead, auto visit) {
            if (const PageId at = step + lead - headers_ahead; at < lanes.size() && lanes[at] != 0) visit(at);
        };
        with_page(headers_ahead, [&](PageId at) { prefetch_header(first + at); });
        with_page(octets_ahead, [&](PageId at) { prefetch_octets(first + at, lanes[at]); });
        with_page(0, [&](PageId at) { take(first + at, lanes[at], moves[at], strays); });
    }
}

}  // namespace purview::detail
