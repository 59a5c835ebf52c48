// What the kernels share. Highway includes it once for each instruction set, which this guard allows.
#if defined(PURVIEW_SPATIAL_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PURVIEW_SPATIAL_VECTORS_INL
#undef PURVIEW_SPATIAL_VECTORS_INL
#else
#define PURVIEW_SPATIAL_VECTORS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "spatial/page.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, octet_lanes>;
using Values = hn::Vec<Floats>;

HWY_INLINE Values splat(float value) { return hn::Set(Floats{}, value); }

template <class Tag>
HWY_INLINE Mask bits_of(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bits;
    hn::StoreMaskBits(tag, mask, bits.data());
    return bits[0];
}

#if HWY_TARGET != HWY_SCALAR
/// A point in one vector. When it is loaded from a page or a write, the fourth lane is whatever follows there.
using Quads = hn::FixedTag<float, 4>;
using Quad = hn::Vec<Quads>;

HWY_INLINE Quad quad_of(float first, float second, float rest) {
    const Quads quad;
    return hn::ConcatLowerLower(quad, hn::Set(quad, rest),
                                hn::InterleaveLower(quad, hn::Set(quad, first), hn::Set(quad, second)));
}
#endif

}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
