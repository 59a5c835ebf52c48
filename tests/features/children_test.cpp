// Children that follow, survive and ride, and lists on whole trees.
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {

TEST_CASE_METHOD(Game, "a follower has its parent's position and space until it stops following") {
    spawn(7, {.position = {10, 0, 0}});
    spawn(8, {.position = {500, 0, 0}, .parent = IdentityId{7}, .space = {3}, .follows_parent = true});
    spawn(9, {.parent = IdentityId{8}, .follows_parent = true});
    CHECK(tick() == "1: entered [7, 8, 9]");

    engine.set_positions(std::vector<IdentityId>{{7}, {9}}, std::vector<Vec3>{{20, 0, 0}, {500, 0, 0}}).check();
    move(8, {500, 0, 0});
    engine.set_space({8}, {3}).check();
    CHECK(tick() == no_change);

    engine.set_space({7}, {4}).check();
    engine.set_parent({9}, IdentityId{8}).check();
    move(7, {});
    CHECK(show(engine.describe(IdentityId{9})) ==
          "{.object = 9, .position = {20, 0, 0}, .parent = 8, .effective_rule_set = 1, .space = 4}");
}

TEST_CASE_METHOD(Game, "a passenger sees from where its vehicle goes") {
    spawn(7, {.position = {500, 0, 0}});
    spawn(8, {.position = {900, 0, 0}});
    engine.set_parent(avatar, IdentityId{7}, {.follows_parent = true}).check();
    CHECK(tick() == "1: entered [7]");
    CHECK(tick_after_move(7, {890, 0, 0}) == "1: entered [8]");
}

TEST_CASE_METHOD(Game, "a survivor becomes a root where it stands, and keeps what is below it") {
    spawn(6, {.position = {10, 0, 0}});
    spawn(7, {.parent = IdentityId{6}});
    spawn(8, {.parent = IdentityId{7}, .follows_parent = true, .survives_parent = true, .reveals_ancestors = true});
    spawn(9, {.parent = IdentityId{8}});
    move(7, {20, 0, 0});
    CHECK(tick() == "1: entered [6, 7, 8, 9]");
    despawn(6);
    CHECK(tick() == "1: despawned [7, 6]");
    CHECK(show(engine.describe(IdentityId{8})) == "{.object = 8, .position = {20, 0, 0}, .effective_rule_set = 1}");
    CHECK(show(engine.children_of({8})) == "[9]");
}

TEST_CASE_METHOD(Game, "a survivor goes when it is despawned itself") {
    engine.add_player({2}).check();
    spawn(8, {.owner = PlayerId{2}});
    spawn(7, {.parent = IdentityId{8}, .owner = PlayerId{2}, .survives_parent = true});
    spawn(6, {.parent = IdentityId{7}, .survives_parent = true});
    engine.tick().status().check();
    engine.remove_player({2}, {.despawn_owned = true}).check();
    CHECK(tick() == "1: despawned [7, 8]");
}

TEST_CASE_METHOD(Game, "a rider sees all that is above it, and nothing beside it") {
    spawn(6, {.rule_set = hidden, .blacklist = {player}});
    engine.spawn_component({7}, {6}).check();
    spawn(8, {.parent = IdentityId{6}});
    spawn(9, {.parent = IdentityId{6}});
    engine.set_parent(avatar, IdentityId{8}, {.reveals_ancestors = true}).check();
    CHECK(tick() == "1: entered [6, 7, 8]");
    CHECK(show(engine.whitelist_of({6})) == "[]");
    engine.set_parent(avatar, IdentityId{8}).check();
    CHECK(tick() == "1: exited [100, 8, 7, 6]");
}

TEST_CASE_METHOD(Game, "a list call on a tree takes every identity that is now in the object or below it") {
    spawn(6);
    spawn(7, {.parent = IdentityId{6}, .rule_set = hidden});
    engine.spawn_component({8}, {7}).check();
    spawn(9, {.parent = IdentityId{7}, .whitelist = {player}});
    CHECK(engine.whitelist({8}, player, {.tree = true}).value());
    CHECK_FALSE(engine.whitelist({7}, player, {.tree = true}).value());
    spawn(10, {.parent = IdentityId{7}});
    CHECK(tick() == "1: entered [6, 7, 8, 9]");
    CHECK(engine.unwhitelist({6}, player, {.tree = true}).value());
    CHECK(tick() == "1: exited [9, 8, 7]");

    CHECK(engine.blacklist({6}, player, {.tree = true}).value());
    CHECK(show(engine.blacklist_of({10})) == "[1]");
    CHECK(engine.unblacklist({7}, player, {.tree = true}).value());
    CHECK(show(engine.blacklist_of({10})) == "[]");
    CHECK(tick() == "1: exited [6]");
}

}  // namespace purview::test
