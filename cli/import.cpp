// purview import
#include <algorithm>
#include <utility>

#include "bench/input/input_error.hpp"
#include "cli/commands.hpp"
#include "cli/import/table_trace.hpp"
#include "cli/output/table.hpp"
#include "purview/limits.hpp"

namespace purview::cli {

void import_table(const ImportRequest& request, const Console& console) {
    const ImportOptions& options = request.options;
    bench::LineReader lines = bench::LineReader::open(request.table);
    const std::string name = lines.name();
    PositionTable table = read_position_table(std::move(lines), options);

    const std::vector<std::uint64_t>& owners = table.owners.numbers;
    if (options.players && !owners.empty()) {
        throw bench::InputError{name + ": --players is for tables with no owners, and this has " +
                                grouped(static_cast<double>(owners.size())) + "; --columns owner= ignores them"};
    }
    if (!owners.empty() && owners.front() == 0) table.notes.emplace_back("owner 0 is a player (see --no-owner)");
    if (options.players) {
        if (std::min<std::uint64_t>(*options.players, table.ids.numbers.size()) > limits::players) {
            throw bench::InputError{name + ": --players: an engine takes at most " +
                                    counted(limits::players, "player")};
        }
        choose_players(table, *options.players);
    }

    std::string reading;
    for (const std::string& note : table.notes) reading += (reading.empty() ? ": read " : "; ") + note;
    console.say(name + reading);
    console.say(summary_of(table) + "; in view within " + brief(options.distance) + ", out beyond " +
                brief(options.distance + options.dead_zone));
    if (owners.empty())
        console.say("the table has no owners, so nobody sees anything; add --players all or --players N");
    write_table_trace(table, options, console.out);
}

}  // namespace purview::cli
