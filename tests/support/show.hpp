// The public types as text. Two values are equal if their texts are, so tests compare and print the same thing.
#pragma once

#include <concepts>
#include <optional>
#include <ranges>
#include <string>
#include <utility>

#include "purview/occluders.hpp"
#include "purview/purview.hpp"

namespace purview::test {

inline std::string show(bool value) { return value ? "true" : "false"; }
std::string show(std::integral auto value) { return std::to_string(value); }
inline std::string show(const std::string& text) { return '"' + text + '"'; }
inline std::string show(PlayerId id) { return show(id.value); }
inline std::string show(IdentityId id) { return show(id.value); }
inline std::string show(RuleSetId id) { return show(id.value); }
inline std::string show(SpaceId id) { return show(id.value); }
inline std::string show(GroupId id) { return show(id.value); }
inline std::string show(ViewpointId id) { return show(id.value); }
inline std::string show(NetworkId id) { return show(id.value); }
inline std::string show(MeshId id) { return show(id.value); }
inline std::string show(OccluderId id) { return show(id.value); }
inline std::string show(Reason reason) { return std::string{to_string(reason)}; }

/// The shortest text that reads back as the same float.
std::string show(float value);
std::string show(Vec3 point);
std::string show(const Config& config);
std::string show(const Rule& rule);
std::string show(const Tier& tier);
std::string show(const Cap& cap);
std::string show(const Pace& pace);
std::string show(const Traffic& traffic);
std::string show(const Bandwidth& bandwidth);
std::string show(const UpdateState& state);
/// Such as "7 since 3".
std::string show(const Update& update);
std::string show(const RuleSet& rule_set);
std::string show(const ParentOptions& options);
std::string show(const ReportOptions& options);
std::string show(const Viewpoint& viewpoint);
std::string show(const std::pair<ViewpointId, Viewpoint>& named);
std::string show(Vec2 point);
std::string show(Plane plane);
std::string show(const Volume& volume);
std::string show(const ReachNetwork& network);
std::string show(const std::pair<NetworkId, ReachNetwork>& named);
std::string show(const Surface& surface);
std::string show(const ShapeInfo& info);
std::string show(const Camera& camera);
std::string show(const CameraFrame& frame);
std::string show(const IdentityInfo& info);
std::string show(const PlayerInfo& info);
std::string show(const GroupInfo& info);
std::string show(const Mesh& mesh);
std::string show(const Occluder& occluder);
std::string show(const BlockedRay& ray);
std::string show(const NearestAnchor& anchor);
/// All but the sentence.
std::string show(const Explanation& explanation);
std::string show(const BadEntry& entry);
std::string show(const BatchStatus& status);
/// Only what the settings cannot change.
std::string show(const Stats& stats);
std::string show(const TierChange& change);
std::string show(const ParentChange& change);
/// Such as "1: despawned [7] exited [9, 8] entered [7] tiers [7: 2] appeared [7] vanished [7, 8] reparented
/// [6: none]", less the lists that are empty.
std::string show(const PlayerDelta& delta);
/// The deltas, then such as "woke [7]" and "slept [8]", parted by "; ".
std::string show_events(const Report& report);
/// Its code unless that is `ok`, and its events.
std::string show(const Report& report);

template <class T>
std::string show(const std::optional<T>& value) {
    return value ? show(*value) : "none";
}

std::string show(const std::ranges::range auto& values);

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
