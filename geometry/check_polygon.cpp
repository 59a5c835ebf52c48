#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "geometry/arguments.hpp"
#include "geometry/predicates.hpp"
#include "purview/polygon.hpp"

namespace purview {
namespace geometry {
namespace {

/// An edge that has a length, and the indices of its corners.
struct NumberedEdge {
    Segment segment;
    std::size_t from = 0, to = 0;

    [[nodiscard]] std::string name() const {
        return "the edge from corner " + std::to_string(from) + " to " + std::to_string(to);
    }
};

std::vector<NumberedEdge> numbered_edges(std::span<const Vec2> polygon) {
    std::vector<NumberedEdge> edges;
    edges.reserve(polygon.size());
    for (std::size_t from = 0; from < polygon.size(); ++from) {
        const std::size_t to = from + 1 == polygon.size() ? 0 : from + 1;
        if (polygon[from] != polygon[to]) edges.push_back({Segment::between(polygon[from], polygon[to]), from, to});
    }
    return edges;
}

Status check_extent(std::span<const Vec2> polygon, std::span<const NumberedEdge> edges) {
    if (std::ranges::all_of(edges, [&](const NumberedEdge& edge) { return edge.segment == edges[0].segment; }))
        return invalid("the polygon has fewer than three distinct corners");
    if (std::ranges::all_of(polygon, [&](Vec2 corner) { return edges[0].segment.side(corner) == 0; }))
        return invalid("the polygon has no area: its corners are all on one line");
    return {};
}

Status check_turns(std::span<const Vec2> polygon, std::span<const NumberedEdge> edges) {
    const NumberedEdge* arriving = &edges.back();
    for (const NumberedEdge& leaving : edges) {
        const Vec2 before = polygon[arriving->from], corner = polygon[leaving.from], after = polygon[leaving.to];
        if (precedes(before, corner) == precedes(after, corner) && side_of(before, corner, after) == 0)
            return invalid("the polygon doubles back on itself at corner " + std::to_string(leaving.from));
        arriving = &leaving;
    }
    return {};
}

/// Of the edges that are not neighbours.
Status check_contacts(std::span<const NumberedEdge> edges) {
    for (std::size_t first = 0; first < edges.size(); ++first) {
        const std::size_t end = edges.size() - (first == 0 ? 1 : 0);
        for (std::size_t second = first + 2; second < end; ++second) {
            const NumberedEdge &a = edges[first], &b = edges[second];
            if (!boxes_meet(a.segment, b.segment)) continue;
            if (cross(a.segment, b.segment))
                return invalid("the polygon crosses itself: " + a.name() + " crosses " + b.name());
            if (touch(a.segment, b.segment))
                return invalid("the polygon touches itself: " + a.name() + " meets " + b.name());
        }
    }
    return {};
}

}  // namespace
}  // namespace geometry

Status check_polygon(std::span<const Vec2> polygon) {
    if (polygon.size() > limits::vertices) {
        return Status{StatusCode::limit_exceeded, "the polygon has " + std::to_string(polygon.size()) +
                                                      " corners, past the limit of " +
                                                      std::to_string(limits::vertices)};
    }
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        if (!geometry::in_range(polygon[index]))
            return geometry::out_of_range("corner " + std::to_string(index) + " of the polygon");
    }
    const auto edges = geometry::numbered_edges(polygon);
    if (Status status = geometry::check_extent(polygon, edges); !status.ok()) return status;
    if (Status status = geometry::check_turns(polygon, edges); !status.ok()) return status;
    return geometry::check_contacts(edges);
}

}  // namespace purview
