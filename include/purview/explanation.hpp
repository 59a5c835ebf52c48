// Why a player does or does not see an identity.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/traffic.hpp"

namespace purview {

/// The line of the decision that applies. Later releases may add reasons.
enum class Reason : std::uint8_t {
    paused,         ///< Hidden: the player is paused. This comes before all others.
    parent_hidden,  ///< Hidden: the player sees no identity of the parent, decided afresh and without the budget.
    whitelist,      ///< Seen: by its whitelist, by a tree entry that covers it, or by `reveals_ancestors`.
    blacklist,      ///< Hidden: by its blacklist, or by a tree entry that covers it.
    no_rule_set,    ///< Seen: no rule set applies.
    owner,          ///< Seen: the player owns it.
    rule_passed,    ///< Seen: one of its rules passes.
    rules_failed,   ///< Hidden: none of its rules passes.
    lingering,      ///< Seen: the rules fail, and `RuleSet::linger` keeps it.
    over_budget,    ///< Hidden: it would be seen, but the last tick held it back.
    linked,         ///< Seen: the rules fail, but an identity that is linked to it qualifies.
    over_cap,       ///< Hidden: its object counts towards a `Cap`, and no tick has let it in.
};

/// The enumerator's name, such as "parent_hidden".
[[nodiscard]] std::string_view to_string(Reason reason) noexcept;

/// An anchor, and how far it is from an identity.
struct NearestAnchor {
    /// Whose it is: another player's, if one lends it. A team's own anchor counts as the asking player's.
    PlayerId player;
    /// One of these two is set.
    std::optional<IdentityId> identity;
    std::optional<ViewpointId> viewpoint;
    /// Along the rule's axes.
    float distance = 0;
};

/// A segment of a sight rule, and what is in its way.
struct BlockedRay {
    /// From the rule's first eye to its first target.
    Vec3 from, to;
    /// Of several, the lowest id.
    OccluderId occluder;
    friend constexpr bool operator==(const BlockedRay&, const BlockedRay&) = default;
};

/// What `Engine::explain` gives.
struct Explanation {
    /// What `evaluate` would decide now, except that it is false for `over_budget`.
    bool sees = false;
    Reason reason = Reason::rules_failed;
    /// What the player was last told. It differs from `sees` if the world has changed since.
    bool was_seen = false;

    /// The one that applies.
    std::optional<RuleSetId> rule_set;
    /// The identity whose override that is: this one, or one that it inherits from. None for the default.
    std::optional<IdentityId> rule_set_from;

    /// These two are for one distance rule of the set, at any depth: the one with the least distance to its nearest
    /// anchor minus its range, and of equals the first. If none has an anchor, it is the first. Without such a rule,
    /// the anchor is the nearest along all axes. Own and lent anchors can differ in range, so they too are compared by
    /// distance minus range; of equals, it is any. None if the player has no anchor in the identity's space on that
    /// rule's layers.
    std::optional<NearestAnchor> nearest_anchor;
    /// With the dead zone if `was_seen`, or if it is a new part of something seen. With the identity's range scale, and
    /// with the player's unless the anchor is lent. None without a distance rule.
    std::optional<float> range;

    /// The other fields in plain English. Its wording may change.
    std::string sentence;

    /// None unless `was_seen`, and until the engine uses updates.
    std::optional<UpdateState> update{};
    /// For the first sight rule of the set, at any depth, that has the identity in range and fails for its occluders.
    /// It is from the anchor that is farthest within its range.
    std::optional<BlockedRay> blocked{};
};

}  // namespace purview
