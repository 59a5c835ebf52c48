// Boxes that hold all that a shape can touch, whichever way its predicate rounds.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/shapes.hpp"
#include "purview/limits.hpp"
#include "spatial/box.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// From `low` to `high` around `origin`. It stops at the edge of the world, so that any lattice can index it.
/// It holds every float in that range, but not every real number, so it must not be grown again.
inline Box box_around(const Box& origin, Vec3 low, Vec3 high) {
    const auto bound = [](float from, float offset, float outwards) {
        constexpr double slack = 1e-6;
        const double sum = double{from} + offset + (outwards * (slack * std::abs(offset) + 1e-18));
        // Rounding is monotonic, so it passes no float that lies within the bound.
        return static_cast<float>(std::clamp(sum, -limits::coordinate, limits::coordinate));
    };
    return {{bound(origin.low.x, low.x, -1), bound(origin.low.y, low.y, -1), bound(origin.low.z, low.z, -1)},
            {bound(origin.high.x, high.x, 1), bound(origin.high.y, high.y, 1), bound(origin.high.z, high.z, 1)}};
}

/// The occupied lanes in `area`, found without a branch on each.
inline Mask lanes_in(const Page& page, const Box& area) {
    Mask inside = 0;
    for (unsigned index = 0; index < octets_for(page.occupied); ++index) {
        const Octet& octet = page.octets[index];
        unsigned byte = 0;
        for (unsigned at = 0; at < octet_lanes; ++at) {
            const auto between = [](float low, float value, float high) {
                return static_cast<unsigned>(low <= value) & static_cast<unsigned>(value <= high);
            };
            byte |= (between(area.low.x, octet.x[at], area.high.x) & between(area.low.y, octet.y[at], area.high.y) &
                     between(area.low.z, octet.z[at], area.high.z))
                    << at;
        }
        inside |= Mask{byte} << (index * octet_lanes);
    }
    return inside & page.occupied;
}

inline Box grown(const Box& box, float margin) {
    return box_around(box, {-margin, -margin, -margin}, {margin, margin, margin});
}

/// Holds all within `range` of `box`, where the range may leave out y or z.
inline Box area_within(const Box& box, float range, bool bounds_y, bool bounds_z) {
    const Vec3 reach{range, bounds_y ? range : 2 * world_edge, bounds_z ? range : 2 * world_edge};
    return box_around(box, {-reach.x, -reach.y, -reach.z}, reach);
}

/// A rectangle around `origin` in a plane, and all along the third axis.
inline Box prism_around(Vec2 origin, Vec2 low, Vec2 high, Plane plane) {
    const auto lift = [&](Vec2 point, float third) {
        return plane == Plane::xy ? Vec3{point.x, point.y, third} : Vec3{point.x, third, point.y};
    };
    return box_around({lift(origin, -world_edge), lift(origin, world_edge)}, lift(low, 0), lift(high, 0));
}

/// Where the objects are that can touch an outline, if none has a greater extent.
inline Box area_of(const Outline& outline, Plane plane, Vec3 position, float extent) {
    const float margin = extent + (1e-6F * (outline.extent + extent));
    return prism_around(project(position, plane), {outline.low.x - margin, outline.low.y - margin},
                        {outline.high.x + margin, outline.high.y + margin}, plane);
}

}  // namespace purview::detail
