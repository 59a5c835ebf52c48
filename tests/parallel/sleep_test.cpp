// In a quiet world, a move wakes only the players for whom it could cross the edge of a range.
#include <cstdint>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

/// A large world at rest, in which identity 7 starts at x = 10 and can walk for 100 without leaving its page.
struct QuietWorld : Game {
    QuietWorld() : Game{Engine::create({.cell_size = 500}).value()} {
        std::uint64_t id = 1'000;
        for (int x = -2'050; x <= 2'050; x += 100) {
            for (int z = -2'050; z <= 2'050; z += 100)
                spawn(id++, {.position = {static_cast<float>(x), z % 400 == 50 ? 90.0F : 0, static_cast<float>(z)}});
        }
        spawn(7, {.position = {10, 0, 0}});
        REQUIRE(tick() == "1: entered [7]");
    }

    [[nodiscard]] bool sleeps_through_move_to(Vec3 position) {
        return tick_after_move(7, position) == no_change && engine.stats().players_woken == 0;
    }
};

}  // namespace

TEST_CASE_METHOD(QuietWorld, "a player sleeps through moves well inside its range, and well outside") {
    CHECK(sleeps_through_move_to({-30, 0, 0}));
    CHECK(tick_after_move(7, {40, 0, 0}) == "1: exited [7]");
    CHECK(sleeps_through_move_to({36, 0, 0}));
    CHECK(tick_after_move(7, {30, 0, 0}) == "1: entered [7]");
    CHECK(tick_after_move(7, {35, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {35.01F, 0, 0}) == "1: exited [7]");
}

TEST_CASE_METHOD(QuietWorld, "a player wakes at the edge of each range that its rules have") {
    SECTION("the shorter of two") {
        use({.rules = {AllOfRule{{DistanceRule{}, DistanceRule{.distance = 12, .dead_zone = 0}}}}});
        tick();
        CHECK(tick_after_move(7, {13, 0, 0}) == "1: exited [7]");
    }
    SECTION("its own scaled range") {
        engine.set_range_scale(player, 0.5F).check();
        tick();
        CHECK(tick_after_move(7, {18, 0, 0}) == "1: exited [7]");
    }
    SECTION("one that ignores height") {
        use({.rules = {DistanceRule{.axes = Axes::xz}}});
        CHECK(tick_after_move(7, {10, 80, 0}) == no_change);
        tick();
        CHECK(tick_after_move(7, {36, 80, 0}) == "1: exited [7]");
    }
    SECTION("that of a second anchor") {
        spawn(101, {.position = {90, 0, 0}, .owner = player});
        CHECK(tick_after_move(7, {45, 0, 0}) == "1: exited [7] entered [101]");
        CHECK(tick_after_move(7, {60, 0, 0}) == "1: entered [7]");
    }
}

}  // namespace purview::test
