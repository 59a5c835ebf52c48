// A shelf indexes the identities that share a rule set, a space, and roughly a range scale and an extent, so that
// each search is only as wide as their range.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "purview/options.hpp"
#include "spatial/cell_tree.hpp"
#include "spatial/grid.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

/// Range scales in (2^(n-1), 2^n] form the class n. The scale 1 has a class to itself.
struct ScaleClass {
    static constexpr std::int8_t unscaled = 127, least = -4;
    std::int8_t exponent = unscaled;
    friend bool operator==(ScaleClass, ScaleClass) = default;

    static ScaleClass of(float scale) {
        if (scale == 1) return {};
        ScaleClass found{least};
        while (found.high() < scale) ++found.exponent;
        return found;
    }
    [[nodiscard]] float high() const {
        return exponent == unscaled ? 1 : static_cast<float>(1 << (exponent - least)) / (1 << -least);
    }
    [[nodiscard]] float low() const {
        if (exponent == unscaled) return 1;
        return exponent == least ? 0 : high() / 2;
    }
};

/// Extents in [2^(n-1), 2^n) form the class n. Objects without volumes or a surface have a class to themselves.
struct ExtentClass {
    static constexpr std::int8_t point = -128, least = -8;
    std::int8_t exponent = point;
    friend bool operator==(ExtentClass, ExtentClass) = default;

    static ExtentClass of(float extent) {
        if (extent == 0) return {};
        return {static_cast<std::int8_t>(std::max<int>(std::ilogb(extent) + 1, least))};
    }
    [[nodiscard]] float high() const {
        return exponent == point ? 0 : static_cast<float>(std::int64_t{1} << (exponent - least)) / (1 << -least);
    }
};

/// What the identities of a shelf have in common.
struct ShelfKey {
    RuleSetSlot rule_set = inherited;
    ScaleClass scale;
    ExtentClass extent;
    SpaceId space;
    friend bool operator==(const ShelfKey&, const ShelfKey&) = default;

    /// All but the space, in one number.
    [[nodiscard]] std::uint32_t kind() const {
        return std::uint32_t{rule_set} << 16 | std::uint32_t{static_cast<std::uint8_t>(scale.exponent)} << 8 |
               static_cast<std::uint8_t>(extent.exponent);
    }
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

class Shelf {
public:
    Shelf(Pool& pool, const ShelfKey& key, bool spatial, const Lattice& lattice)
        : pool_{pool}, key_{key}, spatial_{spatial}, lattice_{lattice}, grid_{pool}, tree_{pool, grid_} {}

    [[nodiscard]] const ShelfKey& key() const { return key_; }
    /// Whether positions matter, to a rule or to tiers.
    [[nodiscard]] bool spatial() const { return spatial_; }
    /// Whether it is cut into cells, as opposed to being one.
    [[nodiscard]] bool has_cells() const { return lattice_.cell_size() > 0; }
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
    /// For a new shelf, which has no last ticks to go by.
    void expect_wide_searches() { prefers_tree_ = true; }
    /// Appends the occupied cells of `range`, some perhaps twice. Safe from many threads.
    SearchTally search(const CellRange& range, Vector<const GridCell*>& found) const;
    void record(const SearchTally& tally) { tally_ += tally; }

private:
    [[nodiscard]] Broadphase cheaper_broadphase() const;

    Pool& pool_;
    ShelfKey key_;
    bool spatial_;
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
