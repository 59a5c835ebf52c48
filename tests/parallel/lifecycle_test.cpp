// Named cases about joining, leaving, despawning and `evaluate`.
#include <cstdint>
#include <limits>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {

TEST_CASE_METHOD(Game, "evaluate now: an immediate evaluation covers one tree and is not repeated") {
    spawn(7);
    spawn(8, {.parent = IdentityId{7}});
    spawn(9);
    CHECK(show(engine.evaluate({8}, player)) == "1: entered [7, 8]");
    CHECK(tick() == "1: entered [9]");
}

TEST_CASE_METHOD(Game, "evaluate for one player delivers that player's despawns, and leaves the others alone") {
    join({2}, {200}, {});
    spawn(7);
    CHECK(tick() == "1: entered [7, 200]; 2: entered [7, 100, 200]");
    despawn(7);
    spawn(8);
    CHECK(show(engine.evaluate({8}, PlayerId{2})) == "2: despawned [7] entered [8]");
    CHECK(tick() == "1: despawned [7] entered [8]");
}

TEST_CASE_METHOD(Game,
                 "reconnect: a player who joins again inherits its blacklists, but no view, whitelist or hysteresis") {
    spawn(7, {.position = {12, 0, 0}});
    spawn(8, {.position = {5'000, 0, 0}, .whitelist = {player}});
    spawn(9, {.position = {40, 0, 0}, .rule_set = open, .blacklist = {player}});
    CHECK(tick() == "1: entered [7, 8]");
    engine.remove_player(player, {.despawn_owned = true}).check();
    join(player, avatar, {44, 0, 0});
    CHECK(tick() == "1: entered [100]");
    engine.remove_player(player, {.despawn_owned = true, .forget = true}).check();
    join(player, avatar, {44, 0, 0});
    CHECK(tick() == "1: entered [9, 100]");
}

TEST_CASE_METHOD(Game, "call for departed player: a late call is refused and harms nothing") {
    const PlayerId guest{2};
    join(guest, {200}, {6, 0, 0});
    spawn(7, {.rule_set = hidden, .whitelist = {guest}});
    CHECK(tick() == "1: entered [200]; 2: entered [7, 100, 200]");
    engine.remove_player(guest, {.despawn_owned = true}).check();
    CHECK(engine.unwhitelist({7}, guest).code() == StatusCode::unknown_player);
    CHECK(tick() == "1: despawned [200]");
}

TEST_CASE_METHOD(Game, "what a departed player owned stays, unowned, unless it is told to go") {
    join({2}, {200}, {6, 0, 0});
    CHECK(tick() == "1: entered [200]; 2: entered [100, 200]");
    engine.remove_player({2}).check();
    CHECK(tick() == no_change);
    CHECK(show(engine.describe(IdentityId{200}).value().owner) == "none");
}

TEST_CASE_METHOD(Game, "id reused in one tick: the old life exits and the new one enters, without its hysteresis") {
    spawn(7, {.position = {12, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    despawn(7);
    spawn(7, {.position = {12, 0, 0}});
    CHECK(tick() == "1: despawned [7] entered [7]");
    despawn(7);
    spawn(7, {.position = {32, 0, 0}});
    CHECK(tick() == "1: despawned [7]");
}

TEST_CASE_METHOD(Game, "net change only: what is undone before the tick is never reported, and nothing exits twice") {
    spawn(7, {.position = {12, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    spawn(8);
    despawn(8);
    engine.blacklist({7}, player).check();
    engine.unblacklist({7}, player).check();
    move(7, {300, 0, 0});
    CHECK(tick_after_move(7, {12, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {300, 0, 0}) == "1: exited [7]");
    despawn(7);
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Game, "late joiner: joining shows no more than being there would have") {
    spawn(7, {.rule_set = hidden});
    spawn(8);
    CHECK(tick() == "1: entered [8]");
    CHECK(tick() == no_change);
    join({2}, {200}, {});
    CHECK(tick() == "1: entered [200]; 2: entered [8, 100, 200]");
}

TEST_CASE_METHOD(Game, "the least and the greatest ids are legal") {
    constexpr std::uint64_t greatest = std::numeric_limits<std::uint64_t>::max();
    join({greatest}, {0}, {1'000, 0, 0});
    join({0}, {greatest}, {2'000, 0, 0});
    CHECK(tick() == "0: entered [18446744073709551615]; 18446744073709551615: entered [0]");
}

}  // namespace purview::test
