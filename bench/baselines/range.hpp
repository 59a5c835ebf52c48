// One distance rule, with an index of the units that it applies to.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <memory>

#include "bench/baselines/index.hpp"
#include "purview/rules.hpp"

namespace purview::bench::baseline {

struct Range {
    Range(const DistanceRule& rule, float scale, IndexMaker make_index)
        : enter{greatest_square(rule.distance * scale)},
          stay{greatest_square((rule.distance + rule.dead_zone) * scale)},
          enter_length{rule.distance * scale},
          stay_length{(rule.distance + rule.dead_zone) * scale},
          layers{rule.layer_mask},
          axes{rule.axes},
          index{make_index((rule.distance + rule.dead_zone) * scale)} {}

    /// With the axis that the rule ignores set to 0, so that an index need not know about planes.
    [[nodiscard]] Vec3 flatten(Vec3 position) const {
        return {position.x, axes == Axes::xz ? 0 : position.y, axes == Axes::xy ? 0 : position.z};
    }

    /// Comparing a square with this gives the same answer as comparing its root with `length`.
    static float greatest_square(float length) {
        float square = length * length;
        while (std::sqrt(square) <= length) square = std::nextafter(square, std::numeric_limits<float>::infinity());
        while (std::sqrt(square) > length) square = std::nextafter(square, 0.0F);
        return square;
    }

    /// Squared.
    float enter, stay;
    /// Not squared, for a player's own scale.
    float enter_length, stay_length;
    LayerMask layers;
    Axes axes;
    /// What must pass as well, if anything.
    const CustomRule* also = nullptr;
    std::unique_ptr<Index> index;
    /// Its place among the ranges of all rule sets.
    std::size_t number = 0;
};

}  // namespace purview::bench::baseline
