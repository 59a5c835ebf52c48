// Why a player does or does not see an identity.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "purview/ids.hpp"

namespace purview {

/// The line of the decision that applies. Later releases may add reasons.
enum class Reason : std::uint8_t {
    paused,
    parent_hidden,
    whitelist,  ///< Also for a rider below it.
    blacklist,
    no_rule_set,
    owner,
    rule_passed,
    rules_failed,
    lingering,
    over_budget,  ///< It would be seen, but the last tick held it back.
};

/// The enumerator's name, such as "parent_hidden".
[[nodiscard]] std::string_view to_string(Reason reason) noexcept;

/// An anchor, and how far it is from an identity.
struct NearestAnchor {
    /// Whose it is: another player's, if it is lent.
    PlayerId player;
    /// One of these two is set.
    std::optional<IdentityId> identity;
    std::optional<ViewpointId> viewpoint;
    float distance = 0;
};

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

    /// These two are for one distance rule of the set: the one that passes by the most or fails by the least, and
    /// of equals the first. Without one, the anchor is the nearest along all axes.
    /// None if the player has no anchor in the identity's space on that rule's layers.
    std::optional<NearestAnchor> nearest_anchor;
    /// With the dead zone if `was_seen`, and with both range scales.
    std::optional<float> range;

    /// All of the above in plain English. Its wording may change.
    std::string sentence;
};

}  // namespace purview
