// The stages that decide what one player sees. None of them changes anything.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "reference/model.hpp"

namespace purview::reference {

/// The line of the decision that applied to an identity.
struct Verdict {
    const Subject* subject = nullptr;
    Reason reason = Reason::rules_failed;

    const Identity& identity() const { return *subject->identity; }
};

/// `subjects` must have parents first.
std::vector<Verdict> decide(const Viewer& viewer, const std::vector<Subject>& subjects, Occasion occasion);

bool reveals(Reason reason);

/// The root objects that caps hide. Only a tick ranks them.
std::set<const Object*> over_cap(const Viewer& viewer, const std::vector<Verdict>& verdicts, Occasion occasion);

/// The objects that the player's budget leaves for a later tick. `seen` has the verdicts that reveal.
std::set<const Object*> over_budget(const Viewer& viewer, const std::vector<Verdict>& seen);

unsigned tier_of(const Viewer& viewer, const Subject& subject);

/// What to remember of an identity that is seen.
Sighting sighting(const Viewer& viewer, const Verdict& verdict, Occasion occasion);

}  // namespace purview::reference
