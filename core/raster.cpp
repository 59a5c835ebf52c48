#include "core/raster.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace purview::detail {
namespace {

/// In cells.
constexpr double clearance = 0.01;

struct RasterPoint {
    double x, y;
};

/// With shorter steps the polygon test may underflow, and only it knows what it answers then.
bool is_coarse(const Polygon& polygon) {
    const auto is_tiny = [](float step) { return step != 0 && std::abs(step) < 1e-12F; };
    Vec2 previous = polygon.back();
    for (const Vec2 corner : polygon) {
        if (is_tiny(corner.x - previous.x) || is_tiny(corner.y - previous.y)) return false;
        previous = corner;
    }
    return true;
}

std::uint32_t columns_below(double x) { return (std::uint32_t{1} << static_cast<int>(x)) - 1; }

void draw_edge(RasterPoint low, RasterPoint high, std::array<Raster::Row, Raster::side>& rows) {
    if (low.y > high.y) std::swap(low, high);
    const auto x_at = [&](double y) {
        if (y <= low.y) return low.x;
        return y >= high.y ? high.x : low.x + ((high.x - low.x) * (y - low.y) / (high.y - low.y));
    };
    for (int row = static_cast<int>(low.y - clearance); row <= static_cast<int>(high.y + clearance); ++row) {
        const double first = x_at(row - (2 * clearance));
        const double last = x_at(row + 1 + (2 * clearance));
        rows[row].boundary |=
            columns_below(std::max(first, last) + clearance + 1) & ~columns_below(std::min(first, last) - clearance);
        // Even-odd, at the centres of the cells.
        if (const double middle = row + 0.5; low.y <= middle && middle < high.y)
            rows[row].inside ^= columns_below(x_at(middle) + 0.5);
    }
}

}  // namespace

Raster::Raster(const Polygon& polygon, Vec2 low, Vec2 high) {
    if (!is_coarse(polygon)) return;
    constexpr float inner = side - (2 * border);
    scale = {inner / (high.x - low.x), inner / (high.y - low.y)};
    // Not `std::hypot`, which would tie a build on a new system to glibc 2.35.
    const double width = 1.0 / scale.x, height = 1.0 / scale.y;
    grain = static_cast<float>(1.1 * std::sqrt((width * width) + (height * height)));
    const auto place = [&](Vec2 corner) {
        return RasterPoint{((double{corner.x} - low.x) * scale.x) + border,
                           ((double{corner.y} - low.y) * scale.y) + border};
    };
    rows.fill({0, 0});
    Vec2 previous = polygon.back();
    for (const Vec2 corner : polygon) draw_edge(place(std::exchange(previous, corner)), place(corner), rows);
    for (Row& row : rows) row.inside &= ~row.boundary;
}

}  // namespace purview::detail
