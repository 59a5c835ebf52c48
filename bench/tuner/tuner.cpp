#include "bench/tuner/tuner.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <string>
#include <utility>

#include "bench/scene/random.hpp"
#include "bench/scene/verifier.hpp"
#include "formats/input_error.hpp"
#include "purview/limits.hpp"

namespace purview::bench {

using formats::InputError;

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

/// A search for the best size with one broadphase, by halving or by doubling.
struct Climb {
    Broadphase broadphase;
    double size, factor;
};

/// The first round explores, and the later ones repeat what it found, each in a new order. Settings run in heats, and
/// the defaults, which are the first candidate, run in every one.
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
        const std::size_t lead_in = options_.lead_in();
        Stopwatch stopwatch;
        const Config config{.threads = options_.threads};
        announce(config);
        Measurement trial = workload_(config, [&](std::size_t done) {
            if (done <= lead_in) stopwatch = {};
            if (done < lead_in) return true;
            if (options_.ticks) return done - lead_in < *options_.ticks;
            return done - lead_in < TuneOptions::fewest_ticks || stopwatch.milliseconds() < options_.run_milliseconds();
        });
        tuning_.to = trial.steady.milliseconds.size() + 1;
        if (tuning_.to < options_.from) {
            throw InputError{"--from: there is no tick " + std::to_string(options_.from) + "; the last is " +
                             std::to_string(tuning_.to)};
        }
        tuning_.ticks = tuning_.to - 1 - lead_in;
        tuning_.from = std::min(lead_in + 2, tuning_.to);
        tuning_.digest = trial.digest;
        tuning_.stats = std::move(trial.fullest);
        constexpr double milliseconds_a_turn = 5, least_tick = 0.001;
        const double tick = std::max(times_of(trial).median, least_tick);
        ticks_a_turn_ = static_cast<std::size_t>(std::ceil(milliseconds_a_turn / tick));
    }

    [[nodiscard]] TimeSummary times_of(const Measurement& run) const {
        if (tuning_.ticks == 0) return summarize(run.first.milliseconds);
        const std::span<const double> timed = std::span{run.steady.milliseconds}.last(tuning_.ticks);
        return summarize({timed.begin(), timed.end()});
    }

    void explore() {
        const std::vector<IndexStats>& indexes = tuning_.stats.indexes;
        propose(Broadphase::automatic, 0);
        if (indexes.empty()) {
            try_proposals();
            return;
        }
        const double chosen = std::ranges::max_element(indexes, {}, &IndexStats::cells)->cell_size;
        std::vector<Climb> climbs;
        for (const Broadphase broadphase : {Broadphase::grid, Broadphase::kdtree}) {
            propose(broadphase, 0);
            propose(broadphase, rounded_size(chosen));
            for (const double factor : {0.5, 2.0}) climbs.push_back({broadphase, chosen, factor});
        }
        climb(climbs);
        const Config best = fastest(tuning_.candidates).config;
        const double centre = best.cell_size == 0 ? chosen : best.cell_size;
        const Broadphase broadphase = best.broadphase == Broadphase::automatic ? Broadphase::grid : best.broadphase;
        propose(broadphase, rounded_size(centre / std::numbers::sqrt2));
        propose(broadphase, rounded_size(centre * std::numbers::sqrt2));
        try_proposals();
    }

    void climb(std::vector<Climb>& climbs) {
        constexpr int most_steps = 6;
        for (int step = 0; step < most_steps && !climbs.empty(); ++step) {
            for (Climb& one : climbs) propose(one.broadphase, rounded_size(one.size *= one.factor));
            try_proposals();
            std::erase_if(climbs, [&](const Climb& one) { return has_ended(one); });
        }
    }

    /// Whether its last size was clamped, or clearly lost to another with its broadphase.
    [[nodiscard]] bool has_ended(const Climb& one) const {
        constexpr double clear_loss = 1.1;
        const std::vector<Candidate>& all = tuning_.candidates;
        const auto last = std::ranges::find_if(all, [&](const Candidate& candidate) {
            return candidate.config.broadphase == one.broadphase &&
                   candidate.config.cell_size == rounded_size(one.size);
        });
        return last == all.end() || std::ranges::any_of(all, [&](const Candidate& other) {
                   return other.config.broadphase == one.broadphase &&
                          last->runs.front() > other.runs.front() * clear_loss;
               });
    }

    void propose(Broadphase broadphase, float cell_size) {
        tuning_.candidates.push_back(
            {.config = {.threads = options_.threads, .broadphase = broadphase, .cell_size = cell_size}});
    }

    /// Runs the candidates that are new, and drops those that the engine clamps to an earlier one.
    void try_proposals() {
        std::vector<Candidate>& all = tuning_.candidates;
        measure([](const Candidate& one) { return one.runs.empty(); });
        for (auto one = all.begin(); one != all.end();) {
            const auto is_twin = [&](const Candidate& other) { return same_in_force(*one, other); };
            one = std::any_of(all.begin(), one, is_twin) ? all.erase(one) : one + 1;
        }
    }

    void repeat() {
        constexpr double hopeless_ratio = 1.5;
        std::vector<Candidate>& all = tuning_.candidates;
        for (auto left = static_cast<std::uint32_t>(all.size() - 1); left > 0; --left)
            std::swap(all[left], all[1 + order_.below(left)]);
        const double bar = estimate(fastest(all)).median * hopeless_ratio;
        measure([&](const Candidate& one) { return one.runs.size() < 2 || estimate(one).low <= bar; });
    }

    template <class Wanted>
    void measure(Wanted wanted) {
        const std::size_t engines = options_.memory_bytes / std::max<std::size_t>(tuning_.stats.memory_bytes, 1);
        Candidate& defaults = tuning_.candidates.front();
        std::vector<Candidate*> heat{&defaults};
        for (Candidate& candidate : std::span{tuning_.candidates}.subspan(1)) {
            if (!wanted(candidate)) continue;
            if (heat.size() >= std::max<std::size_t>(engines, 2)) race(std::exchange(heat, {&defaults}));
            heat.push_back(&candidate);
        }
        race(heat);
    }

    /// The times are scaled to the machine's speed in the first heat, by those who have run before.
    void race(const std::vector<Candidate*>& heat) {
        std::vector<Measurement> runs = run_all(heat);
        const auto time_of = [&](const Measurement& run) { return times_of(run).mean; };
        std::vector<double> drifts;
        for (std::size_t nth = 0; nth < heat.size(); ++nth) {
            if (!heat[nth]->runs.empty() && time_of(runs[nth]) > 0)
                drifts.push_back(estimate(*heat[nth]).median / time_of(runs[nth]));
        }
        // A lone setting would be scaled to its own first time.
        const double scale = drifts.empty() || heat.size() == 1 ? 1 : summarize(drifts).median;
        for (std::size_t nth = 0; nth < heat.size(); ++nth) {
            if (heat[nth]->runs.size() < tuning_.rounds) heat[nth]->runs.push_back(scale * time_of(runs[nth]));
            heat[nth]->indexes = std::move(runs[nth].fullest.indexes);
        }
    }

    [[nodiscard]] std::vector<Measurement> run_all(const std::vector<Candidate*>& heat) const {
        std::vector<Config> configs(heat.size());
        std::ranges::transform(heat, configs.begin(), &Candidate::config);
        const auto checked = [this](const Config& config, const AfterTick& after_tick) {
            announce(config);
            Measurement run = workload_(config, after_tick);
            if (run.digest == tuning_.digest) return run;
            throw WrongDeltas{"the settings changed the deltas: " + std::string{to_string(config.broadphase)} +
                              " with cell size " + std::to_string(config.cell_size) + " gave the digest " +
                              run.digest.text() + ", and the defaults " + tuning_.digest.text()};
        };
        return run_heat(checked, configs, ticks_a_turn_, [this](std::size_t done) { return done + 1 < tuning_.to; });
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
    std::size_t ticks_a_turn_ = 1;
    Tuning tuning_;
};

}  // namespace

Tuning tune(const Workload& workload, const TuneOptions& options) { return Search{workload, options}.run(); }

}  // namespace purview::bench
