// Edges are cut where they meet, at points rounded to floats, until none crosses another. Rounding bends them a
// little, but every decision is exact about the bent edges, so the outline always closes.
#include "geometry/outline.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

#include "geometry/arguments.hpp"
#include "geometry/predicates.hpp"
#include "geometry/vectors.hpp"

namespace purview::geometry {
namespace {

/// These bound the time that a hopeless tangle can take.
constexpr std::size_t most_pieces = 16'384;
constexpr int most_rounds = 64;

struct Piece {
    Segment segment;
    /// How often the rings run from its low end to its high one, less how often they run back.
    int runs = 0;
};

struct Arrow {
    Vec2 from, to;
};

void add_path(std::vector<Piece>& pieces, const std::vector<Vec2>& path, int runs) {
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Vec2 from = path[index - 1], to = path[index];
        if (from != to) pieces.push_back({Segment::between(from, to), precedes(from, to) ? runs : -runs});
    }
}

/// Sorted by their low ends, with those that coincide added up.
std::vector<Piece> combined(std::vector<Piece> pieces) {
    std::ranges::sort(pieces, {}, [](const Piece& piece) {
        const auto [low, high] = piece.segment;
        return std::tuple{low.x, low.y, high.x, high.y};
    });
    std::vector<Piece> distinct;
    for (const Piece& piece : pieces) {
        if (distinct.empty() || distinct.back().segment != piece.segment) distinct.push_back({piece.segment});
        distinct.back().runs += piece.runs;
    }
    std::erase_if(distinct, [](const Piece& piece) { return piece.runs == 0; });
    return distinct;
}

Vec2 crossing_of(const Segment& a, const Segment& b) {
    const double before = std::abs(doubled_area(b.low, b.high, a.low));
    const double after = std::abs(doubled_area(b.low, b.high, a.high));
    const Point point = (widened(a.low) * after + widened(a.high) * before) / (before + after);
    // So that a level or upright `b` stays so.
    const Point low = widened(b.low), high = widened(b.high);
    return rounded(point.cwiseMax(low.cwiseMin(high)).cwiseMin(low.cwiseMax(high)));
}

/// For each piece, the points where others meet it. It gives up once there are too many.
std::vector<std::vector<Vec2>> find_cuts(const std::vector<Piece>& pieces) {
    std::vector<std::vector<Vec2>> cuts(pieces.size());
    std::size_t crossings = 0;
    for (std::size_t first = 0; first < pieces.size() && crossings <= most_pieces; ++first) {
        const Segment& a = pieces[first].segment;
        for (std::size_t second = first + 1; second < pieces.size(); ++second) {
            const Segment& b = pieces[second].segment;
            if (b.low.x > a.high.x) break;
            if (!boxes_meet(a, b)) continue;
            if (cross(a, b)) {
                cuts[second].push_back(cuts[first].emplace_back(crossing_of(a, b)));
                ++crossings;
            }
            if (a.passes_through(b.low)) cuts[first].push_back(b.low);
            if (a.passes_through(b.high)) cuts[first].push_back(b.high);
            if (b.passes_through(a.high)) cuts[second].push_back(a.high);
        }
    }
    return cuts;
}

/// From the segment's low end to its high one, by way of the cuts.
std::vector<Vec2> path_through(const Segment& segment, std::vector<Vec2> cuts) {
    const bool rises = segment.high.y > segment.low.y;
    std::ranges::sort(cuts, {}, [&](Vec2 cut) { return std::pair{cut.x, rises ? cut.y : -cut.y}; });
    cuts.insert(cuts.begin(), segment.low);
    cuts.push_back(segment.high);
    return cuts;
}

/// Cuts the pieces until they meet only at their ends. Returns whether it got there.
bool untangle(std::vector<Piece>& pieces) {
    for (int round = 0; round < most_rounds && pieces.size() <= most_pieces; ++round) {
        pieces = combined(std::move(pieces));
        const auto cuts = find_cuts(pieces);
        if (std::ranges::all_of(cuts, [](const auto& points) { return points.empty(); })) return true;
        std::vector<Piece> shorter;
        for (std::size_t index = 0; index < pieces.size(); ++index)
            add_path(shorter, path_through(pieces[index].segment, cuts[index]), pieces[index].runs);
        pieces = std::move(shorter);
    }
    return false;
}

/// How often the rings wind around what is just to the right of the segment: the runs of all that pass below it.
int winding_below(const Segment& segment, const std::vector<Piece>& pieces) {
    int winding = 0;
    for (const auto& [other, runs] : pieces) {
        if (precedes(segment.low, other.low)) break;
        if (!precedes(segment.low, other.high)) continue;
        if (other.side(other.low == segment.low ? segment.high : segment.low) > 0) winding += runs;
    }
    return winding;
}

/// The pieces that have the area on their left and not on their right, sorted by where they start.
std::vector<Arrow> border_of(const std::vector<Piece>& pieces) {
    std::vector<Arrow> border;
    for (const auto& [segment, runs] : pieces) {
        const int right = winding_below(segment, pieces), left = right + runs;
        if (left > 0 && right <= 0) border.push_back({segment.low, segment.high});
        if (left <= 0 && right > 0) border.push_back({segment.high, segment.low});
    }
    std::ranges::sort(border, precedes, &Arrow::from);
    return border;
}

/// Removes the loop through the first corner of the border, where no two arrows start together.
Polygon take_loop(std::vector<Arrow>& border) {
    Polygon loop;
    Vec2 corner = border.front().from;
    do {
        loop.push_back(corner);
        const auto arrow = std::ranges::lower_bound(border, corner, precedes, &Arrow::from);
        corner = arrow->to;
        border.erase(arrow);
    } while (corner != loop.front());
    return loop;
}

/// Of a loop that starts at its least corner, which is convex.
bool is_counterclockwise(const Polygon& loop) { return side_of(loop.back(), loop[0], loop[1]) > 0; }

}  // namespace

Polygon normal_form(const Polygon& polygon) {
    Polygon distinct = polygon, loop;
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    if (distinct.back() == distinct.front()) distinct.pop_back();
    const std::size_t count = distinct.size();
    for (std::size_t index = 0; index < count; ++index) {
        if (side_of(distinct[(index + count - 1) % count], distinct[index], distinct[(index + 1) % count]) != 0)
            loop.push_back(distinct[index]);
    }
    std::ranges::rotate(loop, std::ranges::min_element(loop, precedes));
    if (!is_counterclockwise(loop)) std::reverse(loop.begin() + 1, loop.end());
    return loop;
}

Result<Polygon> outline_of(std::initializer_list<Polygon> rings) {
    std::vector<Piece> pieces;
    for (const Polygon& ring : rings) {
        add_path(pieces, ring, 1);
        add_path(pieces, {ring.back(), ring.front()}, 1);
    }
    if (!untangle(pieces))
        return Status{StatusCode::limit_exceeded, "the edges of the result cross too often: use fewer corners"};

    std::vector<Arrow> border = border_of(pieces);
    if (border.empty()) return invalid("the result has no area");
    if (std::ranges::adjacent_find(border, {}, &Arrow::from) != border.end())
        return invalid("the result narrows to a point, where its outline touches itself");
    const Polygon outline = take_loop(border);
    if (border.empty()) return checked_result(normal_form(outline));
    return invalid(is_counterclockwise(take_loop(border)) ? "the result is in separate parts"
                                                          : "the result has a hole");
}

}  // namespace purview::geometry
