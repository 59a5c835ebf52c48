// Reads the fields that many ops have. Each throws `InputError` at one that is malformed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/input/input_error.hpp"
#include "bench/input/json_value.hpp"
#include "bench/scene/fields.hpp"
#include "purview/ids.hpp"

namespace purview::cli {

using bench::JsonValue;
using bench::read_flag;

template <class Id>
Id id_at(const JsonValue& line, std::string_view key) {
    return Id{line.at(key).whole()};
}

template <class Id>
std::optional<Id> find_id(const JsonValue& line, std::string_view key) {
    const auto value = line.find(key);
    return value ? std::optional{Id{value->whole()}} : std::nullopt;
}

template <class Id>
std::vector<Id> find_ids(const JsonValue& line, std::string_view key) {
    std::vector<Id> ids;
    if (const auto list = line.find(key)) {
        for (const JsonValue& item : list->items()) ids.push_back({item.whole()});
    }
    return ids;
}

inline std::optional<std::string> find_name(const JsonValue& line, std::string_view key) {
    const auto value = line.find(key);
    return value ? std::optional{std::string{value->text()}} : std::nullopt;
}

/// For an op that takes exactly one of two keys.
inline bool has_first_of(const JsonValue& line, std::string_view first, std::string_view second) {
    const bool has_first = line.find(first).has_value();
    if (has_first != line.find(second).has_value()) return has_first;
    const std::string keys = bench::in_quotes(first) + " or " + bench::in_quotes(second);
    line.fail(has_first ? "give " + keys + ", not both" : keys + " is missing");
}

/// For an op that takes an identity and one further field.
inline IdentityId identity_with(const JsonValue& line, std::string_view field) {
    line.allow_keys({"op", "id", field});
    return id_at<IdentityId>(line, "id");
}

/// For an op that takes a player and one further field.
inline PlayerId player_with(const JsonValue& line, std::string_view field) {
    line.allow_keys({"op", "player", field});
    return id_at<PlayerId>(line, "player");
}

}  // namespace purview::cli
