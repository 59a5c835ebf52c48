// Opt-in adaptors for callers who keep their positions in Eigen types. The caller supplies Eigen.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <span>
#include <type_traits>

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

/// For `Engine::set_positions`: one position a column, not copied. It takes a matrix, a map or a block of floats whose
/// three rows are adjacent in memory, so neither a row-major one nor an expression.
template <class Derived>
    requires(std::is_same_v<typename Derived::Scalar, float> && int{Derived::RowsAtCompileTime} == 3 &&
             (Derived::Flags & Eigen::DirectAccessBit) != 0 && (Derived::Flags & Eigen::RowMajorBit) == 0 &&
             int{Derived::InnerStrideAtCompileTime} == 1)
[[nodiscard]] StridedPositions positions_of(const Eigen::MatrixBase<Derived>& columns) {
    const Derived& matrix = columns.derived();
    return {.first = matrix.data(), .stride = static_cast<std::size_t>(matrix.outerStride()) * sizeof(float)};
}

}  // namespace purview
