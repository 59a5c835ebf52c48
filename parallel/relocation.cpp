#include "parallel/relocation.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "core/shuffle.hpp"

namespace purview::detail {
namespace {

constexpr std::size_t nanoseconds_a_source_page = 100;
constexpr std::size_t nanoseconds_a_move = 60;

/// Lanes are binned by their new cell, so that each cell and its pages have one writer.
class Relocation {
public:
    Relocation(Runtime& runtime, Index& index, ChunkedArray<Route, Slot>& routes, std::size_t likely_moves)
        : runtime_{runtime},
          index_{index},
          pages_{index.pages},
          routes_{routes},
          evicted_{runtime.scratch, runtime.workers.threads(), 1},
          moves_{runtime.scratch, runtime.workers.threads(),
                 runtime.workers.tasks_for(likely_moves * nanoseconds_a_move)},
          homeless_{runtime.scratch, runtime.workers.threads(), moves_.bins()},
          crowded_{runtime.scratch, runtime.workers.threads(), 1},
          empty_{runtime.scratch, runtime.workers.threads(), 1},
          filled_{runtime.scratch, runtime.workers.threads(), 1} {}

    std::size_t run(std::span<const PageId> sources, std::span<const Arrival> built) {
        Workers& workers = runtime_.workers;
        workers.split(sources, nanoseconds_a_source_page,
                      [&](std::span<const PageId> some, unsigned worker) { evict(some, worker); });
        workers.split(built, nanoseconds_a_move / 4, [&](std::span<const Arrival> some, unsigned worker) {
            for (const Arrival& lane : some) moves_.inlet(worker).push(bin_of(cell_of(lane)), &lane);
        });
        workers.run(moves_.bins(), moves_.size() * nanoseconds_a_move, [&](std::size_t bin, unsigned worker) {
            Shortages shortages{&runtime_.pool};
            moves_.drain(bin, [&](Arrivals some) {
                admit(some, worker, [&](const Arrival& lane, const Cell& cell) {
                    homeless_.inlet(worker).push(bin, &lane);
                    ++shortages[{lane.partition, cell}];
                });
            });
            for (const auto& [site, lanes] : shortages)
                crowded_.inlet(worker).push(0, {site, morton_code(site.cell), lanes});
        });
        add_pages();
        workers.run(homeless_.bins(), homeless_.size() * nanoseconds_a_move, [&](std::size_t bin, unsigned worker) {
            homeless_.drain(bin, [&](Arrivals some) {
                admit(some, worker,
                      [](const auto&... /*unused*/) { throw std::logic_error{"a new page had no room"}; });
            });
        });
        filled_.drain(0, [&](std::span<const PageId> some) {
            for (const PageId page : some) pages_.note(page, change::undecided);
        });
        unlist_empty();
        return moves_.size();
    }

private:
    using Arrivals = std::span<const Arrival* const>;
    struct SiteHash {
        std::size_t operator()(const NewCells::Site& site) const { return hash(site.cell) + site.partition; }
    };
    /// How many lanes found no room in each cell.
    using Shortages = std::pmr::unordered_map<NewCells::Site, std::uint32_t, SiteHash>;
    struct Shortage {
        NewCells::Site site;
        std::uint64_t order = 0;
        std::uint32_t lanes = 0;
    };

    [[nodiscard]] Cell cell_of(const Arrival& lane) const {
        return index_.partitions[lane.partition].lattice().cell_of(lane.position);
    }
    [[nodiscard]] std::size_t bin_of(const Cell& cell) const { return (hash(cell) & 0xFFFFFFFF) * moves_.bins() >> 32; }

    void evict(std::span<const PageId> sources, unsigned worker) {
        constexpr std::size_t ahead = 6;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (i + (2 * ahead) < sources.size()) {
                prefetch_range(&pages_[sources[i + (2 * ahead)]], sizeof(Page));
                prefetch(&pages_.details(sources[i + ahead]).cell);
                const Page& next = pages_[sources[i + ahead]];
                for_each_lane(next.leaving & next.occupied, [&](unsigned lane) {
                    next.prefetch_position(lane);
                    next.prefetch_bundle(lane);
                });
            }
            evict(sources[i], evicted_.inlet(worker), moves_.inlet(worker));
            if (pages_[sources[i]].occupied == 0) empty_.inlet(worker).push(0, sources[i]);
        }
    }

    void evict(PageId id, Shuffle<Arrival>::Inlet evicted, Shuffle<const Arrival*>::Inlet moves) {
        Page& page = pages_[id];
        const PartitionId successor = index_.partitions[page.partition].successor;
        for_each_lane(page.leaving & page.occupied, [&](unsigned lane) {
            Arrival arrival = pages_.describe(id, lane);
            if (successor != none) arrival.partition = successor;
            const Cell cell = cell_of(arrival);
            if (successor == none && cell == pages_.details(id).cell) {
                page.leaving &= ~bit_of(lane);
                page.box.extend(arrival.position);
            } else {
                page.occupied &= ~bit_of(lane);
                moves.push(bin_of(cell), evicted.push(0, arrival));
            }
        });
    }

    // In stages over a block, so that the cache misses of one stage overlap.
    template <class NoRoom>
    void admit(Arrivals lanes, unsigned worker, NoRoom no_room) {
        constexpr std::size_t block = 64;
        for (const Arrival* lane : lanes) {
            prefetch(lane);
            prefetch(lane, sizeof(Arrival) - 1);
        }
        for (std::size_t first = 0; first < lanes.size(); first += block) {
            const Arrivals some = lanes.subspan(first, std::min(block, lanes.size() - first));
            const auto partition_of = [&](std::size_t i) -> Partition& {
                return index_.partitions[some[i]->partition];
            };
            std::array<Cell, block> targets;
            std::array<GridCell*, block> cells;
            for (std::size_t i = 0; i < some.size(); ++i) {
                targets[i] = cell_of(*some[i]);
                partition_of(i).grid().prefetch_bucket(targets[i]);
                prefetch_to_write(&routes_[some[i]->leader]);
            }
            for (std::size_t i = 0; i < some.size(); ++i) partition_of(i).grid().prefetch_cell(targets[i]);
            for (std::size_t i = 0; i < some.size(); ++i) cells[i] = partition_of(i).find_cell(targets[i]);
            prefetch_free_lanes(std::span{cells}.first(some.size()));
            for (std::size_t i = 0; i < some.size(); ++i) {
                const PageId page = cells[i] == nullptr ? none : open_page(*cells[i]);
                page == none ? no_room(*some[i], targets[i]) : place(page, *some[i], worker);
            }
        }
    }

    void prefetch_free_lanes(std::span<GridCell* const> cells) const {
        for (const GridCell* cell : cells) {
            if (cell == nullptr) continue;
            for (const PageId page : std::span{cell->pages.data(), std::min<std::size_t>(cell->pages.size(), 3)})
                prefetch(&pages_[page]);
        }
        for (GridCell* cell : cells) {
            if (cell != nullptr) prefetch_free_lane(*cell);
        }
    }

    void prefetch_free_lane(GridCell& cell) const {
        const PageId id = open_page(cell);
        if (id == none) return;
        const Page& page = pages_[id];
        const unsigned lane = first_lane(page.free_lanes());
        page.prefetch_position(lane);
        page.prefetch_bundle(lane);
    }

    void place(PageId page, const Arrival& arrival, unsigned worker) {
        filled_.inlet(worker).push(0, page);
        Mask unset = 0;
        routes_[arrival.leader].set_place(place_at(page, pages_.admit(page, arrival, unset)));
        if (pages_[page].mixed) index_.lanes.set_lane_rules(pages_[page], unset);
    }

    /// The first with a free lane, so that a cell's last page drains and can go.
    PageId open_page(GridCell& cell) const {
        if (std::exchange(cell.placing_tick, index_.partitions.ticks()) != index_.partitions.ticks())
            cell.first_open = 0;
        for (; cell.first_open < cell.pages.size(); ++cell.first_open) {
            if (pages_[cell.pages[cell.first_open]].free_lanes() != 0) return cell.pages[cell.first_open];
        }
        return none;
    }

    // Counting first gives each page its final size, and neighbouring cells get neighbouring pages.
    void add_pages() {
        const std::span<Shortage> shortages = crowded_.gather(0);
        std::ranges::sort(shortages, {},
                          [](const Shortage& each) { return std::pair{each.site.partition, each.order}; });
        index_.new_cells.reserve(shortages.size());
        for (const Shortage& shortage : shortages) {
            Partition& partition = index_.partitions[shortage.site.partition];
            GridCell* cell = partition.find_cell(shortage.site.cell);
            if (cell == nullptr) cell = &partition.add_cell(shortage.site.cell);
            for (std::uint32_t left = shortage.lanes; left > 0; left -= std::min(left, page_lanes)) {
                const PageId id = pages_.create(std::min(left, page_lanes));
                pages_[id].partition = shortage.site.partition;
                pages_[id].spatial = partition.layout().key.rules.spatial;
                pages_[id].tiered = partition.layout().key.rules.tiered;
                pages_.details(id).cell = cell->cell;
                pages_.details(id).interior = partition.lattice().interior(cell->cell);
                cell->pages.push_back(runtime_.pool, id);
            }
            index_.partitions.note_changed(shortage.site.partition);
            index_.new_cells.add(shortage.site);
        }
        index_.new_cells.seal();
    }

    void unlist_empty() {
        for (const PageId id : empty_.gather(0)) {
            const Page& page = pages_[id];
            if (page.occupied != 0) continue;
            if (page.listed) index_.partitions[page.partition].drop_empty_pages(pages_.details(id).cell, pages_);
            index_.partitions.note_changed(page.partition);
            pages_.note(id, change::emptied);
        }
    }

    Runtime& runtime_;
    Index& index_;
    Pages& pages_;
    ChunkedArray<Route, Slot>& routes_;
    /// Only holds them, for `moves_` to point at.
    Shuffle<Arrival> evicted_;
    Shuffle<const Arrival*> moves_;
    /// Those that found no free lane, and their cells.
    Shuffle<const Arrival*> homeless_;
    Shuffle<Shortage> crowded_;
    Shuffle<PageId> empty_;
    /// The pages that got a lane. Their change marks share cache lines, so one thread sets them.
    Shuffle<PageId> filled_;
};

}  // namespace

std::size_t relocate(Runtime& runtime, Index& index, ChunkedArray<Route, Slot>& routes,
                     std::span<const Arrival> built) {
    const std::span<const PageId> sources = index.pages.list(change::leaving, runtime.scratch);
    if (sources.empty() && built.empty()) return 0;
    return Relocation{runtime, index, routes, (2 * sources.size()) + built.size()}.run(sources, built);
}

}  // namespace purview::detail
