// The kind of game that a random sequence plays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "purview/geometry.hpp"

namespace purview::test {

/// A family of calls.
enum class Theme : std::uint8_t {
    moves,
    lives,  ///< Spawns and despawns.
    hierarchy,
    owners,
    lists,
    rules,
    players,
    evaluate,
    undo,  ///< A change, an `evaluate`, and the change taken back.
    bulk,  ///< A change to much of the world at once.
    configure,
};

/// What docs/features.md, docs/shapes.md and docs/sight.md describe.
enum class Feature : std::uint8_t {
    pausing,
    hand_off,
    following,
    surviving,
    riding,
    tree_lists,
    wide_evaluate,  ///< Many identities at once, or a player's whole view.
    spaces,
    groups,
    shared_vision,
    viewpoints,
    combining,
    range_scales,
    timed_reveals,
    linger,
    tiers,
    budgets,
    whole_objects,
    waking,
    volumes,
    reach,
    cameras,
    queries,
    custom_rules,
    own_anchors,  ///< For rules and for tiers.
    unscaled_rules,
    scaled_tiers,
    cones,
    links,
    team_anchors,
    caps,
    parents,
    rule_set_removal,
    updates,
    occluders,
    raycasts,  ///< The last.
};

inline constexpr std::size_t feature_count = static_cast<std::size_t>(Feature::raycasts) + 1;

struct Style {
    /// About how many there are at the start.
    std::size_t identities = 30, players = 4;
    /// The world is a box with this side, around `centre`. Most ranges are near 30.
    float extent = 120;
    Vec3 centre{};
    std::size_t ticks = 30;
    /// The most changes between two ticks.
    std::size_t changes = 12;
    /// Each of these is the chance that a new identity has an owner, and that it has each other feature.
    double owned = 0.3, featured = 0.2;
    /// The chance that every object is moved in one batch before a tick.
    double all_move = 0.1;
    /// These come often. Each seed leaves out some of the others, so that no feature hides another's faults.
    std::vector<Theme> favoured{};
    /// Whether to leave all the others out.
    bool only_favoured = false;
    /// The features that every game has.
    std::vector<Feature> features{};
    /// How many more each seed turns on. A few at a time find the faults of a sleeping player, whom a custom rule,
    /// linger or a budget would keep awake.
    std::size_t random_features = 0;
    /// Whether the engine is made to compact itself every few ticks.
    bool compacts = false;
    /// Whether the world is built from prefabs, and most changes are those of `PrefabAuthor`.
    bool prefabs = false;
    /// The share of the first roots that are hung under one object. An evaluation treats a large tree differently.
    double in_one_tree = 0;
    /// Whether a third of the changes are those of `Operations`.
    bool operates = false;
};

}  // namespace purview::test
