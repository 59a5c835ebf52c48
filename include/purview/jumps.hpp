// Builds reach networks from the physics of a jump. Up is +y, and the networks are in `Plane::xy`; where z is up,
// set their `plane` to `xz`.
#pragma once

#include <vector>

#include "purview/geometry.hpp"
#include "purview/shapes.hpp"
#include "purview/status.hpp"

namespace purview {

/// A flight without drag, in world units and seconds.
struct Jump {
    /// Along the ground. Above 0.
    float run_speed = 0;
    /// Upwards, at take-off. 0 runs off an edge.
    float jump_speed = 0;
    /// Downwards. Above 0.
    float gravity = 9.81F;
    /// How far below the take-off the flight may end. This and `jump_speed` cannot both be 0.
    float max_drop = 0;
    /// The edges in each part of the curve: the rise, the fall to take-off height, and the drop. From 1 to 255.
    unsigned segments = 8;
    friend constexpr bool operator==(const Jump&, const Jump&) = default;
};

/// The path of a jump to the right from the origin. Its points are on the parabola, and among them are the apex, the
/// return to take-off height and the end of the drop. So its edges never promise too much.
Result<std::vector<Vec2>> jump_curve(const Jump& jump);

/// Where one can land from anywhere on a platform, with a level for each jump. A level joins the falling part of
/// a jump from the top right corner to its mirror image from the top left. It knows nothing of walls and ceilings.
Result<ReachNetwork> platform_network(const Surface& platform, const std::vector<Jump>& jumps);

/// A network for each direction. Give each a `NetworkId` of its own.
struct JumpSensors {
    ReachNetwork left, right;
};

/// Where one can land from the origin, no lower than it, with a level for each jump. A level is the falling part
/// down to take-off height, closed along the vertical axis. Each `jump_speed` must be above 0.
Result<JumpSensors> jump_sensors(const std::vector<Jump>& jumps);

}  // namespace purview
