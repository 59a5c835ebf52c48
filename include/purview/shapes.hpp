// Interest that is no sphere around an anchor: trigger volumes, reach networks and group cameras.
// Every edge counts as inside.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"

namespace purview {

/// Relative to its object's position.
struct SphereVolume {
    Vec3 center{};
    /// Above 0.
    float radius = 0;
    friend constexpr bool operator==(const SphereVolume&, const SphereVolume&) = default;
};

/// Relative to its object's position, and turned about its own centre.
struct BoxVolume {
    Vec3 center{};
    /// Above 0 along each axis.
    Vec3 half_size{};
    Quaternion rotation{};
    friend constexpr bool operator==(const BoxVolume&, const BoxVolume&) = default;
};

/// A trigger volume: see `Engine::set_volumes`.
using Volume = std::variant<SphereVolume, BoxVolume>;

/// Where an object can get to, relative to its position. It extends without end along the third axis.
struct ReachNetwork {
    /// One for each level, such as each kind of jump. Each must pass `check_polygon`; `purview/jumps.hpp` builds them.
    std::vector<Polygon> levels{};
    Plane plane = Plane::xy;
    friend bool operator==(const ReachNetwork&, const ReachNetwork&) = default;
};

/// Where something can stand on an object, relative to its position and in the plane of whichever network it is
/// tested against. It may be as thin as a line.
struct Surface {
    /// `min` must not be above `max` on either axis.
    Vec2 min{}, max{};
    friend constexpr bool operator==(const Surface&, const Surface&) = default;
};

/// All that an object carries.
struct ShapeInfo {
    std::vector<Volume> volumes;
    /// In ascending id.
    std::vector<std::pair<NetworkId, ReachNetwork>> networks;
    std::optional<Surface> surface;
};

/// Frames the anchors of a group's players, but for those who only watch.
struct Camera {
    /// The width and height that it shows at zoom 1, in world units. Both are above 0.
    Vec2 viewport{};
    Plane plane = Plane::xy;
    /// The room to keep between an anchor and the edge of the frame, in world units.
    float padding = 0;
    /// The fraction of the way to its target that the zoom goes on each tick: above 0, and at most 1.
    float smoothing = 1;
    friend constexpr bool operator==(const Camera&, const Camera&) = default;
};

/// What a camera shows, from the world as it is now. Without anchors, it is as the last tick left it.
struct CameraFrame {
    /// The mean of the anchors, in the camera's plane.
    Vec2 center{};
    /// The one to draw with. It starts at 1, and only a tick moves it.
    float zoom = 1;
    /// The greatest zoom, up to 1, that shows every anchor.
    float target_zoom = 1;
    /// Half of the rectangle that `CameraRule` tests, which is at the lesser of the two zooms.
    Vec2 half_size{};
    /// The one that holds most of the anchors, and of equals the lowest. Those elsewhere are not framed.
    SpaceId space{};
    /// How many it frames. With none it shows nothing.
    std::size_t anchors = 0;
    friend constexpr bool operator==(const CameraFrame&, const CameraFrame&) = default;
};

}  // namespace purview
