#include "spatial/kernels.hpp"

#include <array>
#include <bit>
#include <cstdint>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {
namespace {

/// `squared_length`, on vectors.
template <Axes Measured>
HWY_INLINE Values squared_lengths(Values dx, Values dy, Values dz) {
    Values sum = hn::Mul(dx, dx);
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

// The box spares most pages that are wholly in or out of range. Which those are cannot be predicted, so the
// others are gathered without a branch.
template <Axes Measured>
std::size_t strike_from_point(std::span<Probe> probes, const Vec3 anchor, const SquaredRange range) {
    struct Open {
        Probe* probe;
        Mask lanes;
    };
    std::array<Open, probe_batch> open;
    Open* last = open.data();
    for (Probe& probe : probes) {
        const Mask allowed = box_allows<Measured>(*probe.page, anchor, range);
        const Mask unseen = probe.lanes & ~probe.seen;
        const Mask may_flip = (unseen & (0 - (allowed & 1))) | ((probe.lanes ^ unseen) & (0 - (allowed >> 1 & 1)));
        *last = {&probe, probe.lanes};
        last += may_flip != 0 ? 1 : 0;
        probe.lanes = unseen;
    }
    const std::span<const Open> opened{open.data(), last};
    // Read in a pass of their own: a word cannot be loaded until the stores of its bytes have landed.
    std::array<Within, probe_batch> results;
    std::size_t measured = 0;
    for (std::size_t i = 0; i < opened.size(); ++i) {
        const Octet* const octets = opened[i].probe->page->octets;
        const std::size_t first = static_cast<std::size_t>(std::countr_zero(opened[i].lanes)) / octet_lanes;
        const std::size_t end = octets_for(opened[i].lanes);
        Within& within = results[i] = Within{};
        for (std::size_t index = first; index != end; ++index) {
            within.measure(index, range, [&](std::size_t at) HWY_ATTR {
                return squared_distances<Measured>(octets[index], at, anchor);
            });
        }
        measured += end - first;
    }
    for (std::size_t i = 0; i < opened.size(); ++i) {
        opened[i].probe->lanes = opened[i].lanes & ~results[i].masks().passing(opened[i].probe->seen);
    }
    return measured * octet_lanes;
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
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(floats)) {
        const Values nearest =
            squared_to_nearest<Measured>(page.octets[lane / octet_lanes], lane % octet_lanes, anchors, layers);
        hn::Store(first ? nearest : hn::Min(nearest, hn::Load(floats, &squares[lane])), floats, &squares[lane]);
    }
    return lanes * anchors.size();
}

Mask roots_within(const Page& page, const LaneValues& squares, const LaneValues& ranges, float scale) {
    const Floats floats;
    const std::size_t lanes = octet_lanes * octets_for(page.occupied);
    Mask within = 0;
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(floats)) {
        const Values range = hn::Mul(hn::Load(floats, &ranges[lane]), splat(scale));
        within |= bits_of(floats, hn::Le(hn::Sqrt(hn::Load(floats, &squares[lane])), range)) << lane;
    }
    return within & page.occupied;
}

/// Returns the lanes that are outside.
HWY_INLINE Mask fit_box(Page& page, const Box& interior) {
    const Floats floats;
    const std::size_t lanes = octet_lanes * octets_for(page.occupied);
    Values low_x = splat(infinity), low_y = low_x, low_z = low_x;
    Values high_x = splat(-infinity), high_y = high_x, high_z = high_x;
    Mask inside = 0;
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(floats)) {
        const Octet& octet = page.octets[lane / octet_lanes];
        const Values x = hn::Load(floats, &octet.x[lane % octet_lanes]);
        const Values y = hn::Load(floats, &octet.y[lane % octet_lanes]);
        const Values z = hn::Load(floats, &octet.z[lane % octet_lanes]);
        const auto between = [](Values values, float low, float high)
                                 HWY_ATTR { return hn::And(hn::Le(splat(low), values), hn::Le(values, splat(high))); };
        const auto occupied = std::bit_cast<std::array<std::uint8_t, 8>>(page.occupied >> lane);
        const auto counts =
            hn::And(hn::And(between(x, interior.low.x, interior.high.x), between(y, interior.low.y, interior.high.y)),
                    hn::And(between(z, interior.low.z, interior.high.z), hn::LoadMaskBits(floats, occupied.data())));
        const auto extend = [&](Values values, Values& low, Values& high) HWY_ATTR {
            low = hn::Min(low, hn::IfThenElse(counts, values, splat(infinity)));
            high = hn::Max(high, hn::IfThenElse(counts, values, splat(-infinity)));
        };
        extend(x, low_x, high_x);
        extend(y, low_y, high_y);
        extend(z, low_z, high_z);
        inside |= bits_of(floats, counts) << lane;
    }
    const auto least = [&](Values values) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(floats, values)); };
    const auto greatest = [&](Values values) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(floats, values)); };
    page.box = {{least(low_x), least(low_y), least(low_z)}, {greatest(high_x), greatest(high_y), greatest(high_z)}};
    return page.occupied & ~inside;
}

Fetched fetch(Page& page, Mask lanes, const LaneMoves& moves, const Box& interior) {
    const Floats floats;
    Octet* const octets = page.octets;
    Values differences = hn::Zero(floats);
    for (std::size_t lane = 0, end = octet_lanes * octets_for(lanes); lane < end; lane += hn::Lanes(floats)) {
        const auto marked = hn::LoadMaskBits(floats, std::bit_cast<std::array<std::uint8_t, 8>>(lanes >> lane).data());
        const auto replace = [&](std::array<float, octet_lanes>& axis, Values values) HWY_ATTR {
            const Values old = hn::Load(floats, &axis[lane % octet_lanes]);
            const Values now = hn::IfThenElse(marked, values, old);
            differences = hn::Or(differences, hn::Xor(old, now));
            hn::Store(now, floats, &axis[lane % octet_lanes]);
        };
        Values x, y, z, places;
        hn::LoadInterleaved4(floats, &moves[lane].position.x, x, y, z, places);
        replace(octets[lane / octet_lanes].x, x);
        replace(octets[lane / octet_lanes].y, y);
        replace(octets[lane / octet_lanes].z, z);
    }
    const hn::RebindToUnsigned<Floats> bits;
    if (hn::AllTrue(bits, hn::Eq(hn::BitCast(bits, differences), hn::Zero(bits)))) return {};
    return {true, fit_box(page, interior)};
}

/// A word's place is the number of smaller ones, which takes no branch to count.
template <class Key>
HWY_INLINE void sort_by_counting(std::span<const std::uint64_t> words, std::uint64_t* sorted) {
    const hn::CappedTag<Key, octet_lanes> tag;
    constexpr std::uint64_t sign = std::uint64_t{1} << 63;
    const std::size_t step = 2 * hn::Lanes(tag);
    HWY_ALIGN std::array<Key, few_words> keys{};
    HWY_ALIGN std::array<Key, few_words> places;
    for (std::size_t i = 0; i < words.size(); ++i) keys[i] = static_cast<Key>(words[i] ^ sign);
    for (std::size_t first = 0; first < words.size(); first += step) {
        const auto low = hn::Load(tag, &keys[first]);
        const auto high = hn::Load(tag, &keys[first + (step / 2)]);
        auto below_low = hn::Zero(tag);
        auto below_high = hn::Zero(tag);
        for (const Key key : std::span{keys.data(), words.size()}) {
            below_low = hn::Sub(below_low, hn::VecFromMask(tag, hn::Lt(hn::Set(tag, key), low)));
            below_high = hn::Sub(below_high, hn::VecFromMask(tag, hn::Lt(hn::Set(tag, key), high)));
        }
        hn::Store(below_low, tag, &places[first]);
        hn::Store(below_high, tag, &places[first + (step / 2)]);
    }
    for (std::size_t i = 0; i < words.size(); ++i) sorted[places[i]] = words[i];
}

void sort_few(std::span<const std::uint64_t> words, std::uint64_t* sorted) {
    std::uint64_t differing = 0;
    for (const std::uint64_t word : words) differing |= word ^ words.front();
    differing >> 31 == 0 ? sort_by_counting<std::int32_t>(words, sorted)
                         : sort_by_counting<std::int64_t>(words, sorted);
}

Kernels kernels() {
    return {{strike_from_point<Axes::xyz>, strike_from_point<Axes::xz>, strike_from_point<Axes::xy>},
            {measure_from_leaf<Axes::xyz>, measure_from_leaf<Axes::xz>, measure_from_leaf<Axes::xy>},
            {strike_in_cone<Axes::xyz>, strike_in_cone<Axes::xz>, strike_in_cone<Axes::xy>},
            {lower_squares<Axes::xyz>, lower_squares<Axes::xz>, lower_squares<Axes::xy>},
            roots_within,
            fetch,
            sort_few,
            hwy::TargetName(HWY_TARGET)};
}

}  // namespace
}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace purview::detail {

HWY_EXPORT(kernels);

Kernels best_kernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace purview::detail
#endif
