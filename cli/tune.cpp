// purview tune
#include <algorithm>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "bench/scene/play.hpp"
#include "bench/scene/scene_file.hpp"
#include "bench/trace/timing.hpp"
#include "bench/tuner/stretch.hpp"
#include "cli/commands.hpp"
#include "cli/output/json_results.hpp"
#include "cli/output/table.hpp"
#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "formats/trace/rereader.hpp"

namespace purview::cli {

using formats::Rereader, formats::TraceReader, formats::bar, formats::brief, formats::counted, formats::figure,
    formats::grouped, formats::is_trace, bench::Batch, bench::read_batch, bench::time_batches, bench::time_trace;

namespace {

using bench::Candidate;
using bench::Tuning;

/// What to time, and which of its ticks.
struct Plan {
    bench::Workload workload{};
    bench::TuneOptions options{};
    /// If the ticks are the busiest: how many there were to choose from.
    std::size_t surveyed = 0;
};

bench::Workload scene_workload(bench::Scene scene, const TuneRequest& request, const bench::TuneOptions& options) {
    scene = overridden(std::move(scene), request.overrides);
    if (request.to || request.overrides.ticks) {
        const std::size_t ticks = options.lead_in() + options.ticks.value();
        scene.ticks = static_cast<std::uint32_t>(std::min<std::size_t>(ticks, bench::Scene::most_ticks));
    }
    return [scene = std::move(scene)](const Config& config, const bench::AfterTick& after_tick) {
        return bench::play(scene, {.config = config, .after_tick = after_tick}).measurement;
    };
}

/// Every run plays from the start, and reading takes longer than the engine does. So what has been read is kept, unless
/// the trace is large.
bench::Workload trace_workload(const Rereader& input, std::optional<std::string>& warning) {
    constexpr std::uintmax_t most_bytes_kept = std::uintmax_t{1} << 30U;
    if (input.bytes() > most_bytes_kept) {
        return [input, &warning](const Config& config, const bench::AfterTick& after_tick) {
            return time_trace(input.read(), config, after_tick, warning).measurement;
        };
    }
    return [name = input.name(), trace = std::make_shared<TraceReader>(input.read()),
            kept = std::make_shared<std::deque<Batch>>(),
            &warning](const Config& config, const bench::AfterTick& after_tick) {
        std::size_t place = 0;
        const auto next = [&]() -> const Batch* {
            if (place < kept->size()) return &(*kept)[place++];
            std::optional<Batch> batch = read_batch(*trace);
            warning = trace->warning();
            ++place;
            return batch ? &kept->emplace_back(std::move(*batch)) : nullptr;
        };
        return time_batches(name, next, config, after_tick).measurement;
    };
}

/// Plays the whole trace once, with the default settings.
void choose_busiest(Plan& plan, ProgressLine& line) {
    const bench::Measurement survey = plan.workload({.threads = plan.options.threads}, [&](std::size_t done) {
        line.show(0, "looking for the busiest ticks: " + std::to_string(done + 1));
        return true;
    });
    const std::vector<double>& times = survey.steady.milliseconds;
    plan.options = bench::on_busiest_ticks(plan.options, times);
    if (plan.options.ticks != times.size()) plan.surveyed = times.size() + 1;
}

bench::TuneOptions options_of(const TuneRequest& request) {
    bench::TuneOptions options{.threads = request.threads,
                               .from = request.from.value_or(1),
                               .ticks = request.overrides.ticks,
                               .seconds = request.seconds};
    if (request.to && options.ticks) throw formats::InputError{"--to and --ticks both say where to stop; give one"};
    if (request.to && *request.to < options.from) throw formats::InputError{"--to: this tick is before --from"};
    if (request.to) options.ticks = *request.to - 1 - options.lead_in();
    if (request.from && !options.ticks) options.ticks = std::numeric_limits<std::size_t>::max();
    return options;
}

Plan make_plan(const TuneRequest& request, ProgressLine& line, std::optional<std::string>& warning) {
    const std::string& name = request.scene_or_trace;
    const bench::TuneOptions options = options_of(request);
    if (!bench::names_a_file(name)) return {scene_workload(bench::load_scene(name), request, options), options};
    formats::LineReader lines = formats::LineReader::open(name);
    if (!is_trace(lines.opening()))
        return {scene_workload(bench::read_scene(std::move(lines)), request, options), options};
    check_for_trace(request.overrides, name);
    Plan plan{trace_workload(Rereader{name, std::move(lines)}, warning), options};
    if (!request.from && !request.to) choose_busiest(plan, line);
    return plan;
}

std::string cell_size_text(const Config& config) { return config.cell_size == 0 ? "auto" : brief(config.cell_size); }

Tuning tune_with_progress(Plan plan, ProgressLine& line, const Console& console) {
    std::size_t logged_round = 0;
    plan.options.progress = [&](std::size_t round, const Config& config, double done) {
        const std::string name = "round " + std::to_string(round);
        line.show(done,
                  name + ": " + std::string{to_string(config.broadphase)} + ", cell size " + cell_size_text(config));
        if (!console.interactive && std::exchange(logged_round, round) != round) console.say(name);
    };
    return bench::tune(plan.workload, plan.options);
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

void write_text(std::ostream& out, const std::string& workload, const Tuning& tuning, std::size_t surveyed) {
    const Stats& stats = tuning.stats;
    std::string span = "tick " + std::to_string(tuning.to);
    if (tuning.from != tuning.to) span = "ticks " + std::to_string(tuning.from) + " to " + std::to_string(tuning.to);
    if (surveyed != 0) span += ", the busiest stretch of " + counted(surveyed, "tick");
    out << formats::printable(workload) << ": " << counted(stats.identities, "identity", "identities") << ", "
        << counted(stats.players, "player") << ", " << counted(stats.threads, "thread") << ", " << stats.cpu_target
        << '\n'
        << counted(tuning.rounds, "round") << " of " << span << " (see --from and --to). Every run gave the digest "
        << tuning.digest.text() << ".\n\n"
        << results(tuning) << '\n'
        << conclusion(tuning) << "\n\n"
        << as_code(bench::recommend(tuning.candidates).config) << '\n';
}

}  // namespace

void tune(const TuneRequest& request, const Console& console) {
    std::optional<std::string> warning;
    std::optional<ProgressLine> line{std::in_place, console};
    const Plan plan = make_plan(request, *line, warning);
    const Tuning tuning = tune_with_progress(plan, *line, console);
    line.reset();
    if (warning) console.say(*warning);
    if (request.json) {
        write_json(console.out, request.scene_or_trace, tuning);
    } else {
        write_text(console.out, request.scene_or_trace, tuning, plan.surveyed);
    }
}

}  // namespace purview::cli
