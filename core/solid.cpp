// The arithmetic of trigger volumes. Sums are spelt out, because Eigen's reductions and products pick their
// order, and may fuse, by instruction set.
#include <Eigen/Core>
#include <cmath>

#include "core/shapes.hpp"

namespace purview::detail {
namespace {

using RotationRows = Eigen::Array<float, 3, 3, Eigen::RowMajor>;

Eigen::Array3f coordinates_of(Vec3 point) { return {point.x, point.y, point.z}; }

RotationRows matrix_of(const Quaternion& rotation) {
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;
    const double w = rotation.w;
    const double s = 2 / ((x * x) + (y * y) + (z * z) + (w * w));
    const Eigen::Array33d matrix{{1 - (s * (y * y + z * z)), s * (x * y - z * w), s * (x * z + y * w)},
                                 {s * (x * y + z * w), 1 - (s * (x * x + z * z)), s * (y * z - x * w)},
                                 {s * (x * z - y * w), s * (y * z + x * w), 1 - (s * (x * x + y * y))}};
    return matrix.cast<float>();
}

float length_of(const Eigen::Array3f& vector) {
    const Eigen::Array3f squares = vector.square();
    return std::sqrt(squares.x() + squares.y() + squares.z());
}

}  // namespace

Solid::Solid(const Volume& volume) : volume_{volume} {
    if (const auto* box = std::get_if<BoxVolume>(&volume))
        RotationRows::Map(rotation_.data()) = matrix_of(box->rotation);
}

bool Solid::contains(Vec3 offset, float margin) const {
    if (const auto* sphere = std::get_if<SphereVolume>(&volume_))
        return length_of(coordinates_of(offset) - coordinates_of(sphere->center)) <= sphere->radius + margin;
    const auto& box = std::get<BoxVolume>(volume_);
    const Eigen::Array3f point = coordinates_of(offset) - coordinates_of(box.center);
    const auto rows = RotationRows::Map(rotation_.data());
    const Eigen::Array3f local = (rows.row(0) * point.x()) + (rows.row(1) * point.y()) + (rows.row(2) * point.z());
    return (local.abs() <= coordinates_of(box.half_size) + margin).all();
}

float Solid::extent() const {
    if (const auto* sphere = std::get_if<SphereVolume>(&volume_))
        return with_slack(length_of(coordinates_of(sphere->center)) + sphere->radius);
    const auto& box = std::get<BoxVolume>(volume_);
    return with_slack(length_of(coordinates_of(box.center)) + length_of(coordinates_of(box.half_size)));
}

}  // namespace purview::detail
