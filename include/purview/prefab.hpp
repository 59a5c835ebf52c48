// A tree of identities that is described once, and spawned by one call.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/traffic.hpp"

namespace purview {

/// An identity of a prefab other than the root: a component, or the first identity of a child.
struct PrefabNode {
    /// The earlier identity whose object it is added to, or hung under. 0 is the root, and n is `nodes[n - 1]`.
    std::uint32_t on = 0;
    bool is_child = false;
    /// Whether it has the root's owner. Otherwise it has none.
    bool owned = true;
    /// These two are as in `SpawnOptions`.
    std::optional<RuleSetId> rule_set{};
    bool anchor = true;
    /// Without these two, a part has its wearer's.
    std::optional<float> range_scale{};
    std::vector<GroupId> groups{};

    // The next five are for a child alone, and as in `SpawnOptions`.

    /// Its position, from its parent's. Without one, it follows until it is given a place.
    std::optional<Vec3> offset{};
    int layer = 0;
    bool follows_parent = false;
    bool survives_parent = false;
    bool reveals_ancestors = false;

    /// For a component too.
    Traffic traffic{};
};

/// See `Engine::spawn_prefab`.
struct Prefab {
    std::vector<PrefabNode> nodes{};
    /// The root's.
    std::optional<float> range_scale{};
    std::vector<GroupId> groups{};
};

}  // namespace purview
