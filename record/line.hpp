// Writes one line of a trace, or of `replay`'s deltas. The library has no JSON dependency, and needs none: a line holds
// only numbers, fixed words, and names without control characters.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/report.hpp"

namespace purview::record {

/// An object that is still open. `put` overloads write its values, and are found by their first argument.
class Line {
public:
    /// Starts again. `op` must be static.
    Line& start(std::string_view op);
    /// Starts a line that is no call. It has no op, and may be of any length.
    Line& start_result();
    [[nodiscard]] std::string_view op() const { return op_; }
    /// Ends the line, and appends it.
    void finish_into(std::string& out) const { out.append(text_).append("}\n"); }

    template <class Value>
    Line& field(std::string_view name, const Value& value) {
        key(name);
        put(*this, value);
        return *this;
    }
    template <class Value>
    Line& field(std::string_view name, const std::optional<Value>& value) {
        return value ? field(name, *value) : *this;
    }
    /// Left out if it is what the reader would assume.
    template <class Value>
    Line& field(std::string_view name, const Value& value, const Value& assumed) {
        return value == assumed ? *this : field(name, value);
    }

    void key(std::string_view name);
    /// A value that is spelt as JSON already.
    void token(std::string_view spelling);
    /// A string that needs no escapes.
    void word(std::string_view letters);
    void open(char bracket);
    void close(char bracket);

    /// For what no reader would take, such as an enumerator that does not exist. The engine refuses all such calls.
    void give_up() { is_readable_ = false; }
    /// Also false once the line is too long or too deep.
    [[nodiscard]] bool is_readable() const { return is_readable_; }

    void note_custom_rule() { has_custom_rule_ = true; }
    [[nodiscard]] bool has_custom_rule() const { return has_custom_rule_; }

private:
    void separate();

    std::string text_;
    std::string_view op_;
    std::size_t values_left_ = 0, depth_ = 0;
    bool is_readable_ = true, has_custom_rule_ = false;
};

void put(Line& line, bool truth);
void put(Line& line, std::uint64_t number);
void put(Line& line, unsigned number);
void put(Line& line, int number);
/// Reading it as a double, and rounding that, gives the same float.
void put(Line& line, float number);
/// With the fewest digits that name it, which for a tiny one may not survive that rounding. It must be finite.
void put_shortest(Line& line, float number);
void put(Line& line, std::string_view word);
void put(Line& line, Vec2 point);
void put(Line& line, Vec3 point);
void put(Line& line, Quaternion rotation);
void put(Line& line, TierChange change);
void put(Line& line, Update update);
void put(Line& line, const ParentChange& change);
/// A trace names rule sets, so this is a string.
void put(Line& line, RuleSetId id);

template <class Id>
    requires std::same_as<decltype(Id::value), std::uint64_t>
void put(Line& line, Id id) {
    put(line, id.value);
}

template <std::ranges::range Items>
void put(Line& line, const Items& items) {
    line.open('[');
    for (const auto& item : items) {
        if (!line.is_readable()) break;
        put(line, item);
    }
    line.close(']');
}

/// `names` are in the order of the enumerators.
template <class Enum>
void put_name(Line& line, Enum value, std::span<const std::string_view> names) {
    const auto index = static_cast<std::size_t>(value);
    if (index < names.size()) {
        line.word(names[index]);
    } else {
        line.give_up();
    }
}

}  // namespace purview::record
