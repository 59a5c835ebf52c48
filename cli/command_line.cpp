#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <memory>
#include <new>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "purview/purview.hpp"
#include "record/names.hpp"

namespace purview::cli {

using formats::ImportOptions, formats::brief;

namespace {

using formats::InputError;

void add_threads(CLI::App& app, unsigned& threads) {
    add_whole(app, "--threads", threads, 0, limits::threads, "Threads to use (default 0: one a core)");
}

void add_config(CLI::App& app, Config& config) {
    add_choice(app, "--broadphase", config.broadphase,
               {record::broadphase_names.begin(), record::broadphase_names.end()},
               "How cells are found (default auto)");
    add_real(app, "--cell-size", config.cell_size, 0.0, limits::coordinate,
             "Side of a cell (default 0: chosen for each rule set)")
        ->type_name("UNITS");
    add_threads(app, config.threads);
}

void add_overrides(CLI::App& app, SceneOverrides& overrides) {
    add_whole(app, "--ticks", overrides.ticks, 1, bench::Scene::most_ticks, "Ticks to run after the first");
    add_whole(app, "--seed", overrides.seed, 0, greatest_whole, "Seed, in place of the scene's");
    add_real(app, "--scale", overrides.scale, 1e-6, 1e6, "Multiply the scene's size, at the same density")
        ->type_name("FACTOR");
    add_choice(app, "--ids", overrides.ids, {bench::id_style_names.begin(), bench::id_style_names.end()},
               "Kind of ids, in place of the scene's");
}

void add_json(CLI::App& app, bool& json) { app.add_flag("--json", json, "Print the results as JSON"); }

void describe(CLI::App& app, ReplayRequest& request) {
    app.description("Run a trace of engine calls, and print each delta as a line of JSON");
    app.add_option("TRACE", request.trace, "A file of JSON Lines, or - for standard input")->required()->type_name("");
    add_config(app, request.config);
    app.add_flag("--details", request.details, "Also print whole objects, despawns and waking");
    app.footer(R"(Examples:
  purview replay data/traces/stealth.jsonl
  purview replay data/traces/dungeon.jsonl --details
  zcat match.jsonl.gz | purview replay - --broadphase kdtree --threads 1)");
}

void describe(CLI::App& app, RunRequest& request) {
    app.description("Simulate a scene or play a trace, and report its tick times, events and memory");
    app.add_option("SCENE_OR_TRACE", request.scene_or_trace, "A shipped scene's name, or a file")
        ->required()
        ->type_name("");
    add_overrides(app, request.overrides);
    add_config(app, request.config);
    app.add_flag("--verify", request.verify, "Check a sample of the players by brute force");
    app.add_option("--record", request.record, "Write every call to this trace")->type_name("FILE");
    add_json(app, request.json);
    CLI::Option* const zones =
        add_whole(app, "--zones", request.zones, 1, 64, "Play a scene on so many node processes, beside one engine")
            ->excludes("--verify", "--record", "--json");
    app.add_option("--nats", request.nats, "The NATS server for --zones (default: start one)")
        ->type_name("URL")
        ->needs(zones);
    app.footer(R"(Examples:
  purview run open-world
  purview run mmo --verify --ticks 20
  purview run mmo --ticks 20 --record mmo.jsonl
  purview run match.jsonl
  purview run open-world --scale 0.1 --zones 4
  purview run mine.json --scale 10 --broadphase grid --cell-size 40 --json)");
}

void describe(CLI::App& app, TuneRequest& request) {
    app.description("Find the fastest broadphase and cell size for a scene or a trace");
    app.add_option("SCENE_OR_TRACE", request.scene_or_trace, "A shipped scene's name, or a file")
        ->required()
        ->type_name("");
    add_overrides(app, request.overrides);
    add_whole(app, "--from", request.from, 1, bench::Scene::most_ticks,
              "The first tick to time, counting from 1 (default: a trace's busiest)");
    add_whole(app, "--to", request.to, 1, bench::Scene::most_ticks, "The last tick to time");
    add_threads(app, request.threads);
    add_real(app, "--seconds", request.seconds, 0.001, 1e6,
             "About how long to search (default " + brief(request.seconds) + ")");
    add_json(app, request.json);
    app.footer(R"(Examples:
  purview tune towns
  purview tune match.jsonl --from 5000 --to 5200
  purview tune match.jsonl --threads 4 --seconds 300 --json)");
}

/// The flags that settle what a table leaves open.
void add_table_form(CLI::App& app, ImportOptions& options) {
    app.add_option("--ignore", options.ignore, "Headings of columns to leave out")->type_name("LIST");
    add_choice(app, "--no-id", options.no_id, {"track", "rows"}, "Read one thing over time, or a thing in each row");
    add_choice(app, "--after-last", options.after_last, {"despawn", "stay"}, "What a thing does after its last row");
    add_choice(app, "--dates", options.dates, {"dmy", "mdy", "ymd"}, "The order of day, month and year");
    add_choice(app, "--midnight", options.midnight, {"crossed", "never"}, "Whether clocks without a date run past it");
    app.add_option("--encoding", options.encoding, "Without a byte-order mark (default UTF-8)")->type_name("NAME");
    add_choice(app, "--delimiter", options.delimiter, {"tab", "semicolon", "pipe", "comma", "spaces"},
               "What stands between cells");
    add_choice(app, "--decimal", options.decimal, {"point", "comma"}, "The decimal mark");
    add_choice(app, "--duplicates", options.duplicates, {"first", "last"}, "Which row counts where two disagree");
    add_choice(app, "--names", options.names, {"exact", "loose", "text"},
               "Keep Town and town apart, merge them, or also take numbers as names");
    app.add_option("--no-owner", options.no_owner, "The owner that means nobody (default -1)")->type_name("TEXT");
    add_whole(app, "--skip", options.skip_lines, 0, formats::table_limits::lines, "Pass over the first N lines");
    app.add_flag("--skip-bad-rows", options.skip_bad_rows, "Leave out rows with a bad or missing cell");
    app.add_flag("--no-comments", options.no_comments, "Take lines that look like comments or totals as rows");
}

void describe(CLI::App& app, ImportRequest& request) {
    ImportOptions& options = request.options;
    app.description("Turn a table of positions into a trace, on standard output");
    app.add_option(
           "TABLE", request.table,
           "Columns id, x and y (or position), and any of z, tick, owner, layer, space, anchor; - is standard input")
        ->required()
        ->type_name("");
    app.add_option("--columns", options.columns,
                   "In order, with - to ignore one (tick,id,-,x,y), or by heading (id=npc)")
        ->type_name("LIST");
    add_choice(app, "--up", options.up, {"x", "y", "z"}, "The table's up axis (default y, or z without a z column)");
    add_real(app, "--scale", options.scale, 1e-12, 1e12, "Multiply the coordinates (default 1)")->type_name("FACTOR");
    add_real(app, "--distance", options.distance, 0.0, limits::coordinate,
             "Range for coming into view, after --scale (default " + brief(options.distance) + ")")
        ->type_name("UNITS");
    add_real(app, "--dead-zone", options.dead_zone, 0.0, limits::coordinate,
             "Added to the range while in view (default " + brief(options.dead_zone) + ")")
        ->type_name("UNITS");
    add_count_or_all(app, "--players", options.players, 1, "Without owners: how many of the ids are players");
    add_real(app, "--step", options.step, 1e-9, 1e18,
             "Gather times into ticks of this length (default: one for each time)")
        ->type_name("TIME");
    add_table_form(app, options);
    app.footer(R"(Examples:
  purview import data/tables/market.csv | purview replay -
  purview import spawns.csv --players 200 --distance 15 > spawns.jsonl
  purview import crowd.txt --columns frame,id,x,y --players all --distance 3 --dead-zone 0.5
  zcat unreal.csv.gz | purview import - --columns id=Actor --up z --scale 0.01 --players 50)");
}

void add_named_players(CLI::App& app, std::vector<PlayerId>& players) {
    const auto read = [&players](const std::vector<std::string>& ids) {
        for (const std::string& id : ids) {
            const char* const end = id.data() + id.size();
            const auto [stop, error] = std::from_chars(id.data(), end, players.emplace_back().value);
            if (error != std::errc{} || stop != end)
                throw InputError{"--player: expected a player's id, not " + formats::in_quotes(id)};
        }
    };
    app.add_option_function<std::vector<std::string>>("--player", read, "Keep these players, and no others")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("ID,...");
}

void describe(CLI::App& app, ViewRequest& request) {
    constexpr std::uint64_t latest_tick = 1'000'000'000'000;
    viewer::CaptureOptions& capture = request.capture;
    app.description("Write a page that shows who sees what, tick by tick");
    app.add_option("SCENE_OR_TRACE", request.scene_or_trace, "A shipped scene's name, a file, or - for a piped trace")
        ->required()
        ->type_name("");
    app.add_option("-o,--output", request.output, "The page to write, or - for standard output")
        ->required()
        ->type_name("FILE.html");
    app.add_flag("--force", request.force, "Replace the output even if it is not a page");
    add_named_players(app, capture.named_players);
    app.add_flag("--all-names", capture.all_names, "With --player: also keep the names of what they never saw");
    add_count_or_all(app, "--players", capture.players, 0, "Players to keep at a time (default: as many as fit)");
    add_whole(app, "--from", capture.first_tick, 1, latest_tick, "The first tick to keep, counting from 1");
    add_whole(app, "--to", capture.last_tick, 1, latest_tick, "The last tick to keep");
    add_whole(app, "--every", capture.every, 1, latest_tick, "Keep one tick in N");
    add_count_or_all(app, "--identities", capture.identities, 1,
                     "Sample a world larger than this (default: by the length of the run)");
    add_count_or_all(app, "--explain", capture.explained, 0,
                     "Objects around a player that get a sentence (default: all, if they fit)");
    add_real(app, "--size", capture.megabytes, 0.2, 500.0,
             "Stop when the page is about this large (default " + brief(capture.megabytes) + ")")
        ->type_name("MB");
    add_overrides(app, request.overrides);
    add_config(app, request.config);
    app.footer(R"(Examples:
  purview view moba --scale 0.01 -o moba.html
  purview view match.jsonl --player 7,12 --from 5000 --to 5200 -o bug.html
  zcat match.jsonl.gz | purview view - --every 20 -o overview.html)");
}

void describe(CLI::App& app, ScenesRequest& request) {
    app.description("List the shipped scenes, or print one to copy and edit");
    app.add_option("NAME", request.name, "The scene to print")->type_name("");
    app.footer(R"(Examples:
  purview scenes
  purview scenes mmo > mine.json)");
}

/// CLI11 would refuse these too, but without a suggestion.
void refuse_leftovers(const CLI::App& app) {
    std::vector<std::string> leftovers = app.remaining();
    std::erase(leftovers, "--");
    if (leftovers.empty()) return;
    const std::string& word = leftovers.front();
    const bool is_flag = word.size() > 1 && word.starts_with('-');
    std::vector<std::string> known;
    if (is_flag) {
        for (const CLI::Option* option : app.get_options()) {
            if (option->nonpositional()) known.push_back(option->get_name());
        }
    } else {
        for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    }
    if (known.empty()) throw InputError{"unexpected argument " + formats::in_quotes(word)};
    const std::vector<std::string_view> names{known.begin(), known.end()};
    throw InputError{formats::unknown_name(is_flag ? "flag" : "command", word.substr(0, word.find('=')), names)};
}

template <class Request>
void add_command(CLI::App& app, const std::string& name, void (*perform)(const Request&, const Console&),
                 const Console& console) {
    CLI::App& command = *app.add_subcommand(name);
    const auto request = std::make_shared<Request>();
    describe(command, *request);
    command.callback([&app, &command, &console, request, perform] {
        refuse_leftovers(app);
        refuse_leftovers(command);
        perform(*request, console);
    });
}

void dispatch(const std::vector<std::string>& arguments, const Console& console) {
    CLI::App app{"Exact per-player visibility deltas for game servers.", "purview"};
    app.set_version_flag("--version", "purview " + std::string{version()});
    app.allow_extras()->require_subcommand(0, 1);
    app.get_formatter()->column_width(34);
    add_command(app, "run", run, console);
    add_command(app, "replay", replay, console);
    add_command(app, "tune", tune, console);
    add_command(app, "import", import_table, console);
    add_command(app, "view", view, console);
    add_command(app, "scenes", scenes, console);
    app.footer(R"(Examples:
  purview run open-world
  purview scenes mmo > mine.json && purview tune mine.json
  purview replay data/traces/stealth.jsonl
  purview run --help)");
    try {
        std::vector<std::string> last_first{arguments.rbegin(), arguments.rend()};
        app.parse(last_first);
    } catch (const CLI::Success& help_or_version) {
        app.exit(help_or_version, console.out, console.err);
        return;
    } catch (const CLI::ParseError& error) {
        throw InputError{std::string{error.what()} + "; see --help"};
    }
    refuse_leftovers(app);
    if (app.get_subcommands().empty()) throw InputError{"a command is required; see purview --help"};
}

}  // namespace

int run_command_line(const std::vector<std::string>& arguments, const Console& console) {
    constexpr int success = 0, failure = 1, bad_input = 2;
    try {
        dispatch(arguments, console);
        console.out.flush();
        console.check_output();
        return success;
    } catch (const InputError& error) {
        console.say(error.what());
        return bad_input;
    } catch (const std::bad_alloc&) {
        console.say("out of memory");
    } catch (const std::exception& error) {
        console.say(error.what());
    }
    return failure;
}

}  // namespace purview::cli
