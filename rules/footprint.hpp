// Where the identities that pass a rule can be, and what can change its answer. The index needs to know no more of a
// rule than this.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <tuple>
#include <vector>

#include "purview/rules.hpp"

namespace purview::detail {

class CompiledRule;

/// How much a player must look at regardless of position. Wider ones come later.
enum class Breadth : std::uint8_t { nothing, own_spaces, all_spaces };

/// The ways in which a player finds candidates. Whatever passes is found in at least one of them.
struct Search {
    /// Within a range of an anchor.
    bool near = false;
    /// Whether that range holds along y, and along z. It always holds along x.
    bool bounds_y = true, bounds_z = true;
    /// Whether that range is times the player's scale for some rule, and whether it is not for some.
    bool scaled = false, unscaled = false;
    /// Around anchors as far as the identity's volumes stretch, and in the frames of the player's cameras.
    bool by_volume = false, by_camera = false;
    /// In the anchors' reach networks: a bit for each level.
    std::uint32_t reach_levels = 0;
    /// The anchors that count for any of those.
    LayerMask layers = 0;
    Breadth breadth = Breadth::nothing;
    /// Among the identities of the player's groups, and among the users of the rule sets that name one of them.
    bool by_shared_group = false, by_named_group = false;

    friend auto operator<=>(const Search&, const Search&) = default;

    /// What to multiply the range by, around the anchors of a player with that scale.
    [[nodiscard]] float scale_for(float range_scale) const {
        return std::max(scaled ? range_scale : 0, unscaled ? 1.0F : 0);
    }
    [[nodiscard]] bool has_areas() const { return by_volume || by_camera || reach_levels != 0; }
    [[nodiscard]] bool needs_cells() const { return near || has_areas(); }
};

/// How far the segments of sight rules stretch from an anchor.
struct SightReach {
    /// The first is still to be scaled. It is negative without such a rule.
    float range = -1, offset = 0;
    bool bounds_y = true, bounds_z = true;

    [[nodiscard]] bool exists() const { return range >= 0; }

    void add(const SightReach& other) {
        *this = {std::max(range, other.range), std::max(offset, other.offset), bounds_y && other.bounds_y,
                 bounds_z && other.bounds_z};
    }
};

struct Footprint {
    Search search{};
    /// For `Search::near`: how far from an anchor an identity can enter, and how far it can stay.
    float enter = 0, stay = 0;
    /// The widest distance rule of the search, and its fields. A sweep measures it before it asks any other.
    const CompiledRule* primary = nullptr;
    DistanceRule primary_rule{};

    // What the answer depends on.
    unsigned distance_rules = 0;
    /// Whether a position matters in any other way than by a plain distance rule. Without it, a move within a cell is
    /// taken to change nothing but those distances.
    bool reads_coordinates = false;
    bool reads_facings = false, reads_shared_groups = false;
    std::vector<GroupId> named_groups{};
    SightReach sight{};
    /// Whether it can change on any tick, for no reason that the engine sees.
    bool is_volatile = false;
    /// Whether it has a custom rule, which may tell the parts of an object apart, and whether it has a raycast.
    bool custom = false, has_raycast = false;

    [[nodiscard]] bool calls_game() const { return custom || has_raycast; }
    [[nodiscard]] bool reads_positions() const { return distance_rules > 0 || reads_coordinates; }

    /// Makes this the footprint of a rule that passes wherever it or the other did.
    void add_alternative(const Footprint& other) {
        if (other.primary != nullptr && (primary == nullptr || other.enter > enter)) take_primary(other);
        const Search& more = other.search;
        search = {.near = search.near || more.near,
                  .bounds_y = search.bounds_y && more.bounds_y,
                  .bounds_z = search.bounds_z && more.bounds_z,
                  .scaled = search.scaled || more.scaled,
                  .unscaled = search.unscaled || more.unscaled,
                  .by_volume = search.by_volume || more.by_volume,
                  .by_camera = search.by_camera || more.by_camera,
                  .reach_levels = search.reach_levels | more.reach_levels,
                  .layers = search.layers | more.layers,
                  .breadth = std::max(search.breadth, more.breadth),
                  .by_shared_group = search.by_shared_group || more.by_shared_group,
                  .by_named_group = search.by_named_group || more.by_named_group};
        enter = std::max(enter, other.enter);
        stay = std::max(stay, other.stay);
        add_dependencies(other);
    }

    /// The same for a rule that passes where both did. Either search finds all of that, so the cheaper one stands.
    void add_condition(const Footprint& other) {
        if (other.search_cost() < search_cost()) {
            search = other.search;
            enter = other.enter;
            stay = other.stay;
            take_primary(other);
        }
        add_dependencies(other);
    }

private:
    [[nodiscard]] std::tuple<Breadth, bool, float> search_cost() const {
        return {search.breadth, search.by_shared_group || search.by_named_group, enter};
    }

    void take_primary(const Footprint& other) {
        primary = other.primary;
        primary_rule = other.primary_rule;
    }

    void add_dependencies(const Footprint& other) {
        distance_rules += other.distance_rules;
        reads_coordinates = reads_coordinates || other.reads_coordinates;
        reads_facings = reads_facings || other.reads_facings;
        reads_shared_groups = reads_shared_groups || other.reads_shared_groups;
        named_groups.insert(named_groups.end(), other.named_groups.begin(), other.named_groups.end());
        custom = custom || other.custom;
        has_raycast = has_raycast || other.has_raycast;
        is_volatile = is_volatile || other.is_volatile;
        sight.add(other.sight);
    }
};

}  // namespace purview::detail
