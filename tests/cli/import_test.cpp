// `purview import`: the trace that a table gives, and the forms that give the same one.
#include <random>

#include "formats/table/table_trace.hpp"
#include "formats/trace/trace_reader.hpp"
#include "tests/cli/tables.hpp"

namespace purview::test {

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

}  // namespace purview::test
