// A bounding volume hierarchy with eight children to a node, so that one vector tests them all.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/hints.hpp"
#include "core/pool.hpp"
#include "core/slots.hpp"
#include "spatial/box.hpp"

namespace purview::detail {

inline constexpr unsigned bvh_width = 8;
/// No path from the root is longer.
inline constexpr unsigned bvh_depth = 32;

struct alignas(cache_line) BvhNode {
    /// On a child that is a leaf, and not a later node.
    static constexpr std::uint32_t leaf = std::uint32_t{1} << 31;

    /// The children's boxes, by side and axis: low x, y and z, and then high. Each is a little wider than what it
    /// holds, so that no segment lies in one of its faces and touches a triangle. An absent child's is empty.
    std::array<std::array<float, bvh_width>, 6> planes;
    std::array<std::uint32_t, bvh_width> children;
};

/// Which items share a leaf, and which leaves a node. It holds however the items move, so a move only needs
/// `fit_boxes`.
struct BvhShape {
    /// Splits by the surface area heuristic. The root is the first node, and there is none without an item.
    BvhShape(Pool& pool, std::span<const Box> boxes, unsigned leaf_size);

    [[nodiscard]] std::size_t leaves() const { return starts.size() - 1; }
    [[nodiscard]] std::span<const std::uint32_t> items_of(std::size_t leaf) const {
        return std::span{items}.subspan(starts[leaf], starts[leaf + 1] - starts[leaf]);
    }

    /// Their boxes are not set.
    Vector<BvhNode> nodes;
    /// Leaf by leaf, and where in them each begins.
    Vector<std::uint32_t> items, starts;
};

/// Sets the boxes of the nodes from those of the leaves, and returns one that holds all.
Box fit_boxes(std::span<BvhNode> nodes, std::span<const Box> leaves);

}  // namespace purview::detail
