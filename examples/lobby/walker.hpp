// All the game there is: things walk across a field.
#pragma once

#include <cmath>
#include <purview/geometry.hpp>
#include <random>

#include "protocol.hpp"

namespace lobby {

inline purview::Vec3 anywhere(std::mt19937& random) {
    std::uniform_real_distribution<float> coordinate{-field_edge, field_edge};
    return {coordinate(random), 0, coordinate(random)};
}

struct Walker {
    /// In a tick.
    static constexpr float stride = 0.5F;

    purview::Vec3 position{}, goal = position;
    /// Whether it picks its own goals.
    bool wanders = false;

    void step(std::mt19937& random) {
        if (wanders && position == goal) goal = anywhere(random);
        const float dx = goal.x - position.x, dz = goal.z - position.z, distance = std::hypot(dx, dz);
        if (distance <= stride) {
            position = goal;
        } else {
            position.x += dx / distance * stride;
            position.z += dz / distance * stride;
        }
    }
};

}  // namespace lobby
