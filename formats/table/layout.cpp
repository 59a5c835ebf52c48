#include "formats/table/layout.hpp"

#include <algorithm>
#include <span>

#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "formats/table/numbers.hpp"
#include "formats/table/pattern.hpp"
#include "formats/table/text.hpp"

namespace purview::formats {
namespace {

constexpr std::array every_delimiter{Delimiter::tab, Delimiter::semicolon, Delimiter::pipe, Delimiter::comma,
                                     Delimiter::spaces};

/// A line is the header if it names the columns and rows follow it. A title can do the first, but not the second.
class LayoutFinder {
public:
    LayoutFinder(TableLines& lines, const ImportOptions& options) : lines_{lines}, options_{options}, choice_{options} {
        if (options.delimiter) delimiters_ = {*options.delimiter};
        read_opening();
    }

    TableLayout find() {
        if (rows_.empty()) lines_.fail(0, "the table has no rows" + within_limit_);
        TableLayout layout = choice_.listed() ? from_list(*choice_.listed()) : from_header();
        if (!layout.columns.fault.empty()) lines_.fail(layout.header_line, layout.columns.fault);
        for (const std::size_t line : rows_) {
            Record record = cut_row(line, layout);
            if (line >= layout.first_line) {
                if (has_position(record, layout.columns)) layout.sample.push_back(std::move(record));
            } else if (layout.header_line == 0 || line < layout.header_line) {
                if (is_whole_row(record, layout.columns)) {
                    lines_.fail(line, "this looks like a row, but the header is on line " +
                                          std::to_string(layout.header_line) + "; --skip " +
                                          std::to_string(layout.header_line - 1) + " passes over what is above it");
                }
                ++layout.title_lines;
            }
        }
        if (layout.header_line != 0 && !layout.sample.empty()) choice_.inspect(layout.columns, layout.sample);
        return layout;
    }

private:
    void read_opening() {
        // Read as UTF-8, UTF-16 has zero bytes between its letters.
        static const RE2 not_text{R"(^PK\x03\x04|\0[^\0]\0{1,3}[^\0]\0)"};
        for (std::size_t line = 1; line <= options_.skip_lines && lines_.at(line); ++line)
            lines_.forget_before(line + 1);
        std::size_t bytes = 0;
        for (std::size_t line = options_.skip_lines + 1; const auto text = lines_.at(line); ++line) {
            if (line - options_.skip_lines > table_limits::opening_lines || bytes > table_limits::opening_bytes) {
                within_limit_ = " within the limit of " + counted(table_limits::opening_lines, "line") + " and " +
                                counted(table_limits::opening_bytes, "byte") + " (--skip N starts later)";
                break;
            }
            bytes += text->size();
            if (rows_.size() < 2 && RE2::PartialMatch(*text, not_text))
                lines_.fail(line, "this is not UTF-8 text" + std::string{encoding_advice});
            if (is_filler(*text)) continue;
            (!options_.no_comments && comment_text(*text) ? comments_ : texts_).push_back(line);
            if (options_.no_comments || !is_surely_comment(*text)) rows_.push_back(line);
        }
    }

    Record cut_row(std::size_t line, const TableLayout& layout) {
        return lines_.cut(line, lines_.at(line).value(),
                          {layout.delimiter, layout.columns.headings.size(), layout.columns.has(Role::position)});
    }

    /// The line as a header, however poor a one.
    TableLayout as_header(std::size_t line, std::string_view text, Delimiter delimiter) {
        // A heading may be "#", so a comment starts only after as many as id, x and y take.
        constexpr std::size_t fewest_headings = 3;
        // Between spaces, "x (m)" is one heading.
        static const RE2 unit{R"([ \t]+([(\[]))"};
        std::string headings{text};
        if (delimiter == Delimiter::spaces) RE2::GlobalReplace(&headings, unit, R"(\1)");
        Record record = lines_.cut(line, headings, {delimiter, fewest_headings});
        if (record.fields.size() > table_limits::columns) lines_.fail(line, record.fault);
        if (!record.fault.empty()) record.fields.clear();
        return {delimiter, choice_.match(std::move(record.fields)), line, record.next_line};
    }

    /// The first row, if it comes before another header does. Units, or rows with empty cells, may stand above it.
    std::optional<Record> first_row(const TableLayout& layout) {
        constexpr std::size_t rows_to_try = 8;
        const std::span<const std::size_t> below{std::ranges::lower_bound(rows_, layout.first_line), rows_.end()};
        for (const std::size_t line : below.first(std::min(below.size(), rows_to_try))) {
            if (Record record = cut_row(line, layout); has_position(record, layout.columns)) return record;
            for (const Delimiter delimiter : every_delimiter) {
                if (as_header(line, lines_.at(line).value(), delimiter).columns.has_position()) return std::nullopt;
            }
        }
        return std::nullopt;
    }

    /// A header in a comment, or one typed in with another delimiter than the rows have, is doubtful. It must be as
    /// wide as the row, or wider only by columns that may be empty.
    std::optional<TableLayout> confirmed_header(std::size_t line, std::string_view text, bool is_comment) {
        for (const Delimiter own : every_delimiter) {
            TableLayout layout = as_header(line, text, own);
            const Columns& columns = layout.columns;
            if (!is_comment) remember(layout);
            if (!columns.has_position()) continue;
            const std::size_t width = columns.headings.size();
            std::size_t least = width;
            while (least > 1 && (columns.role_at(least - 1) >= Role::owner || columns.headings[least - 1].empty()))
                --least;
            for (const Delimiter delimiter : delimiters_) {
                layout.delimiter = delimiter;
                const std::optional<Record> row = first_row(layout);
                const bool fits = row && row->fields.size() >= least && row->filled_width() <= width;
                if (fits || (row && !is_comment && delimiter == own)) return layout;
            }
        }
        return std::nullopt;
    }

    /// Keeps the line that comes nearest to a header, so that a failure can say what it lacks.
    void remember(const TableLayout& layout) {
        const Columns& columns = layout.columns;
        const auto merit = std::ranges::count_if(all_roles, [&](Role role) { return columns.has(role); }) +
                           (columns.fault.empty() ? std::ssize(all_roles) : 0) + (columns.is_wide ? 2 : 0);
        if (merit <= nearest_merit_) return;
        nearest_merit_ = merit;
        nearest_ = layout;
        nearest_->delimiter = options_.delimiter.value_or(layout.delimiter);
    }

    TableLayout from_header() {
        for (const std::size_t line : texts_) {
            if (auto layout = confirmed_header(line, lines_.at(line).value(), false)) return std::move(*layout);
        }
        // Of the comments that could be the header, the last above the rows is.
        std::optional<TableLayout> found;
        for (const std::size_t line : comments_) {
            if (found && first_row(*found).value().line < line) break;
            const std::string_view text = comment_text(lines_.at(line).value()).value();
            // As in "# columns: id x y".
            auto layout = confirmed_header(line, text.substr(text.find(':') + 1), true);
            if (!layout) layout = confirmed_header(line, text, true);
            if (layout && (!found || layout->columns.fault.empty())) found = std::move(layout);
        }
        if (found || nearest_) return found ? *found : *nearest_;
        refuse("no header names the columns id, x and y" + within_limit_,
               "--columns lists them in order, as in --columns tick,id,x,y");
    }

    TableLayout from_list(const Columns& columns) {
        TableLayout layout;
        std::vector<Record> rows;
        for (const Delimiter delimiter : delimiters_) {
            const TableLayout trial{delimiter, columns};
            std::vector<Record> found;
            for (const std::size_t line : rows_) {
                if (Record row = cut_row(line, trial); has_position(row, columns)) found.push_back(std::move(row));
            }
            if (found.size() <= rows.size()) continue;
            rows = std::move(found);
            layout = trial;
        }
        if (rows.empty())
            refuse("no line has numbers where --columns puts x and y" + within_limit_,
                   "check --columns and --delimiter");
        const auto is_numbered = [&](const Record& record) { return is_number(cells_of(record, columns)[Role::id]); };
        // A first row with a bad cell must be refused as one, and not passed over as a title.
        layout.first_line = *std::ranges::find_if(rows_, [&](std::size_t line) {
            const Record record = cut_row(line, layout);
            return line == rows[0].line ||
                   (record.fields.size() >= columns.headings.size() &&
                    (std::ranges::count_if(record.fields, is_number) >= 2 || is_numbered(record)));
        });
        if (rows[0].filled_width() > columns.headings.size()) {
            if (layout.delimiter == Delimiter::comma) refuse_cut_numbers(rows, columns);
            layout.columns.headings.resize(rows[0].filled_width());
        }
        // "Run 3 25" has the form of a row, and only its name among numbered ids betrays it.
        if (!options_.names && !options_.skip_bad_rows && rows.size() > 1 && !is_numbered(rows[0]) &&
            std::all_of(rows.begin() + 1, rows.end(), is_numbered)) {
            lines_.fail(rows[0].line, "this could be a title, or a row with a name for its id; --skip " +
                                          std::to_string(rows[0].line) + " passes over it, and --names exact keeps it");
        }
        return layout;
    }

    /// Cells beyond the list may come of decimal commas, unless a coordinate shows a decimal point.
    void refuse_cut_numbers(const std::vector<Record>& rows, const Columns& columns) const {
        std::string widths = std::to_string(rows[0].fields.size()), other;
        for (const Record& record : rows) {
            const Cells cells = cells_of(record, columns);
            if ((cells[Role::x] + cells[Role::y] + cells[Role::z]).find('.') != std::string::npos) return;
            if (record.fields.size() != rows[0].fields.size()) other = " and " + std::to_string(record.fields.size());
        }
        lines_.fail(rows[0].line, "the rows have " + widths + other + " cells for " +
                                      counted(columns.headings.size(), "column") +
                                      "; a number with a decimal comma needs quotes, and --columns can list more "
                                      "columns, with - for those to ignore");
    }

    [[noreturn]] void refuse(const std::string& cause, const std::string& cure) {
        std::string text{lines_.at(rows_.front()).value()};
        if (text.starts_with("{") || text.starts_with("[{")) lines_.fail(0, "this is JSON, not a table");
        std::ranges::replace(text, '\t', ' ');
        lines_.fail(rows_.front(), cause + "; " + cure + ". This line is " + in_quotes(text));
    }

    TableLines& lines_;
    const ImportOptions& options_;
    ColumnChoice choice_;
    std::vector<Delimiter> delimiters_{every_delimiter.begin(), every_delimiter.end()};
    /// The opening's lines that have something on them. `rows_` are the texts, and the comments that may be rows.
    std::vector<std::size_t> texts_, comments_, rows_;
    /// For messages, if the table goes on below the opening.
    std::string within_limit_;
    std::optional<TableLayout> nearest_;
    std::ptrdiff_t nearest_merit_ = 1;
};

}  // namespace

TableLayout find_layout(TableLines& lines, const ImportOptions& options) { return LayoutFinder{lines, options}.find(); }

}  // namespace purview::formats
