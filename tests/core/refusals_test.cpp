// Every refusal has the right code, names its cause, and changes nothing.
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

using enum StatusCode;

constexpr float infinity = std::numeric_limits<float>::infinity();

auto illegal_numbers() {
    return Catch::Generators::values(
        {std::numeric_limits<float>::quiet_NaN(), infinity, -infinity, std::nextafter(1e12F, infinity), -1e30F});
}

void check_untouched(Game& game) {
    CHECK(game.tick() == no_change);
    CHECK(show(game.engine.players()) == "[1]");
    CHECK(show(game.engine.identities()) == "[100]");
    CHECK(show(game.engine.describe(Game::avatar)) ==
          "{.object = 100, .position = {0, 0, 0}, .owner = 1, .effective_rule_set = 1}");
    CHECK(show(game.engine.describe(Game::player)) == "{}");
    CHECK(show(game.engine.rule_set(game.nearby)) == show(RuleSet{.rules = {DistanceRule{}}}));
}

}  // namespace

TEST_CASE_METHOD(Game, "every call refuses an unknown identity") {
    const IdentityId ghost{4'242};
    for (const Status& status : std::initializer_list<Status>{engine.spawn({7}, {.parent = ghost}),
                                                              engine.spawn_component({7}, ghost),
                                                              engine.despawn(ghost),
                                                              engine.set_position(ghost, {}),
                                                              engine.set_layer(ghost, 1),
                                                              engine.set_parent(ghost, avatar),
                                                              engine.set_parent(avatar, ghost),
                                                              engine.set_owner(ghost, player),
                                                              engine.set_rule_set(ghost, open),
                                                              engine.set_anchor(ghost, false),
                                                              engine.whitelist(ghost, player),
                                                              engine.unwhitelist(ghost, player),
                                                              engine.blacklist(ghost, player),
                                                              engine.unblacklist(ghost, player),
                                                              engine.evaluate(ghost).status(),
                                                              engine.observers(ghost).status(),
                                                              engine.describe(ghost),
                                                              engine.whitelist_of(ghost),
                                                              engine.blacklist_of(ghost),
                                                              engine.components_of(ghost),
                                                              engine.children_of(ghost),
                                                              engine.set_space(ghost, {1}),
                                                              engine.set_range_scale(ghost, 2),
                                                              engine.join_group({5}, ghost),
                                                              engine.leave_group({5}, ghost),
                                                              engine.evaluate(std::vector{avatar, ghost}).status(),
                                                              engine.explain(player, ghost)}) {
        check_refusal(status, unknown_identity, "4242");
    }
    CHECK(engine.observers(ghost).empty());
    const Report refused = engine.evaluate(ghost);
    CHECK(refused.status().code() == unknown_identity);
    CHECK(refused.empty());
    CHECK_FALSE(engine.sees(player, ghost));
    CHECK_FALSE(engine.tier(player, ghost).has_value());
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "every call but those on blacklists refuses an unknown player") {
    const PlayerId ghost{4'242};
    for (const Status& status :
         std::initializer_list<Status>{engine.remove_player(ghost),
                                       engine.spawn({7}, {.owner = ghost}),
                                       engine.spawn({7}, {.whitelist = {player, ghost}}),
                                       engine.spawn_component({7}, avatar, {.owner = ghost}),
                                       engine.spawn_component({7}, avatar, {.whitelist = {ghost}}),
                                       engine.set_owner(avatar, ghost),
                                       engine.whitelist(avatar, ghost),
                                       engine.unwhitelist(avatar, ghost),
                                       engine.evaluate(avatar, ghost).status(),
                                       engine.visible(ghost).status(),
                                       engine.owned_by(ghost),
                                       engine.set_paused(ghost, true),
                                       engine.set_budget(ghost, 1),
                                       engine.set_range_scale(ghost, 2),
                                       engine.set_viewpoint(ghost, {}, {}),
                                       engine.remove_viewpoint(ghost, {}),
                                       engine.join_group({5}, ghost),
                                       engine.leave_group({5}, ghost),
                                       engine.evaluate(std::vector{avatar}, ghost).status(),
                                       engine.evaluate_player(ghost).status(),
                                       engine.visible(ghost, 0).status(),
                                       engine.explain(ghost, avatar),
                                       engine.describe(ghost)}) {
        check_refusal(status, unknown_player, "4242");
    }
    CHECK(engine.visible(ghost).empty());
    CHECK_FALSE(engine.sees(ghost, avatar));
    CHECK_FALSE(engine.tier(ghost, avatar).has_value());
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "every call refuses an unknown rule set") {
    const RuleSetId ghost = GENERATE(RuleSetId{}, RuleSetId{4}, RuleSetId{65'537});
    for (const Status& status : std::initializer_list<Status>{
             engine.redefine_rule_set(ghost, {}), engine.set_default_rule_set(ghost),
             engine.spawn({7}, {.rule_set = ghost}), engine.spawn_component({7}, avatar, {.rule_set = ghost}),
             engine.set_rule_set(avatar, ghost), engine.rule_set(ghost)}) {
        check_refusal(status, unknown_rule_set, show(ghost));
    }
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "an id that is in use is refused") {
    check_refusal(engine.add_player(player), duplicate_id, "player 1");
    check_refusal(engine.spawn(avatar, {.position = {1, 2, 3}}), duplicate_id, "identity 100");
    check_refusal(engine.spawn_component(avatar, avatar), duplicate_id, "identity 100");
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "a coordinate that is not finite or is too large is refused") {
    const float wild = GENERATE(illegal_numbers());
    for (const Vec3 position : {Vec3{wild, 1, 1}, Vec3{1, wild, 1}, Vec3{1, 1, wild}}) {
        check_refusal(engine.set_position(avatar, position), invalid_argument, "100");
        check_refusal(engine.spawn({777}, {.position = position}), invalid_argument, "777");
        check_refusal(engine.set_viewpoint(player, {}, {.position = position}), invalid_argument, "player 1");
    }
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "a length that is negative, not finite or too large is refused") {
    const float wild = GENERATE(illegal_numbers(), -1e-3F);
    check_refusal(engine.add_rule_set({.rules = {DistanceRule{.distance = wild}}}), invalid_argument, "distance");
    check_refusal(engine.redefine_rule_set(nearby, {.rules = {AlwaysRule{}, DistanceRule{.dead_zone = wild}}}),
                  invalid_argument, "dead");
    check_refusal(engine.add_rule_set({.rules = {AllOfRule{{DistanceRule{.distance = wild}}}}}), invalid_argument,
                  "distance");
    check_refusal(engine.redefine_rule_set(nearby, {.tiers = {{.distance = wild}}}), invalid_argument, "tier");
    check_refusal(engine.redefine_rule_set(nearby, {.tiers = {{.dead_zone = wild}}}), invalid_argument, "tier");
    check_refusal(Engine::create({.cell_size = wild}), invalid_argument, "cell");
    check_refusal(engine.configure({.threads = 3, .cell_size = wild}), invalid_argument, "cell");
    CHECK(show(engine.config()) == show(Config{}));
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "a layer outside 0 to 31 is refused") {
    const int layer = GENERATE(-1, 32, 256, std::numeric_limits<int>::min());
    check_refusal(engine.set_layer(avatar, layer), invalid_argument, "layer");
    check_refusal(engine.spawn({7}, {.layer = layer}), invalid_argument, "layer");
    check_refusal(engine.set_viewpoint(player, {}, {.layer = layer}), invalid_argument, "layer");
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "a range scale outside 0 to 1024 is refused") {
    const float wild = GENERATE(illegal_numbers(), -1e-3F, std::nextafter(limits::range_scale, infinity));
    check_refusal(engine.set_range_scale(player, wild), invalid_argument, "scale");
    check_refusal(engine.set_range_scale(avatar, wild), invalid_argument, "scale");
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "a rule set that makes no sense is refused") {
    const auto redefine = [&](const RuleSet& rule_set) { return engine.redefine_rule_set(nearby, rule_set); };
    check_refusal(redefine({.rules = {NotRule{DistanceRule{}}}}), invalid_argument, "distance");
    check_refusal(redefine({.rules = {NotRule{NotRule{AllOfRule{{DistanceRule{}}}}}}}), invalid_argument, "distance");
    check_refusal(redefine({.rules = {AnyOfRule{{CustomRule{}}}}}), invalid_argument, "custom");
    check_refusal(redefine({.tiers = {{20, 0}, {10, 0}}}), invalid_argument, "tier");
    check_refusal(redefine({.tiers = {{10, 0}, {10, 5}}}), invalid_argument, "tier");
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "options that make no sense are refused") {
    check_refusal(engine.add_player({2}, {.paused = true, .seen = {avatar}}), invalid_argument, "paused");
    check_refusal(engine.whitelist(avatar, player, {.ticks = 0}), invalid_argument, "tick");
    CHECK(show(engine.whitelist_of(avatar)) == "[]");
    for (const Status& status :
         {engine.spawn({7}, {.follows_parent = true}), engine.spawn({7}, {.survives_parent = true}),
          engine.spawn({7}, {.reveals_ancestors = true}), engine.set_parent(avatar, {}, {.follows_parent = true}),
          engine.set_parent(avatar, {}, {.survives_parent = true}),
          engine.set_parent(avatar, {}, {.reveals_ancestors = true})}) {
        check_refusal(status, invalid_argument, "parent");
    }
    check_untouched(*this);
}

TEST_CASE_METHOD(Game, "a bad position is refused for a follower too") {
    spawn(7, {.parent = avatar, .follows_parent = true});
    check_refusal(engine.set_position({7}, {infinity, 0, 0}), invalid_argument, "7");
    CHECK(show(engine.set_positions(std::vector<IdentityId>{{7}}, std::vector<Vec3>{{infinity, 0, 0}})) ==
          "invalid_argument [0: invalid_argument]");
}

TEST_CASE_METHOD(Game, "one unknown id refuses a whole evaluation, and loses nothing") {
    spawn(7);
    CHECK(show(engine.evaluate(std::vector<IdentityId>{{7}, {4'242}})) == "unknown_identity");
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "a value that is no enumerator is refused") {
    check_refusal(Engine::create({.broadphase = Broadphase{9}}), invalid_argument, "broadphase");
    check_refusal(engine.add_rule_set({.rules = {DistanceRule{.axes = Axes{9}}}}), invalid_argument, "axes");
}

TEST_CASE_METHOD(Game, "an object cannot go below itself") {
    spawn(71);
    engine.spawn_component({72}, {71}).check();
    spawn(73, {.parent = IdentityId{72}});
    check_refusal(engine.set_parent({71}, IdentityId{71}), hierarchy_cycle, "71");
    check_refusal(engine.set_parent({71}, IdentityId{72}), hierarchy_cycle, "71");
    check_refusal(engine.set_parent({72}, IdentityId{73}), hierarchy_cycle, "73");
    CHECK(tick() == "1: entered [71, 72, 73]");
}

TEST_CASE_METHOD(Game, "check and value throw the refusal") {
    CHECK_THROWS_WITH(engine.despawn({4'242}).check(), has_text("4242"));
    CHECK_THROWS_AS(engine.describe(IdentityId{4'242}).value(), Error);
    const Result<bool> kept = engine.whitelist(avatar, {4'242});
    try {
        const bool changed = kept.value();
        FAIL("gave " << changed);
    } catch (const Error& error) {
        CHECK(error.code() == unknown_player);
    }
}

TEST_CASE("every status code has its name") {
    std::string names;
    for (int code = 0; code <= static_cast<int>(busy); ++code) {
        names.append(Status{static_cast<StatusCode>(code)}.message()).append(" ");
    }
    CHECK(names ==
          "ok unknown_identity unknown_player unknown_rule_set duplicate_id invalid_argument hierarchy_cycle "
          "limit_exceeded out_of_memory internal_error rule_threw busy ");
}

}  // namespace purview::test
