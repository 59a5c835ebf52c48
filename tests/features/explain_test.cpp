// The answer to "why can't I see it?"
#include <cstdint>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

std::string verdict(const Game& game, std::uint64_t id) {
    const Explanation explanation = game.engine.explain(Game::player, {id}).value();
    CHECK_THAT(explanation.sentence, has_text(show(id)));
    return (explanation.sees ? "seen: " : "hidden: ") + show(explanation.reason);
}

}  // namespace

TEST_CASE_METHOD(Game, "explain names the line that decides") {
    spawn(71, {.blacklist = {player}});
    spawn(72, {.parent = IdentityId{71}, .whitelist = {player}});
    spawn(73, {.whitelist = {player}, .blacklist = {player}});
    spawn(74);
    spawn(75, {.position = {500, 0, 0}});
    CHECK(verdict(*this, 71) == "hidden: blacklist");
    CHECK(verdict(*this, 72) == "hidden: parent_hidden");
    CHECK(verdict(*this, 73) == "seen: whitelist");
    CHECK(verdict(*this, 74) == "seen: rule_passed");
    CHECK(verdict(*this, 75) == "hidden: rules_failed");
    CHECK(verdict(*this, 100) == "seen: owner");
    engine.set_default_rule_set(std::nullopt).check();
    CHECK(verdict(*this, 75) == "seen: no_rule_set");
    engine.set_paused(player, true).check();
    CHECK(verdict(*this, 73) == "hidden: paused");
}

TEST_CASE_METHOD(Game, "explain follows each move of an anchor between two ticks") {
    spawn(1, {.position = {50, 0, 0}});
    tick();
    for (const float x : {0.0F, 10.0F, 30.0F}) {
        move(avatar.value, {x, 0, 0});
        CHECK(engine.explain(player, {1}).value().nearest_anchor.value_or(NearestAnchor{}).distance == 50 - x);
    }
}

TEST_CASE_METHOD(Game, "explain knows of linger and the budget, and changes neither") {
    use({.rules = {DistanceRule{}}, .linger = 1});
    engine.set_budget(player, 1).check();
    spawn(71);
    spawn(72);
    CHECK(verdict(*this, 72) == "seen: rule_passed");
    CHECK(tick() == "1: entered [71]");
    CHECK(verdict(*this, 72) == "hidden: over_budget");
    move(71, {500, 0, 0});
    CHECK(verdict(*this, 71) == "seen: lingering");
    CHECK(tick() == "1: entered [72]");
    CHECK(tick() == "1: exited [71]");
}

TEST_CASE_METHOD(Game, "explain gives the rule set, its source, the nearest anchor and the range in force") {
    spawn(7, {.position = {3, 4, 0}, .rule_set = nearby});
    spawn(8, {.position = {0, 0, 12}, .parent = IdentityId{7}});
    CHECK(show(engine.explain(player, {8})) ==
          "{.sees = true, .reason = rule_passed, .rule_set = 1, .rule_set_from = 7, "
          ".nearest_anchor = {.player = 1, .identity = 100, .distance = 12}, .range = 30}");
    CHECK(tick() == "1: entered [7, 8]");

    move(8, {0, 0, 90});
    engine.set_range_scale(IdentityId{8}, 2).check();
    const Explanation explanation = engine.explain(player, {8}).value();
    CHECK(show(explanation) ==
          "{.sees = false, .reason = rules_failed, .was_seen = true, .rule_set = 1, .rule_set_from = 7, "
          ".nearest_anchor = {.player = 1, .identity = 100, .distance = 90}, .range = 70}");
    CHECK_THAT(explanation.sentence, has_text("90") && has_text("70"));

    engine.set_space({7}, {3}).check();
    CHECK(show(engine.explain(player, {7}).value().nearest_anchor) == "none");
}

TEST_CASE_METHOD(Game, "explain picks the distance rule that comes closest, and names a lent viewpoint") {
    use({.rules = {DistanceRule{.distance = 10},
                   AllOfRule{{DistanceRule{.distance = 20, .layer_mask = 0b10, .axes = Axes::xz}}}}});
    engine.add_player({2}).check();
    engine.set_viewpoint({2}, {9}, {.position = {65, 700, 0}, .layer = 1, .lends = true}).check();
    engine.share_vision({5}, true).check();
    for (const PlayerId member : {player, PlayerId{2}}) engine.join_group({5}, member).check();
    spawn(7, {.position = {20, 0, 0}});
    CHECK(show(engine.explain(player, {7}).value().range) == "10");
    move(7, {40, 0, 0});
    CHECK(show(engine.explain(player, {7})) ==
          "{.sees = false, .reason = rules_failed, .rule_set = 1, "
          ".nearest_anchor = {.player = 2, .viewpoint = 9, .distance = 25}, .range = 20}");
}

TEST_CASE_METHOD(Game, "explain names the anchor that comes closest to its own range") {
    join({2}, {200}, {100, 0, 0});
    engine.share_vision({5}, true).check();
    for (const PlayerId member : {player, PlayerId{2}}) engine.join_group({5}, member).check();
    engine.set_range_scale(player, 2).check();
    spawn(7, {.position = {62, 0, 0}});
    CHECK(show(engine.explain(player, {7})) ==
          "{.sees = false, .reason = rules_failed, .rule_set = 1, "
          ".nearest_anchor = {.player = 1, .identity = 100, .distance = 62}, .range = 60}");
    move(7, {68, 0, 0});
    CHECK(show(engine.explain(player, {7})) ==
          "{.sees = false, .reason = rules_failed, .rule_set = 1, "
          ".nearest_anchor = {.player = 2, .identity = 200, .distance = 32}, .range = 30}");
    engine.set_space({7}, {3}).check();
    CHECK(show(engine.explain(player, {7}).value().range) == "60");
}

TEST_CASE_METHOD(Game, "the sentence says of each shape rule whether it passes") {
    use({.rules = {VolumeRule{}, ReachRule{.level = 1}, CameraRule{}}});
    spawn(7, {.position = {3, 0, 0}});
    engine.set_volumes({7}, {SphereVolume{.radius = 3}}).check();
    CHECK_THAT(engine.explain(player, {7}).value().sentence,
               has_text("An anchor is inside its volumes. It is not within level 1") && has_text("not in the frame"));

    move(7, {4, 0, 0});
    engine.join_group({1}, player).check();
    engine.set_camera({1}, Camera{.viewport = {8, 8}}).check();
    CHECK_THAT(engine.explain(player, {7}).value().sentence,
               has_text("No anchor that counts is inside") && has_text("It is in the frame"));
}

}  // namespace purview::test
