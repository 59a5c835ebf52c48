// Where the identities that pass a rule can be, and what can change its answer. The tick needs to know no more
// of a rule than this.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "core/hints.hpp"
#include "purview/rules.hpp"

namespace purview::detail {

/// How much a player must look at regardless of position. Wider ones come later.
enum class Breadth : std::uint8_t { nothing, own_spaces, all_spaces };

/// Whatever passes is near an anchor, or in one of the rule's areas, or within the rule's breadth for that player, or
/// in one of its groups.
struct Footprint {
    bool near = false;
    /// How far from an anchor an identity can enter, and how far it can stay.
    float enter = 0, stay = 0;
    /// So near an anchor, no move changes the answer. A `near` rule that cannot promise that must give 0.
    float least_enter = std::numeric_limits<float>::infinity();
    /// Whether `enter` and `stay` hold along y, and along z. They always hold along x.
    bool bounds_y = true, bounds_z = true;
    /// The anchors that count.
    LayerMask layers = 0;

    /// Whether it has areas: around anchors as far as the identity's volumes stretch, in the anchors' reach
    /// networks, and in the frames of the player's cameras.
    bool by_volume = false, by_network = false, by_camera = false;

    /// Whether the breadth can be more than `nothing`.
    bool wide = false;
    /// Whether the answer depends on the groups that the two share.
    bool by_group = false;
    /// Whether it depends on the spaces that the player has anchors in.
    bool by_space = false;
    /// The `bit_of` each group that the player's being in matters.
    std::uint64_t named_groups = 0;
    /// Whether it can change on any tick, for no reason that the engine sees.
    bool restless = false;
    /// Whether everything passes, for everyone.
    bool certain = false;

    [[nodiscard]] bool has_areas() const { return by_volume || by_network || by_camera; }
    /// Whether positions decide it.
    [[nodiscard]] bool is_geometric() const { return near || has_areas(); }

    static std::uint64_t bit_of(GroupId group) { return std::uint64_t{1} << (scramble(group.value) >> 58); }

    /// The footprint of a rule that passes wherever either does.
    [[nodiscard]] Footprint either(const Footprint& other) const {
        return {.near = near || other.near,
                .enter = std::max(enter, other.enter),
                .stay = std::max(stay, other.stay),
                .least_enter = std::min(least_enter, other.least_enter),
                .bounds_y = bounds_y && other.bounds_y,
                .bounds_z = bounds_z && other.bounds_z,
                .layers = layers | other.layers,
                .by_volume = by_volume || other.by_volume,
                .by_network = by_network || other.by_network,
                .by_camera = by_camera || other.by_camera,
                .wide = wide || other.wide,
                .by_group = by_group || other.by_group,
                .by_space = by_space || other.by_space,
                .named_groups = named_groups | other.named_groups,
                .restless = restless || other.restless,
                .certain = certain || other.certain};
    }

    /// Rounded as the contract rounds, so that it bounds every lesser scale.
    [[nodiscard]] Footprint scaled(float scale) const {
        Footprint result = *this;
        result.enter *= scale;
        result.stay *= scale;
        result.least_enter *= scale;
        return result;
    }
};

}  // namespace purview::detail
