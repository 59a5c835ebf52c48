#include "reference/tally.hpp"

#include "reference/rules.hpp"

namespace purview::reference {

void Tally::note(const Viewer& viewer, const Verdict& verdict) {
    note_shape(viewer, verdict);
    if (verdict.reason != Reason::rule_passed || verdict.subject->stand_ins.empty()) return;
    Subject alone = *verdict.subject;
    alone.stand_ins.clear();
    if (!passes(viewer, alone)) ++brought_by_wearers_;
}

void Tally::note_shape(const Viewer& viewer, const Verdict& verdict) {
    const RuleSet* rule_set = verdict.subject->rule_set;
    if (rule_set == nullptr || rule_set->rules.size() != 1 || !is_shape_rule(rule_set->rules.front())) return;
    const Rule& rule = rule_set->rules.front();
    const Identity& identity = verdict.identity();
    const bool was_seen = viewer.player.view.contains(identity.id);
    const std::tuple pair{rule.kind(), viewer.player.id, identity.id};
    Counts& counts = counts_[rule.kind()];

    if (verdict.reason == Reason::rule_passed) {
        passing_.insert(pair);
        if (!was_seen) ++counts.entered;
        if (!in_shape(rule, viewer, *identity.object, false)) ++counts.kept;
    } else if (passing_.erase(pair) != 0 && was_seen && verdict.reason == Reason::rules_failed) {
        ++counts.left;
    }
}

}  // namespace purview::reference
