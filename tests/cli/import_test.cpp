// `purview import`: the trace that a table gives, the forms that give the same one, and what is refused.
#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "formats/input_error.hpp"
#include "formats/table/table_trace.hpp"
#include "formats/trace/trace_reader.hpp"
#include "tests/cli/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

using ImportFlags = std::vector<std::string>;

struct SavedTable {
    std::string text;
    ImportFlags flags{};
    /// A part of what is said on standard error.
    std::string said{};
};

Invocation run_import(const std::string& table, ImportFlags flags = {}) {
    flags.insert(flags.begin(), {"import", "-"});
    return invoke(flags, table);
}

/// The calls after the rule set. Like them in the tests, it begins on a new line.
std::string imported_calls(const std::string& table, const ImportFlags& flags = {}) {
    const Invocation result = run_import(table, flags);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out.substr(result.out.find('\n', result.out.find("default_rule_set")));
}

std::string with_replaced(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string ascii_as_utf16(const std::string& text, bool big_endian) {
    std::string bytes;
    for (const char letter : text) bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return bytes;
}

std::string market_table() {
    std::ostringstream text;
    text << std::ifstream{PURVIEW_DATA_DIR "/tables/market.csv", std::ios::binary}.rdbuf();
    return text.str();
}

void check_same_trace(const std::string& clean, const std::vector<SavedTable>& forms) {
    const std::string expected = imported_calls(clean);
    for (const SavedTable& form : forms) {
        INFO(formats::printable(form.text));
        CHECK(imported_calls(form.text, form.flags) == expected);
        CHECK_THAT(run_import(form.text, form.flags).err, has_text(form.said));
    }
}

void check_refused_tables(const std::vector<SavedTable>& tables) {
    for (const SavedTable& table : tables) {
        INFO(formats::in_quotes(table.text));
        const Invocation result = run_import(table.text, table.flags);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK_THAT(result.err, has_text(table.said));
        CHECK(std::ranges::count(result.err, '\n') == 1);
    }
}

/// One thing, whose x counts its rows, at these times.
std::string track_at(const std::vector<std::string>& times) {
    std::string table = "time,id,x,y\n";
    for (std::size_t row = 0; row < times.size(); ++row)
        table += '"' + times[row] + "\",1," + std::to_string(row) + ",0\n";
    return table;
}

const std::string plain_header = "tick,id,x,y,owner\n";
const std::string plain_rows = "0,1,1234.5,-2,7\n0,2,3,0.25,\n1,1,8,-2,7\n";
const std::string plain_table = plain_header + plain_rows;

}  // namespace

TEST_CASE("an id spawns at its first row, changes with its rows and despawns after its last") {
    const Invocation result = run_import(R"(frame,id,x,y,z,owner,layer,space
10,1,0,0,0,7,0,0
10,2,5,0,0,,0,0
10,4,1,1,1,,2,3
20,1,0,0,0,7,0,0
20,3,0.1,2,3,,0,0
40,1,1,0,0,,0,0
40,2,5,0,0,8,31,9
)",
                                         {"--distance", "12.5", "--dead-zone", "0", "--after-last", "despawn"});
    CHECK(result.out == R"({"format":"purview-trace","version":1}
{"op":"rule_set","name":"nearby","rules":[{"type":"distance","distance":12.5,"dead_zone":0}]}
{"op":"default_rule_set","name":"nearby"}
{"op":"add_player","player":7}
{"op":"spawn","id":1,"position":[0,0,0],"owner":7}
{"op":"spawn","id":2,"position":[5,0,0]}
{"op":"spawn","id":4,"position":[1,1,1],"layer":2,"space":3}
{"op":"tick"}
{"op":"despawn","id":4}
{"op":"spawn","id":3,"position":[0.1,2,3]}
{"op":"tick"}
{"op":"despawn","id":3}
{"op":"set_owner","id":1}
{"op":"add_player","player":8}
{"op":"set_owner","id":2,"owner":8}
{"op":"set_layer","id":2,"layer":31}
{"op":"set_space","id":2,"space":9}
{"op":"moves","ids":[1],"positions":[[1,0,0]]}
{"op":"tick"}
{"op":"despawn","id":1}
{"op":"despawn","id":2}
)");
    CHECK_THAT(result.err, has_text("a tick for each distinct time, 10 to 20 apart"));
    CHECK_THAT(result.err, has_text("7 rows: 4 identities, 2 players, 3 spaces, 3 ticks, 2 despawns before the last"));
    CHECK(std::ranges::count(result.err, '\n') == 2);
}

TEST_CASE("the sample table replays, whatever the order of its rows") {
    const Invocation imported = invoke({"import", PURVIEW_DATA_DIR "/tables/market.csv"});
    CHECK(replay(imported.out).out == R"({"step":1,"player":1,"exited":[],"entered":[1,3]}
{"step":1,"player":2,"exited":[],"entered":[2]}
{"step":2,"player":1,"exited":[],"entered":[4]}
{"step":3,"player":1,"exited":[3],"entered":[]}
{"step":3,"player":2,"exited":[],"entered":[6]}
{"step":4,"player":1,"exited":[],"entered":[5]}
)");

    std::vector<std::string> lines;
    std::istringstream text{market_table()};
    for (std::string line; std::getline(text, line);) lines.push_back(line + '\n');
    std::mt19937 random{7};
    for (int round = 0; round < 10; ++round) {
        std::shuffle(lines.begin() + 1, lines.end(), random);
        std::string table;
        for (const std::string& line : lines) table += line;
        CHECK(run_import(table).out == imported.out);
    }
}

TEST_CASE("a tick's moves are written in batches, and all arrive") {
    std::string table = "tick,id,x,y,owner\n0,0,0,0,1\n1,0,0,0,1\n", arrivals;
    for (int id = 1; id <= 2'001; ++id) {
        table += "0," + std::to_string(id) + ",99,0,\n1," + std::to_string(id) + ",1,0,\n";
        arrivals += (id == 1 ? "" : ",") + std::to_string(id);
    }
    const std::string trace = run_import(table).out;
    CHECK_THAT(trace, has_text(R"({"op":"moves","ids":[1001,1002,)"));
    CHECK_THAT(trace, has_text(R"({"op":"moves","ids":[2001],"positions":[[1,0,0]]})"));
    CHECK_THAT(replay(trace).out, has_text(R"({"step":2,"player":1,"exited":[],"entered":[)" + arrivals + "]}"));
}

TEST_CASE("delimiters, encodings and line ends do not change the trace") {
    const std::string semicolons = with_replaced(plain_table, ",", ";");
    check_same_trace(plain_table,
                     {{semicolons, {}, "between semicolons"},
                      {with_replaced(semicolons, ".", ","), {}, "decimal commas"},
                      {"sep=;\r\n" + semicolons},
                      {with_replaced(plain_table, ",", "\t"), {}, "between tabs"},
                      {with_replaced(with_replaced(plain_table, ",", "\t"), ".", ",")},
                      {with_replaced(plain_table, ",", "   "), {}, "between spaces"},
                      {with_replaced(with_replaced(plain_table, ",", " "), ".", ",")},
                      {with_replaced(plain_table, ",", " ,\u00A0")},
                      {with_replaced(plain_table, "\n", ",\n")},
                      {plain_header + with_replaced(plain_rows, "\n", ",,\n")},
                      {with_replaced(plain_table, ",\n", "\n"), {}, "1 short row"},
                      {with_replaced(plain_table, "\n", "\r\n") + "\x1A"},
                      {with_replaced(plain_table, "\n", "\r")},
                      {"\xEF\xBB\xBF" + plain_table},
                      {"\xFF\xFE" + ascii_as_utf16(plain_table, false)},
                      {"\xFE\xFF" + ascii_as_utf16(plain_table, true)},
                      {ascii_as_utf16(plain_table, false), {"--encoding", "utf-16le"}},
                      {ascii_as_utf16(plain_table, true), {"--encoding", "UTF-16BE"}},
                      {"\xEF\xBB\xBF" + plain_table, {"--encoding", "utf-16le"}},
                      {"```\n| tick | id | x | y | owner |\n|---|---|---|---|---|\n|0|1|1234.5|-2|7|\n|0|2|3|.25||\n"
                       "|1|1|8|-2|7|\n```\n"},
                      {'"' + with_replaced(with_replaced(plain_table, ",", "\",\""), "\n", "\"\n\"") + '"'}});
    const std::string market = market_table();
    check_same_trace(market, {{with_replaced(market, "ö", "\xF6"), {"--encoding", "windows-1252"}},
                              {with_replaced(market, "ö", "\x94"), {"--encoding", "cp850"}},
                              {with_replaced(market, "1,Björn", "1,Bjo\u0308rn")},
                              {with_replaced(market, ",ada,1,town", ",ADA,1,Town."), {"--names", "loose"}}});
}

TEST_CASE("headers, titles, comments and footers do not change the trace") {
    check_same_trace(
        plain_table,
        {{"TICK,Id,X,Y,Owner\n" + plain_rows},
         {"Time (s),Entity ID,pos_x_cm,Position.Y [m],ownerId\n" + plain_rows, {}, R"(x="pos_x_cm")"},
         {"frame id x (m) y (m) owner\n" + with_replaced(plain_rows, ",", " ")},
         {"tick,id,\"x\n(m)\",y,owner\n" + plain_rows},
         {"# made by 2 people\n# columns: frame id x/cm y/cm owner\n# x y\n" + plain_rows, {}, "from line 2"},
         {"Run at 25 30 fps\n" + with_replaced(plain_table, ",", " ")},
         {"# id x y\n" + plain_table + "\"# saved again, by a spreadsheet\",,,,\n"},
         {"#,tick,id,x,y,owner\n\"# a\",0,1,1234.5,-2,7\n\"\nb\",0,2,3,0.25,\nc,1,1,8,-2,7\n"},
         {"Positions by id x and y\n\"Run 3, of 5\n,,,,\n" + plain_table, {}, "2 lines above the table skipped"},
         {plain_header + ",,(m),(m),\n" + plain_rows, {}, "units skipped"},
         {plain_header + "\n// 0,9,9,9\n0,1,1234.5,-2,7 # first\n , ,\n0,2,3,0.25,\n% x\n1,1,8,-2,7", {}, "3 comments"},
         {plain_table + plain_table, {}, "3 duplicate rows dropped (from line 6)"},
         {plain_table + "Total,,1245.5,-3.75,\n", {}, "1 row of totals skipped (line 5)"},
         {plain_table + "(3 rows)\n"},
         {",y,note,x,time,id,owner,frame\n0,-2,\"a, \"\"b\"\"\n# c\",1234.5,9,1,7,0\n1,0.25,5\" # d,3,8,2,,0\n"
          "2,-2,,8,7,1,7,1\n",
          {},
          R"(column 1, "note", "time" ignored)"},
         {plain_rows, {"--columns", "tick,id,x,y,owner"}},
         {with_replaced(plain_rows, "\n", ",1,2,3\n"), {"--columns", "tick,id,x,y,owner,-,speed"}, "column 8 ignored"},
         {"tick,id,x,y,owner,\n" + with_replaced(plain_rows, "\n", ",a remark\n"), {}, "column 6 ignored"},
         {"A title\n" + with_replaced(plain_rows, ",", "\t"), {"--columns", "Time ID x y owner"}},
         {"t,who,east,north,by\n" + plain_rows, {"--columns", "tick,id,x,y,owner"}},
         {"t,Who,east,y,owner\n" + plain_rows, {"--columns", "tick=t,id=who,x=East"}},
         {"1,2,3,4\n" + plain_table, {"--skip", "1"}},
         {plain_table + "1,2,NaN,1,\nSource: us\n", {"--skip-bad-rows"}, "2 bad rows left out"},
         {plain_table + "1,1,9,9,7\n", {"--duplicates", "first"}},
         {plain_header + "1,1,9,9,7\n" + plain_rows, {"--duplicates", "last"}}});
}

TEST_CASE("the spelling of numbers and times does not change the trace") {
    const auto with = [](const std::string& from, const std::string& to) {
        return with_replaced(plain_table, from, to);
    };
    const auto at_times = [](const std::string& first, const std::string& also_first, const std::string& second) {
        return plain_header + first + ",1,1234.5,-2,7\n" + also_first + ",2,3,0.25,\n" + second + ",1,8,-2,7\n";
    };
    const std::string european = "tick;id;x;y;owner\n0;1.0;X;-2;7,0\n0;2;3;0,25;\n1;1;8;-2;7\n";
    check_same_trace(
        plain_table,
        {{plain_header + "0.0,1.0,1.2345e3,-2.0,7.0\n0,2.000000000000000000e+00,+3,2.5E-1,NaN\n1,=\"001\",8.,-2,7\n"},
         {with("1234.5", "\"1,234.5\"")},
         {with("1234.5", "1'234.5")},
         {with("1234.5", "\uFF11234.5")},
         {with("-2", "\u22122")},
         {with("-2", "(2)")},
         {with("-2", "2-")},
         {with(",\n", ",-1\n"), {}, R"(such as "-1" taken as unowned)"},
         {with(",\n", ",0.0\n"), {"--no-owner", "0"}},
         {with_replaced(european, "X", "1.234,5")},
         {with_replaced(european, "X", "1\u202F234,5")},
         {at_times("0.3", "0.30000000000000004", "0.35")},
         {at_times("-1.5", "-1.50", "-1.25")},
         {at_times("1700000000000000000", "1.7e18", "1700000000000000001")},
         {at_times("9:59:59.5", "09:59:59.50", "10:00:00")},
         {at_times("2024-02-29T23:00:00Z", "2024-03-01 00:30:00+01:30", "2024-03-01")},
         {at_times("0.2", "0.29", "0.3") + "0.25,2,9,9,\n", {"--step", "0.1"}}});
}

TEST_CASE("a number such as 1,234 is read as the others show, or as a flag says") {
    check_same_trace("id,x,y\n1,1234,0\n2,0.5,0\n",
                     {{"id;x;y\n1;1.234;0\n2;0,5;0\n"}, {"id;x;y\n1;1,234;0\n2;0.5;0\n"}});
    check_same_trace("id,x,y\n1,1.2340,0\n", {{"id,x,y\n1,1.234,0\n", {}, "on line 2 is taken to have decimals"},
                                              {"id;x;y\n1;1,234;0\n", {}, "--decimal point makes them thousands"},
                                              {"id;x;y\n1;1.234;0\n", {"--decimal", "point"}},
                                              {"id x y\n1 1,234 0\n", {"--decimal", "comma"}}});
}

TEST_CASE("a name that looks like a number has no say in the decimal mark") {
    const std::string calls = imported_calls("id;x;y\n7.001;1,234;0\n", {"--names", "text"});
    CHECK_THAT(calls, has_text(R"("name":"7.001")"));
    CHECK_THAT(calls, has_text("[1.234,0,0]"));
}

TEST_CASE("ids keep all 64 bits, and names take the free numbers in natural order") {
    const std::string table =
        "id,x,y,owner,space\nnpc10,0,0,,\n18446744073709551615.0,0,0,,\nnpc9,0,0,Al,cave\n"
        "2,0,0,,\n9007199254740993,0,0,,\n\"\"\"<b>\\\n.\",0,0,,\n";
    CHECK(imported_calls(table) == R"(
{"op":"name","space":1,"name":"cave"}
{"op":"name","id":1,"name":"\"<b>\\\u000a."}
{"op":"spawn","id":1,"position":[0,0,0]}
{"op":"spawn","id":2,"position":[0,0,0]}
{"op":"name","player":1,"name":"Al"}
{"op":"add_player","player":1}
{"op":"name","id":3,"name":"npc9"}
{"op":"spawn","id":3,"position":[0,0,0],"owner":1,"space":1}
{"op":"name","id":4,"name":"npc10"}
{"op":"spawn","id":4,"position":[0,0,0]}
{"op":"spawn","id":9007199254740993,"position":[0,0,0]}
{"op":"spawn","id":18446744073709551615,"position":[0,0,0]}
{"op":"tick"}
)");
    CHECK(replay(run_import(table).out).out == R"({"step":1,"player":1,"exited":[],"entered":[3]})"
                                               "\n");
    CHECK_THAT(run_import("id,x,y\n0.1,0,0\n0.10,0,0\n", {"--names", "text"}).err, has_text("2 identities"));
    CHECK_THAT(run_import("id,x,y\nab,0,0\naB,0,0\n", {"--names", "exact"}).err, has_text("2 identities"));
    CHECK_THAT(run_import("id,x,y\n#1,0,0\nTotal,0,0\nb,0,0\n", {"--no-comments"}).err, has_text("3 identities"));
    CHECK_THAT(run_import("id,x,y\n# 1,0,0\n", {"--no-comments"}).out, has_text(R"("name":"# 1")"));
}

TEST_CASE("a name in a trace reaches whoever reads the call") {
    formats::TraceReader trace{formats::LineReader::from_text("names", R"({"op":"name","space":4,"name":"cave"})")};
    const auto naming = std::get<formats::Naming>(trace.next().value().action);
    CHECK(std::get<SpaceId>(naming.subject).value == 4);
    CHECK(naming.name == "cave");
    CHECK_THAT(replay(R"({"op":"name","id":1,"player":1,"name":"a"})").err, has_text("exactly one of"));
    CHECK_THAT(replay(R"({"op":"name","name":"a"})").err, has_text("exactly one of"));
}

TEST_CASE("flags set the up axis, the scale and the players") {
    const std::string solid = "id,x,y,z\n1,100,200,300\n", flat = "id,x,y\n1,1,2\n";
    CHECK_THAT(imported_calls(solid), has_text("[100,200,300]"));
    CHECK_THAT(imported_calls(solid, {"--up", "z", "--scale", "0.01"}), has_text("[1,3,2]"));
    CHECK_THAT(imported_calls(solid, {"--up", "x"}), has_text("[200,100,300]"));
    CHECK_THAT(imported_calls(flat), has_text("[1,0,2]"));
    CHECK_THAT(imported_calls(flat, {"--scale", "0.0001"}), has_text("[1e-04,0,2e-04]"));
    CHECK_THAT(imported_calls(flat, {"--up", "y"}), has_text("[1,2,0]"));

    const std::string four = "id,x,y\n5,0,0\n6,0,0\n7,0,0\n8,0,0\n";
    CHECK_THAT(run_import(four).err, has_text("add --players all"));
    CHECK_THAT(run_import(four, {"--players", "all"}).err, has_text("4 players"));
    CHECK(replay(run_import(four, {"--players", "2"}).out).out ==
          R"({"step":1,"player":5,"exited":[],"entered":[5,6,7,8]}
{"step":1,"player":7,"exited":[],"entered":[5,6,7,8]}
)");
    CHECK_THAT(run_import(plain_table, {"--columns", "owner=", "--players", "all"}).err, has_text("2 players"));
    CHECK_THAT(invoke({"import", "--help"}).out, has_text("Examples:"));
}

TEST_CASE("an ambiguous table is refused with the line and the flag") {
    check_refused_tables({
        {plain_rows, {}, "<stdin>:1: no header names the columns id, x and y; --columns"},
        {"title\nwho,x,y\n1,2,3\n", {}, ":2: the header has no id column; --columns id=HEADING"},
        {"id,x,y,X\n1,2,3,4\n", {}, R"(:1: columns 2 ("x") and 4 ("X") could each be x; --columns)"},
        {"id;x;y\n1;2;3\n2;1.234;3\n", {}, R"(:3: x: "1.234" may have decimals or thousands)"},
        {"id,x,y\n1,\"1,234\",3\n", {}, "--decimal point or --decimal comma"},
        {"id;x;y\n1;1.5;3\n2;2,5;3\n", {}, R"(:3: x: expected a number with a decimal point, as on line 2, not "2,5")"},
        {"id,x,y\n1,2,5,3,5\n", {}, ":2: the row has 5 cells for 3 columns"},
        {"id,x,y,owner\n1,1,234.5,3,\n2,0,0,\n", {}, ":2: the row has more commas than others"},
        {"id x y owner layer\n1 2 3 4\n", {}, ":2: the row has 4 cells for 5 columns; between spaces"},
        {"id,x,y\n1,2,3\n1,2,4\n",
         {},
         R"(:3: id 1, from the column "id", has other values on line 2, and no column is the tick)"},
        {plain_table + "1,1,9,9,7\n",
         {},
         "has other values on line 4, for the same tick; --columns id=HEADING picks another id, or --duplicates"},
        {"id,x,y\nBob,2,3\nbob,2,4\n", {}, R"(:3: the id "bob" is nearly "Bob" of line 2; --names loose)"},
        {"id,x,y\n1.23457E+18,2,3\n", {}, ":2: id: \"1.23457E+18\" has lost digits"},
        {"id,x,y\n# 1,2,3\n", {}, ":2: the table has no rows, only comments; --no-comments"},
        {"Run 3 25\n1 2 3\n",
         {"--columns", "id,x,y"},
         ":1: this could be a title, or a row with a name for its id; --skip 1"},
        {"id\tx\ty\n1\t2\t3\n2 4 5\n", {}, ":3: the row has 1 cell for 3 columns; check --delimiter"},
        {"id,x,y\n1.5,2,3\n", {}, "--names text"},
        {"1,2,3\nid,x,y\n2,2,3\n", {}, ":1: this looks like a row, but the header is on line 2; --skip 1"},
        {"time,id,x,y\n01/02/2024,1,2,3\n",
         {},
         R"(:2: tick: "01/02/2024" does not show which part is the day; --dates)"},
        {"time,id,x,y\nnoon,1,2,3\n", {}, ":2: tick: expected a number, or a time such as"},
        {plain_table, {"--players", "all"}, "--players is for tables with no owners"},
    });
}

TEST_CASE("a malformed table, a bad flag and a table past a limit are refused") {
    namespace most = formats::table_limits;
    const std::string header = "id,x,y\n1,2,3\n";
    check_refused_tables({
        {"", {}, "the table has no rows"},
        {"id,x,y\n", {}, "the table has no rows"},
        {header + "2,NaN,3\n", {}, R"(:3: x: expected a number, not "NaN" (--skip-bad-rows)"},
        {header + "2,3\n", {}, ":3: y: expected a number, not an empty cell"},
        {header + ",2,3\n", {}, ":3: id: expected a number or a name"},
        {header + "2,1e13,3\n", {}, ":3: x: expected a number within 1e+12"},
        {header + "2,1e9999,3\n", {}, ":3: x: expected a number within 1e+12"},
        {"1,NaN,3\n2,2,3\n", {"--columns", "id,x,y"}, ":1: x: expected a number"},
        {"id,x,y,layer\n1,2,3,32\n", {}, ":2: layer: expected a whole number from 0 to 31"},
        {header + "\"2,3,4\n", {}, ":3: a quote is never closed"},
        {header + "\"a\"b,3,4\n", {}, ":3: the quoted field"},
        {ascii_as_utf16(ascii_as_utf16(header, false), false), {}, ":1: this is not UTF-8 text; --encoding"},
        {ascii_as_utf16(header, true), {}, ":1: this is not UTF-8 text; --encoding"},
        {header + "Bj\xF6rn,2,3\n", {}, ":3: this is not UTF-8 text; --encoding"},
        {header + "2,3,4,Ren\xE9", {}, ":3: this is not UTF-8 text; --encoding"},
        {"\x1F\x8B\x08", {}, "unpack an archive"},
        {header, {"--encoding", "runes"}, R"(--encoding: unknown encoding "runes")"},
        {"PK\x03\x04 sheet", {}, "save the sheet as CSV"},
        {header, {"--columns", "id,x,y,onwer"}, R"(did you mean "owner"?)"},
        {header, {"--columns", "id,x"}, "the list has no y column"},
        {header, {"--columns", "id,x,y,frame,time"}, "tick is given twice"},
        {header, {"--columns", "owner=by"}, R"(the header has no column "by")"},
        {header, {"--players", "some"}, "expected all or a whole number"},
        {header, {"--step", "1"}, "--step needs a column of times"},
        {header + std::string(most::record_bytes + 1, '1'), {}, ":3: the line is longer than the limit"},
        {header + "2,3,4" + std::string(most::columns, ','), {}, ":3: the row has more than the limit"},
        {header + '"' + std::string(most::record_lines, '\n') + "a\",2,3", {}, ":3: a quote is not closed within"},
        {header + std::string(most::name_bytes + 1, 'a') + ",2,3", {}, ":3: id: expected a name within the limit"},
        {std::string(most::opening_lines, '\n') + header, {}, "within the limit of 1,000 lines"},
    });
}

TEST_CASE("a position in one cell is read as engines print it") {
    const auto with = [](const std::string& cell) { return SavedTable{"id,Location,owner\n1," + cell + ",7\n"}; };
    std::vector<SavedTable> forms;
    for (const std::string cell : {"(1.5, -2.0, 30.0)",
                                   "X=1.500 Y=-2.000 Z=30.000",
                                   "(X=1.5,Y=-2,Z=30)",
                                   "V(X=1.50, Y=-2.00, Z=30.00)",
                                   "Vector3(1.5, -2, 3e1)",
                                   "float3(1.5f, -2f, 30f)",
                                   "<1.5, -2, 30>",
                                   "[ 1.5 -2.  30. ]",
                                   "{X:1.5 Y:-2 Z:30}",
                                   R"({""z"": 30, ""x"": 1.5, ""y"": -2})",
                                   "1.5 -2 30",
                                   "1.5,-2,30",
                                   "1,5;-2;30",
                                   "(1,5, -2,0, 30,0)",
                                   "POINT Z (1.5 -2 30)",
                                   "<Vector (1.5, -2.0, 30.0)>",
                                   "BlockPos{x=1.5, y=-2, z=30}",
                                   "x: 1.5, y: \u22122, z: 30",
                                   "[1.5d, -2.0d, 30.0d]",
                                   "XYZ: 1.5 / -2 / 30",
                                   "Vector3<f32>(1.5, -2, 30)"})
        forms.push_back(with('"' + cell + '"'));
    forms.push_back(with("(1.5, -2.0, 30.0)"));
    forms.push_back(with("X=1.5 Y=-2 Z=30"));
    forms.push_back({"id pos owner\n1 (1.5, -2, 30) 7\n"});
    forms.push_back({"1;(1.5, -2, 30);7\n", {"--columns", "id,position,owner"}});
    forms.push_back({"id,where,owner\n1,1.5 -2 30,7\n", {"--columns", "position=where"}});
    forms.push_back({"id,location,x,y,z,owner\n1,harbour,1.5,-2,30,7\n"});
    check_same_trace("id,x,y,z,owner\n1,1.5,-2,30,7\n", forms);

    CHECK_THAT(imported_calls("id,pos\n1,\"(4, 5)\"\n"), has_text("[4,0,5]"));
    CHECK_THAT(imported_calls("id,pos\n1,\"V(X=4.00, Z=5.00)\"\n"), has_text("[4,0,5]"));
    check_refused_tables(
        {{"id,pos\n1,1 2 3\n2,4 5\n", {}, R"(:3: position: expected three numbers, as in (1, 2, 3), not "4 5")"},
         {"id,pos\n1,1 2\n2,4 5 6\n", {}, ":3: position: expected two numbers"},
         {"id,pos\n1,1 2 3\n2,(1,5,2,5)\n", {}, ":3: position: expected three numbers"},
         {"id,pos\n1,1 2 3\n2,x=1 x=2 y=3\n", {}, ":3: position: expected three numbers"}});
}

TEST_CASE("dates and clocks are read as spreadsheets and logs write them") {
    // The later time comes first, and is 90 seconds after the other.
    using Times = std::vector<std::string>;
    const Times times =
        GENERATE(Times{"01/08/2021 00:00:30", "31/07/2021 23:59"}, Times{"1.8.2021 0:00:30", "31.7.2021 23:59:00"},
                 Times{"8/1/2021 12:00:30 AM", "7/31/2021 11:59:00 PM"}, Times{"8/1/21 0:00:30", "7/31/21 23:59"},
                 Times{"[2021.08.01-00.00.30:250]", "[2021.07.31-23.59.00:250]"},
                 Times{"2021-08-01_00-00-30", "2021-07-31_23-59-00"}, Times{"01-Aug-21 00:00:30", "31-Jul-21 23:59:00"},
                 Times{"August 1, 2021 12:00:30 a.m.", "July 31, 2021 11:59 p.m."},
                 Times{"Sun Aug  1 00:00:30 2021", "Sat Jul 31 23:59:00 2021"},
                 Times{"Sun, 01 Aug 2021 00:00:30 GMT", "Sat, 31 Jul 2021 23:59:00 GMT"},
                 Times{"01/Aug/2021:02:00:30 +0200", "31/Jul/2021:18:59:00 -0500"},
                 Times{"08/01/2021 - 00:00:30", "07/31/2021 - 23:59:00"}, Times{"20210801T000030Z", "20210731T235900Z"},
                 Times{"2021-08-01 00:00:30,5 CEST", "2021-07-31 23:59:00,5 CEST"}, Times{"[10:00:30]", "[09:59:00]"},
                 Times{"1:00:30 PM", "12:59:00 PM"}, Times{"10:00.5", "8:30.5"}, Times{"1.00:00:30", "23:59:00"},
                 Times{"1 days 00:00:30", "0 days 23:59:00"}, Times{"24:00:30", "23:59:00"},
                 Times{"Aug  1 00:00:30", "Jul 31 23:59:00"}, Times{"8/1 00:00:30.250", "7/31 23:59:00.250"},
                 Times{"L 08/01/2021 - 00:00:30:", "L 07/31/2021 - 23:59:00:"},
                 Times{"2021. 8. 1. 0:00:30", "2021. 7. 31. 23:59:00"}, Times{"1/1/00 0:00:30", "12/31/99 23:59"},
                 Times{"2021-08-01 02:00:30 +0200 CEST", "2021-07-31 23:59:00 +0000 UTC"},
                 Times{"2021年8月1日 0:00:30", "2021年7月31日 23:59:00"});
    INFO(times[0]);
    CHECK(imported_calls(track_at(times)) == imported_calls(track_at({"1", "0"})));
    CHECK_THAT(run_import(track_at(times)).err, has_text("a tick for each distinct time, 90 apart"));
}

TEST_CASE("a flag settles the order of day and month") {
    const std::string open = track_at({"03/04/2021", "04/03/2021"});
    check_same_trace(track_at({"1", "0"}),
                     {{open, {"--dates", "dmy"}}, {track_at({"21/03/09", "20/04/10"}), {"--dates", "ymd"}}});
    check_same_trace(track_at({"0", "1"}), {{open, {"--dates", "mdy"}}});
    check_refused_tables(
        {{open, {}, "--dates dmy, --dates mdy or --dates ymd"},
         {track_at({"21/03/09", "20/04/10"}), {}, "--dates"},
         {track_at({"25/03/2021", "03/26/2021"}), {}, ":3: tick: expected a date that exists"},
         {track_at({"25/03/2021"}), {"--dates", "mdy"}, ":2: tick: expected a date that exists"},
         {track_at({"2021-02-29"}), {}, ":2: tick: expected a date that exists"},
         {track_at({"2021-03-01 10:00:00", "10:00:01"}), {}, R"(:3: tick: "10:00:01" is a clock, below a date)"}});
}

TEST_CASE("a clock that passes midnight needs a date or a flag") {
    const std::string night = track_at({"23:58:00", "23:59:30", "0:00:10", "0:02:00"});
    const std::string hour = track_at({"59:58.5", "59:59.5", "00:00.5", "00:01.5"});
    const std::string dated =
        "2021-03-04,23:58:00,1,0,0\n2021-03-04,23:59:30,1,1,0\n2021-03-05,0:00:10,1,2,0\n2021-03-05,23:59:00,1,3,0\n";
    check_same_trace(track_at({"0", "1", "2", "3"}),
                     {{night, {"--midnight", "crossed"}},
                      {hour, {"--midnight", "crossed"}},
                      {track_at({"235958", "235959.5", "000000", "000001"}), {"--midnight", "crossed"}},
                      {track_at({"12/30 9:00", "12/31 23:59", "1/1 0:00", "1/2 0:00"}), {"--midnight", "crossed"}},
                      {track_at({"59:58", "59:59", "00:00", "00:01"}), {"--midnight", "crossed"}},
                      {"Date,Time,id,x,y\n" + dated, {}, R"(tick="Date"+"Time")"},
                      {"tag,uhr,id,x,y\n" + dated, {"--columns", "tick=tag+uhr"}},
                      {track_at({"1:00:00", "9:00:00", "17:00:00", "23:00:00"})}});
    check_same_trace(track_at({"2", "3", "0", "1"}), {{night, {"--midnight", "never"}}});
    check_same_trace(
        "tick,id,x,y\n0,1,0,0\n1,1,1,0\n0,2,2,0\n1,2,3,0\n",
        {{"time,id,x,y\n23:59:59,1,0,0\n0:00:01,1,1,0\n23:59:59,2,2,0\n0:00:01,2,3,0\n", {"--midnight", "crossed"}}});
    check_refused_tables(
        {{night, {}, R"(:4: tick: "0:00:10" is far from the time above it, as if the clock started again at midnight)"},
         {track_at({"Dec 31 23:59:59", "Jan 1 00:00:01"}), {}, "at New Year; --midnight crossed"},
         {hour, {}, "--midnight crossed"},
         {track_at({"235959", "000001"}), {}, R"(:3: tick: "000001" may be a clock past midnight; --midnight crossed)"},
         {track_at({"0:00:10", "23:59:30"}), {}, "--midnight crossed"},
         {track_at({"11:59:59 PM", "12:00:00 AM"}), {}, "--midnight crossed"},
         {track_at({"22:00:00", "11:00:00"}), {}, "--midnight crossed"},
         {track_at({"12:59:59", "1:00:00"}), {"--midnight", "crossed"}, "it needs a date"}});
}

TEST_CASE("a time or an id under another heading is not passed over") {
    const std::string rows = "1,40,5,1,0\n2,41,5,2,0\n3,40,6,3,0\n4,41,6,4,0\n";
    const std::string log = "id,hp,x,y,player_id,timestamp\n1,9,1,0,40,5\n2,9,2,0,41,5\n3,9,3,0,40,6\n4,9,4,0,41,6\n";
    check_same_trace("-,id,tick,x,y\n" + rows,
                     {{log, {"--columns", "id=player_id"}, "2 identities, 0 players, 2 ticks"},
                      {"id,who,server_time,x,y\n" + rows, {"--columns", "id=who,tick=server_time"}}});
    CHECK_THAT(run_import(log, {"--columns", "id=id"}).err, has_text("4 identities, 0 players, 2 ticks"));
    check_same_trace("id,-,-,x,y\n" + rows, {{"id,who,t,x,y\n" + rows, {"--ignore", "T"}},
                                             {"id,who,t,x,y\n" + rows, {"--columns", "tick="}},
                                             {"id,who,hora,x,y\n" + rows, {"--ignore", "hora"}}});
    check_same_trace("id,x,y\n1,1,0\n2,2,0\n3,3,0\n4,4,0\n",
                     {{"id,kind,respawn_time,x,y\n1,elk,5,1,0\n2,elk,5,2,0\n3,boar,6,3,0\n4,boar,6,4,0\n"}});
    check_refused_tables(
        {{log,
          {},
          R"(no id in "id" comes again as "timestamp" goes on, so it may only number the rows; --columns id="player_id")"},
         {"id,who,ServerTimeMs,x,y\n" + rows,
          {},
          R"(:4: the column "ServerTimeMs" changes, and may be the tick; --columns tick=)"},
         {"id,who,t,x,y\n" + rows, {}, R"(--columns tick="t" takes it as that, and --ignore "t")"},
         {"id,quien,hora,x,y\n" + rows, {}, R"(--columns tick="hora")"},
         {"id,hora,x,y\n1,10:00:00,0,0\n2,10:00:01,0,0\n", {}, R"(--columns tick="hora")"}});
}

TEST_CASE("a table without ids is one track, or a thing in each row") {
    const std::string track = "time,x,y\n2021-03-04T05:06:07.0000001Z,0,0\n2021-03-04T05:06:07.0000002Z,1,0\n";
    check_same_trace(track_at({"0", "1"}), {{track, {"--no-id", "track"}},
                                            {"5 0 0\n6 1 0\n", {"--no-id", "track", "--columns", "tick,x,y"}}});
    const std::string kinds = "1,boar,5,6\n2,boar,7,8\n3,elk,9,9\n";
    check_same_trace("id,x,y\n1,5,6\n2,7,8\n3,9,9\n",
                     {{"x,y\n5,6\n7,8\n9,9\n", {"--no-id", "rows"}},
                      {"nr,npc_id,x,y\n" + kinds, {"--no-id", "rows"}},
                      {"spawn_id,npc_id,x,y\n" + kinds, {"--columns", "id=spawn_id"}}});
    check_refused_tables(
        {{track, {}, "--no-id track reads one thing over time, and --no-id rows"},
         {"spawn_id,npc_id,x,y\n" + kinds, {}, R"(1 ("spawn_id") and 2 ("npc_id") could each be id; --columns id=)"},
         {"nr,npc_id,x,y\n" + kinds,
          {},
          R"(from the column "npc_id", has other values on line 2, and no column is the tick; --columns id=)"}});
}

TEST_CASE("a line that reads as a whole row is a row, and a spreadsheet's error is refused") {
    const std::string calls = imported_calls("id,x,y\n#12,1,2\n#remark\n# 5,5,5\nSum,3,4\n");
    CHECK(calls == R"(
{"op":"name","id":1,"name":"#12"}
{"op":"spawn","id":1,"position":[1,0,2]}
{"op":"name","id":2,"name":"Sum"}
{"op":"spawn","id":2,"position":[3,0,4]}
{"op":"tick"}
)");
    CHECK(imported_calls("#12,1,2\nSum,3,4\n", {"--columns", "id,x,y"}) == calls);
    check_same_trace(plain_table, {{plain_table + "#2,1,9,9,7\n", {}, "1 comment"}});
    for (const std::string error : {"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#WERT!", "#NV", "######", "Err:502"}) {
        check_refused_tables({{plain_table + error + ",3,1,1,\n", {}, ":5: tick: expected a number"},
                              {"id,x,y\n1,2,3\n" + error + ",1,1\n", {}, ":3: id: expected a number or a name"},
                              {with_replaced("id,x,y\n@,@,@\n1,2,3\n", "@", error), {}, ":2: id: expected"}});
    }
    check_refused_tables({{"id,x,y\n1,2,3\nSum,,4\n2,2,3\n", {}, ":3: this is no whole row, nor a total at the end"}});
}

TEST_CASE("a column that may be the space is taken or left out by a flag") {
    const std::string rows = "1,fen,0,0\n2,tor,1,0\n";
    for (const std::string heading :
         {"map", "Zone", "instance", "match_id", "RoundNumber", "match_uuid", "server", "Level"}) {
        const std::string table = with_replaced("id,@,x,y\n" + rows, "@", heading);
        check_refused_tables(
            {{table, {}, ":3: the column \"" + heading + "\" changes, and may be the space; --columns space="}});
        check_same_trace("id,space,x,y\n" + rows, {{table, {"--columns", "space=" + heading}}});
        check_same_trace(
            "id,x,y\n1,0,0\n2,1,0\n",
            {{table, {"--ignore", heading}}, {table, {"--columns", "space="}}, {with_replaced(table, "tor", "fen")}});
    }
    check_same_trace("id,x,y\n1,0,0\n2,1,0\n", {{"id,level,x,y\n1,12,0,0\n2,30,1,0\n"}});
    const std::string both = "id,map,instance,x,y\n1,fen,1,0,0\n2,fen,2,0,0\n3,tor,1,0,0\n";
    check_refused_tables({{both, {"--columns", "space=map"}, R"(--columns space="map"+"instance")"}});
    check_same_trace("id,space,x,y\n1,fen/1,0,0\n2,fen/2,0,0\n3,tor/1,0,0\n",
                     {{both, {"--columns", "space=map+instance"}}});
}

TEST_CASE("an anchor column says which things give their owner sight") {
    const std::string table =
        "tick,id,x,y,owner,anchor\n0,1,0,0,7,\n0,2,500,0,7,FALSE\n0,3,501,0,,1\n"
        "1,1,0,0,7,yes\n1,2,500,0,7,true\n1,3,501,0,,1\n";
    CHECK(replay(run_import(table).out).out == R"({"step":1,"player":7,"exited":[],"entered":[1,2]}
{"step":2,"player":7,"exited":[],"entered":[3]}
)");
    check_refused_tables({{"id,x,y,anchor\n1,0,0,maybe\n", {}, ":2: anchor: expected true or false"}});
}

TEST_CASE("a log of changes needs a flag for what follows a thing's last row") {
    const std::string log = "tick,id,x,y\n0,1,0,0\n0,2,5,0\n0,3,6,0\n1,1,1,0\n2,1,2,0\n3,1,3,0\n3,3,7,0\n";
    check_refused_tables({{log, {}, "ids often skip ticks, as in a log of changes; --after-last stay"}});
    const Invocation stayed = run_import(log, {"--after-last", "stay"}),
                     left = run_import(log, {"--after-last", "despawn"});
    CHECK(stayed.out.find("despawn") == std::string::npos);
    CHECK_THAT(stayed.err, has_text("4 ticks, 0 despawns"));
    CHECK_THAT(left.out, has_text("{\"op\":\"tick\"}\n{\"op\":\"despawn\",\"id\":2}\n{\"op\":\"moves\",\"ids\":[1],"
                                  "\"positions\":[[1,0,0]]}"));
    CHECK_THAT(left.err, has_text("4 ticks, 1 despawn before the last"));

    std::string tracked = "tick,id,x,y\n0,3,0,0\n";
    for (int time = 0; time < 10; ++time)
        tracked += std::to_string(time) + ",1,0,0\n" + (time == 5 ? "" : std::to_string(time) + ",2,0,0\n");
    CHECK_THAT(run_import(tracked).err, has_text("10 ticks, 1 despawn"));
}

TEST_CASE("unquoted decimal commas and a column for each thing are refused with their cause") {
    const ImportFlags listed{"--columns", "id,x,y"};
    const std::string reshape = "a table needs one row for each id and tick";
    check_refused_tables({{"1,3,5,4,25\n2,3,4,75\n", listed, ":1: the rows have 5 and 4 cells for 3 columns"},
                          {"1,3,5,4,25\n2,3,5,4,75\n", listed, ":1: the rows have 5 cells for 3 columns"},
                          {"frame,a_x,a_y,b_x,b_y\n1,2,3,4,5\n", {}, reshape},
                          {"t,x1,y1,x2,y2\n1,2,3,4,5\n", {}, reshape},
                          {"time,ballX,ballY,carX,carY\n1,2,3,4,5\n", {}, reshape},
                          {"time,x,y,x,y\n1,2,3,4,5\n", {}, reshape},
                          {"time,red_pos,blue_pos\n1,2 3,4 5\n", {}, reshape}});
    CHECK_THAT(imported_calls("1,3,5,4,25\n", {"--columns", "id,x,y,-,-"}), has_text("[3,0,5]"));
}

TEST_CASE("skipping bad rows is advised only if a good one would be left") {
    CHECK(run_import("id,x,y\n1,a,2\n2,b,2\n").err == "purview: <stdin>:2: x: expected a number, not \"a\"\n");
    CHECK_THAT(run_import("id,x,y\n1,a,2\n2,1,2\n").err,
               has_text(R"(:2: x: expected a number, not "a" (--skip-bad-rows)"));
}

TEST_CASE("a name cannot drive the terminal, in a trace or in a message") {
    const std::string name = "a\xC2\x9B\xC2\x85\xE2\x80\xAE\xE2\x80\xA8\x1B\xE2\x80\xACz";
    const Invocation imported = run_import("id,x,y\n" + name + ",0,0\n");
    CHECK_THAT(imported.out, has_text(R"("name":"a\u009b\u0085\u202e\u2028\u001b\u202cz")"));
    CHECK_THAT(run_import("id,x,y\n1," + name + ",0\n").err, has_text(R"("a\u009b\u0085\u202e\u2028\x1b\u202cz")"));
}

TEST_CASE("a damaged table is refused, or gives a trace that replays without a refusal") {
    const std::string market = market_table(), letters = ",;\t \"\n#-.0e|\xC3";
    std::mt19937 random{11};
    int accepted = 0, refused = 0;
    for (int round = 0; round < 200; ++round) {
        std::string text = market;
        const std::size_t place = random() % text.size();
        text[place] = letters[random() % letters.size()];
        INFO(text);
        try {
            std::ostringstream trace;
            formats::write_table_trace(formats::read_position_table(formats::LineReader::from_text("table", text), {}),
                                       {}, trace);
            CHECK(invoke({"replay", "-", "--threads", "1"}, trace.str()).err.empty());
            ++accepted;
        } catch (const formats::InputError&) {
            ++refused;
        }
    }
    CHECK(accepted > 20);
    CHECK(refused > 20);
}

}  // namespace purview::test
