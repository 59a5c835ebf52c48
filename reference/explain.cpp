// The reference's `explain`.
#include <algorithm>
#include <cmath>
#include <limits>

#include "reference/decision.hpp"
#include "reference/reference.hpp"
#include "reference/rules.hpp"

namespace purview::reference {
namespace {

/// An anchor as one rule measures it.
struct Measurement {
    NearestAnchor anchor;
    float range = 0;
    Vec3 position;

    float excess() const { return anchor.distance - range; }
};

/// Those of the anchors that count which pass by the most or fail by the least. `range` lacks the anchor's scale.
std::vector<Measurement> best_anchors(const Viewer& viewer, const Object& object, const DistanceRule& rule,
                                      float range) {
    std::vector<Measurement> found;
    std::map<float, float> nearest_by_range;
    float least = std::numeric_limits<float>::infinity();
    for (const Anchor& anchor : viewer.anchors) {
        if (!counts_for(anchor, object, rule.layer_mask, rule.own_anchors)) continue;
        Measurement& made = found.emplace_back(
            Measurement{anchor.name, rule.scaled ? range * anchor.range_scale : range, anchor.place.position});
        made.anchor.distance = std::sqrt(squared_distance(anchor, object, rule.axes));
        float& nearest = nearest_by_range.try_emplace(made.range, made.anchor.distance).first->second;
        nearest = std::min(nearest, made.anchor.distance);
        least = std::min(least, made.excess());
    }
    // A vast range rounds the distances out of the excess, and the nearest must win all the same.
    std::erase_if(found, [&](const Measurement& one) {
        return one.excess() != least || one.anchor.distance != nearest_by_range.at(one.range);
    });
    return found;
}

/// The ray from each anchor that an explanation may name, or once none.
std::vector<std::optional<BlockedRay>> blocked_rays(const Viewer& viewer, const Subject& subject) {
    const Object& object = *subject.identity->object;
    for (const NestedRule& nested : subject.rule_set != nullptr ? flatten(subject.rule_set->rules) : flatten({})) {
        const auto* sight = nested.rule->as<SightRule>();
        const std::optional<DistanceRule> rule = range_of(*nested.rule);
        if (sight == nullptr || !rule || sight->raycast.cast || passes(viewer, subject, *nested.rule)) continue;
        std::vector<std::optional<BlockedRay>> rays;
        for (const Measurement& one :
             best_anchors(viewer, object, *rule, subject_range(*rule, viewer.player, subject))) {
            const Vec3 from = offset_points(one.position, sight->eyes).front(),
                       to = offset_points(object.position, sight->targets).front();
            const auto occluder = find_blocker(*viewer.occluders, {object.space, sight->occluder_mask}, from, to);
            if (one.excess() <= 0 && occluder) rays.emplace_back(BlockedRay{from, to, *occluder});
        }
        if (!rays.empty()) return rays;
    }
    return {std::nullopt};
}

/// The explanation once for each of the anchors that it may name, or once with none.
std::vector<Explanation> with_anchors(Explanation explanation, const Viewer& viewer, const Subject& subject) {
    const Object& object = *subject.identity->object;
    std::vector<Measurement> best;
    for (const NestedRule& nested : subject.rule_set != nullptr ? flatten(subject.rule_set->rules) : flatten({})) {
        const std::optional<DistanceRule> rule = range_of(*nested.rule);
        if (!rule) continue;
        const float range = subject_range(*rule, viewer.player, subject);
        if (!explanation.range) explanation.range = rule->scaled ? range * viewer.player.range_scale : range;
        const std::vector<Measurement> found = best_anchors(viewer, object, *rule, range);
        if (!found.empty() && (best.empty() || found.front().excess() < best.front().excess())) best = found;
    }
    if (!explanation.range) best = best_anchors(viewer, object, DistanceRule{}, 0);

    std::vector<Explanation> choices;
    for (const Measurement& one : best) {
        explanation.nearest_anchor = one.anchor;
        if (explanation.range) explanation.range = one.range;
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
    const std::vector<Subject> to_decide = with_links(subjects(chain));
    const Viewer looking = viewer(players_.at(player), all_sights());
    const std::vector<Verdict> verdicts = decide(looking, to_decide, Occasion::explanation);
    const Verdict verdict = *std::ranges::find(verdicts, id, [](const Verdict& one) { return one.identity().id; });

    Explanation explanation;
    explanation.was_seen = sees(player, id);
    const bool held = reveals(verdict.reason) && !explanation.was_seen && looking.player.held_back.contains(id);
    explanation.reason = held ? Reason::over_budget : verdict.reason;
    explanation.sees = reveals(explanation.reason);
    explanation.rule_set = effective_rule_set(asked);
    if (const Identity* from = overrider(asked)) explanation.rule_set_from = from->id;
    if (explanation.was_seen && uses_updates_) explanation.update = update_state(looking.player, id);
    std::vector<Explanation> choices;
    for (const std::optional<BlockedRay>& ray : blocked_rays(looking, *verdict.subject)) {
        explanation.blocked = ray;
        std::ranges::copy(with_anchors(explanation, looking, *verdict.subject), std::back_inserter(choices));
    }
    return choices;
}

}  // namespace purview::reference
