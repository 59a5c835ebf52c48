// The command's side of `view`. tests/viewer reads and uses the pages.
#include <filesystem>
#include <random>

#include "tests/cli/trace_text.hpp"
#include "tests/record/folder.hpp"
#include "tests/support/catch.hpp"
#include "viewer/id_table.hpp"

namespace purview::test {
namespace {

namespace fs = std::filesystem;

/// A folder with one page in it.
class PageFolder : public Folder {
public:
    PageFolder() { write("page.html", old_page_); }

    [[nodiscard]] std::string page() const { return path("page.html"); }
    [[nodiscard]] bool has_old_page() const { return text("page.html") == old_page_; }

private:
    std::string old_page_ = invoke({"view", "-", "-o", "-"}, tick).out;
};

}  // namespace

TEST_CASE("view replaces its page, and tells of refused calls") {
    const PageFolder folder;
    const Invocation result = invoke({"view", sample_trace, "-o", folder.page()});
    CHECK(result.status == 0);
    CHECK_THAT(result.out, has_text("page.html: 4 ticks"));
    CHECK_THAT(result.err, has_text("1 call refused, the first at " + sample_trace + ":17"));
    CHECK(!folder.has_old_page());
    CHECK(folder.text("page.html").starts_with("<!doctype html>"));
    CHECK(folder.text("page.html").ends_with("</html>\n"));
    CHECK(folder.names().size() == 1);
}

TEST_CASE("view replaces what is no page only by force") {
    const Folder folder;
    const std::string precious = GENERATE(opening + tick, std::string{"<!doctype html><title>Purview</title>"});
    folder.write("mine", precious);
    const Invocation refused = invoke({"view", sample_trace, "-o", folder.path("mine")});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, has_text("--force"));
    CHECK(folder.text("mine") == precious);
    CHECK(invoke({"view", folder.path("mine"), "-o", folder.path("mine"), "--force"}).status == 2);
    CHECK(invoke({"view", sample_trace, "-o", folder.path("mine"), "--force"}).status == 0);
    CHECK(folder.text("mine").ends_with("</html>\n"));
    CHECK(folder.names().size() == 1);
}

TEST_CASE("view replaces an empty file, and a page of release 0.1") {
    const Folder folder;
    folder.write("page.html", GENERATE("", R"(<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta
      http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'sha256-a'; script-src 'sha256-b'; base-uri 'none'; form-action 'none'"
    >
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Purview</title>)"));
    CHECK(invoke({"view", sample_trace, "-o", folder.path("page.html")}).status == 0);
    CHECK(folder.text("page.html").ends_with("</html>\n"));
}

#ifndef _WIN32
TEST_CASE("a page keeps its mode, and a link to it stays") {
    const PageFolder folder;
    const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(folder.page(), mode);
    fs::create_symlink("page.html", folder.path("link"));
    CHECK(invoke({"view", sample_trace, "-o", folder.path("link")}).status == 0);
    CHECK(!folder.has_old_page());
    CHECK(fs::is_symlink(folder.path("link")));
    CHECK(fs::status(folder.page()).permissions() == mode);
}
#endif

TEST_CASE("names count towards the size of a page") {
    std::mt19937_64 letters{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): any letters that do not compress will do
    std::string trace = opening;
    for (int id = 100; id < 2'100; ++id) {
        std::string name(1'000, ' ');
        for (char& letter : name) letter = static_cast<char>('a' + (letters() % 26));
        trace += R"({"op":"spawn","id":)" + std::to_string(id) + "}\n";
        trace += R"({"op":"name","id":)" + std::to_string(id) + R"(,"name":")" + name + "\"}\n";
    }
    const Invocation result = invoke({"view", "-", "--size", "0.5", "-o", "-"}, trace + tick);
    CHECK(result.out.size() < 500'000);
    CHECK_THAT(result.err, has_text("Some names are left out"));
}

TEST_CASE("names are let go once their identities have left unshown") {
    std::size_t alive = 0;
    viewer::IdTable table{{.most_bytes = 1'000'000}, [&](std::uint64_t id) { return id == 0 || id == alive; }};
    const std::string name(10'000, 'x');
    table.name(0, name);
    table.name(9'999, name);
    for (alive = 1; alive < 5'000; ++alive) table.name(alive, name);
    const auto has_name = [&](std::uint64_t id) {
        const std::size_t before = table.bytes();
        table.number_of(id);
        return table.bytes() > before + name.size();
    };
    CHECK(!has_name(1));
    CHECK(has_name(0));
    CHECK(has_name(9'999));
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
    CHECK(folder.has_old_page());
    CHECK(folder.names().size() == 1);
}

TEST_CASE("view refuses a place that it cannot or should not write to") {
    const PageFolder folder;
    const Invocation nowhere = invoke({"view", "open-world", "-o", folder.path("missing/page.html")});
    CHECK(nowhere.status == 1);
    CHECK_THAT(nowhere.err, has_text("missing/page.html: cannot write"));
    CHECK_THAT(invoke({"view", folder.page(), "-o", folder.page()}).err, has_text("would replace its own input"));
    CHECK(folder.has_old_page());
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
    const Folder folder;
    const std::string trace = opening + tick + GENERATE(R"({"op":"mo)", "{\"op\":\"name\",\"name\":\"\xC3");
    folder.write("cut.jsonl", trace);
    for (const std::string& input : {std::string{"-"}, folder.path("cut.jsonl")}) {
        const Invocation result = invoke({"view", input, "-o", "-"}, trace);
        CHECK(result.status == 0);
        CHECK_THAT(result.err, has_text("cut off"));
    }
}

TEST_CASE("a long file is read ahead, and its faults keep their lines and their order") {
    std::string trace = opening + tick + R"({"op":"despawn","id":99})" + '\n';
    for (int move = 0; move < 20'000; ++move) trace += "{\"op\":\"move\",\"id\":10,\"position\":[1,0,0]}\n";
    const Folder folder;
    folder.write("long.jsonl", trace + tick + tick + GENERATE("not a call\n", R"({"op":"mo)"));
    const std::string path = folder.path("long.jsonl");
    const Invocation start = invoke({"view", path, "--to", "2", "--threads", "2", "-o", "-"});
    CHECK(start.status == 0);
    CHECK_THAT(start.err, has_text("1 call refused, the first at " + path + ":7"));
    CHECK(start.err.find(":20012") == std::string::npos);
    CHECK_THAT(invoke({"view", path, "--threads", "2", "-o", "-"}).err, has_text(path + ":20012"));
}

TEST_CASE("view reads a trace no further than it shows") {
    const Invocation result = invoke({"view", "-", "--to", "1", "-o", "-"}, opening + tick + tick + "not a call\n");
    CHECK(result.status == 0);
    CHECK(result.err == "purview: Ticks after 1 are left out. --to sets the last.\n");
    CHECK(invoke({"view", "-", "--to", "1", "-o", "-"}, opening + tick).err.empty());
}

}  // namespace purview::test
