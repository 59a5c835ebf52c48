// A page holds up to 64 identities of one cell, so that a set of them is one machine word.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/hints.hpp"
#include "core/slots.hpp"
#include "spatial/box.hpp"

namespace purview::detail {

using PageId = std::uint32_t;
using ShelfId = std::uint32_t;
/// One bit for each lane of a page.
using Mask = std::uint64_t;
/// A page and one of its lanes, as `page * page_lanes + lane`.
using Place = std::uint32_t;

inline constexpr unsigned page_lanes = 64;
inline constexpr unsigned octet_lanes = 8;

constexpr PageId page_of(Place place) { return place / page_lanes; }
constexpr unsigned lane_of(Place place) { return place % page_lanes; }
constexpr Mask bit_of(Place place) { return Mask{1} << lane_of(place); }
constexpr Place place_at(PageId page, unsigned lane) { return (page * page_lanes) + lane; }

/// The octets that it takes to reach the highest of `lanes`.
constexpr unsigned octets_for(Mask lanes) {
    return (static_cast<unsigned>(std::bit_width(lanes)) + octet_lanes - 1) / octet_lanes;
}

template <class Visit>
void for_each_lane(Mask lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

/// Eight lanes, by axis. The slots share a cache line with a coordinate, so an event finds its slot warm.
struct alignas(cache_line) Octet {
    std::array<float, octet_lanes> x, y, z;
    std::array<Slot, octet_lanes> slot;
};

/// What a position write and a distance test need of a page.
struct alignas(cache_line) Page {
    /// `capacity` of them: a page with few identities is small.
    Octet* octets = nullptr;
    Mask occupied = 0;
    /// The lanes that are not plain (see `Hierarchy::is_plain`), which a mask alone cannot decide.
    Mask kin = 0;
    /// While occupied: lanes that may belong elsewhere now. Once vacated, by a move or a despawn, a lane
    /// stays here and keeps its slot until the tick ends, so that each player's bit can follow.
    Mask leaving = 0;
    /// Holds every occupied lane that is not leaving, and lies within the cell. It only grows.
    Box box;
    ShelfId shelf = none;
    std::uint8_t capacity = 0;
    /// Whether its shelf's scope is `near`.
    bool spatial = false;
    /// Whether its cell still lists it. An emptied page lives on until the tick ends.
    bool listed = true;

    [[nodiscard]] Slot slot(unsigned lane) const { return octets[lane / octet_lanes].slot[lane % octet_lanes]; }
    [[nodiscard]] Vec3 position(unsigned lane) const {
        const Octet& octet = octets[lane / octet_lanes];
        const unsigned at = lane % octet_lanes;
        return {octet.x[at], octet.y[at], octet.z[at]};
    }
    void set_position(unsigned lane, Vec3 position) {  // NOLINT(readability-make-member-function-const)
        Octet& octet = octets[lane / octet_lanes];
        const unsigned at = lane % octet_lanes;
        octet.x[at] = position.x;
        octet.y[at] = position.y;
        octet.z[at] = position.z;
    }

    [[nodiscard]] Mask free_lanes() const { return ~(occupied | leaving); }
    [[nodiscard]] Mask vacated() const { return leaving & ~occupied; }
};

static_assert(sizeof(Octet) == 2 * cache_line && sizeof(Page) == cache_line);

}  // namespace purview::detail
