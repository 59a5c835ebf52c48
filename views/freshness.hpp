// Lets many readers share a list that the first of them brings up to date.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

namespace purview::detail {

/// When a list was last read: on which tick, and after how many removals since that tick.
class Freshness {
public:
    /// Ticks keep a list up to date until it has gone unread for so many.
    static constexpr std::uint64_t ticks_kept = 64;

    /// Calls `refresh(is_kept())`, under the lock, unless it was called for this same moment.
    template <class Refresh>
    void ensure(std::uint64_t tick, std::size_t removals, std::mutex& mutex, Refresh refresh) {
        const std::uint64_t now = ((tick + 1) << removal_bits) | removals;
        const std::atomic_ref stamp{stamp_};
        if (stamp.load(std::memory_order_acquire) == now) [[likely]]
            return;
        const std::lock_guard lock{mutex};
        if (stamp.load(std::memory_order_relaxed) == now) return;
        refresh(stamp.load(std::memory_order_relaxed) != 0);
        stamp.store(now, std::memory_order_release);
    }

    // The rest is for while nobody reads.
    [[nodiscard]] bool is_kept() const { return stamp_ != 0; }
    [[nodiscard]] bool has_lapsed(std::uint64_t tick) const { return tick >= (stamp_ >> removal_bits) + ticks_kept; }

private:
    static constexpr unsigned removal_bits = 25;
    alignas(std::atomic_ref<std::uint64_t>::required_alignment) std::uint64_t stamp_ = 0;
};

}  // namespace purview::detail
