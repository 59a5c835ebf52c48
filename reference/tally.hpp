// Counts what shape rules and wearers decided, so that a test can tell whether its games gave them anything to do.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <tuple>

#include "reference/decision.hpp"

namespace purview::reference {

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
    /// Only rule sets that consist of one shape rule count, since there the cause is plain.
    [[nodiscard]] Counts of(RuleKind kind) const { return counts_.contains(kind) ? counts_.at(kind) : Counts{}; }
    /// How often a part entered only thanks to its wearer's dead zone.
    [[nodiscard]] std::size_t brought_by_wearers() const { return brought_by_wearers_; }

private:
    void note_shape(const Viewer& viewer, const Verdict& verdict);

    std::size_t brought_by_wearers_ = 0;
    std::map<RuleKind, Counts> counts_;
    std::set<std::tuple<RuleKind, PlayerId, IdentityId>> passing_;
};

}  // namespace purview::reference
