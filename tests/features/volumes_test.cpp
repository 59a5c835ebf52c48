// Trigger volumes. The expected values are worked out from the geometry, without the reference.
#include <cmath>
#include <limits>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

/// Object 7 stands at (100, 0, 0), and is seen from within its volumes.
struct Room : Game {
    Room() {
        use({.rules = {VolumeRule{}}});
        spawn(7, {.position = {100, 0, 0}});
    }

    void give(const std::vector<Volume>& volumes) { engine.set_volumes({7}, volumes).check(); }

    bool seen_from(Vec3 position) {
        tick_after_move(avatar.value, position);
        return engine.sees(player, {7});
    }
};

}  // namespace

TEST_CASE_METHOD(Room, "a sphere is relative to its object, and its edge is inside") {
    CHECK_FALSE(seen_from({100, 0, 0}));
    give({SphereVolume{.center = {0, 10, 0}, .radius = 7}});
    CHECK_FALSE(seen_from({100, 0, 0}));
    CHECK(seen_from({102, 13, -6}));
    CHECK(seen_from({100, 10, 7}));
    CHECK_FALSE(seen_from({100, 10, std::nextafter(7.0F, 8.0F)}));
    CHECK(tick_after_move(7, {100, 0, 1}) == "1: entered [7]");
}

TEST_CASE_METHOD(Room, "a box holds its faces and its corners") {
    give({BoxVolume{.half_size = {4, 2, 1}}});
    CHECK(seen_from({104, 0, 0}));
    CHECK(seen_from({96, 2, -1}));
    CHECK_FALSE(seen_from({96, std::nextafter(2.0F, 3.0F), -1}));
    CHECK_FALSE(seen_from({100, 0, 2}));
}

TEST_CASE_METHOD(Room, "a box turns about its own centre, by the right hand, whatever its quaternion's length") {
    const float size = GENERATE(1.0F, -1e-30F, 1e11F);
    // A third of a turn about (1, 1, 1) takes x to y, y to z and z to x.
    give({BoxVolume{.center = {20, 0, 0}, .half_size = {8, 4, 1}, .rotation = {size, size, size, size}}});
    CHECK(seen_from({121, 8, 4}));
    CHECK_FALSE(seen_from({122, 0, 0}));
    CHECK_FALSE(seen_from({120, 0, 5}));

    // This one takes x to (3, 4, 0) / 5.
    give({BoxVolume{.half_size = {11, 1, 1}, .rotation = {0, 0, size, 2 * size}}});
    CHECK(seen_from({106, 8, 0}));
    CHECK_FALSE(seen_from({106, -8, 0}));
    CHECK_FALSE(seen_from({109, 12, 0}));
}

TEST_CASE_METHOD(Room, "a dead zone grows each volume, and a box stays square") {
    use({.rules = {VolumeRule{.dead_zone = 3}}});
    give({BoxVolume{.half_size = {1, 1, 1}}, SphereVolume{.center = {50, 0, 0}, .radius = 2}});
    CHECK_FALSE(seen_from({102, 0, 0}));
    CHECK(seen_from({101, 0, 0}));
    CHECK(seen_from({104, 4, 4}));
    CHECK(seen_from({153, 4, 0}));
    CHECK_FALSE(seen_from({154, 4, 0}));
    CHECK_FALSE(seen_from({153, 4, 0}));
}

TEST_CASE_METHOD(Room, "a player stays inside a volume until its last anchor leaves") {
    give({SphereVolume{.radius = 5}});
    engine.spawn_component({8}, {7}).check();
    engine.set_viewpoint(player, {1}, {.position = {100, 5, 0}}).check();
    CHECK(tick_after_move(avatar.value, {100, 0, 0}) == "1: entered [7, 8]");
    CHECK(tick_after_move(avatar.value, {}) == no_change);
    engine.remove_viewpoint(player, {1}).check();
    CHECK(tick() == "1: exited [8, 7]");
}

TEST_CASE_METHOD(Room, "a volume minds spaces and the anchor's layer, and no range scale") {
    use({.rules = {VolumeRule{.layer_mask = 0b10}}});
    give({SphereVolume{.radius = 5}});
    engine.set_range_scale(player, 0).check();
    CHECK_FALSE(seen_from({105, 0, 0}));
    engine.set_layer(avatar, 1).check();
    CHECK(tick() == "1: entered [7]");
    engine.set_space({7}, {1}).check();
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Room, "a volume may lie far from its object, and goes with it") {
    give({SphereVolume{.center = {-1e6F, 0, 0}, .radius = 0.5F}});
    CHECK(seen_from({-999'900, 0, 0}));
    despawn(7);
    spawn(7, {.position = {100, 0, 0}});
    CHECK(show(engine.shapes_of({7})) == "{}");
    CHECK(tick() == "1: despawned [7]");
}

TEST_CASE_METHOD(Room, "a degenerate volume is refused with the cause, and the old ones stay") {
    using enum StatusCode;
    const SphereVolume good{.radius = 1};
    const auto set = [&](const Volume& volume) { return engine.set_volumes({7}, {good, volume}); };
    const float nan = std::numeric_limits<float>::quiet_NaN();
    give(std::vector<Volume>(limits::volumes, good));

    check_refusal(set(SphereVolume{.radius = 0}), invalid_argument, "radius");
    check_refusal(set(SphereVolume{.radius = 2e12F}), invalid_argument, "radius");
    check_refusal(set(SphereVolume{{0, nan, 0}, 1}), invalid_argument, "cent");
    check_refusal(set(BoxVolume{.half_size = {1, 1, 0}}), invalid_argument, "half");
    check_refusal(set(BoxVolume{{}, {1, 1, 1}, {0, 0, 0, 0}}), invalid_argument, "rotation");
    check_refusal(set(BoxVolume{{}, {1, 1, 1}, {0, 0, nan, 1}}), invalid_argument, "rotation");
    check_refusal(engine.set_volumes({7}, std::vector<Volume>(limits::volumes + 1, good)), limit_exceeded, "256");
    check_refusal(engine.set_volumes({8}, {good}), unknown_identity, "8");
    CHECK(engine.shapes_of({7}).value().volumes.size() == limits::volumes);
}

TEST_CASE_METHOD(Game, "a shape rule is refused under a negation, or with a negative dead zone") {
    const auto add = [&](const Rule& rule) { return engine.add_rule_set({.rules = {rule}}); };
    for (const Rule& rule : {Rule{VolumeRule{}}, Rule{ReachRule{}}, Rule{CameraRule{}}}) {
        check_refusal(add(NotRule{AnyOfRule{{rule}}}), StatusCode::invalid_argument, "not");
    }
    for (const Rule& rule : {Rule{VolumeRule{-1}}, Rule{ReachRule{0, -1}}, Rule{CameraRule{-1}}}) {
        check_refusal(add(rule), StatusCode::invalid_argument, "dead");
    }
    check_refusal(add(ReachRule{.level = limits::levels}), StatusCode::invalid_argument, "level");
}

}  // namespace purview::test
