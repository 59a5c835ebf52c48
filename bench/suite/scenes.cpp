// The shipped scenes. One race gives all of a scene's times.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "bench/baselines/baselines.hpp"
#include "bench/scene/shipped.hpp"
#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

/// By its size and not by the clock, so that every run times the same ticks.
std::size_t ticks_of(const Scene& scene) {
    const std::uint64_t size = identity_count(scene) + 100 * std::uint64_t{scene.players};
    return std::clamp<std::size_t>(10'000'000 / size, 20, 200);
}

bool can_race(Baseline baseline, const Scene& scene) {
    // With more, one tick takes seconds.
    constexpr std::uint64_t most_pairs = 500'000'000;
    if (baseline == Baseline::every_pair && object_count(scene) * scene.players / scene.spaces > most_pairs)
        return false;
    return !uses_shapes(scene);
}

Figures race(const Suite& suite, const Scene& scene) {
    EngineRun engine{scene}, one_thread{scene, 1};
    std::vector<Run*> runs{&engine, &one_thread};
    std::map<Baseline, Run> baselines;
    for (const Baseline baseline : all_baselines) {
        if (!can_race(baseline, scene)) continue;
        Run& run = baselines.try_emplace(baseline, scene, make_baseline(baseline, bench_threads)).first->second;
        if (baseline != Baseline::hash_grid) run.set_pacer(baselines.at(Baseline::hash_grid));
        runs.push_back(&run);
    }
    take_turns(runs, suite.repeats(ticks_of(scene)));
    for (const Run* run : runs) run->check_against(engine);

    const TickTotals& totals = engine.totals();
    Figures figures{{"identities", static_cast<double>(identity_count(scene))},
                    {"players", scene.players},
                    {"ticks", static_cast<double>(engine.times().size())},
                    {"engine_ms", engine.mean()},
                    {"worst_tick", summarize(engine.times()).worst},
                    {"one_thread_ms", one_thread.mean()},
                    {"serial_ms", totals.mean(totals.serial_milliseconds)},
                    {"other_calls_ms", totals.mean(totals.other_calls())}};
    for (const auto& [baseline, run] : baselines) figures[std::string{to_string(baseline)} + "_ms"] = run.mean();
    return figures;
}

}  // namespace

void add_scenes(Suite& suite) {
    for (const ShippedScene& shipped : shipped_scenes()) {
        const std::string name{shipped.name};
        suite.add("scene/" + name, [&suite, name] { return race(suite, suite.scene(name)); });
    }
}

}  // namespace purview::bench
