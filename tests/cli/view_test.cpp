// The command's side of `view`. tests/viewer reads and uses the pages.
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>

#include "tests/cli/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

/// A folder with one page in it.
class PageFolder {
public:
    PageFolder() {
        std::filesystem::create_directory(folder_);
        std::ofstream{page()} << "the old page";
    }
    PageFolder(const PageFolder&) = delete;
    PageFolder& operator=(const PageFolder&) = delete;
    ~PageFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).string(); }
    [[nodiscard]] std::string page() const { return path("page.html"); }
    [[nodiscard]] auto files() const { return std::distance(std::filesystem::directory_iterator{folder_}, {}); }

    [[nodiscard]] std::string text() const {
        std::ostringstream text;
        text << std::ifstream{page()}.rdbuf();
        return text.str();
    }

private:
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / ("purview-view-" + std::to_string(std::random_device{}()));
};

}  // namespace

TEST_CASE("view replaces its page, and tells of refused calls") {
    const PageFolder folder;
    const Invocation result = invoke({"view", sample_trace, "-o", folder.page()});
    CHECK(result.status == 0);
    CHECK_THAT(result.out, has_text("page.html: 4 ticks"));
    CHECK_THAT(result.err, has_text("1 call refused, the first at " + sample_trace + ":17"));
    CHECK(folder.text().starts_with("<!doctype html>"));
    CHECK(folder.text().ends_with("</html>\n"));
    CHECK(folder.files() == 1);
}

TEST_CASE("view shows a tick on which a custom rule threw") {
    const Invocation result =
        invoke({"view", "-", "-o", "-"}, R"({"op":"rule_set","name":"1","rules":[{"type":"custom"}]}
{"op":"add_player","player":7}
{"op":"spawn","id":40,"rule_set":"1"}
{"op":"answers","rule_set":"1","player":7,"threw":[40]}
{"op":"tick"}
)");
    CHECK(result.status == 0);
    CHECK(result.out.ends_with("</html>\n"));
}

TEST_CASE("a view that fails names the cause, and leaves the old page") {
    struct Failure {
        std::vector<std::string> flags;
        std::string trace, fault;
    };
    const std::string good = opening + tick;
    const Failure failure = GENERATE_COPY(
        Failure{{}, good + "{\"op\":\"tock\"}\n" + tick, "did you mean \"tick\"?"}, Failure{{}, opening, "has no tick"},
        Failure{{"--from", "2"}, good, "--from 2 is past the end; it has 1 tick"},
        Failure{{"--from", "3", "--to", "2"}, good, "--to is before --from"},
        Failure{{"--player", "1,2"}, good, "--player 2 is not present"},
        Failure{{"--player", "Bob"}, good, "--player: expected a player's id"},
        Failure{{"--player", "1", "--players", "2"}, good, "cannot go with --players"},
        Failure{{"--explain", "some"}, good, "--explain: expected all or a whole number"},
        Failure{{"--seed", "2"}, good, "are for scenes"});
    const PageFolder folder;
    std::vector<std::string> arguments{"view", "-", "-o", folder.page()};
    arguments.insert(arguments.end(), failure.flags.begin(), failure.flags.end());
    const Invocation result = invoke(arguments, failure.trace);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has_text(failure.fault));
    CHECK(folder.text() == "the old page");
    CHECK(folder.files() == 1);
}

TEST_CASE("view refuses a place that it cannot or should not write to") {
    const PageFolder folder;
    const Invocation nowhere = invoke({"view", "open-world", "-o", folder.path("missing/page.html")});
    CHECK(nowhere.status == 1);
    CHECK_THAT(nowhere.err, has_text("missing/page.html: cannot write"));
    CHECK_THAT(invoke({"view", folder.page(), "-o", folder.page()}).err, has_text("would replace its own input"));
    CHECK(folder.text() == "the old page");
}

TEST_CASE("a page stops at its size, and says how to see the rest") {
    const Invocation result = invoke(
        {"view", "mob-field", "--scale", "0.01", "--players", "2", "--to", "1000000", "--size", "0.2", "-o", "-"});
    CHECK(result.status == 0);
    CHECK(result.out.size() > 150'000);
    CHECK(result.out.size() < 220'000);
    CHECK_THAT(result.err, has_text("because the page is full. --from "));
}

TEST_CASE("among many players, view keeps those who have something to show") {
    std::string trace = opening;
    for (int player = 2; player < 30; ++player)
        trace += R"({"op":"add_player","player":)" + std::to_string(player) + "}\n";
    trace += R"({"op":"spawn","id":11,"owner":29})" + tick;
    CHECK(invoke({"view", "-", "--players", "2", "-o", "-"}, trace).err ==
          "purview: Players are left out while they have no identity, viewpoint, group or event. --players all keeps "
          "them.\n");
    CHECK(invoke({"view", "-", "--players", "all", "-o", "-"}, trace).err.empty());
}

TEST_CASE("view shows a trace that was cut off, with a warning") {
    const Invocation result = invoke({"view", "-", "-o", "-"}, opening + tick + R"({"op":"mo)");
    CHECK(result.status == 0);
    CHECK_THAT(result.err, has_text("cut off"));
}

TEST_CASE("view reads a trace no further than it shows") {
    const Invocation result = invoke({"view", "-", "--to", "1", "-o", "-"}, opening + tick + tick + "not a call\n");
    CHECK(result.status == 0);
    CHECK(result.err == "purview: Ticks after 1 are left out. --to sets the last.\n");
    CHECK(invoke({"view", "-", "--to", "1", "-o", "-"}, opening + tick).err.empty());
}

}  // namespace purview::test
