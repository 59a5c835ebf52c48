// Tools for the polygons of reach networks. They need no engine, and any thread may call them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/status.hpp"

namespace purview {

/// Whether the engine takes this polygon. Either winding will do, as will collinear corners and a corner that repeats
/// the one before it. The test is exact. A refusal names the cause, and corners by their index:
/// - `limit_exceeded`: more than `limits::vertices` corners.
/// - `invalid_argument`: a coordinate that is not finite or is beyond `limits::coordinate`, fewer than three distinct
///   corners, no area, or an outline that crosses, touches or doubles back on itself.
Status check_polygon(std::span<const Vec2> polygon);

// Each tool refuses a polygon that `check_polygon` refuses, and a result that it would.

/// Moves it. To offset its outline, see `grow`.
Result<Polygon> offset(const Polygon& polygon, Vec2 by);
/// Stretches it along each axis, away from `pivot`. A negative factor also mirrors it.
Result<Polygon> scale(const Polygon& polygon, Vec2 factors, Vec2 pivot = {});
Result<Polygon> scale(const Polygon& polygon, float factor, Vec2 pivot = {});

enum class Flip : std::uint8_t { left_right, up_down };

/// Reflects it in the line through `pivot`. The corners keep their order, so the winding changes.
Result<Polygon> mirror(const Polygon& polygon, Flip flip = Flip::left_right, Vec2 pivot = {});
/// The same corners, the last first.
Result<Polygon> reverse(const Polygon& polygon);
/// The outline that runs along one curve, on along the other, and back to the start. The curves need not be polygons.
Result<Polygon> join(const std::vector<Vec2>& first, const std::vector<Vec2>& second);

// These two give a counterclockwise outline without needless corners, from the lowest of its leftmost ones.
// They refuse an area that is in several parts, has a hole, or narrows to a point.

/// The area that is in either. They must overlap, or share some length of edge.
Result<Polygon> merge(const Polygon& first, const Polygon& second);
/// Moves every edge outwards by `distance`, or inwards if that is negative. Corners stay sharp, but one that would
/// move more than twice as far is cut off square. Notches that close up disappear.
Result<Polygon> grow(const Polygon& polygon, float distance);

}  // namespace purview
