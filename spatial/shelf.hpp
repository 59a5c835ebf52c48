// A shelf indexes the identities that share a rule set, so that each search is only as wide as that set's range.
#pragma once

#include <cstdint>

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "purview/options.hpp"
#include "spatial/cell_tree.hpp"
#include "spatial/grid.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

/// Where a player must look for identities that may pass a rule. Wider scopes come later.
enum class Scope : std::uint8_t {
    nowhere,     ///< They come to be seen only through a list, an owner or a parent.
    near,        ///< Around the anchors.
    everywhere,  ///< Position plays no part.
};

/// What the searches of a shelf asked for, whichever broadphase served them.
struct SearchTally {
    double searches = 0, grid_lookups = 0, cells_found = 0;

    SearchTally& operator+=(const SearchTally& other) {
        searches += other.searches;
        grid_lookups += other.grid_lookups;
        cells_found += other.cells_found;
        return *this;
    }
};

/// Unless its scope is `near`, it has one cell.
class Shelf {
public:
    Shelf(Pool& pool, RuleSetSlot rule_set, Scope scope, const Lattice& lattice)
        : pool_{pool}, rule_set_{rule_set}, scope_{scope}, lattice_{lattice}, grid_{pool}, tree_{pool, grid_} {}

    [[nodiscard]] RuleSetSlot rule_set() const { return rule_set_; }
    [[nodiscard]] Scope scope() const { return scope_; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Broadphase broadphase() const { return broadphase_; }
    [[nodiscard]] std::size_t foreign_bytes() const { return tree_.foreign_bytes(); }

    GridCell* find_cell(const Cell& cell) { return grid_.find(cell); }
    GridCell& add_cell(const Cell& cell);
    /// Takes the empty pages off the cell's list. The cell goes with its last page.
    void drop_empty_pages(const Cell& cell, Pages& pages);

    /// Readies a broadphase for this tick's searches. `automatic` goes by what the last ticks would have cost
    /// with each. The two share the cells, so a switch moves nothing.
    void prepare(Broadphase wanted);
    /// Appends the occupied cells of `range`, some perhaps twice. Safe from many threads.
    SearchTally search(const CellRange& range, Vector<const GridCell*>& found) const;
    void record(const SearchTally& tally) { tally_ += tally; }

private:
    [[nodiscard]] Broadphase cheaper_broadphase() const;

    Pool& pool_;
    RuleSetSlot rule_set_;
    Scope scope_;
    Lattice lattice_;
    Grid grid_;
    CellTree tree_;
    Broadphase broadphase_ = Broadphase::grid;
    /// Both fade with each tick.
    SearchTally tally_;
    double rebuilds_ = 0;
    std::size_t new_cells_ = 0;
};

}  // namespace purview::detail
