// Caps, and the removal of rule sets.
#include <cstddef>
#include <cstdint>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

RuleSet capped(std::uint32_t count, float dead_zone = 0) {
    return {.rules = {DistanceRule{}}, .cap = Cap{count, dead_zone}};
}

}  // namespace

TEST_CASE_METHOD(Game, "a cap shows the nearest, and of equals the lowest id") {
    use(capped(2));
    spawn(9, {.position = {5, 0, 0}});
    spawn(8, {.position = {0, 10, 0}});
    spawn(7, {.position = {10, 0, 0}});
    CHECK(tick() == "1: entered [7, 9]");
    CHECK(engine.explain(player, {8}).value().reason == Reason::over_cap);
    despawn(9);
    CHECK(tick() == "1: despawned [9] entered [8]");
    use(capped(0));
    CHECK(tick() == "1: exited [8, 7]");
}

TEST_CASE_METHOD(Game, "what is seen keeps its place until another is nearer by the cap's dead zone") {
    use(capped(1, 4));
    spawn(7, {.position = {20, 0, 0}});
    spawn(8, {.position = {21, 0, 0}});
    CHECK(tick() == "1: entered [7]");
    CHECK(tick_after_move(8, {16, 0, 0}) == no_change);
    CHECK(tick_after_move(8, {15, 0, 0}) == "1: exited [7] entered [8]");
}

TEST_CASE_METHOD(Game, "a cap counts neither children nor what is owned or whitelisted") {
    use(capped(1));
    spawn(5, {.position = {1, 0, 0}, .whitelist = {player}});
    spawn(6, {.position = {2, 0, 0}});
    attach(60, 6, {.owner = player, .anchor = false});
    spawn(7, {.position = {3, 0, 0}});
    spawn(70, {.parent = IdentityId{7}});
    spawn(8, {.position = {4, 0, 0}});
    CHECK(tick() == "1: entered [5, 6, 60, 7, 70]");
}

TEST_CASE_METHOD(Game, "an object that loses its place goes whole, and does not linger") {
    RuleSet rule_set = capped(1);
    rule_set.linger = 9;
    use(rule_set);
    spawn(7, {.position = {9, 0, 0}});
    attach(70, 7, {.rule_set = open});
    spawn(71, {.parent = IdentityId{7}, .rule_set = open});
    CHECK(tick() == "1: entered [7, 70, 71]");
    spawn(8);
    CHECK(tick() == "1: exited [71, 70, 7] entered [8]");
    CHECK(engine.explain(player, {70}).value().reason == Reason::over_cap);
    CHECK(engine.explain(player, {71}).value().reason == Reason::parent_hidden);
}

TEST_CASE_METHOD(Game, "a component that is decided again for a link stays hidden by a cap of 0") {
    const RuleSetId plain = engine.add_rule_set({.rules = {DistanceRule{}}}).value();
    use(capped(0));
    spawn(7);
    attach(70, 7, {.rule_set = plain});
    spawn(8, {.parent = IdentityId{7}});
    engine.link({70}, {8}).check();
    engine.add_player({2}, {.seen = {{7}, {70}}}).check();
    engine.set_viewpoint({2}, {1}, {}).check();
    CHECK(tick() == "2: exited [70, 7]");
}

TEST_CASE_METHOD(
    Game, "an object that lost its place in the dead zone counts no more, so a component goes by its own rules") {
    use(capped(1));
    spawn(7, {.position = {30, 0, 0}});
    attach(70, 7, {.rule_set = open});
    CHECK(tick() == "1: entered [7, 70]");
    move(7, {33, 0, 0});
    spawn(8);
    CHECK(tick() == "1: exited [70, 7] entered [8]");
    CHECK(tick() == "1: entered [70]");
}

TEST_CASE_METHOD(Game, "each rule set has its own count, whether it is the default or an override") {
    use(capped(1));
    const RuleSetId other = engine.add_rule_set(capped(1)).value();
    spawn(6, {.position = {1, 0, 0}, .rule_set = nearby});
    spawn(7, {.position = {2, 0, 0}});
    spawn(8, {.position = {3, 0, 0}, .rule_set = other});
    CHECK(tick() == "1: entered [6, 8]");
}

TEST_CASE_METHOD(Game, "only a tick lets a counted object in, and the budget comes after the cap") {
    use(capped(2));
    engine.set_budget(player, 1).check();
    for (const std::uint64_t id : {7U, 8U, 9U}) spawn(id, {.position = {static_cast<float>(id), 0, 0}});
    CHECK(show(engine.evaluate_player(player)) == no_change);
    CHECK(tick() == "1: entered [7]");
    CHECK(engine.explain(player, {8}).value().reason == Reason::over_budget);
    CHECK(engine.explain(player, {9}).value().reason == Reason::over_cap);
    CHECK(tick() == "1: entered [8]");
    CHECK(tick() == no_change);
    move(8, {99, 0, 0});
    CHECK(show(engine.evaluate_player(player)) == "1: exited [8]");
    CHECK(tick() == "1: entered [9]");
}

TEST_CASE_METHOD(Game, "a new component of an object that waits for the budget is not explained as seen") {
    use(capped(1));
    engine.set_budget(player, 0).check();
    spawn(7);
    CHECK(tick() == no_change);
    attach(70, 7);
    CHECK(engine.explain(player, {70}).value().reason == Reason::over_cap);
}

TEST_CASE_METHOD(Game, "in a crowd, a cap looks farther when the nearest go or its count grows") {
    engine.configure({.cell_size = 5}).check();
    use(capped(1));
    spawn(1, {.position = {0.5F, 0, 0}});
    spawn(2, {.position = {-20, 0, 0}});
    spawn(3, {.position = {0, 0, 25}});
    spawn(4, {.position = {0, 0, -28}});
    attach(5, 4, {.rule_set = hidden});
    CHECK(tick() == "1: entered [1]");
    CHECK(tick_after_move(avatar.value, {0.1F, 0, 0}) == no_change);
    SECTION("the nearest goes") {
        despawn(1);
        CHECK(tick() == "1: despawned [1] entered [2]");
    }
    SECTION("the count grows") {
        use(capped(3));
        CHECK(tick() == "1: entered [2, 3]");
    }
    SECTION("a whitelist on a component frees a far object") {
        engine.whitelist({5}, player).check();
        CHECK(tick() == "1: entered [4, 5]");
    }
}

TEST_CASE_METHOD(Game, "a cap with a negative dead zone is refused") {
    check_refusal(engine.redefine_rule_set(nearby, capped(1, -1)), StatusCode::invalid_argument, "cap");
    CHECK_FALSE(engine.rule_set(nearby).value().cap);
}

TEST_CASE_METHOD(Game, "a rule set is removed only when nothing uses it, and its id is not given again") {
    spawn(7, {.rule_set = open});
    CHECK(tick() == "1: entered [7]");
    check_refusal(engine.remove_rule_set(nearby), StatusCode::invalid_argument, "default");
    check_refusal(engine.remove_rule_set(open), StatusCode::invalid_argument, "rule set 3");
    despawn(7);
    CHECK(engine.remove_rule_set(open).ok());
    check_refusal(engine.remove_rule_set(open), StatusCode::unknown_rule_set, "3");
    check_refusal(engine.set_rule_set(avatar, open), StatusCode::unknown_rule_set, "3");
    spawn(8, {.rule_set = engine.add_rule_set({.rules = {NeverRule{}}}).value()});
    CHECK(show(engine.describe(IdentityId{8}).value().rule_set) == "4");
    CHECK(tick() == "1: despawned [7]");
}

TEST_CASE_METHOD(Game, "a rule set for each match does not run out") {
    for (std::size_t match = 0; match < limits::rule_sets + 1'000; ++match) {
        const RuleSetId rules = engine.add_rule_set({.rules = {DistanceRule{}}}).value();
        const bool is_played = match % 500 == 0;
        if (is_played) {
            spawn(7, {.rule_set = rules});
            REQUIRE(tick() == "1: entered [7]");
            despawn(7);
        }
        engine.remove_rule_set(rules).check();
        if (is_played) REQUIRE(tick() == "1: despawned [7]");
    }
}

}  // namespace purview::test
