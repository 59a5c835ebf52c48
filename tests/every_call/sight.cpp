// Cones, own and team anchors, links, caps, parents in the report, and removing a rule set.
#include <array>
#include <optional>

#include "every_call.hpp"

namespace every_call {
namespace {

void cones() {
    const ConeRule scope{.distance = 90,
                         .dead_zone = 1,
                         .layer_mask = all_layers,
                         .axes = Axes::xz,
                         .own_anchors = true,
                         .scaled = false,
                         .half_angle = 10,
                         .angle_dead_zone = 2};
    EXPECT(Rule{scope}.kind() == RuleKind::cone && ConeRule::kind == RuleKind::cone);
    Engine engine = meadow(scope);
    engine.set_facing(avatar, Vec3{1, 0, 0}).check();
    engine.set_viewpoint(bob, {1}, {.position = {20, 0, 50}, .facing = Vec3{0, 0, -1}}).check();
    engine.tick().status().check();
    EXPECT(engine.sees(ann, wolf) && engine.sees(bob, wolf) && !engine.sees(bob, avatar));
    engine.set_facings(std::array{avatar}, std::array{Vec3{0, 0, 1}}).check();
    engine.tick().status().check();
    EXPECT(!engine.sees(ann, wolf) && engine.describe(avatar).value().facing == Vec3{0, 0, 1});
}

void own_and_team_anchors() {
    Engine engine = meadow();
    engine.share_vision(pack, true).check();
    engine.join_group(pack, bob).check();
    engine.join_group(pack, wolf, IdentityJoinOptions{.gives_sight = true}).check();
    const RuleSet by_hand{.rules = {DistanceRule{.own_anchors = true, .scaled = false}, VolumeRule{.own_anchors = true},
                                    ReachRule{.own_anchors = true}}};
    engine.spawn(flea, {.position = {20, 0, 0}, .rule_set = engine.add_rule_set(by_hand).value()}).check();
    engine.tick().status().check();
    EXPECT(are(engine.describe(pack).value().anchors, {20}) && are(engine.visible(bob), {10, 20}));
}

void links() {
    Engine engine = meadow();
    engine.spawn(flea, {.position = {900, 0, 0}}).check();
    EXPECT(engine.link(wolf, flea).value() && are(engine.links_of(wolf).value(), {22}) && limits::links >= 4'096);
    EXPECT(engine.explain(ann, flea).value().reason == Reason::linked);
    EXPECT(engine.unlink(wolf, flea).value() && !engine.explain(ann, flea).value().sees);
}

void caps_and_tiers() {
    Engine engine = meadow();
    const Cap cap{.count = 1, .dead_zone = 2};
    const RuleSet crowd{
        .rules = {DistanceRule{}}, .tiers = {{10, 0}}, .own_tiers = true, .scale_tiers = true, .cap = cap};
    const RuleSetId first = engine.default_rule_set().value(), second = engine.add_rule_set(crowd).value();
    engine.set_default_rule_set(second).check();
    engine.remove_rule_set(first).check();
    engine.set_range_scale(wolf, 2).check();
    engine.spawn(flea, {.position = {25, 0, 0}}).check();
    engine.tick().status().check();
    EXPECT(engine.rule_set(second).value().cap.value() == cap && engine.tier(ann, wolf) == 0U);
    EXPECT(engine.explain(ann, flea).value().reason == Reason::over_cap);
}

void parents() {
    Engine engine = meadow();
    engine.set_report_options({.parents = true}).check();
    engine.tick().status().check();
    engine.set_parent(wolf, avatar).check();
    const Report report = engine.tick().checked();
    EXPECT(report.size() == 1 && report[0].reparented.size() == 1 &&
           report[0].reparented[0] == ParentChange{.object = wolf, .parent = avatar});
}

}  // namespace

void use_sight() {
    cones();
    own_and_team_anchors();
    links();
    caps_and_tiers();
    parents();
}

}  // namespace every_call
