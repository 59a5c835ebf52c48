// A page holds up to 64 identities of one cell, so that a set of them is one machine word.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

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

/// Puts the low bits of `packed`, in order, on the lanes of `lanes`.
inline Mask spread_over(Mask packed, Mask lanes) {
    Mask spread = 0;
    for_each_lane(lanes, [&](unsigned lane) { spread |= (std::exchange(packed, packed >> 1) & 1) << lane; });
    return spread;
}

/// What happened to a page since the last tick. Each level includes those before it, and has their bits.
enum class Change : std::uint8_t {
    unchanged = 0,
    moved = 1,       ///< Positions.
    admitted = 3,    ///< Identities arrived.
    leaving = 7,     ///< `Page::leaving` may have lanes.
    unsettled = 15,  ///< `PageDetails::unsettled` may have lanes, or the page fell empty.
};

constexpr Change operator|(Change a, Change b) {
    return static_cast<Change>(static_cast<std::uint8_t>(a) | static_cast<std::uint8_t>(b));
}

/// Eight lanes, by axis. The slots share a cache line with a coordinate, so an event finds its slot warm.
struct alignas(cache_line) Octet {
    std::array<float, octet_lanes> x, y, z;
    std::array<Slot, octet_lanes> slot;
};

// A lane's y and z lie at fixed distances from its x, which is all that a write has to remember.
inline float& coordinate_at(float* x, std::size_t offset) {
    return *reinterpret_cast<float*>(reinterpret_cast<std::byte*>(x) + offset);
}

inline bool holds_position(float* x, const Vec3& position) {
    return *x == position.x && coordinate_at(x, offsetof(Octet, y)) == position.y &&
           coordinate_at(x, offsetof(Octet, z)) == position.z;
}

inline void store_position(float* x, const Vec3& position) {
    *x = position.x;
    coordinate_at(x, offsetof(Octet, y)) = position.y;
    coordinate_at(x, offsetof(Octet, z)) = position.z;
}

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
    /// Whether positions matter on its shelf.
    bool spatial = false;
    /// Whether its cell still lists it. An emptied page lives on until the tick ends.
    bool listed = true;

    [[nodiscard]] Slot slot(unsigned lane) const { return octets[lane / octet_lanes].slot[lane % octet_lanes]; }
    [[nodiscard]] Vec3 position(unsigned lane) const {
        const Octet& octet = octets[lane / octet_lanes];
        const unsigned at = lane % octet_lanes;
        return {octet.x[at], octet.y[at], octet.z[at]};
    }
    /// For `store_position`.
    [[nodiscard]] float* x_of(unsigned lane) const { return &octets[lane / octet_lanes].x[lane % octet_lanes]; }

    [[nodiscard]] Mask free_lanes() const { return ~(occupied | leaving); }
    [[nodiscard]] Mask vacated() const { return leaving & ~occupied; }
};

static_assert(sizeof(Octet) == 2 * cache_line && sizeof(Page) == cache_line);

}  // namespace purview::detail
