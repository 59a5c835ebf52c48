#include "cli/trace/session.hpp"

#include "bench/input/input_error.hpp"

namespace purview::cli {

Status Session::define_rule_set(const std::string& name, const RuleSet& rule_set) {
    if (const auto known = rule_sets_.find(name); known != rule_sets_.end()) {
        return engine_.redefine_rule_set(known->second, rule_set);
    }
    const Result<RuleSetId> added = engine_.add_rule_set(rule_set);
    if (added.ok()) {
        rule_sets_.emplace(name, added.value());
        names_.emplace(added.value(), name);
    }
    return added.status();
}

Result<std::optional<RuleSetId>> Session::find_rule_set(const std::optional<std::string>& name) const {
    if (!name) return std::optional<RuleSetId>{};
    if (const auto known = rule_sets_.find(*name); known != rule_sets_.end()) return std::optional{known->second};
    return Status{StatusCode::unknown_rule_set, "no rule set is named " + bench::in_quotes(*name)};
}

void check_alive(const Status& status) {
    if (status.code() == StatusCode::out_of_memory || status.code() == StatusCode::internal_error) status.check();
}

}  // namespace purview::cli
