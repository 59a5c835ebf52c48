// Tiers and budgets: how much a player is told, and when.
#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

RuleSet tiered() { return {.rules = {DistanceRule{}}, .tiers = {{10, 2}, {20, 2}}}; }

}  // namespace

TEST_CASE_METHOD(Game, "what waits for the budget enters once it is whitelisted") {
    engine.set_budget(player, 0).check();
    spawn(7, {.position = {5, 0, 0}});
    CHECK(tick().empty());
    engine.whitelist({7}, player).check();
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "a tier is reported on entering and on change, and has a dead zone") {
    use(tiered());
    spawn(7, {.position = {21, 0, 0}});
    CHECK(tick() == "1: entered [7] tiers [7: 2]");
    CHECK(tick_after_move(7, {20, 0, 0}) == "1: tiers [7: 1]");
    CHECK(tick_after_move(7, {22, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {11, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {10, 0, 0}) == "1: tiers [7: 0]");
    CHECK(tick_after_move(7, {12, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {21, 0, 0}) == "1: tiers [7: 1]");
    CHECK(tick_after_move(7, {36, 0, 0}) == "1: exited [7]");
    CHECK(tick_after_move(7, {11, 0, 0}) == "1: entered [7] tiers [7: 1]");
    use({.rules = {DistanceRule{}}});
    CHECK(tick() == "1: tiers [7: 0]");
}

TEST_CASE_METHOD(Game, "the owner has tier 0, tiers are not scaled, and a view can be walked by tier") {
    use(tiered());
    engine.set_range_scale(player, 10).check();
    spawn(6, {.position = {0, 15, 0}, .parent = avatar});
    spawn(7, {.position = {900, 0, 0}, .owner = player, .anchor = false});
    spawn(8, {.whitelist = {player}, .space = {3}});
    spawn(9, {.position = {900, 0, 0}, .rule_set = open});
    CHECK(tick() == "1: entered [7, 8, 9, 6] tiers [7: 0, 8: 2, 6: 1]");
    CHECK(show(engine.visible(player, 0)) == "[7, 9, 100]");
    CHECK(show(engine.visible(player, 1)) == "[6]");
    CHECK(show(engine.visible(player, 2)) == "[8]");
    CHECK(show(engine.visible(player, 99)) == "[]");
    CHECK(show(engine.tier(player, {8})) == "2");
    despawn(8);
    CHECK(show(engine.tier(player, {8})) == "none");
    CHECK(show(engine.visible(player, 2)) == "[]");
}

TEST_CASE_METHOD(Game, "an evaluation updates the tiers of its tree alone") {
    use(tiered());
    spawn(7);
    spawn(8);
    CHECK(tick() == "1: entered [7, 8] tiers [7: 0, 8: 0]");
    move(100, {15, 0, 0});
    CHECK(show(engine.evaluate({8})) == "1: tiers [8: 1]");
    CHECK(tick() == "1: tiers [7: 1]");
}

TEST_CASE_METHOD(Game, "a budget lets the nearest objects in first, and of equals the lower id") {
    engine.set_budget(player, 2).check();
    spawn(5, {.rule_set = open, .space = {3}});
    spawn(6, {.position = {9, 0, 0}});
    spawn(7, {.position = {0, 9, 0}});
    spawn(8, {.position = {0, 0, 9}});
    spawn(9, {.position = {1, 0, 0}});
    engine.spawn_component({10}, {9}).check();
    CHECK(tick() == "1: entered [6, 9, 10]");
    CHECK_FALSE(engine.sees(player, {7}));
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(tick() == "1: entered [5]");
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Game, "a budget takes a crowd nearest first, although its pages overlap") {
    constexpr std::uint64_t nearest = 1'000, crowd = 3'001, budget = 40;
    engine.configure({.cell_size = 40}).check();
    engine.set_budget(player, budget).check();
    // The ids ascend with the distance, and are spawned in a scattered order.
    for (std::uint64_t count = 0; count < crowd; ++count) {
        const std::uint64_t nth = count * 1'237 % crowd;
        const float distance = 1 + (0.009F * static_cast<float>(nth));
        spawn(nearest + nth, {.position = nth % 2 == 0 ? Vec3{distance, 0, 0} : Vec3{0, 0, -distance}});
    }
    for (std::uint64_t next = nearest; next + budget <= nearest + crowd; next += budget) {
        const Report report = engine.tick();
        const std::span<const IdentityId> entered = report.begin()->entered;
        REQUIRE(
            (entered.size() == budget && entered.front().value == next && entered.back().value == next + budget - 1));
    }
}

TEST_CASE_METHOD(Game, "a budget never lets a child in before its parent") {
    engine.set_budget(player, 1).check();
    spawn(7, {.position = {20, 0, 0}});
    spawn(8, {.position = Vec3{}, .parent = IdentityId{7}});
    spawn(9, {.position = {10, 0, 0}});
    CHECK(tick() == "1: entered [9]");
    CHECK(tick() == "1: entered [7]");
    CHECK(tick() == "1: entered [8]");
}

TEST_CASE_METHOD(Game, "what is owned, whitelisted or already there costs no budget, nor does what is above it") {
    spawn(4);
    CHECK(tick() == "1: entered [4]");
    engine.set_budget(player, 0).check();
    engine.spawn_component({5}, {4}).check();
    spawn(6);
    spawn(7, {.parent = IdentityId{6}, .owner = player});
    spawn(8, {.whitelist = {player}});
    spawn(9);
    engine.set_parent({4}, IdentityId{9}).check();
    spawn(10, {.parent = IdentityId{8}});
    CHECK(tick() == "1: entered [6, 8, 9, 5, 7]");
}

TEST_CASE_METHOD(Game, "a teammate that was held back still enters after the player has moved away") {
    use({.rules = {DistanceRule{}, SameGroupRule{}}});
    engine.set_budget(player, 1).check();
    spawn(7);
    spawn(8, {.position = {20, 0, 0}});
    engine.join_group({5}, player).check();
    engine.join_group({5}, IdentityId{8}).check();
    CHECK(tick() == "1: entered [7]");
    CHECK(tick_after_move(100, {500, 0, 0}) == "1: exited [7] entered [8]");
}

TEST_CASE_METHOD(Game, "exits and evaluations know no budget") {
    engine.set_budget(player, 0).check();
    spawn(7);
    spawn(8, {.position = {50, 0, 0}});
    CHECK(tick() == no_change);
    CHECK(show(engine.evaluate({7})) == "1: entered [7]");
    CHECK(tick_after_move(100, {50, 0, 0}) == "1: exited [7]");
    engine.set_budget(player, std::nullopt).check();
    CHECK(tick() == "1: entered [8]");
}

}  // namespace purview::test
