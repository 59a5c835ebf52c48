// purview run
#include <filesystem>
#include <system_error>

#include "bench/scene/play.hpp"
#include "bench/scene/scene_file.hpp"
#include "bench/trace/timing.hpp"
#include "cli/commands.hpp"
#include "cli/output/json_results.hpp"
#include "cli/output/table.hpp"
#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "record/path.hpp"

namespace purview::cli {

using formats::brief, formats::counted, formats::figure, formats::grouped, formats::is_trace, bench::EventCounts,
    bench::PlayerCost, bench::Profile, bench::RuleSetCost, bench::TickCost, bench::time_trace;

namespace {

using bench::TickTotals;

Config config_of(const RunRequest& request) {
    Config config = request.config;
    if (!request.record) return config;
    config.record_to = *request.record;
    if (config.record_to.empty() || config.record_to == "-")
        throw formats::InputError{"--record: expected a file's name, since standard output has the results"};
    std::error_code ignored;
    if (std::filesystem::equivalent(record::path_of(config.record_to), record::path_of(request.scene_or_trace),
                                    ignored))
        throw formats::InputError{"--record: the trace would replace the scene or trace " +
                                  formats::in_quotes(request.scene_or_trace)};
    return config;
}

bench::Outcome play_with_progress(const bench::Scene& scene, const RunRequest& request, const Console& console) {
    ProgressLine progress{console};
    progress.show(0, "setting up");
    const auto after_tick = [&](std::size_t done) {
        progress.show(static_cast<double>(done) / scene.ticks,
                      "tick " + std::to_string(done) + " of " + std::to_string(scene.ticks));
        return true;
    };
    return bench::play(scene, {.config = config_of(request), .verify = request.verify, .after_tick = after_tick});
}

/// The first tick beside the mean of the steady ones.
Table phases_and_events(const bench::Measurement& measurement) {
    Table table{"<>>"};
    const auto add = [&](const std::string& label, std::string (*format)(double), const auto& total_of) {
        const auto cell = [&](const TickTotals& totals) {
            return format(totals.mean(static_cast<double>(std::invoke(total_of, totals))));
        };
        table.add({"  " + label, cell(measurement.first), cell(measurement.steady)});
    };
    table.add({"Milliseconds", "first tick", "mean tick"});
    add("spawns and other calls", figure, &TickTotals::other_calls);
    add("positions", figure, [](const TickTotals& totals) { return totals.phases.positions; });
    add("relocate", figure, [](const TickTotals& totals) { return totals.phases.relocate; });
    add("resolve", figure, [](const TickTotals& totals) { return totals.phases.resolve; });
    add("publish", figure, [](const TickTotals& totals) { return totals.phases.publish; });
    add("serial part of these four", figure, &TickTotals::serial_milliseconds);
    table.add({"Events"});
    add("entered", grouped, &TickTotals::entered);
    add("exited", grouped, &TickTotals::exited);
    table.add({"Work"});
    add("players woken", grouped, &TickTotals::players_woken);
    add("identities relocated", grouped, &TickTotals::relocated);
    add("distances measured", grouped, &TickTotals::candidates);
    return table;
}

Table summary(const bench::Outcome& outcome) {
    const bench::Measurement& measurement = outcome.measurement;
    const Stats& stats = measurement.fullest;
    const auto bytes = static_cast<double>(stats.memory_bytes);
    Table table{"<<"};
    for (const IndexStats& index : stats.indexes) {
        const std::string name =
            index.rule_set ? formats::in_quotes(outcome.rule_set_names.at(*index.rule_set)) : "default";
        table.add({"Index", name + ", range " + brief(index.range) + ": " + std::string{to_string(index.broadphase)} +
                                ", " + counted(index.cells, "cell") + " of size " + brief(index.cell_size)});
    }
    const std::string each = stats.identities == 0
                                 ? ""
                                 : ", " + grouped(bytes / static_cast<double>(stats.identities)) + " bytes an identity";
    table.add({"Memory", figure(bytes / (1U << 20U)) + " MiB" + each});
    table.add({"CPU", std::string{stats.cpu_target} + ", " + counted(stats.threads, "thread")});
    table.add({"Build", std::string{build_description()}});
    if (outcome.verified_players != 0) {
        table.add({"Verified", "every delta of " + counted(outcome.verified_players, "player") + ", by brute force"});
    }
    table.add({"Digest", measurement.digest.text()});
    return table;
}

/// `source` ends the first line.
void write_text(std::ostream& out, const std::string& name, const std::string& source, const bench::Outcome& outcome) {
    const bench::Measurement& measurement = outcome.measurement;
    const bench::TimeSummary time = bench::summarize(measurement.steady.milliseconds);
    Table times{"<<"};
    times.add({"Set-up", figure(measurement.set_up_milliseconds) + " ms"});
    times.add({"First tick", figure(measurement.first.milliseconds.front()) + " ms"});
    if (const std::size_t ticks = measurement.steady.milliseconds.size(); ticks != 0) {
        times.add({counted(ticks, "tick"), "mean " + figure(time.mean) + " ms, median " + figure(time.median) +
                                               ", p99 " + figure(time.p99) + ", worst " + figure(time.worst)});
    }
    out << formats::printable(name) << ": " << counted(measurement.fullest.identities, "identity", "identities") << ", "
        << counted(measurement.fullest.players, "player") << source << "\n\n"
        << times << '\n'
        << phases_and_events(measurement) << '\n'
        << summary(outcome);
}

void write_text(std::ostream& out, const Profile& profile) {
    Table ticks{"<>>>>>>"};
    ticks.add({"Worst ticks", "ms", "entered", "exited", "players woken", "relocated", "distances"});
    for (const TickCost& cost : profile.worst_ticks()) {
        ticks.add({"  " + std::to_string(cost.tick), figure(cost.milliseconds), grouped(cost.entered),
                   grouped(cost.exited), grouped(cost.players_woken), grouped(cost.relocated),
                   grouped(cost.candidates)});
    }
    if (!profile.worst_ticks().empty()) out << '\n' << ticks;
    const auto total = static_cast<double>(profile.events());
    if (total == 0) return;

    Table events{"<>>>>"};
    const auto add = [&](const std::string& label, const EventCounts& counts) {
        events.add({"  " + label, grouped(counts.entered), grouped(counts.exited), grouped(counts.tiers),
                    figure(100 * static_cast<double>(counts.total()) / total) + '%'});
    };
    events.add({"Players with most events", "entered", "exited", "tiers", "of all"});
    for (const PlayerCost& cost : profile.players())
        add(std::to_string(cost.player.value) + (cost.name.empty() ? "" : ' ' + formats::in_quotes(cost.name)),
            cost.events);
    events.add({"Rule sets with most events"});
    for (const RuleSetCost& cost : profile.rule_sets())
        add(cost.name ? formats::in_quotes(*cost.name) : "no rule set", cost.events);
    out << '\n' << events << "These count events over the whole run, and not time. A despawn counts for no rule set.\n";
}

void run_scene(bench::Scene scene, const RunRequest& request, const Console& console) {
    scene = overridden(std::move(scene), request.overrides);
    if (request.zones) return run_on_zones(scene, request, console);
    const bench::Outcome outcome = play_with_progress(scene, request, console);
    if (request.json) {
        write_json(console.out, scene, request.config, outcome);
    } else {
        write_text(console.out, scene.name, ", seed " + std::to_string(scene.seed), outcome);
    }
    outcome.recording.check();
}

void run_trace(formats::LineReader lines, const RunRequest& request, const Console& console) {
    const std::string name = lines.name();
    check_for_trace(request.overrides, name);
    if (request.verify) throw formats::InputError{name + ": --verify is for scenes, and this is a trace"};
    if (request.zones) throw formats::InputError{name + ": --zones is for scenes, and this is a trace"};
    Profile profile;
    std::optional<std::string> warning;
    const bench::Outcome outcome = [&] {
        ProgressLine progress{console};
        const auto after_tick = [&](std::size_t done) {
            progress.show(0, "tick " + std::to_string(done + 1));
            return !request.overrides.ticks || done < *request.overrides.ticks;
        };
        return time_trace(std::move(lines), config_of(request), after_tick, warning, &profile);
    }();
    if (warning) console.say(*warning);
    if (profile.refused_calls != 0)
        console.say("the engine refused " + counted(profile.refused_calls, "call") + "; purview replay says why");
    if (request.json) {
        write_json(console.out, name, request.config, outcome, profile);
    } else {
        write_text(console.out, name, ", on its fullest tick", outcome);
        write_text(console.out, profile);
    }
    outcome.recording.check();
}

}  // namespace

void run(const RunRequest& request, const Console& console) {
    const std::string& name = request.scene_or_trace;
    if (!bench::names_a_file(name)) return run_scene(bench::load_scene(name), request, console);
    formats::LineReader lines = formats::LineReader::open(name);
    if (is_trace(lines.opening())) return run_trace(std::move(lines), request, console);
    run_scene(bench::read_scene(std::move(lines)), request, console);
}

}  // namespace purview::cli
