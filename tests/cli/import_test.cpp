// `purview import`: the trace that a table gives, the forms that give the same one, and what is refused.
#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "bench/input/input_error.hpp"
#include "cli/import/table_trace.hpp"
#include "cli/trace/trace_reader.hpp"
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
        INFO(bench::printable(form.text));
        CHECK(imported_calls(form.text, form.flags) == expected);
        CHECK_THAT(run_import(form.text, form.flags).err, has_text(form.said));
    }
}

void check_refused_tables(const std::vector<SavedTable>& tables) {
    for (const SavedTable& table : tables) {
        INFO(bench::in_quotes(table.text));
        const Invocation result = run_import(table.text, table.flags);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK_THAT(result.err, has_text(table.said));
        CHECK(std::ranges::count(result.err, '\n') == 1);
    }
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
                                         {"--distance", "12.5", "--dead-zone", "0"});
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
    CHECK_THAT(result.err, has_text("7 rows: 4 identities, 2 players, 3 spaces, 3 ticks"));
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
                      {ascii_as_utf16(plain_table, false)},
                      {ascii_as_utf16(plain_table, true)},
                      {"```\n| tick | id | x | y | owner |\n|---|---|---|---|---|\n|0|1|1234.5|-2|7|\n|0|2|3|.25||\n"
                       "|1|1|8|-2|7|\n```\n"},
                      {'"' + with_replaced(with_replaced(plain_table, ",", "\",\""), "\n", "\"\n\"") + '"'}});
    const std::string market = market_table();
    check_same_trace(market, {{with_replaced(market, "ö", "\xF6"), {}, "Windows-1252, since line 3"},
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
}

TEST_CASE("a name in a trace reaches whoever reads the call") {
    cli::TraceReader trace{bench::LineReader::from_text("names", R"({"op":"name","space":4,"name":"cave"})")};
    const auto naming = std::get<cli::Naming>(trace.next().value().action);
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
        {"id,x,y\n1,2,3\n1,2,4\n", {}, ":3: id 1 has other values on line 2, and no column is the tick; --columns"},
        {plain_table + "1,1,9,9,7\n", {}, ":5: id 1 has other values on line 4, for the same tick; --duplicates"},
        {"id,x,y\nBob,2,3\nbob,2,4\n", {}, R"(:3: the id "bob" is nearly "Bob" of line 2; --names loose)"},
        {"id,x,y\n1.23457E+18,2,3\n", {}, ":2: id: \"1.23457E+18\" has lost digits"},
        {"id,x,y\n#1,2,3\n", {}, ":2: the table has no rows, only comments; --no-comments"},
        {"Run 3 25\n1 2 3\n",
         {"--columns", "id,x,y"},
         ":1: this could be a title, or a row with a name for its id; --skip 1"},
        {"id\tx\ty\n1\t2\t3\n2 4 5\n", {}, ":3: the row has 1 cell for 3 columns; check --delimiter"},
        {"id,x,y\n1.5,2,3\n", {}, "--names text"},
        {"1,2,3\nid,x,y\n2,2,3\n", {}, ":1: this looks like a row, but the header is on line 2; --skip 1"},
        {"time,id,x,y\n01/02/2024,1,2,3\n", {}, ":2: tick: expected a number, or a time such as"},
        {plain_table, {"--players", "all"}, "--players is for tables with no owners"},
    });
}

TEST_CASE("a malformed table, a bad flag and a table past a limit are refused") {
    namespace most = cli::table_limits;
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
        {ascii_as_utf16(ascii_as_utf16(header, false), false), {}, "save it as UTF-8"},
        {"PK\x03\x04 sheet", {}, "save the sheet as CSV"},
        {header, {"--columns", "id,x,y,onwer"}, R"(did you mean "owner"?)"},
        {header, {"--columns", "id,x"}, "y is missing"},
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
            cli::write_table_trace(cli::read_position_table(bench::LineReader::from_text("table", text), {}), {},
                                   trace);
            CHECK(invoke({"replay", "-", "--threads", "1"}, trace.str()).err.empty());
            ++accepted;
        } catch (const bench::InputError&) {
            ++refused;
        }
    }
    CHECK(accepted > 20);
    CHECK(refused > 20);
}

}  // namespace purview::test
