// Rule sets, into the engine and back out.
#include <stdexcept>

#include "bindings/c/boundary.hpp"
#include "bindings/c/callbacks.hpp"
#include "purview/limits.hpp"

using namespace purview;
using namespace purview::c;

namespace {

void check_limit(std::size_t amount, std::size_t limit, const char* what) {
    if (amount <= limit) return;
    throw Error{StatusCode::limit_exceeded,
                "the rule set would pass the limit of " + std::to_string(limit) + " " + what};
}

void pack_callback(purview_rule& packed, const CustomRule& rule) {
    const auto* callback = rule.passes.target<Callback>();
    if (callback == nullptr) throw std::logic_error{"a custom rule has lost its C function"};
    packed.passes = callback->passes;
    packed.context = callback->context;
    packed.complexity = rule.complexity;
}

std::vector<Vec3> read_offsets(const purview_vec3* offsets, std::size_t count, const std::string& name) {
    const auto given = array_as<Vec3>(offsets, count, name);
    check_limit(count, limits::sight_offsets, "eyes or targets in one rule");
    return {given.begin(), given.end()};
}

SightRule read_sight(const purview_rule& rule, Axes axes, const std::string& place) {
    return {.distance = rule.distance,
            .dead_zone = rule.dead_zone,
            .layer_mask = ~rule.ignored_layers,
            .axes = axes,
            .own_anchors = rule.own_anchors != 0,
            .scaled = rule.unscaled == 0,
            .eyes = read_offsets(rule.eyes, rule.eye_count, place + ".eyes"),
            .targets = read_offsets(rule.targets, rule.target_count, place + ".targets"),
            .occluder_mask = ~rule.ignored_occluders,
            .raycast = rule.raycast == nullptr
                           ? Raycast{}
                           : Raycast{RaycastCallback{rule.raycast, rule.context}, rule.is_static != 0}};
}

void pack_sight(Parcel& parcel, purview_rule& packed, const SightRule& rule) {
    packed.eyes = parcel.points(rule.eyes);
    packed.eye_count = rule.eyes.size();
    packed.targets = parcel.points(rule.targets);
    packed.target_count = rule.targets.size();
    packed.ignored_occluders = ~rule.occluder_mask;
    if (const auto* callback = rule.raycast.cast.target<RaycastCallback>()) {
        packed.raycast = callback->cast;
        packed.context = callback->context;
        packed.is_static = static_cast<std::uint32_t>(rule.raycast.is_static);
    }
}

// NOLINTBEGIN(misc-no-recursion): bounded by `limits::rule_nesting`

/// Holds to the engine's limits as it goes, since pointers can make a cycle or name one rule many times.
class RuleReader {
public:
    std::vector<Rule> read_list(const purview_rule* const* rules, std::size_t count, const std::string& name,
                                std::size_t level) {
        return read_structs(rules, count, name, [&](const purview_rule& rule, const std::string& place) -> Rule {
            check_limit(++count_, limits::rules, "rules");
            check_limit(level, limits::rule_nesting, "levels of rules");
            return read_rule(rule, place, level);
        });
    }

private:
    Rule read_rule(const purview_rule& rule, const std::string& place, std::size_t level) {
        const auto parts = [&] { return read_list(rule.rules, rule.rule_count, place + ".rules", level + 1); };
        const LayerMask layers = ~rule.ignored_layers;
        const auto axes = [&] { return read_enum(rule.axes, Axes::xy, place + ".axes"); };
        const bool own = rule.own_anchors != 0, scaled = rule.unscaled == 0;
        switch (read_enum(rule.kind, RuleKind::sight, place + ".kind")) {
            case RuleKind::always: return AlwaysRule{};
            case RuleKind::never: return NeverRule{};
            case RuleKind::distance: return DistanceRule{rule.distance, rule.dead_zone, layers, axes(), own, scaled};
            case RuleKind::cone:
                return ConeRule{.distance = rule.distance,
                                .dead_zone = rule.dead_zone,
                                .layer_mask = layers,
                                .axes = axes(),
                                .own_anchors = own,
                                .scaled = scaled,
                                .half_angle = rule.half_angle,
                                .angle_dead_zone = rule.angle_dead_zone};
            case RuleKind::sight: return read_sight(rule, axes(), place);
            case RuleKind::same_space: return SameSpaceRule{};
            case RuleKind::same_group: return SameGroupRule{};
            case RuleKind::in_group: return InGroupRule{GroupId{rule.group}};
            case RuleKind::all_of: return AllOfRule{parts()};
            case RuleKind::any_of: return AnyOfRule{parts()};
            case RuleKind::volume: return VolumeRule{rule.dead_zone, layers, own};
            case RuleKind::reach: return ReachRule{rule.level, rule.dead_zone, layers, own};
            case RuleKind::camera: return CameraRule{rule.dead_zone, layers};
            case RuleKind::custom:
                if (rule.passes == nullptr) refuse(place + ".passes", "is null");
                return CustomRule{Callback{rule.passes, rule.context}, rule.complexity};
            case RuleKind::negation: break;
        }
        if (rule.rule_count != 1)
            refuse(place + ".rule_count", "is " + std::to_string(rule.rule_count) + ", but `not` takes one rule");
        return NotRule{parts().front()};
    }

    std::size_t count_ = 0;
};

const purview_rule* const* pack_rules(Parcel& parcel, std::span<const Rule> rules);

purview_rule pack_rule(Parcel& parcel, const Rule& rule) {
    purview_rule packed{};
    packed.struct_size = sizeof packed;
    packed.kind = static_cast<purview_rule_kind>(rule.kind());
    const auto pack_parts = [&](std::span<const Rule> parts) {
        packed.rules = pack_rules(parcel, parts);
        packed.rule_count = parts.size();
    };
    const auto pack_spatial = [&](const auto& fields) {
        packed.dead_zone = fields.dead_zone;
        packed.ignored_layers = ~fields.layer_mask;
        if constexpr (requires { fields.own_anchors; })
            packed.own_anchors = static_cast<purview_flag>(fields.own_anchors);
    };
    const auto pack_range = [&](const auto& fields) {
        pack_spatial(fields);
        packed.distance = fields.distance;
        packed.axes = static_cast<purview_axes>(fields.axes);
        packed.unscaled = static_cast<purview_flag>(!fields.scaled);
    };
    switch (rule.kind()) {
        case RuleKind::always:
        case RuleKind::never:
        case RuleKind::same_space:
        case RuleKind::same_group: break;
        case RuleKind::in_group: packed.group = rule.as<InGroupRule>()->group.value; break;
        case RuleKind::all_of: pack_parts(rule.as<AllOfRule>()->rules); break;
        case RuleKind::any_of: pack_parts(rule.as<AnyOfRule>()->rules); break;
        case RuleKind::negation: pack_parts({&rule.as<NotRule>()->rule, 1}); break;
        case RuleKind::custom: pack_callback(packed, *rule.as<CustomRule>()); break;
        case RuleKind::volume: pack_spatial(*rule.as<VolumeRule>()); break;
        case RuleKind::camera: pack_spatial(*rule.as<CameraRule>()); break;
        case RuleKind::reach:
            pack_spatial(*rule.as<ReachRule>());
            packed.level = rule.as<ReachRule>()->level;
            break;
        case RuleKind::distance: pack_range(*rule.as<DistanceRule>()); break;
        case RuleKind::sight:
            pack_range(*rule.as<SightRule>());
            pack_sight(parcel, packed, *rule.as<SightRule>());
            break;
        case RuleKind::cone:
            pack_range(*rule.as<ConeRule>());
            packed.half_angle = rule.as<ConeRule>()->half_angle;
            packed.angle_dead_zone = rule.as<ConeRule>()->angle_dead_zone;
            break;
    }
    return packed;
}

const purview_rule* const* pack_rules(Parcel& parcel, std::span<const Rule> rules) {
    return parcel.pointers(rules, [&](const Rule& rule) { return pack_rule(parcel, rule); });
}

// NOLINTEND(misc-no-recursion)

RuleSet read_rule_set(const purview_rule_set* rule_set) {
    const auto given = read_struct(rule_set, "rule_set");
    const auto tiers = array_as<Tier>(given.tiers, given.tier_count, "tiers");
    const auto pace = array_as<Pace>(given.pace, given.pace_count, "pace");
    return {.rules = RuleReader{}.read_list(given.rules, given.rule_count, "rules", 1),
            .children_inherit = !given.not_inherited,
            .linger = given.linger,
            .tiers = {tiers.begin(), tiers.end()},
            .own_tiers = given.own_tiers != 0,
            .scale_tiers = given.scale_tiers != 0,
            .cap = given.cap == nullptr ? std::nullopt : std::optional{Cap{given.cap->count, given.cap->dead_zone}},
            .pace = {pace.begin(), pace.end()}};
}

purview_rule_set pack_rule_set(Parcel& parcel, const RuleSet& rule_set) {
    return {
        .struct_size = sizeof(purview_rule_set),
        .rules = pack_rules(parcel, rule_set.rules),
        .rule_count = rule_set.rules.size(),
        .tiers = parcel.array(rule_set.tiers, [](Tier tier) { return purview_tier{tier.distance, tier.dead_zone}; }),
        .tier_count = rule_set.tiers.size(),
        .linger = rule_set.linger,
        .not_inherited = !rule_set.children_inherit,
        .own_tiers = static_cast<purview_flag>(rule_set.own_tiers),
        .scale_tiers = static_cast<purview_flag>(rule_set.scale_tiers),
        .cap = rule_set.cap ? parcel.one(purview_cap{rule_set.cap->count, rule_set.cap->dead_zone}) : nullptr,
        .pace = parcel.array(rule_set.pace, [](Pace pace) { return purview_pace{pace.interval, pace.weight}; }),
        .pace_count = rule_set.pace.size()};
}

}  // namespace

purview_status purview_add_rule_set(purview_engine* engine, const purview_rule_set* rule_set, purview_rule_set_id* id) {
    return guard([&] {
        required(id, "id") = PURVIEW_NO_RULE_SET;
        *id = engine_of(engine).add_rule_set(read_rule_set(rule_set)).value().value;
        return Status{};
    });
}

purview_status purview_redefine_rule_set(purview_engine* engine, purview_rule_set_id id,
                                         const purview_rule_set* rule_set) {
    return guard([&] { return engine_of(engine).redefine_rule_set(RuleSetId{id}, read_rule_set(rule_set)); });
}

purview_status purview_remove_rule_set(purview_engine* engine, purview_rule_set_id id) {
    return guard([&] { return engine_of(engine).remove_rule_set(RuleSetId{id}); });
}

purview_status purview_get_rule_set(const purview_engine* engine, purview_rule_set_id id, purview_rule_set** rule_set) {
    return guard_result(rule_set, [&] { return engine_of(engine).rule_set(RuleSetId{id}); }, pack_rule_set);
}

purview_status purview_rule_sets(const purview_engine* engine, purview_ids** ids) {
    return guard_result(
        ids, [&] { return engine_of(engine).rule_sets(); },
        [](Parcel& parcel, const std::vector<RuleSetId>& all) {
            return purview_ids{parcel.array(all, [](RuleSetId id) { return std::uint64_t{id.value}; }), all.size()};
        });
}

purview_status purview_set_default_rule_set(purview_engine* engine, purview_rule_set_id id) {
    return guard([&] { return engine_of(engine).set_default_rule_set(read_rule_set_id(id)); });
}

purview_status purview_get_default_rule_set(const purview_engine* engine, purview_rule_set_id* id) {
    return guard_answer(id, [&] { return pack(engine_of(engine).default_rule_set()); });
}
