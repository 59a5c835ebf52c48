// The index as it is between ticks, for queries and evaluations.
//
// Lanes stay in their cells until the next tick. Those that have moved a little are found by searching a little wider.
// The objects that the cells cannot speak for, because they were touched or have moved far, are in a `PointIndex`.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <span>

#include "index/moves.hpp"
#include "index/point_index.hpp"
#include "spatial/area.hpp"

namespace purview::detail {

/// Which objects a search must find.
enum class Sought : std::uint8_t { all, anchors };

class Overlay {
public:
    Overlay(Pool& pool, World& world, const Rulebook& rulebook, Pages& pages, const Partitions& partitions,
            const Lanes& lanes, Moves& moves);

    /// Must come before any search, after each call that changes anything. Many threads may call it at once: the first
    /// does the work.
    void catch_up();
    /// Any call may have changed something.
    void note_stale() { is_current_.store(false, std::memory_order_relaxed); }
    /// Starts again: for the end of a tick, and for when rules that touched identities have may be others.
    void drop_touched();
    void end_tick();

    /// The lanes that still speak for their identities.
    static Mask intact(const Page& page) { return page.occupied & ~page.dissolved; }

    /// Calls `use(page_ids)` with at least the pages with a lane in `area` that is not in `loose`, some perhaps twice.
    template <class Use>
    void with_pages(const Partition& partition, const Box& area, Use use) const {
        std::array<std::byte, 1024> buffer;
        std::pmr::monotonic_buffer_resource memory{buffer.data(), buffer.size(), &pool_};
        Vector<const GridCell*> cells{&memory};
        partition.search(cells_around(partition, area), cells);
        // A step at a time for all pages, so that their cache misses overlap.
        Vector<PageId> found{&memory};
        found.reserve(2 * cells.size());
        for (const GridCell* cell : cells) {
            partition.note_scan(cell->pages.size());
            for (const PageId page : cell->pages) prefetch_range(&pages_[found.emplace_back(page)], sizeof(Page));
        }
        std::erase_if(found, [&](PageId page) { return pages_[page].leaving == 0 && !area.meets(pages_[page].box); });
        use(std::span<const PageId>{found});
    }
    static CellRange cells_around(const Partition& partition, const Box& area) {
        return partition.lattice().cells_near(area, Moves::margin * partition.lattice().cell_size());
    }

    /// Calls `visit(head, position)` for at least the `sought` in `area_for(extent)`, where `extent` bounds theirs.
    /// Some come twice.
    template <class AreaFor, class Visit>
    void for_each_object(SpaceId space, AreaFor area_for, Sought sought, Visit visit) const {
        const bool only_anchors = sought == Sought::anchors;
        for (const PartitionId id : partitions_.in_space(space)) {
            const Box area = area_for(partitions_[id].layout().key.extent.high());
            const auto visit_page = [&](PageId page_id) {
                const Page& page = pages_[page_id];
                const auto is_inside = [&](unsigned lane) { return area.contains(page.position(lane)); };
                const Mask inside = only_anchors ? those_of(page.with(Trait::anchor), is_inside) : lanes_in(page, area);
                for_each_lane(intact(page) & inside, [&](unsigned lane) {
                    if (only_anchors && has_lane(page.with(Trait::component), lane))
                        visit(world_.hierarchy().head(page.slot(lane)), page.position(lane));
                    page.for_each_head(lane, [&](Slot head) { visit(head, page.position(lane)); });
                });
            };
            with_pages(partitions_[id], area, [&](std::span<const PageId> found) {
                if (only_anchors) prefetch_anchors(found);
                std::ranges::for_each(found, visit_page);
            });
        }
        for_each_loose(space, area_for, [&](Slot head) { visit(head, world_.position(head)); });
    }

    /// Calls `visit(head)` for at least the objects in the area that the cells cannot find.
    template <class AreaFor, class Visit>
    void for_each_loose(SpaceId space, AreaFor area_for, Visit visit) const {
        loose_.search(space, area_for, [&](Slot head) {
            if (is_object_in(head, space)) visit(head);
        });
    }
    /// The same within the squared distance that `visit` last returned.
    template <class Visit>
    void for_each_loose_around(SpaceId space, Vec3 point, float limit, Visit visit) const {
        loose_.search_around(space, point, limit,
                             [&](Slot head) { return limit = is_object_in(head, space) ? visit(head) : limit; });
    }

    /// Of the touched identities: a search that finds all that need cells, its range and extent, and those that it
    /// does not find, some perhaps twice or despawned.
    struct Touched {
        Footprint footprint;
        float extent = 0;
        Vector<Slot> by_name;
    };
    [[nodiscard]] const Touched& touched() const { return touched_; }

    [[nodiscard]] bool is_object_in(Slot slot, SpaceId space) const {
        return world_.identity(slot).alive() && world_.traits(slot).space == space;
    }

private:
    void prefetch_anchors(std::span<const PageId> pages) const {
        for (const PageId id : pages) {
            const Page& page = pages_[id];
            for_each_lane(page.with(Trait::anchor), [&](unsigned lane) { page.prefetch_position(lane); });
        }
    }
    void add_touched(Slot slot);
    void add_followers(Slot carrier);

    Pool& pool_;
    World& world_;
    const Rulebook& rulebook_;
    Pages& pages_;
    const Partitions& partitions_;
    const Lanes& lanes_;
    Moves& moves_;

    std::mutex mutex_;
    std::atomic<bool> is_current_ = false;
    /// Whether all that was touched before the journal began has been added.
    bool reads_journal_ = false;
    PointIndex<Slot> loose_;
    Touched touched_;
};

}  // namespace purview::detail
