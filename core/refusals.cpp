#include "core/refusals.hpp"

#include <array>
#include <charconv>
#include <string>

namespace purview::detail {
namespace {

template <class Id>
std::string words_for(Id id) {
    return name(id);
}
std::string words_for(std::pair<PlayerId, ViewpointId> viewpoint) {
    return name(viewpoint.first) + ", viewpoint " + std::to_string(viewpoint.second.value);
}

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

Status check_rule(const ConeRule& rule, const std::string& place) {
    for (const auto& [what, angle] :
         {std::pair{"half angle", rule.half_angle}, {"angle dead zone", rule.angle_dead_zone}}) {
        if (std::isnan(angle) || angle < 0 || angle > 180)
            return invalid(place + ": " + what + " is " + text(angle) + ", but must be from 0 to 180");
    }
    return check_rule(range_of(rule), place);
}

Status check_rule(const SightRule& rule, const std::string& place) {
    for (const auto& [what, offsets] : {std::pair{"eyes", &rule.eyes}, {"targets", &rule.targets}}) {
        if (offsets->size() > limits::sight_offsets) return past_limit(place, limits::sight_offsets, what);
        for (const Vec3 offset : *offsets) {
            if (!is_legal(offset)) return check_point(place + ": one of its " + what, offset);
        }
    }
    return check_rule(range_of(rule), place);
}

template <class ShapeRule>
Status check_rule(const ShapeRule& rule, const std::string& place) {
    if constexpr (ShapeRule::kind == RuleKind::reach) {
        if (rule.level >= limits::levels) {
            return invalid(place + ": level " + std::to_string(rule.level) + " is outside 0 to " +
                           std::to_string(limits::levels - 1));
        }
    }
    return check_length(place + ": dead zone", rule.dead_zone);
}

/// Checks rules from the outside in, so that it stops at a limit however deep they go.
class RuleChecker {
public:
    Status check(std::span<const Rule> rules, const std::string& outer, std::size_t level, bool negated) {
        for (std::size_t index = 0; index < rules.size(); ++index) {
            const Rule& rule = rules[index];
            const std::string place = outer.ends_with("rule") ? outer : outer + "[" + std::to_string(index) + "]";
            if (++count_ > limits::rules) return past_limit("the rule set", limits::rules, "rules");
            if (level > limits::rule_nesting)
                return past_limit("the rule set", limits::rule_nesting, "levels of rules");
            if (Status status = check_one(rule, place, negated); !status.ok()) return status;
            const bool negates = negated || rule.kind() == RuleKind::negation;
            if (Status status = check(parts_of(rule), place + (rule.kind() == RuleKind::negation ? ".rule" : ".rules"),
                                      level + 1, negates);
                !status.ok())
                return status;
        }
        return {};
    }

private:
    static Status check_one(const Rule& rule, const std::string& place, bool negated) {
        const auto check_geometric = [&](const auto& fields, const char* kind) {
            return negated ? invalid(place + ": a " + kind + " rule cannot stand under `not`")
                           : check_rule(fields, place);
        };
        if (const auto* distance = rule.as<DistanceRule>()) return check_geometric(*distance, "distance");
        if (const auto* cone = rule.as<ConeRule>()) return check_geometric(*cone, "cone");
        if (const auto* sight = rule.as<SightRule>()) return check_geometric(*sight, "sight");
        if (const auto* volume = rule.as<VolumeRule>()) return check_geometric(*volume, "volume");
        if (const auto* reach = rule.as<ReachRule>()) return check_geometric(*reach, "reach");
        if (const auto* camera = rule.as<CameraRule>()) return check_geometric(*camera, "camera");
        const auto* custom = rule.as<CustomRule>();
        return custom != nullptr && !custom->passes ? invalid(place + ": the custom rule has no function") : Status{};
    }

    std::size_t count_ = 0;
};

Status check_tiers(std::span<const Tier> tiers) {
    if (tiers.size() > limits::tiers) return past_limit("the rule set", limits::tiers, "tiers");
    for (std::size_t index = 0; index < tiers.size(); ++index) {
        const std::string place = "tiers[" + std::to_string(index) + "]";
        const DistanceRule range{.distance = tiers[index].distance, .dead_zone = tiers[index].dead_zone};
        if (Status status = check_rule(range, place); !status.ok()) return status;
        if (index > 0 && tiers[index].distance <= tiers[index - 1].distance) {
            return invalid(place + ": distance " + text(tiers[index].distance) +
                           " must be greater than the one before");
        }
    }
    return {};
}

template <class Id>
Status check_position_of(Id id, Vec3 position) {
    return is_legal(position) ? Status{} : check_point(words_for(id) + ": position", position);
}

template <class Id>
Status check_facing_of(Id id, Vec3 facing) {
    if (is_facing(facing)) return {};
    return invalid(words_for(id) + ": facing (" + text(facing.x) + ", " + text(facing.y) + ", " + text(facing.z) +
                   ") must be finite, within 1e12 on each axis, and not 0");
}

template <class Id>
Status check_layer_of(Id id, int layer) {
    if (layer >= 0 && layer < limits::layers) return {};
    return invalid(words_for(id) + ": layer " + std::to_string(layer) + " is outside 0 to 31");
}

template <class Id>
Status check_scale_of(Id id, float scale) {
    if (scale >= 0 && scale <= limits::range_scale) return {};
    return invalid(name(id) + ": range scale " + text(scale) + " is outside 0 to " + text(limits::range_scale));
}

}  // namespace

std::string text(float number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string name(IdentityId id) { return "identity " + std::to_string(id.value); }
std::string name(PlayerId id) { return "player " + std::to_string(id.value); }
std::string name(GroupId id) { return "group " + std::to_string(id.value); }
std::string name(MeshId id) { return "mesh " + std::to_string(id.value); }
std::string name(OccluderId id) { return "occluder " + std::to_string(id.value); }

Status invalid(std::string message) { return Status{StatusCode::invalid_argument, std::move(message)}; }

Status check_point(const std::string& what, Vec3 point) {
    if (is_legal(point)) return {};
    return invalid(what + " (" + text(point.x) + ", " + text(point.y) + ", " + text(point.z) +
                   ") must be finite and within 1e12 on each axis");
}

std::span<const Rule> parts_of(const Rule& rule) {
    if (const auto* all = rule.as<AllOfRule>()) return all->rules;
    if (const auto* any = rule.as<AnyOfRule>()) return any->rules;
    if (const auto* negation = rule.as<NotRule>()) return {&negation->rule, 1};
    return {};
}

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

Status needs_parent(IdentityId id) {
    return invalid(name(id) + ": follows_parent, survives_parent and reveals_ancestors need a parent");
}

Status uneven_batch(std::size_t ids, std::size_t values, std::string_view what) {
    return invalid("a batch has " + std::to_string(ids) + " ids but " + std::to_string(values) + " " +
                   std::string{what});
}

BatchStatus skipped(std::vector<BadEntry> bad, std::size_t entries, std::string_view what, const Status& cause) {
    std::string message = "skipped " + std::to_string(bad.size()) + " of " + std::to_string(entries) + " " +
                          std::string{what} + "; entry " + std::to_string(bad.front().index) + ": " +
                          std::string{cause.message()};
    return {Status{cause.code(), std::move(message)}, std::move(bad)};
}

Status busy() { return Status{StatusCode::busy, "a custom rule may only read what was set"}; }

Status check_position(IdentityId id, Vec3 position) { return check_position_of(id, position); }
Status check_facing(IdentityId id, Vec3 facing) { return check_facing_of(id, facing); }
Status check_layer(IdentityId id, int layer) { return check_layer_of(id, layer); }
Status check_scale(IdentityId id, float scale) { return check_scale_of(id, scale); }
Status check_scale(PlayerId id, float scale) { return check_scale_of(id, scale); }

Status check_viewpoint(PlayerId id, ViewpointId viewpoint_id, const Viewpoint& viewpoint) {
    const std::pair both{id, viewpoint_id};
    if (Status status = check_position_of(both, viewpoint.position); !status.ok()) return status;
    if (viewpoint.facing && !is_facing(*viewpoint.facing)) return check_facing_of(both, *viewpoint.facing);
    return check_layer_of(both, viewpoint.layer);
}

Status check_options(PlayerId id, const AddPlayerOptions& options) {
    return options.paused && !options.seen.empty() ? invalid(name(id) + ": a paused player cannot have seen anything")
                                                   : Status{};
}

Status check_options(IdentityId id, const WhitelistOptions& options) {
    return options.ticks == 0U ? invalid(name(id) + ": a whitelist entry must last at least 1 tick") : Status{};
}

Status check_traffic(IdentityId id, const Traffic& traffic) {
    if (traffic.weight < 1 || traffic.weight > limits::weight)
        return invalid(name(id) + ": a weight must be from 1 to 65535, not " + std::to_string(traffic.weight));
    if (traffic.rank > limits::rank)
        return invalid(name(id) + ": a rank must be from 0 to 255, not " + std::to_string(traffic.rank));
    return {};
}

Status check_focus(IdentityId id, std::uint32_t focus) {
    if (focus >= 1 && focus <= limits::focus) return {};
    return invalid(name(id) + ": a focus must be from 1 to 255, not " + std::to_string(focus));
}

Status check_rule_set(const RuleSet& rule_set) {
    if (Status status = RuleChecker{}.check(rule_set.rules, "rules", 1, false); !status.ok()) return status;
    if (Status status = check_tiers(rule_set.tiers); !status.ok()) return status;
    if (rule_set.pace.size() > limits::tiers + 1) return past_limit("the rule set", limits::tiers + 1, "paces");
    for (std::size_t tier = 0; tier < rule_set.pace.size(); ++tier) {
        const auto [interval, weight] = rule_set.pace[tier];
        const std::string which = "pace[" + std::to_string(tier) + "]: ";
        if (interval == 0) return invalid(which + "an interval must be at least 1 tick");
        if (weight < 1 || weight > limits::weight)
            return invalid(which + "a weight must be from 1 to 65535, not " + std::to_string(weight));
    }
    return check_length("cap: dead zone", rule_set.cap.value_or(Cap{}).dead_zone);
}

Status check_config(const Config& config) {
    if (config.threads > limits::threads) {
        return past_limit("a thread count of " + std::to_string(config.threads), limits::threads, "threads");
    }
    if (config.broadphase > Broadphase::kdtree) return invalid("the broadphase must be automatic, grid or kdtree");
    if ((config.allocator.allocate == nullptr) != (config.allocator.deallocate == nullptr))
        return invalid("an allocator needs both of its functions");
    return check_length("the cell size", config.cell_size);
}

}  // namespace purview::detail
