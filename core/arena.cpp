#include "core/arena.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "core/hints.hpp"

namespace purview::detail {
namespace {

constexpr unsigned steps_before_shrinking = 512;
constexpr std::size_t megabyte = std::size_t{1} << 20;

// Small demands vary more from step to step than large ones, so they get the larger share of headroom. But the least
// are those of small engines, of which a process may have thousands.
std::size_t headroom_for(std::size_t demand) {
    constexpr std::size_t least = 8'192;
    return std::max(demand / 4, std::min(2 * (demand - std::min(demand, least)), megabyte));
}

}  // namespace

void* Arena::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
    bytes = round_up(bytes, cache_line);
    const std::size_t offset = used_.fetch_add(bytes, std::memory_order_relaxed);
    return offset + bytes <= block_.size() ? block_.data() + offset : spill(bytes);
}

void* Arena::spill(std::size_t bytes) {
    const std::lock_guard lock{spill_mutex_};
    if (bytes > spill_room_.size()) {
        const std::size_t size =
            std::max(bytes, std::min(used_.load(std::memory_order_relaxed) / 2, pool_.system()->most_slack()));
        spill_room_ = spills_.emplace_back(static_cast<std::byte*>(pool_.allocate(size, cache_line)), size);
    }
    return std::exchange(spill_room_, spill_room_.subspan(bytes)).data();
}

void Arena::reset() {
    for (const std::span<std::byte> spilled : spills_) pool_.deallocate(spilled.data(), spilled.size(), cache_line);
    spills_.clear();
    spill_room_ = {};

    const std::size_t demand = used_.exchange(0, std::memory_order_relaxed);

    if (demand > block_.size()) {
        const std::size_t earlier = std::exchange(burst_, demand);
        if (std::min(earlier, demand) > block_.size()) resize_for(std::min(earlier, demand));
    }
    recent_peak_ = std::max(recent_peak_, demand);
    if (++recent_steps_ == steps_before_shrinking) {
        if (block_.size() > megabyte && recent_peak_ < block_.size() / 8) resize_for(recent_peak_);
        recent_steps_ = 0;
        recent_peak_ = 0;
    }
}

void Arena::resize_for(std::size_t demand) {
    const std::span<std::byte> old = std::exchange(block_, {});
    if (!old.empty()) pool_.deallocate(old.data(), old.size(), cache_line);
    const SystemMemory& system = *pool_.system();
    const std::size_t size = demand + std::min(headroom_for(demand), system.most_slack());
    try {
        if (size > 0 && system.can_spare(size))
            block_ = {static_cast<std::byte*>(pool_.allocate(size, cache_line)), size};
    } catch (const std::bad_alloc&) {
        // The block only saves time. Without one, the next step spills.
        burst_ = 0;
    }
}

}  // namespace purview::detail
