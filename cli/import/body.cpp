#include "cli/import/body.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "cli/import/text.hpp"
#include "cli/output/figures.hpp"

namespace purview::cli {
namespace {

/// Whether it starts as a spreadsheet's totals do, or is a database's "(12 rows)".
bool looks_like_footer(const Record& record) {
    static constexpr std::array<std::string_view, 9> words{"total", "totals", "grand total", "sum",  "average",
                                                           "mean",  "summe",  "gesamt",      "count"};
    const auto first = std::ranges::find_if(record.fields, [](const std::string& field) { return !field.empty(); });
    if (first == record.fields.end() || is_digit(first->front())) return false;
    const std::string& last = record.fields.back();
    if (first->starts_with('(') && (last.ends_with("rows)") || last.ends_with("row)"))) return true;
    return std::ranges::find(words, folded(first->substr(0, first->find(':')))) != words.end();
}

/// Whether two neighbours, such as "1" and "234.5", could be one number that was cut at its comma.
bool may_hold_cut_number(const Record& record) {
    return std::ranges::adjacent_find(record.fields, [](const std::string& left, const std::string& right) {
               return left.size() <= 4 && read_decimal(left + ',' + right, DecimalMark::point);
           }) != record.fields.end();
}

class BodyReader {
public:
    BodyReader(TableLines& lines, const TableLayout& layout, const ImportOptions& options, RowReader& rows)
        : lines_{lines}, layout_{layout}, options_{options}, rows_{rows} {
        for (const Role role : {Role::id, Role::x, Role::y, Role::z, Role::tick}) {
            least_width_ = std::max(least_width_, layout.columns.places[role].value_or(0) + 1);
            if (layout.columns.has(role)) ++needed_;
        }
    }

    void read(std::vector<std::string>& notes) {
        Record record;
        for (std::size_t line = layout_.first_line; const auto text = lines_.at(line); lines_.forget_before(line)) {
            const bool is_comment = !options_.no_comments && comment_text(*text);
            if (is_comment) comments_.add(line);
            if (is_comment || is_filler(*text)) {
                ++line;
                continue;
            }
            const std::size_t comments_from = layout_.delimiter == Delimiter::spaces ? least_width_ : width_;
            cut_record(lines_, line, *text, {layout_.delimiter, options_.no_comments ? no_field : comments_from},
                       record);
            if (!record.fault.empty()) lines_.fail(line, record.fault);
            if (record.ends_in_comment) comments_.add(line);
            sort_out(record);
            line = record.next_line;
        }
        if (suspect_line_ != 0 && narrowest_ < suspect_width_) {
            lines_.fail(suspect_line_,
                        "the row has more commas than others, and one may stand between thousands; "
                        "put such numbers in quotes");
        }
        if (narrowest_ == no_field && comments_.count != 0) {
            lines_.fail(comments_.first_line, "the table has no rows, only comments; --no-comments takes them as rows");
        }
        for (const Record& footer : footers_) totals_.add(footer.line);
        comments_.note(notes, "comment", "among the rows skipped");
        headers_.note(notes, "row", "of headings or units skipped");
        totals_.note(notes, "row", "of totals skipped");
        short_rows_.note(notes, "short row", "filled with empty cells");
    }

private:
    static constexpr std::size_t no_field = std::numeric_limits<std::size_t>::max();
    static constexpr std::size_t most_footers = 8;

    void sort_out(const Record& record) {
        if (is_heading(record)) {
            headers_.add(record.line);
            return;
        }
        // Totals are totals only at the end. Elsewhere, "Total" is someone's name.
        const bool may_be_footer = !options_.no_comments && footers_.size() < most_footers && looks_like_footer(record);
        if (may_be_footer) {
            footers_.push_back(record);
            return;
        }
        for (const Record& row : std::exchange(footers_, {})) take_row(row);
        take_row(record);
    }

    /// The header again, as where files were joined, or the units right below it.
    [[nodiscard]] bool is_heading(const Record& record) const {
        const auto is_word = [&](Role role) {
            const std::string_view cell = record.field(*layout_.columns.places[role]);
            return !cell.empty() && !is_digit(cell.back()) && !is_missing(cell) && !is_number(cell);
        };
        if (!is_word(Role::x) || !is_word(Role::y)) return false;
        if (narrowest_ == no_field && headers_.count == 0) return std::ranges::none_of(record.fields, is_number);
        return std::ranges::all_of(all_roles, [&](Role role) {
            const auto place = layout_.columns.places[role];
            return !place || folded(record.field(*place)) == folded(layout_.columns.headings[*place]);
        });
    }

    void take_row(const Record& record) {
        const std::size_t size = record.fields.size();
        narrowest_ = std::min(narrowest_, size);
        const bool by_commas = layout_.delimiter == Delimiter::comma;
        if (record.filled_width() > width_) {
            reject_width(record, by_commas
                                     ? "a cell that holds a comma needs quotes, and --columns can list more columns"
                                     : "--columns can list more columns");
            return;
        }
        if (size == 1) {
            reject_width(record, "check --delimiter");
            return;
        }
        // Between spaces an empty cell leaves no mark, so a row may lack only all of the optional columns at its end.
        if (size < width_ && layout_.delimiter == Delimiter::spaces && (size != needed_ || size != least_width_)) {
            reject_width(record, "between spaces, an empty cell must be written as -");
            return;
        }
        if (size < width_) short_rows_.add(record.line);
        if (by_commas && size > std::max(width_, suspect_width_) && may_hold_cut_number(record)) {
            suspect_line_ = record.line;
            suspect_width_ = size;
        }
        rows_.add(record);
    }

    void reject_width(const Record& record, const std::string& cure) {
        rows_.reject(record.line, "the row has " + counted(record.filled_width(), "cell") + " for " +
                                      counted(width_, "column") + "; " + cure);
    }

    TableLines& lines_;
    const TableLayout& layout_;
    const ImportOptions& options_;
    RowReader& rows_;
    std::size_t width_ = layout_.columns.headings.size();
    /// How many columns may not be empty, and how far they reach.
    std::size_t needed_ = 0, least_width_ = 0;
    /// The fewest fields that a row had.
    std::size_t narrowest_ = no_field;
    /// The widest row whose spare, empty field may come from a comma in a number.
    std::size_t suspect_line_ = 0, suspect_width_ = 0;
    std::vector<Record> footers_;
    Occurrences comments_, headers_, totals_, short_rows_;
};

}  // namespace

void read_body(TableLines& lines, const TableLayout& layout, const ImportOptions& options, RowReader& rows,
               std::vector<std::string>& notes) {
    BodyReader{lines, layout, options, rows}.read(notes);
}

}  // namespace purview::cli
