// The reference's `explain`.
#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/reference/decision.hpp"
#include "tests/reference/reference.hpp"
#include "tests/reference/rules.hpp"

namespace purview::test {
namespace {

float least_distance(const Viewer& viewer, const Object& object, const DistanceRule& rule) {
    return std::sqrt(squared_nearest(viewer, object, rule.layer_mask, rule.axes));
}

/// The distance rule that passes by the most or fails by the least, or null. With no anchor, it fails by infinity.
const DistanceRule* telling_rule(const Viewer& viewer, const Subject& subject) {
    if (subject.rule_set == nullptr) return nullptr;
    const DistanceRule* best = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for (const NestedRule& nested : flatten(subject.rule_set->rules)) {
        const auto* rule = nested.rule->as<DistanceRule>();
        if (rule == nullptr) continue;
        const Identity& identity = *subject.identity;
        const float excess =
            least_distance(viewer, *identity.object, *rule) - range_in_force(*rule, viewer.player, identity);
        if (best != nullptr && excess >= least) continue;
        best = rule;
        least = excess;
    }
    return best;
}

/// The explanation once for each of the nearest anchors, or once with none.
std::vector<Explanation> with_anchors(Explanation explanation, const Viewer& viewer, const Subject& subject) {
    const DistanceRule* telling = telling_rule(viewer, subject);
    if (telling != nullptr) explanation.range = range_in_force(*telling, viewer.player, *subject.identity);
    const DistanceRule rule = telling != nullptr ? *telling : DistanceRule{};
    const Object& object = *subject.identity->object;
    const float least = least_distance(viewer, object, rule);

    std::vector<Explanation> choices;
    for (const Anchor& anchor : viewer.anchors) {
        if (!counts_for(anchor, object, rule.layer_mask)) continue;
        if (std::sqrt(squared_distance(anchor, object, rule.axes)) != least) continue;
        explanation.nearest_anchor = anchor.name;
        explanation.nearest_anchor->distance = least;
        choices.push_back(explanation);
    }
    return choices.empty() ? std::vector{explanation} : choices;
}

}  // namespace

std::vector<Explanation> Reference::explain(PlayerId player, IdentityId id) const {
    refuse({fault(player), fault(id)});
    const Identity& asked = identity(id);
    std::vector<Object*> chain = asked.object->ancestry();
    std::ranges::reverse(chain);
    const std::vector<Subject> to_decide = subjects(chain);
    const Viewer looking = viewer(players_.at(player), all_sights());
    const std::vector<Verdict> verdicts = decide(looking, to_decide, Occasion::evaluation);
    const Verdict verdict = *std::ranges::find(verdicts, id, [](const Verdict& one) { return one.identity().id; });

    Explanation explanation;
    explanation.was_seen = sees(player, id);
    const bool held = reveals(verdict.reason) && !explanation.was_seen && looking.player.held_back.contains(id);
    explanation.reason = held ? Reason::over_budget : verdict.reason;
    explanation.sees = reveals(explanation.reason);
    explanation.rule_set = effective_rule_set(asked);
    if (const Identity* from = overrider(asked)) explanation.rule_set_from = from->id;
    return with_anchors(explanation, looking, *verdict.subject);
}

}  // namespace purview::test
