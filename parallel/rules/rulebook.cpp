#include "parallel/rules/rulebook.hpp"

namespace purview::detail {

CriterionPtr compile(const Rule& rule, const Kernels& kernels) {
    switch (rule.kind()) {
        case RuleKind::always: return compile(*rule.as<AlwaysRule>());
        case RuleKind::never: return compile(*rule.as<NeverRule>());
        case RuleKind::distance: return compile(*rule.as<DistanceRule>(), kernels);
    }
    return nullptr;
}

Rulebook::Rulebook(Pool& pool) : entries_{&pool} { define(inherited, nullptr); }

void Rulebook::define(RuleSetSlot slot, const RuleSet* rule_set) {
    if (slot == entries_.size()) entries_.emplace_back();
    Entry& entry = entries_[slot];
    entry.criterion = rule_set == nullptr ? compile(AlwaysRule{}) : compile_any_of(rule_set->rules, kernels_);
    entry.reach = entry.criterion->reach();
}

}  // namespace purview::detail
