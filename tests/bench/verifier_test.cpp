#include "bench/scene/verifier.hpp"

#include <functional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bench/scene/engine_contender.hpp"
#include "bench/scene/play.hpp"
#include "bench/scene/shipped.hpp"
#include "tests/bench/every_feature.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

bench::Scene shrunk(const std::string& name, double identities) {
    bench::Scene scene = bench::load_scene(name);
    scene.ticks = 30;
    return scaled(scene, identities / static_cast<double>(identity_count(scene)));
}

struct Copy {
    std::vector<PlayerDelta> deltas;
    std::span<const IdentityId> woke;
};

/// Verifies a first tick after `spoil` has been at its report.
void verify_spoilt_report(std::uint32_t players, const std::function<void(Copy&)>& spoil) {
    bench::Scene scene = scene_of(R"("a": {"per_player": 1}, "b": {"count": 300})");
    scene.players = players;
    scene.report = {.objects = true, .waking = true};
    scene.rule_sets.at(0).rule_set.tiers = {{10}};
    settle(scene);
    bench::Simulation simulation{scene};
    bench::EngineContender engine;
    bench::Verifier verifier{scene, simulation};
    while (const bench::Step* step = simulation.next_set_up()) {
        engine.apply(*step);
        verifier.apply(*step);
    }
    const Report report = engine.tick();
    Copy copy{{report.begin(), report.end()}, report.woke()};
    spoil(copy);
    verifier.check({copy.deltas, copy.woke, {}, {}}, nullptr, engine.engine());
}

void verify_spoilt(const std::function<void(PlayerDelta&)>& spoil) {
    verify_spoilt_report(10, [&](Copy& copy) { spoil(copy.deltas.at(3)); });
}

}  // namespace

TEST_CASE("every shipped scene, made small, agrees with brute force") {
    for (const bench::ShippedScene& shipped : bench::shipped_scenes()) {
        CAPTURE(std::string{shipped.name});
        const bench::Outcome outcome = play(shrunk(std::string{shipped.name}, 2'000), {.verify = true});
        CHECK(outcome.verified_players > 0);
        CHECK(outcome.measurement.first.entered > 0);
        CHECK(outcome.measurement.steady.milliseconds.size() == 30);
    }
}

TEST_CASE("a restless mmo agrees with brute force, under either kind of id") {
    bench::Scene scene = shrunk("mmo", 2'500);
    scene.ids = GENERATE(bench::IdStyle::dense, bench::IdStyle::random);
    scene.player_churn = 0.05;
    for (bench::Population& population : scene.populations) {
        population.churn = 0.05;
        population.lists = {.share = 0.3, .whitelist = 2, .blacklist = 5, .edits = 0.2};
        if (population.parent && !population.parent->same_owner) population.parent->reparent = 0.2;
    }
    CHECK(play(scene, {.verify = true}).verified_players == scene.players);
}

TEST_CASE("a scene with every feature agrees with brute force") {
    bench::Scene scene = every_feature();
    scene.seed = GENERATE(range(1, 9));
    if (scene.seed % 2 == 0) scene.ids = bench::IdStyle::random;
    if (scene.seed > 4) scene.evaluate_spawns = false;
    if (scene.seed % 3 == 0) scene.moves = bench::MoveStyle::single;
    scene.sessions.forget = scene.seed % 4 == 0;
    CAPTURE(scene.seed);
    CHECK(play(scene, {.verify = true}).verified_players == scene.players);
}

TEST_CASE("a scene with updates agrees with brute force, and they show in its digest") {
    bench::Scene scene = every_feature();
    scene.rule_sets.at(0).rule_set.pace = {{2, 3}};
    const bench::Digest without = play(scene, {}).measurement.digest;
    scene.sessions.changing = 0.3;
    CHECK(play(scene, {.verify = true}).measurement.digest != without);
}

TEST_CASE("a capped crowd with updates agrees with brute force") {
    bench::Scene scene = parse_scene(R"({
      "format": "purview-scene", "version": 1, "ticks": 25, "world": {"extent": 40, "height": 4},
      "players": {"count": 12, "churn": 0.02, "scopes": {"share": 0.3, "range_scale": 0.15},
                  "updates": {"share": 0.3, "bytes": 12}},
      "rule_sets": {"near": {"rules": [{"type": "distance", "distance": 30, "dead_zone": 2}],
                             "cap": {"count": 15, "dead_zone": 1}}},
      "default_rule_set": "near",
      "populations": {
        "avatars": {"per_player": 1, "movement": {"speed": 0.5, "teleport": 0.02}},
        "drones": {"per_player": 1, "owners": {"to": 0.25}, "movement": {}},
        "mobs": {"count": 600, "movement": {"share": 0.7, "teleport": 0.01}, "churn": 0.01,
                 "lists": {"share": 0.1, "whitelist": 1, "blacklist": 2, "edits": 0.1}},
        "loot": {"count": 40, "parent": {"population": "mobs", "reparent": 0.05}}}})");
    scene.seed = GENERATE(range(1, 5));
    RuleSet& rules = scene.rule_sets.at(0).rule_set;
    if (scene.seed % 2 == 0) rules.tiers = {{2, 1}};
    if (scene.seed % 2 == 0) rules.pace = {{1, 4}, {3, 1}};
    if (scene.seed > 2) rules.linger = 2;
    if (scene.seed == 3) scene.sessions.budget = 2;
    CAPTURE(scene.seed);
    CHECK(play(scene, {.verify = true}).verified_players == scene.players);
}

// The digest was taken from a run that brute force verified. A change to the simulation or the scene moves it; a
// CPU, a compiler or a setting must not.
TEST_CASE("a scene's digest is pinned") {
    const Config config =
        GENERATE(Config{.threads = 1}, Config{.threads = 3, .broadphase = Broadphase::kdtree, .cell_size = 11});
    const std::string pinned = "896b758f8f7dd970";
    bench::Scene scene = shrunk("mmo", 6'000);
    CHECK(play(scene, {.config = config, .verify = true}).measurement.digest.text() == pinned);
    scene.seed = 2;
    CHECK(play(scene, {.config = config}).measurement.digest.text() != pinned);
}

TEST_CASE("the verifier catches a wrong delta") {
    CHECK_NOTHROW(verify_spoilt([](PlayerDelta&) {}));
    CHECK_THROWS_WITH(verify_spoilt([](PlayerDelta& delta) { delta.entered = delta.entered.subspan(1); }),
                      has_text("wrong delta on tick 1 for player 3: entered[0] is"));
    CHECK_THROWS_WITH(verify_spoilt([](PlayerDelta& delta) { delta.exited = delta.entered; }),
                      has_text("and should be nothing"));
    CHECK_THROWS_WITH(verify_spoilt([](PlayerDelta& delta) { delta.despawned_count = 1; }), has_text("despawned is 1"));
    CHECK_THROWS_WITH(verify_spoilt([](PlayerDelta& delta) { delta.player = {99}; }), has_text("is nothing"));
    CHECK_THROWS_WITH(verify_spoilt([](PlayerDelta& delta) { delta.tiers = {}; }), has_text("tiers[0] is nothing"));
    CHECK_THROWS_WITH(verify_spoilt([](PlayerDelta& delta) { delta.appeared = {}; }), has_text("appeared[0] is"));
    const Update unasked{{7}, 1};
    CHECK_THROWS_WITH(verify_spoilt([&](PlayerDelta& delta) { delta.updates = {&unasked, 1}; }),
                      has_text("updates[0] is 7 since 1 and should be nothing"));
    CHECK_THROWS_WITH(verify_spoilt([](PlayerDelta& delta) { delta.vanished = delta.entered; }),
                      has_text("vanished[0] is"));
}

TEST_CASE("the verifier catches players who are out of order, or told twice") {
    const auto swap_two = [](Copy& copy) { std::swap(copy.deltas.at(3), copy.deltas.at(4)); };
    const auto repeat_last = [](Copy& copy) { copy.deltas.push_back(copy.deltas.back()); };
    CHECK_THROWS_WITH(verify_spoilt_report(10, swap_two), "wrong order on tick 1: player 3 comes after player 4");
    CHECK_THROWS_WITH(verify_spoilt_report(10, repeat_last), has_text("player 9 comes after player 9"));
}

TEST_CASE("the verifier catches a wrong query of each kind") {
    const bench::Scene scene = shrunk("shapes", 4'000);
    bench::Simulation simulation{scene};
    bench::EngineContender engine;
    bench::Verifier verifier{scene, simulation};
    const auto apply = [&](const bench::Step& step) {
        engine.apply(step);
        verifier.apply(step);
    };
    while (const bench::Step* step = simulation.next_set_up()) apply(*step);
    const bench::Step& step = simulation.next_tick();
    apply(step);
    CHECK_NOTHROW(verifier.check_queries(step, engine.found()));
    std::set<bench::QueryKind> kinds;
    for (std::size_t nth = 0; nth < step.queries.size(); ++nth) {
        auto found = engine.found();
        if (found[nth].empty()) continue;
        found[nth].pop_back();
        CHECK_THROWS_WITH(verifier.check_queries(step, found), has_text("wrong query from object"));
        kinds.insert(step.queries[nth].kind);
    }
    CHECK(kinds.size() == bench::query_names.size());
}

TEST_CASE("the verifier gives the engine's explanation of a wrong entry") {
    CHECK_THROWS_WITH(verify_spoilt([](PlayerDelta& delta) { delta.entered = {}; }), has_text(" [Player 3 sees"));
}

TEST_CASE("the verifier catches wrong waking, whether or not it follows every player") {
    const auto oversleep = [](Copy& copy) { copy.woke = {}; };
    CHECK_THROWS_WITH(verify_spoilt_report(10, oversleep), has_text("wrong waking on tick 1: woke[0] is nothing"));
    CHECK_THROWS_WITH(verify_spoilt_report(50, oversleep), has_text("is asleep, and a player sees it"));
    CHECK_NOTHROW(verify_spoilt_report(50, [](Copy&) {}));
}

}  // namespace purview::test
