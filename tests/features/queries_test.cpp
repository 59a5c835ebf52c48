// What is within a sphere or a box, and what is nearest.
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {

TEST_CASE_METHOD(Game, "queries include their edges, and name each object once, whatever its rules") {
    spawn(9, {.position = {2, 3, 6}, .rule_set = hidden});
    spawn(8, {.position = {-7, 0, 0}, .rule_set = open});
    spawn(7, {.position = {0, std::nextafter(7.0F, 8.0F), 0}});
    engine.spawn_component({1}, {9}, {.rule_set = nearby}).check();
    // The first query may find less indexed than those after a tick.
    for (int round = 0; round < 2; ++round) {
        CHECK(show(engine.within_sphere({}, 7)) == "[8, 9, 100]");
        CHECK(show(engine.within_sphere({2, 3, 6}, 0)) == "[9]");
        CHECK(show(engine.within_box({-7, 0, 0}, {2, 7, 6})) == "[8, 9, 100]");
        CHECK(show(engine.within_box({2, 3, 6}, {2, 3, 6})) == "[9]");
        tick();
    }
}

TEST_CASE_METHOD(Game, "nearest goes by distance and then by id, however far it must look") {
    spawn(9, {.position = {5, 0, 0}});
    spawn(8, {.position = {0, -3, 4}});
    spawn(7, {.position = {-9e11F, 0, 0}});
    tick();
    CHECK(show(engine.nearest({}, 0)) == "[]");
    CHECK(show(engine.nearest({}, 2)) == "[100, 8]");
    CHECK(show(engine.nearest({}, std::numeric_limits<std::size_t>::max())) == "[100, 8, 9, 7]");
    CHECK(show(engine.nearest({-5e11F, 0, 0}, 1)) == "[7]");
}

TEST_CASE_METHOD(Game, "a query looks in one space, and its mask picks the targets") {
    spawn(7, {.layer = 31});
    spawn(8, {.space = {4}});
    tick();
    CHECK(show(engine.within_sphere({}, 1, {.layer_mask = 1U << 31U})) == "[7]");
    CHECK(show(engine.within_box({}, {}, {.space = {4}})) == "[8]");
    CHECK(show(engine.nearest({}, 1, {.layer_mask = 1})) == "[100]");
    CHECK(show(engine.nearest({}, 1, {.space = {5}})) == "[]");
}

TEST_CASE_METHOD(Game, "queries know of moves, spawns and despawns before the next tick") {
    spawn(7, {.position = {900, 0, 0}});
    spawn(8, {.parent = IdentityId{7}, .follows_parent = true});
    spawn(9);
    CHECK(show(engine.within_sphere({}, 5)) == "[9, 100]");
    tick();
    move(7, {1, 0, 0});
    move(100, {900, 0, 0});
    despawn(9);
    spawn(10);
    CHECK(show(engine.within_sphere({}, 5)) == "[7, 8, 10]");
    CHECK(show(engine.nearest({899, 0, 0}, 2)) == "[100, 7]");
}

TEST_CASE_METHOD(Game, "several threads may query at once") {
    for (std::uint64_t id = 0; id < 50; ++id) spawn(id, {.position = {0, 0, 10 * static_cast<float>(id)}});
    tick();
    move(40, {0, 0, 201});
    std::array<std::string, 4> answers;
    std::array<std::thread, 4> threads;
    for (std::size_t index = 0; index < threads.size(); ++index) {
        threads.at(index) = std::thread{[&, index] { answers.at(index) = show(engine.nearest({0, 0, 202}, 3)); }};
    }
    for (std::thread& thread : threads) thread.join();
    for (const std::string& answer : answers) CHECK(answer == "[40, 20, 21]");
}

TEST_CASE_METHOD(Game, "a query with a bad region is refused with the cause") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    check_refusal(engine.within_sphere({}, -1), StatusCode::invalid_argument, "radius");
    check_refusal(engine.within_box({0, 0, 1}, {1, 1, 0}), StatusCode::invalid_argument, "min");
    check_refusal(engine.nearest({nan, 0, 0}, 1), StatusCode::invalid_argument, "nan");
}

TEST_CASE_METHOD(Game, "a custom rule may read shapes, and its queries are refused") {
    engine.set_reach(avatar, {}, {.levels = {{{0, 0}, {1, 0}, {0, 1}}}}).check();
    engine.set_camera({}, Camera{.viewport = {1, 1}}).check();
    const auto behaves = [&](PlayerId /*player*/, IdentityId id, bool /*was_seen*/) {
        return engine.shapes_of(id).ok() && show(engine.within_sphere({}, 1)) == "busy" &&
               show(engine.within_box({}, {})) == "busy" && show(engine.nearest({}, 1)) == "busy" &&
               show(engine.reach(avatar, {}, 0)) == "busy" && show(engine.camera({})) == "busy";
    };
    use({.rules = {CustomRule{behaves}}});
    spawn(7);
    CHECK(tick() == "1: entered [7]");
}

}  // namespace purview::test
