// A partition is the lanes of one layout in one space, in a grid of cells, and the two ways to search it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "index/layout.hpp"
#include "purview/options.hpp"
#include "spatial/cell_tree.hpp"
#include "spatial/grid.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

/// What the searches of a partition asked for, whichever broadphase served them.
struct SearchTally {
    double searches = 0, grid_lookups = 0, cells_found = 0;

    SearchTally& operator+=(const SearchTally& other) {
        searches += other.searches;
        grid_lookups += other.grid_lookups;
        cells_found += other.cells_found;
        return *this;
    }
};

class Partition {
public:
    Partition(Pool& pool, const Layout& layout, SpaceId space)
        : pool_{pool}, layout_{layout}, space_{space}, lattice_{*layout.lattice}, grid_{pool}, tree_{pool, grid_} {}

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] SpaceId space() const { return space_; }
    /// Whether it is cut into cells, as opposed to being one.
    [[nodiscard]] bool has_cells() const { return lattice_.cell_size() > 0; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Broadphase broadphase() const { return broadphase_; }
    /// What it holds outside the pool. Only `prepare` changes that.
    [[nodiscard]] std::size_t foreign_bytes() const { return sizeof(Partition) + tree_.foreign_bytes(); }

    GridCell* find_cell(const Cell& cell) { return grid_.find(cell); }
    GridCell& add_cell(const Cell& cell);
    /// Takes the empty pages off the cell's list. The cell goes with its last page.
    void drop_empty_pages(const Cell& cell, Pages& pages);

    /// Readies a broadphase for this tick's searches. `automatic` goes by what the last ticks would have cost
    /// with each. The two share the cells, so a switch moves nothing.
    void prepare(Broadphase wanted);
    /// For a new partition, which has no last ticks to go by.
    void expect_wide_searches() { prefers_tree_ = true; }
    /// Appends the occupied cells of `range`, some perhaps twice. Safe from many threads.
    SearchTally search(const CellRange& range, Vector<const GridCell*>& found) const;
    void record(const SearchTally& tally) { tally_ += tally; }

    /// A query or a budget had to look at so many of its pages. Safe from many threads.
    void note_scan(std::size_t pages) const {
        constexpr std::size_t many = 16;
        if (pages > many && !has_cells()) layout_.wants_cells.store(true, std::memory_order_relaxed);
    }

    /// `none` unless it has retired. Then it is where the lanes go.
    PartitionId successor = none;
    /// Whether `Partitions` has it down for `prepare`.
    bool is_active = false;

private:
    [[nodiscard]] Broadphase cheaper_broadphase() const;

    Pool& pool_;
    const Layout& layout_;
    SpaceId space_;
    Lattice lattice_;
    Grid grid_;
    CellTree tree_;
    Broadphase broadphase_ = Broadphase::grid;
    bool prefers_tree_ = false;
    /// Both fade with each tick.
    SearchTally tally_;
    double rebuilds_ = 0;
    std::size_t new_cells_ = 0;
};

}  // namespace purview::detail
