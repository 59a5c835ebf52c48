// What a simulated game asks for between two ticks, as plain data.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "bench/scene/query.hpp"
#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/options.hpp"
#include "purview/rules.hpp"
#include "purview/shapes.hpp"

namespace purview::bench {

/// Later changes call the nth rule set that was added `RuleSetId{n}`, counting from 1.
struct AddRuleSet {
    RuleSet rule_set;
};

struct SetDefaultRuleSet {
    std::optional<RuleSetId> rule_set;
};

struct SetReportOptions {
    ReportOptions options;
};

struct AddPlayer {
    PlayerId player;
    AddPlayerOptions options{};
};

/// What the player owns is despawned.
struct RemovePlayer {
    PlayerId player;
    bool forget = false;
};

struct SetPaused {
    PlayerId player;
    bool paused = true;
};

struct SetBudget {
    PlayerId player;
    std::uint32_t enters_per_tick = 0;
};

struct SetViewpoint {
    PlayerId player;
    ViewpointId id;
    /// None removes it.
    std::optional<Viewpoint> viewpoint{};
};

/// Of a player or an identity.
template <class Id>
struct SetRangeScale {
    Id subject;
    float scale = 1;
};

struct SetPlayerGroup {
    GroupId group;
    PlayerId player;
    /// None leaves it.
    std::optional<JoinOptions> joins{};
};

struct SetIdentityGroup {
    GroupId group;
    IdentityId id;
    bool joins = true;
};

struct ShareVision {
    GroupId group;
};

struct SetCamera {
    GroupId group;
    Camera camera;
};

struct Spawn {
    IdentityId id;
    SpawnOptions options;
};

/// It has its object's owner, or none, and comes straight after the object's other identities.
struct SpawnComponent {
    IdentityId id;
    IdentityId object;
    ComponentOptions options;
};

/// Of an object that has none yet.
struct SetShapes {
    IdentityId object;
    std::shared_ptr<const ShapeInfo> shapes;
};

/// Of a whole object, and so of all below it.
struct Despawn {
    IdentityId object;
};

struct SetParent {
    IdentityId object;
    IdentityId parent;
    ParentOptions options{};
};

/// Never of a follower.
struct Travel {
    IdentityId object;
    SpaceId space;
    Vec3 position;
};

enum class List : std::uint8_t { white, black };

/// It may leave the list as it is. A blacklist's player need not have joined.
struct EditList {
    IdentityId id;
    PlayerId player;
    List list = List::white;
    bool listed = true;
    /// `ticks` is for whitelisting alone.
    WhitelistOptions options{};
};

/// An object is always named by its first identity.
using Change =
    std::variant<AddRuleSet, SetDefaultRuleSet, SetReportOptions, AddPlayer, RemovePlayer, SetPaused, SetBudget,
                 SetViewpoint, SetRangeScale<PlayerId>, SetRangeScale<IdentityId>, SetPlayerGroup, SetIdentityGroup,
                 ShareVision, Spawn, SpawnComponent, Despawn, SetParent, Travel, EditList, SetCamera, SetShapes>;

/// Of one player's whole view or, without a player, of some trees for everyone.
struct Evaluation {
    std::optional<PlayerId> player{};
    std::vector<IdentityId> trees{};
};

/// The changes apply first, in order, then the moves, the queries and the evaluations. An engine refuses none.
struct Step {
    std::vector<Change> changes;
    /// No object appears twice, and no follower at all. They come in the order in which they were first spawned.
    std::vector<IdentityId> moved;
    std::vector<Vec3> positions;
    std::vector<Evaluation> evaluations;
    std::vector<Query> queries{};
    /// Whether each move is a call of its own.
    bool single_moves = false;
};

}  // namespace purview::bench
