// How long reports live, and what the lookups and the statistics say.
#include <cstdint>
#include <iterator>
#include <ranges>
#include <string>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

static_assert(std::ranges::forward_range<VisibleRange> && std::ranges::forward_range<ObserverRange>);
static_assert(std::ranges::random_access_range<Report>);

/// Enough of everything but ticks and evaluations to make the engine's buffers move.
void upheaval(Game& game) {
    game.despawn(7);
    game.engine.remove_player(Game::player).check();
    for (std::uint64_t id = 1'000; id < 1'300; ++id) game.join({id}, {id}, {});
    game.engine.configure({.threads = 3, .broadphase = Broadphase::kdtree, .cell_size = 9}).check();
    game.engine.redefine_rule_set(game.nearby, {.rules = {AlwaysRule{}}}).check();
    game.engine.visible({1'000}).status().check();
    game.engine.observers({1'000}).status().check();
}

}  // namespace

TEST_CASE_METHOD(Game, "a tick's report outlives every call but the next tick") {
    spawn(7);
    const Report report = engine.tick();
    upheaval(*this);
    for (std::uint64_t id = 1'000; id < 1'050; ++id) CHECK(engine.evaluate({id}).size() == 300);
    const Engine moved = std::move(engine);
    CHECK(show(report) == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "an evaluation's report outlives every call but the next evaluation") {
    spawn(7);
    const Report report = engine.evaluate({7});
    upheaval(*this);
    CHECK(engine.tick().size() == 300);
    CHECK(engine.tick().empty());
    CHECK(show(report) == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "the lookups answer as of the last report, less what has been despawned") {
    join({2}, {200}, {});
    spawn(7);
    CHECK(show(engine.visible(player)) == "[100]");
    CHECK(show(engine.observers({7})) == "[]");
    engine.tick().status().check();

    move(7, {300, 0, 0});
    CHECK(engine.sees(player, {7}));
    CHECK(show(engine.observers({7})) == "[1, 2]");
    engine.evaluate({7}, player).status().check();
    CHECK(show(engine.observers({7})) == "[2]");

    despawn(200);
    spawn(200);
    CHECK_FALSE(engine.sees(player, {200}));
    CHECK(show(engine.visible({2})) == "[7, 100]");
}

TEST_CASE_METHOD(Game, "the lookups are right again after going unread for a long time") {
    const int unread_ticks = GENERATE(1, 63, 64, 65, 66, 200);
    spawn(7, {.position = {300, 0, 0}});
    CHECK(show(engine.visible(player)) == "[100]");
    CHECK(show(engine.observers({7})) == "[]");
    for (int ticks = 1; ticks < unread_ticks; ++ticks) engine.tick().status().check();
    CHECK(tick_after_move(7, {}) == "1: entered [7]");
    CHECK(show(engine.visible(player)) == "[7, 100]");
    CHECK(show(engine.observers({7})) == "[1]");
}

TEST_CASE_METHOD(Game, "the statistics describe the last tick") {
    // So near the edge, and each other, that only measuring tells them apart.
    spawn(7, {.position = {29.9F, 0, 0}});
    spawn(8, {.position = {30.1F, 0, 0}});
    engine.tick().status().check();
    const Stats busy = engine.stats();
    CHECK(show(busy) == "{.ticks = 2, .entered = 1, .exited = 0, .identities = 3, .players = 1}");
    CHECK(busy.players_woken == 1);
    CHECK(busy.candidates > 0);
    CHECK(busy.memory_bytes > 0);

    for (int ticks = 0; ticks < 3; ++ticks) engine.tick().status().check();
    const Stats idle = engine.stats();
    CHECK(idle.players_woken == 0);
    CHECK(idle.candidates == 0);
}

TEST_CASE("the statistics name the settings in force") {
    const Broadphase broadphase = GENERATE(Broadphase::grid, Broadphase::kdtree);
    const Game game{Engine::create({.threads = 2, .broadphase = broadphase, .cell_size = 40}).value()};
    const Stats stats = game.engine.stats();
    CHECK(stats.threads == 2);
    REQUIRE_FALSE(stats.indexes.empty());
    CHECK(stats.indexes.front().broadphase == broadphase);
    CHECK(stats.indexes.front().cell_size == 40);
    CHECK(stats.indexes.front().range == 35);
    CHECK(stats.indexes.front().cells == 1);
}

}  // namespace purview::test
