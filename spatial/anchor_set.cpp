#include "spatial/anchor_set.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <bit>

#include "core/hints.hpp"

namespace purview::detail {
namespace {

Eigen::Vector3f to_vector(Vec3 point) { return {point.x, point.y, point.z}; }
Vec3 to_point(const Eigen::Vector3f& vector) { return {vector.x(), vector.y(), vector.z()}; }

Eigen::AlignedBox3f bounds_of(std::span<const Anchor> anchors) {
    Eigen::AlignedBox3f bounds;
    for (const Anchor& anchor : anchors) bounds.extend(to_vector(anchor.position));
    return bounds;
}

}  // namespace

void AnchorSet::clear() {
    anchors_.clear();
    boxes_.clear();
}

float AnchorSet::squared_distance_to(const Box& box) const {
    float least = infinity;
    search(box, Axes::xyz, least, [&](std::span<const Anchor> near, const Box& /*bounds*/) {
        for (const Anchor& anchor : near) least = std::min(least, squared_gap(box_at(anchor.position), box, Axes::xyz));
        return least;
    });
    return least;
}

void AnchorSet::fit_tree() {
    constexpr float tolerance = 1.25F;
    if (!has_tree()) return;
    if (!boxes_.empty() && fit_below(root, anchors_) <= tolerance * sorted_looseness_) return;
    boxes_.resize(2 * std::bit_ceil(divide_up(anchors_.size(), leaf_size)));
    sort_below(anchors_);
    sorted_looseness_ = fit_below(root, anchors_);
}

void AnchorSet::sort_below(std::span<Anchor> anchors) {
    if (anchors.size() <= leaf_size) return;
    Eigen::Index longest = 0;
    bounds_of(anchors).sizes().maxCoeff(&longest);
    constexpr std::array coordinates{&Vec3::x, &Vec3::y, &Vec3::z};
    const auto coordinate = coordinates[static_cast<std::size_t>(longest)];
    std::ranges::nth_element(anchors, anchors.begin() + (std::ssize(anchors) / 2), {},
                             [&](const Anchor& anchor) { return anchor.position.*coordinate; });
    sort_below(half(anchors, 0));
    sort_below(half(anchors, 1));
}

float AnchorSet::fit_below(std::size_t node, std::span<const Anchor> anchors) {
    if (anchors.size() <= leaf_size) {
        const Eigen::AlignedBox3f bounds = bounds_of(anchors);
        boxes_[node] = {to_point(bounds.min()), to_point(bounds.max())};
        return bounds.sizes().sum();
    }
    const float looseness = fit_below(2 * node, half(anchors, 0)) + fit_below((2 * node) + 1, half(anchors, 1));
    boxes_[node] = boxes_[2 * node];
    boxes_[node].extend(boxes_[(2 * node) + 1].low);
    boxes_[node].extend(boxes_[(2 * node) + 1].high);
    return looseness;
}

}  // namespace purview::detail
