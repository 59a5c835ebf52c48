// Takes the caller's positions, and carries them into the pages.
//
// Moves come in the caller's order, which is random in space. So a move only stores its position beside the identity's
// route, and marks its lane. Each page fetches the positions of its marked lanes later, in one go. A large batch is
// sorted into bins of neighbouring pages instead, which spares it a cache miss for each move.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "core/world.hpp"
#include "index/lanes.hpp"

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

    /// The common case: the route `is_direct`.
    void move_direct(Placement& placement, const Vec3& position) {
        const Place place = placement.route.target();
        placement.position = position;
        mark(page_of(place), bit_of(place));
    }
    /// `slot` is any identity of the object.
    void move(Slot slot, const Vec3& position);

    /// Calls `write(leader)` for each lane that a move of the carrier takes along, but for those that are touched.
    template <class Write>
    void for_each_carried(Slot carrier, Write write) const {
        const auto is_touched = [&](Slot slot) { return world_.placements()[slot].route.has(Route::touched); };
        if (!is_touched(carrier)) write(carrier);
        for (const Slot leader : lanes_.attached_to(carrier)) {
            if (!is_touched(leader)) write(leader);
        }
    }

    /// The lanes' positions have been stored.
    void mark(PageId page, Mask lanes) {
        if (std::exchange(masks_[page], masks_[page] | lanes) == 0) marked_[marked_count_++] = page;
    }

    /// The pages with marks. Each must go to `fetch` before the next move.
    std::span<const PageId> take_marked();
    /// Brings positions into the pages, and appends the leaders that are now beyond the margin of their cell. It may
    /// run for different pages at once.
    void fetch(std::span<const PageId> pages, Vector<Slot>& strays);

    /// The same for moves that were not marked: `lanes` and `moves` are by page, from `first` on.
    void take(PageId first, std::span<const Mask> lanes, const LaneMoves* moves, Vector<Slot>& strays);
    /// Must follow `take`.
    void note_taken() { ++version_; }

    /// Grows with every move that has been fetched, or that concerns no lane.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// Comes after pages were made.
    void resize();

private:
    void list_marked();
    void prefetch_header(PageId id) const;
    void prefetch_octets(PageId id, Mask lanes) const;
    void take_few(PageId id, Mask lanes, const LaneMoves& moves);
    void take_many(PageId id, Mask lanes, const LaneMoves& moves);
    void take(PageId id, Mask lanes, const LaneMoves& moves, Vector<Slot>& strays);

    World& world_;
    const Kernels& kernels_;
    Pages& pages_;
    const Partitions& partitions_;
    const Lanes& lanes_;
    /// By page.
    Vector<Mask> masks_;
    /// With room for one more than all pages.
    Vector<PageId> marked_;
    std::size_t marked_count_ = 0;
    std::uint64_t version_ = 0;
};

}  // namespace purview::detail
