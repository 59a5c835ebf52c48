// `purview import`: what can be read in two ways, the flags that settle it, and what is refused.
#include <random>

#include "formats/table/table_trace.hpp"
#include "formats/trace/trace_reader.hpp"
#include "tests/cli/tables.hpp"

namespace purview::test {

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
