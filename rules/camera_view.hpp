// What a camera shows.
#pragma once

#include <cmath>

#include "core/shapes.hpp"
#include "purview/rules.hpp"
#include "purview/shapes.hpp"

namespace purview::detail {

struct CameraView {
    CameraFrame frame;
    Plane plane = Plane::xy;
    /// Those of the anchors that it frames.
    LayerMask layers = 0;

    [[nodiscard]] bool counts(SpaceId space, LayerMask layer_mask) const {
        return frame.space == space && (layers & layer_mask) != 0;
    }
    [[nodiscard]] bool shows(Vec3 position, float margin) const {
        const Vec2 point = project(position, plane);
        // Both are worked out, since a branch on the first is mispredicted all along the frame's edge.
        const bool across = std::abs(point.x - frame.center.x) <= frame.half_size.x + margin;
        const bool along = std::abs(point.y - frame.center.y) <= frame.half_size.y + margin;
        return (unsigned{across} & unsigned{along}) != 0;
    }
    friend bool operator==(const CameraView&, const CameraView&) = default;
};

}  // namespace purview::detail
