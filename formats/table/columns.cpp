#include "formats/table/columns.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <sstream>

#include "formats/input_error.hpp"
#include "formats/table/pattern.hpp"
#include "formats/table/text.hpp"
#include "formats/table/timeline.hpp"

namespace purview::formats {
namespace {

/// The roles in order, and then the other words for a tick.
constexpr std::array<std::string_view, 12> role_words{"id",    "x",     "y",     "z",      "position", "tick",
                                                      "owner", "layer", "space", "anchor", "frame",    "time"};

std::optional<Role> role_called(std::string_view word) {
    const auto index = static_cast<std::size_t>(std::ranges::find(role_words, word) - role_words.begin());
    if (index == role_words.size()) return std::nullopt;
    return index < all_roles.size() ? all_roles.at(index) : Role::tick;
}

/// Folded, without its unit and its punctuation: "Pos.X (cm)" and "pos_x_cm" are "posx".
std::string bare_heading(std::string_view heading) {
    static const RE2 brackets{R"((?s)(.)[(\[{/].*)"}, punctuation{R"([[:punct:]\s]+)"},
        unit{R"((\S)( ([cmk]?m|ft|px|[mun]?s|sec|seconds|meters|metres|tiles|units|feet|pixels|in|utc))+ ?$)"};
    std::string bare = folded(heading.substr(0, table_limits::name_bytes));
    RE2::Replace(&bare, brackets, R"(\1)");
    RE2::GlobalReplace(&bare, punctuation, " ");
    RE2::Replace(&bare, unit, R"(\1)");
    std::erase(bare, ' ');
    return bare;
}

using Claims = std::deque<std::pair<Role, RE2>>;

/// The bare headings that claim each role, the better first.
Claims make_claims() {
    const std::string serial = "(id|no|nr|num|number|index|idx)",
                      thing = "(entity|obj|object|identity|agent|actor|unit|npc|net|person|ped|track|vehicle|name)",
                      place = "((world|transform)?(pos|position|loc|location)|coord(inate)?s?|translation)",
                      near = '(' + place + "|world|center|centre|p)";
    Claims claims;
    const auto add = [&](Role role, const std::string& word, const std::string& affix) {
        claims.emplace_back(role, word);
        claims.emplace_back(role, word + affix + '|' + affix + word);
    };
    claims.emplace_back(Role::id, "id");
    claims.emplace_back(Role::id, thing + "id|id" + thing + "|spawnid|[gu]?uid");
    claims.emplace_back(Role::id, thing);
    for (const Role role : {Role::x, Role::y, Role::z}) add(role, name_of(role), near);
    claims.emplace_back(Role::position, place);
    for (const char* word : {"tick", "frame", "time", "timestamp", "datetime", "date"}) add(Role::tick, word, serial);
    for (const Role role : {Role::owner, Role::layer, Role::space}) add(role, name_of(role), serial);
    add(Role::anchor, "anchor", "is");
    return claims;
}

/// The places whose bare headings fit a claim. One that is spelled just so beats those with a unit or punctuation.
std::vector<std::size_t> claimed(const RE2& pattern, const std::vector<std::string>& bare,
                                 const std::vector<std::string>& headings) {
    std::vector<std::size_t> plain, all;
    for (std::size_t place = 0; place < bare.size(); ++place) {
        if (RE2::FullMatch(bare[place], pattern)) all.push_back(place);
        if (bare[place] == pattern.pattern() && bare[place] == folded(headings[place])) plain.push_back(place);
    }
    return plain.empty() ? all : plain;
}

bool may_be_space(const std::string& bare, std::string_view cell) {
    static const RE2 always{
        "(game|current)?(map|zone|instance|match|round|scene|world|dimension|realm|shard|room|lobby|dungeon|session|"
        "game|server|arena)(([gu]?u)?id|name|no|nr|num|number|index|idx|key|code|hash)?"};
    // A level with a number is more often a creature's.
    static const RE2 if_named{"(level|area|stage|region)(name)?"};
    return RE2::FullMatch(bare, always) || (RE2::FullMatch(bare, if_named) && !is_missing(cell) && !is_number(cell));
}

/// Folded and trimmed.
std::vector<std::string> entries_of(const std::string& list, char separator) {
    std::vector<std::string> entries;
    std::istringstream text{list};
    for (std::string entry; std::getline(text, entry, separator);) {
        if (separator != ' ' || !entry.empty()) entries.push_back(folded(trimmed(entry)));
    }
    return entries;
}

[[noreturn]] void refuse_flag(const std::string& cause) { throw InputError{"--columns: " + cause}; }

/// Any other word is a column to ignore, unless it looks like a slip for a role that has no column.
Columns listed_columns(std::vector<std::string> entries) {
    Columns columns{.headings = std::move(entries)};
    for (std::size_t place = 0; place < columns.headings.size(); ++place) {
        std::string& entry = columns.headings[place];
        if (entry == "-" || entry == "_") entry.clear();
        const std::optional<Role> role = role_called(entry);
        if (role && columns.has(*role)) refuse_flag(name_of(*role) + " is given twice");
        if (role) columns.places[*role] = {place};
    }
    for (const std::string& entry : columns.headings) {
        for (const std::string_view word : role_words) {
            const bool is_open = word.size() > 2 && !columns.has(role_called(word).value());
            if (!is_open || role_called(entry) || !is_misspelling(entry, word)) continue;
            refuse_flag(unknown_name("column", entry, std::array{word}) + " A column to ignore can be written as -");
        }
    }
    return columns;
}

/// The column with this heading, or else those of "date+time". None if any is missing.
std::vector<std::size_t> places_called(const std::string& name, std::vector<std::string> headings) {
    for (std::string& heading : headings) heading = folded(heading);
    std::vector<std::size_t> places;
    for (const std::string& part :
         std::ranges::count(headings, name) != 0 ? std::vector{name} : entries_of(name, '+')) {
        places.push_back(static_cast<std::size_t>(std::ranges::find(headings, part) - headings.begin()));
        if (places.back() == headings.size()) return {};
    }
    return places;
}

/// Advice for a table with headings such as "p0_x" and "p1_x"; or nothing.
std::string advice_if_wide(const std::vector<std::string>& headings) {
    static const RE2 of_one_thing{R"((?i:(^|[^a-z])x($|[^a-z])|pos(ition)?($|[^a-z])|location)|[a-z]X$)"};
    std::vector<std::string> alike;
    for (const std::string& heading : headings) {
        if (RE2::PartialMatch(heading, of_one_thing)) alike.push_back(in_quotes(heading));
    }
    if (alike.size() < 2) return "";
    return ". If " + alike[0] + " and " + alike[1] +
           " are of two things, reshape it: a table needs one row for each id and tick";
}

/// Whatever their headings: the values of each come again and again, but no pair of them does.
bool are_tick_and_id(const std::vector<Record>& rows, std::size_t tick, std::size_t id) {
    std::set<std::string_view> ticks, ids;
    std::set<std::pair<std::string_view, std::string_view>> pairs;
    for (const Record& row : rows)
        pairs.emplace(*ticks.insert(row.field(tick)).first, *ids.insert(row.field(id)).first);
    return pairs.size() == rows.size() && 2 * std::max(ticks.size(), ids.size()) <= rows.size() &&
           std::ranges::all_of(ticks, is_number);
}

}  // namespace

std::string name_of(Role role) { return std::string{role_words.at(static_cast<std::size_t>(role))}; }

std::optional<Role> Columns::role_at(std::size_t place) const {
    const auto role =
        std::ranges::find_if(all_roles, [&](Role one) { return std::ranges::count(places[one], place) != 0; });
    return role == all_roles.end() ? std::nullopt : std::optional{*role};
}

std::string Columns::heading_of(Role role) const {
    std::string text;
    for (const std::size_t place : places[role]) text += (text.empty() ? "" : "+") + in_quotes(headings[place]);
    return text;
}

ColumnChoice::ColumnChoice(const ImportOptions& options)
    : ignored_{entries_of(options.ignore, ',')}, needs_id_{!options.no_id} {
    const std::string& flag = options.columns;
    const auto entries = entries_of(flag, flag.find_first_of(",=") == std::string::npos ? ' ' : ',');
    if (options.no_id) chosen_[Role::id] = "";
    if (flag.find('=') == std::string::npos && !entries.empty()) {
        listed_ = listed_columns(entries);
        if (options.no_id) listed_->places[Role::id].clear();
        if (const std::string lack = lack_of(*listed_); !lack.empty()) refuse_flag("the list has " + lack);
        return;
    }
    for (const std::string_view entry : entries) {
        const std::size_t equals = entry.find('=');
        if (equals == std::string_view::npos)
            refuse_flag("expected ROLE=HEADING like the others, not " + in_quotes(entry));
        const std::string_view word = trimmed(entry.substr(0, equals));
        const std::optional<Role> role = role_called(word);
        if (!role) refuse_flag(unknown_name("column", word, role_words));
        if (chosen_[*role]) refuse_flag(name_of(*role) + " is given twice");
        chosen_[*role] = trimmed(entry.substr(equals + 1));
    }
}

std::string ColumnChoice::lack_of(const Columns& columns) const {
    if (!columns.has_position()) {
        const std::string axis = columns.has(Role::x) ? "y" : "x";
        return "no " + axis + " column; --columns " + axis + "=HEADING or --columns position=HEADING picks one";
    }
    if (columns.has(Role::id) || !needs_id_) return "";
    return "no id column; --columns id=HEADING picks one, --no-id track reads one thing over time, and --no-id rows a "
           "thing in each row";
}

bool ColumnChoice::is_free(const Columns& columns, std::size_t place) const {
    return !columns.role_at(place) && std::ranges::count(ignored_, folded(columns.headings[place])) == 0;
}

Columns ColumnChoice::match(std::vector<std::string> headings) const {
    static const Claims claims = make_claims();
    Columns columns{.headings = std::move(headings)};
    for (const Role role : all_roles) {
        if (chosen_[role].value_or("").empty()) continue;
        columns.places[role] = places_called(*chosen_[role], columns.headings);
        if (!columns.has(role))
            columns.fault = "the header has no column " + in_quotes(*chosen_[role]) + ", which --columns names";
    }
    std::vector<std::string> bare(columns.headings.size());
    for (std::size_t place = 0; place < bare.size(); ++place)
        bare[place] = is_free(columns, place) ? bare_heading(columns.headings[place]) : "";
    const auto column = [&](std::size_t place) {
        return std::to_string(place + 1) + " (" + in_quotes(columns.headings[place]) + ")";
    };
    for (const auto& [role, pattern] : claims) {
        const bool is_placed = role >= Role::x && role <= Role::position && columns.has(Role::position);
        if (chosen_[role] || columns.has(role) || is_placed || (role == Role::position && columns.has(Role::x)))
            continue;
        const std::vector<std::size_t>& best = columns.places[role] = claimed(pattern, bare, columns.headings);
        if (best.size() < 2 || !columns.fault.empty()) continue;
        columns.fault = "columns " + column(best[0]) + " and " + column(best[1]) + " could each be " + name_of(role) +
                        "; --columns " + name_of(role) + "=HEADING picks one";
    }
    if (const std::string lack = lack_of(columns); columns.fault.empty() && !lack.empty())
        columns.fault = "the header has " + lack;
    const std::string advice = columns.fault.empty() ? "" : advice_if_wide(columns.headings);
    columns.fault += advice;
    columns.is_wide = !advice.empty();
    return columns;
}

void ColumnChoice::inspect(Columns& columns, const std::vector<Record>& rows) const {
    static const RE2 date{"date|day|datum"}, id{".*(id|name)|player|user|character|who"},
        time{
            ".*(time|ticks?$|step$|frame|stamp|clock|elapsed|epoch|zeit|temps|tiempo).*|date.*|"
            "t|ts|turn|when|day|s|secs?|seconds?|[mun]s|milli.*|utc|sample|iter(ation)?|(created|logged)at"},
        duration{"respawn|cooldown|duration|delay|life|interval|rate"};
    const auto clock_at = [&](std::size_t place) { return read_clock(rows[0].field(place)); };
    std::vector<std::size_t>& tick = columns.places[Role::tick];
    for (std::size_t place = 0; place < columns.headings.size(); ++place) {
        if (!is_free(columns, place)) continue;
        const std::string bare = bare_heading(columns.headings[place]);
        if (tick.size() == 1 && RE2::FullMatch(bare, date) && clock_at(tick[0]).value_or(TimeCell{}).period != 0) {
            tick.insert(tick.begin(), place);
            continue;
        }
        const bool is_time = (RE2::FullMatch(bare, time) || clock_at(place)) && !RE2::PartialMatch(bare, duration);
        if (is_time && tick.empty() && !chosen_[Role::tick]) columns.suspects[Role::tick].push_back(place);
        if (may_be_space(bare, rows[0].field(place)) && chosen_[Role::space] != "")
            columns.suspects[Role::space].push_back(place);
        // Any column could be the id. The likeliest comes first.
        std::vector<std::size_t>& ids = columns.suspects[Role::id];
        if (!chosen_[Role::id] && !bare.empty()) ids.insert(RE2::FullMatch(bare, id) ? ids.begin() : ids.end(), place);
    }
    const std::vector<std::size_t>& unused = columns.suspects[Role::id];
    for (const std::size_t place : unused) {
        if (tick.empty() && !chosen_[Role::tick] && are_tick_and_id(rows, place, unused[0]))
            columns.suspects[Role::tick].push_back(place);
    }
}

}  // namespace purview::formats
