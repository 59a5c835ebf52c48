// Tree entries, terms, and blacklists of players who are not there.
#include <optional>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {

TEST_CASE_METHOD(Game, "a tree entry is one entry, on the object's first identity") {
    spawn(7, {.rule_set = hidden});
    attach(8, 7);
    spawn(9, {.parent = IdentityId{7}});
    CHECK(engine.whitelist({8}, player, {.tree = true}).value());
    CHECK_FALSE(engine.whitelist({7}, player, {.tree = true}).value());
    CHECK(show(engine.whitelist_of({7})) == "[1]");
    CHECK(show(engine.whitelist_of({8})) == "[]");
    CHECK(show(engine.whitelist_of({9})) == "[]");
    CHECK(tick() == "1: entered [7, 8, 9]");

    CHECK_FALSE(engine.unwhitelist({8}, player).value());
    CHECK_FALSE(engine.unwhitelist({9}, player, {.tree = true}).value());
    CHECK(tick() == no_change);
    CHECK(engine.unwhitelist({7}, player).value());
    CHECK(tick() == "1: exited [9, 8, 7]");
}

TEST_CASE_METHOD(Game, "removing with `tree` clears every entry in the tree, and none above it") {
    spawn(6, {.blacklist = {player}});
    spawn(7, {.parent = IdentityId{6}});
    attach(8, 7, {.blacklist = {player}});
    spawn(9, {.parent = IdentityId{7}, .blacklist = {player}});
    CHECK(engine.unblacklist({8}, player, {.tree = true}).value());
    CHECK_FALSE(engine.unblacklist({8}, player, {.tree = true}).value());
    CHECK(tick() == no_change);
    CHECK(engine.unblacklist({6}, player).value());
    CHECK(tick() == "1: entered [6, 7, 8, 9]");
}

TEST_CASE_METHOD(Game, "a tree blacklist covers what is no part, and a plain whitelist beats it for one identity") {
    spawn(7);
    attach(8, 7, {.rule_set = open});
    spawn(9, {.parent = IdentityId{7}, .owner = player});
    engine.blacklist({7}, player, {.tree = true}).check();
    CHECK(tick() == no_change);
    engine.whitelist({7}, player).check();
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "a tree whitelist beats the blacklists of its own object, and none further down") {
    spawn(5, {.position = {500, 0, 0}, .blacklist = {player}});
    attach(6, 5, {.blacklist = {player}});
    spawn(7, {.parent = IdentityId{5}});
    attach(8, 7, {.blacklist = {player}});
    spawn(9, {.parent = IdentityId{5}, .blacklist = {player}});
    spawn(10, {.parent = IdentityId{9}});
    engine.whitelist({5}, player, {.tree = true}).check();
    CHECK(tick() == "1: entered [5, 6, 7]");
    engine.whitelist({9}, player).check();
    CHECK(tick() == "1: entered [9]");
    engine.whitelist({9}, player, {.tree = true}).check();
    CHECK(tick() == "1: entered [10]");
}

TEST_CASE_METHOD(Game, "a tree whitelist follows the overrides as they change") {
    spawn(7, {.position = {500, 0, 0}});
    spawn(8, {.parent = IdentityId{7}});
    spawn(9, {.parent = IdentityId{8}});
    engine.whitelist({7}, player, {.tree = true}).check();
    CHECK(tick() == "1: entered [7, 8, 9]");
    engine.set_rule_set({8}, nearby).check();
    CHECK(tick() == "1: exited [9, 8]");
    engine.set_rule_set({8}, std::nullopt).check();
    engine.set_rule_set({7}, hidden).check();
    CHECK(tick() == "1: entered [8, 9]");
}

TEST_CASE_METHOD(Game, "a plain entry and a tree entry keep their terms apart") {
    spawn(7, {.rule_set = hidden});
    attach(8, 7);
    CHECK(engine.whitelist({7}, player, {.ticks = 3}).value());
    CHECK(engine.whitelist({7}, player, {.tree = true, .ticks = 1}).value());
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(tick() == "1: exited [8]");
    CHECK_FALSE(engine.whitelist({7}, player, {.ticks = 2}).value());
    CHECK(tick() == no_change);
    CHECK(tick() == no_change);
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "a blacklist takes a player who has yet to join, and a whitelist does not") {
    const PlayerId later{2};
    spawn(7, {.blacklist = {later}});
    spawn(8);
    attach(9, 8, {.blacklist = {later}});
    spawn(10);
    CHECK(engine.blacklist({8}, later).value());
    CHECK(engine.blacklist({10}, later).value());
    CHECK(engine.unblacklist({10}, later).value());
    CHECK(show(engine.blacklist_of({7})) == "[2]");
    CHECK(engine.whitelist({7}, later).code() == StatusCode::unknown_player);
    CHECK(tick() == "1: entered [7, 8, 9, 10]");
    join(later, {200}, {});
    CHECK(tick() == "1: entered [200]; 2: entered [10, 100, 200]");
}

TEST_CASE_METHOD(Game, "leaving ends both kinds of whitelist entry, and only `forget` ends blacklist entries") {
    spawn(7, {.whitelist = {player}, .blacklist = {player, PlayerId{2}}});
    attach(8, 7, {.blacklist = {player}});
    engine.whitelist({7}, player, {.tree = true}).check();
    engine.remove_player(player).check();
    CHECK(show(engine.whitelist_of({7})) == "[]");
    CHECK(show(engine.blacklist_of({7})) == "[1, 2]");
    CHECK(show(engine.blacklist_of({8})) == "[1]");

    engine.add_player(player).check();
    engine.remove_player(player, {.forget = true}).check();
    CHECK(show(engine.blacklist_of({7})) == "[2]");
    CHECK(show(engine.blacklist_of({8})) == "[]");
}

TEST_CASE_METHOD(Game, "an entry on one component holds far away, and the rest enters once it is near") {
    spawn(7, {.position = {5'000, 0, 0}});
    attach(8, 7, {.whitelist = {player}});
    spawn(9, {.position = {5'001, 0, 0}});
    attach(10, 9);
    engine.blacklist({9}, player).check();
    CHECK(tick() == "1: entered [8]");
    CHECK(tick_after_move(100, {1, 0, 0}) == no_change);
    CHECK(tick_after_move(100, {4'990, 0, 0}) == "1: entered [7, 10]");
    CHECK(tick_after_move(100, {}) == "1: exited [10, 7]");
    CHECK(tick_after_move(100, {1, 0, 0}) == no_change);
    move(9, {3, 0, 0});
    CHECK(tick_after_move(7, {2, 0, 0}) == "1: entered [7, 10]");
    CHECK(tick_after_move(7, {5'000, 0, 0}) == "1: exited [7]");
    engine.unwhitelist({8}, player).check();
    CHECK(tick() == "1: exited [8]");
}

}  // namespace purview::test
