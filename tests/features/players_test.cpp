// Pausing, hand-off, the wider evaluations, and the optional parts of a report.
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {

TEST_CASE_METHOD(Game, "pausing empties the view without a word, and resuming tells everything anew") {
    spawn(7, {.position = {300, 0, 0}, .whitelist = {player}});
    spawn(8);
    spawn(9);
    engine.join_group({5}, player).check();
    CHECK(tick() == "1: entered [7, 8, 9]");
    despawn(8);
    move(9, {33, 0, 0});

    engine.set_paused(player, true).check();
    CHECK(show(engine.visible(player)) == "[]");
    CHECK(show(engine.observers({7})) == "[]");
    CHECK(show(engine.evaluate({7}, player)) == no_change);
    CHECK(tick() == no_change);
    CHECK(show(engine.describe(player)) == "{.paused = true, .groups = [5]}");

    engine.set_paused(player, false).check();
    CHECK(tick() == "1: entered [7, 100]");
    engine.set_paused(player, false).check();
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Game, "a player can be added paused") {
    engine.add_player({2}, {.paused = true}).check();
    spawn(200, {.owner = PlayerId{2}});
    CHECK(tick() == "1: entered [200]");
    engine.set_paused({2}, false).check();
    CHECK(tick() == "2: entered [100, 200]");
}

TEST_CASE_METHOD(Game, "a hand-off carries the dead zone over, and unknown ids exit as despawned") {
    spawn(7, {.position = {533, 0, 0}});
    spawn(8, {.position = {533, 0, 0}});
    spawn(9, {.position = {540, 0, 0}});
    spawn(10);
    CHECK(tick() == "1: entered [10]");

    engine.add_player({2}, {.seen = {{50}, {7}, {9}, {60}, {7}, {10}, {50}}}).check();
    CHECK(show(engine.visible({2})) == "[7, 9, 10]");
    CHECK(show(engine.tier({2}, {7})) == "0");
    spawn(200, {.position = {500, 0, 0}, .owner = PlayerId{2}});
    spawn(50, {.position = {500, 0, 0}});
    despawn(10);
    CHECK(tick() == "1: despawned [10]; 2: despawned [60, 50, 10] exited [9] entered [50, 200]");
}

TEST_CASE_METHOD(Game, "many identities are evaluated in one report") {
    join({2}, {200}, {});
    spawn(7);
    spawn(8, {.parent = IdentityId{7}});
    spawn(9);
    spawn(10);
    CHECK(show(engine.evaluate(std::vector<IdentityId>{{9}, {8}, {9}}, PlayerId{2})) == "2: entered [7, 9, 8]");
    CHECK(show(engine.evaluate(std::vector<IdentityId>{{9}, {10}})) == "1: entered [9, 10]; 2: entered [10]");
    despawn(9);
    CHECK(show(engine.evaluate(std::vector<IdentityId>{})) == "1: despawned [9]; 2: despawned [9]");
    CHECK(tick() == "1: entered [7, 200, 8]; 2: entered [100, 200]");
}

TEST_CASE_METHOD(Game, "one player's whole view is evaluated after a teleport") {
    join({2}, {200}, {500, 0, 0});
    spawn(7);
    CHECK(tick() == "1: entered [7]; 2: entered [200]");
    move(100, {500, 0, 0});
    CHECK(show(engine.evaluate_player(player)) == "1: exited [7] entered [200]");
    CHECK(tick() == "2: entered [100]");
}

TEST_CASE_METHOD(Game, "an object appears with its first seen identity and vanishes with its last") {
    engine.set_report_options({.objects = true}).check();
    spawn(7, {.rule_set = hidden});
    engine.spawn_component({8}, {7}, {.rule_set = nearby}).check();
    CHECK(tick() == "1: entered [8] appeared [7]");
    engine.spawn_component({9}, {7}).check();
    despawn(8);
    engine.whitelist({9}, player).check();
    CHECK(tick() == "1: despawned [8] entered [9]");
    engine.unwhitelist({9}, player).check();
    CHECK(tick() == "1: exited [9] vanished [7]");
}

TEST_CASE_METHOD(Game, "an object that is despawned and spawned again vanishes and appears") {
    engine.set_report_options({.objects = true}).check();
    spawn(7);
    engine.spawn_component({8}, {7}).check();
    spawn(9, {.parent = IdentityId{7}});
    CHECK(tick() == "1: entered [7, 8, 9] appeared [7, 9]");
    despawn(8);
    despawn(7);
    spawn(7);
    engine.add_player({2}, {.seen = {{50}}}).check();
    CHECK(tick() == "1: despawned [8, 9, 7] entered [7] appeared [7] vanished [9, 7]; 2: despawned [50] vanished [50]");
}

TEST_CASE_METHOD(Game, "an identity wakes with its first observer and sleeps with its last") {
    engine.set_report_options({.waking = true}).check();
    spawn(7);
    spawn(8, {.position = {500, 0, 0}});
    CHECK(tick() == "1: entered [7]; woke [7]");
    join({2}, {200}, {500, 0, 0});
    CHECK(show(engine.evaluate({8})) == "2: entered [8]; woke [8]");
    CHECK(tick_after_move(7, {500, 0, 0}) == "1: exited [7]; 2: entered [7, 200]; woke [200]");

    despawn(8);
    engine.remove_player({2}).check();
    engine.set_paused(player, true).check();
    CHECK(tick() == "slept [7, 100, 200]");
}

}  // namespace purview::test
