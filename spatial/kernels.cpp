#include "spatial/kernels.hpp"

#include <array>
#include <bit>
#include <cstdint>

#include "core/refusals.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {
namespace {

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

    /// The whole of hysteresis. It means nothing for the lanes that were not measured.
    [[nodiscard]] Mask passing(Mask seen) const {
        return std::bit_cast<Mask>(enter_) | (std::bit_cast<Mask>(stay_) & seen);
    }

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
        opened[i].probe->lanes = opened[i].lanes & ~results[i].passing(opened[i].probe->seen);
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

/// Returns the lanes that pass among those of the octets of `lanes`.
template <class Squares>
HWY_INLINE Mask passing_in_octets(Mask lanes, Mask seen, const SquaredRange& range, Squares squares) {
    Within within{};
    while (lanes != 0) {
        const std::size_t index = static_cast<std::size_t>(std::countr_zero(lanes)) / octet_lanes;
        within.measure(index, range, [&](std::size_t at) HWY_ATTR { return squares(index, at); });
        lanes &= ~(Mask{0xFF} << (index * octet_lanes));
    }
    return within.passing(seen);
}

// Most lanes that are still open are out of range of the whole leaf, which one test against its box shows.
template <Axes Measured>
std::size_t strike_from_leaf(Probe& probe, std::span<const Anchor> anchors, const Box& bounds,
                             const SquaredRange range) {
    const Octet* const octets = probe.page->octets;
    const Box box = bounds;
    const Mask near = probe.lanes & passing_in_octets(probe.lanes, probe.seen, range,
                                                      [&](std::size_t index, std::size_t at) HWY_ATTR {
                                                          return squared_gaps<Measured>(octets[index], at, box);
                                                      });
    std::size_t measured = 0;
    probe.lanes &= ~passing_in_octets(near, probe.seen, range, [&](std::size_t index, std::size_t at) HWY_ATTR {
        measured += anchors.size() * hn::Lanes(Floats{});
        return squared_to_nearest<Measured>(octets[index], at, anchors, range.layers);
    });
    return measured;
}

HWY_INLINE bool is_in_box(const Page& page, const Write& write) {
#if HWY_TARGET == HWY_SCALAR
    return page.box.contains(write.position);
#else
    const Quads quad;
    const Quad point = hn::LoadU(quad, &write.position.x);
    const auto inside =
        hn::And(hn::Le(hn::LoadU(quad, &page.box.low.x), point), hn::Le(point, hn::LoadU(quad, &page.box.high.x)));
    return (~bits_of(quad, inside) & 7) == 0;
#endif
}

class Writer {
public:
    Writer(Page* pages, Change* changes) : pages_{pages}, changes_{changes} {}

    /// Marks the lane if it leaves its page's box. Returns where its x goes, or null for an illegal position.
    [[nodiscard]] HWY_INLINE float* aim(const Write& write) const {
        Page& page = pages_[page_of(write.place)];
        // A box holds only legal points, so most writes need no other check.
        if (!is_in_box(page, write)) [[unlikely]] {
            if (!is_legal(write.position)) return nullptr;
            page.leaving |= bit_of(write.place);
            changes_[page_of(write.place)] = changes_[page_of(write.place)] | Change::leaving;
        }
        return page.x_of(lane_of(write.place));
    }

    // Servers that send every position on every tick should wake no one for those at rest.
    HWY_INLINE void store(float* x, const Write& write) const {
        Change& change = changes_[page_of(write.place)];
        if (change == Change::unchanged) [[unlikely]]
            change = holds_position(x, write.position) ? change : Change::moved;
        store_position(x, write.position);
    }

private:
    Page* pages_;
    Change* changes_;
};

bool write_cached(Page* pages, Change* changes, std::span<const Write> writes) {
    const Writer writer{pages, changes};
    bool all_legal = true;
    for (const Write& write : writes) {
        if (float* const x = writer.aim(write)) [[likely]] {
            writer.store(x, write);
        } else {
            all_legal = false;
        }
    }
    return all_legal;
}

// A write is aimed some steps before it is made, and its lines are fetched in between. That spreads the
// prefetches out: of a burst, the processor would drop most.
bool write_uncached(Page* pages, Change* changes, std::span<const Write> writes) {
    constexpr std::size_t lead = 32;
    const Writer writer{pages, changes};
    std::array<float*, write_batch> targets;
    Octet discarded;
    bool all_legal = true;
    const auto aim = [&](std::size_t i) HWY_ATTR {
        targets[i] = writer.aim(writes[i]);
        if (targets[i] == nullptr) [[unlikely]] {
            targets[i] = (discarded = {}).x.data();
            all_legal = false;
        }
        prefetch_range(targets[i], sizeof(Octet));
    };
    const std::size_t head = std::min(lead, writes.size());
    for (const Write& write : writes.first(std::min(2 * lead, writes.size()))) prefetch(&pages[page_of(write.place)]);
    for (std::size_t i = 0; i < head; ++i) aim(i);
    for (std::size_t i = lead; i < writes.size(); ++i) {
        if (i + lead < writes.size()) prefetch(&pages[page_of(writes[i + lead].place)]);
        aim(i);
        writer.store(targets[i - lead], writes[i - lead]);
    }
    for (std::size_t i = writes.size() - head; i < writes.size(); ++i) writer.store(targets[i], writes[i]);
    return all_legal;
}

Kernels kernels() {
    return {{strike_from_point<Axes::xyz>, strike_from_point<Axes::xz>, strike_from_point<Axes::xy>},
            {strike_from_leaf<Axes::xyz>, strike_from_leaf<Axes::xz>, strike_from_leaf<Axes::xy>},
            write_cached,
            write_uncached,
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
