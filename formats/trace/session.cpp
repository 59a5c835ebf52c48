#include "formats/trace/session.hpp"

#include <algorithm>
#include <concepts>
#include <utility>

#include "formats/input_error.hpp"
#include "record/fields.hpp"

namespace purview::formats {
namespace {

Status unknown_rule_set(const std::string& name) {
    return Status{StatusCode::unknown_rule_set, "no rule set is named " + in_quotes(name)};
}

/// Gives `next()` to each field that stands for a name.
void fill_rule_sets(auto& fields, const auto& next) {
    record::Form form{[&]<class Field>(record::Key /*key*/, Field& field, record::Presence presence) {
        if constexpr (std::same_as<Field, std::optional<RuleSetId>> || std::same_as<Field, RuleSetId>) {
            if (presence != record::Presence::omitted) field = next();
        } else if constexpr (std::same_as<Field, std::vector<PrefabNode>>) {
            for (PrefabNode& node : field) {
                if (node.rule_set) node.rule_set = next();
            }
        }
    }};
    record::fields(form, fields);
}

}  // namespace

CommandResult Session::make(const Call& call) {
    CommandResult result = dispatch(call);
    check_alive(result.status);
    return result;
}

CommandResult Session::dispatch(const Call& call) {
    if (const auto* command = std::get_if<Command>(&call.action))
        return call.rule_sets.empty() ? apply(*command) : apply_named(*command, call.rule_sets);
    if (const auto* refusal = std::get_if<Refusal>(&call.action)) return {refusal->status};
    if (const auto* answers = std::get_if<Answers>(&call.action)) return {add_answers(call.rule_sets.at(0), *answers)};
    if (std::holds_alternative<ForgetAnswers>(call.action)) {
        for (const auto& sheet : std::exchange(filled_, {})) sheet->clear();
    }
    return {};
}

CommandResult Session::apply(const Command& command) {
    // No setting changes a delta, and those of a replay are the user's. So the call is only checked.
    if (const auto* configure = std::get_if<command::Configure>(&command))
        return {Engine::create(configure->config).status()};
    if (const auto* wanted = std::get_if<command::SetReportOptions>(&command))
        return {engine_.set_report_options(with_always_reported(wanted->options))};
    if (const auto* snapshot = std::get_if<command::Load>(&command)) return {load(*snapshot)};
    return engine_.apply(command);
}

/// A snapshot's rule sets are named by their ids, as a recording's are.
Status Session::load(const command::Load& command) {
    // These are never asked: sheets take their place.
    const auto stand_in = [](RuleSetId /*rule_set*/, unsigned /*nth*/) {
        return [](PlayerId /*player*/, IdentityId /*id*/, bool was_seen) { return was_seen; };
    };
    const auto no_raycast = [](RuleSetId /*rule_set*/, unsigned /*nth*/) {
        return Raycast{[](const RaycastBatch& /*batch*/) {}};
    };
    if (Status status = engine_.load(command.snapshot, {stand_in, no_raycast}); !status.ok()) return status;
    rule_sets_.clear();
    sheets_.clear();
    for (const RuleSetId id : engine_.rule_sets().value()) {
        const std::string& name = names_[id] = std::to_string(id.value);
        rule_sets_.emplace(name, id);
        const RuleSet answering = with_sheets(engine_.rule_set(id).value(), sheets_[id]);
        if (!sheets_[id].custom_rules.empty() || !sheets_[id].raycasts.empty())
            engine_.redefine_rule_set(id, answering).check();
    }
    const ReportOptions loaded = engine_.report_options();
    if (with_always_reported(loaded) != loaded) engine_.set_report_options(with_always_reported(loaded)).check();
    return {};
}

ReportOptions Session::with_always_reported(const ReportOptions& options) const {
    return {.objects = options.objects || always_reported_.objects,
            .waking = options.waking || always_reported_.waking,
            .parents = options.parents || always_reported_.parents};
}

std::string Session::name_of(RuleSetId id) const {
    std::string given = engine_.name_of(id).value_or("");
    if (given.empty()) return names_.at(id);
    return given;
}

std::vector<IdentityId> Session::spawned_by(const Call& call, const CommandResult& result) const {
    if (!result.status.ok()) return {};
    if (const auto* object = call.as<command::Spawn>()) return {object->id};
    if (const auto* component = call.as<command::SpawnComponent>()) return {component->id};
    if (const auto* prefab = call.as<command::SpawnPrefab>()) return prefab->ids;
    if (call.as<command::ImportTree>() != nullptr) return std::get<std::vector<IdentityId>>(result.value);
    if (call.as<command::Load>() != nullptr) return engine_.identities().value();
    return {};
}

std::vector<Naming> Session::names_given(const Call& call, const CommandResult& result) const {
    std::vector<Naming> names;
    if (const auto* naming = std::get_if<Naming>(&call.action)) names.push_back(*naming);
    if (!result.status.ok() || call.effect != Effect::change) return names;
    const auto add = [&](auto id) {
        if (std::string name = engine_.name_of(id).value(); !name.empty()) names.push_back({id, std::move(name)});
    };
    if (const auto* named = call.as<command::SetIdentityName>()) add(named->id);
    if (const auto* named = call.as<command::SetPlayerName>()) add(named->player);
    if (const auto* imported = call.as<command::ImportPlayer>()) add(imported->player);
    const bool is_load = call.as<command::Load>() != nullptr;
    if (is_load || call.as<command::ImportTree>() != nullptr) std::ranges::for_each(spawned_by(call, result), add);
    if (is_load) std::ranges::for_each(engine_.players().value(), add);
    return names;
}

CommandResult Session::apply_named(Command command, const std::vector<std::string>& names) {
    const std::string& name = names.front();
    const auto known = rule_sets_.find(name);
    if (const auto* add = std::get_if<command::AddRuleSet>(&command)) return {define_rule_set(name, add->rule_set)};
    if (const auto* redefine = std::get_if<command::RedefineRuleSet>(&command))
        return {known == rule_sets_.end() ? unknown_rule_set(name) : define_rule_set(name, redefine->rule_set)};
    if (std::holds_alternative<command::RemoveRuleSet>(command)) return {remove_rule_set(name)};
    // An unknown name goes on as an unknown id, so that of several faults the engine names its own choice.
    std::size_t used = 0;
    const auto next_id = [&] {
        const auto found = rule_sets_.find(names.at(used++));
        return found == rule_sets_.end() ? RuleSetId{} : found->second;
    };
    std::visit([&](auto& one) { fill_rule_sets(one, next_id); }, command);
    CommandResult result = engine_.apply(command);
    const auto unknown =
        std::ranges::find_if_not(names, [&](const std::string& one) { return rule_sets_.contains(one); });
    if (result.status.code() == StatusCode::unknown_rule_set && unknown != names.end())
        result.status = unknown_rule_set(*unknown);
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
        names_[added.value()] = name;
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
    const bool is_custom = std::holds_alternative<PlayerId>(answers.viewer);
    if (answers.rule >= (is_custom ? sheets.custom_rules.size() : sheets.raycasts.size())) {
        return Status{StatusCode::invalid_argument, "the rule set " + in_quotes(name) + " has no " +
                                                        (is_custom ? "custom rule " : "raycast ") +
                                                        std::to_string(answers.rule)};
    }
    is_custom ? filled_.emplace_back(sheets.custom_rules[answers.rule])->add(answers)
              : sheets.raycasts[answers.rule]->add(answers);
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
