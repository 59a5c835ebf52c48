#include "bench/scene/play.hpp"

#include <optional>
#include <utility>

#include "bench/scene/engine_contender.hpp"
#include "bench/scene/simulation.hpp"
#include "bench/scene/verifier.hpp"

namespace purview::bench {
namespace {

std::map<RuleSetId, std::string> name_rule_sets(const Scene& scene, const EngineContender& contender) {
    std::map<RuleSetId, std::string> names;
    for (std::size_t nth = 0; nth < scene.rule_sets.size(); ++nth)
        names[contender.rule_sets()[nth]] = scene.rule_sets[nth].name;
    return names;
}

}  // namespace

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
    const Step nothing;
    for (std::uint32_t tick = 0; tick <= scene.ticks; ++tick) {
        const Step& step = tick == 0 ? nothing : simulation.next_tick();
        const Stopwatch stopwatch;
        contender.apply(step);
        const Report report = contender.tick();
        const double elapsed = stopwatch.milliseconds();

        measurement.add_tick(elapsed, contender.engine().stats());
        measurement.digest.add(report);
        if (verifier) {
            verifier->apply(step);
            verifier->check(report);
        }
        if (options.after_tick && !options.after_tick(tick)) break;
    }
    return {std::move(measurement), name_rule_sets(scene, contender), verifier ? verifier->sampled_players() : 0};
}

}  // namespace purview::bench
