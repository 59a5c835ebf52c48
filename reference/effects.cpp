// Finds the options that made a difference, by asking again without them.
#include <algorithm>
#include <utility>

#include "reference/rules.hpp"
#include "reference/tally.hpp"

namespace purview::reference {
namespace {

/// A rule, and the same with one option taken back.
struct Variant {
    Effect effect;
    const Rule* rule;
    Rule without;
};

template <class Kind>
void add_variants(const Rule& rule, std::vector<Variant>& variants) {
    const Kind* given = rule.as<Kind>();
    if (given == nullptr) return;
    const auto vary = [&]<class Field>(Effect effect, Field Kind::* field, const Field& neutral) {
        if (given->*field == neutral) return;
        Kind without = *given;
        without.*field = neutral;
        variants.push_back({effect, &rule, without});
    };
    vary(Effect::own_anchors, &Kind::own_anchors, false);
    if constexpr (requires { given->scaled; }) vary(Effect::unscaled_rule, &Kind::scaled, true);
    if constexpr (Kind::kind == RuleKind::sight) {
        variants.push_back({given->raycast.cast ? Effect::blocked_by_raycast : Effect::occluded, &rule,
                            range_of(rule).value_or(DistanceRule{})});
        vary(Effect::eyes, &Kind::eyes, {});
        vary(Effect::targets, &Kind::targets, {});
        vary(Effect::occluder_mask, &Kind::occluder_mask, all_layers);
    }
    if constexpr (Kind::kind == RuleKind::cone) {
        variants.push_back({Effect::in_cone, &rule, NeverRule{}});
        vary(Effect::half_angle, &Kind::half_angle, 180.0F);
        vary(Effect::angle_dead_zone, &Kind::angle_dead_zone, 0.0F);
    }
}

std::vector<Variant> variants_of(const RuleSet& rule_set) {
    std::vector<Variant> variants;
    for (const NestedRule& nested : flatten(rule_set.rules)) {
        add_variants<DistanceRule>(*nested.rule, variants);
        add_variants<ConeRule>(*nested.rule, variants);
        add_variants<SightRule>(*nested.rule, variants);
        add_variants<VolumeRule>(*nested.rule, variants);
        add_variants<ReachRule>(*nested.rule, variants);
    }
    return variants;
}

bool changes_tier(const Viewer& viewer, const Subject& subject, bool RuleSet::* option) {
    if (!(subject.rule_set->*option)) return false;
    RuleSet without = *subject.rule_set;
    without.*option = false;
    Subject other = subject;
    other.rule_set = &without;
    return tier_of(viewer, subject) != tier_of(viewer, other);
}

}  // namespace

void Tally::note_effects(const Viewer& viewer, const std::vector<Verdict>& verdicts) {
    Viewer alone = viewer;
    const bool has_towers = std::erase_if(alone.anchors, [](const Anchor& anchor) { return anchor.is_teams; }) != 0;
    std::map<const RuleSet*, std::vector<Variant>> variants;
    const auto note_if = [&](Effect effect, const auto& test) {
        if (!has(effect) && test()) note(effect);
    };
    for (const Verdict& verdict : verdicts) {
        const Subject& subject = *verdict.subject;
        if (verdict.reason == Reason::linked) note(Effect::link);
        if (verdict.reason == Reason::over_cap && viewer.player.view.contains(verdict.identity().id))
            note(Effect::displaced_by_cap);
        if (verdict.reason != Reason::rule_passed && verdict.reason != Reason::rules_failed) continue;

        const auto [known, is_new] = variants.try_emplace(subject.rule_set);
        if (is_new) known->second = variants_of(*subject.rule_set);
        for (const Variant& one : known->second)
            note_if(one.effect,
                    [&] { return passes(viewer, subject, *one.rule) != passes(viewer, subject, one.without); });
        if (verdict.reason != Reason::rule_passed) continue;
        note_if(Effect::team_anchor, [&] { return has_towers && !passes(alone, subject); });
        note_if(Effect::own_tiers, [&] { return changes_tier(viewer, subject, &RuleSet::own_tiers); });
        note_if(Effect::scaled_tiers, [&] { return changes_tier(viewer, subject, &RuleSet::scale_tiers); });
    }
}

void Tally::note_effects(const Delta& delta) {
    for (const ParentChange& change : delta.reparented) note(change.parent ? Effect::attached : Effect::detached);
}

}  // namespace purview::reference
