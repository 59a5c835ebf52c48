// Rotations, in the arithmetic that docs/shapes.md gives.
#pragma once

#include <array>

#include "purview/geometry.hpp"

namespace purview::detail {

/// By rows.
using RotationMatrix = std::array<float, 9>;

inline RotationMatrix matrix_of(const Quaternion& rotation) {
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const double s = 2 / ((x * x) + (y * y) + (z * z) + (w * w));
    const auto rounded = [](auto... entries) { return RotationMatrix{static_cast<float>(entries)...}; };
    return rounded(1 - (s * (y * y + z * z)), s * (x * y - z * w), s * (x * z + y * w),  //
                   s * (x * y + z * w), 1 - (s * (x * x + z * z)), s * (y * z - x * w),  //
                   s * (x * z - y * w), s * (y * z + x * w), 1 - (s * (x * x + y * y)));
}

/// Turns the point, and then moves it.
inline Vec3 placed(Vec3 point, const RotationMatrix& rotation, Vec3 position) {
    const auto row = [&](std::size_t first) {
        return (rotation[first] * point.x) + (rotation[first + 1] * point.y) + (rotation[first + 2] * point.z);
    };
    return {row(0) + position.x, row(3) + position.y, row(6) + position.z};
}

}  // namespace purview::detail
