// Whether the moves within one page can matter to one of its holders. Most cannot: they stay well within its range, or
// well beyond it.
#pragma once

#include <algorithm>

#include "parallel/audience/audience.hpp"
#include "parallel/rules/footprint.hpp"
#include "spatial/box.hpp"
#include "spatial/shelf.hpp"

namespace purview::detail {

class Stir {
public:
    /// Whether distances from anchors are all that the rules make of a position.
    static bool can_judge(const Footprint& footprint) {
        return footprint.near && footprint.least_enter <= footprint.enter && !footprint.has_areas();
    }

    /// `area` holds each position that the moved identities have had since the last tick.
    Stir(const Box& area, const Footprint& footprint, ScaleClass scale)
        : area_{area},
          measured_{1, footprint.bounds_y ? 1.0F : 0.0F, footprint.bounds_z ? 1.0F : 0.0F},
          least_enter_{footprint.least_enter * scale.low()},
          greatest_stay_{footprint.stay * scale.high()},
          unscaled_{shell_for(1)} {}

    /// False if each distance rule gives one answer all over the area, whatever was seen.
    [[nodiscard]] bool may_concern(const Lookout& lookout) const {
        if (lookout.range_scale == 0) return true;
        const Shell shell = lookout.range_scale == 1 ? unscaled_ : shell_for(lookout.range_scale);
        const Vec3 at = lookout.position;
        const auto nearest = [&](float Vec3::* axis) {
            return std::max({area_.low.*axis - at.*axis, at.*axis - area_.high.*axis, 0.0F}) * measured_.*axis;
        };
        const auto farthest = [&](float Vec3::* axis) {
            return std::max(at.*axis - area_.low.*axis, area_.high.*axis - at.*axis);
        };
        const auto squared = [](auto offset) {
            return squared_length(offset(&Vec3::x), offset(&Vec3::y), offset(&Vec3::z), Axes::xyz);
        };
        return squared(nearest) <= shell.outer && squared(farthest) > shell.inner;
    }

private:
    /// Squared radii.
    struct Shell {
        float inner, outer;
    };

    [[nodiscard]] Shell shell_for(float range_scale) const {
        return {squared_limit(least_enter_ * range_scale), squared_limit(greatest_stay_ * range_scale)};
    }

    Box area_;
    /// 1 on the axes that every rule measures, and 0 on the rest.
    Vec3 measured_;
    float least_enter_, greatest_stay_;
    Shell unscaled_;
};

}  // namespace purview::detail
