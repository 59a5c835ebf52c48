// A baseline is only worth racing if it does the same work.
#include "bench/baselines/baselines.hpp"

#include <algorithm>
#include <cstddef>
#include <string>

#include "bench/scene/digest.hpp"
#include "bench/scene/engine_contender.hpp"
#include "bench/scene/scene_file.hpp"
#include "bench/scene/shipped.hpp"
#include "bench/scene/simulation.hpp"
#include "tests/bench/every_feature.hpp"
#include "tests/support/catch.hpp"

namespace purview::bench {
namespace {

Scene small_copy(std::string_view name) {
    const Scene scene = load_scene(std::string{name});
    return scaled(scene, std::min(0.1, 4'000 / static_cast<double>(identity_count(scene))));
}

/// Makes the rare changes common, and the moves long enough to cross ranges within a short run.
Scene restless(Scene scene) {
    scene.ids = IdStyle::random;
    scene.player_churn = 0.05;
    for (Population& population : scene.populations) {
        population.movement.speed *= 10;
        population.churn = 0.03;
        population.lists = {.share = 0.2, .whitelist = 2, .blacklist = 3, .edits = 0.2};
        if (population.parent && population.parent->reparent > 0) population.parent->reparent = 0.1;
    }
    return scene;
}

std::string digest_of(const Scene& scene, Contender& contender) {
    Simulation simulation{scene};
    simulation.set_up(contender);
    Digest digest;
    digest.add(contender.tick());
    for (int tick = 0; tick < 25; ++tick) {
        contender.apply(simulation.next_tick());
        digest.add(contender.tick());
    }
    return digest.text();
}

void check_baselines(const Scene& scene) {
    EngineContender engine;
    const std::string expected = digest_of(scene, engine);
    for (const Baseline baseline : all_baselines) {
        INFO(to_string(baseline) << " on " << scene.name);
        CHECK(digest_of(scene, *make_baseline(baseline, 2)) == expected);
    }
}

}  // namespace

TEST_CASE("each baseline gives the engine's digest on a small copy of every shipped scene") {
    for (const ShippedScene& shipped : shipped_scenes()) {
        // The benchmark holds `arena` to Embree.
        if (shipped.name != "shapes" && shipped.name != "arena") check_baselines(small_copy(shipped.name));
    }
}

TEST_CASE("each baseline gives the engine's digest under heavy churn, with random ids") {
    check_baselines(restless(small_copy(GENERATE("mmo", "features", "armies", "shooter", "prefabs", "skirmish"))));
}

TEST_CASE("each baseline gives the engine's digest with every feature that it knows at once") {
    Scene scene = restless(small_copy(GENERATE("dungeons", "moba", "login-storm", "shooter")));
    scene.travel = 0.03;
    scene.report = {.objects = true, .waking = true};
    scene.sessions = {
        .late = 0.3, .arrival_ticks = 10, .loading_ticks = 2, .handed_off = 0.5, .seen = 300, .budget = 8};
    if (GENERATE(false, true)) {
        // Only without a budget does gear share its wearer's decision.
        scene.sessions.budget.reset();
        scene.sessions.forget = true;
    }
    for (Groups& groups : scene.groups) {
        groups.share_vision = true;
        groups.watchers = 0.3;
        groups.churn = 0.05;
    }
    for (NamedRuleSet& named : scene.rule_sets) {
        named.rule_set.linger = 2;
        named.rule_set.tiers = {{6, 2}, {12, 3}};
    }
    for (Population& population : scene.populations) {
        population.components = {{.share = 0.3}};
        population.lists.tree = true;
        population.reveals = {.share = 0.02, .options = {.ticks = 3}};
    }
    check_baselines(scene);
}

TEST_CASE("a baseline refuses a scene that it cannot follow") {
    CHECK_THROWS_AS(digest_of(test::every_feature(), *make_baseline(Baseline::hash_grid)), Unsupported);
    CHECK_THROWS_WITH(digest_of(small_copy("shapes"), *make_baseline(Baseline::hash_grid)),
                      "the scene uses shapes, which the baselines lack");
}

TEST_CASE("a baseline refuses the options that it would get wrong") {
    const Command change = GENERATE(
        Command{command::AddRuleSet{{.cap = Cap{}}}}, Command{command::AddRuleSet{{.own_tiers = true}}},
        Command{command::AddRuleSet{{.scale_tiers = true}}}, Command{command::AddRuleSet{{.rules = {ConeRule{}}}}},
        Command{command::AddRuleSet{{.rules = {DistanceRule{.own_anchors = true}}}}},
        Command{command::AddRuleSet{{.rules = {DistanceRule{.scaled = false}}}}},
        Command{command::SetReportOptions{{.parents = true}}},
        Command{command::IdentityJoinGroup{.options = {.gives_sight = true}}}, Command{command::Link{}});
    Step step;
    step.changes.push_back(change);
    CHECK_THROWS_AS(make_baseline(Baseline::hash_grid)->apply(step), Unsupported);
}

TEST_CASE("a baseline names the feature that it lacks") {
    const auto run = [](const std::string& populations) {
        return digest_of(test::scene_of(populations), *make_baseline(Baseline::hash_grid));
    };
    CHECK_THROWS_WITH(run(R"("a": {"per_player": 1, "viewpoints": true})"), test::has_text("uses viewpoints"));
    CHECK_THROWS_WITH(run(R"("a": {"count": 1, "volumes": [{"sphere": {"radius": 1}}]})"),
                      test::has_text("uses shapes"));
    CHECK_THROWS_WITH(run(R"("a": {"per_player": 1},
        "b": {"layer": 1, "parent": {"population": "a", "per_parent": 1, "same_owner": true, "follows_parent": true}})"),
                      test::has_text("uses gear on a layer of its own"));
}

TEST_CASE("each baseline gives the engine's digest whichever rule set the identities have") {
    Scene scene = restless(small_copy("mmo"));
    scene.default_rule_set.reset();
    for (std::size_t shift = 0; shift < scene.rule_sets.size(); ++shift) {
        CAPTURE(shift);
        check_baselines(scene);
        std::ranges::rotate(scene.rule_sets, scene.rule_sets.begin() + 1);
    }
}

}  // namespace purview::bench
