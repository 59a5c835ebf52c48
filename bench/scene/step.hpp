// What a simulated game asks for between two ticks, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/options.hpp"
#include "purview/rules.hpp"

namespace purview::bench {

/// Later changes call the nth rule set that was added `RuleSetId{n}`, counting from 1.
struct AddRuleSet {
    RuleSet rule_set;
};

struct SetDefaultRuleSet {
    std::optional<RuleSetId> rule_set;
};

struct AddPlayer {
    PlayerId player;
};

/// What the player owns is despawned.
struct RemovePlayer {
    PlayerId player;
};

struct Spawn {
    IdentityId id;
    SpawnOptions options;
};

/// It has its object's owner, or none.
struct SpawnComponent {
    IdentityId id;
    IdentityId object;
    ComponentOptions options;
};

/// Of a whole object, and so of all below it.
struct Despawn {
    IdentityId object;
};

struct SetParent {
    IdentityId object;
    IdentityId parent;
};

enum class List : std::uint8_t { white, black };

/// It may leave the list as it is.
struct EditList {
    IdentityId id;
    PlayerId player;
    List list = List::white;
    bool listed = true;
};

/// An object is always named by its first identity.
using Change = std::variant<AddRuleSet, SetDefaultRuleSet, AddPlayer, RemovePlayer, Spawn, SpawnComponent, Despawn,
                            SetParent, EditList>;

/// The changes apply first, in order, and then the moves. All are valid: an engine refuses none.
struct Step {
    std::vector<Change> changes;
    /// No object appears twice. They come in the order in which they were first spawned.
    std::vector<IdentityId> moved;
    std::vector<Vec3> positions;
};

}  // namespace purview::bench
