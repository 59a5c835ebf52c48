#include "cli/import/layout.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "bench/input/input_error.hpp"
#include "cli/import/numbers.hpp"
#include "cli/import/text.hpp"
#include "cli/output/figures.hpp"

namespace purview::cli {
namespace {

bool has_position(const Record& record, const Columns& columns) {
    return record.fault.empty() && is_number(record.field(columns.places[Role::x].value())) &&
           is_number(record.field(columns.places[Role::y].value()));
}

/// Stricter than `has_position`, so that a title with numbers in it is seldom taken for a row.
bool could_be_row(const Record& record, const Columns& columns) {
    const auto fits = [&](Role role) {
        if (!columns.has(role)) return true;
        const std::string_view cell = record.field(*columns.places[role]);
        return is_number(cell) || (role == Role::tick && read_clock(cell));
    };
    return record.filled_width() <= columns.headings.size() &&
           std::ranges::all_of(std::array{Role::x, Role::y, Role::z, Role::tick}, fits);
}

/// Between spaces, "x (m)" is one heading.
std::vector<std::string> with_units_joined(const std::vector<std::string>& words) {
    std::vector<std::string> headings;
    for (const std::string& word : words) {
        if (!headings.empty() && (word.starts_with('(') || word.starts_with('['))) {
            headings.back() += ' ' + word;
        } else {
            headings.push_back(word);
        }
    }
    return headings;
}

/// Of text that is not a table, what it is instead.
std::string foreign_format(std::string_view line) {
    if (line.starts_with("PK\x03\x04")) return "a ZIP archive or a workbook; save the sheet as CSV";
    if (line.starts_with("\x1F\u2039")) return "compressed; unpack it, or pipe it through zcat";
    if (line.find('\0') != std::string_view::npos) return "not text in a known encoding; save it as UTF-8";
    if (line.starts_with("{") || line.starts_with("[{")) return "JSON, not a table";
    return "";
}

/// A line is the header if it names the columns and rows follow it. A title can do the first, but not the second.
class LayoutFinder {
public:
    LayoutFinder(TableLines& lines, const ImportOptions& options)
        : lines_{lines}, options_{options}, choice_{options.columns} {
        read_opening();
    }

    TableLayout find() {
        if (texts_.empty()) lines_.fail(0, "the table has no rows" + within_limit());
        TableLayout layout = choice_.listed() ? from_list(*choice_.listed()) : from_header();
        // Read as anything else, UTF-32 has NULs between its letters.
        for (const std::string& heading : layout.columns.headings) {
            if (heading.find('\0') != std::string::npos) lines_.fail(0, "this is " + foreign_format(heading));
        }
        if (!layout.columns.fault.empty()) lines_.fail(layout.header_line, layout.columns.fault);
        for (const std::size_t line : texts_) {
            if (line >= (layout.header_line == 0 ? layout.first_line : layout.header_line)) break;
            const Record record = cut(line, layout.delimiter);
            if (could_be_row(record, layout.columns)) {
                lines_.fail(line, "this looks like a row, but the header is on line " +
                                      std::to_string(layout.header_line) + "; --skip " +
                                      std::to_string(layout.header_line - 1) + " passes over what is above it");
            }
            ++layout.title_lines;
        }
        return layout;
    }

private:
    /// Units, or rows with empty cells, may come between the header and the first whole row.
    static constexpr std::size_t rows_to_try = 8;

    void read_opening() {
        for (std::size_t line = 1; line <= options_.skip_lines && lines_.at(line); ++line)
            lines_.forget_before(line + 1);
        std::optional<Delimiter> delimiter = options_.delimiter;
        std::size_t bytes = 0;
        for (std::size_t line = options_.skip_lines + 1; const auto text = lines_.at(line); ++line) {
            cut_short_ =
                line - options_.skip_lines > table_limits::opening_lines || bytes > table_limits::opening_bytes;
            if (cut_short_) break;
            bytes += text->size();
            if (is_filler(*text)) continue;
            if (const auto declared = texts_.empty() ? declared_delimiter(*text) : std::nullopt) {
                delimiter = delimiter.value_or(*declared);
            } else {
                (!options_.no_comments && comment_text(*text) ? comments_ : texts_).push_back(line);
            }
        }
        delimiters_ = delimiter ? std::vector{*delimiter} : every_delimiter();
    }

    static std::vector<Delimiter> every_delimiter() {
        return {Delimiter::tab, Delimiter::semicolon, Delimiter::pipe, Delimiter::comma, Delimiter::spaces};
    }

    /// Excel's "sep=;".
    static std::optional<Delimiter> declared_delimiter(std::string_view line) {
        if (line.starts_with('"')) line.remove_prefix(1);
        const std::string_view start = line.substr(0, 5);
        for (const Delimiter delimiter : every_delimiter()) {
            if (is_ascii(start) && folded(start) == std::string{"sep="} + letter_of(delimiter)) return delimiter;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string within_limit() const {
        if (!cut_short_) return "";
        return " within the limit of " + counted(table_limits::opening_lines, "line") + " and " +
               counted(table_limits::opening_bytes, "byte") + " (--skip N starts later)";
    }

    Record cut(std::size_t line, Delimiter delimiter, std::size_t comments_from = 1) {
        Record record;
        cut_record(lines_, line, lines_.at(line).value(), {delimiter, comments_from}, record);
        return record;
    }

    [[nodiscard]] std::span<const std::size_t> texts_from(std::size_t line) const {
        const std::span<const std::size_t> rest{std::ranges::lower_bound(texts_, line), texts_.end()};
        return rest.first(std::min(rest.size(), rows_to_try));
    }

    /// The line as a header, however poor a one.
    TableLayout as_header(std::size_t line, std::string_view text, Delimiter delimiter) {
        // A heading may be "#", so a comment starts only after as many as id, x and y take.
        constexpr std::size_t fewest_headings = 3;
        Record record;
        cut_record(lines_, line, text, {delimiter, fewest_headings}, record);
        if (record.fields.size() >= table_limits::columns && !record.fault.empty()) lines_.fail(line, record.fault);
        if (!record.fault.empty()) record.fields.clear();
        if (delimiter == Delimiter::spaces) record.fields = with_units_joined(record.fields);
        return {delimiter, choice_.match(std::move(record.fields)), line, record.next_line};
    }

    static bool names_position(const TableLayout& layout) {
        return layout.columns.has(Role::x) && layout.columns.has(Role::y);
    }

    /// Whether a row follows before another header does. A doubtful header must also be as wide as the row, or
    /// wider only by an owner, a layer or a space.
    bool leads_to_rows(const TableLayout& layout, bool doubtful) {
        const Columns& columns = layout.columns;
        std::size_t least = columns.headings.size();
        while (least > 1 && (columns.role_at(least - 1) >= Role::owner || columns.headings[least - 1].empty())) --least;
        for (const std::size_t line : texts_from(layout.first_line)) {
            const Record record = cut(line, layout.delimiter, columns.headings.size());
            if (has_position(record, columns)) {
                return !doubtful || (record.fields.size() >= least && record.filled_width() <= columns.headings.size());
            }
            for (const Delimiter delimiter : every_delimiter()) {
                if (names_position(as_header(line, lines_.at(line).value(), delimiter))) return false;
            }
        }
        return false;
    }

    /// A header may have been typed in with another delimiter than the rows have.
    std::optional<TableLayout> confirmed_header(std::size_t line, std::string_view text, bool is_comment) {
        for (const Delimiter own : every_delimiter()) {
            TableLayout layout = as_header(line, text, own);
            if (!is_comment) remember(layout);
            if (!names_position(layout)) continue;
            for (const Delimiter delimiter : delimiters_) {
                layout.delimiter = delimiter;
                if (leads_to_rows(layout, is_comment || delimiter != own)) return layout;
            }
        }
        return std::nullopt;
    }

    /// Keeps the line that comes nearest to a header, so that a failure can say what it lacks.
    void remember(const TableLayout& layout) {
        auto merit = std::ranges::count_if(all_roles, [&](Role role) { return layout.columns.has(role); });
        if (layout.columns.fault.empty()) merit += std::ssize(all_roles);
        if (merit < 2 || merit <= nearest_merit_) return;
        nearest_merit_ = merit;
        nearest_ = layout;
        nearest_.delimiter = options_.delimiter.value_or(layout.delimiter);
    }

    TableLayout from_header() {
        for (const std::size_t line : texts_) {
            if (auto layout = confirmed_header(line, lines_.at(line).value(), false)) return std::move(*layout);
        }
        // Of the comments that could be the header, the last above the rows is.
        std::optional<TableLayout> found;
        for (const std::size_t line : comments_) {
            if (found && texts_from(found->first_line).front() < line) break;
            const std::string_view text = comment_text(lines_.at(line).value()).value();
            // As in "# columns: id x y".
            auto layout = confirmed_header(line, text.substr(text.find(':') + 1), true);
            if (!layout) layout = confirmed_header(line, text, true);
            if (layout && (!found || layout->columns.fault.empty())) found = std::move(layout);
        }
        if (found) return std::move(*found);
        if (nearest_merit_ != 0) return nearest_;
        // Where the table opens with numbers, a header further down than the limit is not the likely cause.
        const bool opens_with_row = std::ranges::any_of(
            delimiters_, [&](Delimiter delimiter) { return looks_numeric(cut(texts_.front(), delimiter)); });
        refuse("no header names the columns id, x and y" + (opens_with_row ? "" : within_limit()),
               "--columns lists them in order, as in --columns tick,id,x,y");
    }

    static bool looks_numeric(const Record& record) { return std::ranges::count_if(record.fields, is_number) >= 2; }

    TableLayout from_list(const Columns& columns) {
        TableLayout layout{.columns = columns};
        std::ptrdiff_t most_rows = 0;
        for (const Delimiter delimiter : delimiters_) {
            const auto rows = std::ranges::count_if(
                texts_, [&](std::size_t line) { return has_position(cut(line, delimiter), columns); });
            if (rows <= most_rows) continue;
            most_rows = rows;
            layout.delimiter = delimiter;
        }
        if (most_rows == 0) {
            refuse("no line has numbers where --columns puts x and y" + within_limit(),
                   "check --columns and --delimiter");
        }
        std::size_t width = columns.headings.size();
        for (const std::size_t line : texts_) {
            const Record record = cut(line, layout.delimiter, columns.headings.size());
            const bool is_row = has_position(record, columns);
            // A first row with a bad cell must be refused as one, and not passed over as a title.
            const bool is_bad_row = record.fields.size() >= columns.headings.size() &&
                                    (looks_numeric(record) || is_number(record.field(*columns.places[Role::id])));
            if (layout.first_line == 0 && (is_row || is_bad_row)) layout.first_line = line;
            if (is_row) {
                width = std::max(width, record.filled_width());
                break;
            }
        }
        if (layout.first_line == 0) layout.first_line = texts_.front();
        layout.columns.headings.resize(width);
        if (!options_.names && !options_.skip_bad_rows) refuse_doubtful_title(layout);
        return layout;
    }

    /// "Run 3 25" has the form of a row, and only its name among numbered ids betrays it.
    void refuse_doubtful_title(const TableLayout& layout) {
        const auto is_numbered = [&](std::size_t line) {
            return is_number(cut(line, layout.delimiter).field(*layout.columns.places[Role::id]));
        };
        const std::span<const std::size_t> others = texts_from(layout.first_line + 1);
        if (is_numbered(layout.first_line) || others.empty() || !std::ranges::all_of(others, is_numbered)) return;
        lines_.fail(layout.first_line, "this could be a title, or a row with a name for its id; --skip " +
                                           std::to_string(layout.first_line) +
                                           " passes over it, and --names exact keeps it");
    }

    [[noreturn]] void refuse(const std::string& cause, const std::string& cure) {
        std::string text{lines_.at(texts_.front()).value()};
        if (const std::string format = foreign_format(text); !format.empty()) lines_.fail(0, "this is " + format);
        std::ranges::replace(text, '\t', ' ');
        lines_.fail(texts_.front(), cause + "; " + cure + ". This line is " + bench::in_quotes(text));
    }

    TableLines& lines_;
    const ImportOptions& options_;
    ColumnChoice choice_;
    std::vector<Delimiter> delimiters_;
    /// The numbers of the opening's lines that have something on them.
    std::vector<std::size_t> texts_, comments_;
    bool cut_short_ = false;
    TableLayout nearest_;
    std::ptrdiff_t nearest_merit_ = 0;
};

}  // namespace

TableLayout find_layout(TableLines& lines, const ImportOptions& options) { return LayoutFinder{lines, options}.find(); }

}  // namespace purview::cli
