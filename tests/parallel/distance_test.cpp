// Named cases about ranges and anchors. Most are faults that users of other systems have met.
#include <limits>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {

TEST_CASE_METHOD(Game, "hysteresis: an identity enters at 30, leaves beyond 35, and does not flicker between") {
    spawn(7, {.position = {0, 0, 30.5F}});
    CHECK(tick() == no_change);
    CHECK(tick_after_move(7, {0, 0, 30}) == "1: entered [7]");
    CHECK(tick_after_move(7, {0, 0, 33}) == no_change);
    CHECK(tick_after_move(7, {0, 0, 35}) == no_change);
    CHECK(tick_after_move(7, {0, 0, 35.5F}) == "1: exited [7]");
    CHECK(tick_after_move(7, {0, 0, 30.5F}) == no_change);
    CHECK(tick_after_move(7, {0, 0, 30}) == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "mask picks anchors: the layer mask and the anchor flag choose anchors, not targets") {
    engine.redefine_rule_set(nearby, {.rules = {DistanceRule{.layer_mask = 1U << 4U}}}).check();
    spawn(7, {.position = {6, 0, 0}, .layer = 4});
    spawn(8, {.position = {6, 0, 0}, .layer = 20});
    CHECK(tick() == no_change);
    engine.set_layer(avatar, 4).check();
    CHECK(tick() == "1: entered [7, 8]");
    engine.set_anchor(avatar, false).check();
    CHECK(tick() == "1: exited [8, 7]");
}

TEST_CASE_METHOD(Game, "avatar respawn: a player without an avatar keeps what all see, and gets the rest back") {
    spawn(7, {.position = {12, 0, 0}});
    spawn(8, {.position = {5'000, 0, 0}, .rule_set = open});
    CHECK(tick() == "1: entered [7, 8]");
    despawn(100);
    CHECK(tick() == "1: despawned [100] exited [7]");
    spawn(101, {.owner = player});
    CHECK(tick() == "1: entered [7, 101]");
}

TEST_CASE_METHOD(Game, "teleport: the view changes at once and the owner keeps its avatar") {
    spawn(7, {.position = {12, 0, 0}});
    spawn(8, {.position = {0, 0, -20'012}});
    CHECK(tick() == "1: entered [7]");
    CHECK(tick_after_move(100, {0, 0, -20'000}) == "1: exited [7] entered [8]");
    CHECK(engine.sees(player, avatar));
}

TEST_CASE_METHOD(Game, "every direction: leaving works along each axis, on both sides of zero") {
    const Vec3 way =
        GENERATE(Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, -1, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1});
    const auto at = [&](float distance) { return Vec3{way.x * distance, way.y * distance, way.z * distance}; };
    INFO(show(way));
    spawn(7, {.position = at(0.25F)});
    CHECK(tick() == "1: entered [7]");
    CHECK(tick_after_move(7, at(35)) == no_change);
    CHECK(tick_after_move(7, at(36)) == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "range changed: a new range applies although nothing moved") {
    spawn(7, {.position = {70, 0, 0}});
    CHECK(tick() == no_change);
    engine.redefine_rule_set(nearby, {.rules = {DistanceRule{.distance = 80}}}).check();
    CHECK(tick() == "1: entered [7]");
    engine.redefine_rule_set(nearby, {.rules = {DistanceRule{}}}).check();
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "wild position: it is refused and the object stays where it was") {
    spawn(7, {.position = {12, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    CHECK(engine.set_position({7}, {1e30F, 0, 0}).code() == StatusCode::invalid_argument);
    CHECK(engine.set_position(avatar, {0, std::numeric_limits<float>::quiet_NaN(), 0}).code() ==
          StatusCode::invalid_argument);
    CHECK(tick() == no_change);
    CHECK(show(engine.describe(IdentityId{7}).value().position) == "{12, 0, 0}");
}

TEST_CASE_METHOD(Game, "a planar rule ignores the axis that it leaves out") {
    spawn(7, {.position = {3, 1e6F, 4}});
    spawn(8, {.position = {3, 4, 1e6F}});
    engine.redefine_rule_set(nearby, {.rules = {DistanceRule{.distance = 5, .axes = Axes::xz}}}).check();
    CHECK(tick() == "1: entered [7]");
    engine.redefine_rule_set(nearby, {.rules = {DistanceRule{.distance = 5, .axes = Axes::xy}}}).check();
    CHECK(tick() == "1: exited [7] entered [8]");
}

TEST_CASE_METHOD(Game, "an anchor counts even when its owner cannot see it") {
    spawn(101, {.position = {500, 0, 0}, .owner = player, .blacklist = {player}});
    spawn(7, {.position = {510, 0, 0}});
    CHECK(tick() == "1: entered [7]");
}

}  // namespace purview::test
