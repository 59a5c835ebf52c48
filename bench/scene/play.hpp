// Runs a scene on a new engine.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>

#include "bench/scene/contender.hpp"
#include "bench/scene/measurement.hpp"
#include "bench/scene/scene.hpp"
#include "purview/options.hpp"

namespace purview::bench {

/// Given each report, with its evaluation or, for the tick's, null.
using TakeReport = std::function<void(const Report&, const Command*)>;

/// Applies the step, makes its evaluations and ticks. Returns the milliseconds that the contender took.
double play_step(Contender& contender, const Step& step, const TakeReport& take);

struct PlayOptions {
    Config config{};
    /// Checks a sample of the players by brute force, and throws `WrongDeltas` at a difference.
    bool verify = false;
    AfterTick after_tick{};
};

struct Outcome {
    Measurement measurement;
    /// By the ids that the engine gave them, as in its statistics.
    std::map<RuleSetId, std::string> rule_set_names;
    std::size_t verified_players = 0;
    /// Not `ok()` if a recording was asked for, and stopped early.
    Status recording{};
};

/// Only the engine's calls are timed: not the simulation, the digest or the check.
[[nodiscard]] Outcome play(const Scene& scene, const PlayOptions& options);

}  // namespace purview::bench
