#include "spatial/kernels.hpp"

#include <array>
#include <bit>
#include <cstdint>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>
#include <cstring>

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

#if HWY_TARGET == HWY_AVX2
/// For each byte, the places of its bits in a byte each. Highway 1.0 copies its own table on every call.
constexpr std::array<std::uint64_t, 256> places_of_bits = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t bits = 1; bits < table.size(); ++bits)
        table[bits] = table[bits & (bits - 1)] << 8 | static_cast<unsigned>(std::countr_zero(bits));
    return table;
}();
#endif

float* pack(const LaneValues& values, Mask lanes, float* packed) {
    const Floats floats;
    for (std::size_t lane = 0, end = octet_lanes * octets_for(lanes); lane < end; lane += hn::Lanes(floats)) {
        const auto bits = std::bit_cast<std::array<std::uint8_t, 8>>(lanes >> lane);
#if HWY_TARGET == HWY_AVX2
        const __m256i places = _mm256_cvtepu8_epi32(_mm_loadu_si64(&places_of_bits[bits[0]]));
        _mm256_storeu_ps(packed, _mm256_permutevar8x32_ps(hn::Load(floats, &values[lane]).raw, places));
        packed += hwy::PopCount(bits[0]);
#else
        packed += hn::CompressBitsStore(hn::Load(floats, &values[lane]), bits.data(), floats, packed);
#endif
    }
    return packed;
}

std::size_t count_below(std::span<const float> values, float limit) {
    const Floats floats;
    const hn::RebindToSigned<Floats> counts;
    auto sums = hn::Zero(counts);
    HWY_UNROLL(4)
    for (std::size_t at = 0; at < values.size(); at += hn::Lanes(floats))
        sums = hn::Sub(
            sums, hn::BitCast(counts, hn::VecFromMask(floats, hn::Lt(hn::LoadU(floats, &values[at]), splat(limit)))));
    return static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(counts, sums)));
}

// Their bits are in the same order, and the compiler turns a loop over those into vectors.
float greatest(std::span<const float> values) {
    std::uint32_t bits = 0;
    for (const float value : values) bits = std::max(bits, std::bit_cast<std::uint32_t>(value));
    return std::bit_cast<float>(bits);
}

float greatest_of(const LaneValues& values, Mask lanes) {
    const Floats floats;
    Values found = hn::Zero(floats);
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < page_lanes; lane += hn::Lanes(floats)) {
        const auto counts = hn::LoadMaskBits(floats, std::bit_cast<std::array<std::uint8_t, 8>>(lanes >> lane).data());
        found = hn::Max(found, hn::IfThenElseZero(counts, hn::Load(floats, &values[lane])));
    }
    return hn::GetLane(hn::MaxOfLanes(floats, found));
}

Mask lanes_below(const LaneValues& values, Mask lanes, float limit) {
    const Floats floats;
    Mask below = 0;
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < page_lanes; lane += hn::Lanes(floats))
        below |= bits_of(floats, hn::Lt(hn::Load(floats, &values[lane]), splat(limit))) << lane;
    return below & lanes;
}

HWY_INLINE bool is_in_box(const Page& page, const LaneMove& move) {
#if HWY_TARGET == HWY_SCALAR
    return page.box.contains(move.position);
#else
    const Quads quad;
    const Quad point = hn::Load(quad, &move.position.x);
    const auto outside =
        hn::Or(hn::Lt(point, hn::LoadU(quad, &page.box.low.x)), hn::Lt(hn::LoadU(quad, &page.box.high.x), point));
    return (bits_of(quad, outside) & 7) == 0;
#endif
}

// A move is aimed some steps before it is made, and its lines are loaded in between. That spreads the prefetches out:
// of a burst, the processor would drop most.
const LaneMove** store(Pages& pages, std::span<const LaneMove> moves, const LaneMove** outside) {
    constexpr std::size_t lead = 24;
    constexpr Changes flags = change::moved | change::untraced;
    const auto table = pages.access();
    Changes* const changes = pages.changes();
    std::array<Octet*, move_batch> targets;
    const auto aim = [&](std::size_t index) HWY_ATTR {
        const LaneMove& move = moves[index];
        const Page& page = table[page_of(move.place)];
        Octet* const octet = targets[index] = page.octets + (lane_of(move.place) / octet_lanes);
        prefetch_to_write(octet);
        prefetch_to_write(&octet->z);
        if (!is_in_box(page, move)) [[unlikely]]
            *outside++ = &move;
    };
    const auto make = [&](std::size_t index) HWY_ATTR {
        const LaneMove& move = moves[index];
        Octet& octet = *targets[index];
        const unsigned at = move.place % octet_lanes;
        // Servers that send every position on every tick should wake no one for those at rest.
        if (Changes& known = changes[page_of(move.place)]; (known & change::untraced) == 0) [[unlikely]] {
            if (Vec3{octet.x[at], octet.y[at], octet.z[at]} != move.position) known |= flags;
        }
        octet.x[at] = move.position.x;
        octet.y[at] = move.position.y;
        octet.z[at] = move.position.z;
    };
    const std::size_t head = std::min(lead, moves.size());
    for (std::size_t index = 0; index < head; ++index) aim(index);
    for (std::size_t index = head; index < moves.size(); ++index) {
        prefetch(&moves[index], 6 * cache_line);
        aim(index);
        make(index - lead);
    }
    for (std::size_t index = moves.size() - head; index < moves.size(); ++index) make(index);
    return outside;
}

/// A vector of moves, by field.
HWY_INLINE void load_moves(const LaneMove* moves, Values& x, Values& y, Values& z, Values& places) {
    const Floats floats;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    // Highway's own takes twice the shuffles.
    const auto two = [&](unsigned lane) HWY_ATTR {
        return hn::Combine(floats, hn::Load(Quads{}, &moves[lane + 4].position.x),
                           hn::Load(Quads{}, &moves[lane].position.x));
    };
    const Values first = two(0), second = two(1), third = two(2), fourth = two(3);
    const Values xy_even = hn::InterleaveLower(floats, first, third),
                 rest_even = hn::InterleaveUpper(floats, first, third);
    const Values xy_odd = hn::InterleaveLower(floats, second, fourth),
                 rest_odd = hn::InterleaveUpper(floats, second, fourth);
    x = hn::InterleaveLower(floats, xy_even, xy_odd);
    y = hn::InterleaveUpper(floats, xy_even, xy_odd);
    z = hn::InterleaveLower(floats, rest_even, rest_odd);
    places = hn::InterleaveUpper(floats, rest_even, rest_odd);
#else
    hn::LoadInterleaved4(floats, &moves->position.x, x, y, z, places);
#endif
}

Mask store_page(Pages& pages, PageId id, const StagedMoves& moves) {
    const Floats floats;
    const hn::RebindToUnsigned<Floats> words;
    const Page& page = pages[id];
    Octet* const octets = page.octets;
    const Box box = page.box;
    auto expected = hn::Iota(words, place_at(id, 0));
    Values differences = hn::Zero(floats);
    Mask outside = 0;
    for (std::size_t lane = 0, end = octet_lanes * octets_for(page.occupied); lane < end; lane += hn::Lanes(floats)) {
        Values x, y, z, places;
        load_moves(&moves[lane], x, y, z, places);
        const auto has_move = hn::RebindMask(floats, hn::Eq(hn::BitCast(words, places), expected));
        expected = hn::Add(expected, hn::Set(words, static_cast<Place>(hn::Lanes(words))));
        const auto replace = [&](std::array<float, octet_lanes>& axis, Values values, float low, float high) HWY_ATTR {
            const Values old = hn::Load(floats, &axis[lane % octet_lanes]);
            values = hn::IfThenElse(has_move, values, old);
            differences = hn::Or(differences, hn::Xor(old, values));
            hn::Store(values, floats, &axis[lane % octet_lanes]);
            return hn::Or(hn::Lt(values, splat(low)), hn::Lt(splat(high), values));
        };
        Octet& octet = octets[lane / octet_lanes];
        const auto beyond =
            hn::Or(replace(octet.x, x, box.low.x, box.high.x), replace(octet.y, y, box.low.y, box.high.y));
        outside |= bits_of(floats, hn::And(has_move, hn::Or(beyond, replace(octet.z, z, box.low.z, box.high.z))))
                   << lane;
    }
    if (!hn::AllTrue(words, hn::Eq(hn::BitCast(words, differences), hn::Zero(words))))
        pages.note(id, change::moved | change::untraced);
    return outside;
}

// As `has_legal_bits`, in a loop that the compiler turns into vectors.
bool are_legal(const std::byte* first, std::size_t count) {
    std::uint32_t greatest = 0;
    for (std::size_t index = 0; index < count; ++index) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, first + (index * sizeof bits), sizeof bits);
        greatest = std::max(greatest, bits & 0x7FFFFFFF);
    }
    return greatest <= std::bit_cast<std::uint32_t>(world_edge);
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
            pack,
            count_below,
            greatest,
            greatest_of,
            lanes_below,
            store,
            store_page,
            are_legal,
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
