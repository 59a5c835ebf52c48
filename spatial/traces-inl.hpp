// Takes one segment through the trees. Tests of boxes err towards a hit. Highway includes it once for each instruction
// set.
#if defined(PURVIEW_SPATIAL_TRACES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PURVIEW_SPATIAL_TRACES_INL
#undef PURVIEW_SPATIAL_TRACES_INL
#else
#define PURVIEW_SPATIAL_TRACES_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "spatial/triangles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {

/// Which end of a segment stays exactly where it is. The other may then move farther, as it sweeps only a cone.
enum class Pivot : std::uint8_t { neither, eye, target };

/// How far the ends of a clear segment may move.
struct Clearance {
    float margin = 0;
    Pivot pivot = Pivot::neither;
    Vec3 stretch{1, 1, 1};
};

/// One segment, ready for the tests against boxes.
class Slabs {
public:
    HWY_INLINE explicit Slabs(const Ray& ray) : eye_{ray.eye.x, ray.eye.y, ray.eye.z}, step_{ray.step} {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // The boxes are padded by far more, so a smaller step may count as this.
            step_[axis] = std::copysign(std::max(std::abs(step_[axis]), 1e-20F), step_[axis]);
            near_.plane[axis] = axis + (std::signbit(step_[axis]) ? 3 : 0);
            far_.plane[axis] = axis + (std::signbit(step_[axis]) ? 0 : 3);
        }
    }

    /// Comes before any test. It then meets the boxes that it could within the margin. A pivot is at its start.
    HWY_INLINE void widen(const Clearance& clearance) {
        const auto [x, y, z] = clearance.stretch;
        const std::array margins{clearance.margin / x, clearance.margin / y, clearance.margin / z};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float margin = std::copysign(margins[axis], step_[axis]);
            // Both sides of a cone must run the way that the segment does.
            const float at_end =
                clearance.pivot != Pivot::neither && 2 * margins[axis] < std::abs(step_[axis]) ? margin : 0;
            near_.start[axis] = eye_[axis] + (margin - at_end);
            far_.start[axis] = eye_[axis] - (margin - at_end);
            near_.inverse[axis] = 1 / (step_[axis] + at_end);
            far_.inverse[axis] = 1 / (step_[axis] - at_end);
        }
    }

    /// Calls `blocks(leaf)` for at least the leaves that it meets, the nearer first, until that returns true.
    template <class Blocks>
    HWY_INLINE bool any_leaf(const BvhNode* nodes, const Blocks& blocks) const {
        std::array<std::uint32_t, std::size_t{bvh_width} * bvh_depth> stack;
        std::uint32_t* top = stack.data();
        for (std::uint32_t next = 0;;) {
            if (next >= BvhNode::leaf) {
                if (blocks(next - BvhNode::leaf)) return true;
            } else if (descend(nodes[next], next, top)) {
                continue;
            }
            if (top == stack.data()) return false;
            next = *--top;
        }
    }

private:
    /// Returns whether it meets any child. The nearest is `next`, and the others are pushed.
    HWY_INLINE bool descend(const BvhNode& node, std::uint32_t& next, std::uint32_t*& top) const {
        const Floats tag;
        std::array<float, bvh_width> entries;
        Mask met = 0;
        for (std::size_t at = 0; at < bvh_width; at += hn::Lanes(tag)) {
            const auto enters = [&](std::size_t axis) HWY_ATTR { return near_.time(node, axis, at); };
            const auto exits = [&](std::size_t axis) HWY_ATTR { return far_.time(node, axis, at); };
            const Values entry = hn::Max(hn::Max(enters(0), enters(1)), hn::Max(enters(2), hn::Zero(tag)));
            const Values exit = hn::Min(hn::Min(exits(0), exits(1)), hn::Min(exits(2), splat(1)));
            // Each time has been rounded five times.
            met |= bits_of(tag, entry <= exit * splat(1 + (16 * rounding))) << at;
            hn::StoreU(entry, tag, entries.data() + at);
        }
        if (met == 0) return false;
        unsigned nearest = first_lane(met);
        while ((met &= met - 1) != 0) {
            const unsigned other = first_lane(met);
            const unsigned farther = entries[other] < entries[nearest] ? nearest : other;
            *top++ = node.children[farther];
            nearest ^= other ^ farther;
        }
        next = node.children[nearest];
        return true;
    }

    /// The side of the widened segment that is first to enter a box, or last to leave it. By axis.
    struct Side {
        std::array<float, 3> start, inverse;
        std::array<std::size_t, 3> plane;

        /// The share of the segment at which it crosses one plane of each child.
        HWY_INLINE Values time(const BvhNode& node, std::size_t axis, std::size_t at) const {
            return (load(node.planes[plane[axis]], at) - splat(start[axis])) * splat(inverse[axis]);
        }
    };

    std::array<float, 3> eye_, step_;
    Side near_, far_;
};

/// One segment on its way through the trees. The wider the margin that it looks for, the more of them it walks.
class Trace {
public:
    HWY_INLINE Trace(const Ray& ray, const Clearance& wanted)
        : ray_{ray},
          from_pivot_{wanted.pivot == Pivot::target ? Ray{ray.target, ray.eye} : ray},
          slabs_{from_pivot_},
          clearance_{wanted} {
        slabs_.widen(clearance_);
    }

    /// `none` if the instance does not block the ray. It lowers the margin to what the ray misses by.
    HWY_INLINE std::uint32_t blocking_leaf(const Instance& instance) {
        std::uint32_t last = none;
        const auto blocks = [&](std::uint32_t leaf) HWY_ATTR {
            last = leaf;
            if (clearance_.margin > 0) {
                const float missed_by = margin_to(instance.leaves[leaf], instance.one_sided);
                if (missed_by >= clearance_.margin) return false;
                clearance_.margin = missed_by > 0 ? missed_by : 0;
                slabs_.widen(clearance_);
            }
            return clearance_.margin == 0 && leaf_blocks(instance.leaves[leaf], instance.one_sided, ray_);
        };
        return slabs_.any_leaf(instance.nodes, blocks) ? last : none;
    }

    /// Its instance is `none` if the ray is clear.
    HWY_INLINE Blocker find_blocker(const Obstacles& obstacles) {
        Blocker found;
        const auto blocks = [&](std::uint32_t index) HWY_ATTR {
            const Instance& instance = obstacles.instances[index];
            found = {index, obstacles.counts(instance) ? blocking_leaf(instance) : none};
            return found.leaf != none;
        };
        for (const BvhNode* const tree : obstacles.trees) {
            if (tree != nullptr && slabs_.any_leaf(tree, blocks)) return found;
        }
        return {};
    }

    [[nodiscard]] float margin() const { return clearance_.margin; }

private:
    [[nodiscard]] HWY_INLINE float margin_to(const TriangleOctet& leaf, bool one_sided) const {
        if (clearance_.pivot == Pivot::neither)
            return miss_margin<Question::miss_margins>(leaf, one_sided, ray_, clearance_.stretch);
        // Seen from the target, either side must count.
        return miss_margin<Question::pivoted_miss_margins>(leaf, one_sided && clearance_.pivot == Pivot::eye,
                                                           from_pivot_, clearance_.stretch);
    }

    const Ray& ray_;
    Ray from_pivot_;
    Slabs slabs_;
    Clearance clearance_;
};

struct Traced {
    /// Its instance is `none` if the ray is clear.
    Blocker blocker;
    float margin = 0;
};

HWY_NOINLINE HWY_FLATTEN inline Traced trace(const Obstacles& obstacles, const Ray& ray, const Clearance& wanted = {}) {
    Trace walk{ray, wanted};
    const Blocker found = walk.find_blocker(obstacles);
    return {found, walk.margin()};
}

}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
