// Where children start, and children that follow, survive and ride.
#include <cstdint>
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
    spawn(6, {.rule_set = hidden});
    engine.blacklist({6}, player).check();
    engine.spawn_component({7}, {6}).check();
    spawn(8, {.parent = IdentityId{6}});
    spawn(9, {.parent = IdentityId{6}});
    engine.set_parent(avatar, IdentityId{8}, {.reveals_ancestors = true}).check();
    CHECK(tick() == "1: entered [6, 7, 8]");
    CHECK(show(engine.whitelist_of({6})) == "[]");
    engine.set_parent(avatar, IdentityId{8}).check();
    CHECK(tick() == "1: exited [100, 8, 7, 6]");
}

TEST_CASE_METHOD(Game, "a child starts with whichever of its parent's position and space it is not given") {
    const auto place_of = [&](std::uint64_t id) {
        const IdentityInfo info = engine.describe(IdentityId{id}).value();
        return show(info.position) + " in " + show(info.space);
    };
    spawn(6, {.position = {1, 2, 3}, .space = {4}});
    spawn(7, {.position = Vec3{}, .parent = IdentityId{6}});
    spawn(8, {.parent = IdentityId{6}, .space = SpaceId{}});
    spawn(9, {.parent = IdentityId{6}});
    move(6, {7, 8, 9});
    CHECK(place_of(7) == "{0, 0, 0} in 4");
    CHECK(place_of(8) == "{1, 2, 3} in 0");
    CHECK(place_of(9) == "{7, 8, 9} in 4");
}

TEST_CASE_METHOD(Game, "a child that was given no place follows until a call gives it one") {
    spawn(7, {.position = {10, 0, 0}});
    spawn(8, {.parent = IdentityId{7}});
    CHECK_FALSE(engine.describe(IdentityId{8}).value().parent_options.follows_parent);
    CHECK_FALSE(engine.set_position({8}, {1e30F, 0, 0}).ok());
    move(7, {20, 0, 0});
    CHECK(tick() == "1: entered [7, 8]");

    SECTION("a position") { move(8, {20, 0, 0}); }
    SECTION("a position in a batch") {
        engine.set_positions(std::vector<IdentityId>{{8}}, std::vector<Vec3>{{20, 0, 0}}).check();
    }
    SECTION("a space") { engine.set_space({8}, {}).check(); }
    SECTION("a parent") { engine.set_parent({8}, IdentityId{7}).check(); }
    move(7, {-20, 0, 0});
    CHECK(show(engine.describe(IdentityId{8}).value().position) == "{20, 0, 0}");
}

TEST_CASE_METHOD(Game, "the children that share an object's space change space with it") {
    const auto space_of = [&](std::uint64_t id) { return engine.describe(IdentityId{id}).value().space.value; };
    spawn(6);
    spawn(7, {.position = {1, 0, 0}, .parent = IdentityId{6}});
    spawn(8, {.position = {2, 0, 0}, .parent = IdentityId{7}});
    spawn(9, {.parent = IdentityId{6}, .space = {3}});
    spawn(10, {.parent = IdentityId{9}, .space = SpaceId{}});
    engine.set_space({6}, {4}).check();
    CHECK(std::vector{space_of(7), space_of(8), space_of(9), space_of(10)} == std::vector<std::uint64_t>{4, 4, 3, 0});

    spawn(11, {.space = {5}});
    engine.set_parent({6}, IdentityId{11}, {.follows_parent = true}).check();
    CHECK(space_of(8) == 5);
}

TEST_CASE_METHOD(Game, "only another player's anchor outlives a player who quits, and only then") {
    const PlayerId driver{2};
    join(driver, {200}, {5, 0, 0});
    spawn(7, {.parent = IdentityId{200}});
    spawn(8, {.parent = IdentityId{7}, .owner = player, .anchor = false});
    spawn(9, {.parent = IdentityId{7}, .owner = player});
    attach(10, 9, {.owner = driver});
    spawn(11, {.parent = IdentityId{9}});
    tick();
    SECTION("the driver quits") {
        engine.remove_player(driver, {.despawn_owned = true}).check();
        CHECK(tick() == "1: despawned [10, 8, 7, 200]");
        CHECK(show(engine.describe(IdentityId{9}).value().parent) == "none");
    }
    SECTION("the vehicle is despawned") {
        despawn(200);
        CHECK(tick() == "1: despawned [11, 10, 9, 8, 7, 200]; 2: despawned [11, 10, 9, 8, 7, 200] exited [100]");
    }
}

}  // namespace purview::test
