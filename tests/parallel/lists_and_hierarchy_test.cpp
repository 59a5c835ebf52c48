// Named cases about lists, components, parents and inherited rule sets.
#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {

TEST_CASE_METHOD(Game, "list precedence: whitelist beats blacklist beats owner, and removal hands back to the rules") {
    engine.blacklist(avatar, player).check();
    CHECK(tick() == "1: exited [100]");
    engine.whitelist(avatar, player).check();
    CHECK(tick() == "1: entered [100]");

    spawn(7, {.position = {32, 0, 0}, .whitelist = {player}});
    spawn(8, {.position = {200, 0, 0}, .whitelist = {player}});
    CHECK(tick() == "1: entered [7, 8]");
    engine.unwhitelist({7}, player).check();
    engine.unwhitelist({8}, player).check();
    // 7 is in the dead zone, which holds whatever made it seen.
    CHECK(tick() == "1: exited [8]");
}

TEST_CASE_METHOD(Game, "lists per component: a list affects one component, and not what the others inherit") {
    spawn(7, {.rule_set = hidden});
    engine.spawn_component({8}, {7}).check();
    spawn(9, {.parent = IdentityId{7}});
    CHECK(tick() == no_change);
    engine.whitelist({7}, player).check();
    CHECK(tick() == "1: entered [7]");
    engine.whitelist({9}, player).check();
    engine.whitelist({8}, player).check();
    CHECK(tick() == "1: entered [8, 9]");
    engine.unwhitelist({7}, player).check();
    CHECK(tick() == "1: exited [7]");
    engine.unwhitelist({8}, player).check();
    CHECK(tick() == "1: exited [9, 8]");
}

TEST_CASE_METHOD(Game, "hierarchy order: parents enter first and leave last, and no child is seen without its parent") {
    spawn(9);
    spawn(8, {.parent = IdentityId{9}});
    spawn(7);
    engine.set_parent({7}, IdentityId{8}).check();
    CHECK(tick() == "1: entered [9, 8, 7]");
    CHECK(engine.set_parent({9}, IdentityId{7}).code() == StatusCode::hierarchy_cycle);
    CHECK(tick_after_move(9, {300, 0, 0}) == "1: exited [7, 8, 9]");
}

TEST_CASE_METHOD(Game, "an object's components stand together, in order of attachment") {
    spawn(20);
    spawn(21);
    engine.spawn_component({50}, {20}).check();
    engine.spawn_component({3}, {50}).check();
    CHECK(tick() == "1: entered [20, 50, 3, 21]");
    despawn(50);
    despawn(21);
    despawn(20);
    CHECK(tick() == "1: despawned [50, 21, 3, 20]");
}

TEST_CASE_METHOD(Game, "an override reaches later components and children only with children_inherit") {
    const Vec3 far{900, 0, 0};
    spawn(7, {.position = far});
    engine.spawn_component({8}, {7}, {.rule_set = open}).check();
    engine.spawn_component({9}, {7}).check();
    spawn(10, {.position = far, .parent = IdentityId{7}});
    CHECK(tick() == "1: entered [8, 9, 10]");
    engine.redefine_rule_set(open, {.rules = {AlwaysRule{}}, .children_inherit = false}).check();
    CHECK(tick() == "1: exited [10, 9]");
}

TEST_CASE_METHOD(Game, "with no rule set everyone sees an identity, and with an empty one only its owner") {
    spawn(7, {.position = {900, 0, 0}});
    engine.set_default_rule_set({}).check();
    CHECK(tick() == "1: entered [7]");
    engine.set_default_rule_set(engine.add_rule_set({}).value()).check();
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "the list calls say whether the list changed") {
    CHECK(engine.whitelist(avatar, player).value());
    CHECK_FALSE(engine.whitelist(avatar, player).value());
    CHECK_FALSE(engine.unblacklist(avatar, player).value());
    CHECK(engine.blacklist(avatar, player).value());
    CHECK_FALSE(engine.blacklist(avatar, player).value());
    CHECK(engine.unwhitelist(avatar, player).value());
    CHECK_FALSE(engine.unwhitelist(avatar, player).value());
    CHECK(engine.unblacklist(avatar, player).value());
}

}  // namespace purview::test
