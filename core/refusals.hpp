// The checks on arguments, and the words of each refusal.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "purview/ids.hpp"
#include "purview/limits.hpp"
#include "purview/options.hpp"
#include "purview/rules.hpp"
#include "purview/shapes.hpp"
#include "purview/status.hpp"

namespace purview::detail {

/// The shortest digits that give the number back.
std::string text(float number);

/// Such as "identity 7".
std::string name(IdentityId id);
std::string name(PlayerId id);
std::string name(GroupId id);
std::string name(MeshId id);
std::string name(OccluderId id);

Status invalid(std::string message);
Status unknown(IdentityId id);
Status unknown(PlayerId id);
Status unknown(RuleSetId id);
Status duplicate(IdentityId id);
Status duplicate(PlayerId id);
Status cycle(IdentityId child, IdentityId parent);
Status needs_parent(IdentityId id);
/// `what` is what the batch gives for each id, such as "positions".
Status uneven_batch(std::size_t ids, std::size_t values, std::string_view what);
/// `bad` is not empty, and `cause` is about its first.
BatchStatus skipped(std::vector<BadEntry> bad, std::size_t entries, std::string_view what, const Status& cause);
Status busy();
/// `what` completes "... would pass the limit of 4096".
Status past_limit(std::string_view subject, std::size_t limit, std::string_view what);
Status past_limit(IdentityId id, std::size_t limit, std::string_view what);
Status past_limit(PlayerId id, std::size_t limit, std::string_view what);

/// False for NaN too. The limit rounds down to a float, so no legal float is lost.
inline bool is_legal(float coordinate) { return std::abs(coordinate) <= static_cast<float>(limits::coordinate); }
inline bool is_legal(Vec3 point) { return is_legal(point.x) && is_legal(point.y) && is_legal(point.z); }

inline bool is_facing(Vec3 vector) { return is_legal(vector) && vector != Vec3{}; }

/// The part of a cone or a sight rule that is a distance rule.
template <class Kind>
constexpr DistanceRule range_of(const Kind& rule) {
    return {rule.distance, rule.dead_zone, rule.layer_mask, rule.axes, rule.own_anchors, rule.scaled};
}

/// The rules directly inside a rule.
std::span<const Rule> parts_of(const Rule& rule);

/// `what` is such as "mesh 1: vertex 2".
Status check_point(const std::string& what, Vec3 point);
Status check_position(IdentityId id, Vec3 position);
Status check_facing(IdentityId id, Vec3 facing);
Status check_layer(IdentityId id, int layer);
Status check_scale(IdentityId id, float scale);
Status check_scale(PlayerId id, float scale);
Status check_viewpoint(PlayerId id, ViewpointId viewpoint_id, const Viewpoint& viewpoint);
Status check_options(PlayerId id, const AddPlayerOptions& options);
Status check_options(IdentityId id, const WhitelistOptions& options);
Status check_rule_set(const RuleSet& rule_set);
Status check_traffic(IdentityId id, const Traffic& traffic);
Status check_focus(IdentityId id, std::uint32_t focus);
Status check_config(const Config& config);
Status check_volumes(IdentityId id, std::span<const Volume> volumes);
Status check_network(IdentityId id, const ReachNetwork& network);
Status check_surface(IdentityId id, const Surface& surface);
Status check_camera(GroupId id, const Camera& camera);
Status check_sphere_query(Vec3 center, float radius);
Status check_box(const char* call, Vec3 min, Vec3 max);
Status check_nearest_query(Vec3 point);

}  // namespace purview::detail
