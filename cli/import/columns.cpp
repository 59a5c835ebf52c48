#include "cli/import/columns.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "bench/input/input_error.hpp"
#include "cli/import/options.hpp"
#include "cli/import/text.hpp"

namespace purview::cli {
namespace {

using bench::in_quotes;

/// The roles in order, and then the other words for a tick, the better first.
constexpr std::array<std::string_view, 10> role_words{"id",    "x",     "y",     "z",     "tick",
                                                      "owner", "layer", "space", "frame", "time"};
constexpr std::array<std::string_view, 12> place_words{"pos",    "position",    "loc",   "location",
                                                       "coord",  "coordinate",  "world", "center",
                                                       "centre", "translation", "p",     "transformposition"};
constexpr std::array<std::string_view, 14> thing_words{"entity", "object", "obj",     "identity", "agent",
                                                       "actor",  "unit",   "npc",     "net",      "person",
                                                       "ped",    "track",  "vehicle", "name"};
constexpr std::array<std::string_view, 7> serial_words{"id", "no", "nr", "num", "number", "index", "idx"};
constexpr std::array<std::string_view, 19> unit_words{"m",     "cm",    "mm",   "km",     "ft",      "px",     "s",
                                                      "ms",    "us",    "ns",   "sec",    "seconds", "meters", "metres",
                                                      "tiles", "units", "feet", "pixels", "in"};

bool is_among(std::span<const std::string_view> words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

/// Whether `text` is `core` with one of `words` before or after it.
bool is_joined(std::string_view text, std::string_view core, std::span<const std::string_view> words) {
    return (text.starts_with(core) && is_among(words, text.substr(core.size()))) ||
           (text.ends_with(core) && is_among(words, text.substr(0, text.size() - core.size())));
}

/// A folded heading without its unit and its punctuation: "pos.x (cm)" and "pos_x_cm" are "posx".
std::string bare_heading(std::string_view heading) {
    std::vector<std::string> words(1);
    for (const char letter : heading.substr(0, heading.find_first_of("([{/", 1))) {
        if (is_digit(letter) || (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80) {
            words.back() += letter;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    while (words.size() > 1 && (words.back().empty() || is_among(unit_words, words.back()))) words.pop_back();
    std::string bare;
    for (const std::string& word : words) bare += word;
    return bare;
}

Role role_of_word(std::size_t index) { return index < all_roles.size() ? all_roles.at(index) : Role::tick; }

/// Of the headings that claim a role, the one of the lowest rank has it.
struct RoleClaim {
    Role role;
    std::size_t rank;
};

/// The optional roles have no synonyms, since a further column such as "map" must not change the trace.
std::optional<RoleClaim> claim_of(const std::string& heading) {
    constexpr std::size_t spellings = 3;
    const std::string bare = bare_heading(heading);
    for (std::size_t index = 0; index < role_words.size(); ++index) {
        const std::string_view word = role_words.at(index);
        const Role role = role_of_word(index);
        const std::size_t rank = index * spellings;
        if (bare == word) return RoleClaim{role, rank + (heading == word ? 0 : 1)};
        std::span<const std::string_view> companions = serial_words;
        if (role == Role::id) companions = thing_words;
        if (word.size() == 1) companions = place_words;
        if (is_joined(bare, word, companions)) return RoleClaim{role, rank + 2};
    }
    if (is_among(thing_words, bare)) return RoleClaim{Role::id, spellings};
    return std::nullopt;
}

std::optional<Role> role_called(std::string_view word) {
    const auto index = static_cast<std::size_t>(std::ranges::find(role_words, word) - role_words.begin());
    return index < role_words.size() ? std::optional{role_of_word(index)} : std::nullopt;
}

/// Any other word is a column to ignore, unless it looks like a slip for a role that has no column.
void refuse_misspelt_roles(const Columns& columns) {
    for (const std::string& entry : columns.headings) {
        for (const std::string_view word : role_words) {
            const bool is_open = word.size() > 2 && !columns.has(role_called(word).value());
            if (!is_open || role_called(entry) || !bench::is_misspelling(entry, word)) continue;
            throw bench::InputError{"--columns: " + bench::unknown_name("column", entry, std::array{word}) +
                                    " A column to ignore can be written as -"};
        }
    }
}

std::optional<Role> first_lacking(const Columns& columns) {
    for (const Role role : {Role::id, Role::x, Role::y}) {
        if (!columns.has(role)) return role;
    }
    return std::nullopt;
}

/// Folded. Commas part them, or else spaces.
std::vector<std::string> flag_entries(std::string_view flag) {
    if (!is_utf8(flag)) throw bench::InputError{"--columns: the text is not UTF-8"};
    const bool by_spaces = flag.find_first_of(",=") == std::string_view::npos;
    std::vector<std::string> entries;
    for (std::size_t start = 0; start < flag.size();) {
        const std::size_t end = std::min(flag.find(by_spaces ? ' ' : ',', start), flag.size());
        if (!by_spaces || end > start) entries.push_back(folded(trimmed(flag.substr(start, end - start))));
        start = end + 1;
    }
    return entries;
}

[[noreturn]] void refuse_repeated_role(Role role) {
    throw bench::InputError{"--columns: " + name_of(role) + " is given twice"};
}

Columns listed_columns(std::vector<std::string> entries) {
    Columns columns{.headings = std::move(entries)};
    for (std::size_t place = 0; place < columns.headings.size(); ++place) {
        std::string& entry = columns.headings[place];
        if (entry == "-" || entry == "_") entry.clear();
        const std::optional<Role> role = role_called(entry);
        if (role && std::exchange(columns.places[*role], place)) refuse_repeated_role(*role);
    }
    refuse_misspelt_roles(columns);
    if (const auto role = first_lacking(columns)) {
        throw bench::InputError{"--columns: " + name_of(*role) + " is missing; a table needs id, x and y"};
    }
    return columns;
}

/// `rivals` are the columns that claimed a role as well as the one that has it. Empty if there is no fault.
std::string header_fault(const Columns& columns, const PerRole<std::optional<std::size_t>>& rivals,
                         const PerRole<std::optional<std::string>>& chosen_headings) {
    const auto column = [&](std::size_t place) {
        return std::to_string(place + 1) + " (" + in_quotes(columns.headings[place]) + ")";
    };
    for (const Role role : all_roles) {
        if (rivals[role]) {
            return "columns " + column(*columns.places[role]) + " and " + column(*rivals[role]) + " could each be " +
                   name_of(role) + "; --columns settles it";
        }
        if (!columns.has(role) && !chosen_headings[role].value_or("").empty()) {
            return "the header has no column " + in_quotes(*chosen_headings[role]) + ", which --columns names";
        }
    }
    const std::optional<Role> lacking = first_lacking(columns);
    if (!lacking) return "";
    return "the header has no " + name_of(*lacking) + " column; --columns " + name_of(*lacking) +
           "=HEADING picks one, or --columns id,x,y,... lists them all in order";
}

}  // namespace

std::string name_of(Role role) { return std::string{role_words.at(static_cast<std::size_t>(role))}; }

std::optional<Role> Columns::role_at(std::size_t place) const {
    for (const Role role : all_roles) {
        if (places[role] == place) return role;
    }
    return std::nullopt;
}

ColumnChoice::ColumnChoice(std::string_view flag) {
    const std::vector<std::string> entries = flag_entries(flag);
    if (flag.find('=') == std::string_view::npos) {
        if (!entries.empty()) listed_ = listed_columns(entries);
        return;
    }
    for (const std::string_view entry : entries) {
        const std::size_t equals = entry.find('=');
        if (equals == std::string_view::npos) {
            throw bench::InputError{"--columns: expected ROLE=HEADING like the others, not " + in_quotes(entry)};
        }
        const std::string_view word = trimmed(entry.substr(0, equals));
        const std::optional<Role> role = role_called(word);
        if (!role) throw bench::InputError{"--columns: " + bench::unknown_name("column", word, role_words)};
        if (chosen_headings_[*role]) refuse_repeated_role(*role);
        chosen_headings_[*role] = trimmed(entry.substr(equals + 1));
    }
}

Columns ColumnChoice::match(std::vector<std::string> headings) const {
    Columns columns{.headings = std::move(headings)};
    PerRole<std::size_t> ranks;
    PerRole<std::optional<std::size_t>> rivals;
    const auto stake = [&](RoleClaim claim, std::size_t place) {
        if (columns.has(claim.role) && claim.rank >= ranks[claim.role]) {
            if (claim.rank == ranks[claim.role]) rivals[claim.role] = place;
            return;
        }
        columns.places[claim.role] = place;
        ranks[claim.role] = claim.rank;
        rivals[claim.role].reset();
    };
    for (std::size_t place = 0; place < columns.headings.size(); ++place) {
        if (columns.headings[place].empty() || columns.headings[place].size() > table_limits::name_bytes) continue;
        const std::string heading = folded(columns.headings[place]);
        for (const Role role : all_roles) {
            if (chosen_headings_[role] == heading) stake({role, 0}, place);
        }
        const auto claim = columns.role_at(place) ? std::nullopt : claim_of(heading);
        if (claim && !chosen_headings_[claim->role]) stake(*claim, place);
    }

    columns.fault = header_fault(columns, rivals, chosen_headings_);
    return columns;
}

}  // namespace purview::cli
