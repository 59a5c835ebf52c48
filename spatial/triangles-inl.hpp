// Segments against the eight triangles of a leaf. Highway includes it once for each instruction set.
//
// Each test is made in floats, with a bound on its rounding, and a triangle that the bound leaves in doubt goes to the
// exact predicate. A test can also give a *margin*: how far both ends of the segment may move before the answer could
// change. It is a lower bound on the distance to a triangle that is missed, or to the edges and plane of one that is
// hit. Within a face, only the edges of its rim count.
#if defined(PURVIEW_SPATIAL_TRIANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PURVIEW_SPATIAL_TRIANGLES_INL
#undef PURVIEW_SPATIAL_TRIANGLES_INL
#else
#define PURVIEW_SPATIAL_TRIANGLES_INL
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "geometry/predicates.hpp"
#include "spatial/faces.hpp"
#include "spatial/ray_kernels.hpp"
#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {

/// The relative error of one operation.
inline constexpr float rounding = 0x1p-24F;
/// More than underflow can lose of a product of three lengths.
inline constexpr float underflow = 1e-25F;

/// What a margin keeps, for the errors of the lengths that it is divided by.
inline constexpr float caution = 0.98F;

/// At most 1 over the stretched length. `floor` is added to its square.
HWY_INLINE Values per_length_of(Values x, Values y, Values z, const Vec3& stretch, Values floor) {
    x = x * splat(stretch.x), y = y * splat(stretch.y), z = z * splat(stretch.z);
    return hn::ApproximateReciprocalSqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, hn::MulAdd(z, z, floor)))) * splat(caution);
}

/// What stretching does to a product of three lengths.
HWY_INLINE float volume_of(const Vec3& stretch) { return stretch.x * stretch.y * stretch.z; }

/// The segments from one eye. A set of them has a bit for each.
struct Fan {
    HWY_INLINE Fan(Vec3 from, Vec3 at, const TargetRows& all) : eye{from}, position{at}, targets{all} {
        const Floats tag;
        const auto fill = [&](std::size_t axis, float Vec3::* coordinate) HWY_ATTR {
            for (std::size_t ray = 0; ray < limits::sight_offsets; ray += hn::Lanes(tag)) {
                const Values end = splat(at.*coordinate) + hn::LoadU(tag, &all.offsets[axis][ray]);
                hn::StoreU(end - splat(eye.*coordinate), tag, &steps[axis][ray]);
            }
            // Rounding is monotonic, so no step is longer.
            return std::max((at.*coordinate + all.reach.*coordinate) - eye.*coordinate,
                            eye.*coordinate - (at.*coordinate - all.reach.*coordinate));
        };
        reach = {fill(0, &Vec3::x), fill(1, &Vec3::y), fill(2, &Vec3::z)};
    }

    Vec3 eye, position;
    const TargetRows& targets;
    /// By axis and ray.
    TargetRows::Rows steps;
    /// No step is longer along any axis.
    Vec3 reach;
};

/// By ray, and by triangle of the last leaf that it was tested against.
using Margins = std::array<std::array<float, octet_lanes>, limits::sight_offsets>;

/// One segment.
struct Ray {
    HWY_INLINE Ray(Vec3 from, Vec3 to)
        : eye{from},
          target{to},
          step{to.x - from.x, to.y - from.y, to.z - from.z},
          reach{std::abs(step[0]), std::abs(step[1]), std::abs(step[2])} {}

    Vec3 eye, target;
    std::array<float, 3> step;
    Vec3 reach;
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
HWY_NOINLINE inline bool any_blocks(const TriangleOctet& leaf, Mask doubtful, bool one_sided, const Ray& ray) {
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

/// A margin is above 0 only where the floats are sure.
enum class Question : std::uint8_t {
    hits,
    hit_margins,
    miss_margins,
    // The same for an eye that does not move.
    pivoted_hit_margins,
    pivoted_miss_margins,
};

struct Hits {
    bool is_sure = false;
    /// The triangles that the floats cannot rule out.
    Mask doubtful = 0;
};

/// For `with_triangles`: the margins of hits. Each `per` makes a product a length, and no margin is above `most`.
///
/// If the eye has all of a face's triangles on the same side, one of them blocks whatever is within its whole rim and
/// beyond all of their planes. A vector that is shorter than a face has some of its halves.
template <class Use>
HWY_INLINE void with_face_margins(Values size, Values volume, Values edge_error, Values beyond, Values per_p,
                                  Values per_q, Values per_r, Values per_n, Values most, const Use& use) {
    const Floats tag;
    const hn::RebindToSigned<Floats> whole;
    const auto field = [&](unsigned shift) HWY_ATTR {
        return hn::And(hn::ShiftRightSame(hn::BitCast(whole, size), static_cast<int>(shift)), hn::Set(whole, 3));
    };
    const auto is_above = [&](unsigned level) HWY_ATTR {
        return hn::RebindMask(tag, field(Joins::level_shift) > hn::Set(whole, static_cast<int>(level)));
    };
    const auto in_two = is_above(0), in_four = is_above(1), in_eight = is_above(2);
    const auto least_in_face = [&](Values values) HWY_ATTR {
        if (hn::Lanes(tag) >= 2) values = hn::IfThenElse(in_two, hn::Min(values, hn::Reverse2(tag, values)), values);
        if (hn::Lanes(tag) >= 4) values = hn::IfThenElse(in_four, hn::Min(values, hn::Reverse4(tag, values)), values);
        if (hn::Lanes(tag) >= 8) values = hn::IfThenElse(in_eight, hn::Min(values, hn::Reverse8(tag, values)), values);
        return values;
    };
    const auto offset_of = [&](unsigned edge, Values per) HWY_ATTR {
        const auto is_seam = field(Joins::edge_shift(edge)) < hn::Set(whole, std::countr_zero(hn::Lanes(tag)));
        return hn::IfThenElse(hn::RebindMask(tag, is_seam), splat(infinity), hn::Neg(edge_error * per));
    };
    const Values at_p = offset_of(0, per_p), at_r = offset_of(1, per_r), at_q = offset_of(2, per_q);
    volume = hn::IfThenElseZero(most > hn::Zero(tag), volume);
    const auto is_usable = hn::Max(least_in_face(volume), least_in_face(hn::Neg(volume))) > hn::Zero(tag);
    use([&](Values p, Values q, Values r, Values n) HWY_ATTR {
        const Values edges = hn::Min(hn::MulAdd(p, per_p, at_p), hn::MulAdd(q, per_q, at_q));
        const Values own = hn::Min(hn::Min(edges, most), hn::Min(hn::MulAdd(r, per_r, at_r), (n - beyond) * per_n));
        return hn::IfThenElseZero(is_usable, least_in_face(own));
    });
}

/// For `with_triangles`: the margins that hold however both ends move. An edge's product, over the lengths of the edge
/// and the step, is at most the distance between their lines. The plane's normal is no longer than the product of any
/// two edges.
template <Question Asked, class Use>
HWY_INLINE void with_edge_margins(const TriangleOctet& leaf, std::size_t at, const Vec3& reach, const Vec3& stretch,
                                  Values volume, Values depth_error, Values edge_error, hn::Mask<Floats> counts,
                                  const Use& use) {
    const auto edge = [&](std::size_t corner, std::size_t axis)
                          HWY_ATTR { return load(leaf.corners[corner][axis], at) - load(leaf.corners[0][axis], at); };
    const Values ux = edge(1, 0), uy = edge(1, 1), uz = edge(1, 2), vx = edge(2, 0), vy = edge(2, 1), vz = edge(2, 2);
    const Values size = load(leaf.size, at);
    const Values floor = hn::MulAdd(size * size, splat(1e-6F), splat(underflow));
    const Values per_u = per_length_of(ux, uy, uz, stretch, floor), per_v = per_length_of(vx, vy, vz, stretch, floor);
    const Values per_w = per_length_of(vx - ux, vy - uy, vz - uz, stretch, floor);
    const Values gain = splat(volume_of(stretch));
    const Values per_step =
        gain * per_length_of(splat(reach.x), splat(reach.y), splat(reach.z), stretch, splat(underflow));
    const Values per_n = gain * hn::Max(per_u * per_v, per_w * hn::Max(per_u, per_v));
    const Values depth = hn::Abs(volume), eye_margin = (depth - depth_error) * per_n;
    if constexpr (Asked == Question::hit_margins) {
        with_face_margins(size, volume, edge_error, depth + depth_error, per_u * per_step, per_v * per_step,
                          per_w * per_step, per_n, hn::IfThenElseZero(counts, eye_margin), use);
    } else {
        // At right angles to the step and an edge, the triangle spans from 0 to `n`, and the segment is a point.
        use([&](Values p, Values q, Values r, Values n) HWY_ATTR {
            const Values low = hn::Min(n, hn::Zero(Floats{})), high = hn::Max(n, hn::Zero(Floats{}));
            const auto gap = [&](Values point)
                                 HWY_ATTR { return hn::Max(low - point, point - high) - (edge_error + edge_error); };
            const Values edges = hn::Max(hn::Max(gap(p) * per_u, gap(q) * per_v), gap(r) * per_w);
            return hn::Max(hn::Max(edges * per_step, (depth - depth_error - high) * per_n),
                           hn::IfThenZeroElse(counts, eye_margin));
        });
    }
}

/// A vector of a leaf's triangles, as an eye sees them.
///
/// A triangle has the first corner `a` and the edges `u` and `v`. A step hits it if its products with the normals of
/// the three faces through the eye are not negative, and that with the triangle's own normal is above `a`'s. Each
/// product is a sum of six terms, and each term is rounded at most ten times. `reach` bounds the steps on each axis.
///
/// It calls `use(with_products, answer)`, and `with_products(x, y, z, answer)` then gives the answer for a step.
template <Question Asked, class Use>
HWY_INLINE void with_triangles(const TriangleOctet& leaf, std::size_t at, bool one_sided, const Vec3& eye,
                               const Vec3& reach, const Vec3& stretch, const Use& use) {
    const float length = std::max(reach.x, std::max(reach.y, reach.z));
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
    const Values beyond = depth + depth_error;

    // Calls `visit(p, q, r, n)` with a step's products: for the faces at `u`, at `v` and at the third edge, and the
    // plane.
    const auto with_products = [&](float step_x, float step_y, float step_z, const auto& visit) HWY_ATTR {
        const Values dx = splat(step_x), dy = splat(step_y), dz = splat(step_z);
        const Values p = dot(dx, dy, dz, px, py, pz), q = dot(dx, dy, dz, qx, qy, qz), n = dot(dx, dy, dz, nx, ny, nz);
        return visit(p, q, n - p - q, n);
    };
    const auto give = [&](const auto& answer) HWY_ATTR { use(with_products, answer); };

    if constexpr (Asked == Question::hits) {
        const Values inside = hn::IfThenElse(counts, edge_error, splat(infinity));
        give([&](Values p, Values q, Values r, Values n) HWY_ATTR {
            const Values least = hn::Min(hn::Min(p, q), r);
            const auto may_hit = hn::And(counts, hn::And(least >= hn::Neg(edge_error), n >= depth - depth_error));
            return Hits{!hn::AllFalse(Floats{}, hn::And(least > inside, n > beyond)),
                        bits_of(Floats{}, hn::Or(may_hit, hn::Not(has_side))) << at};
        });
    } else if constexpr (Asked == Question::pivoted_hit_margins || Asked == Question::pivoted_miss_margins) {
        // While the eye is fixed, each product is linear in the step, so over its normal's length it is a distance.
        const Values area = size * (far + size), floor = hn::MulAdd(area * area, splat(1e-8F), splat(underflow));
        const Vec3 shrink{1 / stretch.x, 1 / stretch.y, 1 / stretch.z};
        const Values per_p = per_length_of(px, py, pz, shrink, floor), per_q = per_length_of(qx, qy, qz, shrink, floor);
        const Values per_r = per_length_of(nx - px - qx, ny - py - qy, nz - pz - qz, shrink, floor);
        const Values per_n = per_length_of(nx, ny, nz, shrink, floor);
        const auto is_finite = area < splat(1e18F);
        if constexpr (Asked == Question::pivoted_hit_margins) {
            with_face_margins(size, volume, edge_error, beyond, per_p, per_q, per_r, per_n,
                              hn::IfThenElseZero(hn::And(counts, is_finite), splat(infinity)), give);
        } else {
            give([&](Values p, Values q, Values r, Values n) HWY_ATTR {
                const Values edges =
                    hn::Min(hn::Min((p + edge_error) * per_p, (q + edge_error) * per_q), (r + edge_error) * per_r);
                const Values outside = hn::Max(hn::Neg(edges), (depth - depth_error - n) * per_n);
                return hn::IfThenElseZero(hn::And(has_side, is_finite),
                                          hn::IfThenElse(counts, outside, splat(infinity)));
            });
        }
    } else {
        with_edge_margins<Asked>(leaf, at, reach, stretch, volume, depth_error, edge_error, counts, give);
    }
}

HWY_INLINE bool leaf_blocks(const TriangleOctet& leaf, bool one_sided, const Ray& ray) {
    Hits all;
    const auto add = [&](const auto& with_products, const auto& answer) HWY_ATTR {
        const Hits some = with_products(ray.step[0], ray.step[1], ray.step[2], answer);
        all = {some.is_sure, all.doubtful | some.doubtful};
    };
    for (std::size_t at = 0; at < octet_lanes && !all.is_sure; at += hn::Lanes(Floats{}))
        with_triangles<Question::hits>(leaf, at, one_sided, ray.eye, ray.reach, {}, add);
    return all.is_sure || (HWY_UNLIKELY(all.doubtful != 0) && any_blocks(leaf, all.doubtful, one_sided, ray));
}

/// Above 0 if the leaf surely does not block the ray.
template <Question Asked>
HWY_INLINE float miss_margin(const TriangleOctet& leaf, bool one_sided, const Ray& ray, const Vec3& stretch) {
    Values least = splat(infinity);
    const auto lower = [&](const auto& with_products, const auto& answer) HWY_ATTR {
        least = hn::Min(least, with_products(ray.step[0], ray.step[1], ray.step[2], answer));
    };
    for (std::size_t at = 0; at < octet_lanes; at += hn::Lanes(Floats{}))
        with_triangles<Asked>(leaf, at, one_sided, ray.eye, ray.reach, stretch, lower);
    return hn::GetLane(hn::MinOfLanes(Floats{}, least));
}

/// Returns those of `rays` that the leaf surely blocks, and gives each its margin.
template <Question Asked>
HWY_INLINE unsigned surely_blocked_by(const TriangleOctet& leaf, bool one_sided, const Fan& fan, unsigned rays,
                                      const Vec3& stretch, Margins& margins) {
    unsigned blocked = 0;
    std::size_t at = 0;
    const auto raise = [&](const auto& with_products, const auto& answer) HWY_ATTR {
        for (unsigned left = rays; left != 0; left &= left - 1) {
            const unsigned ray = first_lane(left);
            const Values own = with_products(fan.steps[0][ray], fan.steps[1][ray], fan.steps[2][ray], answer);
            blocked |= (hn::AllFalse(Floats{}, own > hn::Zero(Floats{})) ? 0U : 1U) << ray;
            hn::StoreU(own, Floats{}, &margins[ray][at]);
        }
    };
    for (; at < octet_lanes; at += hn::Lanes(Floats{}))
        with_triangles<Asked>(leaf, at, one_sided, fan.eye, fan.reach, stretch, raise);
    return blocked;
}

/// The least among the rays, of the greatest that a triangle gives.
HWY_INLINE float margin_of(const Margins& margins, std::size_t rays) {
    Values least = splat(infinity);
    for (std::size_t ray = 0; ray < rays; ++ray) {
        Values greatest = load(margins[ray], 0);
        for (std::size_t at = hn::Lanes(Floats{}); at < octet_lanes; at += hn::Lanes(Floats{}))
            greatest = hn::Max(greatest, load(margins[ray], at));
        least = hn::Min(least, hn::MaxOfLanes(Floats{}, greatest));
    }
    return hn::GetLane(least);
}

}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
