#include "bench/tuner/tuner.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "bench/scene/random.hpp"
#include "bench/scene/verifier.hpp"
#include "purview/limits.hpp"

namespace purview::bench {
namespace {

/// To two significant digits, as someone would write it.
float rounded_size(double size) {
    const double unit = std::pow(10.0, std::floor(std::log10(size)) - 1);
    return static_cast<float>(std::min(std::round(size / unit) * unit, limits::coordinate));
}

bool same_in_force(const Candidate& a, const Candidate& b) {
    return a.config.broadphase == b.config.broadphase && (a.config.cell_size == 0) == (b.config.cell_size == 0) &&
           std::ranges::equal(a.indexes, b.indexes, {}, &IndexStats::cell_size, &IndexStats::cell_size);
}

/// The first round explores, and the later ones repeat what it found, each in a new order, so that a drift in the
/// machine's speed falls on all settings alike.
class Search {
public:
    Search(const Workload& workload, const TuneOptions& options) : workload_{workload}, options_{options} {}

    Tuning run() && {
        calibrate();
        double round_seconds = timed([this] { explore(); });
        while (tuning_.rounds < TuneOptions::fewest_rounds ||
               (tuning_.rounds < TuneOptions::most_rounds && seconds() + round_seconds < options_.seconds)) {
            round_seconds = timed([this] { repeat(); });
        }
        std::ranges::sort(tuning_.candidates, {},
                          [](const Candidate& one) { return std::pair{one.config.broadphase, one.config.cell_size}; });
        return std::move(tuning_);
    }

private:
    [[nodiscard]] double seconds() const { return stopwatch_.milliseconds() / 1000; }

    template <class Round>
    double timed(const Round& round) {
        const double start = seconds();
        ++tuning_.rounds;
        round();
        return seconds() - start;
    }

    /// One run that is not counted warms the machine up, and fixes the length of a run and the digest to expect.
    void calibrate() {
        constexpr std::size_t fewest_ticks = 10;
        constexpr double share_of_time = 1.0 / 200;
        double start = 0;
        const Config config{.threads = options_.threads};
        announce(config);
        Measurement trial = workload_(config, [&](std::size_t done) {
            if (done == 0) start = seconds();
            const bool long_enough = done >= fewest_ticks && seconds() - start >= options_.seconds * share_of_time;
            tuning_.cut_short = options_.ticks ? done >= *options_.ticks : long_enough;
            return !tuning_.cut_short;
        });
        tuning_.ticks = trial.steady.milliseconds.size();
        tuning_.digest = trial.digest;
        tuning_.stats = std::move(trial.fullest);
    }

    void explore() {
        try_out(Broadphase::automatic, 0);
        const std::vector<IndexStats>& indexes = tuning_.stats.indexes;
        if (indexes.empty()) return;
        const double chosen = std::ranges::max_element(indexes, {}, &IndexStats::cells)->cell_size;
        for (const Broadphase broadphase : {Broadphase::grid, Broadphase::kdtree}) {
            try_out(broadphase, 0);
            climb(broadphase, chosen);
        }
        const Config best = fastest(tuning_.candidates).config;
        const double centre = best.cell_size == 0 ? chosen : best.cell_size;
        const Broadphase broadphase = best.broadphase == Broadphase::automatic ? Broadphase::grid : best.broadphase;
        try_out(broadphase, rounded_size(centre / std::numbers::sqrt2));
        try_out(broadphase, rounded_size(centre * std::numbers::sqrt2));
    }

    /// Halves the size, and then doubles it, for as long as that does not clearly lose.
    void climb(Broadphase broadphase, double start) {
        constexpr int most_steps = 6;
        constexpr double clear_loss = 1.1;
        std::optional<double> best = try_out(broadphase, rounded_size(start));
        for (const double factor : {0.5, 2.0}) {
            double size = start;
            for (int step = 0; best && step < most_steps; ++step) {
                const std::optional<double> time = try_out(broadphase, rounded_size(size *= factor));
                if (!time || *time > *best * clear_loss) break;
                best = std::min(*best, *time);
            }
        }
    }

    /// Adds a candidate and gives its time, unless the engine clamps it to one that was tried before.
    std::optional<double> try_out(Broadphase broadphase, float cell_size) {
        Candidate candidate{.config = {.threads = options_.threads, .broadphase = broadphase, .cell_size = cell_size}};
        measure(candidate);
        const auto is_twin = [&](const Candidate& other) { return same_in_force(candidate, other); };
        if (std::ranges::any_of(tuning_.candidates, is_twin)) return std::nullopt;
        return tuning_.candidates.emplace_back(std::move(candidate)).runs.back();
    }

    void repeat() {
        constexpr double hopeless_ratio = 1.5;
        std::vector<Candidate>& all = tuning_.candidates;
        const double bar = estimate(fastest(all)).median * hopeless_ratio;
        for (auto left = static_cast<std::uint32_t>(all.size()); left > 0; --left) {
            std::swap(all[left - 1], all[order_.below(left)]);
            Candidate& candidate = all[left - 1];
            const bool hopeless = candidate.runs.size() >= 2 && estimate(candidate).low > bar;
            if (!hopeless) measure(candidate);
        }
    }

    void measure(Candidate& candidate) {
        const Config& config = candidate.config;
        announce(config);
        Measurement run =
            workload_(config, [this](std::size_t done) { return !tuning_.cut_short || done < tuning_.ticks; });
        if (run.digest != tuning_.digest) {
            throw WrongDeltas{"the settings changed the deltas: " + std::string{to_string(config.broadphase)} +
                              " with cell size " + std::to_string(config.cell_size) + " gave the digest " +
                              run.digest.text() + ", and the defaults " + tuning_.digest.text()};
        }
        candidate.runs.push_back(summarize((tuning_.ticks == 0 ? run.first : run.steady).milliseconds).mean);
        candidate.indexes = std::move(run.fullest.indexes);
    }

    void announce(const Config& config) const {
        if (!options_.progress) return;
        const std::size_t round = std::max<std::size_t>(tuning_.rounds, 1);
        const auto rounds_done = static_cast<double>(round - 1);
        // The time limit ends the search, but not before the fewest rounds and not after the most.
        const double done = std::clamp(seconds() / options_.seconds, rounds_done / TuneOptions::most_rounds,
                                       std::min((rounds_done + 1) / TuneOptions::fewest_rounds, 1.0));
        options_.progress(round, config, done);
    }

    const Workload& workload_;
    const TuneOptions& options_;
    Stopwatch stopwatch_;
    Random order_{1};
    Tuning tuning_;
};

}  // namespace

Tuning tune(const Workload& workload, const TuneOptions& options) { return Search{workload, options}.run(); }

}  // namespace purview::bench
