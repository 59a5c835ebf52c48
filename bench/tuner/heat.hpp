// Runs a workload under several settings in turns, so that a change in the machine's speed falls on all alike.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "bench/scene/measurement.hpp"
#include "purview/options.hpp"

namespace purview::bench {

/// Runs the same calls, from the start, on a new engine each time. It may be called on any thread, and again while an
/// earlier call waits in its `AfterTick`, but no two calls run at once.
using Workload = std::function<Measurement(const Config&, const AfterTick&)>;

/// Gives a measurement for each of `configs`. The runs start in that order, and change over after every
/// `ticks_a_turn` ticks. If any throws, so does this, once all have ended.
[[nodiscard]] std::vector<Measurement> run_heat(const Workload& workload, std::span<const Config> configs,
                                                std::size_t ticks_a_turn, const AfterTick& go_on);

}  // namespace purview::bench
