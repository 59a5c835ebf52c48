// The shipped scenes.
#include <deque>
#include <string>

#include "bench/baselines/baselines.hpp"
#include "bench/scene/shipped.hpp"
#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

Figures size_of(const Scene& scene) {
    return {{"identities", static_cast<double>(identity_count(scene))}, {"players", scene.players}};
}

Figures race_baselines(const Suite& suite, const Scene& scene) {
    EngineRun engine{scene};
    std::deque<Run> baselines;
    std::vector<Run*> runs{&engine};
    for (const Baseline baseline : all_baselines) {
        runs.push_back(&baselines.emplace_back(scene, make_baseline(baseline)));
        // The hash grid is the one to beat, so it plays every tick that the engine does.
        if (baseline != Baseline::hash_grid) baselines.back().set_allowance(suite.milliseconds(600));
    }
    take_turns(runs, suite.milliseconds(4'000));

    Figures figures = size_of(scene);
    figures["engine_ms"] = engine.mean();
    figures["engine_ticks"] = static_cast<double>(engine.times().size());
    for (std::size_t nth = 0; nth < baselines.size(); ++nth) {
        const std::string name{to_string(all_baselines.at(nth))};
        baselines[nth].check_against(engine);
        figures[name + "_ms"] = baselines[nth].mean();
        figures[name + "_ticks"] = static_cast<double>(baselines[nth].times().size());
    }
    return figures;
}

Figures race_threads(const Suite& suite, const Scene& scene) {
    ProfiledRun one{scene, {.threads = 1}};
    ProfiledRun two{scene, {.threads = 2}};
    take_turns({&one, &two}, suite.milliseconds(2'500));
    one.check_against(two);

    const TickTotals& totals = two.totals();
    Figures figures = size_of(scene);
    figures["one_thread_ms"] = one.mean();
    figures["engine_ms"] = two.mean();
    figures["serial_ms"] = totals.mean(totals.serial_milliseconds);
    figures["other_calls_ms"] = totals.mean(totals.other_calls());
    return figures;
}

}  // namespace

void add_scenes(Suite& suite) {
    for (const ShippedScene& shipped : shipped_scenes()) {
        const std::string name{shipped.name};
        // The baselines have no shapes.
        if (!uses_shapes(suite.scene(name)))
            suite.add("scene/" + name, [&suite, name] { return race_baselines(suite, suite.scene(name)); });
        suite.add("threads/" + name, [&suite, name] { return race_threads(suite, suite.scene(name)); });
    }
}

}  // namespace purview::bench
