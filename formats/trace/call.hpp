// One line of a trace, understood and ready to make.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "formats/trace/answer_sheet.hpp"
#include "purview/command.hpp"

namespace purview::formats {

/// A call that is refused without asking the engine: it has no form in a trace, or an argument is out of range and
/// would not be once it is converted.
struct Refusal {
    Status status;
    /// Whether the message begins with the argument's place in the trace.
    bool has_place = false;
};

/// What people call an identity, a player or a space, whether or not it exists. The engine is not told.
struct Naming {
    std::variant<IdentityId, PlayerId, SpaceId> subject;
    std::string name;
};

/// Answers hold for one call, and this follows it.
struct ForgetAnswers {};

enum class Effect : std::uint8_t { none, change, report, question };

struct Call {
    /// Null unless it is a command of that kind.
    template <class Kind>
    [[nodiscard]] const Kind* as() const {
        return std::get_if<Kind>(std::get_if<Command>(&action));
    }

    /// The text is static.
    std::string_view op{};
    std::variant<ForgetAnswers, Answers, Naming, Refusal, Command> action;
    /// `none` for all but a command.
    Effect effect = Effect::none;
    /// Those that the line names. They stand for the command's `RuleSetId`s, in the order of its fields.
    std::vector<std::string> rule_sets{};
    /// Of a change: its "id".
    std::optional<IdentityId> identity{};
    /// In the trace, from 1.
    std::size_t line = 0;
};

/// Of `Answers` and `ForgetAnswers`.
inline constexpr std::string_view answers_op = "answers";

}  // namespace purview::formats
