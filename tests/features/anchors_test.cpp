// Which anchors a rule or a tier measures from, and which scales apply.
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

struct Team : Game {
    Team() {
        engine.share_vision(team, true).check();
        engine.join_group(team, player).check();
    }

    /// It lends its avatar, 200, and is told nothing itself.
    void add_mate(Vec3 position) {
        engine.add_player(mate, {.paused = true}).check();
        engine.join_group(team, mate).check();
        spawn(200, {.position = position, .owner = mate, .rule_set = hidden});
    }

    static constexpr GroupId team{5};
    static constexpr PlayerId mate{2};
};

}  // namespace

TEST_CASE_METHOD(Team, "a chest with own anchors opens only for the one who stands at it") {
    const Rule rule = GENERATE(Rule{DistanceRule{.distance = 3, .dead_zone = 0, .own_anchors = true}},
                               Rule{VolumeRule{.own_anchors = true}}, Rule{ReachRule{.own_anchors = true}},
                               Rule{ConeRule{.distance = 3, .dead_zone = 0, .own_anchors = true}});
    add_mate({498, 0, 0});
    for (const IdentityId anchor : {avatar, IdentityId{200}}) {
        engine.set_facing(anchor, Vec3{1, 0, 0}).check();
        engine.set_reach(anchor, {}, {.levels = {{{0, -1}, {3, -1}, {3, 1}, {0, 1}}}}).check();
    }
    spawn(7, {.position = {500, 0, 0}, .rule_set = engine.add_rule_set({.rules = {rule}}).value()});
    engine.set_volumes({7}, std::vector<Volume>{SphereVolume{.radius = 3}}).check();
    spawn(8, {.position = {500, 0, 0}});
    CHECK(tick() == "1: entered [8]");
    CHECK(tick_after_move(100, {498, 0, 0}) == "1: entered [7]");
    CHECK(tick_after_move(100, {}) == "1: exited [7]");
}

TEST_CASE_METHOD(Team, "own tiers give a teammate's surroundings the last tier") {
    add_mate({500, 0, 0});
    use({.rules = {DistanceRule{}}, .tiers = {{10, 0}}});
    spawn(7, {.position = {501, 0, 0}});
    CHECK(tick() == "1: entered [7] tiers [7: 0]");
    use({.rules = {DistanceRule{}}, .tiers = {{10, 0}}, .own_tiers = true});
    CHECK(tick() == "1: tiers [7: 1]");
    engine.set_viewpoint(player, {1}, {.position = {495, 0, 0}}).check();
    CHECK(tick() == "1: tiers [7: 0]");
}

TEST_CASE_METHOD(Game, "a scope shows enemies, and not loot whose rule is unscaled") {
    const RuleSetId loot = engine.add_rule_set({.rules = {DistanceRule{.scaled = false}}}).value();
    spawn(7, {.position = {100, 0, 0}});
    spawn(8, {.position = {100, 0, 0}, .rule_set = loot});
    engine.set_range_scale(player, 4).check();
    CHECK(tick() == "1: entered [7]");
    CHECK(engine.explain(player, {8}).value().range == 30);
    engine.set_range_scale(IdentityId{8}, 4).check();
    CHECK(tick() == "1: entered [8]");
}

TEST_CASE_METHOD(Game, "scaled tiers give full detail inside the hull of a large ship") {
    const RuleSet large{.rules = {VolumeRule{}}, .tiers = {{10, 1}, {50, 0}}, .scale_tiers = true};
    spawn(7, {.position = {600, 0, 0}, .rule_set = engine.add_rule_set(large).value()});
    engine.set_volumes({7}, std::vector<Volume>{BoxVolume{.half_size = {300, 20, 50}}}).check();
    CHECK(tick_after_move(100, {310, 0, 0}) == "1: entered [7] tiers [7: 2]");
    engine.set_range_scale(IdentityId{7}, 30).check();
    CHECK(tick() == "1: tiers [7: 0]");
    engine.whitelist({7}, player).check();
    CHECK(tick_after_move(100, {270, 0, 0}) == no_change);
    CHECK(tick_after_move(100, {269, 0, 0}) == "1: tiers [7: 1]");
}

TEST_CASE_METHOD(Team, "a tower that nobody owns gives sight while its group shares vision") {
    spawn(7, {.position = {500, 0, 0}});
    spawn(8, {.position = {520, 0, 0}});
    CHECK(engine.join_group(team, IdentityId{7}).value());
    CHECK(tick() == no_change);
    CHECK_FALSE(engine.join_group(team, IdentityId{7}, {.gives_sight = true}).value());
    CHECK(show(engine.describe(team).value().anchors) == "[7]");
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(show(engine.explain(player, {8}).value().nearest_anchor) == "{.player = 1, .identity = 7, .distance = 20}");
    engine.share_vision(team, false).check();
    CHECK(tick() == "1: exited [8, 7]");
    engine.share_vision(team, true).check();
    CHECK(tick() == "1: entered [7, 8]");
    despawn(7);
    CHECK(tick() == "1: despawned [7] exited [8]");
}

TEST_CASE_METHOD(Team, "a team's anchor is lent: a watcher has it, and no scope or own rule does") {
    engine.join_group(team, player, {.lends = false}).check();
    engine.set_range_scale(player, 2).check();
    spawn(7, {.position = {500, 0, 0}});
    spawn(8, {.position = {540, 0, 0}});
    const RuleSetId own = engine.add_rule_set({.rules = {DistanceRule{.own_anchors = true}}}).value();
    spawn(9, {.position = {500, 0, 0}, .rule_set = own});
    engine.join_group(team, IdentityId{7}, {.gives_sight = true}).check();
    CHECK(tick() == "1: entered [7]");
    engine.leave_group(team, IdentityId{7}).check();
    CHECK(tick() == "1: exited [7]");
    engine.join_group(team, IdentityId{7}).check();
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Game, "a mirrored viewpoint sees across the seam of a world that wraps around") {
    constexpr float width = 800;
    spawn(7, {.position = {10, 0, 40}});
    CHECK(tick_after_move(100, {790, 0, 40}) == no_change);
    engine.set_viewpoint(player, {1}, {.position = {790 - width, 0, 40}}).check();
    CHECK(tick() == "1: entered [7]");
}

}  // namespace purview::test
