// docs/shapes.md gives this arithmetic. A point is a rectangle whose corners agree, with the repeats left out.
#include "spatial/outline_kernels.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/outline_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {
namespace {

using Flags = hn::Mask<Floats>;

enum class Shape : std::uint8_t { points, rectangles };

/// A vector of patches from `at` on. Vectors cannot be members on every instruction set, so each use loads.
template <Shape Kind>
struct PatchVector {
    const Patches& patches;
    std::size_t at;

    [[nodiscard]] HWY_INLINE Values low_u() const { return hn::LoadU(Floats{}, &patches.low_u[at]); }
    [[nodiscard]] HWY_INLINE Values low_v() const { return hn::LoadU(Floats{}, &patches.low_v[at]); }
    [[nodiscard]] HWY_INLINE Values high_u() const {
        return Kind == Shape::points ? low_u() : hn::LoadU(Floats{}, &patches.high_u[at]);
    }
    [[nodiscard]] HWY_INLINE Values high_v() const {
        return Kind == Shape::points ? low_v() : hn::LoadU(Floats{}, &patches.high_v[at]);
    }

    [[nodiscard]] HWY_INLINE Flags meets(Vec2 low, Vec2 high) const {
        return hn::And(hn::And(hn::Le(low_u(), splat(high.x)), hn::Ge(high_u(), splat(low.x))),
                       hn::And(hn::Le(low_v(), splat(high.y)), hn::Ge(high_v(), splat(low.y))));
    }
};

/// The patches that pass `test(patch_vector)`.
template <Shape Kind, class Test>
HWY_INLINE Mask test_all(Patches& patches, Test test) {
    // What lies past the last patch is computed on too, and must be no slow number.
    for (Patches::Column* column : {&patches.low_u, &patches.low_v, &patches.high_u, &patches.high_v})
        hn::StoreU(hn::Zero(Floats{}), Floats{}, &(*column)[patches.count]);
    Mask passing = 0;
    for (std::size_t at = 0; at < patches.count; at += hn::Lanes(Floats{}))
        passing |= bits_of(Floats{}, test(PatchVector<Kind>{patches, at})) << at;
    return patches.count == page_lanes ? passing : passing & ((Mask{1} << patches.count) - 1);
}

/// An edge crosses the patch, or a ray from its low corner crosses an odd number of edges.
template <Shape Kind>
HWY_INLINE Flags overlaps(PatchVector<Kind> patch, const Outline& outline) {
    const Floats floats;
    Flags crossed = hn::FirstN(floats, 0);
    Flags inside = crossed;
    Flags starts_above = hn::Gt(splat(outline.edges.front().from.y), patch.low_v());
    for (const Outline::Edge* edge = outline.edges.data(); edge != &outline.edges.back(); ++edge) {
        const auto rise = [edge](Values v)
                              HWY_ATTR { return hn::Mul(splat(edge->step.x), hn::Sub(v, splat(edge->from.y))); };
        const auto run = [edge](Values u)
                             HWY_ATTR { return hn::Mul(splat(edge->step.y), hn::Sub(u, splat(edge->from.x))); };
        const Values low_rise = rise(patch.low_v());
        const Values low_run = run(patch.low_u());
        const Vec2 to = (edge + 1)->from;
        const Flags ends_above = hn::Gt(splat(to.y), patch.low_v());
        // A difference has the sign of its exact value, so the two terms of `side` are only compared.
        const Flags misses_ray = hn::Xor(hn::Gt(low_rise, low_run), ends_above);
        inside = hn::Xor(inside, hn::AndNot(misses_ray, hn::Xor(starts_above, ends_above)));
        starts_above = ends_above;

        Flags on_line = hn::Eq(low_rise, low_run);
        if constexpr (Kind == Shape::rectangles) {
            const Values high_rise = rise(patch.high_v());
            const Values high_run = run(patch.high_u());
            on_line = hn::And(hn::Le(hn::Min(low_rise, high_rise), hn::Max(low_run, high_run)),
                              hn::Ge(hn::Max(low_rise, high_rise), hn::Min(low_run, high_run)));
        }
        if (Kind == Shape::points && hn::AllFalse(floats, on_line)) [[likely]]
            continue;
        const Vec2 low{std::min(edge->from.x, to.x), std::min(edge->from.y, to.y)};
        const Vec2 high{std::max(edge->from.x, to.x), std::max(edge->from.y, to.y)};
        crossed = hn::Or(crossed, hn::And(on_line, patch.meets(low, high)));
    }
    return hn::Or(crossed, inside);
}

/// The corner lies beside the edge, and within `margin` of it.
HWY_INLINE Flags is_beside(Values u, Values v, const Outline::Edge& edge, float margin) {
    const float squared = (edge.step.x * edge.step.x) + (edge.step.y * edge.step.y);
    const Values du = hn::Sub(u, splat(edge.from.x));
    const Values dv = hn::Sub(v, splat(edge.from.y));
    const Values along = hn::Add(hn::Mul(splat(edge.step.x), du), hn::Mul(splat(edge.step.y), dv));
    const Values side = hn::Sub(hn::Mul(splat(edge.step.x), dv), hn::Mul(splat(edge.step.y), du));
    return hn::And(hn::And(hn::Gt(along, splat(0)), hn::Lt(along, splat(squared))),
                   hn::Le(hn::Abs(side), splat(margin * edge.length)));
}

/// Of two shapes that do not overlap, the nearest points include a corner of one.
template <Shape Kind>
HWY_INLINE Flags is_near(PatchVector<Kind> patch, const Outline& outline, float margin) {
    const auto gap = [](Values low, Values high, float corner) HWY_ATTR {
        const Values below = hn::Sub(low, splat(corner));
        return Kind == Shape::points ? below : hn::Max(hn::Max(below, hn::Sub(splat(corner), high)), splat(0));
    };
    Flags near = hn::FirstN(Floats{}, 0);
    for (const Outline::Edge& edge : std::span{outline.edges}.subspan(1)) {
        const Values du = gap(patch.low_u(), patch.high_u(), edge.from.x);
        const Values dv = gap(patch.low_v(), patch.high_v(), edge.from.y);
        near = hn::Or(near, hn::Le(hn::Add(hn::Mul(du, du), hn::Mul(dv, dv)), splat(margin * margin)));
        near = hn::Or(near, is_beside(patch.low_u(), patch.low_v(), edge, margin));
        if constexpr (Kind == Shape::rectangles) {
            near = hn::Or(near, is_beside(patch.high_u(), patch.low_v(), edge, margin));
            near = hn::Or(near, is_beside(patch.low_u(), patch.high_v(), edge, margin));
            near = hn::Or(near, is_beside(patch.high_u(), patch.high_v(), edge, margin));
        }
    }
    return near;
}

/// Those of `asked` that pass. Few patches get as far as the edges, so they are packed first.
template <Shape Kind, class Test>
HWY_INLINE Mask test_some(const Patches& patches, Mask asked, Test test) {
    if (asked == 0) return 0;
    Patches packed;
    unsigned count = 0;
    for_each_lane(asked, [&](unsigned lane) {
        packed.low_u[count] = patches.low_u[lane];
        packed.low_v[count] = patches.low_v[lane];
        if constexpr (Kind == Shape::rectangles) {
            packed.high_u[count] = patches.high_u[lane];
            packed.high_v[count] = patches.high_v[lane];
        }
        ++count;
    });
    packed.count = count;
    return spread_over(test_all<Kind>(packed, test), asked);
}

/// What a raster says of each patch.
struct Sketch {
    Mask inside = 0, boundary = 0;
};

HWY_INLINE Sketch look_up_points(const Patches& patches, const Outline& outline) {
    const hn::RebindToSigned<Floats> ints;
    const auto cells_of = [&](const float* offsets, float low, float scale) HWY_ATTR {
        const Values cells =
            hn::Add(hn::Mul(hn::Sub(hn::LoadU(Floats{}, offsets), splat(low)), splat(scale)), splat(Raster::border));
        return hn::ConvertTo(ints, hn::Min(hn::Max(cells, splat(0)), splat(Raster::side - 1)));
    };
    std::array<std::int32_t, page_lanes> columns;
    std::array<std::int32_t, page_lanes> rows;
    for (std::size_t at = 0; at < patches.count; at += hn::Lanes(ints)) {
        hn::StoreU(cells_of(&patches.low_u[at], outline.low.x, outline.raster.scale.x), ints, &columns[at]);
        hn::StoreU(cells_of(&patches.low_v[at], outline.low.y, outline.raster.scale.y), ints, &rows[at]);
    }
    Sketch sketch;
    for (std::size_t at = patches.count; at-- > 0;) {
        const Raster::Row row = outline.raster.rows[rows[at]];
        sketch = {(2 * sketch.inside) + (row.inside >> columns[at] & 1),
                  (2 * sketch.boundary) + (row.boundary >> columns[at] & 1)};
    }
    return sketch;
}

template <Shape Kind>
Mask touching(Patches& patches, const Outline& outline, float dead_zone) {
    const auto in_box = [&](float margin) HWY_ATTR {
        const Vec2 low{outline.low.x - margin, outline.low.y - margin};
        const Vec2 high{outline.high.x + margin, outline.high.y + margin};
        return test_all<Kind>(patches, [&](PatchVector<Kind> patch) HWY_ATTR { return patch.meets(low, high); });
    };
    const Mask forgiven = dead_zone > 0 ? patches.seen & in_box(dead_zone) : 0;
    Mask unsure = in_box(0) | forgiven;
    Mask passing = 0;
    if constexpr (Kind == Shape::points) {
        const Sketch sketch = look_up_points(patches, outline);
        passing = sketch.inside | (dead_zone >= outline.raster.grain ? sketch.boundary & forgiven : 0);
        unsure &= sketch.boundary & ~passing;
    }
    passing |=
        test_some<Kind>(patches, unsure, [&](PatchVector<Kind> patch) HWY_ATTR { return overlaps(patch, outline); });
    return passing | test_some<Kind>(patches, forgiven & ~passing, [&](PatchVector<Kind> patch) HWY_ATTR {
               return is_near(patch, outline, dead_zone);
           });
}

/// The set bits of each byte, in order. Highway 1.0's `Compress` copies a table like this on every call.
constexpr auto lanes_of_byte = [] {
    std::array<std::array<std::int32_t, octet_lanes>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        std::size_t count = 0;
        for (std::size_t bits = byte; bits != 0; bits &= bits - 1) table[byte][count++] = std::countr_zero(bits);
    }
    return table;
}();

/// Packs the lanes that may pass, so that every vector that meets the edges is full.
class PointPacker {
public:
    PointPacker(std::span<Probe> probes, const Outline& outline, float dead_zone)
        : probes_{probes}, outline_{outline}, dead_zone_{dead_zone} {}

    void add_probe(std::size_t index, Plane plane, Vec2 origin) {
        const Floats floats;
        const Probe probe = probes_[index];
        const Mask all = (Mask{1} << hn::Lanes(floats)) - 1;
        for (std::size_t first = 0; first < page_lanes && probe.lanes >> first != 0; first += hn::Lanes(floats)) {
            if (patches_.count > page_lanes - octet_lanes) flush();
            const Octet& octet = probe.page->octets[first / octet_lanes];
            const auto& second_axis = plane == Plane::xy ? octet.y : octet.z;
            const Values u = hn::Sub(hn::Load(floats, &octet.x[first % octet_lanes]), splat(origin.x));
            const Values v = hn::Sub(hn::Load(floats, &second_axis[first % octet_lanes]), splat(origin.y));
            const Flags in_box = hn::And(hn::And(hn::Ge(u, splat(outline_.low.x)), hn::Le(u, splat(outline_.high.x))),
                                         hn::And(hn::Ge(v, splat(outline_.low.y)), hn::Le(v, splat(outline_.high.y))));
            const Mask kept = (bits_of(floats, in_box) | probe.seen >> first) & probe.lanes >> first & all;
            const auto seen = std::bit_cast<std::array<std::uint8_t, 8>>(probe.seen >> first & all);
            Values places = hn::Iota(floats, static_cast<float>(static_cast<int>((index * page_lanes) + first)) + 0.5F);
            places = hn::IfThenElse(hn::LoadMaskBits(floats, seen.data()), hn::Neg(places), places);
            const auto order = hn::SetTableIndices(floats, lanes_of_byte[kept].data());
            hn::StoreU(hn::TableLookupLanes(u, order), floats, &patches_.low_u[patches_.count]);
            hn::StoreU(hn::TableLookupLanes(v, order), floats, &patches_.low_v[patches_.count]);
            hn::StoreU(hn::TableLookupLanes(places, order), floats, &places_[patches_.count]);
            patches_.count += static_cast<unsigned>(std::popcount(kept));
        }
    }

    /// Returns how many points it has tested in all.
    std::size_t flush() {
        patches_.seen = test_all<points>(patches_, [&](PatchVector<points> patch) HWY_ATTR {
            return hn::Lt(hn::LoadU(Floats{}, &places_[patch.at]), splat(0));
        });
        for_each_lane(touching<points>(patches_, outline_, dead_zone_), [&](unsigned at) {
            const auto place = static_cast<Place>(static_cast<int>(std::abs(places_[at])));
            probes_[page_of(place)].lanes &= ~bit_of(place);
        });
        return tested_ += std::exchange(patches_.count, 0);
    }

private:
    static constexpr Shape points = Shape::points;

    std::span<Probe> probes_;
    const Outline& outline_;
    float dead_zone_;
    Patches patches_;
    /// For each patch, its probe and lane as a `Place` and a half, negated if the lane is seen.
    Patches::Column places_{};
    std::size_t tested_ = 0;
};

std::size_t strike_points(std::span<Probe> probes, const Outline& outline, Plane plane, Vec2 origin, float dead_zone) {
    PointPacker packer{probes, outline, dead_zone};
    for (std::size_t index = 0; index < probes.size(); ++index) {
        const Probe& probe = probes[index];
        const Vec2 low = project(probe.page->box.low, plane);
        const Vec2 high = project(probe.page->box.high, plane);
        const bool meets = low.x - origin.x <= outline.high.x && high.x - origin.x >= outline.low.x &&
                           low.y - origin.y <= outline.high.y && high.y - origin.y >= outline.low.y;
        if (meets || (probe.lanes & probe.seen) != 0) packer.add_probe(index, plane, origin);
    }
    return packer.flush();
}

OutlineKernels outline_kernels() { return {touching<Shape::rectangles>, strike_points}; }

}  // namespace
}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace purview::detail {

HWY_EXPORT(outline_kernels);

OutlineKernels best_outline_kernels() { return HWY_DYNAMIC_DISPATCH(outline_kernels)(); }

}  // namespace purview::detail
#endif
