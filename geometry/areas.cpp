// The tools that make a new outline.
#include <algorithm>
#include <cmath>
#include <cstddef>

#include "geometry/arguments.hpp"
#include "geometry/outline.hpp"
#include "geometry/vectors.hpp"
#include "purview/polygon.hpp"

namespace purview {
namespace geometry {
namespace {

/// An edge of a counterclockwise polygon.
struct Heading {
    Heading(Vec2 from, Vec2 to) : along{widened(to) - widened(from)}, length{std::sqrt(dot(along, along))} {
        along /= length;
    }
    [[nodiscard]] Point outwards() const { return {along.y(), -along.x()}; }

    Point along;
    double length;
};

/// Adds what a corner becomes when both of its edges move outwards by `distance`.
void add_moved_corner(Polygon& ring, const Point& corner, const Heading& in, const Heading& out, double distance) {
    const Point in_end = corner + distance * in.outwards(), out_start = corner + distance * out.outwards();
    const double cosine = std::clamp(dot(in.along, out.along), -1.0, 1.0), sine = dot(in.outwards(), out.along);
    const bool edges_part = sine * distance <= 0;
    const double reach = std::abs(distance);

    // Where the edges overlap, the mitre takes reach * tan(turn / 2) from each.
    const bool mitre_fits =
        edges_part ? cosine >= -0.5 : 2 * reach * std::abs(sine) < (1 + cosine) * std::min(in.length, out.length);
    if (mitre_fits) {
        ring.push_back(rounded(corner + distance * (in.outwards() + out.outwards()) / (1 + cosine)));
    } else if (edges_part) {
        // The cut touches the circle around the corner, at reach * tan(turn / 4) beyond each edge.
        const double beyond = reach * std::sqrt((1 - cosine) / 2) / (1 + std::sqrt((1 + cosine) / 2));
        ring.insert(ring.end(), {rounded(in_end + beyond * in.along), rounded(out_start - beyond * out.along)});
    } else {
        // By way of the corner, so that the loop which this makes winds the right way, however short the edges.
        ring.insert(ring.end(), {rounded(in_end), rounded(corner), rounded(out_start)});
    }
}

double least_extent(const Polygon& polygon) {
    Point low = widened(polygon[0]), high = low;
    for (const Vec2 corner : polygon) {
        low = low.cwiseMin(widened(corner));
        high = high.cwiseMax(widened(corner));
    }
    return (high - low).minCoeff();
}

}  // namespace
}  // namespace geometry

Result<Polygon> merge(const Polygon& first, const Polygon& second) {
    if (Status status = check_polygon(first); !status.ok()) return geometry::about("the first", status);
    if (Status status = check_polygon(second); !status.ok()) return geometry::about("the second", status);
    return geometry::outline_of({geometry::normal_form(first), geometry::normal_form(second)});
}

Result<Polygon> grow(const Polygon& polygon, float distance) {
    if (Status status = check_polygon(polygon); !status.ok()) return status;
    if (!geometry::in_range(distance)) return geometry::out_of_range("the distance");
    const Polygon corners = geometry::normal_form(polygon);
    if (distance == 0) return corners;
    if (-2.0 * distance >= geometry::least_extent(corners)) return geometry::invalid("the result has no area");

    Polygon ring;
    const std::size_t count = corners.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 before = corners[(index + count - 1) % count], corner = corners[index];
        geometry::add_moved_corner(ring, geometry::widened(corner), {before, corner},
                                   {corner, corners[(index + 1) % count]}, distance);
    }
    return geometry::outline_of({ring});
}

}  // namespace purview
