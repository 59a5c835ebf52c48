// Tools for the polygons of reach networks. They need no engine, and any thread may call them.
#pragma once

#include <span>

#include "purview/geometry.hpp"
#include "purview/status.hpp"

namespace purview {

/// Whether the engine takes this polygon. Either winding will do, as will collinear corners and a corner that repeats
/// the one before it. The test is exact. A refusal names the cause, and corners by their index:
/// - `limit_exceeded`: more than `limits::vertices` corners.
/// - `invalid_argument`: a coordinate that is not finite or is beyond `limits::coordinate`, fewer than three distinct
///   corners, no area, or an outline that crosses, touches or doubles back on itself.
Status check_polygon(std::span<const Vec2> polygon);

}  // namespace purview
