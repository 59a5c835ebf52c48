// What the table in fields.hpp is written with. A form hands each field to a visitor, which may write it or fill it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "purview/ids.hpp"

namespace purview::record {

/// The range that a reader holds a number to. By type, a float is a length, an int a layer and an unsigned a count.
enum class Unit : std::uint8_t { by_type, scale, fraction, mask, level, angle };

struct Key {
    constexpr Key(const char* text, Unit measure = Unit::by_type) : name{text}, unit{measure} {}

    std::string_view name;
    Unit unit;
};

enum class Presence : std::uint8_t {
    required,
    optional,
    /// Optional, and it holds what a reader would assume.
    omitted,
};

/// A struct whose keys stand among its command's own. It is absent if all of them are.
template <class Value>
struct Inlined {
    std::optional<Value>& value;
};

/// `Visit` is called with a `Key`, a reference to the field, and its `Presence`.
template <class Visit>
struct Form {
    Form& op(std::string_view name) {
        op_name = name;
        return *this;
    }

    Form& required(Key key, auto& value) { return add(key, value, Presence::required); }

    template <class Value>
    Form& optional(Key key, Value& value) {
        bool is_absent = false;
        if constexpr (requires { value.has_value(); }) is_absent = !value.has_value();
        if constexpr (requires { value.is_given(); }) is_absent = !value.is_given();
        if constexpr (requires { value.empty(); }) is_absent = value.empty();
        return add(key, value, is_absent ? Presence::omitted : Presence::optional);
    }

    /// `assumed` must be the field's default.
    template <class Value>
    Form& optional(Key key, Value& value, const std::type_identity_t<Value>& assumed) {
        return add(key, value, value == assumed ? Presence::omitted : Presence::optional);
    }

    template <class Value>
    Form& inlined(std::optional<Value>& value) {
        Inlined<Value> whole{value};
        return optional("", whole);
    }

    Form& add(Key key, auto& value, Presence presence) {
        visit(key, value, presence);
        return *this;
    }

    Visit visit;
    /// The id that a new rule set gets unless it is refused. A trace names the set by it.
    RuleSetId next_rule_set{};
    std::string_view op_name{};
};

template <class Visit, class... Rest>
Form(Visit, Rest...) -> Form<Visit>;

}  // namespace purview::record
