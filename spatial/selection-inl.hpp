// The kernels that pick the nearest lanes, for budgets and caps. Highway includes it once for each instruction set.
#if defined(PURVIEW_SPATIAL_SELECTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PURVIEW_SPATIAL_SELECTION_INL
#undef PURVIEW_SPATIAL_SELECTION_INL
#else
#define PURVIEW_SPATIAL_SELECTION_INL
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "spatial/kernels.hpp"
#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX2
/// For each byte, the places of its bits in a byte each. Highway 1.0 copies its own table on every call.
inline constexpr std::array<std::uint64_t, 256> places_of_bits = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t bits = 1; bits < table.size(); ++bits)
        table[bits] = table[bits & (bits - 1)] << 8 | static_cast<unsigned>(std::countr_zero(bits));
    return table;
}();
#endif

inline float* pack(const LaneValues& values, Mask lanes, float* packed) {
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

inline std::size_t count_below(std::span<const float> values, float limit) {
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
inline float greatest(std::span<const float> values) {
    std::uint32_t bits = 0;
    for (const float value : values) bits = std::max(bits, std::bit_cast<std::uint32_t>(value));
    return std::bit_cast<float>(bits);
}

inline Mask lanes_below(const LaneValues& values, Mask lanes, float limit) {
    const Floats floats;
    Mask below = 0;
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < page_lanes; lane += hn::Lanes(floats))
        below |= bits_of(floats, hn::Lt(hn::Load(floats, &values[lane]), splat(limit))) << lane;
    return below & lanes;
}

/// Where the hardware has wider vectors than an octet, a whole page fills them.
using PageFloats = hn::CappedTag<float, page_lanes>;

HWY_INLINE hn::Mask<PageFloats> lanes_from(Mask lanes, std::size_t first) {
    return hn::LoadMaskBits(PageFloats{}, std::bit_cast<std::array<std::uint8_t, 8>>(lanes >> first).data());
}

inline Extremes find_extremes(std::span<const Contenders> pages, const LaneValues* squares) {
    const PageFloats floats;
    auto farthest = hn::Zero(floats);
    auto nearest = hn::Set(floats, infinity);
    for (const Contenders& page : pages) {
        HWY_UNROLL(8)
        for (std::size_t lane = 0; lane < page_lanes; lane += hn::Lanes(floats)) {
            const auto values = hn::LoadU(floats, &(*squares)[lane]);
            farthest = hn::Max(farthest, hn::IfThenElseZero(lanes_from(page.seen, lane), values));
            nearest =
                hn::Min(nearest, hn::IfThenElse(lanes_from(page.unseen, lane), values, hn::Set(floats, infinity)));
        }
        ++squares;
    }
    return {hn::GetLane(hn::MaxOfLanes(floats, farthest)), hn::GetLane(hn::MinOfLanes(floats, nearest))};
}

HWY_INLINE Mask lanes_of(hn::Mask<PageFloats> mask) {
    if constexpr (hn::MaxLanes(PageFloats{}) <= octet_lanes) return bits_of(PageFloats{}, mask);
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(PageFloats{}, mask, bits.data());
    return std::bit_cast<Mask>(bits);
}

inline void keep_contested(std::span<Contenders> pages, const LaneValues* squares, float seen_from, float unseen_to) {
    const PageFloats floats;
    for (Contenders& page : pages) {
        Contenders kept;
        HWY_UNROLL(8)
        for (std::size_t lane = 0; lane < page_lanes; lane += hn::Lanes(floats)) {
            const auto values = hn::LoadU(floats, &(*squares)[lane]);
            kept.seen |= lanes_of(hn::Ge(values, hn::Set(floats, seen_from))) << lane;
            kept.unseen |= lanes_of(hn::Le(values, hn::Set(floats, unseen_to))) << lane;
        }
        page = {page.seen & kept.seen, page.unseen & kept.unseen};
        ++squares;
    }
}

}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
