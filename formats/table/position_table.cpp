#include "formats/table/position_table.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "formats/table/body.hpp"
#include "formats/table/text.hpp"

namespace purview::formats {
namespace {

void note_layout(const TableLayout& layout, std::vector<std::string>& notes) {
    constexpr std::array<std::string_view, 5> delimiters{"tabs", "semicolons", "bars", "commas", "spaces"};
    constexpr std::size_t most_listed = 6;
    std::string used, ignored;
    std::size_t ignored_count = 0;
    for (std::size_t place = 0; place < layout.columns.headings.size(); ++place) {
        const std::string& heading = layout.columns.headings[place];
        if (const std::optional<Role> role = layout.columns.role_at(place)) {
            if (place != layout.columns.places[*role].front()) continue;
            used += (used.empty() ? "" : ", ") + name_of(*role);
            if (folded(heading) != name_of(*role)) used += '=' + layout.columns.heading_of(*role);
        } else if (++ignored_count <= most_listed) {
            ignored += ignored.empty() ? "" : ", ";
            ignored += heading.empty() ? "column " + std::to_string(place + 1) : in_quotes(heading);
        }
    }
    const std::string source = layout.header_line == 0 ? "--columns" : "line " + std::to_string(layout.header_line);
    notes.push_back(used + " (from " + source + ") between " +
                    std::string{delimiters.at(static_cast<std::size_t>(layout.delimiter))});
    if (ignored_count > most_listed) ignored += " and " + std::to_string(ignored_count - most_listed) + " more";
    if (ignored_count != 0) notes.push_back(ignored + " ignored");
    if (layout.title_lines != 0) notes.push_back(counted(layout.title_lines, "line") + " above the table skipped");
}

[[noreturn]] void refuse_conflict(const PositionTable& table, const Columns& columns, const PositionRow& first,
                                  const PositionRow& second, const TableLines& lines) {
    const std::uint64_t number = table.ids.numbers[first.id];
    const auto name = table.ids.names.find(number);
    const std::string id = name == table.ids.names.end() ? std::to_string(number) : in_quotes(name->second);
    const std::string source = columns.has(Role::id) ? "the column " + columns.heading_of(Role::id) : "--no-id";
    lines.fail(second.line,
               "id " + id + ", from " + source + ", has other values on line " + std::to_string(first.line) +
                   (columns.has(Role::tick) ? ", for the same tick; --columns id=HEADING picks another id, or "
                                              "--duplicates first or --duplicates last keeps one row"
                                            : ", and no column is the tick; --columns id=HEADING or --columns "
                                              "tick=HEADING picks one, and --no-id rows reads a thing in each row"));
}

/// Leaves one row for each id on each tick: that of the latest time.
void put_in_order(PositionTable& table, const std::vector<std::uint32_t>& tick_of_time, const Columns& columns,
                  const ImportOptions& options, const TableLines& lines) {
    std::deque<PositionRow>& rows = table.rows;
    const auto order = [&](const PositionRow& row) {
        return std::tuple{tick_of_time[row.tick], row.id, row.tick, row.line};
    };
    const auto values = [](const PositionRow& row) {
        return std::tie(row.position, row.owner, row.space, row.layer, row.anchor);
    };
    if (!std::ranges::is_sorted(rows, {}, order)) std::ranges::sort(rows, {}, order);
    Occurrences repeats;
    auto kept = rows.begin();
    for (auto row = std::next(kept); row != rows.end(); ++row) {
        if (row->id != kept->id || tick_of_time[row->tick] != tick_of_time[kept->tick]) {
            ++kept;
        } else if (row->tick == kept->tick) {
            if (values(*row) != values(*kept) && !options.duplicates)
                refuse_conflict(table, columns, *kept, *row, lines);
            repeats.add(row->line);
            if (options.duplicates != Duplicates::last) continue;
        }
        *kept = *row;
    }
    rows.erase(std::next(kept), rows.end());
    for (PositionRow& row : rows) row.tick = tick_of_time[row.tick];
    repeats.note(table.notes, "duplicate row", "dropped");
}

/// Ids that never come again may only number the rows, while another column says whose each is.
void refuse_row_numbers(const PositionTable& table, const Columns& columns, const TableLines& lines) {
    const std::vector<std::size_t>& others = columns.suspects[Role::id];
    if (table.rows.back().tick == 0 || table.rows.size() > table.ids.numbers.size() || others.empty()) return;
    const std::string id = columns.heading_of(Role::id);
    lines.fail(0,
               "no id in " + id + " comes again as " + columns.heading_of(Role::tick) +
                   " goes on, so it may only number the rows; --columns id=" + in_quotes(columns.headings[others[0]]) +
                   " or another heading replaces it, and --columns id=" + id + " keeps it");
}

/// In a log of changes, a thing's last row is only where it came to rest.
void find_last_ticks(PositionTable& table, const ImportOptions& options, const TableLines& lines) {
    // A tracker that loses things for a moment stays below one skipped tick in this many.
    constexpr std::uint64_t often = 10;
    constexpr std::uint32_t unseen = PositionRow::nobody;
    std::vector<std::uint32_t>& last = table.last_ticks;
    last.assign(table.ids.numbers.size(), unseen);
    std::uint64_t skipped = 0;
    for (const PositionRow& row : table.rows) {
        if (const std::uint32_t before = std::exchange(last[row.id], row.tick); before != unseen)
            skipped += row.tick - before - 1;
    }
    if (options.after_last || skipped * often < skipped + table.rows.size() || table.despawns() == 0) return;
    lines.fail(0,
               "ids often skip ticks, as in a log of changes; --after-last stay keeps a thing after its last row, and "
               "--after-last despawn removes it");
}

}  // namespace

std::size_t PositionTable::despawns() const {
    return last_ticks.size() - static_cast<std::size_t>(std::ranges::count(last_ticks, rows.back().tick));
}

PositionTable read_position_table(LineReader reader, const ImportOptions& options) {
    if (options.encoding) reader.set_encoding(*options.encoding);
    TableLines lines{std::move(reader)};
    const TableLayout layout = find_layout(lines, options);
    PositionTable table;
    note_layout(layout, table.notes);
    RowReader rows{lines, layout, options, table};
    read_body(lines, layout, options, rows, table.notes);
    put_in_order(table, rows.finish(), layout.columns, options, lines);
    refuse_row_numbers(table, layout.columns, lines);
    if (layout.columns.has(Role::tick) && options.after_last != AfterLast::stay) find_last_ticks(table, options, lines);
    return table;
}

}  // namespace purview::formats
