#include "index/partition.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace purview::detail {

GridCell& Partition::add_cell(const Cell& cell) {
    tree_.note_new_cell(cell);
    ++new_cells_;
    return grid_.insert(cell);
}

void Partition::drop_empty_pages(const Cell& cell, Pages& pages) {
    SmallList<PageId>& list = grid_.find(cell)->pages;
    std::size_t kept = 0;
    for (const PageId page : list) {
        pages[page].listed = pages[page].occupied != 0;
        if (pages[page].listed) list.data()[kept++] = page;
    }
    list.resize(pool_, kept);
    if (kept == 0) grid_.erase(cell);
}

void Partition::prepare(Broadphase wanted) {
    constexpr double fade = 0.75;
    rebuilds_ += std::min(1.0, static_cast<double>(std::exchange(new_cells_, 0)) / CellTree::most_recent);
    const Broadphase automatic = std::exchange(prefers_tree_, false) ? Broadphase::kdtree : cheaper_broadphase();
    broadphase_ = wanted == Broadphase::automatic ? automatic : wanted;
    if (broadphase_ == Broadphase::kdtree) tree_.refresh();
    // Dropped once they no longer matter, and before they are denormal, which is slow.
    const auto faded = [](double value) { return value < 1e-6 ? 0 : value * fade; };
    tally_ = {faded(tally_.searches), faded(tally_.grid_lookups), faded(tally_.cells_found)};
    rebuilds_ = faded(rebuilds_);
}

// In rough nanoseconds. The margin and the floor keep a close or a trifling case with the grid, which
// never has to be rebuilt.
Broadphase Partition::cheaper_broadphase() const {
    constexpr double lookup = 6;
    constexpr double tree_level = 10;
    constexpr double tree_find = 40;
    constexpr double build_level = 20;
    constexpr double trifling = 20'000;
    if (lookup * tally_.grid_lookups <= trifling) return Broadphase::grid;
    const auto cells = static_cast<double>(grid_.size());
    const double levels = std::log2(cells + 2);
    const double with_grid = lookup * tally_.grid_lookups;
    const double with_tree = (tree_level * levels * tally_.searches) + (tree_find * tally_.cells_found) +
                             (build_level * levels * cells * rebuilds_);
    const double margin = broadphase_ == Broadphase::kdtree ? 1 : 1.25;
    return with_grid > (margin * with_tree) + trifling ? Broadphase::kdtree : Broadphase::grid;
}

SearchTally Partition::search(const CellRange& range, Vector<const GridCell*>& found) const {
    const std::size_t before = found.size();
    if (broadphase_ == Broadphase::kdtree) {
        tree_.find(range, found);
    } else {
        grid_.for_each_in(range, [&](const GridCell& cell) { found.push_back(&cell); });
    }
    return {1, grid_.cost_of(range), static_cast<double>(found.size() - before)};
}

}  // namespace purview::detail
