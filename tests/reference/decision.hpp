// Whether one player sees one identity.
#pragma once

#include "tests/reference/model.hpp"

namespace purview::test {

/// The line of the decision that applied.
enum class Reason { parent_hidden, whitelist, blacklist, no_rule_set, owner, rule_passed, rules_failed };

/// `rule_set` is the one that applies, or null.
Reason decide(const Viewer& viewer, const Identity& identity, const RuleSet* rule_set);

inline bool reveals(Reason reason) {
    return reason != Reason::parent_hidden && reason != Reason::blacklist && reason != Reason::rules_failed;
}

}  // namespace purview::test
