#include "cli/import/row_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bench/input/input_error.hpp"
#include "cli/import/text.hpp"
#include "cli/output/figures.hpp"
#include "purview/limits.hpp"

namespace purview::cli {
namespace {

/// Rows wait for the decimal mark only while they take less than this.
constexpr std::size_t most_waiting_bytes = std::size_t{16} << 20U;

/// A cell that spoils its row, and no more than its row.
struct BadCell {
    std::string cause;
};

BadCell bad_cell(Role role, std::string_view expected, std::string_view text) {
    const std::string found = text.empty() ? "an empty cell" : bench::in_quotes(text);
    return {name_of(role) + ": expected " + std::string{expected} + ", not " + found};
}

BadCell bad_label(Role role, std::string_view text, const std::string& fault) {
    return {name_of(role) + ": " + bench::in_quotes(text) + " " + fault + ", or take it as a name with --names text"};
}

DecimalMark other_mark(DecimalMark mark) {
    return mark == DecimalMark::point ? DecimalMark::comma : DecimalMark::point;
}

std::string mark_name(DecimalMark mark) { return mark == DecimalMark::point ? "point" : "comma"; }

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
      up_{options.up.value_or(layout.columns.has(Role::z) ? UpAxis::y : UpAxis::z)},
      mark_{options.decimal} {
    if (options.step && !layout.columns.has(Role::tick)) {
        lines.fail(0, "--step needs a column of times; --columns tick=HEADING picks one");
    }
    if (options.no_owner && !is_utf8(*options.no_owner)) throw bench::InputError{"--no-owner: the text is not UTF-8"};
    table.has_ticks = layout.columns.has(Role::tick);
    if (!options.up)
        table.notes.emplace_back(up_ == UpAxis::y ? "y is up (see --up)" : "x and y are the ground (see --up)");
}

std::string_view RowReader::cell(const Record& record, Role role) const {
    const std::optional<std::size_t> place = layout_.columns.places[role];
    return place ? record.field(*place) : std::string_view{};
}

void RowReader::add(const Record& record) {
    if (!mark_) learn_mark(record);
    if (mark_ || !ambiguous_cell(record)) {
        release_waiting();
        convert(record);
        return;
    }
    waiting_.push_back(record);
    waiting_bytes_ += sizeof(Record);
    for (const std::string& field : record.fields) waiting_bytes_ += sizeof(std::string) + field.size();
    if (waiting_bytes_ > most_waiting_bytes) assume_mark();
}

void RowReader::reject(std::size_t line, const std::string& cause) {
    if (!options_.skip_bad_rows) lines_.fail(line, cause + " (--skip-bad-rows leaves such rows out)");
    bad_rows_.add(line);
    if (bad_rows_.first_line == line) first_fault_ = cause;
}

/// Only measures count. An id or a frame may be "1.0" beside decimal commas, where a spreadsheet kept it as text.
void RowReader::learn_mark(const Record& record) {
    for (const Role role : {Role::x, Role::y, Role::z, Role::tick}) {
        const auto with_point = read_decimal(cell(record, role), DecimalMark::point);
        const auto with_comma = read_decimal(cell(record, role), DecimalMark::comma);
        if (with_point.has_value() == with_comma.has_value()) continue;
        if (role == Role::tick && (with_point ? with_point : with_comma)->is_whole()) continue;
        mark_ = with_point ? DecimalMark::point : DecimalMark::comma;
        mark_line_ = record.line;
        return;
    }
}

bool RowReader::needs_mark(const Record& record, Role role) const {
    const bool is_label = role == Role::id || role == Role::owner || role == Role::space;
    return !(is_label && options_.names == NameMatch::text) && is_ambiguous_number(cell(record, role));
}

std::optional<std::string_view> RowReader::ambiguous_cell(const Record& record) const {
    for (const Role role : all_roles) {
        if (needs_mark(record, role)) return cell(record, role);
    }
    return std::nullopt;
}

/// No number has shown the mark. Semicolons go with decimal commas, and other delimiters with points: a table that
/// keeps to that is taken so, with a note, and any other is refused.
void RowReader::assume_mark() {
    const DecimalMark usual = layout_.delimiter == Delimiter::semicolon ? DecimalMark::comma : DecimalMark::point;
    for (const Record& record : waiting_) {
        for (const Role role : all_roles) {
            if (!needs_mark(record, role)) continue;
            const std::string_view text = cell(record, role);
            if (with_plain_signs(text).find(usual == DecimalMark::point ? '.' : ',') != std::string::npos) continue;
            lines_.fail(record.line, name_of(role) + ": " + bench::in_quotes(text) +
                                         " may have decimals or thousands, and no other number shows which; "
                                         "--decimal point or --decimal comma settles it");
        }
    }
    mark_ = usual;
    mark_line_ = waiting_.front().line;
    table_.notes.push_back(bench::in_quotes(ambiguous_cell(waiting_.front()).value()) + " on line " +
                           std::to_string(mark_line_) + " is taken to have decimals (--decimal " +
                           mark_name(other_mark(usual)) + " makes them thousands)");
    release_waiting();
}

void RowReader::release_waiting() {
    if (!mark_ || waiting_.empty()) return;
    for (const Record& record : std::exchange(waiting_, {})) convert(record);
}

/// Every cell is read before any is booked, so that a skipped row leaves no trace.
void RowReader::convert(const Record& record) {
    try {
        std::optional<Label> id = label(record, Role::id);
        if (!id) throw bad_cell(Role::id, "a number or a name", cell(record, Role::id));
        std::optional<Label> owner = label(record, Role::owner), space = label(record, Role::space);
        PositionRow row{.position = position(record), .layer = layer(record)};
        row.line = static_cast<std::uint32_t>(record.line);
        const Moment when = table_.has_ticks ? moment(record) : Moment{};

        row.tick = moments_.try_emplace(when, static_cast<std::uint32_t>(moments_.size())).first->second;
        row.id = ticket(Role::id, std::move(*id), record.line);
        row.space = ticket(Role::space, std::move(space).value_or(Label{}), record.line);
        if (owner) {
            row.owner = ticket(Role::owner, std::move(*owner), record.line);
        } else if (const std::string_view text = cell(record, Role::owner); !text.empty()) {
            if (unowned_.count == 0) first_unowned_ = text;
            unowned_.add(record.line);
        }
        table_.rows.push_back(row);
    } catch (const BadCell& bad) {
        reject(record.line, bad.cause);
    }
}

std::optional<Decimal> RowReader::key_number(std::string_view text) const {
    const DecimalMark mark = mark_.value_or(DecimalMark::point);
    if (auto number = read_decimal(text, mark)) return number;
    auto number = read_decimal(text, other_mark(mark));
    return number && number->is_whole() ? number : std::nullopt;
}

float RowReader::coordinate(const Record& record, Role role) const {
    const std::string_view text = cell(record, role);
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

Vec3 RowReader::position(const Record& record) const {
    const float x = coordinate(record, Role::x), y = coordinate(record, Role::y);
    const float z = layout_.columns.has(Role::z) ? coordinate(record, Role::z) : 0;
    if (up_ == UpAxis::x) return {y, x, z};
    return up_ == UpAxis::y ? Vec3{x, y, z} : Vec3{x, z, y};
}

Moment RowReader::moment(const Record& record) const {
    const std::string_view text = cell(record, Role::tick);
    const std::optional<Decimal> number = key_number(text);
    if (const std::optional<Moment> when = number ? to_moment(*number) : read_clock(text)) return *when;
    throw bad_cell(Role::tick, "a number, or a time such as 12:30:05.25 or 2024-03-01T12:30:05Z", text);
}

int RowReader::layer(const Record& record) const {
    const std::string_view text = cell(record, Role::layer);
    if (is_missing(text)) return 0;
    const std::optional<Decimal> number = key_number(text);
    const auto value = number && number->is_whole() && !number->negative ? number->magnitude() : std::nullopt;
    if (value && *value < limits::layers) return static_cast<int>(*value);
    throw bad_cell(Role::layer, "a whole number from 0 to " + std::to_string(limits::layers - 1), text);
}

std::optional<RowReader::Label> RowReader::label(const Record& record, Role role) const {
    const std::string_view text = cell(record, role);
    const bool as_text = options_.names == NameMatch::text, is_owner = role == Role::owner;
    if (text.empty() || (!as_text && is_missing(text)) || (is_owner && options_.no_owner == text)) return std::nullopt;
    if (text.size() > table_limits::name_bytes) {
        throw bad_cell(role, "a name within the limit of " + counted(table_limits::name_bytes, "byte"), text);
    }
    const bool is_spreadsheet_error = text.starts_with('#') && text.ends_with('!');
    if ((!as_text && is_spreadsheet_error) || text.find('\0') != std::string_view::npos)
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
    const std::uint32_t ticket =
        label.name.empty() ? book.ticket(label.number) : book.ticket(std::move(label.name), line);
    const std::size_t most = role == Role::owner ? limits::players : limits::identities;
    if (book.size() > most) lines_.fail(line, "the table has more than the limit of " + counted(most, name_of(role)));
    return ticket;
}

std::vector<std::uint32_t> RowReader::ticks_of_times() {
    // So that 0.3 is in the fourth step of 0.1, although the quotient falls just short of 3.
    constexpr double slack = 1e-6;
    std::vector<std::uint32_t> ticks;
    ticks.reserve(moments_.size());
    const Moment start = moments_.begin()->first;
    Moment previous = start;
    std::uint32_t tick = 0;
    double least_gap = std::numeric_limits<double>::infinity(), greatest_gap = 0;
    const auto step_of = [&](const Moment& when) { return std::floor(when.since(start) / *options_.step + slack); };
    for (const auto& [when, ticket] : moments_) {
        if (when != start) {
            least_gap = std::min(least_gap, when.since(previous));
            greatest_gap = std::max(greatest_gap, when.since(previous));
            if (!options_.step || step_of(when) != step_of(previous)) ++tick;
        }
        ticks.push_back(tick);
        previous = when;
    }
    if (!options_.step && tick > 0) {
        const std::string least = brief(least_gap), greatest = brief(greatest_gap);
        const std::string gaps =
            least == greatest ? least + " apart" : least + " to " + greatest + " apart (see --step)";
        if (gaps != "1 apart") table_.notes.push_back("a tick for each distinct time, " + gaps);
    }
    return ticks;
}

std::vector<std::uint32_t> RowReader::finish() {
    if (!waiting_.empty()) assume_mark();
    if (table_.rows.empty()) {
        if (bad_rows_.count != 0) lines_.fail(bad_rows_.first_line, "every row is bad; the first: " + first_fault_);
        lines_.fail(0, "the table has no rows");
    }
    if (mark_ == DecimalMark::comma) table_.notes.emplace_back("decimal commas");
    const auto close = [&](Role role, Labels& labels) {
        return books_[role].close(labels, role, options_.names, lines_);
    };
    const auto ids = close(Role::id, table_.ids), owners = close(Role::owner, table_.owners),
               spaces = close(Role::space, table_.spaces);
    std::vector<std::uint32_t> times(moments_.size());
    std::uint32_t rank = 0;
    for (const auto& [when, ticket] : moments_) times[ticket] = rank++;
    for (PositionRow& row : table_.rows) {
        row.tick = times[row.tick];
        row.id = ids[row.id];
        row.space = spaces[row.space];
        if (row.owner != PositionRow::nobody) row.owner = owners[row.owner];
    }
    unowned_.note(table_.notes, "row",
                  "with an owner such as " + bench::in_quotes(first_unowned_) + " taken as unowned");
    bad_rows_.note(table_.notes, "bad row", "left out, the first for " + first_fault_);
    return ticks_of_times();
}

}  // namespace purview::cli
