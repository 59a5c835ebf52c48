#include "spatial/kernels.hpp"

#include <array>
#include <cstdint>

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, octet_lanes>;
using Values = hn::Vec<Floats>;

HWY_INLINE Mask all_if(bool condition) { return Mask{0} - Mask{condition}; }

HWY_INLINE Mask at_most(Values values, float limit) {
    const Floats floats;
    std::array<std::uint8_t, 8> bits;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    hn::StoreMaskBits(floats, hn::Le(values, hn::Set(floats, limit)), bits.data());
    return bits[0];
}

/// `squared_length`, for as many lanes from `at` as a vector holds.
template <Axes Measured>
HWY_INLINE Values squared_distances(const Octet& octet, std::size_t at, Vec3 anchor) {
    const Floats floats;
    const Values dx = hn::Sub(hn::Set(floats, anchor.x), hn::Load(floats, &octet.x[at]));
    Values sum = hn::Mul(dx, dx);
    if constexpr (uses_y(Measured)) {
        const Values dy = hn::Sub(hn::Set(floats, anchor.y), hn::Load(floats, &octet.y[at]));
        sum = hn::Add(sum, hn::Mul(dy, dy));
    }
    if constexpr (uses_z(Measured)) {
        const Values dz = hn::Sub(hn::Set(floats, anchor.z), hn::Load(floats, &octet.z[at]));
        sum = hn::Add(sum, hn::Mul(dz, dz));
    }
    return sum;
}

/// The whole of hysteresis.
HWY_INLINE Mask in_range(Mask within_enter, Mask within_stay, Mask seen) { return within_enter | (within_stay & seen); }

/// Strikes the lanes that the probe's box proves to be in range. Returns those that the box leaves open.
template <Axes Measured>
HWY_INLINE Mask strike_by_box(Probe& probe, Vec3 anchor, const SquaredRange& range) {
    const auto offsets = [&](float Vec3::* axis) {
        const float below = probe.box->low.*axis - anchor.*axis;
        const float above = anchor.*axis - probe.box->high.*axis;
        return std::pair{std::max(std::max(below, above), 0.0F), std::min(below, above)};
    };
    const auto [near_x, far_x] = offsets(&Vec3::x);
    const auto [near_y, far_y] = offsets(&Vec3::y);
    const auto [near_z, far_z] = offsets(&Vec3::z);
    const float nearest = squared_length(near_x, near_y, near_z, Measured);
    const float farthest = squared_length(far_x, far_y, far_z, Measured);
    probe.lanes &= ~in_range(all_if(farthest <= range.enter), all_if(farthest <= range.stay), probe.seen);
    return probe.lanes & in_range(all_if(nearest <= range.enter), all_if(nearest <= range.stay), probe.seen);
}

/// Strikes the lanes of the first `octets` whose distance to the nearest of `anchors` is in range.
template <Axes Measured, std::size_t Count>
HWY_INLINE void strike_by_lane(Probe& probe, unsigned octets, std::span<const Vec3, Count> anchors,
                               const SquaredRange& range) {
    const std::size_t width = hn::Lanes(Floats{});
    Mask within_enter = 0;
    Mask within_stay = 0;
    for (const Octet* octet = probe.octets + octets; octet-- != probe.octets;) {
        for (std::size_t end = octet_lanes; end != 0; end -= width) {
            Values nearest = squared_distances<Measured>(*octet, end - width, anchors.front());
            for (const Vec3 anchor : anchors.subspan(1)) {
                nearest = hn::Min(nearest, squared_distances<Measured>(*octet, end - width, anchor));
            }
            within_enter = within_enter << width | at_most(nearest, range.enter);
            within_stay = within_stay << width | at_most(nearest, range.stay);
        }
    }
    probe.lanes &= ~in_range(within_enter, within_stay, probe.seen);
}

// Two passes: the first has no branch to mispredict, and starts the loads that the second needs.
template <Axes Measured>
std::size_t strike_from_one(std::span<Probe> probes, const Vec3 anchor, const SquaredRange range) {
    struct Open {
        Probe* probe;
        unsigned octets;
    };
    std::array<Open, probe_batch> open;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t count = 0;
    for (Probe& probe : probes) {
        const Mask lanes = strike_by_box<Measured>(probe, anchor, range);
        open[count] = {&probe, octets_for(lanes)};
        count += lanes != 0 ? 1 : 0;
    }
    std::size_t octets = 0;
    for (const Open& next : std::span{open}.first(count)) {
        strike_by_lane<Measured>(*next.probe, next.octets, std::span<const Vec3, 1>{&anchor, 1}, range);
        octets += next.octets;
    }
    return octets * octet_lanes;
}

template <Axes Measured>
std::size_t strike_from_several(Probe& probe, std::span<const Anchor> anchors, const SquaredRange range) {
    std::array<Vec3, AnchorSet::leaf_size> near;
    std::size_t count = 0;
    Mask open = 0;
    for (const Anchor& anchor : anchors) {
        if ((anchor.layer & range.layers) == 0) continue;
        const Mask lanes = strike_by_box<Measured>(probe, anchor.position, range);
        near[count] = anchor.position;
        count += lanes != 0 ? 1 : 0;
        open |= lanes;
    }
    const unsigned octets = octets_for(open & probe.lanes);
    if (octets != 0) strike_by_lane<Measured>(probe, octets, std::span<const Vec3>{near.data(), count}, range);
    return count * octets * octet_lanes;
}

template <Axes Measured>
std::size_t strike_along(std::span<Probe> probes, std::span<const Anchor> anchors, const SquaredRange& range) {
    if (anchors.size() == 1 && (anchors[0].layer & range.layers) != 0) {
        return strike_from_one<Measured>(probes, anchors[0].position, range);
    }
    std::size_t distances = 0;
    for (Probe& probe : probes) distances += strike_from_several<Measured>(probe, anchors, range);
    return distances;
}

std::size_t strike_within(std::span<Probe> probes, std::span<const Anchor> anchors, const SquaredRange& range) {
    if (range.axes == Axes::xz) return strike_along<Axes::xz>(probes, anchors, range);
    if (range.axes == Axes::xy) return strike_along<Axes::xy>(probes, anchors, range);
    return strike_along<Axes::xyz>(probes, anchors, range);
}

Kernels kernels() { return {strike_within, hwy::TargetName(HWY_TARGET)}; }

}  // namespace
}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace purview::detail {

HWY_EXPORT(kernels);

Kernels best_kernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace purview::detail
#endif
