// The game's own rules: when they are asked, what they may call, and what a throw does.
#include <cstdint>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

/// Its rules run on the calling thread, so they may take notes and make assertions.
struct SerialGame : Game {
    SerialGame() : Game{Engine::create({.threads = 1}).value()} {}
};

bool throw_always(PlayerId /*player*/, IdentityId /*id*/, bool /*was_seen*/) {
    throw std::runtime_error{"the map is not loaded"};
}

std::vector<Status> calls_that_a_rule_may_not_make(Engine& engine) {
    const PlayerId player = Game::player;
    const IdentityId id{7};
    const RuleSetId rules{1};
    return {engine.configure({}),
            engine.set_report_options({}),
            engine.add_rule_set({}),
            engine.redefine_rule_set(rules, {}),
            engine.set_default_rule_set({}),
            engine.add_player({2}),
            engine.remove_player(player),
            engine.set_paused(player, true),
            engine.set_budget(player, 0),
            engine.set_range_scale(player, 0),
            engine.set_viewpoint(player, {}, {}),
            engine.remove_viewpoint(player, {}),
            engine.join_group({}, player),
            engine.join_group({}, id),
            engine.leave_group({}, player),
            engine.leave_group({}, id),
            engine.share_vision({}, true),
            engine.spawn({8}),
            engine.spawn_component({8}, id),
            engine.despawn(id),
            engine.set_position(id, {}),
            engine.set_positions(std::vector{id}, std::vector{Vec3{}}),
            engine.set_layer(id, 1),
            engine.set_space(id, {1}),
            engine.set_parent(id, Game::avatar),
            engine.set_owner(id, player),
            engine.set_rule_set(id, rules),
            engine.set_anchor(id, false),
            engine.set_range_scale(id, 0),
            engine.whitelist(id, player),
            engine.unwhitelist(id, player),
            engine.blacklist(id, player),
            engine.unblacklist(id, player),
            engine.tick().status(),
            engine.evaluate(id).status(),
            engine.evaluate(std::vector{id}).status(),
            engine.evaluate_player(player).status(),
            engine.visible(player).status(),
            engine.visible(player, 0).status(),
            engine.observers(id).status(),
            engine.explain(player, id),
            engine.validate()};
}

}  // namespace

TEST_CASE_METHOD(SerialGame, "a custom rule is asked anew on every tick, and told what was seen") {
    bool lit = false;
    std::string asked;
    use({.rules = {CustomRule{[&](PlayerId who, IdentityId id, bool was_seen) {
             if (id != avatar) asked = show(who) + ' ' + show(id) + ' ' + show(was_seen);
             return lit;
         }}}});
    spawn(7, {.position = {500, 0, 0}});
    for (int ticks = 0; ticks < 4; ++ticks) CHECK(tick() == no_change);
    lit = true;
    CHECK(tick() == "1: entered [7]");
    CHECK(asked == "1 7 false");
    lit = false;
    CHECK(tick() == "1: exited [7]");
    CHECK(asked == "1 7 true");
}

TEST_CASE_METHOD(SerialGame, "under all_of, custom rules are asked only about pairs in range, the simplest first") {
    std::set<IdentityId> asked_simple, asked_complex;
    const auto note = [](std::set<IdentityId>& asked, std::uint64_t refused) {
        return [&asked, refused](PlayerId /*player*/, IdentityId id, bool /*was_seen*/) {
            if (id != avatar) asked.insert(id);
            return id.value != refused;
        };
    };
    use({.rules = {AllOfRule{
             {CustomRule{note(asked_complex, 8), 9}, CustomRule{note(asked_simple, 7), 1}, DistanceRule{}}}}});
    for (const std::uint64_t id : {7, 8, 9}) spawn(id, {.position = {29.9F, 0, 0}});
    spawn(10, {.position = {30.1F, 0, 0}});
    spawn(11, {.position = {500, 0, 0}});
    spawn(12, {.space = {3}});

    const bool by_tick = GENERATE(true, false);
    CHECK(show(by_tick ? engine.tick() : engine.evaluate_player(player)) == "1: entered [9]");
    CHECK(show(asked_simple) == "[7, 8, 9]");
    CHECK(show(asked_complex) == "[8, 9]");
}

TEST_CASE_METHOD(Game, "a custom rule is not asked when a simpler alternative has passed") {
    use({.rules = {CustomRule{throw_always}, AlwaysRule{}}});
    spawn(7);
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE("a custom rule that throws keeps what was told, and no delta is lost") {
    Game game{Engine::create({.threads = GENERATE(1U, 3U)}).value()};
    const Rule faulty = GENERATE(Rule{CustomRule{throw_always}}, Rule{NotRule{CustomRule{throw_always}}});
    game.spawn(7);
    game.spawn(9, {.rule_set = game.open});
    CHECK(game.tick() == "1: entered [7, 9]");

    game.use({.rules = {faulty}});
    game.spawn(8);
    game.despawn(9);
    game.spawn(10, {.rule_set = game.open});
    CHECK(game.tick() == "rule_threw; 1: despawned [9] entered [10]");
    for (const Status& status : {game.engine.evaluate({8}).status(), game.engine.explain(Game::player, {8}).status()}) {
        for (const char* part : {"the map is not loaded", "player 1", "identity 8"}) {
            check_refusal(status, StatusCode::rule_threw, part);
        }
    }

    game.use({.rules = {DistanceRule{}}});
    CHECK(game.tick() == "1: entered [8]");
}

TEST_CASE_METHOD(Game, "a custom rule may throw what is no exception") {
    use({.rules = {CustomRule{[](PlayerId /*player*/, IdentityId /*id*/, bool /*was_seen*/) -> bool { throw 42; }}}});
    spawn(7);
    CHECK(tick() == "rule_threw");
    despawn(7);
    use({});
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(SerialGame, "a custom rule may read what was set, and all else is refused as busy") {
    spawn(7, {.position = {1, 2, 3}});
    std::vector<Status> refusals;
    std::set<std::string> read;
    use({.rules = {CustomRule{[&](PlayerId who, IdentityId /*id*/, bool /*was_seen*/) {
             refusals = calls_that_a_rule_may_not_make(engine);
             read.insert(show(engine.describe(IdentityId{7}).value().position) + show(engine.owned_by(who)) + ' ' +
                         show(engine.sees(who, avatar)) + ' ' + show(engine.tier(who, avatar)));
             return true;
         }}}});

    SECTION("in a tick") { CHECK(tick() == "1: entered [7]"); }
    SECTION("in an evaluation") { CHECK(show(engine.evaluate({7})) == "1: entered [7]"); }
    SECTION("in an explanation") { CHECK(engine.explain(player, {7}).value().sees); }

    CHECK(read == std::set<std::string>{"{1, 2, 3}[100] false none"});
    REQUIRE_FALSE(refusals.empty());
    for (const Status& refusal : refusals) check_refusal(refusal, StatusCode::busy, "rule");
    CHECK(show(engine.identities()) == "[7, 100]");
    CHECK(engine.despawn({7}).ok());
}

TEST_CASE("a custom rule is refused on every worker, and may use another engine") {
    Game game{Engine::create({.threads = 3}).value()};
    const Game other;
    for (std::uint64_t id = 2; id <= 200; ++id) game.join({id}, {1'000 + id}, {});
    game.use({.rules = {CustomRule{[&](PlayerId /*player*/, IdentityId id, bool /*was_seen*/) {
                  return game.engine.despawn(id).code() == StatusCode::busy &&
                         other.engine.sees(Game::player, Game::avatar);
              }}}});
    game.engine.tick().status().check();
    CHECK(game.engine.stats().entered == 200 * 200 - 1);
}

}  // namespace purview::test
