// How far the lanes of pages have moved, for answers that last while their ends move little.
#pragma once

#include <array>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>

#include "spatial/ray_kernels.hpp"

namespace purview::detail {

/// In moments. What stops for less would soon pay for starting again.
inline constexpr std::uint64_t least_rest = 8;

/// Of two points that differ. Rounded up, so that any move counts.
inline Odometer steps_between(Vec3 from, Vec3 to, const Gauge& gauge) {
    const auto along = [&](float Vec3::* axis) { return (double{to.*axis} - from.*axis) * gauge.stretch.*axis; };
    const double x = along(&Vec3::x), y = along(&Vec3::y), z = along(&Vec3::z);
    const double steps = std::sqrt((x * x) + (y * y) + (z * z)) / gauge.step;
    return static_cast<Odometer>(std::min<double>(steps, longest_margin)) + 1;
}

/// It follows positions and not identities: a lane that another takes over has moved to where that one is.
class PageOdometers {
public:
    /// By lane. The first to ask in a moment brings them up to date.
    const Odometer* read(const Page& page, std::uint64_t moment, const Gauge& gauge) {
        if (moment_.load(std::memory_order_acquire) != moment) advance(page, moment, gauge);
        return odometers_.data();
    }

    /// After `read`: the lanes that have not moved for at least `least_rest`.
    [[nodiscard]] Mask resting() const { return resting_; }
    /// For `read`.
    void prefetch() const { prefetch_range(this, sizeof odometers_ + cache_line); }

    /// The anchors that remember the page.
    std::atomic<std::uint32_t> users = 0;

private:
    void advance(const Page& page, std::uint64_t moment, const Gauge& gauge) {
        const std::lock_guard lock{mutex_};
        if (moment_.load(std::memory_order_relaxed) == moment) return;
        prefetch_range(&positions_, std::bit_width(page.occupied) * sizeof(Vec3));
        const Mask moved = those_of(page.occupied, [&](unsigned lane) {
            const Vec3 was = positions_[lane], now = page.position(lane);
            return (int{was.x != now.x} | int{was.y != now.y} | int{was.z != now.z}) != 0;
        });
        for_each_lane(moved, [&](unsigned lane) {
            odometers_[lane] += steps_between(positions_[lane], page.position(lane), gauge);
            positions_[lane] = page.position(lane);
        });
        stirred_ |= moved;
        resting_ &= ~moved;
        if (moment >= next_review_) {
            resting_ = ~std::exchange(stirred_, 0);
            next_review_ = moment + least_rest;
        }
        moment_.store(moment, std::memory_order_release);
    }

    std::atomic<std::uint64_t> moment_ = 0;
    /// The lanes that have moved since the last review, and those that have not since the one before.
    Mask stirred_ = 0, resting_ = 0;
    std::uint64_t next_review_ = 0;
    alignas(cache_line) std::array<Odometer, page_lanes> odometers_{};
    std::array<Vec3, page_lanes> positions_{};
    std::mutex mutex_;
};

/// Those of all pages that some anchor remembers.
class OdometersByPage {
public:
    explicit OdometersByPage(Pool& pool) : all_{&pool} {}

    /// Counts the caller as a user. Safe from many threads.
    PageOdometers& use(const Page& page) {
        const std::lock_guard lock{mutex_};
        PageOdometers& odometers = all_[&page];
        ++odometers.users;
        return odometers;
    }

    void drop_unused() {
        std::erase_if(all_, [](const auto& entry) { return entry.second.users == 0; });
    }

private:
    std::mutex mutex_;
    /// The key's page may be gone.
    std::pmr::map<const Page*, PageOdometers> all_;
};

}  // namespace purview::detail
