// Facings, and the cone rule.
#include <limits>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

}  // namespace

TEST_CASE_METHOD(Game, "a cone shows what is ahead, and nothing without a facing") {
    use({.rules = {ConeRule{.half_angle = 10}}});
    spawn(6, {.position = {20, 0, 3}});
    spawn(7, {.position = {20, 0, 4}});
    spawn(8, {.position = {-20, 0, 0}});
    spawn(9, {.position = {31, 0, 0}});
    CHECK(tick() == no_change);
    engine.set_facing(avatar, Vec3{250, 0, 0}).check();
    CHECK(show(engine.describe(avatar).value().facing) == "{250, 0, 0}");
    CHECK(tick() == "1: entered [6]");
    engine.set_facing(avatar, Vec3{-1e-30F, 0, 0}).check();
    CHECK(tick() == "1: exited [6] entered [8]");
    engine.set_facing(avatar, std::nullopt).check();
    CHECK(tick() == "1: exited [8]");
}

TEST_CASE_METHOD(Game, "a cone has a dead zone in range and one in angle") {
    use({.rules = {ConeRule{.half_angle = 30, .angle_dead_zone = 60}}});
    engine.set_facing(avatar, Vec3{1, 0, 0}).check();
    spawn(7, {.position = {10, 10, 0}});
    CHECK(tick() == no_change);
    CHECK(tick_after_move(7, {30, 0, 0}) == "1: entered [7]");
    CHECK(tick_after_move(7, {0, 35, 0}) == no_change);
    CHECK(tick_after_move(7, {-0.01F, 10, 0}) == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "a cone's edges count, at 0, 90 and 180 degrees") {
    engine.set_facing(avatar, Vec3{0, 0, 1}).check();
    spawn(5);
    spawn(6, {.position = {0, 0, 9}});
    spawn(7, {.position = {9, 0, 0}});
    spawn(8, {.position = {0, 0, -9}});
    use({.rules = {ConeRule{.half_angle = 0}}});
    CHECK(tick() == "1: entered [5, 6]");
    use({.rules = {ConeRule{.half_angle = 90}}});
    CHECK(tick() == "1: entered [7]");
    use({.rules = {ConeRule{.half_angle = 180}}});
    CHECK(tick() == "1: entered [8]");
}

TEST_CASE_METHOD(Game, "a flat cone ignores height, and an anchor that looks straight up") {
    use({.rules = {ConeRule{.axes = Axes::xz, .half_angle = 5}}});
    spawn(7, {.position = {10, -900, 0}});
    engine.set_viewpoint(player, {1}, {.facing = Vec3{1, 50, 0}}).check();
    CHECK(tick() == "1: entered [7]");
    engine.set_viewpoint(player, {1}, {.facing = Vec3{0, 50, 0}}).check();
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "a batch of facings skips its bad entries, and the last of a repeat holds") {
    spawn(7);
    const std::vector<IdentityId> ids{avatar, {99}, {7}, avatar};
    const std::vector<Vec3> facings{{1, 0, 0}, {1, 0, 0}, {}, {0, 2, 0}};
    CHECK(show(engine.set_facings(ids, facings)) == "unknown_identity [1: unknown_identity, 2: invalid_argument]");
    CHECK(show(engine.describe(avatar).value().facing) == "{0, 2, 0}");
    CHECK(show(engine.describe(IdentityId{7}).value().facing) == "none");
    CHECK(engine.set_facings(ids, std::span{facings}.first(1)).code() == StatusCode::invalid_argument);
    CHECK(show(engine.describe(avatar).value().facing) == "{0, 2, 0}");
}

TEST_CASE_METHOD(Game, "a bad facing is refused, and changes nothing") {
    const Vec3 bad = GENERATE(Vec3{}, Vec3{-0.0F, 0, 0}, Vec3{1, not_a_number, 0}, Vec3{0, 0, 2e12F});
    engine.set_facing(avatar, Vec3{1, 0, 0}).check();
    check_refusal(engine.set_facing(avatar, bad), StatusCode::invalid_argument, "facing");
    check_refusal(engine.set_viewpoint(player, {1}, {.facing = bad}), StatusCode::invalid_argument, "facing");
    check_refusal(engine.set_facing({99}, Vec3{1, 0, 0}), StatusCode::unknown_identity, "99");
    CHECK(show(engine.describe(avatar).value().facing) == "{1, 0, 0}");
    CHECK(engine.describe(player).value().viewpoints.empty());
}

TEST_CASE_METHOD(Game, "a bad cone is refused") {
    const Rule bad = GENERATE(Rule{ConeRule{.half_angle = -1}}, Rule{ConeRule{.half_angle = 181}},
                              Rule{ConeRule{.half_angle = not_a_number}}, Rule{ConeRule{.angle_dead_zone = 181}},
                              Rule{ConeRule{.distance = -1}}, Rule{NotRule{ConeRule{}}});
    check_refusal(engine.add_rule_set({.rules = {bad}}).status(), StatusCode::invalid_argument, "rules[0]");
}

}  // namespace purview::test
