// Spaces, groups, shared vision, viewpoints, combined rules, range scales, timed reveals and linger.
#include <cmath>
#include <cstdint>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

constexpr GroupId team{5};

/// The distances that a tick measures after every one of a team's 200 anchors has moved.
std::uint64_t candidates_for_team_of(std::uint64_t members) {
    constexpr std::uint64_t anchors = 200;
    const auto post = [](std::uint64_t anchor, float offset) {
        return Vec3{static_cast<float>(anchor * 50), 0, offset};
    };
    Game game;
    game.engine.share_vision(team, true).check();
    for (std::uint64_t id = 10; id < 10 + members; ++id) {
        game.engine.add_player({id}).check();
        game.engine.join_group(team, PlayerId{id}).check();
    }
    for (std::uint64_t anchor = 0; anchor < anchors; ++anchor) {
        game.spawn(1'000 + anchor, {.position = post(anchor, 500), .owner = PlayerId{10 + anchor % members}});
        game.spawn(2'000 + anchor, {.position = post(anchor, 530.5F)});
        game.spawn(3'000 + anchor, {.position = post(anchor, 531.5F)});
    }
    game.tick();
    for (std::uint64_t anchor = 0; anchor < anchors; ++anchor) game.move(1'000 + anchor, post(anchor, 501));
    game.tick();
    CHECK(game.engine.stats().entered == members * anchors);
    return game.engine.stats().candidates;
}

}  // namespace

TEST_CASE_METHOD(Game, "distance is measured only within a space") {
    const SpaceId dungeon{~std::uint64_t{0}};
    spawn(7);
    spawn(8, {.space = dungeon});
    spawn(9, {.rule_set = open, .space = dungeon});
    spawn(10, {.parent = IdentityId{9}, .rule_set = nearby, .space = SpaceId{}});
    CHECK(tick() == "1: entered [7, 9, 10]");
    engine.set_space(avatar, dungeon).check();
    CHECK(tick() == "1: exited [10, 7] entered [8]");
}

TEST_CASE_METHOD(Game, "same_space passes while the player has an anchor in the space") {
    use({.rules = {SameSpaceRule{}}});
    spawn(7, {.position = {1e9F, 0, 0}});
    spawn(8, {.space = {3}});
    CHECK(tick() == "1: entered [7]");
    engine.set_viewpoint(player, {1}, {.space = {3}}).check();
    engine.set_anchor(avatar, false).check();
    CHECK(tick() == "1: exited [7] entered [8]");
}

TEST_CASE_METHOD(Game, "same_group passes while the player and the identity share a group") {
    use({.rules = {SameGroupRule{}}});
    spawn(7);
    engine.spawn_component({8}, {7}).check();
    CHECK(engine.join_group(team, IdentityId{7}).value());
    CHECK(engine.join_group({6}, IdentityId{7}).value());
    CHECK(engine.join_group(team, player).value());
    CHECK_FALSE(engine.join_group(team, player).value());
    CHECK(engine.join_group({6}, player).value());
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(engine.leave_group(team, player).value());
    CHECK_FALSE(engine.leave_group(team, player).value());
    CHECK(tick() == no_change);
    CHECK(engine.leave_group({6}, IdentityId{7}).value());
    CHECK(tick() == "1: exited [8, 7]");
}

TEST_CASE_METHOD(Game, "in_group passes for the members, and membership ends with the member") {
    use({.rules = {InGroupRule{team}}});
    spawn(7);
    engine.add_player({2}).check();
    engine.join_group(team, PlayerId{2}, {.lends = false}).check();
    engine.join_group(team, IdentityId{7}).check();
    CHECK(tick() == "2: entered [7, 100]");
    CHECK(show(engine.describe(team)) == "{.players = [2], .watchers = [2], .identities = [7]}");

    engine.remove_player({2}).check();
    engine.add_player({2}).check();
    despawn(7);
    spawn(7);
    CHECK(tick() == no_change);
    CHECK(show(engine.describe(team)) == "{}");
}

TEST_CASE_METHOD(Game, "a team shares anchors and not ownership, and a watcher lends nothing") {
    engine.share_vision(team, true).check();
    join({2}, {200}, {500, 0, 0});
    spawn(7, {.owner = player, .rule_set = hidden});
    engine.join_group(team, player).check();
    engine.join_group(team, PlayerId{2}, {.lends = false}).check();
    CHECK(tick() == "1: entered [7]; 2: entered [100, 200]");
    CHECK_FALSE(engine.join_group(team, PlayerId{2}).value());
    CHECK(tick() == "1: entered [200]");
    engine.share_vision(team, false).check();
    CHECK(tick() == "1: exited [200]; 2: exited [100]");
}

TEST_CASE_METHOD(Game, "a paused player lends its anchors, and borrowed ones are not lent on") {
    join({2}, {200}, {500, 0, 0});
    join({3}, {300}, {900, 0, 0});
    for (const GroupId group : {team, GroupId{6}}) {
        engine.share_vision(group, true).check();
        engine.join_group(group, PlayerId{2}).check();
        engine.join_group(group, PlayerId{group == team ? 1U : 3U}).check();
    }
    engine.set_paused({2}, true).check();
    CHECK(tick() == "1: entered [200]; 3: entered [200, 300]");
}

TEST_CASE("a team's anchors are measured once, and not once a member") {
    const std::uint64_t alone = candidates_for_team_of(1);
    CHECK(alone > 0);
    CHECK(candidates_for_team_of(20) < 2 * alone);
}

TEST_CASE_METHOD(Game, "a viewpoint gives sight as an anchor does") {
    use({.rules = {DistanceRule{.layer_mask = 0b10}}});
    engine.add_player({2}).check();
    engine.set_viewpoint({2}, {9}, {.position = {30, 0, 0}}).check();
    CHECK(tick() == no_change);
    engine.set_viewpoint({2}, {9}, {.position = {30, 0, 0}, .layer = 1}).check();
    CHECK(tick() == "2: entered [100]");
    CHECK(show(engine.describe(PlayerId{2})) == "{.viewpoints = [9: {.position = {30, 0, 0}, .layer = 1}]}");
    CHECK_FALSE(engine.remove_viewpoint(player, {9}).value());
    CHECK(engine.remove_viewpoint({2}, {9}).value());
    CHECK(tick() == "2: exited [100]");
}

TEST_CASE_METHOD(Game, "rules nest: teammates show from afar, and others only nearby to a detector") {
    const GroupId detectors{6};
    const AllOfRule detected{{NotRule{SameGroupRule{}}, InGroupRule{detectors}, DistanceRule{.distance = 10}}};
    use({.rules = {AnyOfRule{{AllOfRule{{SameGroupRule{}, DistanceRule{.distance = 90}}}, detected}}}});
    spawn(7, {.position = {80, 0, 0}});
    spawn(8, {.position = {10, 0, 0}});
    spawn(9, {.position = {11, 0, 0}});
    engine.join_group(team, IdentityId{7}).check();
    engine.join_group(team, player).check();
    CHECK(tick() == "1: entered [7]");
    engine.join_group(detectors, player).check();
    CHECK(tick() == "1: entered [8]");
    CHECK(tick_after_move(100, {-16, 0, 0}) == "1: exited [8, 7]");
}

TEST_CASE_METHOD(Game, "an empty all_of passes, and an empty any_of does not") {
    spawn(7, {.position = {500, 0, 0}});
    use({.rules = {AllOfRule{}}});
    CHECK(tick() == "1: entered [7]");
    use({.rules = {AnyOfRule{}}});
    CHECK(tick() == "1: exited [7]");
    use({.rules = {NotRule{AnyOfRule{}}}});
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "range scales multiply the distance and the dead zone") {
    spawn(7, {.position = {300, 0, 0}});
    engine.spawn_component({8}, {7}).check();
    engine.set_range_scale(IdentityId{7}, 5).check();
    CHECK(tick() == no_change);
    engine.set_range_scale(player, 2).check();
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(tick_after_move(7, {350, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {351, 0, 0}) == "1: exited [8, 7]");
    engine.set_range_scale(player, 0).check();
    CHECK(tick_after_move(7, {}) == "1: entered [7, 8]");
}

TEST_CASE_METHOD(Game, "a range is rounded after the identity's scale, and again after the player's") {
    // The other two ways to multiply these three give a smaller float.
    constexpr float range = (30 * 1.3F) * 1.1F;
    static_assert((30 * 1.1F) * 1.3F < range && 30 * (1.3F * 1.1F) < range);
    spawn(7, {.position = {range, 0, 0}});
    spawn(8, {.position = {std::nextafter(range, 1e9F), 0, 0}});
    for (const IdentityId id : {IdentityId{7}, IdentityId{8}}) engine.set_range_scale(id, 1.3F).check();
    engine.set_range_scale(player, 1.1F).check();
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "a timed reveal holds for so many ticks, and evaluations do not count") {
    spawn(7, {.rule_set = hidden});
    CHECK(engine.whitelist({7}, player, {.ticks = 2}).value());
    CHECK(show(engine.evaluate({7})) == "1: entered [7]");
    CHECK(tick() == no_change);
    CHECK(show(engine.whitelist_of({7})) == "[1]");
    CHECK(tick() == no_change);
    CHECK(show(engine.whitelist_of({7})) == "[]");
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "a lasting whitelist entry outlives a timed one, whichever comes first") {
    spawn(7, {.rule_set = hidden, .whitelist = {player}});
    spawn(8, {.rule_set = hidden});
    engine.whitelist({8}, player, {.ticks = 1}).check();
    CHECK_FALSE(engine.whitelist({7}, player, {.ticks = 1}).value());
    CHECK_FALSE(engine.whitelist({8}, player).value());
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Game, "an identity lingers for so many ticks, and passing starts the count again") {
    use({.rules = {DistanceRule{}}, .linger = 2});
    spawn(7);
    CHECK(tick() == "1: entered [7]");
    CHECK(tick_after_move(7, {500, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {34, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {500, 0, 0}) == no_change);
    CHECK(tick() == no_change);
    CHECK(show(engine.evaluate({7})) == no_change);
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "things linger for a player without anchors, and not for one whose anchors are elsewhere") {
    use({.rules = {DistanceRule{}}, .linger = 9});
    spawn(7);
    CHECK(tick() == "1: entered [7]");
    engine.set_anchor(avatar, false).check();
    CHECK(tick() == no_change);
    engine.set_viewpoint(player, {1}, {.space = {3}}).check();
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "nothing lingers behind a blacklist or a hidden parent") {
    use({.rules = {DistanceRule{}}, .linger = 9});
    spawn(7);
    spawn(8, {.parent = IdentityId{7}});
    CHECK(tick() == "1: entered [7, 8]");
    engine.blacklist({7}, player).check();
    CHECK(tick() == "1: exited [8, 7]");
}

}  // namespace purview::test
