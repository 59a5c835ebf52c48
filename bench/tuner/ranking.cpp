#include "bench/tuner/ranking.hpp"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "bench/scene/measurement.hpp"

namespace purview::bench {
namespace {

/// The typical spread, as a share of the time. Among a dozen settings with three runs each, some will lie close
/// together by luck, so one setting's own spread is not enough to go by.
double noise(std::span<const Candidate> candidates) {
    constexpr double least_noise = 0.02;
    std::vector<double> spreads;
    for (const Candidate& candidate : candidates) {
        const Estimate time = estimate(candidate);
        if (time.median > 0) spreads.push_back((time.high - time.low) / time.median);
    }
    return std::max(summarize(spreads).median, least_noise);
}

}  // namespace

Estimate estimate(const Candidate& candidate) {
    std::vector<double> runs = candidate.runs;
    std::ranges::sort(runs);
    // By the binomial distribution, one can go from each end of 9 runs, two of 12 and three of 15.
    const std::size_t dropped = std::max<std::size_t>(runs.size() / 3, 2) - 2;
    return {.median = summarize(runs).median, .low = runs[dropped], .high = runs[runs.size() - 1 - dropped]};
}

const Candidate& fastest(std::span<const Candidate> candidates) {
    return *std::ranges::min_element(candidates, {}, [](const Candidate& one) { return estimate(one).median; });
}

double slowdown(const Candidate& candidate, std::span<const Candidate> all) {
    const double best = estimate(fastest(all)).median;
    return best > 0 ? estimate(candidate).median / best : 1;
}

std::string_view to_string(Verdict verdict) {
    if (verdict == Verdict::fastest) return "fastest";
    return verdict == Verdict::slower ? "slower" : "within noise";
}

Verdict judge(const Candidate& candidate, std::span<const Candidate> all) {
    const Candidate& winner = fastest(all);
    if (&candidate == &winner) return Verdict::fastest;
    const Estimate own = estimate(candidate), best = estimate(winner);
    const bool clear = own.low > best.high && own.median > best.median * (1 + noise(all));
    return clear ? Verdict::slower : Verdict::within_noise;
}

const Candidate& recommend(std::span<const Candidate> candidates) {
    return *std::ranges::min_element(candidates, {}, [&](const Candidate& one) {
        return std::tuple{judge(one, candidates) == Verdict::slower, one.config.cell_size != 0,
                          one.config.broadphase != Broadphase::automatic, estimate(one).median};
    });
}

}  // namespace purview::bench
