#include "bench/scene/measurement.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace purview::bench {

TimeSummary summarize(std::vector<double> times) {
    if (times.empty()) return {};
    std::ranges::sort(times);
    const std::size_t count = times.size();
    // The nearest rank: the least time that 99% of the ticks do not exceed.
    const std::size_t p99_rank = (99 * count + 99) / 100;
    return {.mean = std::reduce(times.begin(), times.end()) / static_cast<double>(count),
            .median = std::midpoint(times[(count - 1) / 2], times[count / 2]),
            .p99 = times[p99_rank - 1],
            .worst = times.back()};
}

void TickTotals::add(double elapsed, const Stats& stats) {
    milliseconds.push_back(elapsed);
    phases.positions += stats.milliseconds.positions;
    phases.relocate += stats.milliseconds.relocate;
    phases.resolve += stats.milliseconds.resolve;
    phases.publish += stats.milliseconds.publish;
    serial_milliseconds += stats.serial_milliseconds;
    entered += stats.entered;
    exited += stats.exited;
    candidates += stats.candidates;
    relocated += stats.relocated;
    players_woken += stats.players_woken;
    sight_tests += stats.sight_tests;
}

double TickTotals::mean(double total) const {
    return milliseconds.empty() ? 0 : total / static_cast<double>(milliseconds.size());
}

double TickTotals::other_calls() const {
    return std::max(std::reduce(milliseconds.begin(), milliseconds.end()) - phases.total(), 0.0);
}

void Measurement::add_tick(double elapsed, Stats stats) {
    (first.milliseconds.empty() ? first : steady).add(elapsed, stats);
    if (stats.identities >= fullest.identities) fullest = std::move(stats);
}

}  // namespace purview::bench
