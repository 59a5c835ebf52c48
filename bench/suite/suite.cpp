#include "bench/suite/suite.hpp"

#include <benchmark/benchmark.h>

#include <cmath>
#include <exception>

#include "bench/scene/measurement.hpp"
#include "bench/scene/scene_file.hpp"

namespace purview::bench {

void Suite::add(const std::string& name, const std::function<Figures()>& measure) {
    const auto run = [this, measure](benchmark::State& state) {
        while (state.KeepRunning()) {
            try {
                const Stopwatch stopwatch;
                const Figures figures = measure();
                state.SetLabel("took " + std::to_string(std::lround(stopwatch.milliseconds() / 1'000)) + " s");
                state.counters.insert(figures.begin(), figures.end());
                state.SetIterationTime(figures.at("engine_ms") / 1'000);
            } catch (const std::exception& error) {
                failed_ = true;
                state.SkipWithError(error.what());
            }
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

Scene Suite::scene(const std::string& name, double factor) const { return scaled(load_scene(name), factor * scale_); }

Figures race(const Suite& suite, Run& engine, Run& plain, std::size_t ticks) {
    take_turns({&engine, &plain}, suite.repeats(ticks));
    return {{"engine_ms", engine.mean()}, {"plain_ms", plain.mean()}};
}

}  // namespace purview::bench
