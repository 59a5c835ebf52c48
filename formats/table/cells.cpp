#include "formats/table/cells.hpp"

#include "formats/table/pattern.hpp"
#include "formats/table/text.hpp"
#include "formats/table/timeline.hpp"

namespace purview::formats {
namespace {

/// Up to three numbers, each perhaps with its axis, and perhaps in brackets after the name of a type.
std::string vector_pattern(const std::string& digits, const std::string& separator) {
    const std::string part = R"((?:["']?([xyz])["']?\s*[:=]\s*)?([-+]?[\d.])" + digits + R"((?:e[-+]?\d+)?)[fd]?)";
    return R"((?i)(?:xyz: *|<?(?:[a-z][\w.:<> ]*)?[(\[{<]+\s*)?)" + part + "(?:" + separator + part +
           "(?:" + separator + part + R"()?)?\s*[)\]}>]*)";
}

void cut_position(Cells& cells) {
    // Where commas do not part the numbers, they may be in them: "(1,5, 2,0, 3,0)".
    static const RE2 by_commas{vector_pattern(R"([\d.]*)", R"(\s*,\s*)")},
        by_others{vector_pattern(R"([\d.,]*?)", R"((?:\s*[;|/]\s*|,?\s+))")};
    const std::string text = with_plain_signs(cells[Role::position]);
    auto parts = groups_of<6>(text, by_commas);
    if (!parts) parts = groups_of<6>(text, by_others);
    if (!parts) return;
    PerRole<std::string_view> numbers;
    for (std::size_t nth = 0; nth < 3 && !parts->at(2 * nth + 1).empty(); ++nth) {
        const std::string_view axis = parts->at(2 * nth);
        std::string_view& number =
            numbers[all_roles.at(1 + (axis.empty() ? nth : std::string_view{"xyzXYZ"}.find(axis) % 3))];
        if (!number.empty()) return;
        number = parts->at(2 * nth + 1);
    }
    // Unreal's short form leaves out its zeros.
    const std::string_view absent = text.starts_with("V(") ? "0" : "";
    for (const Role axis : {Role::x, Role::y, Role::z}) cells[axis] = numbers[axis].empty() ? absent : numbers[axis];
}

}  // namespace

Cells cells_of(const Record& record, const Columns& columns) {
    Cells cells;
    for (const Role role : all_roles) {
        for (const std::size_t place : columns.places[role]) {
            if (place != columns.places[role].front()) cells[role] += role == Role::tick ? ' ' : '/';
            cells[role] += record.field(place);
        }
    }
    if (columns.has(Role::position)) cut_position(cells);
    return cells;
}

bool has_position(const Record& record, const Columns& columns) {
    const Cells cells = cells_of(record, columns);
    return record.fault.empty() && is_number(cells[Role::x]) && is_number(cells[Role::y]);
}

bool is_whole_row(const Record& record, const Columns& columns) {
    const Cells cells = cells_of(record, columns);
    return has_position(record, columns) && record.filled_width() <= columns.headings.size() &&
           (!columns.has(Role::z) || is_number(cells[Role::z])) &&
           (!columns.has(Role::tick) || is_number(cells[Role::tick]) || read_clock(cells[Role::tick]));
}

}  // namespace purview::formats
