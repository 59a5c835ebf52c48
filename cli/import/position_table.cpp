#include "cli/import/position_table.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "bench/input/input_error.hpp"
#include "cli/import/body.hpp"
#include "cli/import/text.hpp"
#include "cli/output/figures.hpp"

namespace purview::cli {
namespace {

void note_layout(const TableLayout& layout, std::vector<std::string>& notes) {
    constexpr std::array<std::string_view, 5> delimiters{"tabs", "semicolons", "bars", "commas", "spaces"};
    constexpr std::size_t most_listed = 6;
    std::string used, ignored;
    std::size_t ignored_count = 0;
    for (std::size_t place = 0; place < layout.columns.headings.size(); ++place) {
        const std::string& heading = layout.columns.headings[place];
        if (const std::optional<Role> role = layout.columns.role_at(place)) {
            used += (used.empty() ? "" : ", ") + name_of(*role);
            if (folded(heading) != name_of(*role)) used += '=' + bench::in_quotes(heading);
        } else if (++ignored_count <= most_listed) {
            ignored += ignored.empty() ? "" : ", ";
            ignored += heading.empty() ? "column " + std::to_string(place + 1) : bench::in_quotes(heading);
        }
    }
    const std::string source = layout.header_line == 0 ? "--columns" : "line " + std::to_string(layout.header_line);
    notes.push_back(used + " (from " + source + ") between " +
                    std::string{delimiters.at(static_cast<std::size_t>(layout.delimiter))});
    if (ignored_count > most_listed) ignored += " and " + std::to_string(ignored_count - most_listed) + " more";
    if (ignored_count != 0) notes.push_back(ignored + " ignored");
    if (layout.title_lines != 0) notes.push_back(counted(layout.title_lines, "line") + " above the table skipped");
}

[[noreturn]] void refuse_conflict(const PositionTable& table, const PositionRow& first, const PositionRow& second,
                                  const TableLines& lines) {
    const std::uint64_t number = table.ids.numbers[first.id];
    const auto name = table.ids.names.find(number);
    const std::string id = name == table.ids.names.end() ? std::to_string(number) : bench::in_quotes(name->second);
    lines.fail(second.line,
               "id " + id + " has other values on line " + std::to_string(first.line) +
                   (table.has_ticks ? ", for the same tick; "
                                    : ", and no column is the tick; --columns tick=HEADING picks one, or ") +
                   "--duplicates first or --duplicates last keeps one row");
}

/// Leaves one row for each id on each tick: that of the latest time.
void put_in_order(PositionTable& table, const std::vector<std::uint32_t>& tick_of_time, const ImportOptions& options,
                  const TableLines& lines) {
    std::deque<PositionRow>& rows = table.rows;
    const auto order = [&](const PositionRow& row) {
        return std::tuple{tick_of_time[row.tick], row.id, row.tick, row.line};
    };
    const auto values = [](const PositionRow& row) { return std::tie(row.position, row.owner, row.space, row.layer); };
    if (!std::ranges::is_sorted(rows, {}, order)) std::ranges::sort(rows, {}, order);
    Occurrences repeats;
    auto kept = rows.begin();
    for (auto row = std::next(kept); row != rows.end(); ++row) {
        if (row->id != kept->id || tick_of_time[row->tick] != tick_of_time[kept->tick]) {
            ++kept;
        } else if (row->tick == kept->tick) {
            if (values(*row) != values(*kept) && !options.duplicates) refuse_conflict(table, *kept, *row, lines);
            repeats.add(row->line);
            if (options.duplicates != Duplicates::last) continue;
        }
        *kept = *row;
    }
    rows.erase(std::next(kept), rows.end());
    for (PositionRow& row : rows) row.tick = tick_of_time[row.tick];
    repeats.note(table.notes, "duplicate row", "dropped");
}

}  // namespace

PositionTable read_position_table(bench::LineReader reader, const ImportOptions& options) {
    TableLines lines{std::move(reader)};
    const TableLayout layout = find_layout(lines, options);
    PositionTable table;
    note_layout(layout, table.notes);
    RowReader rows{lines, layout, options, table};
    read_body(lines, layout, options, rows, table.notes);
    put_in_order(table, rows.finish(), options, lines);
    if (const std::size_t line = lines.first_legacy_line(); line != 0) {
        table.notes.push_back("Windows-1252, since line " + std::to_string(line) + " is not UTF-8");
    }
    return table;
}

}  // namespace purview::cli
