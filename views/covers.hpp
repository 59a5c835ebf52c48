// Where a player must look, so that nothing can enter unnoticed.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "rules/compiled_rule.hpp"
#include "views/view.hpp"

namespace purview::detail {

/// Calls `visit(box)` with boxes that hold all that can enter by a volume, a reach network or a camera. Anchors within
/// `grain` of each other may share one.
template <class Visit>
void for_each_area(const Viewer& viewer, SpaceId space, const Search& search, float extent, float grain, Visit visit) {
    const auto visit_outlines = [&](const Anchor& anchor) {
        if (anchor.slot == none || (anchor.layer & search.layers) == 0) return;
        for (const Network& network : viewer.world->shapes().networks(anchor.slot)) {
            for (std::size_t level = 0; level < network.levels.size(); ++level) {
                if ((search.reach_levels >> level & 1) != 0)
                    visit(area_of(network.levels[level], network.plane, anchor.position, extent));
            }
        }
    };
    viewer.for_each_anchor_set(space, [&](const AnchorSet& anchors) {
        if (search.by_volume && extent > 0)
            anchors.for_each_cluster(grain, search.layers, [&](const Box& box) { visit(grown(box, extent)); });
        if (search.reach_levels != 0) std::ranges::for_each(anchors.all(), visit_outlines);
    });
    if (!search.by_camera) return;
    for (const CameraView& camera : viewer.cameras) {
        const Vec2 half = camera.frame.half_size;
        if (camera.counts(space, all_layers))
            visit(prism_around(camera.frame.center, {-half.x, -half.y}, half, camera.plane));
    }
}

/// Calls `visit(space)` for each space that the player has an anchor or a camera in, some perhaps twice.
template <class Visit>
void for_each_space_of(const Viewer& viewer, Visit visit) {
    viewer.for_each_source([&](const AnchorsBySpace& source, float /*scale*/) {
        source.for_each_space([&](SpaceId space, const AnchorSet& /*anchors*/) { visit(space); });
    });
    for (const CameraView& camera : viewer.cameras) visit(camera.frame.space);
}

inline void add_cover(Vector<Cover>& covers, const Cover& cover) {
    if (covers.empty() || covers.back() != cover) covers.push_back(cover);
}

/// For each partition with distance rules, the cells within `range_of(layout)` of some anchors.
template <class RangeOf>
void add_near_covers(const Partitions& partitions, const AnchorsBySpace& source, RangeOf range_of,
                     Vector<Cover>& covers) {
    source.for_each_space([&](SpaceId space, const AnchorSet& anchors) {
        for (const PartitionId id : partitions.in_space(space)) {
            const Layout& layout = partitions[id].layout();
            if (!layout.search().near) continue;
            const Lattice& lattice = partitions[id].lattice();
            anchors.for_each_cluster(2 * lattice.cell_size(), layout.search().layers, [&](const Box& box) {
                add_cover(covers, {lattice.cells_near(box, range_of(layout)), id});
            });
        }
    });
}

inline bool may_have_new_pages(const Index& index, std::span<const Cover> covers) {
    return !index.new_cells.empty() && std::ranges::any_of(covers, [&](const Cover& cover) {
        return index.new_cells.may_be_in(cover.partition, cover.cells, index.partitions.extent_of(cover.partition));
    });
}

/// One worker's searches of the index.
class CoverSearch {
public:
    explicit CoverSearch(Pool& pool) : cells_{&pool}, tallies_{&pool} {}

    /// Calls `visit(page)` for the pages of the covers, some perhaps twice.
    template <class Visit>
    void for_each_page(const Partitions& partitions, std::span<const Cover> covers, Visit visit) {
        for (const Cover& cover : covers) {
            cells_.clear();
            tally_of(cover.partition) += partitions[cover.partition].search(cover.cells, cells_);
            for (const GridCell* cell : cells_) std::ranges::for_each(cell->pages, visit);
        }
    }

    /// Tells each partition what was searched in it, for the choice of its broadphase.
    void record(Partitions& partitions) {
        for (const auto& [partition, tally] : tallies_) partitions.record(partition, tally);
        clear_and_trim(tallies_);
    }

private:
    SearchTally& tally_of(PartitionId partition) {
        constexpr std::size_t recent = 8;
        for (auto& [id, tally] : std::span{tallies_}.last(std::min(tallies_.size(), recent))) {
            if (id == partition) return tally;
        }
        return tallies_.emplace_back(partition, SearchTally{}).second;
    }

    Vector<const GridCell*> cells_;
    Vector<std::pair<PartitionId, SearchTally>> tallies_;
};

}  // namespace purview::detail
