// The arithmetic of trigger volumes. Sums are spelt out, because Eigen's reductions and products pick their
// order, and may fuse, by instruction set.
#include <Eigen/Core>
#include <cmath>

#include "core/rotation.hpp"
#include "core/shapes.hpp"

namespace purview::detail {
namespace {

using RotationRows = Eigen::Array<float, 3, 3, Eigen::RowMajor>;

Eigen::Array3f coordinates_of(Vec3 point) { return {point.x, point.y, point.z}; }

float length_of(const Eigen::Array3f& vector) {
    const Eigen::Array3f squares = vector.square();
    return std::sqrt(squares.x() + squares.y() + squares.z());
}

}  // namespace

Solid::Solid(const Volume& volume) : volume_{volume} {
    if (const auto* box = std::get_if<BoxVolume>(&volume)) rotation_ = matrix_of(box->rotation);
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
