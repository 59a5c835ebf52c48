#include "bench/tuner/tuner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "bench/scene/verifier.hpp"
#include "bench/tuner/stretch.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

using bench::Candidate;
using bench::Verdict;

/// Stands in for an engine that chooses a grid of size 40 and clamps sizes to 5 and up, on 20 ticks whose times are
/// made up: least with a k-d tree and cells of size `ideal`.
bench::Workload valley(float ideal) {
    return [ideal](const Config& config, const bench::AfterTick& after_tick) {
        const bool tree = config.broadphase == Broadphase::kdtree;
        const float size = config.cell_size == 0 ? 40 : std::max(config.cell_size, 5.0F);
        Stats stats;
        stats.indexes.push_back(
            {.rule_set = {}, .broadphase = tree ? Broadphase::kdtree : Broadphase::grid, .cell_size = size});
        bench::Measurement measurement;
        for (std::size_t tick = 0; tick <= 20; ++tick) {
            measurement.add_tick((tree ? 1 : 1.2) + std::abs(std::log2(size / ideal)), stats);
            if (!after_tick(tick)) break;
        }
        return measurement;
    };
}

}  // namespace

TEST_CASE("times are summed up by mean, median, p99 and worst") {
    std::vector<double> times(200);
    std::iota(times.rbegin(), times.rend(), 1.0);
    times.front() = 400;
    const bench::TimeSummary summary = bench::summarize(times);
    CHECK(summary.mean == 101.5);
    CHECK(summary.median == 100.5);
    CHECK(summary.p99 == 198);
    CHECK(summary.worst == 400);
    CHECK(bench::summarize({7}).p99 == 7);
}

TEST_CASE("a difference is real only outside the spread of the runs") {
    std::vector<Candidate> all{{{}, {10.2, 11, 12}},
                               {{.broadphase = Broadphase::grid, .cell_size = 8}, {9.5, 10, 10.5}},
                               {{.broadphase = Broadphase::grid}, {11.4, 11.5, 11.6}}};
    CHECK(judge(all[0], all) == Verdict::within_noise);
    CHECK(judge(all[1], all) == Verdict::fastest);
    CHECK(judge(all[2], all) == Verdict::slower);
    CHECK(&bench::recommend(all) == all.data());

    all[0].runs = {11, 11, 11};
    CHECK(&bench::recommend(all) == &all[1]);
    CHECK(slowdown(all[0], all) == Approx(1.1));

    // Clear of the fastest, but by less than the others vary.
    all[2].runs = {10.6, 12, 14};
    all[0].runs = {10.6, 10.7, 10.8};
    CHECK(judge(all[0], all) == Verdict::within_noise);

    const std::vector<Candidate> steady{{{}, {10, 10, 10}}, {{}, {10.1, 10.1, 10.1}}};
    CHECK(judge(steady[1], steady) == Verdict::within_noise);
    CHECK(bench::estimate({{}, {1, 2, 3, 4, 5, 6, 7, 8, 90}}).high == 8);
}

TEST_CASE("the tuner finds a best setting far from the default, on either side") {
    const float ideal = GENERATE(5.0F, 57.0F, 640.0F);
    const bench::Tuning tuning = tune(valley(ideal), {.threads = 3, .ticks = 4});
    const Candidate& best = bench::recommend(tuning.candidates);
    CHECK(best.config.broadphase == Broadphase::kdtree);
    CHECK(best.config.cell_size == ideal);
    CHECK(best.config.threads == 3);
    CHECK(best.runs.size() == tuning.rounds);
    CHECK(tuning.rounds >= 3);
    CHECK(tuning.ticks == 4);
    CHECK(tuning.candidates.front().config.broadphase == Broadphase::automatic);
    CHECK(std::ranges::none_of(
        tuning.candidates, [](const Candidate& one) { return one.config.cell_size > 0 && one.config.cell_size < 5; }));
}

TEST_CASE("the busiest stretch is found after a lobby, a stall and a ramp") {
    std::vector<double> times(100, 0.01);
    times[20] = 500;
    times.insert(times.end(), 50, 1.5);
    times.insert(times.end(), 40, 6);
    times.insert(times.end(), 60, 1);
    // Its first tick may be the ramp's last, since the weight is a mean.
    CHECK(bench::busiest_stretch(times, 10) == bench::Stretch{149, 159});
    CHECK(bench::busiest_stretch(times, 1) == bench::Stretch{20, 21});
    CHECK(bench::busiest_stretch(times, 999) == bench::Stretch{0, 250});
    CHECK(bench::widened({160, 170}, times, 1e9) == bench::Stretch{150, 190});
    CHECK(bench::widened({150, 160}, times, 100) == bench::Stretch{150, 170});
    CHECK(bench::widened({}, {}, 100) == bench::Stretch{});
}

TEST_CASE("the tuner is aimed at the ticks of the match, and not at its lobby") {
    // Of ticks 2 to 72, only 31 to 50 are busy.
    std::vector<double> times(71, 0.01);
    std::fill(times.begin() + 29, times.begin() + 49, 6);
    const auto aimed = [&](const bench::TuneOptions& options) {
        const bench::TuneOptions chosen = bench::on_busiest_ticks(options, times);
        return std::pair<int, int>(chosen.from, chosen.ticks.value());
    };
    CHECK(aimed({}) == std::pair{31, 20});
    CHECK(aimed({.seconds = 1}) == std::pair{31, 10});
    CHECK(aimed({.ticks = 4}) == std::pair{31, 4});
    CHECK(aimed({.ticks = 500}) == std::pair{2, 71});
    times.clear();
    CHECK(aimed({}) == std::pair{1, 0});
}

TEST_CASE("the ticks before the first to time are played, and do not count") {
    std::size_t longest = 0;
    // Ticks 31 to 35 want larger cells than all the others.
    const auto phases = [&](const Config& config, const bench::AfterTick& after_tick) {
        bench::Measurement measurement;
        for (std::size_t tick = 1; tick <= 60; ++tick) {
            const bench::Measurement level =
                valley(tick >= 31 && tick <= 35 ? 160 : 5)(config, [](std::size_t /*done*/) { return false; });
            measurement.add_tick(level.first.milliseconds.front(), level.fullest);
            longest = std::max(longest, tick);
            if (!after_tick(tick - 1)) break;
        }
        return measurement;
    };
    const bench::Tuning tuning = bench::tune(phases, {.from = 31, .ticks = 5});
    CHECK(bench::fastest(tuning.candidates).config.cell_size == 160);
    CHECK(bench::estimate(bench::fastest(tuning.candidates)).median == Approx(1));
    CHECK(tuning.from == 31);
    CHECK(tuning.to == 35);
    CHECK(longest == 35);
    CHECK_THROWS_WITH(bench::tune(phases, {.from = 61}), "--from: there is no tick 61; the last is 60");
}

TEST_CASE("no round runs a setting twice, and rounds differ in order") {
    using Order = std::vector<std::pair<Broadphase, float>>;
    std::vector<Order> rounds(bench::TuneOptions::most_rounds + 1);
    const auto note = [&](std::size_t round, const Config& config, double /*done*/) {
        rounds.at(round).emplace_back(config.broadphase, config.cell_size);
    };
    const bench::Tuning tuning = tune(valley(40), {.progress = note});
    CHECK(rounds[2].size() == tuning.candidates.size());
    CHECK(std::set(rounds[2].begin(), rounds[2].end()).size() == tuning.candidates.size());
    CHECK((rounds[3] != rounds[4]));
}

TEST_CASE("the runs of a heat take turns, and one that fails lets the others end") {
    std::string order;
    const auto spell = [&](const Config& config, const bench::AfterTick& after_tick) {
        for (std::size_t tick = 0;; ++tick) {
            order += std::to_string(config.threads);
            if (config.threads == 9) throw std::runtime_error{"nine"};
            if (!after_tick(tick)) return bench::Measurement{};
        }
    };
    const auto four_ticks = [](std::size_t done) { return done < 4; };
    CHECK(bench::run_heat(spell, std::vector<Config>{{.threads = 1}, {.threads = 2}}, 2, four_ticks).size() == 2);
    CHECK(std::exchange(order, "") == "1211221122");
    CHECK_THROWS_WITH(bench::run_heat(spell, std::vector<Config>{{.threads = 9}, {.threads = 2}}, 2, four_ticks),
                      "nine");
    CHECK(order == "922222");
}

TEST_CASE("the tuner is not misled by a machine that keeps slowing down, however few engines fit") {
    const std::size_t engines = GENERATE(0U, 3U, 100U);
    std::size_t alive = 0, most_alive = 0, ticks = 0;
    const auto slowing = [&](const Config& config, const bench::AfterTick& after_tick) {
        most_alive = std::max(most_alive, ++alive);
        bench::Measurement measurement;
        const bench::Measurement level = valley(160)(config, [](std::size_t /*done*/) { return false; });
        Stats stats = level.fullest;
        stats.memory_bytes = 1'000;
        do {
            measurement.add_tick(10 * level.first.milliseconds.front() * std::pow(1.003, ++ticks), stats);
        } while (after_tick(measurement.steady.milliseconds.size()));
        --alive;
        return measurement;
    };
    const bench::Tuning tuning = bench::tune(slowing, {.ticks = 20, .memory_bytes = engines * 1'000});
    CHECK(bench::fastest(tuning.candidates).config.cell_size == 160);
    CHECK(slowdown(tuning.candidates.front(), tuning.candidates) == Approx(3.2).epsilon(0.05));
    CHECK(most_alive >= 2);
    CHECK(most_alive <= std::max<std::size_t>(engines, 2));
}

TEST_CASE("the tuner refuses settings that change the deltas") {
    const auto faulty = [](const Config& config, const bench::AfterTick& after_tick) {
        bench::Measurement measurement = valley(40)(config, after_tick);
        if (config.broadphase == Broadphase::kdtree) measurement.digest.add(Report{});
        return measurement;
    };
    CHECK_THROWS_AS(bench::tune(faulty, {}), bench::WrongDeltas);
}

}  // namespace purview::test
