// What `run`, `tune` and `scenes` print.
#include <cstdlib>
#include <fstream>
#include <string>
#include <utility>

#include "formats/json_value.hpp"
#include "purview/engine.hpp"
#include "tests/cli/invoke.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

using formats::JsonDocument;
using formats::JsonValue;
using Arguments = std::vector<std::string>;

Arguments small_mmo(const std::string& command, Arguments more) {
    more.insert(more.begin(), {command, "mmo", "--scale", "0.01", "--ticks", "4"});
    return more;
}

std::string digest_of(const Invocation& result) {
    JsonDocument document{"output", JsonDocument::Comments::refused};
    return std::string{document.parse(result.out).at("digest").text()};
}

/// 30 quiet ticks, then 12 in which a crowd comes and goes, then 30 quiet ones.
std::string lobby_and_match() {
    std::string trace = R"({"op":"add_player","player":1})"
                        "\n";
    const auto each = [&](const std::string& op) {
        for (int id = 1; id <= 100; ++id) trace += R"({"op":")" + op + R"(","id":)" + std::to_string(id) + "}\n";
    };
    for (int tick = 1; tick <= 72; ++tick) {
        if (tick > 30 && tick <= 42) each(tick % 2 == 1 ? "spawn" : "despawn");
        trace += "{\"op\":\"tick\"}\n";
    }
    return trace;
}

/// The first and the last tick that `tune` times.
std::pair<std::uint64_t, std::uint64_t> ticks_timed(Arguments arguments, const std::string& input = {}) {
    arguments.insert(arguments.begin(), {"tune", "--json", "--threads", "1", "--seconds", "0.001"});
    const Invocation result = invoke(arguments, input);
    INFO(result.err);
    JsonDocument document{"output", JsonDocument::Comments::refused};
    const JsonValue json = document.parse(result.out);
    return {json.at("from").whole(), json.at("to").whole()};
}

/// Player 1 sees 10, 11 and 30, and player 2 sees 20 and 30. Then 11 goes to player 2, and 30 despawns.
const std::string small_match = R"({"op":"rule_set","name":"near\u009b","rules":[{"type":"distance","distance":10}]}
{"op":"name","player":2,"name":"Bo\u202e"}
{"op":"add_player","player":1}
{"op":"add_player","player":2}
{"op":"spawn","id":10,"owner":1,"rule_set":"near\u009b"}
{"op":"spawn","id":11,"position":[1,0,0],"rule_set":"near\u009b"}
{"op":"spawn","id":20,"position":[100,0,0],"owner":2,"rule_set":"near\u009b"}
{"op":"spawn","id":30}
{"op":"tick"}
{"op":"moves","ids":[11],"positions":[[101,0,0]]}
{"op":"tick"}
{"op":"despawn","id":30}
{"op":"despawn","id":99}
{"op":"tick"}
)";

}  // namespace

TEST_CASE("run reports times, phases, events, memory, the CPU and the digest") {
    const Invocation result = invoke(small_mmo("run", {"--verify"}));
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    for (const std::string part : {"20 players", "First tick", "4 ticks", "mean", "p99", "worst", "resolve", "entered",
                                   "\"skyline\"", "Memory", "CPU", "every delta of 20 players"}) {
        CHECK_THAT(result.out, has_text(part));
    }
    CHECK_THAT(result.out, has_text(digest_of(invoke(small_mmo("run", {"--json"})))));
}

TEST_CASE("run --json keeps the first tick apart, and gives the settings in force") {
    const Invocation result =
        invoke(small_mmo("run", {"--json", "--broadphase", "kdtree", "--cell-size", "48", "--threads", "3"}));
    JsonDocument document{"output", JsonDocument::Comments::refused};
    const JsonValue json = document.parse(result.out);
    CHECK(json.at("config").at("threads").whole() == 3);
    // Fewer are in force on a machine with fewer cores.
    CHECK(json.at("threads").whole() == Engine::create({.threads = 3}).value().stats().threads);
    CHECK(json.at("first_tick").at("ticks").whole() == 1);
    CHECK(json.at("first_tick").at("exited").whole() == 0);
    CHECK(json.at("first_tick").at("entered").whole() > json.at("steady").at("entered").whole());
    CHECK(json.at("steady").at("ticks").whole() == 4);
    CHECK_NOTHROW(json.at("steady").at("serial_milliseconds").number());
    CHECK(json.at("config").at("cell_size").number() == 48);
    CHECK((json.at("indexes").items().at(0).at("broadphase").text() == "kdtree"));
}

TEST_CASE("the seed and the ids change the digest, and the settings do not") {
    const std::string digest = digest_of(invoke(small_mmo("run", {"--json"})));
    CHECK(digest == digest_of(invoke(
                        small_mmo("run", {"--json", "--broadphase", "grid", "--cell-size", "9", "--threads", "1"}))));
    CHECK(digest != digest_of(invoke(small_mmo("run", {"--json", "--seed", "2"}))));
    CHECK(digest != digest_of(invoke(small_mmo("run", {"--json", "--ids", "random"}))));
}

TEST_CASE("progress is drawn on a terminal, and wiped") {
    const Invocation result = invoke(small_mmo("run", {}), "", true);
    CHECK_THAT(result.err, has_text("] setting up"));
    CHECK(result.err.ends_with(" \r"));
    CHECK(result.out.find('\r') == std::string::npos);
}

TEST_CASE("a printed scene runs as the shipped one does") {
    CHECK_THAT(invoke({"scenes"}).out, has_text("open-world"));
    Arguments arguments = small_mmo("run", {"--json"});
    const std::string digest = digest_of(invoke(arguments));
    arguments[1] = "-";
    CHECK(digest_of(invoke(arguments, invoke({"scenes", "mmo"}).out)) == digest);
    arguments[1] = PURVIEW_DATA_DIR "/scenes/mmo.json";
    CHECK(digest_of(invoke(arguments)) == digest);
}

TEST_CASE("tune --json has a row for each setting, and the digest of a run") {
    const Invocation result = invoke(small_mmo("tune", {"--json", "--seconds", "0.001"}));
    CHECK(digest_of(result) == digest_of(invoke(small_mmo("run", {"--json"}))));
    JsonDocument document{"output", JsonDocument::Comments::refused};
    const JsonValue json = document.parse(result.out);
    const auto rows = json.at("settings").items();
    REQUIRE(rows.size() >= 7);
    CHECK((rows.front().at("config").at("broadphase").text() == "auto"));
    CHECK((rows.back().at("config").at("broadphase").text() == "kdtree"));
    for (const JsonValue& row : rows) CHECK(row.at("runs").items().size() >= 2);
    CHECK(json.at("auto_over_fastest").number() >= 1);
}

TEST_CASE("tune takes a trace, and ends with a Config") {
    const Invocation result = invoke({"tune", sample_trace, "--threads", "1"});
    CHECK(result.status == 0);
    for (const std::string part : {"rounds of ticks 2 to 4 ", "kdtree", "##", "fastest",
                                   "\npurview::Config{.threads = 1, .broadphase = purview::Broadphase::"}) {
        CHECK_THAT(result.out, has_text(part));
    }
    CHECK_THAT(result.err, has_text("round 3"));
}

TEST_CASE("tune makes the calls of a trace, and passes over explain") {
    const auto digest_without = [](const std::string& op) {
        std::ifstream file{dungeon_trace};
        std::string trace;
        for (std::string line; std::getline(file, line);) {
            if (!line.starts_with(R"({"op":")" + op + '"')) trace += line + '\n';
        }
        return digest_of(invoke({"tune", "-", "--json", "--seconds", "0.001", "--threads", "1"}, trace));
    };
    const std::string whole = digest_of(invoke({"tune", dungeon_trace, "--json", "--seconds", "0.001"}));
    CHECK(digest_without("explain") == whole);
    for (const std::string op : {"set_paused", "set_budget", "share_vision", "set_space", "evaluate"}) {
        CHECK(digest_without(op) != whole);
    }
}

TEST_CASE("tune times the busiest ticks of a trace, or those that it is told to") {
    using Ticks = std::pair<std::uint64_t, std::uint64_t>;
    const std::string trace = lobby_and_match();
    const auto [from, to] = ticks_timed({"-", "--ticks", "10"}, trace);
    // Which ticks are the busiest depends on the clock, so the tuner's own tests check that, on made-up times.
    CHECK(to == from + 9);
    CHECK_THAT(invoke({"tune", "-", "--ticks", "10", "--seconds", "0.001"}, trace).out,
               has_text("the busiest stretch of 72 ticks"));
    CHECK(ticks_timed({"-", "--from", "5", "--to", "8"}, trace) == Ticks{5, 8});
    CHECK(ticks_timed({"-", "--from", "5", "--ticks", "2"}, trace) == Ticks{5, 6});
    CHECK(ticks_timed({sample_trace, "--from", "3"}) == Ticks{3, 4});
    CHECK(ticks_timed({sample_trace, "--from", "1", "--to", "99"}) == Ticks{2, 4});
    CHECK(ticks_timed({sample_trace, "--to", "1"}) == Ticks{1, 1});
    CHECK(ticks_timed({"mob-field", "--scale", "0.001", "--from", "3", "--to", "4"}) == Ticks{3, 4});
    CHECK_THAT(invoke({"tune", sample_trace, "--from", "5"}).err, has_text("there is no tick 5; the last is 4"));
}

#ifndef _WIN32
TEST_CASE("tune copies a piped trace to TMPDIR, and run needs no copy") {
    const char* const before = std::getenv("TMPDIR");
    const std::string usual = before == nullptr ? "" : before;
    setenv("TMPDIR", PURVIEW_DATA_DIR "/absent", 1);
    const Invocation result = invoke({"tune", "-"}, small_match), streamed = invoke({"run", "-"}, small_match);
    static_cast<void>(before == nullptr ? unsetenv("TMPDIR") : setenv("TMPDIR", usual.c_str(), 1));
    CHECK(streamed.status == 0);
    CHECK(result.status == 1);
    CHECK_THAT(result.err, has_text("cannot keep a copy in " PURVIEW_DATA_DIR "/absent"));
}
#endif

TEST_CASE("run takes a trace, and counts the events of its players and rule sets") {
    const Invocation result = invoke({"run", "-", "--json"}, small_match);
    CHECK(result.err == "purview: the engine refused 1 call; purview replay says why\n");
    JsonDocument document{"output", JsonDocument::Comments::refused};
    const JsonValue json = document.parse(result.out);
    const auto counts = [](const JsonValue& row) {
        return std::pair<int, int>(row.at("entered").whole(), row.at("exited").whole());
    };
    CHECK(counts(json.at("first_tick")) == std::pair{5, 0});
    CHECK(counts(json.at("steady")) == std::pair{1, 3});
    CHECK(json.at("events").whole() == 9);

    const auto players = json.at("players_by_events").items(), rule_sets = json.at("rule_sets_by_events").items();
    REQUIRE(players.size() == 2);
    CHECK(players[0].at("player").whole() == 1);
    CHECK(counts(players[0]) == std::pair{3, 2});
    CHECK(counts(players[1]) == std::pair{3, 1});
    REQUIRE(rule_sets.size() == 2);
    CHECK(std::string{rule_sets[0].at("rule_set").text()} == "near\xC2\x9B");
    CHECK(counts(rule_sets[0]) == std::pair{4, 1});
    CHECK(counts(rule_sets[1]) == std::pair{2, 0});

    const auto worst = json.at("worst_ticks").items();
    REQUIRE(worst.size() == 2);
    CHECK(worst[0].at("milliseconds").number() == json.at("steady").at("milliseconds").at("worst").number());
    for (const JsonValue& one : worst)
        CHECK(counts(one) == (one.at("tick").whole() == 2 ? std::pair{1, 1} : std::pair{0, 2}));
    CHECK_THAT(result.out, has_text(R"("near\u009b")"));
    CHECK(digest_of(result) == digest_of(invoke({"tune", "-", "--json", "--seconds", "0.001"}, small_match)));
}

TEST_CASE("run prints a trace's summary as it does a scene's") {
    const std::string text = invoke({"run", "-"}, small_match).out;
    for (const std::string part : {"<stdin>: 4 identities, 2 players", "2 ticks", "p99", "resolve", "Worst ticks",
                                   R"(2 "Bo\u202e")", R"("near\u009b")", "no rule set", "55.6%", "and not time"}) {
        CHECK_THAT(text, has_text(part));
    }
    CHECK_THAT(invoke({"run", "-", "--ticks", "1"}, small_match).out, has_text("\n1 tick "));
    const std::string cut_off = small_match + "{\"op\":\"name\",\"name\":\"\xE2\x82";
    for (const std::string command : {"run", "tune"})
        CHECK_THAT(invoke({command, "-"}, cut_off).err, has_text(":15: the trace was cut off"));
}

TEST_CASE("tune says when there is little or nothing to tune") {
    const Invocation result = invoke({"tune", "-"}, R"({"op":"tick"})");
    CHECK_THAT(result.out, has_text("rounds of tick 1 "));
    CHECK_THAT(result.out, has_text("Nothing here measures distance"));
    CHECK_THAT(invoke({"tune", "-"}, R"({"op":"add_player","player":1})").err, has_text("has no tick"));
}

}  // namespace purview::test
