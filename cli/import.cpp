// purview import
#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "formats/table/table_trace.hpp"
#include "purview/limits.hpp"

namespace purview::cli {

using formats::ImportOptions, formats::PositionRow, formats::PositionTable, formats::brief, formats::counted,
    formats::grouped, formats::read_position_table, formats::write_table_trace;

namespace {

/// Makes `count` ids, spread evenly over them all, each the avatar of a player with its number and its name.
void choose_players(PositionTable& table, std::uint64_t count) {
    const std::uint64_t ids = table.ids.numbers.size();
    count = std::min(count, ids);
    std::vector<std::uint32_t> owner_of(ids, PositionRow::nobody);
    for (std::uint32_t player = 0; player < count; ++player) {
        const std::uint64_t id = player * ids / count, number = table.ids.numbers[id];
        owner_of[id] = player;
        table.owners.numbers.push_back(number);
        if (const auto name = table.ids.names.find(number); name != table.ids.names.end())
            table.owners.names.insert(*name);
    }
    for (PositionRow& row : table.rows) row.owner = owner_of[row.id];
}

std::string extent_of(const PositionTable& table, float Vec3::* axis) {
    const auto [least, most] =
        std::ranges::minmax_element(table.rows, {}, [axis](const PositionRow& row) { return row.position.*axis; });
    const float low = least->position.*axis, high = most->position.*axis;
    return low == high ? brief(low) : brief(low) + " to " + brief(high);
}

/// Such as "1,200 rows: 40 identities, 4 players, 30 ticks; x 0 to 12.5, ...".
std::string summary_of(const PositionTable& table) {
    const std::size_t spaces = table.spaces.numbers.size();
    return counted(table.rows.size(), "row") + ": " + counted(table.ids.numbers.size(), "identity", "identities") +
           ", " + counted(table.owners.numbers.size(), "player") + (spaces > 1 ? ", " + counted(spaces, "space") : "") +
           ", " + counted(table.rows.back().tick + std::uint64_t{1}, "tick") + ", " +
           counted(table.despawns(), "despawn") + " before the last; x " + extent_of(table, &Vec3::x) + ", y (up) " +
           extent_of(table, &Vec3::y) + ", z " + extent_of(table, &Vec3::z);
}

}  // namespace

void import_table(const ImportRequest& request, const Console& console) {
    const ImportOptions& options = request.options;
    formats::LineReader lines = formats::LineReader::open(request.table);
    const std::string name = lines.name();
    PositionTable table = read_position_table(std::move(lines), options);

    const std::vector<std::uint64_t>& owners = table.owners.numbers;
    if (options.players && !owners.empty()) {
        throw formats::InputError{name + ": --players is for tables with no owners, and this has " +
                                  grouped(owners.size()) + "; --columns owner= ignores them"};
    }
    if (!owners.empty() && owners.front() == 0) table.notes.emplace_back("owner 0 is a player (see --no-owner)");
    if (options.players) {
        if (std::min<std::uint64_t>(*options.players, table.ids.numbers.size()) > limits::players) {
            throw formats::InputError{name + ": --players: an engine takes at most " +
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
