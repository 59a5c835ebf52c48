// The cells that got new pages on this tick.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/pool.hpp"
#include "spatial/lattice.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// A new page has no holders to wake, so players ask here whether one may be in their range. Tiles of 2 x 2 x 2 cells
/// are hashed to bits: a yes may be wrong, and a no never is.
class NewCells {
public:
    struct Site {
        PartitionId partition = none;
        Cell cell;

        friend bool operator==(const Site&, const Site&) = default;
    };

    explicit NewCells(Pool& pool) : sites_{&pool}, bits_{&pool} {}

    [[nodiscard]] bool empty() const { return sites_.empty(); }
    [[nodiscard]] std::span<const Site> sites() const { return sites_; }

    void clear() { clear_and_trim(sites_); }
    void reserve(std::size_t count) { sites_.reserve(count); }
    void add(const Site& site) { sites_.push_back(site); }

    /// Comes between the last `add` and the first `may_be_in`.
    void seal() {
        bits_.assign(std::bit_ceil(std::min(4 * sites_.size(), most_words)), 0);
        shift_ = static_cast<unsigned>(std::countl_zero((64 * bits_.size()) - 1));
        for (const Site& site : sites_) {
            const std::size_t bit = bit_of_tile(site.partition, tile_of(site.cell));
            bits_[bit / 64] |= std::uint64_t{1} << (bit % 64);
        }
    }

    /// `extent` holds all of the partition's cells.
    [[nodiscard]] bool may_be_in(PartitionId partition, const CellRange& range, const CellRange& extent) const {
        const CellRange clipped = range.overlap(extent);
        if (clipped.empty()) return false;
        const CellRange tiles{tile_of(clipped.low), tile_of(clipped.high)};
        if (tiles.count() > static_cast<double>(sites_.size())) {
            return std::ranges::any_of(
                sites_, [&](const Site& site) { return site.partition == partition && clipped.contains(site.cell); });
        }
        std::uint64_t found = 0;
        tiles.for_each([&](const Cell& tile) {
            const std::size_t bit = bit_of_tile(partition, tile);
            found |= bits_[bit / 64] >> (bit % 64);
        });
        return (found & 1) != 0;
    }

private:
    static constexpr std::size_t most_words = 4096;

    static Cell tile_of(const Cell& cell) { return {cell.x >> 1, cell.y >> 1, cell.z >> 1}; }
    [[nodiscard]] std::size_t bit_of_tile(PartitionId partition, const Cell& tile) const {
        // A sum of products, so that a walk over tiles costs an addition for each.
        const auto times = [](std::int64_t index, std::uint64_t factor) {
            return static_cast<std::uint64_t>(index) * factor;
        };
        const std::uint64_t sum = times(tile.x, 0x9E3779B97F4A7C15) + times(tile.y, 0xC2B2AE3D27D4EB4F) +
                                  times(tile.z, 0x165667B19E3779F9) + times(partition, 0xD6E8FEB86659FD93);
        return sum >> shift_;
    }

    Vector<Site> sites_;
    Vector<std::uint64_t> bits_;
    unsigned shift_ = 0;
};

}  // namespace purview::detail
