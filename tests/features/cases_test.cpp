// Short stories, each with one thing that must hold. `engine_tests "[cases]"` runs them all.
#include <cstdint>
#include <optional>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

/// Some cases have a second player, who may be on the first one's team.
struct Story : Game {
    void form_team() {
        engine.share_vision(squad, true).check();
        for (const PlayerId member : {player, other}) engine.join_group(squad, member).check();
    }

    static constexpr PlayerId other{2};
    static constexpr GroupId squad{1};
};

}  // namespace

// Distance

TEST_CASE_METHOD(Story, "hysteresis", "[cases]") {
    spawn(7, {.position = {31, 0, 0}});
    CHECK(tick() == no_change);
    CHECK(tick_after_move(7, {30, 0, 0}) == "1: entered [7]");
    CHECK(tick_after_move(7, {34, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {35, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {36, 0, 0}) == "1: exited [7]");
    CHECK(tick_after_move(7, {31, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {30, 0, 0}) == "1: entered [7]");
}

TEST_CASE_METHOD(Story, "every-direction", "[cases]") {
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        for (const float side : {1.0F, -1.0F}) {
            const auto at = [&](float distance) {
                Vec3 point;
                point.*axis = side * distance;
                return point;
            };
            INFO(show(at(1)));
            spawn(7, {.position = at(0.3F)});
            CHECK(tick() == "1: entered [7]");
            CHECK(tick_after_move(7, at(35)) == no_change);
            CHECK(tick_after_move(7, at(36)) == "1: exited [7]");
            despawn(7);
        }
    }
}

TEST_CASE_METHOD(Story, "mask-picks-anchors", "[cases]") {
    use({.rules = {DistanceRule{.layer_mask = 0b10}}});
    spawn(7, {.position = {5, 0, 0}, .layer = 9});
    CHECK(tick() == no_change);
    engine.set_layer(avatar, 1).check();
    CHECK(tick() == "1: entered [7]");
    engine.set_anchor(avatar, false).check();
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Story, "range-changed", "[cases]") {
    spawn(7, {.position = {50, 0, 0}});
    CHECK(tick() == no_change);
    use({.rules = {DistanceRule{.distance = 60}}});
    CHECK(tick() == "1: entered [7]");
    use({.rules = {DistanceRule{}}});
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Story, "teleport", "[cases]") {
    spawn(7, {.position = {10, 0, 0}});
    spawn(8, {.position = {10'010, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    CHECK(tick_after_move(100, {10'000, 0, 0}) == "1: exited [7] entered [8]");
}

TEST_CASE_METHOD(Story, "wild-position", "[cases]") {
    spawn(7, {.position = {10, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    CHECK(engine.set_position({7}, {1e30F, 0, 0}).code() == StatusCode::invalid_argument);
    CHECK(engine.set_position(avatar, {-1e30F, 0, 0}).code() == StatusCode::invalid_argument);
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Story, "no-linger-in-another-space", "[cases]") {
    use({.rules = {DistanceRule{}}, .linger = 3});
    spawn(7, {.position = {5, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    engine.set_space({7}, {2}).check();
    CHECK(tick() == "1: exited [7]");
}

// Deltas

TEST_CASE_METHOD(Story, "net-change-only", "[cases]") {
    spawn(7, {.position = {10, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    spawn(8, {.position = {1, 0, 0}});
    despawn(8);
    engine.blacklist({7}, player).check();
    engine.unblacklist({7}, player).check();
    move(7, {100, 0, 0});
    CHECK(tick_after_move(7, {10, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {100, 0, 0}) == "1: exited [7]");
    despawn(7);
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Story, "id-reused-in-one-tick", "[cases]") {
    spawn(7, {.position = {10, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    despawn(7);
    spawn(7, {.position = {10, 0, 0}});
    CHECK(tick() == "1: despawned [7] entered [7]");
    despawn(7);
    spawn(7, {.position = {33, 0, 0}});
    CHECK(tick() == "1: despawned [7]");
}

TEST_CASE_METHOD(Story, "evaluate-now", "[cases]") {
    spawn(7, {.position = {5, 0, 0}});
    spawn(8, {.position = {5, 0, 0}, .parent = IdentityId{7}});
    spawn(9, {.position = {5, 0, 0}});
    CHECK(show(engine.evaluate({8}, player)) == "1: entered [7, 8]");
    CHECK(tick() == "1: entered [9]");
}

TEST_CASE_METHOD(Story, "hierarchy-order", "[cases]") {
    for (const std::uint64_t id : {7U, 8U, 9U}) spawn(id, {.position = {10, 0, 0}});
    engine.set_parent({7}, IdentityId{8}).check();
    engine.set_parent({8}, IdentityId{9}).check();
    CHECK(tick() == "1: entered [9, 8, 7]");
    CHECK(engine.set_parent({9}, IdentityId{7}).code() == StatusCode::hierarchy_cycle);
    CHECK(tick_after_move(9, {100, 0, 0}) == "1: exited [7, 8, 9]");
}

// Players

TEST_CASE_METHOD(Story, "avatar-respawn", "[cases]") {
    spawn(7, {.position = {10, 0, 0}});
    spawn(8, {.position = {900, 0, 0}, .rule_set = open});
    CHECK(tick() == "1: entered [7, 8]");
    despawn(100);
    CHECK(tick() == "1: despawned [100] exited [7]");
    spawn(101, {.owner = player});
    CHECK(tick() == "1: entered [7, 101]");
}

TEST_CASE_METHOD(Story, "late-joiner", "[cases]") {
    spawn(7, {.position = {5, 0, 0}, .rule_set = hidden});
    spawn(8, {.position = {5, 0, 0}});
    CHECK(tick() == "1: entered [8]");
    CHECK(tick() == no_change);
    join(other, {200}, {});
    CHECK(tick() == "1: entered [200]; 2: entered [8, 100, 200]");
}

TEST_CASE_METHOD(Story, "reconnect", "[cases]") {
    spawn(7, {.position = {10, 0, 0}});
    spawn(8, {.position = {900, 0, 0}, .whitelist = {player}});
    CHECK(tick() == "1: entered [7, 8]");
    engine.remove_player(player, {.despawn_owned = true}).check();
    join(player, avatar, {43, 0, 0});
    CHECK(tick() == "1: entered [100]");
}

TEST_CASE_METHOD(Story, "blacklist-outlasts-a-reconnect", "[cases]") {
    spawn(7, {.position = {5, 0, 0}});
    engine.blacklist({7}, player).check();
    engine.remove_player(player, {.despawn_owned = true}).check();
    join(player, avatar, {});
    CHECK(tick() == "1: entered [100]");
    engine.remove_player(player, {.despawn_owned = true, .forget = true}).check();
    join(player, avatar, {});
    CHECK(tick() == "1: entered [7, 100]");
}

TEST_CASE_METHOD(Story, "call-for-departed-player", "[cases]") {
    join(other, {200}, {5, 0, 0});
    spawn(7, {.rule_set = hidden, .whitelist = {other}});
    CHECK(tick() == "1: entered [200]; 2: entered [7, 100, 200]");
    engine.remove_player(other, {.despawn_owned = true}).check();
    CHECK(engine.unwhitelist({7}, other).code() == StatusCode::unknown_player);
    CHECK(tick() == "1: despawned [200]");
}

TEST_CASE_METHOD(Story, "driver-quits", "[cases]") {
    join(other, {200}, {5, 0, 0});
    engine.set_parent(avatar, IdentityId{200}, {.follows_parent = true}).check();
    CHECK(tick() == "1: entered [200]; 2: entered [200, 100]");
    engine.remove_player(other, {.despawn_owned = true}).check();
    CHECK(tick() == "1: despawned [200]");
}

TEST_CASE_METHOD(Story, "dead-ally-does-not-scout", "[cases]") {
    join(other, {200}, {5, 0, 0});
    spawn(7, {.position = {500, 0, 0}});
    form_team();
    engine.set_viewpoint(other, {0}, {.position = {495, 0, 0}}).check();
    CHECK(tick() == "1: entered [200]; 2: entered [7, 100, 200]");
    engine.set_viewpoint(other, {0}, {.position = {495, 0, 0}, .lends = true}).check();
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Story, "scope-is-not-the-squads", "[cases]") {
    join(other, {200}, {500, 0, 0});
    spawn(7, {.position = {80, 0, 0}});
    spawn(8, {.position = {580, 0, 0}});
    form_team();
    engine.set_range_scale(player, 3).check();
    CHECK(tick() == "1: entered [7, 200]; 2: entered [100, 200]");
}

// Lists

TEST_CASE_METHOD(Story, "list-precedence", "[cases]") {
    engine.blacklist(avatar, player).check();
    CHECK(tick() == "1: exited [100]");
    engine.whitelist(avatar, player).check();
    CHECK(tick() == "1: entered [100]");
    spawn(7, {.position = {33, 0, 0}, .whitelist = {player}});
    spawn(8, {.position = {99, 0, 0}, .whitelist = {player}});
    CHECK(tick() == "1: entered [7, 8]");
    engine.unwhitelist({7}, player).check();
    engine.unwhitelist({8}, player).check();
    CHECK(tick() == "1: exited [8]");
}

TEST_CASE_METHOD(Story, "lists-per-component", "[cases]") {
    spawn(7, {.position = {5, 0, 0}, .rule_set = hidden});
    attach(8, 7);
    spawn(9, {.position = {5, 0, 0}, .parent = IdentityId{7}});
    CHECK(tick() == no_change);
    engine.whitelist({7}, player).check();
    CHECK(tick() == "1: entered [7]");
    engine.whitelist({8}, player).check();
    engine.whitelist({9}, player).check();
    CHECK(tick() == "1: entered [8, 9]");
    engine.unwhitelist({7}, player).check();
    CHECK(tick() == "1: exited [7]");
    engine.unwhitelist({8}, player).check();
    CHECK(tick() == "1: exited [9, 8]");
}

TEST_CASE_METHOD(Story, "reveal-keeps-bag-shut", "[cases]") {
    spawn(7, {.position = {500, 0, 0}});
    attach(8, 7);
    spawn(9, {.position = {500, 0, 0}, .parent = IdentityId{7}, .rule_set = hidden});
    spawn(10, {.position = {500, 0, 0}, .parent = IdentityId{9}});
    engine.whitelist({7}, player, {.tree = true, .ticks = 1}).check();
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(tick() == "1: exited [8, 7]");
}

TEST_CASE_METHOD(Story, "tree-entry-stays-with-its-object", "[cases]") {
    spawn(7, {.position = {5, 0, 0}, .rule_set = hidden});
    spawn(8, {.position = {5, 0, 0}, .parent = IdentityId{7}});
    engine.whitelist({7}, player, {.tree = true}).check();
    CHECK(tick() == "1: entered [7, 8]");
    spawn(9, {.position = {5, 0, 0}, .parent = IdentityId{7}});
    CHECK(tick() == "1: entered [9]");
    engine.set_parent({8}, std::nullopt).check();
    CHECK(tick_after_move(8, {900, 0, 0}) == "1: exited [8]");

    spawn(20, {.position = {5, 0, 0}});
    engine.blacklist({20}, player, {.tree = true}).check();
    attach(21, 20);
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Story, "hidden-from-the-start", "[cases]") {
    spawn(7, {.position = {5, 0, 0}, .blacklist = {player}});
    attach(8, 7);
    CHECK(tick() == no_change);
    engine.unblacklist({7}, player).check();
    CHECK(tick() == "1: entered [7, 8]");
}

TEST_CASE_METHOD(Story, "longer-term-stands", "[cases]") {
    spawn(7, {.position = {500, 0, 0}, .whitelist = {player}});
    spawn(8, {.position = {500, 0, 0}});
    engine.whitelist({8}, player, {.ticks = 3}).check();
    engine.whitelist({7}, player, {.ticks = 1}).check();
    engine.whitelist({8}, player, {.ticks = 1}).check();
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(tick() == no_change);
    CHECK(tick() == no_change);
    CHECK(tick() == "1: exited [8]");
}

// Parts

TEST_CASE_METHOD(Story, "rider-and-private-component", "[cases]") {
    spawn(7, {.rule_set = hidden});
    attach(8, 7);
    attach(9, 7, {.rule_set = hidden});
    engine.set_parent(avatar, IdentityId{7}, {.follows_parent = true, .reveals_ancestors = true}).check();
    CHECK(tick() == "1: entered [7, 8]");
}

TEST_CASE_METHOD(Story, "parts-go-with-their-object", "[cases]") {
    spawn(7, {.position = {10, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    move(7, {34, 0, 0});
    attach(8, 7);
    spawn(9, {.parent = IdentityId{7}, .follows_parent = true});
    CHECK(tick() == "1: entered [8, 9]");

    engine.set_range_scale(IdentityId{7}, 0.1F).check();
    CHECK(tick() == "1: exited [9, 8, 7]");

    engine.set_rule_set({7}, engine.add_rule_set({.rules = {SameGroupRule{}}}).value()).check();
    engine.join_group(squad, player).check();
    engine.join_group(squad, IdentityId{7}).check();
    CHECK(tick() == "1: entered [7, 8, 9]");
}

TEST_CASE_METHOD(Story, "arrow-does-not-scout", "[cases]") {
    spawn(7, {.position = {505, 0, 0}});
    spawn(8, {.position = {500, 0, 0}, .owner = player, .anchor = false});
    attach(9, 8, {.owner = player});
    spawn(10, {.parent = IdentityId{8}, .owner = player, .follows_parent = true});
    CHECK(tick() == "1: entered [8, 9, 10]");
    engine.set_anchor({8}, true).check();
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Story, "bag-is-where-its-owner-is", "[cases]") {
    spawn(7, {.position = {5, 0, 0}});
    spawn(8, {.position = {905, 0, 0}});
    move(100, {900, 0, 0});
    spawn(101, {.parent = avatar, .owner = player});
    CHECK(tick() == "1: entered [8, 101]");
    spawn(102, {.position = {903, 0, 0}, .parent = avatar, .owner = player});
    engine.set_space(avatar, {7}).check();
    CHECK(tick() == "1: exited [8] entered [102]");
}

}  // namespace purview::test
