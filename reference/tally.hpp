// Counts what rules, options and wearers decided, so that a test can tell whether its games gave them anything to do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "reference/decision.hpp"

namespace purview::reference {

/// A difference that an option or a call can make.
enum class Effect : std::uint8_t {
    // These changed the answer of a rule, or a tier.
    own_anchors,
    unscaled_rule,
    in_cone,
    half_angle,
    angle_dead_zone,
    occluded,
    blocked_by_raycast,
    eyes,
    targets,
    occluder_mask,
    team_anchor,
    own_tiers,
    scaled_tiers,
    link,              ///< A link showed what the rules did not.
    displaced_by_cap,  ///< A cap hid what was seen.
    attached,          ///< A delta gave an object another parent.
    detached,          ///< A delta gave one none.
    rule_set_removed,
    update_sent,
    update_not_due,
    update_over_bytes,  ///< A due update was left for lack of bytes.
    update_resent,
};

class Tally {
public:
    struct Counts {
        /// The rule passed for what was not seen.
        std::size_t entered = 0;
        /// It passed only thanks to its dead zone.
        std::size_t kept = 0;
        /// It failed for what it had passed the time before.
        std::size_t left = 0;
    };

    /// Call it before the player is told.
    void note(const Viewer& viewer, const Verdict& verdict);
    /// Likewise.
    void note_effects(const Viewer& viewer, const std::vector<Verdict>& verdicts);
    void note_effects(const Delta& delta);
    void note(Effect effect) { effects_.insert(effect); }
    [[nodiscard]] bool has(Effect effect) const { return effects_.contains(effect); }
    /// Only rule sets that consist of one shape rule count, since there the cause is plain.
    [[nodiscard]] Counts of(RuleKind kind) const { return counts_.contains(kind) ? counts_.at(kind) : Counts{}; }
    /// How often a part entered only thanks to its wearer's dead zone.
    [[nodiscard]] std::size_t brought_by_wearers() const { return brought_by_wearers_; }

private:
    void note_shape(const Viewer& viewer, const Verdict& verdict);

    std::size_t brought_by_wearers_ = 0;
    std::map<RuleKind, Counts> counts_;
    std::set<Effect> effects_;
    std::set<std::tuple<RuleKind, PlayerId, IdentityId>> passing_;
};

}  // namespace purview::reference
