// How a tick's cost follows the amount of change, the kind of id, time, and the size of the world.
#include <cstdint>
#include <vector>

#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

/// Each idle tick comes straight after a busy one, so it finds the caches cold and pays for any work left over.
double mean_idle_tick(EngineRun& run) {
    std::vector<double> times(30);
    for (double& time : times) {
        run.tick();
        time = run.extra_tick();
    }
    return summarize(times).mean;
}

Figures measure_idle(const Scene& scene) {
    EngineRun run{scene};
    Figures figures{{"idle_ms", mean_idle_tick(run)}};
    figures["engine_ms"] = run.mean();

    // One for each player, which is 10,000 in the full scene.
    Engine& engine = run.engine();
    const RuleSetId always = engine.add_rule_set({.rules = {AlwaysRule{}}}).value();
    for (std::uint64_t nth = 0; nth < scene.players; ++nth) {
        engine.spawn({identity_count(scene) + nth}, {.rule_set = always}).check();
    }
    run.extra_tick();
    figures["idle_with_always_ms"] = mean_idle_tick(run);
    return figures;
}

Figures measure_ids(const Suite& suite, Scene scene) {
    scene.ids = IdStyle::dense;
    EngineRun dense{scene};
    scene.ids = IdStyle::random;
    EngineRun random{scene};
    take_turns({&dense, &random}, suite.milliseconds(3'000));
    return {{"engine_ms", dense.mean()}, {"random_ids_ms", random.mean()}};
}

Figures measure_steadiness(const Scene& scene) {
    constexpr int ticks_to_settle = 200, ticks = 1'000;
    EngineRun run{scene};
    for (int tick = 0; tick < ticks_to_settle; ++tick) run.tick();
    run.restart_count();
    for (int tick = 0; tick < ticks; ++tick) run.tick();

    const TimeSummary times = summarize(run.times());
    return {{"engine_ms", times.mean},
            {"median", times.median},
            {"p99", times.p99},
            {"worst", times.worst},
            {"allocations", static_cast<double>(run.allocation_count())}};
}

Figures measure_growth(const Suite& suite) {
    EngineRun plain{suite.scene("open-world")};
    EngineRun tenfold{suite.scene("open-world", 10)};
    take_turns({&plain, &tenfold}, suite.milliseconds(8'000));

    const Stats stats = plain.engine().stats();
    return {{"engine_ms", plain.mean()},
            {"tenfold_ms", tenfold.mean()},
            {"identities", static_cast<double>(stats.identities)},
            {"bytes", static_cast<double>(stats.memory_bytes)},
            {"tenfold_bytes", static_cast<double>(tenfold.engine().stats().memory_bytes)}};
}

}  // namespace

void add_scaling(Suite& suite) {
    suite.add("idle", [&] { return measure_idle(suite.scene("open-world")); });
    suite.add("ids/features", [&] { return measure_ids(suite, suite.scene("features")); });
    suite.add("ids/open-world", [&] { return measure_ids(suite, suite.scene("open-world")); });
    suite.add("steady", [&] { return measure_steadiness(suite.scene("open-world")); });
    suite.add("growth", [&] { return measure_growth(suite); });
}

}  // namespace purview::bench
