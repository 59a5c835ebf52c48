// Each test is made in floats, with a bound on its rounding. Boxes then err towards a hit, and a triangle that the
// bound leaves in doubt goes to the exact predicate.
#include "spatial/ray_kernels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "geometry/predicates.hpp"
#include "purview/limits.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/ray_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {
namespace {

/// The relative error of one operation.
constexpr float rounding = 0x1p-24F;
/// More than underflow can lose of a product of three lengths.
constexpr float underflow = 1e-25F;

/// The segments from one eye. A set of them has a bit for each.
struct Fan {
    HWY_INLINE Fan(Vec3 from, Vec3 at, const TargetRows& all) : eye{from}, position{at}, targets{all} {
        const Floats tag;
        Values greatest = hn::Zero(tag);
        const auto fill = [&](std::size_t axis, float start, float end, std::size_t ray) HWY_ATTR {
            const Values step = (splat(end) + hn::LoadU(tag, &all.offsets[axis][ray])) - splat(start);
            hn::StoreU(step, tag, &steps[axis][ray]);
            return hn::Abs(step);
        };
        for (std::size_t ray = 0; ray < all.count; ray += hn::Lanes(tag)) {
            greatest = hn::Max(hn::Max(greatest, fill(0, eye.x, at.x, ray)),
                               hn::Max(fill(1, eye.y, at.y, ray), fill(2, eye.z, at.z, ray)));
        }
        length = hn::GetLane(hn::MaxOfLanes(tag, greatest));
    }

    Vec3 eye, position;
    const TargetRows& targets;
    /// By axis and ray.
    TargetRows::Rows steps;
    /// The greatest step along any axis.
    float length;
};

/// One segment.
struct Ray {
    HWY_INLINE Ray(Vec3 from, Vec3 to)
        : eye{from},
          target{to},
          step{to.x - from.x, to.y - from.y, to.z - from.z},
          length{std::max(std::abs(step[0]), std::max(std::abs(step[1]), std::abs(step[2])))} {}

    Vec3 eye, target;
    std::array<float, 3> step;
    float length;
};

HWY_INLINE Ray ray_to(Vec3 eye, Vec3 position, const TargetRows& targets, std::size_t nth) {
    const auto& [x, y, z] = targets.offsets;
    return {eye, {position.x + x[nth], position.y + y[nth], position.z + z[nth]}};
}

HWY_INLINE Values load(const std::array<float, octet_lanes>& row, std::size_t at) {
    return hn::LoadU(Floats{}, row.data() + at);
}

HWY_INLINE Values dot(Values ax, Values ay, Values az, Values bx, Values by, Values bz) {
    return hn::MulAdd(ax, bx, hn::MulAdd(ay, by, az * bz));
}

/// One coordinate of a cross product, with its sign flipped by `sign`.
HWY_INLINE Values cross(Values a, Values b, Values c, Values d, Values sign) {
    return hn::Xor(hn::MulSub(a, b, c * d), sign);
}

/// For the triangles that the floats leave in doubt.
HWY_NOINLINE bool any_blocks(const TriangleOctet& leaf, Mask doubtful, bool one_sided, const Ray& ray) {
    // Games stand things on floors, where each triangle below a segment is in doubt.
    const std::array eye{ray.eye.x, ray.eye.y, ray.eye.z};
    for (std::size_t at = 0; at < octet_lanes; at += hn::Lanes(Floats{})) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto is_level = [&](std::size_t corner) HWY_ATTR {
                return bits_of(Floats{}, load(leaf.corners[corner][axis], at) == splat(eye[axis]));
            };
            doubtful &= ~((is_level(0) & is_level(1) & is_level(2)) << at);
        }
    }
    for (; doubtful != 0; doubtful &= doubtful - 1) {
        const auto corner = [&, lane = first_lane(doubtful)](std::size_t nth) {
            return Vec3{leaf.corners[nth][0][lane], leaf.corners[nth][1][lane], leaf.corners[nth][2][lane]};
        };
        if (geometry::blocks(corner(0), corner(1), corner(2), one_sided, ray.eye, ray.target)) return true;
    }
    return false;
}

/// A vector of a leaf's triangles, as an eye sees them.
///
/// A triangle has the first corner `a` and the edges `u` and `v`. A step hits it if its products with the normals of
/// the three faces through the eye are not negative, and that with the triangle's own normal is above `a`'s. Each
/// product is a sum of six terms, and each term is rounded at most ten times. `length` bounds the steps on each axis.
template <class Use>
HWY_INLINE void with_triangles(const TriangleOctet& leaf, std::size_t at, bool one_sided, Vec3 eye, float length,
                               const Use& use) {
    const auto& [first, second, third] = leaf.corners;
    const Values x = load(first[0], at), y = load(first[1], at), z = load(first[2], at);
    const Values ax = x - splat(eye.x), ay = y - splat(eye.y), az = z - splat(eye.z);
    const Values ux = load(second[0], at) - x, uy = load(second[1], at) - y, uz = load(second[2], at) - z;
    const Values vx = load(third[0], at) - x, vy = load(third[1], at) - y, vz = load(third[2], at) - z;
    Values nx = hn::MulSub(uy, vz, uz * vy), ny = hn::MulSub(uz, vx, ux * vz), nz = hn::MulSub(ux, vy, uy * vx);
    const Values volume = dot(ax, ay, az, nx, ny, nz), depth = hn::Abs(volume), sign = hn::Xor(volume, depth);
    nx = hn::Xor(nx, sign), ny = hn::Xor(ny, sign), nz = hn::Xor(nz, sign);
    const Values px = cross(ay, uz, az, uy, sign), py = cross(az, ux, ax, uz, sign), pz = cross(ax, uy, ay, ux, sign);
    const Values qx = cross(vy, az, vz, ay, sign), qy = cross(vz, ax, vx, az, sign), qz = cross(vx, ay, vy, ax, sign);

    const Values size = load(leaf.size, at), far = hn::Max(hn::Max(hn::Abs(ax), hn::Abs(ay)), hn::Abs(az));
    const Values edge_error = hn::MulAdd(size * (far + size), splat(128 * rounding * length), splat(underflow));
    const Values depth_error = hn::MulAdd(size * size * splat(64 * rounding), far + splat(length), splat(underflow));
    const auto has_side = depth > depth_error;
    const auto counts = hn::And(has_side, volume < splat(one_sided ? 0 : infinity));
    const Values inside = hn::IfThenElse(counts, edge_error, splat(infinity)), beyond = depth + depth_error;

    // With a `doubtful`, it also gives the triangles that the floats cannot rule out.
    use([&](float step_x, float step_y, float step_z, Mask* doubtful) HWY_ATTR {
        const Values dx = splat(step_x), dy = splat(step_y), dz = splat(step_z);
        const Values p = dot(dx, dy, dz, px, py, pz), q = dot(dx, dy, dz, qx, qy, qz), n = dot(dx, dy, dz, nx, ny, nz);
        const Values least = hn::Min(hn::Min(p, q), n - p - q);
        if (doubtful != nullptr) {
            const auto may_hit = hn::And(counts, hn::And(least >= hn::Neg(edge_error), n >= depth - depth_error));
            *doubtful |= bits_of(Floats{}, hn::Or(may_hit, hn::Not(has_side))) << at;
        }
        return !hn::AllFalse(Floats{}, hn::And(least > inside, n > beyond));
    });
}

HWY_INLINE bool leaf_blocks(const TriangleOctet& leaf, bool one_sided, const Ray& ray) {
    bool hit = false;
    Mask doubtful = 0;
    for (std::size_t at = 0; at < octet_lanes && !hit; at += hn::Lanes(Floats{})) {
        with_triangles(leaf, at, one_sided, ray.eye, ray.length, [&](const auto& hits) HWY_ATTR {
            hit = hits(ray.step[0], ray.step[1], ray.step[2], &doubtful);
        });
    }
    return hit || (HWY_UNLIKELY(doubtful != 0) && any_blocks(leaf, doubtful, one_sided, ray));
}

/// The rays that the floats alone show to be blocked. It tests all, which is quicker than a loop of changing length.
HWY_INLINE unsigned surely_blocked_by(const TriangleOctet& leaf, bool one_sided, const Fan& fan) {
    unsigned blocked = 0;
    for (std::size_t at = 0; at < octet_lanes; at += hn::Lanes(Floats{})) {
        with_triangles(leaf, at, one_sided, fan.eye, fan.length, [&](const auto& hits) HWY_ATTR {
            for (std::size_t ray = 0; ray < fan.targets.count; ++ray)
                blocked |= unsigned{hits(fan.steps[0][ray], fan.steps[1][ray], fan.steps[2][ray], nullptr)} << ray;
        });
    }
    return blocked;
}

/// One segment, ready for the tests against boxes.
class Slabs {
public:
    HWY_INLINE Slabs(Vec3 eye, const std::array<float, 3>& step) : eye_{eye.x, eye.y, eye.z} {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // The boxes are padded by far more, so a smaller step may count as this.
            inverse_[axis] = 1 / std::copysign(std::max(std::abs(step[axis]), 1e-20F), step[axis]);
            near_[axis] = axis + (std::signbit(step[axis]) ? 3 : 0);
            far_[axis] = axis + (std::signbit(step[axis]) ? 0 : 3);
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
            const Values entry = hn::Max(hn::Max(time(node, near_, 0, at), time(node, near_, 1, at)),
                                         hn::Max(time(node, near_, 2, at), hn::Zero(tag)));
            const Values exit = hn::Min(hn::Min(time(node, far_, 0, at), time(node, far_, 1, at)),
                                        hn::Min(time(node, far_, 2, at), splat(1)));
            // Each time has been rounded four times.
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

    /// The share of the segment at which it crosses one plane of each child.
    HWY_INLINE Values time(const BvhNode& node, const std::array<std::size_t, 3>& planes, std::size_t axis,
                           std::size_t at) const {
        return (load(node.planes[planes[axis]], at) - splat(eye_[axis])) * splat(inverse_[axis]);
    }

    std::array<float, 3> eye_, inverse_;
    std::array<std::size_t, 3> near_, far_;
};

/// `none` if the instance does not block the ray.
HWY_INLINE std::uint32_t blocking_leaf(const Instance& instance, const Slabs& slabs, const Ray& ray) {
    std::uint32_t last = none;
    const auto blocks = [&](std::uint32_t leaf) HWY_ATTR {
        last = leaf;
        return leaf_blocks(instance.leaves[leaf], instance.one_sided, ray);
    };
    return slabs.any_leaf(instance.nodes, blocks) ? last : none;
}

/// Its instance is `none` if the ray is clear.
HWY_NOINLINE HWY_FLATTEN Blocker trace(const Obstacles& obstacles, const Ray& ray) {
    const Slabs slabs{ray.eye, ray.step};
    Blocker found;
    const auto blocks = [&](std::uint32_t index) HWY_ATTR {
        const Instance& instance = obstacles.instances[index];
        found = {index, obstacles.counts(instance) ? blocking_leaf(instance, slabs, ray) : none};
        return found.leaf != none;
    };
    for (const BvhNode* const tree : obstacles.trees) {
        if (tree != nullptr && slabs.any_leaf(tree, blocks)) return found;
    }
    return {};
}

/// Tests lanes one after another. What blocked a lane last time nearly always does again, and often blocks its
/// neighbour too.
class Looker {
public:
    Looker(const Obstacles& obstacles, const Segments& segments)
        : obstacles_{obstacles}, segments_{segments}, kept_{Segments::blockers_an_eye(segments.targets.count)} {}

    /// `clear_ray` is tried first if `was_clear`, and gets the one that is clear now.
    HWY_INLINE bool sees(Vec3 position, Blocker* blockers, bool was_clear, std::uint8_t& clear_ray) {
        if (was_clear) {
            const std::size_t eye = clear_ray / limits::sight_offsets;
            const std::size_t ray = clear_ray % limits::sight_offsets;
            const Blocker found = trace(obstacles_, ray_to(segments_.eyes[eye], position, segments_.targets, ray));
            if (found.instance == none) return true;
            promote(blockers + (eye * kept_), kept_ - 1, found);
        }
        for (std::size_t eye = 0; eye < segments_.eyes.size(); ++eye) {
            const unsigned ray =
                first_clear({segments_.eyes[eye], position, segments_.targets}, blockers + (eye * kept_));
            if (ray == none) continue;
            clear_ray = static_cast<std::uint8_t>((eye * limits::sight_offsets) + ray);
            return true;
        }
        return false;
    }

private:
    /// Puts it first, and moves up those before `last`.
    static HWY_INLINE void promote(Blocker* blockers, std::size_t last, Blocker blocker) {
        for (; last > 0; --last) blockers[last] = blockers[last - 1];
        blockers[0] = blocker;
    }

    [[nodiscard]] HWY_NOINLINE unsigned surely_blocked(Blocker blocker, const Fan& fan, unsigned rays) const {
        if (blocker.instance >= obstacles_.instances.size()) return 0;
        const Instance& instance = obstacles_.instances[blocker.instance];
        if (!obstacles_.counts(instance) || blocker.leaf >= instance.leaf_count) return 0;
        return rays & surely_blocked_by(instance.leaves[blocker.leaf], instance.one_sided, fan);
    }

    /// `none` if all are blocked.
    HWY_INLINE unsigned first_clear(const Fan& fan, Blocker* blockers) {
        unsigned open = (1U << segments_.targets.count) - 1;
        for (std::size_t nth = 0; nth < kept_ && open != 0; ++nth) {
            const unsigned blocked = surely_blocked(blockers[nth], fan, open);
            open &= ~blocked;
            if (blocked != 0) promote(blockers, nth, blockers[nth]);
        }
        if (const unsigned blocked = open != 0 ? surely_blocked(last_found_, fan, open) : 0; blocked != 0) {
            open &= ~blocked;
            promote(blockers, kept_ - 1, last_found_);
        }
        while (open != 0) {
            const unsigned ray = first_lane(open);
            const Blocker found = trace(obstacles_, ray_to(fan.eye, fan.position, fan.targets, ray));
            if (found.instance == none) return ray;
            open &= open - 1;
            if (open != 0) open &= ~surely_blocked(found, fan, open);
            promote(blockers, kept_ - 1, last_found_ = found);
        }
        return none;
    }

    const Obstacles& obstacles_;
    const Segments& segments_;
    std::size_t kept_;
    Blocker last_found_;
};

/// Those of the first octets' lanes that are where they were. It notes where they are now.
HWY_INLINE Mask resting_lanes(const Page& page, unsigned octets, SightOctet* before) {
    const Floats tag;
    Mask resting = 0;
    for (std::size_t lane = 0; lane < std::size_t{octets} * octet_lanes; lane += hn::Lanes(tag)) {
        const Octet& now = page.octets[lane / octet_lanes];
        SightOctet& then = before[lane / octet_lanes];
        const std::size_t at = lane % octet_lanes;
        const Values x = load(now.x, at), y = load(now.y, at), z = load(now.z, at);
        resting |= bits_of(tag, hn::And(hn::And(x == load(then.x, at), y == load(then.y, at)), z == load(then.z, at)))
                   << lane;
        hn::StoreU(x, tag, then.x.data() + at);
        hn::StoreU(y, tag, then.y.data() + at);
        hn::StoreU(z, tag, then.z.data() + at);
    }
    return resting;
}

// What an anchor remembers is seldom in the cache, so each pass asks for what the next one reads.
std::size_t look(const Obstacles& obstacles, const Segments& segments, std::span<const Glance> glances) {
    for (const auto& [page, lanes, sight] : glances)
        prefetch_range(sight->octets, octets_for(lanes) * sizeof(SightOctet));
    const std::size_t kept = segments.eyes.size() * Segments::blockers_an_eye(segments.targets.count);
    for (const auto& [page, lanes, sight] : glances) {
        const unsigned octets = octets_for(lanes);
        const Mask compared = all_lanes >> (page_lanes - (octets * octet_lanes));
        sight->known &= resting_lanes(*page, octets, sight->octets) | ~compared;
        for (Mask left = lanes & ~sight->known; left != 0; left &= left - 1)
            prefetch(sight->blockers + (first_lane(left) * kept));
    }

    Looker looker{obstacles, segments};
    std::size_t tests = 0;
    for (const auto& [page, lanes, sight] : glances) {
        const Mask unknown = lanes & ~sight->known;
        // The clear ones go together, as they take another path.
        for (const Mask some : {unknown & sight->clear, unknown & ~sight->clear}) {
            for (Mask left = some; left != 0; left &= left - 1) {
                const unsigned lane = first_lane(left);
                const bool is_clear =
                    looker.sees(page->position(lane), sight->blockers + (lane * kept), has_lane(sight->clear, lane),
                                sight->octets[lane / octet_lanes].clear_ray[lane % octet_lanes]);
                assign_lanes(sight->clear, bit_of(lane), mask_if(is_clear));
            }
        }
        sight->known |= unknown;
        tests += count_of(unknown);
    }
    return tests;
}

bool is_clear(const Obstacles& obstacles, Vec3 eye, Vec3 target) {
    return trace(obstacles, {eye, target}).instance == none;
}

bool instance_blocks(const Instance& instance, Vec3 eye, Vec3 target) {
    const Ray ray{eye, target};
    return blocking_leaf(instance, {eye, ray.step}, ray) != none;
}

RayKernels ray_kernels() { return {look, is_clear, instance_blocks}; }

}  // namespace
}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace purview::detail {

HWY_EXPORT(ray_kernels);

RayKernels best_ray_kernels() { return HWY_DYNAMIC_DISPATCH(ray_kernels)(); }

}  // namespace purview::detail
#endif
