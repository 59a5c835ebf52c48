// A recording never destroys a file.
#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <array>
#include <atomic>
#include <thread>

#include "purview/engine.hpp"
#include "record/names.hpp"
#include "tests/cli/invoke.hpp"
#include "tests/record/folder.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

Engine recording_to(const std::string& path) { return Engine::create({.threads = 1, .record_to = path}).value(); }

void record_spawn(const std::string& path, std::uint64_t id) { recording_to(path).spawn({id}).check(); }

std::string trace_of_spawn(std::uint64_t id) {
    return std::string{record::header_line} + R"({"op":"spawn","id":)" + std::to_string(id) + "}\n";
}

}  // namespace

TEST_CASE("a file that is in the way of a recording is kept under the first free number") {
    const Folder folder;
    folder.write("match.jsonl", "notes");
    folder.write("match.2.jsonl", "more notes");
    record_spawn(folder.path("match.jsonl"), 1);
    record_spawn(folder.path("match.jsonl"), 2);
    CHECK(folder.names().size() == 4);
    CHECK(folder.text("match.1.jsonl") == "notes");
    CHECK(folder.text("match.2.jsonl") == "more notes");
    CHECK(folder.text("match.3.jsonl") == trace_of_spawn(1));
    CHECK(folder.text("match.jsonl") == trace_of_spawn(2));
}

TEST_CASE("run --record keeps the file that is in the way") {
    const Folder folder;
    folder.write("trace", "notes");
    CHECK(invoke({"run", "mob-field", "--scale", "0.001", "--ticks", "1", "--record", folder.path("trace")}).status ==
          0);
    CHECK(folder.text("trace.1") == "notes");
    CHECK(folder.text("trace").starts_with(record::header_line));
}

TEST_CASE("a folder is not moved out of the way of a recording") {
    const Folder folder;
    fs::create_directory(folder.path("match"));
    CHECK(Engine::create({.record_to = folder.path("match")}).code() == StatusCode::io_error);
    CHECK(folder.names() == Names{"match"});
}

#ifndef _WIN32
TEST_CASE("engines that are given one path at once leave a whole recording each") {
    for (int round = 0; round < 40; ++round) {
        const Folder folder;
        if (round % 2 == 1) folder.write("match.jsonl", "");
        std::array<std::thread, 6> servers;
        std::atomic<std::size_t> started = 0, recording = 0;
        const auto meet = [&](std::atomic<std::size_t>& count) {
            for (++count; count < servers.size();) std::this_thread::yield();
        };
        Names expected, found;
        for (std::uint64_t id = 0; id < servers.size(); ++id) {
            expected.insert(trace_of_spawn(id));
            servers.at(id) = std::thread{[&, id] {
                meet(started);
                Engine engine = recording_to(folder.path("match.jsonl"));
                meet(recording);
                engine.spawn({id}).check();
            }};
        }
        for (std::thread& server : servers) server.join();
        for (const std::string& name : folder.names()) found.insert(folder.text(name));
        found.erase("");
        REQUIRE(found == expected);
    }
}

TEST_CASE("a recording takes an empty file, and the next is as private") {
    const Folder folder;
    constexpr fs::perms only_ours = fs::perms::owner_read | fs::perms::owner_write;
    folder.write("match.jsonl", "");
    fs::permissions(folder.path("match.jsonl"), only_ours);
    record_spawn(folder.path("match.jsonl"), 1);
    CHECK(folder.names() == Names{"match.jsonl"});
    record_spawn(folder.path("match.jsonl"), 2);
    CHECK(folder.text("match.1.jsonl") == trace_of_spawn(1));
    CHECK(fs::status(folder.path("match.jsonl")).permissions() == only_ours);
}

TEST_CASE("a recording goes through a link, which stays") {
    const Folder folder;
    fs::create_symlink("match.jsonl", folder.path("latest"));
    record_spawn(folder.path("latest"), 1);
    record_spawn(folder.path("latest"), 2);
    CHECK(fs::is_symlink(folder.path("latest")));
    CHECK(folder.text("match.1.jsonl") == trace_of_spawn(1));
    CHECK(folder.text("match.jsonl") == trace_of_spawn(2));

    fs::create_symlink("loop", folder.path("loop"));
    CHECK(Engine::create({.record_to = folder.path("loop")}).code() == StatusCode::io_error);
}

TEST_CASE("a pipe whose reader quits stops the recording, and not the server") {
    const Folder folder;
    const std::string pipe = folder.path("match.pipe");
    REQUIRE(mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR) == 0);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    REQUIRE(reader >= 0);
    Engine engine = recording_to(pipe);
    CHECK(engine.recording_status().ok());
    close(reader);
    CHECK(engine.tick().status().ok());
    CHECK(engine.recording_status().code() == StatusCode::io_error);
    CHECK(fs::is_fifo(pipe));
}
#endif

}  // namespace purview::test
