// Where cells came into being on this tick.
#pragma once

#include <bitset>
#include <cstddef>

#include "spatial/lattice.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// A new cell has no holders to wake, so each player asks here whether one may be in its range. Tiles of
/// 4 x 4 x 4 cells are hashed to bits: a yes may be wrong, and a no never is.
class NewCells {
public:
    [[nodiscard]] bool empty() const { return empty_; }

    void clear() {
        if (!empty_) tiles_.reset();
        empty_ = true;
    }

    void add(ShelfId shelf, const Cell& cell) {
        tiles_[bit_of_tile(shelf, tile_of(cell))] = true;
        empty_ = false;
    }

    /// `extent` holds all of the shelf's cells.
    [[nodiscard]] bool may_be_in(ShelfId shelf, const CellRange& range, const CellRange& extent) const {
        constexpr double most_tiles = 256;
        const CellRange clipped = range.overlap(extent);
        if (clipped.empty()) return false;
        const CellRange tiles{tile_of(clipped.low), tile_of(clipped.high)};
        if (tiles.count() > most_tiles) return true;
        bool found = false;
        tiles.for_each([&](const Cell& tile) { found = found || tiles_[bit_of_tile(shelf, tile)]; });
        return found;
    }

private:
    static constexpr unsigned hash_bits = 16;

    static Cell tile_of(const Cell& cell) { return {cell.x >> 2, cell.y >> 2, cell.z >> 2}; }
    static std::size_t bit_of_tile(ShelfId shelf, const Cell& tile) {
        return (hash(tile) ^ scramble(shelf)) >> (64 - hash_bits);
    }

    std::bitset<std::size_t{1} << hash_bits> tiles_;
    bool empty_ = true;
};

}  // namespace purview::detail
