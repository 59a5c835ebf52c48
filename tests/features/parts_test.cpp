// What components and gear take from their wearer: its scale, its groups, its dead zones and its blindness.
#include <optional>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

/// Identity 7 is seen at 33, in the dead zone.
struct InTheDeadZone : Game {
    InTheDeadZone() {
        spawn(7);
        engine.tick().status().check();
        move(7, {33, 0, 0});
    }
};

/// Identity 7 lies at 500, for an anchor there to find.
struct FarOff : Game {
    FarOff() { spawn(7, {.position = {500, 0, 0}}); }

    bool is_found() {
        tick();
        return engine.sees(player, {7});
    }
};

}  // namespace

TEST_CASE_METHOD(Game, "followers with rules of their own get their first lanes, however many they are") {
    constexpr std::uint64_t followers = 6'000;
    const RuleSetId wide = engine.add_rule_set({.rules = {DistanceRule{200}}}).value();
    spawn(7);
    for (std::uint64_t id = followers; id < 2 * followers; ++id)
        spawn(id, {.parent = IdentityId{7}, .rule_set = wide, .follows_parent = true});
    const std::size_t before = engine.visible(player).size();
    engine.tick().status().check();
    CHECK(engine.visible(player).size() == before + 1 + followers);
}

TEST_CASE_METHOD(Game, "gear's component with rules of its own enters with a wearer whose lane was made anew") {
    spawn(7, {.position = {500, 0, 0}});
    spawn(8, {.parent = IdentityId{7}, .follows_parent = true});
    engine.spawn_component({9}, {8}, {.rule_set = open}).check();
    tick();
    engine.set_layer({7}, 1).check();
    tick();
    move(7, {5, 0, 0});
    CHECK(tick() == "1: entered [7, 8, 9]");
}

TEST_CASE_METHOD(Game, "a part has its wearer's range scale until it is given one") {
    spawn(7, {.position = {50, 0, 0}});
    attach(8, 7);
    spawn(9, {.position = {55, 0, 0}, .parent = IdentityId{7}});
    attach(10, 9);
    spawn(11, {.parent = IdentityId{7}, .rule_set = nearby});
    engine.set_range_scale(IdentityId{7}, 2).check();
    CHECK(tick() == "1: entered [7, 8, 9, 10]");
    CHECK(engine.describe(IdentityId{10}).value().range_scale == 2);
    CHECK(engine.describe(IdentityId{11}).value().range_scale == 1);

    engine.set_range_scale(IdentityId{8}, 1).check();
    engine.set_range_scale(IdentityId{7}, 3).check();
    CHECK(tick() == "1: exited [8]");
    engine.set_parent({9}, std::nullopt).check();
    CHECK(tick() == "1: exited [10, 9]");
}

TEST_CASE_METHOD(Game, "a part has its wearer's groups until it first joins one") {
    use({.rules = {SameGroupRule{}}});
    spawn(7);
    attach(8, 7);
    spawn(9, {.parent = IdentityId{7}});
    engine.join_group({5}, player).check();
    engine.join_group({5}, IdentityId{7}).check();
    CHECK(tick() == "1: entered [7, 8, 9]");
    CHECK(show(engine.describe(IdentityId{9}).value().groups) == "[5]");
    CHECK(show(engine.describe(GroupId{5}).value().identities) == "[7]");

    CHECK_FALSE(engine.leave_group({5}, IdentityId{8}).value());
    CHECK(engine.join_group({6}, IdentityId{9}).value());
    CHECK(tick() == "1: exited [9]");
    CHECK(engine.leave_group({6}, IdentityId{9}).value());
    CHECK(tick() == no_change);
    CHECK(show(engine.describe(IdentityId{9}).value().groups) == "[]");
}

TEST_CASE_METHOD(InTheDeadZone, "new components and followers get their wearer's dead zone, at any depth") {
    attach(8, 7);
    spawn(9, {.parent = IdentityId{7}});
    spawn(10, {.parent = IdentityId{9}, .follows_parent = true});
    attach(11, 10);
    const Explanation why = engine.explain(player, {11}).value();
    CHECK((why.sees && !why.was_seen && why.range == 35.0F));
    CHECK(tick() == "1: entered [8, 9, 10, 11]");
}

TEST_CASE_METHOD(InTheDeadZone, "what stands on its own, or is no part, gets no dead zone from its parent") {
    spawn(8, {.position = {33, 0, 0}, .parent = IdentityId{7}});
    spawn(9, {.parent = IdentityId{7}, .rule_set = nearby});
    attach(10, 7, {.rule_set = nearby});
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(InTheDeadZone, "a part goes by its wearer until a tick has ended, and again after a set_parent") {
    attach(8, 7, {.blacklist = {player}});
    CHECK(show(engine.evaluate({7})) == no_change);
    engine.unblacklist({8}, player).check();
    CHECK(show(engine.evaluate({7})) == "1: entered [8]");

    engine.blacklist({8}, player).check();
    CHECK(tick() == "1: exited [8]");
    engine.unblacklist({8}, player).check();
    engine.set_parent({7}, std::nullopt).check();
    CHECK(tick() == no_change);
    engine.set_parent({7}, avatar).check();
    CHECK(tick() == "1: entered [8]");
}

TEST_CASE_METHOD(InTheDeadZone, "gear that is picked up in the dead zone enters") {
    spawn(8, {.position = {33, 0, 0}});
    attach(9, 8);
    CHECK(tick() == no_change);
    engine.set_parent({8}, IdentityId{7}, {.follows_parent = true}).check();
    CHECK(tick() == "1: entered [8, 9]");
}

TEST_CASE_METHOD(Game, "a new part gets its wearer's tier in a dead zone, and not its linger") {
    use({.rules = {DistanceRule{}}, .linger = 5, .tiers = {{10, 2}}});
    spawn(7);
    CHECK(tick() == "1: entered [7] tiers [7: 0]");
    move(7, {11, 0, 0});
    attach(8, 7);
    CHECK(tick() == "1: entered [8] tiers [8: 0]");
    CHECK(tick_after_move(7, {500, 0, 0}) == "1: tiers [7: 1, 8: 1]");
    attach(9, 7);
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(FarOff, "gear on gear gives no sight while its owner's first identity has the flag off") {
    spawn(8, {.position = {500, 0, 0}, .owner = player, .anchor = false});
    spawn(9, {.parent = IdentityId{8}, .owner = player, .rule_set = hidden});
    spawn(10, {.parent = IdentityId{9}, .owner = player, .follows_parent = true});
    attach(11, 10, {.owner = player});
    CHECK_FALSE(is_found());
    CHECK(engine.describe(IdentityId{11}).value().anchor);
    CHECK(show(engine.explain(player, {7}).value().nearest_anchor) ==
          "{.player = 1, .identity = 100, .distance = 500}");

    move(9, {500, 0, 0});
    CHECK(is_found());
}

TEST_CASE_METHOD(FarOff, "a passenger sees from a vehicle that has the flag off") {
    spawn(8, {.position = {500, 0, 0}, .owner = player, .anchor = false});
    engine.set_parent(avatar, IdentityId{8}, {.follows_parent = true}).check();
    CHECK_FALSE(is_found());
    SECTION("if it survives the vehicle") {
        engine.set_parent(avatar, IdentityId{8}, {.follows_parent = true, .survives_parent = true}).check();
    }
    SECTION("if it reveals the vehicle") {
        engine.set_parent(avatar, IdentityId{8}, {.follows_parent = true, .reveals_ancestors = true}).check();
    }
    SECTION("if the vehicle is not its owner's") { engine.set_owner({8}, std::nullopt).check(); }
    CHECK(is_found());
}

TEST_CASE_METHOD(Game,
                 "an exception begins when the parts of an object differ for a player, and ends when they agree") {
    spawn(7);
    attach(8, 7);
    spawn(9, {.parent = IdentityId{7}});
    CHECK(tick() == "1: entered [7, 8, 9]");
    const Stats before = engine.stats();

    engine.blacklist({8}, player).check();
    CHECK(tick() == "1: exited [8]");
    CHECK(engine.stats().exceptions_begun == before.exceptions_begun + 1);
    CHECK(engine.stats().exceptions_ended == before.exceptions_ended);
    engine.unblacklist({8}, player).check();
    CHECK(tick() == "1: entered [8]");
    CHECK(engine.stats().exceptions_ended == before.exceptions_ended + 1);
}

}  // namespace purview::test
