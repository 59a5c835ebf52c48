// The engine that a trace drives, and the names that the trace gave its rule sets.
#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "formats/trace/call.hpp"
#include "formats/zstd_streams.hpp"
#include "purview/engine.hpp"

namespace purview::formats {

class Session {
public:
    explicit Session(const Config& config) : engine_{create_engine(config)} {}

    [[nodiscard]] Engine& engine() { return engine_; }

    /// Throws `Error` if the status is not a refusal of one call, but says that the engine can do no more.
    CommandResult make(const Call& call);

    /// What the engine was told to call it, or else the trace's own name for it. `id` must have been defined here. It
    /// may have been removed since.
    [[nodiscard]] std::string name_of(RuleSetId id) const;
    /// The ids that stand for something new after the call. After a load, all do.
    [[nodiscard]] std::vector<IdentityId> spawned_by(const Call& call, const CommandResult& result) const;
    /// The names of identities, players and spaces that the call gave, whether by itself or in a snapshot.
    [[nodiscard]] std::vector<Naming> names_given(const Call& call, const CommandResult& result) const;

    /// Turns these on, whatever the trace sets.
    void always_report(const ReportOptions& options);

private:
    CommandResult dispatch(const Call& call);
    CommandResult apply(const Command& command);
    CommandResult apply_named(Command command, const std::vector<std::string>& names);
    Status load(const command::Load& command);
    [[nodiscard]] ReportOptions with_always_reported(const ReportOptions& options) const;
    /// Adds it, or redefines it if the name is taken.
    Status define_rule_set(const std::string& name, const RuleSet& rule_set);
    /// The name is free again.
    Status remove_rule_set(const std::string& name);
    Status add_answers(const std::string& name, const Answers& answers);

    Engine engine_;
    std::unordered_map<std::string, RuleSetId> rule_sets_;
    std::map<RuleSetId, std::string> names_;
    std::map<RuleSetId, AnswerSheets> sheets_;
    /// Those that have answers.
    std::vector<std::shared_ptr<AnswerSheet>> filled_;
    ReportOptions always_reported_;
};

/// Throws `Error` if the status says that the engine can do no more.
void check_alive(const Status& status);

/// A report whose custom rule threw is none.
[[nodiscard]] inline bool is_refusal(const Status& status) {
    return !status.ok() && status.code() != StatusCode::rule_threw;
}

}  // namespace purview::formats
