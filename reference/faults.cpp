// What the reference refuses.
#include <array>
#include <cmath>

#include "purview/polygon.hpp"
#include "reference/reference.hpp"
#include "reference/rules.hpp"

namespace purview::reference {
namespace {

bool is_coordinate(double value) { return std::isfinite(value) && std::abs(value) <= 1e12; }
bool is_length(double value) { return is_coordinate(value) && value >= 0; }
bool is_size(double value) { return is_coordinate(value) && value > 0; }
bool is_angle(float degrees) { return degrees >= 0 && degrees <= 180; }
bool is_plane(Plane plane) { return plane == Plane::xy || plane == Plane::xz; }
StatusCode unless(bool good, StatusCode fault) { return good ? StatusCode::ok : fault; }

bool is_legal(const NestedRule& nested) {
    const auto* cone = nested.rule->as<ConeRule>();
    if (cone != nullptr && (!is_angle(cone->half_angle) || !is_angle(cone->angle_dead_zone))) return false;
    if (const auto* sight = nested.rule->as<SightRule>()) {
        const auto is_point = [](Vec3 p) { return is_coordinate(p.x) && is_coordinate(p.y) && is_coordinate(p.z); };
        if (!std::ranges::all_of(sight->eyes, is_point) || !std::ranges::all_of(sight->targets, is_point)) return false;
    }
    if (const auto rule = range_of(*nested.rule)) return is_length(rule->distance) && is_length(rule->dead_zone);
    if (const auto* rule = nested.rule->as<VolumeRule>()) return is_length(rule->dead_zone);
    if (const auto* rule = nested.rule->as<CameraRule>()) return is_length(rule->dead_zone);
    if (const auto* rule = nested.rule->as<ReachRule>()) return is_length(rule->dead_zone) && rule->level < 32;
    if (const auto* rule = nested.rule->as<CustomRule>()) return rule->passes != nullptr;
    if (nested.rule->kind() != RuleKind::negation) return true;
    const std::vector inside{*nested.rule};
    return std::ranges::none_of(flatten(inside),
                                [](NestedRule one) { return range_of(*one.rule) || is_shape_rule(*one.rule); });
}

bool are_legal(const std::vector<Tier>& tiers) {
    float last = -1;
    for (const Tier& tier : tiers) {
        if (!is_length(tier.distance) || !is_length(tier.dead_zone) || tier.distance <= last) return false;
        last = tier.distance;
    }
    return true;
}

}  // namespace

void Reference::refuse(std::initializer_list<StatusCode> faults) {
    std::vector<StatusCode> found{faults};
    std::erase(found, StatusCode::ok);
    if (!found.empty()) throw Refusal{found};
}

StatusCode Reference::fault(Vec3 position) {
    return invalid_if(!is_coordinate(position.x) || !is_coordinate(position.y) || !is_coordinate(position.z));
}

StatusCode Reference::fault(const RuleSet& rule_set) {
    const auto is_bad = [](const Pace& pace) { return pace.interval == 0 || pace.weight == 0 || pace.weight > 65'535; };
    return invalid_if(std::ranges::any_of(rule_set.pace, is_bad) ||
                      !std::ranges::all_of(flatten(rule_set.rules), is_legal) || !are_legal(rule_set.tiers) ||
                      (rule_set.cap && !is_length(rule_set.cap->dead_zone)));
}

StatusCode Reference::fault(const Volume& volume) {
    const Vec3 center = std::visit([](const auto& shape) { return shape.center; }, volume);
    if (fault(center) != StatusCode::ok) return fault(center);
    if (const auto* sphere = std::get_if<SphereVolume>(&volume)) return invalid_if(!is_size(sphere->radius));
    const auto& [unused, half, turn] = std::get<BoxVolume>(volume);
    return invalid_if(!std::ranges::all_of(std::array{half.x, half.y, half.z}, is_size) ||
                      !std::ranges::all_of(std::array{turn.x, turn.y, turn.z, turn.w}, is_coordinate) ||
                      turn == Quaternion{0, 0, 0, 0});
}

StatusCode Reference::fault(const ReachNetwork& network) {
    const auto is_simple = [](const Polygon& level) { return check_polygon(level).ok(); };
    return invalid_if(!is_plane(network.plane) || !std::ranges::all_of(network.levels, is_simple));
}

StatusCode Reference::fault(const Surface& surface) {
    const auto [min, max] = surface;
    return invalid_if(!std::ranges::all_of(std::array{min.x, min.y, max.x, max.y}, is_coordinate) || min.x > max.x ||
                      min.y > max.y);
}

StatusCode Reference::fault(const Camera& camera) {
    return invalid_if(!is_size(camera.viewport.x) || !is_size(camera.viewport.y) || !is_plane(camera.plane) ||
                      !is_length(camera.padding) || !is_size(camera.smoothing) || camera.smoothing > 1);
}

StatusCode Reference::fault(const Traffic& traffic) {
    return invalid_if(traffic.weight == 0 || traffic.weight > 65'535 || traffic.rank > 255);
}

StatusCode Reference::facing_fault(std::optional<Vec3> facing) {
    return invalid_if(facing && (fault(*facing) != StatusCode::ok || *facing == Vec3{}));
}

StatusCode Reference::length_fault(float length) { return invalid_if(!is_length(length)); }

StatusCode Reference::size_fault(const RuleSet& rule_set) {
    const std::vector<NestedRule> rules = flatten(rule_set.rules);
    const bool each_fits = std::ranges::all_of(rules, [](NestedRule one) {
        const auto* sight = one.rule->as<SightRule>();
        return one.level <= limits::rule_nesting &&
               (sight == nullptr || std::max(sight->eyes.size(), sight->targets.size()) <= limits::sight_offsets);
    });
    return unless(each_fits && rules.size() <= limits::rules && rule_set.tiers.size() <= limits::tiers &&
                      rule_set.pace.size() <= limits::tiers + 1,
                  StatusCode::limit_exceeded);
}

StatusCode Reference::layer_fault(int layer) { return invalid_if(layer < 0 || layer > 31); }

StatusCode Reference::scale_fault(float scale) { return invalid_if(std::isnan(scale) || scale < 0 || scale > 1024); }

StatusCode Reference::fault(IdentityId id) const { return unless(contains(id), StatusCode::unknown_identity); }

StatusCode Reference::fault(PlayerId player) const { return unless(contains(player), StatusCode::unknown_player); }

StatusCode Reference::fault(RuleSetId id) const { return unless(contains(id), StatusCode::unknown_rule_set); }

}  // namespace purview::reference
