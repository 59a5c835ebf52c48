#include "spatial/write_kernels.hpp"

#include <array>
#include <cstdint>
#include <cstring>

#include "core/refusals.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/write_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

#include "spatial/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {
namespace {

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
        prefetch_to_write(targets[i]);
        prefetch_to_write(targets[i], cache_line);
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

using Words = hn::RebindToUnsigned<Floats>;

// Vectors without a fixed size cannot be returned in a struct.
HWY_INLINE void load_points(const std::byte* positions, hn::Vec<Words> indices, Values& x, Values& y, Values& z) {
    const Floats floats;
    const hn::RebindToSigned<Floats> integers;
    const auto offsets = hn::BitCast(integers, hn::Mul(indices, hn::Set(Words{}, sizeof(Vec3))));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    // Whole points, transposed, beat three gathers.
    alignas(sizeof(Values)) std::array<std::int32_t, octet_lanes> at;
    hn::Store(offsets, integers, at.data());
    const auto point = [&](unsigned lane) HWY_ATTR {
        return hn::LoadU(Quads{}, reinterpret_cast<const float*>(positions + at[lane]));
    };
    const auto two = [&](unsigned lane) HWY_ATTR { return hn::Combine(floats, point(lane + 4), point(lane)); };
    const std::array<Values, 4> rows{two(0), two(1), two(2), two(3)};
    const Values xy_even = hn::InterleaveLower(floats, rows[0], rows[2]);
    const Values xy_odd = hn::InterleaveLower(floats, rows[1], rows[3]);
    x = hn::InterleaveLower(floats, xy_even, xy_odd);
    y = hn::InterleaveUpper(floats, xy_even, xy_odd);
    z = hn::InterleaveLower(floats, hn::InterleaveUpper(floats, rows[0], rows[2]),
                            hn::InterleaveUpper(floats, rows[1], rows[3]));
#else
    const auto axis = [&](std::size_t offset) HWY_ATTR {
        return hn::GatherOffset(floats, reinterpret_cast<const float*>(positions + offset), offsets);
    };
    x = axis(offsetof(Vec3, x));
    y = axis(offsetof(Vec3, y));
    z = axis(offsetof(Vec3, z));
#endif
}

/// Stores the positions that are in the page's box. Returns the lanes of the run's other positions.
HWY_INLINE Mask gather_in_box(const Page& page, Change& change, const PositionRun& run) {
    const Floats floats;
    const Words words;
    const Box box = page.box;
    const auto within = [](Values values, float low, float high)
                            HWY_ATTR { return hn::And(hn::Le(splat(low), values), hn::Le(values, splat(high))); };
    Mask moved = 0;
    Mask outside = 0;
    Octet* const octets = page.octets;
    const std::size_t lanes = octet_lanes * octets_for(page.occupied);
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(floats)) {
        Octet& octet = octets[lane / octet_lanes];
        const std::size_t at = lane % octet_lanes;
        const auto wanted = hn::Sub(hn::Load(words, &octet.slot[at]), hn::Set(words, run.first));
        const auto indices = hn::Min(wanted, hn::Set(words, run.count - 1));
        const auto in_run = hn::RebindMask(floats, hn::Eq(indices, wanted));
        Values x = hn::Zero(floats);
        Values y = x;
        Values z = x;
        load_points(run.positions, indices, x, y, z);
        const auto in_box = hn::And(hn::And(within(x, box.low.x, box.high.x), within(y, box.low.y, box.high.y)),
                                    within(z, box.low.z, box.high.z));
        const auto store = [&](Values values, float* axis) HWY_ATTR {
            const Values before = hn::Load(floats, axis);
            const Values after = hn::IfThenElse(hn::And(in_run, in_box), values, before);
            hn::Store(after, floats, axis);
            return hn::Ne(before, after);
        };
        const auto differs = hn::Or(store(x, &octet.x[at]), store(y, &octet.y[at]));
        moved |= bits_of(floats, hn::Or(differs, store(z, &octet.z[at]))) << lane;
        outside |= bits_of(floats, hn::AndNot(in_box, in_run)) << lane;
    }
    if ((moved & page.occupied) != 0) change = change | Change::moved;
    return outside & page.occupied;
}

bool gather(std::span<Page> pages, Change* changes, const PositionRun& shared_run) {
    const PositionRun run = shared_run;
    bool all_legal = true;
    for (PageId id = 0; id < pages.size(); ++id) {
        for (Mask lanes = gather_in_box(pages[id], changes[id], run); lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<unsigned>(std::countr_zero(lanes));
            Write write{{}, place_at(id, lane)};
            std::memcpy(&write.position, run.positions + ((pages[id].slot(lane) - run.first) * sizeof(Vec3)),
                        sizeof(Vec3));
            all_legal &= write_cached(pages.data(), changes, {&write, 1});
        }
    }
    return all_legal;
}

WriteKernels write_kernels() { return {write_cached, write_uncached, gather}; }

}  // namespace
}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace purview::detail {

HWY_EXPORT(write_kernels);

WriteKernels best_write_kernels() { return HWY_DYNAMIC_DISPATCH(write_kernels)(); }

}  // namespace purview::detail
#endif
