#include "bench/tuner/ranking.hpp"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "bench/scene/measurement.hpp"

namespace purview::bench {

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
    constexpr double least_real_ratio = 1.02;
    const Candidate& winner = fastest(all);
    if (&candidate == &winner) return Verdict::fastest;
    const Estimate own = estimate(candidate), best = estimate(winner);
    return own.low > best.high && own.median > best.median * least_real_ratio ? Verdict::slower : Verdict::within_noise;
}

const Candidate& recommend(std::span<const Candidate> candidates) {
    return *std::ranges::min_element(candidates, {}, [&](const Candidate& one) {
        return std::tuple{judge(one, candidates) == Verdict::slower, one.config.cell_size != 0,
                          one.config.broadphase != Broadphase::automatic, estimate(one).median};
    });
}

}  // namespace purview::bench
