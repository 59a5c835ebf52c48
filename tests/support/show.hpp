// The public types as text. Two values are equal if their texts are, so tests compare and print the same thing.
#pragma once

#include <concepts>
#include <optional>
#include <ranges>
#include <string>

#include "purview/purview.hpp"

namespace purview::test {

inline std::string show(bool value) { return value ? "true" : "false"; }
std::string show(std::integral auto value) { return std::to_string(value); }
inline std::string show(PlayerId id) { return show(id.value); }
inline std::string show(IdentityId id) { return show(id.value); }
inline std::string show(RuleSetId id) { return show(id.value); }

/// The shortest text that reads back as the same float.
std::string show(float value);
std::string show(Vec3 point);
std::string show(const Config& config);
std::string show(const Rule& rule);
std::string show(const RuleSet& rule_set);
std::string show(const SpawnOptions& options);
std::string show(const ComponentOptions& options);
std::string show(const RemovePlayerOptions& options);
std::string show(const IdentityInfo& info);
std::string show(const BadEntry& entry);
std::string show(const BatchStatus& status);
/// Only what the settings cannot change.
std::string show(const Stats& stats);
/// Such as "1: despawned [7] exited [9, 8] entered [7]", less the lists that are empty.
std::string show(const PlayerDelta& delta);
/// The deltas, parted by "; ". A refused report shows its code.
std::string show(const Report& report);

template <class T>
std::string show(const std::optional<T>& value) {
    return value ? show(*value) : "none";
}

std::string join(const std::ranges::range auto& values, const char* separator) {
    std::string text;
    for (const auto& value : values) text.append(text.empty() ? "" : separator).append(show(value));
    return text;
}

std::string show(const std::ranges::range auto& values) { return '[' + join(values, ", ") + ']'; }

template <class T>
std::string show(const Result<T>& result) {
    return result.ok() ? show(result.value()) : std::string{to_string(result.code())};
}

}  // namespace purview::test
