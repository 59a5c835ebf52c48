// Opt-in adaptors for callers who keep their positions in Eigen types. The caller supplies Eigen.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <span>

#include "purview/geometry.hpp"

namespace purview {

/// Any three-element Eigen expression, rounded to float.
template <class Derived>
[[nodiscard]] Vec3 from_eigen(const Eigen::MatrixBase<Derived>& point) {
    const Eigen::Vector3f rounded = point.template cast<float>();
    return {rounded.x(), rounded.y(), rounded.z()};
}

[[nodiscard]] inline Eigen::Vector3f to_eigen(Vec3 point) { return {point.x, point.y, point.z}; }

/// For `Engine::set_positions`: one position an element, not copied.
[[nodiscard]] inline StridedPositions positions_of(std::span<const Eigen::Vector3f> points) {
    return {.first = points.data(), .stride = sizeof(Eigen::Vector3f)};
}

/// For `Engine::set_positions`: one position a column, not copied.
[[nodiscard]] inline StridedPositions positions_of(const Eigen::Matrix3Xf& columns) {
    return {.first = columns.data(), .stride = 3 * sizeof(float)};
}

}  // namespace purview
