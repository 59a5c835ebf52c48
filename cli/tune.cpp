// purview tune
#include <algorithm>
#include <optional>
#include <string>

#include "bench/input/input_error.hpp"
#include "bench/scene/play.hpp"
#include "bench/scene/scene_file.hpp"
#include "cli/commands.hpp"
#include "cli/output/figures.hpp"
#include "cli/output/json_results.hpp"
#include "cli/output/table.hpp"
#include "cli/trace/rereader.hpp"
#include "cli/trace/timing.hpp"

namespace purview::cli {
namespace {

using bench::Candidate;
using bench::Tuning;

bench::Workload scene_workload(bench::Scene scene, const SceneOverrides& overrides) {
    return [scene = overridden(std::move(scene), overrides)](const Config& config, const bench::AfterTick& after_tick) {
        return bench::play(scene, {.config = config, .after_tick = after_tick}).measurement;
    };
}

bench::Workload open_workload(const TuneRequest& request, std::optional<std::string>& warning) {
    const std::string& name = request.scene_or_trace;
    const SceneOverrides& overrides = request.overrides;
    if (!bench::names_a_file(name)) return scene_workload(bench::load_scene(name), overrides);
    auto read = rereader(name);
    if (!is_trace(read())) return scene_workload(bench::read_scene(read()), overrides);
    check_for_trace(overrides, name);
    return [read = std::move(read), &warning](const Config& config, const bench::AfterTick& after_tick) {
        return time_trace(read(), config, after_tick, warning);
    };
}

std::string cell_size_text(const Config& config) { return config.cell_size == 0 ? "auto" : brief(config.cell_size); }

Tuning tune_with_progress(const TuneRequest& request, const Console& console, std::optional<std::string>& warning) {
    ProgressLine line{console};
    std::size_t logged_round = 0;
    const auto progress = [&](std::size_t round, const Config& config, double done) {
        const std::string name = "round " + std::to_string(round);
        line.show(done,
                  name + ": " + std::string{to_string(config.broadphase)} + ", cell size " + cell_size_text(config));
        if (!console.interactive && std::exchange(logged_round, round) != round) console.say(name);
    };
    return bench::tune(open_workload(request, warning), {.threads = request.threads,
                                                         .ticks = request.overrides.ticks,
                                                         .seconds = request.seconds,
                                                         .progress = progress});
}

/// What the engine chose or clamped for its largest index, where that is not what the row says.
std::string in_force(const Candidate& candidate) {
    if (candidate.indexes.empty()) return "";
    const IndexStats& index = *std::ranges::max_element(candidate.indexes, {}, &IndexStats::cells);
    if (index.cell_size == candidate.config.cell_size) return "";
    return std::string{to_string(index.broadphase)} + ' ' + figure(index.cell_size);
}

std::string percent_slower(const Candidate& candidate, const Tuning& tuning) {
    return grouped(100 * (bench::slowdown(candidate, tuning.candidates) - 1)) + '%';
}

Table results(const Tuning& tuning) {
    constexpr std::size_t bar_width = 24;
    double slowest = 0;
    for (const Candidate& candidate : tuning.candidates) slowest = std::max(slowest, bench::estimate(candidate).median);
    Table table{"<><>><><"};
    table.add({"Broadphase", "Cell size", "In force", "ms a tick", "Spread"});
    for (const Candidate& candidate : tuning.candidates) {
        const bench::Estimate time = bench::estimate(candidate);
        const bench::Verdict verdict = bench::judge(candidate, tuning.candidates);
        table.add({std::string{to_string(candidate.config.broadphase)}, cell_size_text(candidate.config),
                   in_force(candidate), figure(time.median), figure(time.low) + '-' + figure(time.high),
                   bar(time.median / slowest, bar_width),
                   verdict == bench::Verdict::fastest ? "" : '+' + percent_slower(candidate, tuning),
                   std::string{to_string(verdict)}});
    }
    return table;
}

std::string conclusion(const Tuning& tuning) {
    if (tuning.stats.indexes.empty()) return "Nothing here measures distance, so the settings make no difference.";
    const Candidate& defaults = tuning.candidates.front();
    switch (bench::judge(defaults, tuning.candidates)) {
        case bench::Verdict::fastest: return "The defaults are the fastest.";
        case bench::Verdict::within_noise: return "The defaults are within noise of the fastest, so keep them.";
        case bench::Verdict::slower: break;
    }
    return "The defaults are " + percent_slower(defaults, tuning) + " slower than the fastest.";
}

std::string as_code(const Config& config) {
    const std::string broadphase{config.broadphase == Broadphase::automatic ? "automatic"
                                                                            : to_string(config.broadphase)};
    std::string size = brief(config.cell_size);
    if (size.find_first_of(".e") != std::string::npos) size += 'F';
    return "purview::Config{.threads = " + std::to_string(config.threads) +
           ", .broadphase = purview::Broadphase::" + broadphase + ", .cell_size = " + size + "}";
}

void write_text(std::ostream& out, const std::string& workload, const Tuning& tuning) {
    const Stats& stats = tuning.stats;
    const std::string span = tuning.ticks == 0 ? "its only tick" : counted(tuning.ticks, "tick") + " after the first";
    out << bench::printable(workload) << ": " << counted(stats.identities, "identity", "identities") << ", "
        << counted(stats.players, "player") << ", " << counted(stats.threads, "thread") << ", " << stats.cpu_target
        << '\n'
        << counted(tuning.rounds, "round") << " of " << span << (tuning.cut_short ? " (--ticks sets how many)" : "")
        << ". Every run gave the digest " << tuning.digest.text() << ".\n\n"
        << results(tuning) << '\n'
        << conclusion(tuning) << "\n\n"
        << as_code(bench::recommend(tuning.candidates).config) << '\n';
}

}  // namespace

void tune(const TuneRequest& request, const Console& console) {
    std::optional<std::string> warning;
    const Tuning tuning = tune_with_progress(request, console, warning);
    if (warning) console.say(*warning);
    if (request.json) {
        write_json(console.out, request.scene_or_trace, tuning);
    } else {
        write_text(console.out, request.scene_or_trace, tuning);
    }
}

}  // namespace purview::cli
