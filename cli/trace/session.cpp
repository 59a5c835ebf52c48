#include "cli/trace/session.hpp"

#include <utility>

#include "bench/input/input_error.hpp"

namespace purview::cli {

Status Session::define_rule_set(const std::string& name, const RuleSet& rule_set) {
    if (rule_sets_.contains(name)) return redefine_rule_set(name, rule_set);
    AnswerSheets sheets;
    const Result<RuleSetId> added = engine_.add_rule_set(with_sheets(rule_set, sheets));
    if (added.ok()) {
        rule_sets_.emplace(name, added.value());
        names_.emplace(added.value(), name);
        sheets_.emplace(added.value(), std::move(sheets));
    }
    return added.status();
}

Status Session::redefine_rule_set(const std::string& name, const RuleSet& rule_set) {
    const auto found = find_rule_set(name);
    if (!found.ok()) return found.status();
    AnswerSheets sheets;
    Status status = engine_.redefine_rule_set(*found.value(), with_sheets(rule_set, sheets));
    if (status.ok()) sheets_.at(*found.value()) = std::move(sheets);
    return status;
}

Result<std::optional<RuleSetId>> Session::find_rule_set(const std::optional<std::string>& name) const {
    if (!name) return std::optional<RuleSetId>{};
    if (const auto known = rule_sets_.find(*name); known != rule_sets_.end()) return std::optional{known->second};
    return Status{StatusCode::unknown_rule_set, "no rule set is named " + bench::in_quotes(*name)};
}

Status Session::add_answers(const std::string& name, std::uint64_t nth, const Answers& answers) {
    const auto found = find_rule_set(name);
    if (!found.ok()) return found.status();
    const AnswerSheets& sheets = sheets_.at(*found.value());
    if (nth >= sheets.size()) {
        return Status{StatusCode::invalid_argument,
                      "the rule set " + bench::in_quotes(name) + " has no custom rule " + std::to_string(nth)};
    }
    filled_.emplace_back(sheets[nth])->add(answers);
    return {};
}

void Session::forget_answers() {
    for (const auto& sheet : std::exchange(filled_, {})) sheet->clear();
}

void Session::always_report(const ReportOptions& options) {
    always_reported_ = options;
    set_report_options(engine_.report_options()).check();
}

Status Session::set_report_options(const ReportOptions& options) {
    return engine_.set_report_options(
        {.objects = options.objects || always_reported_.objects, .waking = options.waking || always_reported_.waking});
}

void check_alive(const Status& status) {
    if (status.code() == StatusCode::out_of_memory || status.code() == StatusCode::internal_error) status.check();
}

}  // namespace purview::cli
