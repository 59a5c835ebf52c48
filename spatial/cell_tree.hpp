// The k-d tree: finds the occupied cells of a range without looking at the empty ones.
#pragma once

#include <cstddef>
#include <memory>

#include "core/pool.hpp"
#include "spatial/grid.hpp"

namespace purview::detail {

/// A nanoflann tree of a grid's cells as they were at the last rebuild, and a short list of those that came
/// since. Cells that have gone drop out when they are looked up in the grid.
class CellTree {
public:
    CellTree(Pool& pool, const Grid& grid);
    CellTree(const CellTree&) = delete;
    CellTree& operator=(const CellTree&) = delete;
    ~CellTree();

    /// The new cells that the list takes before the tree is built anew.
    static constexpr std::size_t most_recent = 32;

    void note_new_cell(const Cell& cell);
    /// Must come between a change to the grid and the next `find`.
    void refresh();
    /// Appends the grid's cells within `range`, some perhaps twice. Safe from many threads.
    void find(const CellRange& range, Vector<const GridCell*>& found) const;

    /// What nanoflann holds outside the pool.
    [[nodiscard]] std::size_t foreign_bytes() const;

private:
    class Snapshot;

    Pool& pool_;
    const Grid& grid_;
    std::unique_ptr<Snapshot> snapshot_;
    Vector<Cell> recent_;
    bool stale_ = true;
};

}  // namespace purview::detail
