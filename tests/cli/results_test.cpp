// What `run`, `tune` and `scenes` print.
#include <fstream>
#include <string>

#include "bench/input/json_value.hpp"
#include "tests/cli/invoke.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

using bench::JsonDocument;
using bench::JsonValue;
using Arguments = std::vector<std::string>;

Arguments small_mmo(const std::string& command, Arguments more) {
    more.insert(more.begin(), {command, "mmo", "--scale", "0.01", "--ticks", "4"});
    return more;
}

std::string digest_of(const Invocation& result) {
    JsonDocument document{"output", JsonDocument::Comments::refused};
    return std::string{document.parse(result.out).at("digest").text()};
}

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
    CHECK(json.at("threads").whole() == 3);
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
    for (const std::string part : {"3 ticks after the first", "kdtree", "##", "fastest",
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

TEST_CASE("tune says when there is little or nothing to tune") {
    const Invocation result = invoke({"tune", "-"}, R"({"op":"tick"})");
    CHECK_THAT(result.out, has_text("its only tick"));
    CHECK_THAT(result.out, has_text("Nothing here measures distance"));
    CHECK_THAT(invoke({"tune", "-"}, R"({"op":"add_player","player":1})").err, has_text("has no tick"));
}

}  // namespace purview::test
