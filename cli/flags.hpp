// Flags that take a number or one of a few words. CLI11's own conversions take "010" for eight, and let "nan" through
// a range. Only command_line.cpp includes this, so that CLI11 is compiled once.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "formats/input_error.hpp"

namespace purview::cli {

inline constexpr std::uint64_t greatest_whole = std::numeric_limits<std::uint64_t>::max();

// These two do the work, and know nothing of the field's type, so that little is compiled for each.

template <class Number>
CLI::Option* on_number(CLI::App& app, const std::string& flag, Number least, Number most, const std::string& help,
                       const std::function<void(Number)>& set) {
    const auto read = [flag, least, most, set](const std::string& text) {
        std::istringstream digits{text};
        Number number{};
        const bool is_number = !text.starts_with('-') && digits >> std::noskipws >> number && digits.eof();
        if (is_number && number >= least && number <= most) return set(number);
        std::ostringstream fault;
        fault << flag << ": expected a " << (std::is_integral_v<Number> ? "whole " : "") << "number from " << least
              << " to " << most << ", not " << formats::in_quotes(text);
        throw formats::InputError{fault.str()};
    };
    return app.add_option_function<std::string>(flag, read, help)->type_name("N");
}

/// `set` gets the word's place among `names`.
inline void on_choice(CLI::App& app, const std::string& flag, const std::vector<std::string_view>& names,
                      const std::string& help, const std::function<void(std::ptrdiff_t)>& set) {
    std::string choices;
    for (const std::string_view name : names) choices.append(choices.empty() ? "" : "|").append(name);
    const auto read = [flag, names, choices, set](const std::string& text) {
        const auto found = std::ranges::find(names, text);
        if (found == names.end())
            throw formats::InputError{flag + ": expected " + choices + ", not " + formats::in_quotes(text)};
        set(found - names.begin());
    };
    app.add_option_function<std::string>(flag, read, help)->type_name(choices);
}

/// The type of a field, whether or not it is optional.
template <class Field>
struct ValueOf {
    using Type = Field;
};

template <class Value>
struct ValueOf<std::optional<Value>> {
    using Type = Value;
};

/// Converts, and assigns to `field`.
template <class Field>
auto setter_of(Field& field) {
    return [&field](auto value) { field = static_cast<typename ValueOf<Field>::Type>(value); };
}

template <class Field>
CLI::Option* add_whole(CLI::App& app, const std::string& flag, Field& field, std::uint64_t least, std::uint64_t most,
                       const std::string& help) {
    return on_number<std::uint64_t>(app, flag, least, most, help, setter_of(field));
}

template <class Field>
CLI::Option* add_real(CLI::App& app, const std::string& flag, Field& field, double least, double most,
                      const std::string& help) {
    return on_number<double>(app, flag, least, most, help, setter_of(field));
}

/// `names` are in the order of the enumerators.
template <class Field>
void add_choice(CLI::App& app, const std::string& flag, Field& field, const std::vector<std::string_view>& names,
                const std::string& help) {
    on_choice(app, flag, names, help, setter_of(field));
}

/// "all" gives the greatest count there is.
template <class Field>
void add_count_or_all(CLI::App& app, const std::string& flag, Field& field, std::uint64_t least,
                      const std::string& help) {
    add_whole(app, flag, field, least, greatest_whole, help)
        ->transform([flag](const std::string& text) {
            if (text == "all") return std::to_string(greatest_whole);
            if (text.find_first_not_of("0123456789") == std::string::npos) return text;
            throw formats::InputError{flag + ": expected all or a whole number, not " + formats::in_quotes(text)};
        })
        ->type_name("all|N");
}

}  // namespace purview::cli
