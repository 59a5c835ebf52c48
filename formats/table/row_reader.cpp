#include "formats/table/row_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "formats/table/pattern.hpp"
#include "formats/table/text.hpp"
#include "purview/limits.hpp"

namespace purview::formats {
namespace {

/// A cell that spoils its row, and no more than its row.
struct BadCell {
    std::string cause;
};

BadCell bad_cell(Role role, std::string_view expected, std::string_view text) {
    const std::string found = text.empty() ? "an empty cell" : in_quotes(text);
    return {name_of(role) + ": expected " + std::string{expected} + ", not " + found};
}

BadCell bad_label(Role role, std::string_view text, const std::string& fault) {
    return {name_of(role) + ": " + in_quotes(text) + " " + fault + ", or take it as a name with --names text"};
}

DecimalMark other_mark(DecimalMark mark) {
    return mark == DecimalMark::point ? DecimalMark::comma : DecimalMark::point;
}

std::string mark_name(DecimalMark mark) { return mark == DecimalMark::point ? "point" : "comma"; }

bool read_anchor(std::string_view text) {
    static const RE2 yes{R"((?i)true|t|yes|y|1([.,]0+)?)"}, no{R"((?i)false|f|no|n|0([.,]0+)?)"};
    if (is_missing(text) || RE2::FullMatch(text, yes)) return true;
    if (RE2::FullMatch(text, no)) return false;
    throw bad_cell(Role::anchor, "true or false, yes or no, 1 or 0", text);
}

}  // namespace

void Occurrences::note(std::vector<std::string>& notes, const std::string& noun, const std::string& rest) const {
    if (count == 0) return;
    notes.push_back(counted(count, noun) + " " + rest + (count == 1 ? " (line " : " (from line ") +
                    std::to_string(first_line) + ")");
}

RowReader::RowReader(const TableLines& lines, const TableLayout& layout, const ImportOptions& options,
                     PositionTable& table)
    : lines_{lines},
      layout_{layout},
      options_{options},
      table_{table},
      has_z_{layout.columns.has(Role::z) ||
             (!layout.sample.empty() && !cells_of(layout.sample[0], layout.columns)[Role::z].empty())} {
    if (options.step && !layout.columns.has(Role::tick)) {
        lines.fail(0, "--step needs a column of times; --columns tick=HEADING picks one");
    }
    for (const Record& record : layout.sample) {
        const Cells cells = cells_of(record, layout.columns);
        learn_mark(cells, record.line);
        if (const auto time = read_clock(cells[Role::tick])) timeline_.learn_order(*time);
    }
    if (!options.up)
        table.notes.emplace_back(up_ == UpAxis::y ? "y is up (see --up)" : "x and y are the ground (see --up)");
}

/// Every cell is read before any is booked, so that a skipped row leaves no trace.
void RowReader::add(const Record& record, const Cells& cells) {
    learn_mark(cells, record.line);
    if (!mark_) assume_mark(cells, record.line);
    try {
        std::optional<Label> id = label(cells, Role::id);
        if (options_.no_id) id = Label{.number = options_.no_id == NoId::rows ? table_.rows.size() + 1 : 1};
        if (!id) throw bad_cell(Role::id, "a number or a name", cells[Role::id]);
        std::optional<Label> owner = label(cells, Role::owner), space = label(cells, Role::space);
        PositionRow row{.position = position(cells),
                        .layer = layer(cells[Role::layer]),
                        .anchor = read_anchor(cells[Role::anchor]),
                        .line = static_cast<std::uint32_t>(record.line)};
        row.tick = time_ticket(layout_.columns.has(Role::tick) ? cells[Role::tick] : "0", record.line);
        row.id = ticket(Role::id, std::move(*id), record.line);
        row.space = ticket(Role::space, std::move(space).value_or(Label{}), record.line);
        if (owner) {
            row.owner = ticket(Role::owner, std::move(*owner), record.line);
        } else if (!cells[Role::owner].empty()) {
            if (unowned_.count == 0) first_unowned_ = cells[Role::owner];
            unowned_.add(record.line);
        }
        table_.rows.push_back(row);
        if (bad_rows_.count != 0 && !options_.skip_bad_rows) refuse_bad_rows();
        watch_suspects(record);
    } catch (const BadCell& bad) {
        reject(record.line, bad.cause);
    }
}

void RowReader::reject(std::size_t line, const std::string& cause) {
    if (bad_rows_.count == 0) first_fault_ = cause;
    bad_rows_.add(line);
    if (!options_.skip_bad_rows && (!table_.rows.empty() || bad_rows_.count > table_limits::opening_lines))
        refuse_bad_rows();
}

/// Skipping is no advice where it would leave nothing.
void RowReader::refuse_bad_rows() const {
    lines_.fail(bad_rows_.first_line,
                first_fault_ + (table_.rows.empty() ? "" : " (--skip-bad-rows leaves such rows out)"));
}

/// A column that never changes can be neither the time nor the space.
void RowReader::watch_suspects(const Record& record) const {
    const auto doubt = [&](Role role, const std::string& heading) {
        const std::string taken = layout_.columns.heading_of(role);
        return "the column " + heading + " changes, and may be the " + name_of(role) + "; --columns " + name_of(role) +
               "=" + (taken.empty() ? "" : taken + "+") + heading + " takes it as that, and --ignore " + heading +
               " leaves it out";
    };
    for (const Role role : {Role::tick, Role::space}) {
        for (const std::size_t place : layout_.columns.suspects[role]) {
            if (record.field(place) == layout_.sample[0].field(place)) continue;
            lines_.fail(record.line, doubt(role, in_quotes(layout_.columns.headings[place])));
        }
    }
}

/// Only measures count. An id or a frame may be "1.0" beside decimal commas, where a spreadsheet kept it as text.
void RowReader::learn_mark(const Cells& cells, std::size_t line) {
    for (const Role role : {Role::x, Role::y, Role::z, Role::tick}) {
        if (mark_ || cells[role].find_first_not_of("-0123456789") == std::string::npos) continue;
        const auto with_point = read_decimal(cells[role], DecimalMark::point);
        const auto with_comma = read_decimal(cells[role], DecimalMark::comma);
        if (with_point.has_value() == with_comma.has_value()) continue;
        if (role == Role::tick && (with_point ? with_point : with_comma)->is_whole()) continue;
        mark_ = with_point ? DecimalMark::point : DecimalMark::comma;
        mark_line_ = line;
    }
}

/// For a number such as "1,234", when no other has shown the mark. Semicolons go with decimal commas, and other
/// delimiters with points: a table that keeps to that is taken so, with a note, and any other is refused.
void RowReader::assume_mark(const Cells& cells, std::size_t line) {
    const bool by_semicolons = layout_.delimiter == Delimiter::semicolon && !layout_.columns.has(Role::position);
    const DecimalMark usual = by_semicolons ? DecimalMark::comma : DecimalMark::point;
    for (const Role role : all_roles) {
        const bool is_label = role == Role::id || role == Role::owner || role == Role::space;
        if (mark_ || role == Role::position || (is_label && options_.names == NameMatch::text)) continue;
        if (cells[role].find_first_not_of("-0123456789") == std::string::npos) continue;
        const auto number = read_decimal(cells[role], usual), other = read_decimal(cells[role], other_mark(usual));
        if (!number || !other || number->exponent == other->exponent) continue;
        const std::string text = in_quotes(cells[role]);
        if (number->exponent > other->exponent) {
            lines_.fail(line, name_of(role) + ": " + text +
                                  " may have decimals or thousands, and no number near it shows which; --decimal point "
                                  "or --decimal comma settles it");
        }
        mark_ = usual;
        mark_line_ = line;
        table_.notes.push_back(text + " on line " + std::to_string(line) + " is taken to have decimals (--decimal " +
                               mark_name(other_mark(usual)) + " makes them thousands)");
    }
}

std::optional<Decimal> RowReader::key_number(std::string_view text) const {
    const DecimalMark mark = mark_.value_or(DecimalMark::point);
    if (auto number = read_decimal(text, mark)) return number;
    auto number = read_decimal(text, other_mark(mark));
    return number && number->is_whole() ? number : std::nullopt;
}

float RowReader::coordinate(const Cells& cells, Role role) const {
    const std::string_view text = cells[role];
    const DecimalMark mark = mark_.value_or(DecimalMark::point);
    const std::optional<Decimal> number = read_decimal(text, mark);
    if (!number && is_number(text)) {
        const std::string source = mark_line_ == 0 ? "--decimal says" : "on line " + std::to_string(mark_line_);
        throw bad_cell(role, "a number with a decimal " + mark_name(mark) + ", as " + source, text);
    }
    if (!number) throw bad_cell(role, "a number", text);
    const double scaled = number->value() * options_.scale;
    if (!(std::abs(scaled) <= limits::coordinate)) {
        throw bad_cell(role, "a number within " + brief(limits::coordinate) + " after --scale", text);
    }
    const auto rounded = static_cast<float>(scaled);
    return rounded == 0 ? 0 : rounded;
}

Vec3 RowReader::position(const Cells& cells) const {
    if (layout_.columns.has(Role::position) && (cells[Role::y].empty() || cells[Role::z].empty() == has_z_))
        throw bad_cell(
            Role::position,
            has_z_ || layout_.sample.empty() ? "three numbers, as in (1, 2, 3)" : "two numbers, as in (1, 2)",
            cells[Role::position]);
    const float x = coordinate(cells, Role::x), y = coordinate(cells, Role::y),
                z = has_z_ ? coordinate(cells, Role::z) : 0;
    if (up_ == UpAxis::x) return {y, x, z};
    return up_ == UpAxis::y ? Vec3{x, y, z} : Vec3{x, z, y};
}

std::uint32_t RowReader::time_ticket(const std::string& text, std::size_t line) {
    if (last_time_ && last_time_->first == text) return last_time_->second;
    // "235959" is a number, unless it is said to be a clock that passes midnight.
    static const RE2 packed{R"([0-2]\d([0-5]\d){2}([.,]\d+)?)"}, turn{R"(235\d[0-5]\d(\D\d+)? 000\d[0-5]\d(\D\d+)?)"};
    if (!options_.midnight && last_time_ && RE2::FullMatch(last_time_->first + ' ' + text, turn))
        lines_.fail(line, "tick: " + in_quotes(text) +
                              " may be a clock past midnight; --midnight crossed says that it is, and --midnight never "
                              "that it is a number");
    const bool is_packed = options_.midnight == Midnight::crossed && RE2::FullMatch(text, packed);
    const std::optional<Decimal> number = is_packed ? std::nullopt : key_number(text);
    const std::optional<TimeCell> time =
        number ? time_of(*number) : read_clock(is_packed ? std::string{text}.insert(4, ":").insert(2, ":") : text);
    if (!time) throw bad_cell(Role::tick, "a number, or a time such as 12:30:05.25 or 2024-03-01T12:30:05Z", text);
    if (!timeline_.learn_order(*time))
        throw bad_cell(Role::tick, "a date that exists, in the order of the others or of --dates", text);
    return last_time_.emplace(text, timeline_.ticket(*time, text, line)).second;
}

std::int16_t RowReader::layer(std::string_view text) const {
    if (is_missing(text)) return 0;
    const std::optional<Decimal> number = key_number(text);
    const auto value = number && number->is_whole() && !number->negative ? number->magnitude() : std::nullopt;
    if (value && *value < limits::layers) return static_cast<std::int16_t>(*value);
    throw bad_cell(Role::layer, "a whole number from 0 to " + std::to_string(limits::layers - 1), text);
}

std::optional<Label> RowReader::label(const Cells& cells, Role role) const {
    const std::string_view text = cells[role];
    const bool as_text = options_.names == NameMatch::text, is_owner = role == Role::owner;
    if (text.empty() || (!as_text && is_missing(text)) || (is_owner && options_.no_owner == text)) return std::nullopt;
    if (text.size() > table_limits::name_bytes) {
        throw bad_cell(role, "a name within the limit of " + counted(table_limits::name_bytes, "byte"), text);
    }
    if ((!as_text && starts_with_error(text)) || text.find('\0') != std::string_view::npos)
        throw bad_cell(role, "a number or a name", text);
    if (as_text || !is_number(text)) return Label{.name = composed(text)};
    const std::optional<Decimal> number = key_number(text);
    if (!number || !number->is_whole()) throw bad_label(role, text, "is not whole; check --columns");
    if (number->abbreviated) {
        throw bad_label(role, text, "has lost digits, as long numbers do in a spreadsheet; export it again as text");
    }
    const std::optional<std::uint64_t> size = number->magnitude();
    if (!size) return Label{.name = composed(text)};
    const std::string plain = (number->negative ? "-" : "") + std::to_string(*size);
    if (is_owner && plain == options_.no_owner.value_or("-1")) return std::nullopt;
    // The engine has no negative ids, so they are names.
    return number->negative ? Label{.name = plain} : Label{.number = *size};
}

std::uint32_t RowReader::ticket(Role role, Label label, std::size_t line) {
    LabelBook& book = books_[role];
    const std::uint32_t ticket = book.ticket(std::move(label), line);
    const std::size_t most = role == Role::owner ? limits::players : limits::identities;
    if (book.size() > most) lines_.fail(line, "the table has more than the limit of " + counted(most, name_of(role)));
    return ticket;
}

std::vector<std::uint32_t> RowReader::finish() {
    if (table_.rows.empty() && bad_rows_.count != 0) refuse_bad_rows();
    if (table_.rows.empty()) lines_.fail(0, "the table has no rows");
    if (mark_ == DecimalMark::comma) table_.notes.emplace_back("decimal commas");
    const auto close = [&](Role role, Labels& labels) {
        return books_[role].close(labels, role, options_.names, lines_);
    };
    const auto ids = close(Role::id, table_.ids), owners = close(Role::owner, table_.owners),
               spaces = close(Role::space, table_.spaces);
    const std::vector<std::uint32_t> times = timeline_.ranks();
    for (PositionRow& row : table_.rows) {
        row.tick = times[row.tick];
        row.id = ids[row.id];
        row.space = spaces[row.space];
        if (row.owner != PositionRow::nobody) row.owner = owners[row.owner];
    }
    unowned_.note(table_.notes, "row", "with an owner such as " + in_quotes(first_unowned_) + " taken as unowned");
    bad_rows_.note(table_.notes, "bad row", "left out, the first for " + first_fault_);
    return timeline_.ticks(table_.notes);
}

}  // namespace purview::formats
