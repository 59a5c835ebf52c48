// Takes the caller's positions, and carries them into the pages.
//
// A lane's page has the only copy of its position. Moves come in the caller's order, which is random in space, so each
// is only logged. The tick or the first reader stores them all in one go, which lets their cache misses overlap.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include <mutex>
#include <span>
#include <utility>

#include "core/world.hpp"
#include "index/lanes.hpp"
#include "index/move_log.hpp"

namespace purview::detail {

/// `is_legal`, on the bits alone, so that the floating-point environment does not matter.
inline bool has_legal_bits(const Vec3& position) {
    // Adding the headroom carries into the sign's bit just if a size is past the limit.
    constexpr std::uint64_t sizes = 0x7FFFFFFF'7FFFFFFF;
    constexpr std::uint64_t headroom =
        sizes - (0x1'00000001U * std::uint64_t{std::bit_cast<std::uint32_t>(world_edge)});
    const auto xy = std::bit_cast<std::uint64_t>(Vec2{position.x, position.y});
    const std::uint64_t z = std::bit_cast<std::uint32_t>(position.z);
    return ((((xy & sizes) + headroom) | ((z & sizes) + headroom)) & ~sizes) == 0;
}

class Moves {
public:
    /// A lane that is outside its cell by no more than this part of a cell is still found through that cell.
    static constexpr float margin = 0.25F;

    Moves(Pool& pool, World& world, const Kernels& kernels, Pages& pages, const Partitions& partitions,
          const Lanes& lanes);

    /// For a move whose route `is_direct`. It fails now and then, and always after the log was read.
    bool try_to_log(Vec3 position, Place place) {
        if (!log_.has_room()) return false;
        LaneMove* const room = log_.reserve();
        *room = {position, place};
        prefetch_to_write(room, 16 * cache_line);
        return true;
    }
    LaneMove* reserve() {
        if (!log_.has_room()) open_block();
        return log_.reserve();
    }
    void log(const LaneMove& move) { *reserve() = move; }
    /// Stores a long log, so that a game which moves things over and over between two ticks does not fill the memory.
    void limit_log();
    /// `slot` is any identity of the object.
    void move(Slot slot, const Vec3& position);
    /// Calls `write(place)` for each lane that a move of the carrier takes along.
    template <class Write>
    void for_each_carried(Slot carrier, Write write) const {
        if (const Route route = world_.routes()[carrier]; route.has_own_lane()) write(route.place());
        for (const Slot leader : lanes_.attached_to(carrier)) {
            if (const Route route = world_.routes()[leader]; !route.has(Route::touched)) write(route.place());
        }
    }

    /// Stores what has been logged. Many threads may call it at once: the first does the work.
    void settle() {
        if (has_log_.load(std::memory_order_acquire)) [[unlikely]]
            store_log();
    }
    Vec3 position_at(Place place) {
        settle();
        return pages_[page_of(place)].position(lane_of(place));
    }

    // For storing many moves on the workers.
    [[nodiscard]] const MoveLog& logged() const { return log_; }
    [[nodiscard]] const Kernels& kernels() const { return kernels_; }
    /// Up to `move_batch` of them. It may run for different pages at once.
    void store(std::span<const LaneMove> moves);
    /// The same for the pages from `first` on.
    void store(PageId first, std::span<const StagedMoves> staged);
    /// Must follow those, which have had all that was logged.
    void note_stored();

    /// Leaders that have been moved beyond the margin of their cell, some perhaps twice.
    Vector<Slot>& strays() { return strays_; }
    /// Grows with every move that has been stored, or that concerns no lane.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    void end_tick() { clear_and_trim(strays_); }

private:
    void open_block();
    void store_log();
    void trace(std::span<const LaneMove> moves);
    void leave_boxes(std::span<const LaneMove*> outside);
    /// For a move that is not within its page's box. Returns whether the lane has strayed.
    bool leave_box(const LaneMove& move);

    MoveLog log_;
    World& world_;
    const Kernels& kernels_;
    Pages& pages_;
    const Partitions& partitions_;
    const Lanes& lanes_;
    std::atomic<bool> has_log_ = false;
    std::mutex log_mutex_, strays_mutex_;
    Vector<Slot> strays_;
    std::uint64_t version_ = 0;
};

}  // namespace purview::detail
