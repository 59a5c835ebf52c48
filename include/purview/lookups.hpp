// What the engine gives back when it is asked about its state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/options.hpp"
#include "purview/shapes.hpp"
#include "purview/status.hpp"

namespace purview {

class Engine;

namespace detail {

/// A failed lookup, kept in a form that costs nothing until its message is wanted.
struct LookupOutcome {
    StatusCode code = StatusCode::ok;
    std::uint64_t id = 0;
    [[nodiscard]] Status status() const;
};

}  // namespace detail

/// The identities that a player sees, in ascending id. Valid until the engine's next non-const call.
class [[nodiscard]] VisibleRange {
public:
    /// A forward iterator; rely on no more than that.
    using iterator = std::span<const IdentityId>::iterator;

    /// Tells a refusal, such as for an unknown player, from an empty view.
    [[nodiscard]] Status status() const { return outcome_.status(); }

    [[nodiscard]] iterator begin() const noexcept { return ids_.begin(); }
    [[nodiscard]] iterator end() const noexcept { return ids_.end(); }
    [[nodiscard]] std::size_t size() const noexcept { return ids_.size(); }
    [[nodiscard]] bool empty() const noexcept { return ids_.empty(); }

private:
    friend Engine;
    std::span<const IdentityId> ids_;
    detail::LookupOutcome outcome_;
};

/// The players who see an identity, in ascending id. Valid until the engine's next non-const call.
class [[nodiscard]] ObserverRange {
public:
    /// A forward iterator; rely on no more than that.
    using iterator = std::span<const PlayerId>::iterator;

    /// Tells a refusal, such as for an unknown identity, from one that no one sees.
    [[nodiscard]] Status status() const { return outcome_.status(); }

    [[nodiscard]] iterator begin() const noexcept { return ids_.begin(); }
    [[nodiscard]] iterator end() const noexcept { return ids_.end(); }
    [[nodiscard]] std::size_t size() const noexcept { return ids_.size(); }
    [[nodiscard]] bool empty() const noexcept { return ids_.empty(); }

private:
    friend Engine;
    std::span<const PlayerId> ids_;
    detail::LookupOutcome outcome_;
};

/// An identity and its object as they are now, whether or not a tick has seen them.
struct IdentityInfo {
    /// The object's first identity.
    IdentityId object;
    Vec3 position;
    int layer = 0;
    /// The first identity of the parent object.
    std::optional<IdentityId> parent;
    std::optional<PlayerId> owner;
    /// Its own override.
    std::optional<RuleSetId> rule_set;
    /// The one that applies: its own, an inherited one or the default. With none, everyone sees it.
    std::optional<RuleSetId> effective_rule_set;
    bool anchor = true;
    SpaceId space;
    ParentOptions parent_options;
    /// The one in force: for a part that was given none, its wearer's.
    float range_scale = 1;
    /// Those in force, ascending: for a part that never joined one, its wearer's.
    std::vector<GroupId> groups;
    /// The object's, as it was given.
    std::optional<Vec3> facing;
    Traffic traffic{};
};

/// A player as it is now. Its lists ascend.
struct PlayerInfo {
    bool paused = false;
    float range_scale = 1;
    /// In objects a tick. None if it has no budget.
    std::optional<std::uint32_t> budget;
    std::vector<GroupId> groups;
    std::vector<std::pair<ViewpointId, Viewpoint>> viewpoints;
    Bandwidth bandwidth{};
};

/// A group as it is now. Its lists ascend.
struct GroupInfo {
    bool shares_vision = false;
    std::vector<PlayerId> players;
    /// Those of `players` who joined with `lends` false.
    std::vector<PlayerId> watchers;
    /// Those that joined, without the parts that are in the group through them.
    std::vector<IdentityId> identities;
    std::optional<Camera> camera;
    /// Those of `identities` that joined with `gives_sight`.
    std::vector<IdentityId> anchors;
};

}  // namespace purview
