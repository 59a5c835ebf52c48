// Times the ticks of a run, and sums up what the engine says of them.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "bench/scene/digest.hpp"
#include "purview/stats.hpp"

namespace purview::bench {

class Stopwatch {
public:
    [[nodiscard]] double milliseconds() const {
        return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start_}.count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// All zero for no times.
struct TimeSummary {
    double mean = 0, median = 0, p99 = 0, worst = 0;
};

[[nodiscard]] TimeSummary summarize(std::vector<double> times);

/// Sums over ticks. A tick's time is that of every call since the tick before, and of `tick` itself.
struct TickTotals {
    void add(double elapsed, const Stats& stats);
    /// `total` divided among the ticks.
    [[nodiscard]] double mean(double total) const;
    /// Milliseconds outside the engine's phases: spawns, despawns, list edits and the like.
    [[nodiscard]] double other_calls() const;

    /// Of each tick.
    std::vector<double> milliseconds;
    PhaseTimes phases;
    double serial_milliseconds = 0;
    std::uint64_t entered = 0, exited = 0, candidates = 0, relocated = 0, players_woken = 0, sight_tests = 0;
};

struct Measurement {
    void add_tick(double elapsed, Stats stats);

    /// The calls before the first tick.
    double set_up_milliseconds = 0;
    /// The first tick indexes the whole world and reports every view, so it is kept apart.
    TickTotals first, steady;
    /// From the last of the ticks with the most identities.
    Stats fullest;
    Digest digest;
};

/// Told after each tick of a run how many steady ones are done. It returns whether to go on.
using AfterTick = std::function<bool(std::size_t)>;

}  // namespace purview::bench
