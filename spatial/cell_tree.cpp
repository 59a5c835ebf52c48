#include "spatial/cell_tree.hpp"

#include <Eigen/Core>
#include <nanoflann.hpp>

namespace purview::detail {
namespace {

Eigen::Vector3d to_point(const Cell& cell) {
    return {static_cast<double>(cell.x), static_cast<double>(cell.y), static_cast<double>(cell.z)};
}

/// nanoflann's result set: a ball that hands each point in it to `visit`.
template <class Visit>
struct Ball {
    using DistanceType = double;
    using IndexType = std::uint32_t;
    double squared_radius;
    Visit visit;

    // NOLINTBEGIN(readability-identifier-naming): nanoflann's names
    [[nodiscard]] double worstDist() const { return squared_radius; }
    bool addPoint(double /*squared_distance*/, std::uint32_t index) {
        visit(index);
        return true;
    }
    // NOLINTEND(readability-identifier-naming)
    [[nodiscard]] bool full() const { return true; }
    void sort() const {}
};

}  // namespace

/// The tree, and the data set that nanoflann reads it from.
class CellTree::Snapshot {
public:
    Snapshot(Pool& pool, const Grid& grid) : cells_{copy_cells(pool, grid)}, tree_{3, *this, {leaf_size}} {}

    template <class Visit>
    void for_each_around(const CellRange& range, Visit visit) const {
        const Eigen::Vector3d low = to_point(range.low);
        const Eigen::Vector3d high = to_point(range.high);
        const Eigen::Vector3d centre = (low + high) / 2;
        // The ball's edge is exclusive, and nanoflann rounds as it goes.
        const double squared_radius = ((high - centre).cwiseMax(centre - low).squaredNorm() * 1.001) + 0.1;
        const auto visit_cell = [&](std::uint32_t index) { visit(cells_[index]); };
        Ball<decltype(visit_cell)> ball{squared_radius, visit_cell};
        tree_.findNeighbors(ball, centre.data(), {});
    }

    [[nodiscard]] std::size_t foreign_bytes() const { return foreign_bytes_; }

    [[nodiscard]] std::size_t kdtree_get_point_count() const { return cells_.size(); }
    [[nodiscard]] double kdtree_get_pt(std::size_t index, std::size_t axis) const {
        return to_point(cells_[index])[static_cast<Eigen::Index>(axis)];
    }
    template <class Bounds>
    bool kdtree_get_bbox(Bounds& /*bounds*/) const {
        return false;
    }

private:
    using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Snapshot>, Snapshot, 3>;
    static constexpr std::size_t leaf_size = 8;

    static Vector<Cell> copy_cells(Pool& pool, const Grid& grid) {
        Vector<Cell> cells{&pool};
        cells.reserve(grid.size());
        for (const GridCell& cell : grid.cells()) cells.push_back(cell.cell);
        return cells;
    }

    Vector<Cell> cells_;
    /// Built by its constructor.
    Tree tree_;
    std::size_t foreign_bytes_ = tree_.usedMemory(tree_);
};

CellTree::CellTree(Pool& pool, const Grid& grid) : pool_{pool}, grid_{grid}, recent_{&pool} {}
CellTree::~CellTree() = default;

void CellTree::note_new_cell(const Cell& cell) {
    stale_ = stale_ || recent_.size() == most_recent;
    if (!stale_) recent_.push_back(cell);
}

void CellTree::refresh() {
    if (!stale_ && (!snapshot_ || snapshot_->kdtree_get_point_count() <= 2 * grid_.size())) return;
    snapshot_.reset();
    if (grid_.size() > 0) snapshot_ = std::make_unique<Snapshot>(pool_, grid_);
    recent_.clear();
    stale_ = false;
}

void CellTree::find(const CellRange& range, Vector<const GridCell*>& found) const {
    const CellRange clipped = range.overlap(grid_.extent());
    if (clipped.empty()) return;
    const auto take = [&](const Cell& cell) {
        if (!clipped.contains(cell)) return;
        if (const GridCell* occupied = grid_.find(cell)) found.push_back(occupied);
    };
    if (snapshot_) snapshot_->for_each_around(clipped, take);
    for (const Cell& cell : recent_) take(cell);
}

std::size_t CellTree::foreign_bytes() const { return snapshot_ ? snapshot_->foreign_bytes() : 0; }

}  // namespace purview::detail
