#include "spatial/write_kernels.hpp"

#include <array>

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

WriteKernels write_kernels() { return {write_cached, write_uncached}; }

}  // namespace
}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace purview::detail {

HWY_EXPORT(write_kernels);

WriteKernels best_write_kernels() { return HWY_DYNAMIC_DISPATCH(write_kernels)(); }

}  // namespace purview::detail
#endif
