#include "formats/table/body.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "formats/figures.hpp"
#include "formats/table/pattern.hpp"
#include "formats/table/text.hpp"

namespace purview::formats {
namespace {

/// Whether it starts as a spreadsheet's totals do, or is a database's "(12 rows)".
bool looks_like_footer(const Record& record) {
    static const RE2 footer{R"((?i)((grand )?totals?|sum|summe|gesamt|average|mean|count)(:.*)?|\(\d+( rows?\))?)"};
    const auto first = std::ranges::find_if(record.fields, [](const std::string& field) { return !field.empty(); });
    return first != record.fields.end() && !is_digit(first->front()) && RE2::FullMatch(*first, footer);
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
        for (std::size_t place = 0; place < width_; ++place) {
            if (layout.columns.role_at(place).value_or(Role::owner) >= Role::owner) continue;
            least_width_ = place + 1;
            ++needed_;
        }
    }

    void read(std::vector<std::string>& notes) {
        const std::size_t comments_from = layout_.delimiter == Delimiter::spaces ? least_width_ : width_;
        const Dialect dialect{layout_.delimiter, options_.no_comments ? no_field : comments_from,
                              layout_.columns.has(Role::position)};
        for (std::size_t line = layout_.first_line; const auto text = lines_.at(line); lines_.forget_before(line)) {
            const Record record = lines_.cut(line, *text, dialect);
            const bool is_comment = !options_.no_comments && comment_text(*text) &&
                                    (is_surely_comment(*text) || !is_whole_row(record, layout_.columns));
            if (is_comment || record.ends_in_comment) comments_.add(line);
            if (is_comment || is_filler(*text)) {
                ++line;
                continue;
            }
            if (!record.fault.empty()) lines_.fail(line, record.fault);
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
        comments_.note(notes, "comment", "among the rows skipped");
        headers_.note(notes, "row", "of headings or units skipped");
        totals_.note(notes, "row", "of totals skipped");
        short_rows_.note(notes, "short row", "filled with empty cells");
    }

private:
    static constexpr std::size_t no_field = std::numeric_limits<std::size_t>::max();

    void sort_out(const Record& record) {
        const Cells cells = cells_of(record, layout_.columns);
        if (is_heading(record, cells)) {
            headers_.add(record.line);
        } else if (!options_.no_comments && looks_like_footer(record) && !is_whole_row(record, layout_.columns)) {
            totals_.add(record.line);
        } else {
            if (totals_.count != 0)
                rows_.reject(std::exchange(totals_, {}).first_line, "this is no whole row, nor a total at the end");
            take_row(record, cells);
        }
    }

    /// The header again, as where files were joined, or the units right below it.
    [[nodiscard]] bool is_heading(const Record& record, const Cells& cells) const {
        const Columns& columns = layout_.columns;
        const auto is_word = [&](Role role) {
            const std::string& cell = cells[role];
            return !cell.empty() && std::ranges::none_of(cell, is_digit) && !is_missing(cell) &&
                   !starts_with_error(cell);
        };
        if (!is_word(Role::position) && !(is_word(Role::x) && is_word(Role::y))) return false;
        if (narrowest_ == no_field && headers_.count == 0) return std::ranges::none_of(record.fields, is_number);
        return std::ranges::all_of(columns.places.values, [&](const std::vector<std::size_t>& places) {
            return places.empty() || folded(record.field(places[0])) == folded(columns.headings[places[0]]);
        });
    }

    void take_row(const Record& record, const Cells& cells) {
        const std::size_t size = record.fields.size();
        narrowest_ = std::min(narrowest_, size);
        const bool by_commas = layout_.delimiter == Delimiter::comma;
        if (record.filled_width() > width_)
            return reject_width(record, std::string{by_commas ? "a cell that holds a comma needs quotes, and " : ""} +
                                            "--columns can list more columns");
        if (size == 1 && width_ > 1) return reject_width(record, "check --delimiter");
        // Between spaces an empty cell leaves no mark, so a row may lack only all of the optional columns at its end.
        if (size < width_ && layout_.delimiter == Delimiter::spaces && (size != needed_ || size != least_width_))
            return reject_width(record, "between spaces, an empty cell must be written as -");
        if (size < width_) short_rows_.add(record.line);
        if (by_commas && size > std::max(width_, suspect_width_) && may_hold_cut_number(record)) {
            suspect_line_ = record.line;
            suspect_width_ = size;
        }
        rows_.add(record, cells);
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
    Occurrences comments_, headers_, totals_, short_rows_;
};

}  // namespace

void read_body(TableLines& lines, const TableLayout& layout, const ImportOptions& options, RowReader& rows,
               std::vector<std::string>& notes) {
    BodyReader{lines, layout, options, rows}.read(notes);
}

}  // namespace purview::formats
