// Traces, scenes and tables. Each must end in a result, or in an `InputError` that names the file.
#include <algorithm>
#include <iostream>
#include <optional>
#include <sstream>
#include <utility>

#include "bench/scene/play.hpp"
#include "bench/scene/scene_file.hpp"
#include "cli/commands.hpp"
#include "formats/input_error.hpp"
#include "formats/json_value.hpp"
#include "tests/fuzz/bytes.hpp"
#include "tests/fuzz/targets.hpp"

namespace purview::fuzz {
namespace {

constexpr std::string_view input_name = "<stdin>";

/// Returns false if the input is refused.
bool accepts(const auto& read) {
    try {
        read();
        return true;
    } catch (const formats::InputError& error) {
        const std::string_view message = error.what();
        expect(message.starts_with(input_name) || message.starts_with("--"), "an error names its file or flag",
               message);
        return false;
    }
}

struct Output {
    bool accepted = false;
    std::string out, err;
};

template <class Request>
Output pipe_into(void (*command)(const Request&, const cli::Console&), const Request& request, std::string_view input) {
    std::istringstream in{std::string{input}};
    std::ostringstream out, err;
    std::streambuf* const standard_input = std::cin.rdbuf(in.rdbuf());
    const bool accepted = accepts([&] { command(request, {out, err}); });
    std::cin.rdbuf(standard_input);
    return {accepted, out.str(), err.str()};
}

Output replay_with(std::string_view trace, const Config& config) {
    return pipe_into(cli::replay, {.trace = "-", .config = config, .details = true}, trace);
}

/// Throws unless each line is JSON. Leaves out explanations, which may name any of equally near anchors.
std::string exact_lines(const std::string& output) {
    formats::JsonDocument document{"the output", formats::JsonDocument::Comments::refused};
    std::istringstream lines{output};
    std::string exact;
    for (std::string line; std::getline(lines, line);) {
        if (!document.parse(line).find("explain")) exact.append(line).append("\n");
    }
    return exact;
}

/// About how many things its simulation makes.
double size_of(const bench::Scene& scene) {
    double size = scene.players * (1 + (scene.sessions.handed_off * scene.sessions.seen));
    size += scene.spaces;
    for (const bench::Groups& groups : scene.groups) size += 1.0 * groups.count * scene.spaces;
    for (const bench::Clusters& clusters : scene.clusters) size += clusters.count;
    for (const bench::Population& one : scene.populations) {
        const double listed = one.lists.share * (one.lists.whitelist + one.lists.blacklist);
        size += static_cast<double>(std::max<std::uint64_t>(one.count, identity_count(one))) * (1 + listed);
    }
    return size;
}

/// Small, but with a few players. Some counts do not scale, such as those for each player, so there may be none.
std::optional<bench::Scene> miniature(bench::Scene scene) {
    constexpr double wanted = 100, most = 1'500;
    const std::uint32_t few_players = std::min(scene.players, 4U);
    if (const double size = size_of(scene); size > wanted) scene = bench::scaled(std::move(scene), wanted / size);
    if (scene.spaces == 1) scene.players = std::max(scene.players, few_players);
    scene.ticks = 2;
    bench::settle(scene);
    return size_of(scene) > most ? std::nullopt : std::optional{std::move(scene)};
}

template <class Enum>
std::optional<Enum> flag_up_to(Enum last, Bytes& bytes) {
    const std::size_t choice = bytes.below(static_cast<std::size_t>(last) + 2);
    return choice == 0 ? std::nullopt : std::optional{static_cast<Enum>(choice - 1)};
}

formats::ImportOptions pick_flags(Bytes bytes) {
    formats::ImportOptions options;
    options.delimiter = flag_up_to(formats::Delimiter::spaces, bytes);
    options.decimal = flag_up_to(formats::DecimalMark::comma, bytes);
    options.duplicates = flag_up_to(formats::Duplicates::last, bytes);
    options.names = flag_up_to(formats::NameMatch::text, bytes);
    options.up = flag_up_to(formats::UpAxis::z, bytes);
    if (bytes.one_in(2)) options.no_owner = "0";
    options.skip_lines = bytes.below(3);
    options.no_comments = bytes.one_in(2);
    options.skip_bad_rows = bytes.one_in(2);
    options.step = bytes.one_of<std::optional<double>>({std::nullopt, 1e-9, 0.05, 2, 1e18, 60});
    options.scale = bytes.one_of({1.0, 1e-12, 0.01, 1e12});
    options.players = bytes.one_of<std::optional<std::uint64_t>>({std::nullopt, 1, 3, ~std::uint64_t{0}});
    options.columns = bytes.rest();
    return options;
}

}  // namespace

void fuzz_trace(std::string_view input) {
    const Output first = replay_with(input, {.threads = 1});
    const std::string lines = exact_lines(first.out);
    if (!first.accepted || lines.empty()) return;
    const Output second = replay_with(input, {.threads = 1, .broadphase = Broadphase::kdtree, .cell_size = 3});
    expect(exact_lines(second.out) == lines, "no setting changes a replay", first.out + "\nbut then:\n" + second.out);
}

void fuzz_scene(std::string_view input) {
    std::optional<bench::Scene> scene;
    accepts(
        [&] { scene = miniature(bench::read_scene(formats::LineReader::from_text(std::string{input_name}, input))); });
    if (scene) static_cast<void>(bench::play(*scene, {.config = {.threads = 1}, .verify = true}));
}

/// After the table, "#flags " may bring a byte for each flag, and then the text of --columns.
void fuzz_table(std::string_view input) {
    constexpr std::string_view marker = "#flags ";
    const std::string_view table = input.substr(0, input.find(marker));
    input.remove_prefix(std::min(input.size(), table.size() + marker.size()));
    const Output imported = pipe_into(cli::import_table, {.table = "-", .options = pick_flags(Bytes{input})}, table);
    expect(imported.accepted != imported.out.empty(), "a table gives a trace or an error, and not both", imported.out);
    if (!imported.accepted) return;
    const Output replayed = replay_with(imported.out, {.threads = 1});
    expect(replayed.accepted && replayed.err.empty(), "an imported table replays", imported.out + replayed.err);
}

}  // namespace purview::fuzz
