// What the world records of each identity.
#pragma once

#include <compare>
#include <cstdint>

#include "core/slots.hpp"
#include "purview/ids.hpp"

namespace purview::detail {

struct Identity {
    PlayerSlot owner = none;
    /// Its place among the despawns since the last tick, or `none` while it lives.
    std::uint32_t despawn_rank = 0;
    /// The identity whose override the next component inherits or, after the last one, the children.
    Slot passed_on = none;
    RuleSetSlot override = inherited;
    /// The one that applies.
    RuleSetSlot rule_set = inherited;
    /// The object's, copied to each of its identities.
    std::uint8_t layer = 0;
    bool anchor = true;
    /// Whether it is a part of its object or, for a head, of its parent.
    bool has_wearer = false;
    /// Whether it was spawned, or it or an object above it was given a parent, since the last tick.
    bool arriving = false;

    [[nodiscard]] bool alive() const { return despawn_rank == none; }
};

/// What most identities leave as it is.
struct Traits {
    /// The object's, copied to each of its identities.
    SpaceId space;
    /// The object's `Shapes::extent`, likewise copied.
    float extent = 0;
    /// The one in force: its own, or its wearer's.
    float range_scale = 1;
    /// The identity whose groups it is in: itself once it has joined one, and until then as for its wearer.
    Slot joiner = none;
    bool has_own_scale = false;
};

/// The order in which identities enter.
struct SortKey {
    std::uint16_t depth = 0;
    IdentityId object;
    std::uint16_t order = 0;

    friend auto operator<=>(const SortKey&, const SortKey&) = default;
};

}  // namespace purview::detail
