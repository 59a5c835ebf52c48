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

/// By its size, so that every run times the same ticks.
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

/// Takes out the baselines that have cost over twice as much as the fastest. One slow tick must not decide that, so
/// each gets half a second.
void drop_slow(std::vector<Run*>& baselines) {
    if (baselines.empty()) return;
    const double allowed = std::max(2 * std::ranges::min(baselines, {}, &Run::spent)->spent(), 500.0);
    std::erase_if(baselines, [allowed](const Run* run) { return run->spent() > allowed; });
}

/// As `take_turns`, but slow baselines drop out, and a slow race ends early, so that the suite's time is bounded.
void take_turns_briefly(const std::vector<Run*>& engines, std::vector<Run*> baselines, std::size_t ticks) {
    constexpr std::size_t least_ticks = 8;
    constexpr double most_milliseconds = 8'000;
    const Stopwatch stopwatch;
    for (std::size_t round = 0; round < Run::warm_up + ticks; ++round) {
        if (round >= Run::warm_up + least_ticks && stopwatch.milliseconds() > most_milliseconds) break;
        for (Run* run : engines) run->tick();
        for (Run* run : baselines) run->tick();
        if (round > 0) drop_slow(baselines);
    }
}

Figures race(const Suite& suite, const Scene& scene) {
    EngineRun engine{scene}, one_thread{scene, 1};
    std::map<Baseline, Run> baselines;
    std::vector<Run*> rivals;
    for (const Baseline baseline : all_baselines) {
        if (!can_race(baseline, scene)) continue;
        rivals.push_back(&baselines.try_emplace(baseline, scene, make_baseline(baseline, bench_threads)).first->second);
    }
    take_turns_briefly({&engine, &one_thread}, rivals, suite.repeats(ticks_of(scene)));
    for (const Run* rival : rivals) rival->check_against(engine);

    const TickTotals& totals = engine.totals();
    Figures figures{{"identities", static_cast<double>(identity_count(scene))},
                    {"players", scene.players},
                    {"ticks", static_cast<double>(engine.times().size())},
                    {"engine_ms", engine.mean()},
                    {"worst_tick", summarize(engine.times()).worst},
                    {"serial_ms", totals.mean(totals.serial_milliseconds)},
                    {"other_calls_ms", totals.mean(totals.other_calls())}};
    for (const auto& [baseline, run] : baselines) {
        const std::string name{to_string(baseline)};
        figures[name + "_ms"] = run.mean();
        figures[name + "_ticks"] = static_cast<double>(run.times().size());
    }

    // So far, the second engine has found the first one's code in the cache. Alone, each follows the other.
    const std::size_t raced = engine.times().size();
    take_turns_briefly({&engine, &one_thread}, {}, raced / 2);
    one_thread.check_against(engine);
    const auto mean_alone = [&](const Run& run) {
        return summarize({run.times().begin() + static_cast<std::ptrdiff_t>(raced), run.times().end()}).mean;
    };
    figures["two_threads_ms"] = mean_alone(engine);
    figures["one_thread_ms"] = mean_alone(one_thread);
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
