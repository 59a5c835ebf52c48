// A coarse picture of a polygon, which spares most points a test against its edges.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "purview/geometry.hpp"

namespace purview::detail {

/// A cell that is not on the boundary is clear of every edge by far more than the polygon test can round, so all
/// of its points get the same answer. The outermost cells are outside, and stand for all that lies beyond them.
struct Raster {
    static constexpr int side = 32, border = 2;
    /// A bit for each cell.
    struct Row {
        std::uint32_t inside = 0, boundary = ~std::uint32_t{0};
    };

    /// Says nothing: every cell is on the boundary.
    Raster() = default;
    /// `low` and `high` are the polygon's bounding box.
    Raster(const Polygon& polygon, Vec2 low, Vec2 high);

    /// A point's cell is `(point - low) * scale + border`, rounded down.
    Vec2 scale;
    /// A dead zone of this size or more takes in the boundary cells whole.
    float grain = std::numeric_limits<float>::infinity();
    std::array<Row, side> rows;
};

}  // namespace purview::detail
