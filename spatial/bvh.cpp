#include "spatial/bvh.hpp"

#include <algorithm>
#include <numeric>

namespace purview::detail {
namespace {

constexpr std::array bvh_axes{&Vec3::x, &Vec3::y, &Vec3::z};

float half_area(const Box& box) {
    const Vec3 side{box.high.x - box.low.x, box.high.y - box.low.y, box.high.z - box.low.z};
    return (side.x * side.y) + (side.y * side.z) + (side.z * side.x);
}

class BvhBuilder {
public:
    BvhBuilder(BvhShape& shape, std::span<const Box> boxes, unsigned leaf_size)
        : shape_{shape}, boxes_{boxes}, leaf_size_{leaf_size} {}

    // NOLINTNEXTLINE(misc-no-recursion): `bvh_depth` bounds it
    std::uint32_t add_node(std::span<std::uint32_t> items, unsigned depth) {
        std::array<Part, bvh_width> parts{part_of(items)};
        std::size_t count = 1;
        // From here on the parts are halved, which reaches a leaf within the depth that is left.
        const bool is_deep = depth + 12 >= bvh_depth;
        const auto urgency = [&](const Part& part) {
            const auto size = static_cast<float>(part.items.size());
            return part.items.size() <= leaf_size_ ? -1 : (is_deep ? size : part.area * size);
        };
        for (; count < bvh_width; ++count) {
            Part* const widest = std::ranges::max_element(parts.data(), parts.data() + count, {}, urgency);
            if (widest->items.size() <= leaf_size_) break;
            const std::span<std::uint32_t> whole = widest->items;
            const std::size_t cut = split(whole, is_deep);
            std::copy_backward(widest + 1, parts.data() + count, parts.data() + count + 1);
            widest[0] = part_of(whole.first(cut));
            widest[1] = part_of(whole.subspan(cut));
        }

        const auto index = static_cast<std::uint32_t>(shape_.nodes.size());
        shape_.nodes.emplace_back().children.fill(none);
        for (std::size_t at = 0; at < count; ++at) {
            const std::span<std::uint32_t> some = parts[at].items;
            const std::uint32_t child = some.size() <= leaf_size_ ? add_leaf(some.size()) : add_node(some, depth + 1);
            shape_.nodes[index].children[at] = child;
        }
        return index;
    }

private:
    static constexpr std::size_t bins = 16;

    struct Part {
        std::span<std::uint32_t> items;
        float area = 0;
    };

    struct Bin {
        Box box;
        std::size_t count = 0;

        void add(const Bin& other) {
            box.extend(other.box);
            count += other.count;
        }
    };

    /// Leaves are made in the order of their items.
    std::uint32_t add_leaf(std::size_t size) {
        shape_.starts.push_back(shape_.starts.back() + static_cast<std::uint32_t>(size));
        return BvhNode::leaf | static_cast<std::uint32_t>(shape_.leaves() - 1);
    }

    [[nodiscard]] Part part_of(std::span<std::uint32_t> items) const {
        Box box;
        for (const std::uint32_t item : items) box.extend(boxes_[item]);
        return {items, half_area(box)};
    }

    /// Twice the centre, which orders them as well.
    [[nodiscard]] float middle(std::uint32_t item, float Vec3::* axis) const {
        return boxes_[item].low.*axis + boxes_[item].high.*axis;
    }

    /// A leaf is tested whole, however few items it has.
    [[nodiscard]] float cost_of(const Bin& side) const {
        return side.count == 0 ? infinity : half_area(side.box) * static_cast<float>(divide_up(side.count, leaf_size_));
    }

    /// Reorders the items, and returns how many are in the first part.
    std::size_t split(std::span<std::uint32_t> items, bool in_half) const {
        Box span;
        for (const std::uint32_t item : items)
            span.extend(Vec3{middle(item, &Vec3::x), middle(item, &Vec3::y), middle(item, &Vec3::z)});
        const auto length = [&](float Vec3::* axis) { return span.high.*axis - span.low.*axis; };
        const auto bin_of = [&](std::uint32_t item, float Vec3::* axis) {
            return std::min(static_cast<std::size_t>((middle(item, axis) - span.low.*axis) / length(axis) * bins),
                            bins - 1);
        };

        float least = infinity;
        float Vec3::* best_axis = std::ranges::max(bvh_axes, {}, length);
        std::size_t best_bin = 0;
        for (float Vec3::* const axis : bvh_axes) {
            if (in_half || length(axis) == 0) continue;
            std::array<Bin, bins> each;
            for (const std::uint32_t item : items) each[bin_of(item, axis)].add({boxes_[item], 1});
            std::array<Bin, bins> from = each;
            for (std::size_t bin = bins - 1; bin > 1; --bin) from[bin - 1].add(from[bin]);
            for (std::size_t bin = 1; bin < bins; ++bin) {
                if (const float cost = cost_of(each[bin - 1]) + cost_of(from[bin]); cost < least) {
                    least = cost;
                    best_axis = axis;
                    best_bin = bin;
                }
                each[bin].add(each[bin - 1]);
            }
        }
        if (best_bin != 0) {
            const auto is_first = [&](std::uint32_t item) { return bin_of(item, best_axis) < best_bin; };
            return items.size() - std::ranges::partition(items, is_first).size();
        }
        std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(items.size() / 2), {},
                                 [&](std::uint32_t item) { return middle(item, best_axis); });
        return items.size() / 2;
    }

    BvhShape& shape_;
    std::span<const Box> boxes_;
    unsigned leaf_size_;
};

/// By more than a unit in the last place, and than the least step that the kernels tell from none.
Box padded(Box box) {
    for (float Vec3::* const axis : bvh_axes) {
        box.low.*axis -= (std::abs(box.low.*axis) * 0x1p-22F) + 1e-18F;
        box.high.*axis += (std::abs(box.high.*axis) * 0x1p-22F) + 1e-18F;
    }
    return box;
}

Box box_of(const BvhNode& node) {
    Box box;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        box.low.*bvh_axes[axis] = std::ranges::min(node.planes[axis]);
        box.high.*bvh_axes[axis] = std::ranges::max(node.planes[3 + axis]);
    }
    return box;
}

}  // namespace

BvhShape::BvhShape(Pool& pool, std::span<const Box> boxes, unsigned leaf_size)
    : nodes{&pool}, items(boxes.size(), &pool), starts(1, &pool) {
    std::iota(items.begin(), items.end(), 0U);
    if (!items.empty()) BvhBuilder{*this, boxes, leaf_size}.add_node(items, 0);
    nodes.shrink_to_fit();
}

Box fit_boxes(std::span<BvhNode> nodes, std::span<const Box> leaves) {
    for (std::size_t index = nodes.size(); index-- > 0;) {
        for (std::size_t at = 0; at < bvh_width; ++at) {
            const std::uint32_t child = nodes[index].children[at];
            Box box;
            if (child != none)
                box = child < BvhNode::leaf ? box_of(nodes[child]) : padded(leaves[child - BvhNode::leaf]);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                nodes[index].planes[axis][at] = box.low.*bvh_axes[axis];
                nodes[index].planes[3 + axis][at] = box.high.*bvh_axes[axis];
            }
        }
    }
    return nodes.empty() ? Box{} : box_of(nodes.front());
}

}  // namespace purview::detail
