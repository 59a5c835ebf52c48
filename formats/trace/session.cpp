#include "formats/trace/session.hpp"

#include <concepts>
#include <utility>

#include "formats/input_error.hpp"
#include "record/fields.hpp"

namespace purview::formats {
namespace {

Status unknown_rule_set(const std::string& name) {
    return Status{StatusCode::unknown_rule_set, "no rule set is named " + in_quotes(name)};
}

void name_rule_set(Command& command, RuleSetId id) {
    record::Form form{[id]<class Field>(record::Key /*key*/, Field& field, record::Presence /*presence*/) {
        if constexpr (std::same_as<Field, std::optional<RuleSetId>>) field = id;
    }};
    std::visit([&](auto& one) { record::fields(form, one); }, command);
}

}  // namespace

CommandResult Session::make(const Call& call) {
    CommandResult result = dispatch(call);
    check_alive(result.status);
    return result;
}

CommandResult Session::dispatch(const Call& call) {
    if (const auto* command = std::get_if<Command>(&call.action))
        return call.rule_set ? apply_named(*command, *call.rule_set) : apply(*command);
    if (const auto* refusal = std::get_if<Refusal>(&call.action)) return {refusal->status};
    if (const auto* answers = std::get_if<Answers>(&call.action)) return {add_answers(call.rule_set.value(), *answers)};
    if (std::holds_alternative<ForgetAnswers>(call.action)) {
        for (const auto& sheet : std::exchange(filled_, {})) sheet->clear();
    }
    return {};
}

CommandResult Session::apply(const Command& command) {
    // No setting changes a delta, and those of a replay are the user's. So the call is only checked.
    if (const auto* configure = std::get_if<command::Configure>(&command))
        return {Engine::create(configure->config).status()};
    if (const auto* wanted = std::get_if<command::SetReportOptions>(&command)) {
        return {engine_.set_report_options({.objects = wanted->options.objects || always_reported_.objects,
                                            .waking = wanted->options.waking || always_reported_.waking,
                                            .parents = wanted->options.parents || always_reported_.parents})};
    }
    return engine_.apply(command);
}

CommandResult Session::apply_named(Command command, const std::string& name) {
    const auto known = rule_sets_.find(name);
    if (const auto* add = std::get_if<command::AddRuleSet>(&command)) return {define_rule_set(name, add->rule_set)};
    if (const auto* redefine = std::get_if<command::RedefineRuleSet>(&command))
        return {known == rule_sets_.end() ? unknown_rule_set(name) : define_rule_set(name, redefine->rule_set)};
    if (std::holds_alternative<command::RemoveRuleSet>(command)) return {remove_rule_set(name)};
    // An unknown name goes on as an unknown id, so that of several faults the engine names its own choice.
    name_rule_set(command, known == rule_sets_.end() ? RuleSetId{} : known->second);
    CommandResult result = engine_.apply(command);
    if (result.status.code() == StatusCode::unknown_rule_set) result.status = unknown_rule_set(name);
    return result;
}

Status Session::define_rule_set(const std::string& name, const RuleSet& rule_set) {
    AnswerSheets sheets;
    const RuleSet answering = with_sheets(rule_set, sheets);
    if (const auto known = rule_sets_.find(name); known != rule_sets_.end()) {
        if (Status status = engine_.redefine_rule_set(known->second, answering); !status.ok()) return status;
    } else {
        const Result<RuleSetId> added = engine_.add_rule_set(answering);
        if (!added.ok()) return added.status();
        rule_sets_.emplace(name, added.value());
        names_.emplace(added.value(), name);
    }
    sheets_[rule_sets_.at(name)] = std::move(sheets);
    return {};
}

Status Session::remove_rule_set(const std::string& name) {
    const auto known = rule_sets_.find(name);
    if (known == rule_sets_.end()) return unknown_rule_set(name);
    if (Status status = engine_.remove_rule_set(known->second); !status.ok()) return status;
    sheets_.erase(known->second);
    rule_sets_.erase(known);
    return {};
}

Status Session::add_answers(const std::string& name, const Answers& answers) {
    if (!rule_sets_.contains(name)) return unknown_rule_set(name);
    const AnswerSheets& sheets = sheets_.at(rule_sets_.at(name));
    if (answers.rule >= sheets.size()) {
        return Status{StatusCode::invalid_argument,
                      "the rule set " + in_quotes(name) + " has no custom rule " + std::to_string(answers.rule)};
    }
    filled_.emplace_back(sheets[answers.rule])->add(answers);
    return {};
}

void Session::always_report(const ReportOptions& options) {
    always_reported_ = options;
    apply(command::SetReportOptions{engine_.report_options()}).status.check();
}

void check_alive(const Status& status) {
    if (status.code() == StatusCode::out_of_memory || status.code() == StatusCode::internal_error) status.check();
}

}  // namespace purview::formats
