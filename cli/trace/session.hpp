// The engine that a trace drives, and the names that the trace gave its rule sets.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "cli/trace/answer_sheet.hpp"
#include "purview/engine.hpp"

namespace purview::cli {

class Session {
public:
    explicit Session(const Config& config) : engine_{Engine::create(config).value()} {}

    [[nodiscard]] Engine& engine() { return engine_; }

    /// Adds it, or redefines it if the name is taken.
    Status define_rule_set(const std::string& name, const RuleSet& rule_set);
    Status redefine_rule_set(const std::string& name, const RuleSet& rule_set);
    /// No name gives no rule set.
    Result<std::optional<RuleSetId>> find_rule_set(const std::optional<std::string>& name) const;
    /// `id` must have been defined here.
    [[nodiscard]] const std::string& name_of(RuleSetId id) const { return names_.at(id); }

    /// For the set's `nth` custom rule. They hold until `forget_answers`.
    Status add_answers(const std::string& name, std::uint64_t nth, const Answers& answers);
    void forget_answers();

    /// Turns these on, whatever the trace sets.
    void always_report(const ReportOptions& options);
    Status set_report_options(const ReportOptions& options);

private:
    Engine engine_;
    std::unordered_map<std::string, RuleSetId> rule_sets_;
    std::map<RuleSetId, std::string> names_;
    std::map<RuleSetId, AnswerSheets> sheets_;
    /// Those that have answers.
    AnswerSheets filled_;
    ReportOptions always_reported_;
};

/// Throws `Error` if the status is not a refusal of one call, but says that the engine can do no more.
void check_alive(const Status& status);

}  // namespace purview::cli
