// Links: whoever has one identity needs another.
#include <cstdint>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {

TEST_CASE_METHOD(Game, "a rider that mounts stays in sight, and brings its mount") {
    const RuleSetId animal =
        engine.add_rule_set({.rules = {DistanceRule{.distance = 12}}, .children_inherit = false}).value();
    spawn(7, {.position = {24, 0, 0}});
    spawn(8, {.position = {24, 0, 0}, .rule_set = animal});
    CHECK(tick() == "1: entered [7]");
    engine.set_parent({7}, IdentityId{8}, {.follows_parent = true, .survives_parent = true}).check();
    CHECK(engine.link({7}, {8}).value());
    CHECK(tick() == "1: entered [8]");
    CHECK(engine.explain(player, {8}).value().reason == Reason::linked);
    CHECK(tick_after_move(8, {35, 0, 0}) == no_change);
    CHECK(tick_after_move(8, {36, 0, 0}) == "1: exited [7, 8]");
}

TEST_CASE_METHOD(Game, "both ends of a tether enter together, and do not keep each other") {
    spawn(7, {.position = {29, 0, 0}});
    spawn(8, {.position = {41, 0, 0}});
    engine.link({7}, {8}).check();
    engine.link({8}, {7}).check();
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(tick_after_move(100, {70, 0, 0}) == no_change);
    CHECK(tick_after_move(100, {200, 0, 0}) == "1: exited [8, 7]");
}

TEST_CASE_METHOD(Game, "links do not chain, and a lingering identity brings nothing") {
    const RuleSetId slow = engine.add_rule_set({.rules = {DistanceRule{}}, .linger = 5}).value();
    spawn(7, {.rule_set = slow});
    spawn(8, {.position = {500, 0, 0}});
    spawn(9, {.position = {500, 0, 0}});
    engine.link({7}, {8}).check();
    engine.link({8}, {9}).check();
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(tick_after_move(7, {99, 0, 0}) == "1: exited [8]");
}

TEST_CASE_METHOD(Game, "a link overrules neither a blacklist nor a hidden parent") {
    spawn(6, {.rule_set = hidden});
    spawn(7, {.parent = IdentityId{6}});
    spawn(8, {.position = {500, 0, 0}, .blacklist = {player}});
    engine.link(avatar, {7}).check();
    engine.link(avatar, {8}).check();
    CHECK(tick() == no_change);
    engine.unblacklist({8}, player).check();
    CHECK(tick() == "1: entered [8]");
}

TEST_CASE_METHOD(Game, "what is needed enters when it leaves a hidden parent whose rules it passed") {
    spawn(6, {.rule_set = open});
    engine.blacklist({6}, player).check();
    spawn(7, {.position = {500, 0, 0}, .parent = IdentityId{6}});
    engine.link(avatar, {7}).check();
    CHECK(tick() == no_change);
    engine.set_parent({7}, std::nullopt).check();
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "an evaluation brings what the tree needs") {
    spawn(7);
    spawn(8, {.position = {500, 0, 0}});
    engine.link({7}, {8}).check();
    CHECK(show(engine.evaluate(IdentityId{7})) == "1: entered [7, 8]");
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Game, "a link ends with either identity, and a reused id has none") {
    spawn(7);
    spawn(8, {.position = {500, 0, 0}});
    CHECK(engine.link({7}, {8}).value());
    CHECK_FALSE(engine.link({7}, {8}).value());
    CHECK(show(engine.links_of({7})) == "[8]");
    CHECK(tick() == "1: entered [7, 8]");
    despawn(8);
    spawn(8, {.position = {500, 0, 0}});
    CHECK(show(engine.links_of({7})) == "[]");
    CHECK_FALSE(engine.unlink({7}, {8}).value());
    CHECK(tick() == "1: despawned [8]");
    engine.link({7}, {8}).check();
    CHECK(tick() == "1: entered [8]");
    despawn(7);
    spawn(7);
    CHECK(tick() == "1: despawned [7] exited [8] entered [7]");
}

TEST_CASE_METHOD(Game, "a link to itself or to an unknown identity is refused") {
    check_refusal(engine.link(avatar, avatar).status(), StatusCode::invalid_argument, "100");
    check_refusal(engine.link(avatar, {99}).status(), StatusCode::unknown_identity, "99");
    check_refusal(engine.link({98}, {99}).status(), StatusCode::unknown_identity, "98");
    check_refusal(engine.unlink(avatar, {99}).status(), StatusCode::unknown_identity, "99");
    CHECK(show(engine.links_of({99})) == "unknown_identity");
    CHECK(show(engine.links_of(avatar)) == "[]");
}

TEST_CASE_METHOD(Game, "the links from one identity, and those to one, have a limit") {
    const bool outwards = GENERATE(true, false);
    const auto link = [&](std::uint64_t id) {
        return outwards ? engine.link(avatar, {id}) : engine.link({id}, avatar);
    };
    for (std::uint64_t id = 1'000; id < 1'000 + limits::links; ++id) {
        spawn(id);
        link(id).check();
    }
    spawn(7);
    check_refusal(link(7).status(), StatusCode::limit_exceeded, "links");
    CHECK_FALSE(link(1'000).value());
    despawn(1'000);
    CHECK(link(7).value());
    CHECK(engine.validate().ok());
}

}  // namespace purview::test
