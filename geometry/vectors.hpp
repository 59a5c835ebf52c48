// Points in doubles, for Eigen. Use only its operations on coefficients: its products fuse where the CPU can.
#pragma once

#include <Eigen/Core>

#include "purview/geometry.hpp"

namespace purview::geometry {

using Point = Eigen::Vector2d;

inline Point widened(Vec2 point) { return {double{point.x}, double{point.y}}; }

/// Adding 0 turns -0 into 0. What is too large for a float stays too large for a polygon.
inline Vec2 rounded(const Point& point) {
    const Eigen::Vector2f narrow = point.cwiseMax(-1e30).cwiseMin(1e30).cast<float>();
    return {narrow.x() + 0.0F, narrow.y() + 0.0F};
}

inline double dot(const Point& a, const Point& b) { return a.cwiseProduct(b).sum(); }

}  // namespace purview::geometry
