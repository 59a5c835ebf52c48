// Random rules and rule sets.
#include <utility>

#include "tests/sequences/picker.hpp"

namespace purview::test {

LayerMask Picker::layer_mask() { return chance(0.2) ? one_of<LayerMask>({0, 1, 2, 0b101, 0x80000001}) : all_layers; }

DistanceRule Picker::distance_rule() {
    DistanceRule rule{.distance = one_of({30.0F, 30.0F, 10.0F, 21.7F, 55.0F}),
                      .dead_zone = one_of({5.0F, 5.0F, 0.0F, 12.3F})};
    if (chance(0.08)) rule.distance = one_of({0.0F, 1e-3F, 2.0F, 200.0F});
    if (is_small() && chance(0.06)) rule.*one_of({&DistanceRule::distance, &DistanceRule::dead_zone}) = farthest;
    rule.layer_mask = layer_mask();
    if (chance(0.3)) rule.axes = one_of({Axes::xz, Axes::xy});
    rule.own_anchors = chance(Feature::own_anchors, 0.4);
    rule.scaled = !chance(Feature::unscaled_rules, 0.4);
    return rule;
}

ConeRule Picker::cone_rule() {
    const auto [distance, dead_zone, layers, axes, own_anchors, scaled] = distance_rule();
    ConeRule rule{distance, dead_zone, layers, axes, own_anchors, scaled};
    rule.half_angle = one_of({45.0F, 45.0F, 60.0F, 90.0F, 90.0F, 12.5F, 135.0F, 170.0F, 180.0F, 0.0F});
    rule.angle_dead_zone = one_of({0.0F, 0.0F, 10.0F, 30.0F, 45.0F, 180.0F});
    if (blunder()) {
        const float bad = one_of({-1e-3F, 180.001F, wild_number()});
        rule.*one_of({&ConeRule::half_angle, &ConeRule::angle_dead_zone}) = bad;
    }
    return rule;
}

Rule Picker::range_rule() {
    if (chance(Feature::occluders, 0.7) || chance(Feature::raycasts, 0.6)) return sight_rule();
    return chance(Feature::cones, 0.6) ? Rule{cone_rule()} : Rule{distance_rule()};
}

Rule Picker::shape_rule() {
    float dead_zone = chance(0.9) ? one_of({5.0F, 5.0F, 0.0F, 12.3F}) : shape_size();
    if (blunder()) dead_zone = bad_size();
    const LayerMask layers = layer_mask();
    const bool own_anchors = chance(Feature::own_anchors, 0.4);
    for (;;) {
        if (chance(Feature::volumes, 0.2)) return VolumeRule{dead_zone, layers, own_anchors};
        if (chance(Feature::reach, 0.25)) return ReachRule{level(), dead_zone, layers, own_anchors};
        if (chance(Feature::cameras, 0.3)) return CameraRule{dead_zone, layers};
    }
}

CustomRule Picker::custom_rule() {
    const Whim whim{.weather = &weather_,
                    .salt = below(1'000),
                    .passing = one_of({10U, 50U, 85U}),
                    .throwing = is_small() ? one_of({0U, 0U, 0U, 2U, 20U}) : one_of({0U, 0U, 1U})};
    return {.passes = whim, .complexity = one_of({0U, 0U, 1U, 5U})};
}

Rule Picker::bad_rule() {
    if (chance(Feature::custom_rules, 0.3)) return CustomRule{};
    if (chance(Feature::cones, 0.3)) return NotRule{cone_rule()};
    if (chance(Feature::occluders, 0.3)) return NotRule{sight_rule()};
    if (uses_shapes() && chance(0.3)) return NotRule{AllOfRule{{shape_rule()}}};
    if (chance(Feature::combining, 0.3)) return NotRule{AnyOfRule{{NeverRule{}, distance_rule()}}};
    if (chance(Feature::combining, 0.2)) return AllOfRule{std::vector<Rule>(limits::rules, AlwaysRule{})};
    if (chance(Feature::combining, 0.2)) {
        Rule nested = NeverRule{};
        for (std::size_t level = 0; level < limits::rule_nesting; ++level) nested = NotRule{nested};
        return nested;
    }
    return chance(0.5) ? DistanceRule{.distance = wild_number()} : DistanceRule{.dead_zone = -1};
}

Rule Picker::rule(int levels, bool may_measure) {
    if (blunder()) return bad_rule();
    if (levels > 0 && chance(Feature::combining, 0.4)) return combination(levels - 1, may_measure);
    if (chance(Feature::groups, 0.35)) return chance(0.6) ? Rule{SameGroupRule{}} : Rule{InGroupRule{group()}};
    if (chance(Feature::custom_rules, 0.25)) return custom_rule();
    if (chance(Feature::spaces, 0.2)) return SameSpaceRule{};
    if (may_measure && uses_shapes() && chance(0.55)) return shape_rule();
    if (may_measure && chance(0.75)) return range_rule();
    return chance(0.5) ? Rule{AlwaysRule{}} : Rule{NeverRule{}};
}

Rule Picker::combination(int levels, bool may_measure) {
    if (chance(0.3)) return NotRule{rule(levels, false)};
    std::vector<Rule> parts;
    for (int count = one_of({0, 1, 2, 2, 2, 2, 3}); count > 0; --count) parts.push_back(rule(levels, may_measure));
    return chance(0.6) ? Rule{AllOfRule{std::move(parts)}} : Rule{AnyOfRule{std::move(parts)}};
}

std::vector<Tier> Picker::tiers() {
    const double share = one_of({0.2, 0.4, 0.4, 0.8});
    std::vector<Tier> made;
    for (const float distance : {0.0F, 4.5F, 10.0F, 15.0F, 21.7F, 30.0F, 55.0F, 400.0F}) {
        if (chance(share)) made.push_back({distance, one_of({0.0F, 5.0F, 5.0F, 12.3F, 40.0F})});
    }
    if (blunder()) made.push_back(one_of<Tier>({{10, 0}, {wild_number(), 0}, {500, -1}}));
    return made;
}

Cap Picker::cap() {
    Cap made{one_of({0U, 1U, 1U, 2U, 2U, 3U, 5U, 20U, 70U, ~0U}), one_of({0.0F, 0.0F, 5.0F, 5.0F, 12.3F, farthest})};
    if (blunder()) made.dead_zone = one_of({-1.0F, wild_number()});
    return made;
}

std::vector<Pace> Picker::paces() {
    std::vector<Pace> made(one_of<std::size_t>({1, 2, 3, 3, 8}));
    for (Pace& pace : made) pace = {one_of({1U, 1U, 1U, 2U, 3U, 7U, ~0U}), one_of({1U, 1U, 2U, 3U, 8U, 65'535U})};
    if (blunder()) made.push_back(one_of<Pace>({{0, 1}, {1, 0}, {1, 65'536}}));
    return made;
}

Traffic Picker::traffic() {
    if (!chance(Feature::updates, 0.6)) return {};
    Traffic made{one_of({1U, 1U, 2U, 3U, 6U, 65'535U}), one_of({0U, 1U, 1U, 2U, 3U, 9U}),
                 one_of({0U, 1U, 1U, 2U, 5U, 20U}), one_of({0U, 0U, 0U, 1U, 2U, 255U})};
    if (chance(0.1)) made.weight = 1 + static_cast<std::uint32_t>(below(100));
    if (chance(0.02)) made.*one_of({&Traffic::update_bytes, &Traffic::spawn_bytes}) = ~0U;
    if (chance(0.01)) made = one_of<Traffic>({{.weight = 0}, {.weight = 65'536}, {.rank = 256}});
    return made;
}

RuleSet Picker::with_options(RuleSet made) {
    if (chance(Feature::linger, 0.7)) made.linger = one_of({1U, 1U, 2U, 2U, 3U, 6U, ~0U});
    if (chance(Feature::tiers, 0.7)) made.tiers = tiers();
    made.own_tiers = chance(Feature::own_anchors, 0.4);
    made.scale_tiers = chance(Feature::scaled_tiers, 0.6);
    if (chance(Feature::caps, 0.6)) made.cap = cap();
    if (chance(Feature::updates, 0.5)) made.pace = paces();
    return made;
}

RuleSet Picker::rule_set() {
    RuleSet made{.children_inherit = chance(0.7)};
    for (int count = one_of({0, 1, 1, 1, 1, 1, 2, 2, 3}); count > 0; --count) made.rules.push_back(rule());
    return with_options(std::move(made));
}

RuleSet Picker::distance_rule_set() {
    RuleSet made{.rules = {range_rule()}};
    // A camera may frame the whole world, which is slow in the reference if there are many players.
    const bool affordable = !uses(Feature::cameras) || style_.players < 50;
    if (uses_shapes() && affordable && chance(0.7)) made.rules = {shape_rule()};
    if (chance(Feature::combining, 0.5)) made.rules = {AllOfRule{{made.rules.front(), rule()}}};
    if (uses_features() && is_small() && chance(0.3)) made.rules.push_back(rule());
    if (is_small() && chance(Feature::groups, 0.4)) made.rules.emplace_back(SameGroupRule{});
    return with_options(std::move(made));
}

}  // namespace purview::test
