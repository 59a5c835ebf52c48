// Line of sight beside Embree, and what more triangles and more spaces cost.
#include <algorithm>
#include <set>
#include <stdexcept>

#include "bench/scene/play.hpp"
#include "bench/suite/embree_sight.hpp"
#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

/// `arena` with its doors at rest, which spares Embree a new tree.
Scene still_arena(const Suite& suite, double walking, std::uint32_t detail = 1) {
    Scene scene = suite.scene("arena");
    Yards& yards = scene.level.value().yards.value();
    yards.toggle = 0;
    yards.detail = detail;
    for (Population& population : scene.populations) population.movement.share = walking;
    return scene;
}

Scene with_one_ray(Scene scene) {
    Rule& rule = scene.rule_sets.at(0).rule_set.rules.at(0);
    SightRule single = *rule.as<SightRule>();
    single.targets.resize(1);
    rule = single;
    return scene;
}

/// Who sees what after some ticks, untimed.
std::set<std::pair<PlayerId, IdentityId>> views_of(const Scene& scene, Contender& contender) {
    std::set<std::pair<PlayerId, IdentityId>> views;
    Simulation simulation{scene};
    simulation.set_up(contender);
    for (int tick = 0; tick < 5; ++tick) {
        play_step(contender, simulation.next_tick(), [&](const Report& report, const Command* /*evaluation*/) {
            for (const PlayerDelta& delta : report) {
                for (const IdentityId id : delta.exited) views.erase({delta.player, id});
                for (const IdentityId id : delta.entered) views.emplace(delta.player, id);
            }
        });
    }
    return views;
}

Figures race_embree(const Suite& suite, const Scene& scene) {
    EngineContender exact{{.threads = bench_threads}};
    const auto ours = views_of(scene, exact), theirs = views_of(scene, *make_embree_sight(bench_threads));
    std::vector<std::pair<PlayerId, IdentityId>> differing;
    std::ranges::set_symmetric_difference(ours, theirs, std::back_inserter(differing));
    if (1'000 * differing.size() > ours.size())
        throw std::runtime_error{"the views differ by more than rounding can explain"};

    EngineRun engine{scene};
    Run embree{scene, make_embree_sight(bench_threads)};
    return race(suite, engine, embree, 30);
}

Figures measure_detail(const Suite& suite) {
    EngineRun coarse{still_arena(suite, 1)}, fine{still_arena(suite, 1, 10)};
    return race(suite, fine, coarse, 30);
}

Figures measure_spaces(const Suite& suite) {
    const EngineRun arena{still_arena(suite, 0)};
    const Mesh level = arena.engine().mesh({0}).value();
    Engine engine = Engine::create({.threads = 1}).value();
    const auto bytes = [&] { return static_cast<double>(engine.stats().memory_bytes); };
    const auto add_space = [&](std::uint64_t space) {
        engine.set_occluder({space}, {.space = {space}}).check();
        engine.is_clear({}, {1, 1, 1}, {{space}}).check();
    };
    const double empty = bytes();
    engine.add_mesh({}, level).check();
    add_space(0);
    const double one = bytes();
    const Stopwatch stopwatch;
    for (std::uint64_t space = 1; space < 2'000; ++space) add_space(space);
    return {{"engine_ms", stopwatch.milliseconds()},
            {"first_bytes", one - empty},
            {"further_bytes", (bytes() - one) / 1'999}};
}

}  // namespace

void add_line_of_sight(Suite& suite) {
    suite.add("sight/all", [&] { return race_embree(suite, still_arena(suite, 1)); });
    suite.add("sight/tenth", [&] { return race_embree(suite, still_arena(suite, 0.1)); });
    suite.add("sight/all_one_ray", [&] { return race_embree(suite, with_one_ray(still_arena(suite, 1))); });
    suite.add("sight/tenth_one_ray", [&] { return race_embree(suite, with_one_ray(still_arena(suite, 0.1))); });
    suite.add("sight/detail", [&] { return measure_detail(suite); });
    suite.add("sight/spaces", [&] { return measure_spaces(suite); });
}

}  // namespace purview::bench
