// The uniform grid: a hash table of the occupied cells.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "core/small_list.hpp"
#include "spatial/lattice.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

struct alignas(cache_line) GridCell {
    Cell cell;
    /// Oldest first.
    SmallList<PageId> pages;
    /// For placing identities: during the tick `placing_tick`, the pages before `first_open` are full.
    std::uint64_t placing_tick = 0;
    std::uint32_t first_open = 0;
};

class Grid {
public:
    explicit Grid(Pool& pool) : buckets_(2, &pool), cells_{&pool} {}

    [[nodiscard]] std::size_t size() const { return cells_.size(); }
    /// In no order.
    [[nodiscard]] std::span<const GridCell> cells() const { return cells_; }
    /// Holds every cell that has ever been here. A flat world's is thin, which spares most lookups.
    [[nodiscard]] const CellRange& extent() const { return extent_; }

    /// Null if there is none. `insert` and `erase` move the cells.
    [[nodiscard]] const GridCell* find(const Cell& cell) const {
        const std::uint32_t index = buckets_[probe(cell)].index;
        return index == none ? nullptr : &cells_[index];
    }
    GridCell* find(const Cell& cell) {
        const std::uint32_t index = buckets_[probe(cell)].index;
        return index == none ? nullptr : &cells_[index];
    }
    /// The two loads that `find` most likely makes, one after the other.
    void prefetch_bucket(const Cell& cell) const { prefetch(&buckets_[code_of(cell) & (buckets_.size() - 1)]); }
    void prefetch_cell(const Cell& cell) const {
        prefetch(cells_.data(), sizeof(GridCell) * buckets_[code_of(cell) & (buckets_.size() - 1)].index);
    }

    /// The cell must be new.
    GridCell& insert(const Cell& cell);
    /// The cell must be there, without pages.
    void erase(const Cell& cell);

    /// The lookups, or steps of a scan, that `for_each_in` takes.
    [[nodiscard]] double cost_of(const CellRange& range) const {
        const CellRange clipped = range.overlap(extent_);
        return clipped.empty() ? 0 : std::min(clipped.count(), static_cast<double>(size()));
    }

    template <class Visit>
    void for_each_in(const CellRange& range, Visit visit) const {
        const CellRange clipped = range.overlap(extent_);
        if (clipped.empty()) return;
        if (clipped.count() > static_cast<double>(size())) {
            for (const GridCell& found : cells_) {
                if (clipped.contains(found.cell)) visit(found);
            }
            return;
        }
        clipped.for_each([&](const Cell& cell) {
            if (const GridCell* found = find(cell)) visit(*found);
        });
    }

private:
    /// Small, so that the lookup of an empty cell stays in cache.
    struct Bucket {
        std::uint32_t code = 0, index = none;
        friend bool operator==(Bucket, Bucket) = default;
    };

    static std::uint32_t code_of(const Cell& cell) { return static_cast<std::uint32_t>(hash(cell) >> 32); }

    /// The cell's bucket, or the one that it would get.
    [[nodiscard]] std::size_t probe(const Cell& cell) const {
        const std::uint32_t code = code_of(cell);
        const std::size_t mask = buckets_.size() - 1;
        for (std::size_t at = code & mask;; at = (at + 1) & mask) {
            const Bucket bucket = buckets_[at];
            if (bucket.index == none || (bucket.code == code && cells_[bucket.index].cell == cell)) return at;
        }
    }

    Vector<Bucket> buckets_;
    Vector<GridCell> cells_;
    CellRange extent_;
};

}  // namespace purview::detail
