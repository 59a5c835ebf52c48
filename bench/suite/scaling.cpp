// How a tick's cost follows the amount of change, the kind of id, time, parts, and the size of the world.
#include <cstddef>
#include <cstdint>
#include <vector>

#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

/// Each idle tick comes after a busy one, so it finds the caches cold and pays for any work left over.
double mean_idle_tick(const Suite& suite, EngineRun& run) {
    std::vector<double> times(suite.repeats(25));
    for (double& time : times) {
        run.tick();
        time = run.extra_tick();
    }
    return summarize(times).mean;
}

Figures measure_idle(const Suite& suite, const Scene& scene) {
    EngineRun run{scene};
    Figures figures{{"idle_ms", mean_idle_tick(suite, run)}};
    figures["engine_ms"] = run.mean();

    // One for each player, which is 10,000 in the full scene.
    Engine& engine = run.engine();
    const RuleSetId always = engine.add_rule_set({.rules = {AlwaysRule{}}}).value();
    for (std::uint64_t nth = 0; nth < scene.players; ++nth) {
        engine.spawn({identity_count(scene) + nth}, {.rule_set = always}).check();
    }
    // Its hundred million entries are not worth a digest.
    engine.tick().status().check();
    figures["idle_with_always_ms"] = mean_idle_tick(suite, run);
    return figures;
}

Figures measure_ids(const Suite& suite, Scene scene) {
    scene.ids = IdStyle::dense;
    EngineRun dense{scene};
    scene.ids = IdStyle::random;
    EngineRun random{scene};
    return race(suite, random, dense, 20);
}

Figures measure_steadiness(const Suite& suite) {
    EngineRun run{suite.medium_world()};
    take_turns({&run}, suite.repeats(500));
    const TimeSummary times = summarize(run.times());
    return {{"engine_ms", times.mean}, {"median", times.median}, {"p99", times.p99}};
}

double bytes_of(const EngineRun& run) { return static_cast<double>(run.engine().stats().memory_bytes); }

/// The same world with one identity an object: no components, and no gear.
Scene without_parts(Scene scene) {
    std::erase_if(scene.populations, [](const Population& population) { return population.parent.has_value(); });
    for (Population& population : scene.populations) population.components.clear();
    return scene;
}

/// An engine has only one first tick, so each round makes two new ones.
Figures measure_parts(const Suite& suite) {
    const Scene prefabs = suite.scene("prefabs"), plain = without_parts(prefabs);
    Figures figures{{"parts", static_cast<double>(identity_count(prefabs) - identity_count(plain))}};
    const std::size_t rounds = suite.repeats(5);
    for (std::size_t round = 0; round < rounds; ++round) {
        EngineRun with{prefabs}, without{plain};
        figures["engine_ms"] += with.first_tick() / static_cast<double>(rounds);
        figures["plain_ms"] += without.first_tick() / static_cast<double>(rounds);
        // As for `open-world`, the first report is gone by the time that the bytes are counted.
        take_turns({&with, &without}, 1);
        figures["bytes"] = bytes_of(with);
        figures["plain_bytes"] = bytes_of(without);
    }
    return figures;
}

Figures measure_growth(const Suite& suite) {
    const Scene scene = suite.scene("open-world");
    EngineRun plain{scene}, tenfold{suite.scene("open-world", 10)};
    take_turns({&plain, &tenfold}, suite.repeats(10));
    return {{"engine_ms", tenfold.mean()},
            {"plain_ms", plain.mean()},
            {"plain_objects", static_cast<double>(object_count(scene))},
            {"bytes", bytes_of(tenfold)},
            {"plain_bytes", bytes_of(plain)}};
}

}  // namespace

void add_scaling(Suite& suite) {
    suite.add("idle", [&] { return measure_idle(suite, suite.scene("open-world")); });
    suite.add("ids/features", [&] { return measure_ids(suite, suite.scene("features", 0.2)); });
    suite.add("ids/open-world", [&] { return measure_ids(suite, suite.scene("open-world")); });
    suite.add("steady", [&] { return measure_steadiness(suite); });
    suite.add("parts", [&] { return measure_parts(suite); });
    suite.add("growth", [&] { return measure_growth(suite); });
}

}  // namespace purview::bench
