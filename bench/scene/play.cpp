#include "bench/scene/play.hpp"

#include <optional>
#include <utility>

#include "bench/scene/engine_contender.hpp"
#include "bench/scene/simulation.hpp"
#include "bench/scene/verifier.hpp"

namespace purview::bench {
namespace {

std::map<RuleSetId, std::string> name_rule_sets(const Scene& scene) {
    std::map<RuleSetId, std::string> names;
    for (std::uint32_t nth = 0; nth < scene.rule_sets.size(); ++nth) names[{nth + 1}] = scene.rule_sets[nth].name;
    return names;
}

}  // namespace

double play_step(Contender& contender, const Step& step, const TakeReport& take) {
    double elapsed = 0;
    Stopwatch stopwatch;
    const auto hand_over = [&](const Report& report, const Command* evaluation) {
        elapsed += stopwatch.milliseconds();
        take(report, evaluation);
        stopwatch = {};
    };
    contender.apply(step);
    for (const Command& evaluation : step.evaluations) hand_over(contender.evaluate(evaluation), &evaluation);
    hand_over(contender.tick(), nullptr);
    return elapsed;
}

Outcome play(const Scene& scene, const PlayOptions& options) {
    EngineContender contender{options.config};
    Simulation simulation{scene};
    std::optional<Verifier> verifier;
    if (options.verify) verifier.emplace(scene, simulation);

    Measurement measurement;
    while (const Step* step = simulation.next_set_up()) {
        const Stopwatch stopwatch;
        contender.apply(*step);
        measurement.set_up_milliseconds += stopwatch.milliseconds();
        if (verifier) verifier->apply(*step);
    }
    const TakeReport take = [&](const Report& report, const Command* evaluation) {
        measurement.digest.add(report);
        if (verifier) verifier->check(report, evaluation, contender.engine());
    };
    const Step nothing;
    for (std::uint32_t tick = 0; tick <= scene.ticks; ++tick) {
        const Step& step = tick == 0 ? nothing : simulation.next_tick();
        if (verifier) verifier->apply(step);
        const double elapsed = play_step(contender, step, take);
        if (verifier) verifier->check_queries(step, contender.found());
        measurement.add_tick(elapsed, contender.engine().stats());
        if (options.after_tick && !options.after_tick(tick)) break;
    }
    return {std::move(measurement), name_rule_sets(scene), verifier ? verifier->sampled_players() : 0,
            contender.engine().recording_status()};
}

}  // namespace purview::bench
