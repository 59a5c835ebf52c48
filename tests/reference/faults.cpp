// What the reference refuses.
#include <cmath>

#include "tests/reference/reference.hpp"

namespace purview::test {
namespace {

bool is_coordinate(double value) { return std::isfinite(value) && std::abs(value) <= 1e12; }
bool is_length(double value) { return is_coordinate(value) && value >= 0; }
StatusCode unless(bool good, StatusCode fault) { return good ? StatusCode::ok : fault; }

}  // namespace

void Reference::refuse(std::initializer_list<StatusCode> faults) {
    std::vector<StatusCode> found{faults};
    std::erase(found, StatusCode::ok);
    if (!found.empty()) throw Refusal{found};
}

StatusCode Reference::fault(Vec3 position) {
    return unless(is_coordinate(position.x) && is_coordinate(position.y) && is_coordinate(position.z),
                  StatusCode::invalid_argument);
}

StatusCode Reference::fault(const RuleSet& rule_set) {
    const auto is_legal = [](const Rule& rule) {
        const auto* distance = rule.as<DistanceRule>();
        return distance == nullptr || (is_length(distance->distance) && is_length(distance->dead_zone));
    };
    return unless(std::ranges::all_of(rule_set.rules, is_legal), StatusCode::invalid_argument);
}

StatusCode Reference::layer_fault(int layer) { return unless(0 <= layer && layer <= 31, StatusCode::invalid_argument); }

StatusCode Reference::fault(IdentityId id) const { return unless(contains(id), StatusCode::unknown_identity); }

StatusCode Reference::fault(PlayerId player) const { return unless(contains(player), StatusCode::unknown_player); }

StatusCode Reference::fault(RuleSetId id) const {
    return unless(rule_sets_.contains(id), StatusCode::unknown_rule_set);
}

StatusCode Reference::fault(const std::vector<PlayerId>& list) const {
    return unless(std::ranges::all_of(list, [&](PlayerId player) { return contains(player); }),
                  StatusCode::unknown_player);
}

}  // namespace purview::test
