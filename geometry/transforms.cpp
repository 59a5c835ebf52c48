// The tools that keep every corner.
#include <vector>

#include "geometry/arguments.hpp"
#include "geometry/vectors.hpp"
#include "purview/polygon.hpp"

namespace purview {

using geometry::rounded;
using geometry::widened;

Result<Polygon> offset(const Polygon& polygon, Vec2 by) {
    if (Status status = check_polygon(polygon); !status.ok()) return status;
    if (!geometry::in_range(by)) return geometry::out_of_range("the offset");
    Polygon moved = polygon;
    for (Vec2& corner : moved) corner = rounded(widened(corner) + widened(by));
    return geometry::checked_result(std::move(moved));
}

Result<Polygon> scale(const Polygon& polygon, Vec2 factors, Vec2 pivot) {
    if (Status status = check_polygon(polygon); !status.ok()) return status;
    if (!geometry::in_range(factors)) return geometry::out_of_range("a scale factor");
    if (factors.x == 0 || factors.y == 0) return geometry::invalid("a scale factor of 0 leaves no area");
    if (!geometry::in_range(pivot)) return geometry::out_of_range("the pivot");
    Polygon scaled = polygon;
    for (Vec2& corner : scaled)
        corner = rounded(widened(pivot) + (widened(corner) - widened(pivot)).cwiseProduct(widened(factors)));
    return geometry::checked_result(std::move(scaled));
}

Result<Polygon> scale(const Polygon& polygon, float factor, Vec2 pivot) {
    return scale(polygon, Vec2{factor, factor}, pivot);
}

Result<Polygon> mirror(const Polygon& polygon, Flip flip, Vec2 pivot) {
    if (flip > Flip::up_down) return geometry::invalid("the flip must be left_right or up_down");
    return scale(polygon, flip == Flip::left_right ? Vec2{-1, 1} : Vec2{1, -1}, pivot);
}

Result<Polygon> reverse(const Polygon& polygon) {
    if (Status status = check_polygon(polygon); !status.ok()) return status;
    return Polygon(polygon.rbegin(), polygon.rend());
}

Result<Polygon> join(const std::vector<Vec2>& first, const std::vector<Vec2>& second) {
    Polygon joined = first;
    joined.insert(joined.end(), second.begin(), second.end());
    return geometry::checked_result(std::move(joined));
}

}  // namespace purview
