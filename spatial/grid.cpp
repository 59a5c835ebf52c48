#include "spatial/grid.hpp"

#include <cassert>
#include "core/open_addressing.hpp"

namespace purview::detail {

GridCell& Grid::insert(const Cell& cell) {
    assert(find(cell) == nullptr);
    // A low load, because most lookups around an anchor in a sparse world are misses.
    if (3 * (size() + 1) > buckets_.size()) {
        buckets_.assign(2 * buckets_.size(), Bucket{});
        for (std::uint32_t index = 0; index < size(); ++index) {
            buckets_[probe(cells_[index].cell)] = {code_of(cells_[index].cell), index};
        }
    }
    buckets_[probe(cell)] = {code_of(cell), static_cast<std::uint32_t>(size())};
    extent_.extend(cell);
    grow_to(cells_, size() + 1);
    cells_.back().cell = cell;
    return cells_.back();
}

void Grid::erase(const Cell& cell) {
    const std::size_t at = probe(cell);
    const std::uint32_t index = buckets_[at].index;
    assert(index != none && cells_[index].pages.empty());
    buckets_[probe(cells_.back().cell)].index = index;
    close_gap(std::span{buckets_}, at, Bucket{}, [](Bucket bucket) { return bucket.code; });
    cells_[index] = cells_.back();
    cells_.pop_back();
}

}  // namespace purview::detail
