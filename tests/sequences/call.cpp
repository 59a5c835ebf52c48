#include "tests/sequences/call.hpp"

#include <type_traits>
#include <variant>

#include "record/command_writer.hpp"

namespace purview::test {
namespace {

// What the reference returns.

Answer expected(const auto& value) { return answer(value); }

Answer expected(const BatchStatus& status) { return {.value = show(status)}; }

Answer expected(const std::vector<Explanation>& choices) {
    Answer made{.value = show(choices.front())};
    for (const Explanation& choice : choices) made.alternatives.push_back(show(choice));
    return made;
}

// What `Engine::apply` returns.

Answer given(const Status& status, const auto& value) { return status.ok() ? answer(value) : answer(status); }

Answer given(const Status& status, std::monostate /*nothing*/) { return answer(status); }

Answer given(const Status& status, const std::vector<BadEntry>& entries) {
    return expected(BatchStatus{status, entries});
}

Answer given(const Status& status, const Report& report) {
    return {.value = show_events(report), .rule_threw = status.code() == StatusCode::rule_threw};
}

class CommandCall final : public Call {
public:
    explicit CommandCall(Command command) : command_{std::move(command)} {}

    /// A rule set's name depends on the calls before it, so here each new one is called 0.
    [[nodiscard]] std::string text() const override {
        std::string lines;
        const auto append = [&](const record::Line& line) { line.finish_into(lines); };
        record::Line line;
        record::write_command(line, command_, RuleSetId{}, append);
        append(line);
        lines.pop_back();
        // A trace does not say how a custom rule answers.
        const auto add_rules = [&](const auto& one) {
            if constexpr (requires { one.rule_set.rules; }) lines += ' ' + show(one.rule_set);
        };
        if (line.has_custom_rule()) std::visit(add_rules, command_);
        return lines;
    }

    [[nodiscard]] const Command* as_command() const override { return &command_; }

    /// A tick's answer also holds what `validate` says after it.
    Answer on(Engine& engine) const override {
        Answer made = answer(engine.apply(command_));
        if (!std::holds_alternative<command::Tick>(command_)) return made;
        if (const Status status = engine.validate(); !status.ok())
            made.value.insert(0, std::string{"validate() says: "}.append(status.message()).append(". "));
        return made;
    }

    Answer on(Reference& reference) const override {
        const auto make = [&](const auto& one) -> Answer {
            if constexpr (std::is_void_v<decltype(one.call(reference))>) {
                one.call(reference);
                return {};
            } else {
                return expected(one.call(reference));
            }
        };
        try {
            return std::visit(make, command_);
        } catch (const Refusal& refusal) {
            return {.faults = refusal.faults};
        }
    }

private:
    Command command_;
};

}  // namespace

Answer answer(const Status& status) {
    if (status.ok()) return {};
    return {.faults = {status.code()}, .rule_threw = status.code() == StatusCode::rule_threw};
}

Answer answer(const Events& events) {
    std::vector<PlayerDelta> views;
    views.reserve(events.deltas.size());
    for (const Delta& one : events.deltas) views.push_back(one.as_reported());
    return {.value = show_events(Report{views, events.woke, events.slept, Status{}})};
}

Answer answer(const CommandResult& result) {
    return std::visit([&](const auto& value) { return given(result.status, value); }, result.value);
}

std::shared_ptr<const Call> as_call(Command command) { return std::make_shared<CommandCall>(std::move(command)); }

}  // namespace purview::test
