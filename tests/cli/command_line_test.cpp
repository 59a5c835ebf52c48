#include <algorithm>
#include <utility>

#include "cli/output/table.hpp"
#include "formats/figures.hpp"
#include "purview/engine.hpp"
#include "tests/cli/invoke.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

using Arguments = std::vector<std::string>;

TEST_CASE("help has examples, and goes to standard output") {
    const Arguments arguments = GENERATE(Arguments{"--help"}, Arguments{"run", "--help"}, Arguments{"replay", "-h"},
                                         Arguments{"tune", "--help"}, Arguments{"scenes", "--help"});
    const Invocation result = invoke(arguments);
    CHECK(result.status == 0);
    CHECK_THAT(result.out, has_text("Examples:"));
    CHECK(result.err.empty());
}

TEST_CASE("the version is the library's") {
    CHECK(invoke({"--version"}).out == "purview " + std::string{version()} + "\n");
}

TEST_CASE("a bad flag or file gets one line and status 2") {
    using Case = std::pair<Arguments, std::string>;
    const auto [arguments, fault] = GENERATE(
        Case{{}, "a command is required"}, Case{{"rnu", "mmo"}, R"(unknown command "rnu"; did you mean "run"?)"},
        Case{{"run"}, "SCENE_OR_TRACE is required"}, Case{{"run", "mmo", "crowd"}, R"(unexpected argument "crowd")"},
        Case{{"run", "--tiks", "5", "mmo"}, R"(unknown flag "--tiks"; did you mean "--ticks"?)"},
        Case{{"run", "mmo", "--ticks"}, "--ticks"},
        Case{{"run", "mmo", "--ticks", "0"}, R"(--ticks: expected a whole number from 1 to 100000000, not "0")"},
        Case{{"run", "mmo", "--seed=-1"}, "--seed: expected a whole number"},
        Case{{"run", "mmo", "--seed", "18446744073709551616"}, "--seed: expected a whole number"},
        Case{{"run", "mmo", "--threads", "1.5"}, "--threads: expected a whole number"},
        Case{{"run", "mmo", "--scale", "1000"}, "identities are more than the limit"},
        Case{{"replay", "-", "--cell-size", "nan"}, "--cell-size: expected a number"},
        Case{{"replay", "-", "--broadphase", "octree"}, R"(expected auto|grid|kdtree, not "octree")"},
        Case{{"replay", "no\nsuch.jsonl"}, R"(no\x0asuch.jsonl: cannot open)"},
        Case{{"replay", PURVIEW_DATA_DIR}, "is a directory"}, Case{{"run", "absent.json"}, "absent.json: cannot open"},
        Case{{"run", sample_trace, "--verify"}, "--verify is for scenes"},
        Case{{"run", sample_trace, "--scale", "2"}, "are for scenes"},
        Case{{"tune", sample_trace, "--from", "3", "--to", "2"}, "before --from"},
        Case{{"tune", sample_trace, "--to", "3", "--ticks", "2"}, "give one"},
        Case{{"tune", sample_trace, "--seed", "2"}, "are for scenes"},
        Case{{"scenes", "town"}, R"(did you mean "towns"?)"});
    const Invocation result = invoke(arguments);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, has_text(fault));
    CHECK(std::ranges::count(result.err, '\n') == 1);
}

TEST_CASE("a failed write is an error") {
    const Arguments arguments =
        GENERATE(Arguments{"--version"}, Arguments{"scenes"}, Arguments{"replay", sample_trace});
    std::ostream unwritable{nullptr};
    std::ostringstream err;
    CHECK(cli::run_command_line(arguments, {unwritable, err}) == 1);
    CHECK_THAT(err.str(), has_text("cannot write to standard output"));
}

TEST_CASE("numbers and columns are laid out for reading") {
    CHECK(formats::grouped(999) == "999");
    CHECK(formats::grouped(1'234'567.6) == "1,234,568");
    CHECK(formats::figure(0.012345) == "0.0123");
    CHECK(formats::figure(12.345) == "12.3");
    CHECK(formats::counted(1, "tick") == "1 tick");
    cli::Table table{"<>"};
    table.add({"a", "100"});
    table.add({"long", "1"});
    table.add({"b"});
    std::ostringstream text;
    text << table;
    CHECK(text.str() == "a     100\nlong    1\nb\n");
}

}  // namespace purview::test
