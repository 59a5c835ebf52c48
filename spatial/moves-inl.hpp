// The kernels that check new positions and store them. Highway includes it once for each instruction set.
#if defined(PURVIEW_SPATIAL_MOVES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PURVIEW_SPATIAL_MOVES_INL
#undef PURVIEW_SPATIAL_MOVES_INL
#else
#define PURVIEW_SPATIAL_MOVES_INL
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "spatial/kernels.hpp"
#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {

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
inline const LaneMove** store(Pages& pages, std::span<const LaneMove> moves, const LaneMove** outside) {
    constexpr std::size_t lead = 40;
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

inline Mask store_page(Pages& pages, PageId id, const StagedMoves& moves) {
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
inline bool are_legal(const std::byte* first, std::size_t count) {
    std::uint32_t greatest = 0;
    for (std::size_t index = 0; index < count; ++index) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, first + (index * sizeof bits), sizeof bits);
        greatest = std::max(greatest, bits & 0x7FFFFFFF);
    }
    return greatest <= std::bit_cast<std::uint32_t>(world_edge);
}

}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
