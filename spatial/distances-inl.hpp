// The kernels that measure lanes from anchors. Highway includes it once for each instruction set.
#if defined(PURVIEW_SPATIAL_DISTANCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PURVIEW_SPATIAL_DISTANCES_INL
#undef PURVIEW_SPATIAL_DISTANCES_INL
#else
#define PURVIEW_SPATIAL_DISTANCES_INL
#endif

#include <array>
#include <bit>
#include <cstdint>

#include "spatial/kernels.hpp"
#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {

/// `squared_length`, on vectors.
template <Axes Measured, class Offsets>
HWY_INLINE Offsets squared_lengths(Offsets dx, Offsets dy, Offsets dz) {
    Offsets sum = hn::Mul(dx, dx);
    if constexpr (uses_y(Measured)) sum = hn::Add(sum, hn::Mul(dy, dy));
    if constexpr (uses_z(Measured)) sum = hn::Add(sum, hn::Mul(dz, dz));
    return sum;
}

template <Axes Measured>
HWY_INLINE Values squared_distances(const Octet& octet, std::size_t at, Vec3 anchor) {
    const Floats floats;
    return squared_lengths<Measured>(hn::Sub(splat(anchor.x), hn::Load(floats, &octet.x[at])),
                                     hn::Sub(splat(anchor.y), hn::Load(floats, &octet.y[at])),
                                     hn::Sub(splat(anchor.z), hn::Load(floats, &octet.z[at])));
}

/// The lanes of a page that are within each of the two ranges, a byte for each octet.
class Within {
public:
    /// `squares(at)` gives the squared distances of the octet's lanes from `at` on.
    template <class Squares>
    HWY_INLINE void measure(std::size_t index, const SquaredRange& range, Squares squares) {
        const Floats floats;
        Mask enter = 0;
        Mask stay = 0;
        for (std::size_t at = 0; at < octet_lanes; at += hn::Lanes(floats)) {
            const Values nearest = squares(at);
            enter |= bits_of(floats, hn::Le(nearest, splat(range.enter))) << at;
            stay |= bits_of(floats, hn::Le(nearest, splat(range.stay))) << at;
        }
        enter_[index] = static_cast<std::uint8_t>(enter);
        stay_[index] = static_cast<std::uint8_t>(stay);
    }

    /// A lane that was not measured is in neither.
    [[nodiscard]] InRange masks() const { return {std::bit_cast<Mask>(enter_), std::bit_cast<Mask>(stay_)}; }

private:
    static_assert(std::endian::native == std::endian::little);
    std::array<std::uint8_t, page_lanes / octet_lanes> enter_, stay_;
};

/// Whether a page's box lets an unseen lane be in range (bit 0), and a seen lane be out of range (bit 1).
template <Axes Measured>
HWY_INLINE Mask box_allows(const Page& page, Vec3 anchor, const SquaredRange& range) {
#if HWY_TARGET == HWY_SCALAR
    const Box& box = page.box;
    const auto reach = [&](float Vec3::* axis) {
        return std::max(anchor.*axis - box.low.*axis, box.high.*axis - anchor.*axis);
    };
    const float farthest = squared_length(reach(&Vec3::x), reach(&Vec3::y), reach(&Vec3::z), Measured);
    return (squared_gap(box, box_at(anchor), Measured) <= range.enter ? 1 : 0) | (farthest > range.stay ? 2 : 0);
#else
    const Quads quad;
    const Quad at = quad_of(anchor.x, anchor.y, anchor.z);
    const Quad below = hn::Sub(hn::LoadU(quad, &page.box.low.x), at);
    const Quad above = hn::Sub(at, hn::LoadU(quad, &page.box.high.x));
    const Quad nearest = hn::Max(hn::Max(below, above), hn::Zero(quad));
    const Quad farthest = hn::Min(below, above);
    // From here on, lane 0 is for the nearest point and lane 1 for the farthest.
    const Quad xy = hn::InterleaveLower(quad, nearest, farthest);
    const Quad z = hn::ConcatLowerLower(quad, hn::Zero(quad), hn::InterleaveUpper(quad, nearest, farthest));
    const Quad squares = hn::Mul(xy, xy);
    Quad sum = squares;
    if constexpr (uses_y(Measured)) sum = hn::Add(sum, hn::ConcatUpperUpper(quad, squares, squares));
    if constexpr (uses_z(Measured)) sum = hn::Add(sum, hn::Mul(z, z));
    return bits_of(quad, hn::Le(sum, quad_of(range.enter, range.stay, -1))) ^ 2;
#endif
}

/// The lanes of four octets that are within each of the two ranges.
template <Axes Measured>
HWY_INLINE InRange measure_four(const std::array<const Octet*, 4> octets, const Vec3 anchor, const SquaredRange range) {
#if HWY_TARGET == HWY_AVX2
    // Narrowing the four answers to bytes takes half the instructions of reading each one's bits.
    const auto squares = [&](std::size_t index)
                             HWY_ATTR { return squared_distances<Measured>(*octets[index], 0, anchor); };
    const Values first = squares(0), second = squares(1), third = squares(2), fourth = squares(3);
    const auto within = [&](float limit) HWY_ATTR -> Mask {
        const auto answer = [&](Values each) HWY_ATTR { return _mm256_castps_si256(hn::Le(each, splat(limit)).raw); };
        const __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(answer(first), answer(second)),
                                                 _mm256_packs_epi32(answer(third), answer(fourth)));
        return static_cast<std::uint32_t>(
            _mm256_movemask_epi8(_mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))));
    };
    return {within(range.enter), within(range.stay)};
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    const hn::Twice<Floats> wide;
    const auto squares = [&](const Octet& low, const Octet& high) HWY_ATTR {
        const auto offsets = [&](auto axis, float from) HWY_ATTR {
            return hn::Sub(hn::Set(wide, from), hn::Combine(wide, hn::Load(Floats{}, (high.*axis).data()),
                                                            hn::Load(Floats{}, (low.*axis).data())));
        };
        return squared_lengths<Measured>(offsets(&Octet::x, anchor.x), offsets(&Octet::y, anchor.y),
                                         offsets(&Octet::z, anchor.z));
    };
    const auto first = squares(*octets[0], *octets[1]), second = squares(*octets[2], *octets[3]);
    const auto within = [&](float limit) HWY_ATTR -> Mask {
        return _mm512_kunpackw(hn::Le(second, hn::Set(wide, limit)).raw, hn::Le(first, hn::Set(wide, limit)).raw);
    };
    return {within(range.enter), within(range.stay)};
#else
    const Floats floats;
    InRange within;
    for (std::size_t lane = 0; lane < octets.size() * octet_lanes; lane += hn::Lanes(floats)) {
        const Values squares = squared_distances<Measured>(*octets[lane / octet_lanes], lane % octet_lanes, anchor);
        within.enter |= bits_of(floats, hn::Le(squares, splat(range.enter))) << lane;
        within.stay |= bits_of(floats, hn::Le(squares, splat(range.stay))) << lane;
    }
    return within;
#endif
}

// The box spares most pages that are wholly in or out of range. Of the others it measures four octets or eight, some
// perhaps twice, because a loop over a page's own count would be mispredicted.
template <Axes Measured>
std::size_t strike_from_point(std::span<Probe> probes, const Vec3 anchor, const SquaredRange range) {
    constexpr unsigned half = page_lanes / 2;
    std::array<Mask, probe_batch> asked;
    Mask open = 0, long_ones = 0;
    for (std::size_t index = probes.size(); index-- > 0;) {
        Probe& probe = probes[index];
        const Mask lanes = asked[index] = probe.lanes;
        const Mask unseen = probe.lanes = lanes & ~probe.seen;
        const Mask present = Mask{unseen != 0} + (2 * Mask{lanes != unseen});
        open = (2 * open) + Mask{(present & box_allows<Measured>(*probe.page, anchor, range)) != 0};
        long_ones = (2 * long_ones) + Mask{lanes >> half != 0};
    }
    std::size_t measured = 0;
    for (Mask left = open & long_ones; left != 0; left &= left - 1, measured += page_lanes) {
        Probe& probe = probes[first_lane(left)];
        const Octet* const low = probe.page->octets;
        const std::size_t skipped = probe.page->capacity - std::size_t{4};
        const Octet* const high = low + skipped;
        const InRange first = measure_four<Measured>({low, low + 1, low + 2, low + 3}, anchor, range);
        const InRange last = measure_four<Measured>({high, high + 1, high + 2, high + 3}, anchor, range);
        const InRange both{first.enter | last.enter << (skipped * octet_lanes),
                           first.stay | last.stay << (skipped * octet_lanes)};
        probe.lanes = asked[first_lane(left)] & ~both.passing(probe.seen);
    }
    for (Mask left = open & ~long_ones; left != 0; left &= left - 1, measured += half) {
        Probe& probe = probes[first_lane(left)];
        const auto octet = [&](std::size_t index) {
            return probe.page->octets + std::min(index, probe.page->capacity - std::size_t{1});
        };
        const InRange within =
            measure_four<Measured>({probe.page->octets, octet(1), octet(2), octet(3)}, anchor, range);
        probe.lanes = asked[first_lane(left)] & ~within.passing(probe.seen);
    }
    return measured;
}

/// `squared_gap` from lanes to a box.
template <Axes Measured>
HWY_INLINE Values squared_gaps(const Octet& octet, std::size_t at, const Box& box) {
    const auto gaps = [at](const std::array<float, octet_lanes>& axis, float low, float high) HWY_ATTR {
        const Values values = hn::Load(Floats{}, &axis[at]);
        return hn::Sub(values, hn::Min(hn::Max(values, splat(low)), splat(high)));
    };
    return squared_lengths<Measured>(gaps(octet.x, box.low.x, box.high.x), gaps(octet.y, box.low.y, box.high.y),
                                     gaps(octet.z, box.low.z, box.high.z));
}

template <Axes Measured>
HWY_INLINE Values squared_to_nearest(const Octet& octet, std::size_t at, std::span<const Anchor> anchors,
                                     LayerMask layers) {
    Values nearest = splat(infinity);
    for (const Anchor& anchor : anchors) {
        if ((anchor.layer & layers) != 0)
            nearest = hn::Min(nearest, squared_distances<Measured>(octet, at, anchor.position));
    }
    return nearest;
}

/// Measures the octets that have any of `lanes`.
template <class Squares>
HWY_INLINE InRange measure_octets(Mask lanes, const SquaredRange& range, Squares squares) {
    Within within{};
    while (lanes != 0) {
        const std::size_t index = static_cast<std::size_t>(std::countr_zero(lanes)) / octet_lanes;
        within.measure(index, range, [&](std::size_t at) HWY_ATTR { return squares(index, at); });
        lanes &= ~(Mask{0xFF} << (index * octet_lanes));
    }
    return within.masks();
}

// Most lanes that are still open are out of range of the whole leaf, which one test against its box shows.
template <Axes Measured>
std::size_t measure_from_leaf(const Probe& probe, std::span<const Anchor> anchors, const Box& bounds,
                              const SquaredRange range, InRange& found) {
    const Octet* const octets = probe.page->octets;
    const Box box = bounds;
    const InRange near = measure_octets(probe.lanes, range, [&](std::size_t index, std::size_t at) HWY_ATTR {
        return squared_gaps<Measured>(octets[index], at, box);
    });
    std::size_t measured = 0;
    const InRange own =
        measure_octets(probe.lanes & near.passing(probe.seen), range, [&](std::size_t index, std::size_t at) HWY_ATTR {
            measured += anchors.size() * hn::Lanes(Floats{});
            return squared_to_nearest<Measured>(octets[index], at, anchors, range.layers);
        });
    found = {found.enter | own.enter, found.stay | own.stay};
    return measured;
}

template <Axes Measured>
std::size_t strike_in_cone(std::span<Probe> probes, const Cone& given) {
    const Floats floats;
    const Cone cone = given;
    std::size_t measured = 0;
    for (Probe& probe : probes) {
        InRange inside;
        for (std::size_t lane = first_lane(probe.lanes) / octet_lanes * octet_lanes;
             lane < octet_lanes * octets_for(probe.lanes); lane += hn::Lanes(floats)) {
            const Octet& octet = probe.page->octets[lane / octet_lanes];
            const Values dx = hn::Sub(hn::Load(floats, &octet.x[lane % octet_lanes]), splat(cone.apex.x));
            const Values dy = hn::Sub(hn::Load(floats, &octet.y[lane % octet_lanes]), splat(cone.apex.y));
            const Values dz = hn::Sub(hn::Load(floats, &octet.z[lane % octet_lanes]), splat(cone.apex.z));
            const Values squares = squared_lengths<Measured>(dx, dy, dz);
            const Values lengths = hn::Sqrt(squares);
            Values along = hn::Mul(dx, splat(cone.direction.x));
            if constexpr (uses_y(Measured)) along = hn::Add(along, hn::Mul(dy, splat(cone.direction.y)));
            if constexpr (uses_z(Measured)) along = hn::Add(along, hn::Mul(dz, splat(cone.direction.z)));
            const auto within = [&](float limit, float cosine) HWY_ATTR {
                return bits_of(floats,
                               hn::And(hn::Le(squares, splat(limit)), hn::Ge(along, hn::Mul(splat(cosine), lengths))));
            };
            inside.enter |= within(cone.range.enter, cone.enter_cosine) << lane;
            inside.stay |= within(cone.range.stay, cone.stay_cosine) << lane;
            measured += hn::Lanes(floats);
        }
        probe.lanes &= ~inside.passing(probe.seen);
    }
    return measured;
}

template <Axes Measured>
std::size_t lower_squares(const Page& page, std::span<const Anchor> anchors, LayerMask layers, LaneValues& squares,
                          bool first) {
    const Floats floats;
    const std::size_t lanes = octet_lanes * octets_for(page.occupied);
    if (first && anchors.size() == 1 && (anchors.front().layer & layers) != 0) {
        const Vec3 anchor = anchors.front().position;
        const Octet* octet = page.octets;
        for (float* next = squares.data(); next != squares.data() + lanes; next += octet_lanes, ++octet) {
            for (std::size_t at = 0; at < octet_lanes; at += hn::Lanes(floats))
                hn::Store(squared_distances<Measured>(*octet, at, anchor), floats, next + at);
        }
        return lanes;
    }
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(floats)) {
        const Values nearest =
            squared_to_nearest<Measured>(page.octets[lane / octet_lanes], lane % octet_lanes, anchors, layers);
        hn::Store(first ? nearest : hn::Min(nearest, hn::Load(floats, &squares[lane])), floats, &squares[lane]);
    }
    return lanes * anchors.size();
}

inline Mask roots_within(const Page& page, const LaneValues& squares, const LaneValues& ranges, float scale) {
    const Floats floats;
    const std::size_t lanes = octet_lanes * octets_for(page.occupied);
    Mask within = 0;
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(floats)) {
        const Values range = hn::Mul(hn::Load(floats, &ranges[lane]), splat(scale));
        within |= bits_of(floats, hn::Le(hn::Sqrt(hn::Load(floats, &squares[lane])), range)) << lane;
    }
    return within & page.occupied;
}

}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
