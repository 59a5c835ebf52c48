// purview view
#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>
#include <variant>

#include "bench/scene/engine_contender.hpp"
#include "bench/scene/play.hpp"
#include "bench/scene/scene_file.hpp"
#include "bench/scene/simulation.hpp"
#include "cli/commands.hpp"
#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "formats/trace/read_ahead.hpp"
#include "formats/trace/session.hpp"
#include "formats/trace/trace_reader.hpp"
#include "record/path.hpp"
#include "viewer/capture.hpp"
#include "viewer/page_file.hpp"

namespace purview::cli {

using formats::Call, formats::Effect, formats::Naming, formats::Session, formats::TraceReader, formats::counted,
    formats::figure, formats::is_refusal, formats::is_trace;

namespace {

using viewer::Capture;

void show_capture(ProgressLine& line, std::uint64_t tick, std::uint64_t last) {
    line.show(static_cast<double>(tick) / static_cast<double>(std::max(tick, last)), "tick " + std::to_string(tick));
}

Capture::Finished capture_scene(bench::Scene scene, const ViewRequest& request, const Console& console) {
    const viewer::CaptureOptions& options = request.capture;
    scene = overridden(std::move(scene), request.overrides);
    // A scene can go on for as long as is asked.
    const std::uint64_t ticks =
        options.last_tick != viewer::no_limit ? options.last_tick : options.first_tick + scene.ticks;
    bench::EngineContender contender{request.config};
    const auto name_of = [&](RuleSetId id) { return scene.rule_sets.at(id.value - 1).name; };
    Capture capture{contender.engine(), name_of, {options, ticks}};
    const bench::TakeReport take = [&](const Report& report, const Command* evaluation) {
        capture.after_unknown_calls();
        evaluation != nullptr ? capture.after_evaluation(report) : capture.after_tick(report);
    };
    ProgressLine progress{console};
    progress.show(0, "setting up");
    bench::Simulation simulation{scene};
    simulation.set_up(contender);
    bench::play_step(contender, {}, take);
    while (capture.wants_more() && capture.ticks() < ticks) {
        show_capture(progress, capture.ticks(), ticks);
        bench::play_step(contender, simulation.next_tick(), take);
    }
    const bool goes_on = capture.ticks() < std::max<std::uint64_t>(ticks, scene.ticks + 1);
    return std::move(capture).finish(scene.name, goes_on);
}

class TraceCapture {
public:
    TraceCapture(const ViewRequest& request, std::uint64_t expected_ticks, bool is_pipe)
        : trace_{formats::LineReader::open(request.scene_or_trace)},
          session_{request.config},
          capture_{session_.engine(),
                   [this](RuleSetId id) { return session_.name_of(id); },
                   {request.capture, expected_ticks}},
          last_tick_{std::min(expected_ticks, request.capture.last_tick)},
          reads_ahead_{!is_pipe && session_.engine().stats().threads > 1} {}

    Capture::Finished run(const std::string& title, const Console& console) && {
        bool goes_on = false;
        {
            ProgressLine progress{console};
            formats::ReadAhead calls{trace_, reads_ahead_};
            while (const Call* const call = calls.next()) {
                const bool is_tick = call->as<command::Tick>() != nullptr;
                goes_on = is_tick && !capture_.wants_more();
                if (goes_on) break;
                capture_.before_call(*call);
                make(*call);
                if (is_tick) show_capture(progress, capture_.ticks(), last_tick_);
            }
        }
        if (!goes_on && trace_.warning()) console.say(*trace_.warning());
        if (refused_ != 0) console.say(counted(refused_, "call") + " refused, the first at " + first_refusal_);
        return std::move(capture_).finish(title, goes_on);
    }

private:
    void make(const Call& call) {
        if (call.effect == Effect::question) return;
        const CommandResult result = session_.make(call);
        if (is_refusal(result.status) && refused_++ == 0) first_refusal_ = trace_.account_of(call, result.status);
        if (const auto* report = std::get_if<Report>(&result.value))
            call.as<command::Tick>() != nullptr ? capture_.after_tick(*report) : capture_.after_evaluation(*report);
        for (const IdentityId id : session_.spawned_by(call, result)) capture_.catalog().note_spawn(id);
        for (const Naming& naming : session_.names_given(call, result))
            std::visit([&](auto subject) { take_name(subject, naming.name); }, naming.subject);
    }

    /// The catalog decides whose names the page may hold, so none stays in the engine to come in by a sentence.
    template <class Id>
    void take_name(Id subject, const std::string& name) {
        capture_.catalog().name(subject, name);
        if constexpr (!std::is_same_v<Id, SpaceId>) {
            if (session_.engine().contains(subject)) session_.engine().set_name(subject, "").check();
        }
    }

    TraceReader trace_;
    Session session_;
    Capture capture_;
    std::uint64_t last_tick_;
    bool reads_ahead_;
    std::uint64_t refused_ = 0;
    std::string first_refusal_;
};

/// Only to plan by, so the lines are not parsed.
std::uint64_t estimate_ticks(formats::LineReader lines, std::uint64_t most) {
    std::uint64_t ticks = 0;
    lines.read_while([&](std::string_view line) {
        if (line.find(R"("tick")") != std::string_view::npos) ++ticks;
        return ticks < most;
    });
    return ticks;
}

Capture::Finished capture_run(ViewRequest request, const Console& console) {
    constexpr std::uint64_t ticks_expected_of_a_pipe = 100;
    const std::string& name = request.scene_or_trace;
    viewer::CaptureOptions& options = request.capture;
    if (const auto ticks = request.overrides.ticks)
        options.last_tick = std::min(options.last_tick, options.first_tick + *ticks);
    if (!bench::names_a_file(name)) return capture_scene(bench::load_scene(name), request, console);

    // A pipe can be read only once, so it is taken for a trace.
    std::error_code ignored;
    const bool is_pipe = name == "-" || std::filesystem::is_other(record::path_of(name), ignored);
    if (!is_pipe && !is_trace(formats::LineReader::open(name)))
        return capture_scene(bench::load_scene(name), request, console);
    check_for_trace(request.overrides, name);
    const std::uint64_t ticks = is_pipe ? options.first_tick + ticks_expected_of_a_pipe
                                        : estimate_ticks(formats::LineReader::open(name), options.last_tick);
    const std::string title = name == "-" ? "standard input" : record::path_of(name).filename().string();
    return TraceCapture{request, ticks, is_pipe}.run(title, console);
}

void check_flags(const ViewRequest& request) {
    const viewer::CaptureOptions& options = request.capture;
    if (options.last_tick < options.first_tick) throw formats::InputError{"--to is before --from"};
    if (options.players && !options.named_players.empty())
        throw formats::InputError{"--player names the players to keep, so it cannot go with --players"};
    if (request.output.empty()) throw formats::InputError{"--output: expected the name of a file"};
    std::error_code ignored;
    if (std::filesystem::equivalent(record::path_of(request.scene_or_trace), record::path_of(request.output), ignored))
        throw formats::InputError{request.output + ": the page would replace its own input"};
}

}  // namespace

void view(const ViewRequest& request, const Console& console) {
    check_flags(request);
    std::optional<viewer::PageFile> file;
    if (request.output != "-") file.emplace(request.output, request.force);
    const Capture::Finished finished = capture_run(request, console);
    for (const std::string& omission : finished.omissions) console.say(omission);
    if (!file) {
        finished.page.write(console.out);
        return;
    }
    file->save(finished.page);
    console.out << formats::printable(request.output) << ": " << counted(finished.frames, "tick") << ", "
                << figure(static_cast<double>(finished.page.size()) / 1e6) << " MB\n";
}

}  // namespace purview::cli
