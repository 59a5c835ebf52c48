// The vector kernels that test points and rectangles against a polygon.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/shapes.hpp"
#include "spatial/kernels.hpp"

namespace purview::detail {

/// Up to 64 rectangles, relative to an outline's object.
struct Patches {
    /// With room for one vector past the last.
    using Column = std::array<float, page_lanes + octet_lanes>;

    Column low_u, low_v, high_u, high_v;
    unsigned count = 0;
    /// Those that the dead zone counts for.
    Mask seen = 0;

    /// `position` and `origin` are in the outline's plane.
    void add(Vec2 position, const Surface& surface, Vec2 origin, bool is_seen) {
        const Vec2 offset{position.x - origin.x, position.y - origin.y};
        low_u[count] = offset.x + surface.min.x;
        low_v[count] = offset.y + surface.min.y;
        high_u[count] = offset.x + surface.max.x;
        high_v[count] = offset.y + surface.max.y;
        seen |= Mask{is_seen} << count++;
    }
};

struct OutlineKernels {
    /// Those of the patches that pass. It writes past the last.
    Mask (*touching)(Patches& patches, const Outline& outline, float dead_zone);
    /// The same for lanes without a surface, which it strikes. Returns how many it tested against the edges.
    std::size_t (*strike_points)(std::span<Probe> probes, const Outline& outline, Plane plane, Vec2 origin,
                                 float dead_zone);
};

/// Those for the best instruction set that Highway finds on this CPU.
OutlineKernels best_outline_kernels();

}  // namespace purview::detail
