#include "bench/tuner/stretch.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <vector>

namespace purview::bench {
namespace {

/// The mean without the worst.
double weight(double sum, double worst, std::size_t count) {
    return count < 2 ? sum : (sum - worst) / static_cast<double>(count - 1);
}

double weight(std::span<const double> times) {
    return times.empty() ? 0 : weight(std::reduce(times.begin(), times.end()), std::ranges::max(times), times.size());
}

}  // namespace

Stretch busiest_stretch(std::span<const double> milliseconds, std::size_t length) {
    constexpr double near_enough = 0.9;
    if (milliseconds.size() <= length) return {0, milliseconds.size()};
    std::multiset<double> window;
    std::vector<double> weights;
    double sum = 0;
    for (std::size_t tick = 0; tick < milliseconds.size(); ++tick) {
        sum += *window.insert(milliseconds[tick]);
        if (window.size() < length) continue;
        weights.push_back(std::max(weight(sum, *window.rbegin(), length), 0.0));
        sum -= window.extract(milliseconds[tick + 1 - length]).value();
    }
    const double bar = near_enough * std::ranges::max(weights);
    const auto found = std::ranges::find_if(weights, [bar](double one) { return one >= bar; });
    const auto begin = static_cast<std::size_t>(found - weights.begin());
    return {begin, begin + length};
}

Stretch widened(Stretch stretch, std::span<const double> milliseconds, double wanted) {
    constexpr double nearly = 0.7;
    const std::size_t step = stretch.end - stretch.begin;
    const double peak = weight(milliseconds.subspan(stretch.begin, step));
    while (peak > 0 && peak * static_cast<double>(stretch.end - stretch.begin) < wanted) {
        const auto before = milliseconds.first(stretch.begin).last(std::min(step, stretch.begin));
        const auto after = milliseconds.subspan(stretch.end, std::min(step, milliseconds.size() - stretch.end));
        if (std::max(weight(before), weight(after)) < nearly * peak) break;
        if (weight(before) > weight(after)) {
            stretch.begin -= before.size();
        } else {
            stretch.end += after.size();
        }
    }
    return stretch;
}

TuneOptions on_busiest_ticks(TuneOptions options, std::span<const double> milliseconds) {
    Stretch stretch = busiest_stretch(milliseconds, options.ticks.value_or(TuneOptions::fewest_ticks));
    if (!options.ticks) stretch = widened(stretch, milliseconds, options.run_milliseconds());
    options.ticks = stretch.end - stretch.begin;
    options.from = milliseconds.empty() ? 1 : stretch.begin + 2;
    return options;
}

}  // namespace purview::bench
