#include "core/refusals.hpp"

#include <array>
#include <charconv>
#include <string>

namespace purview::detail {
namespace {

std::string name(IdentityId id) { return "identity " + std::to_string(id.value); }
std::string name(PlayerId id) { return "player " + std::to_string(id.value); }

std::string text(float number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

Status invalid(std::string message) { return Status{StatusCode::invalid_argument, std::move(message)}; }

Status check_length(const std::string& what, float length) {
    if (length >= 0 && is_legal(length)) return {};
    return invalid(what + " is " + text(length) + ", but must be from 0 to 1e12");
}

Status check_rule(const DistanceRule& rule, const std::string& place) {
    if (Status status = check_length(place + ": distance", rule.distance); !status.ok()) return status;
    if (Status status = check_length(place + ": dead zone", rule.dead_zone); !status.ok()) return status;
    if (rule.axes > Axes::xy) return invalid(place + ": axes must be xyz, xz or xy");
    return {};
}

}  // namespace

Status unknown(IdentityId id) { return Status{StatusCode::unknown_identity, name(id) + " does not exist"}; }
Status unknown(PlayerId id) { return Status{StatusCode::unknown_player, name(id) + " does not exist"}; }
Status unknown(RuleSetId id) {
    return Status{StatusCode::unknown_rule_set, "rule set " + std::to_string(id.value) + " does not exist"};
}

Status duplicate(IdentityId id) { return Status{StatusCode::duplicate_id, name(id) + " exists already"}; }
Status duplicate(PlayerId id) { return Status{StatusCode::duplicate_id, name(id) + " exists already"}; }

Status cycle(IdentityId child, IdentityId parent) {
    return Status{StatusCode::hierarchy_cycle,
                  name(parent) + " cannot be the parent of " + name(child) + ": it is that object or lies below it"};
}

Status past_limit(std::string_view subject, std::size_t limit, std::string_view what) {
    return Status{StatusCode::limit_exceeded,
                  std::string{subject} + " would pass the limit of " + std::to_string(limit) + " " + std::string{what}};
}
Status past_limit(IdentityId id, std::size_t limit, std::string_view what) { return past_limit(name(id), limit, what); }
Status past_limit(PlayerId id, std::size_t limit, std::string_view what) { return past_limit(name(id), limit, what); }

Status check_position(IdentityId id, Vec3 position) {
    if (is_legal(position)) return {};
    return invalid(name(id) + ": position (" + text(position.x) + ", " + text(position.y) + ", " + text(position.z) +
                   ") must be finite and within 1e12 on each axis");
}

Status check_layer(IdentityId id, int layer) {
    if (layer >= 0 && layer < limits::layers) return {};
    return invalid(name(id) + ": layer " + std::to_string(layer) + " is outside 0 to 31");
}

Status check_rule_set(const RuleSet& rule_set) {
    if (rule_set.rules.size() > limits::rules) return past_limit("the rule set", limits::rules, "rules");
    for (std::size_t index = 0; index < rule_set.rules.size(); ++index) {
        const auto* rule = rule_set.rules[index].as<DistanceRule>();
        if (rule == nullptr) continue;
        if (Status status = check_rule(*rule, "rules[" + std::to_string(index) + "]"); !status.ok()) return status;
    }
    return {};
}

Status check_config(const Config& config) {
    if (config.threads > limits::threads) {
        return past_limit("a thread count of " + std::to_string(config.threads), limits::threads, "threads");
    }
    if (config.broadphase > Broadphase::kdtree) return invalid("the broadphase must be automatic, grid or kdtree");
    return check_length("the cell size", config.cell_size);
}

}  // namespace purview::detail
