#include "parallel/machine/relocation.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <stdexcept>

#include "parallel/schedule/shuffle.hpp"

namespace purview::detail {
namespace {

constexpr std::size_t nanoseconds_a_source_page = 60;
constexpr std::size_t nanoseconds_a_move = 100;

struct Move {
    Slot slot;
    Vec3 position;
    ShelfId shelf : 31;
    std::uint32_t kin : 1;
};

/// Moves are binned by their new cell, so that each cell and its pages have one writer.
class Relocation {
public:
    Relocation(Machine& machine, std::span<const PageId> sources)
        : machine_{machine},
          pages_{machine.pages},
          sources_{sources},
          moves_{machine.scratch, machine.workers.threads(),
                 machine.workers.tasks_for(sources.size() * nanoseconds_a_move)},
          homeless_{machine.scratch, machine.workers.threads(), moves_.bins()},
          empty_{machine.scratch, machine.workers.threads(), 1} {}

    std::size_t run(Vector<PageId>& emptied) {
        machine_.workers.split(sources_, nanoseconds_a_source_page,
                               [&](std::span<const PageId> some, unsigned worker) { evict(some, worker); });
        const std::span<const PageId> empty = empty_.gather(0);
        recycle_nursery(empty, emptied);
        admit_all(moves_,
                  [&](const Move& move, std::size_t bin, unsigned worker) { homeless_.inlet(worker).push(bin, move); });
        add_pages();
        admit_all(homeless_, [](const auto&... /*unused*/) { throw std::logic_error{"a new page had no room"}; });
        unlist(empty, emptied);
        for (const PageId page : emptied) pages_.note(page, Change::unsettled);
        return moved_;
    }

private:
    [[nodiscard]] Cell cell_of(const Move& move) const {
        return machine_.shelves[move.shelf].lattice().cell_of(move.position);
    }
    [[nodiscard]] std::size_t bin_of(const Cell& cell) const { return (hash(cell) & 0xFFFFFFFF) * moves_.bins() >> 32; }

    void evict(std::span<const PageId> sources, unsigned worker) {
        constexpr std::size_t ahead = 8;
        std::size_t moved = 0;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (i + (2 * ahead) < sources.size()) {
                prefetch(&pages_[sources[i + (2 * ahead)]]);
                prefetch(&pages_.details(sources[i + ahead]));
                const Page& next = pages_[sources[i + ahead]];
                prefetch_range(next.octets + (std::countr_zero(next.leaving) / octet_lanes), sizeof(Octet));
            }
            moved += evict(sources[i], moves_.inlet(worker));
            if (pages_[sources[i]].occupied == 0) empty_.inlet(worker).push(0, sources[i]);
        }
        moved_ += moved;
    }

    std::size_t evict(PageId id, Shuffle<Move>::Inlet inlet) {
        Page& page = pages_[id];
        const PageDetails& details = pages_.details(id);
        const Mask new_shelf = machine_.shelves.is_current(page.shelf) ? details.unsettled : ~Mask{0};
        std::size_t moved = 0;
        for_each_lane(page.leaving & page.occupied, [&](unsigned lane) {
            const Slot slot = page.slot(lane);
            const ShelfId shelf = (new_shelf & bit_of(lane)) != 0 ? machine_.shelves.shelf_for(slot) : page.shelf;
            const Move move{slot, page.position(lane), shelf & 0x7FFFFFFF, (page.kin & bit_of(lane)) != 0};
            const Cell cell = cell_of(move);
            if (shelf == page.shelf && cell == details.cell) {
                page.leaving &= ~bit_of(lane);
                machine_.shelves[shelf].lattice().widen(page.box, move.position);
            } else {
                page.occupied &= ~bit_of(lane);
                inlet.push(bin_of(cell), move);
                ++moved;
            }
        });
        return moved;
    }

    // No bit has to follow from a page that nobody holds, so after a mass spawn its memory can house the moves.
    void recycle_nursery(std::span<const PageId> empty, Vector<PageId>& emptied) {
        for (std::size_t left = empty.size(); left-- > 0;) {
            const PageId page = empty[left];
            if (pages_[page].shelf != Shelves::nursery) continue;
            if (pages_.details(page).holders.empty()) {
                pages_.destroy(page);
            } else {
                emptied.push_back(page);
            }
        }
    }

    template <class NoRoom>
    void admit_all(const Shuffle<Move>& moves, NoRoom no_room) {
        machine_.workers.run(moves.bins(), moves.size() * nanoseconds_a_move, [&](std::size_t bin, unsigned worker) {
            moves.drain(bin, [&](std::span<const Move> some) {
                admit(some, [&](const Move& move) { no_room(move, bin, worker); });
            });
        });
    }

    // In stages over a block, so that the cache misses of one stage overlap.
    template <class NoRoom>
    void admit(std::span<const Move> moves, NoRoom no_room) {
        constexpr std::size_t block = 32;
        for (std::size_t first = 0; first < moves.size(); first += block) {
            const std::span<const Move> some = moves.subspan(first, std::min(block, moves.size() - first));
            std::array<Cell, block> targets;
            std::array<GridCell*, block> cells{};
            for (std::size_t i = 0; i < some.size(); ++i) {
                targets[i] = cell_of(some[i]);
                machine_.shelves[some[i].shelf].grid().prefetch(targets[i]);
                prefetch(&pages_.home(some[i].slot));
            }
            for (std::size_t i = 0; i < some.size(); ++i)
                cells[i] = machine_.shelves[some[i].shelf].find_cell(targets[i]);
            for (const GridCell* cell : cells) {
                if (cell != nullptr) prefetch(&pages_[cell->pages[0]]);
            }
            for (std::size_t i = 0; i < some.size(); ++i) {
                const PageId page = cells[i] == nullptr ? none : open_page(*cells[i]);
                if (page == none) {
                    no_room(some[i]);
                } else {
                    pages_.admit(page, some[i].slot, some[i].position, some[i].kin != 0);
                }
            }
        }
    }

    /// The first with a free lane, so that a cell's last page drains and can go.
    PageId open_page(GridCell& cell) const {
        if (std::exchange(cell.placing_tick, machine_.ticks) != machine_.ticks) cell.first_open = 0;
        for (; cell.first_open < cell.pages.size(); ++cell.first_open) {
            if (pages_[cell.pages[cell.first_open]].free_lanes() != 0) return cell.pages[cell.first_open];
        }
        return none;
    }

    // Counting first gives each page its final size, and neighbouring cells get neighbouring pages.
    void add_pages() {
        struct Site {
            ShelfId shelf;
            std::uint64_t order;
            Cell cell;
        };
        Vector<Site> sites{&machine_.scratch};
        const auto count = [&](std::span<const Move> homeless) {
            for (const Move& move : homeless) {
                Shelf& shelf = machine_.shelves[move.shelf];
                const Cell target = cell_of(move);
                GridCell* cell = shelf.find_cell(target);
                if (cell == nullptr) cell = &shelf.add_cell(target);
                if (cell->waiting++ == 0) sites.push_back({move.shelf, morton_code(target), target});
            }
        };
        for (std::size_t bin = 0; bin < homeless_.bins(); ++bin) homeless_.drain(bin, count);
        std::ranges::sort(sites, {}, [](const Site& site) { return std::pair{site.shelf, site.order}; });
        for (const Site& site : sites) add_pages(site.shelf, *machine_.shelves[site.shelf].find_cell(site.cell));
    }

    void add_pages(ShelfId shelf, GridCell& cell) {
        announce(shelf, cell);
        while (cell.waiting > 0) {
            const unsigned lanes = std::min(cell.waiting, page_lanes);
            cell.pages.push_back(machine_.pool,
                                 pages_.create(shelf, cell.cell, lanes, machine_.shelves[shelf].spatial()));
            cell.waiting -= lanes;
        }
    }

    /// Wakes whoever covers a cell that is about to get more pages.
    void announce(ShelfId shelf, const GridCell& cell) {
        if (shelf == Shelves::closed) return;
        if (!machine_.shelves[shelf].spatial()) {
            machine_.audience.wake_all(Wake::flat_pages);
        } else if (cell.pages.empty()) {
            machine_.new_cells.add(shelf, cell.cell);
            machine_.audience.wake_all(Wake::new_cells);
        } else {
            for (const PlayerSlot player : pages_.details(cell.pages[0]).holders)
                machine_.audience.wake(player, Wake::new_pages);
        }
    }

    void unlist(std::span<const PageId> once_empty, Vector<PageId>& emptied) {
        for (const PageId id : once_empty) {
            const Page& page = pages_[id];
            if (page.occupied != 0 || page.shelf == none || page.shelf == Shelves::nursery) continue;
            if (page.listed) machine_.shelves[page.shelf].drop_empty_pages(pages_.details(id).cell, pages_);
            emptied.push_back(id);
        }
    }

    Machine& machine_;
    Pages& pages_;
    std::span<const PageId> sources_;
    Shuffle<Move> moves_;
    /// Moves that found no free lane.
    Shuffle<Move> homeless_;
    Shuffle<PageId> empty_;
    std::atomic<std::size_t> moved_ = 0;
};

}  // namespace

std::size_t relocate(Machine& machine, Vector<PageId>& emptied) {
    const std::span<const PageId> sources = machine.pages.list(Change::leaving, machine.scratch);
    return sources.empty() ? 0 : Relocation{machine, sources}.run(emptied);
}

}  // namespace purview::detail
