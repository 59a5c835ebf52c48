// One struct for each thing that is made. Name the fields that you set: later releases add more at the end.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"

namespace purview {

/// How the cells around an anchor are found.
enum class Broadphase : std::uint8_t {
    automatic,  ///< Whichever of the two is doing less work, for each rule set.
    grid,       ///< Looks up every cell in range in a hash table.
    kdtree,     ///< Searches a k-d tree of the occupied cells.
};

/// "auto", "grid" or "kdtree".
[[nodiscard]] std::string_view to_string(Broadphase broadphase) noexcept;

/// These settings change the speed, and never a delta.
struct Config {
    /// The most threads to use, the caller's included. 0 is one a core; 1 is the caller's alone.
    unsigned threads = 0;
    Broadphase broadphase = Broadphase::automatic;
    /// The side of a cell, in world units. 0 chooses one for each rule set. A size that makes no sense for
    /// a rule set's range is clamped; `Stats::indexes` gives the size in force.
    float cell_size = 0;
};

/// A new object and its first identity.
struct SpawnOptions {
    Vec3 position{};
    /// From 0 to 31. A rule's `layer_mask` picks anchors by it.
    int layer = 0;
    /// Any identity of the parent object.
    std::optional<IdentityId> parent{};
    std::optional<PlayerId> owner{};
    /// Overrides the inherited rule set.
    std::optional<RuleSetId> rule_set{};
    /// Whether its owner sees from here. Clear it for projectiles, houses and what is disabled.
    bool anchor = true;
    /// Both lists hold before anyone sees the identity.
    std::vector<PlayerId> whitelist{};
    std::vector<PlayerId> blacklist{};
};

/// A further identity of an object. The fields mean what they do in `SpawnOptions`.
struct ComponentOptions {
    std::optional<PlayerId> owner{};
    std::optional<RuleSetId> rule_set{};
    bool anchor = true;
    std::vector<PlayerId> whitelist{};
    std::vector<PlayerId> blacklist{};
};

struct RemovePlayerOptions {
    /// Despawns what the player owns, which otherwise becomes unowned.
    bool despawn_owned = false;
};

}  // namespace purview
