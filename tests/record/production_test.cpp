// Recordings that start late, the ring, sinks, compression and names.
#include <filesystem>
#include <stdexcept>
#include <string>

#include "formats/trace/session.hpp"
#include "formats/trace/trace_reader.hpp"
#include "tests/cli/invoke.hpp"
#include "tests/record/folder.hpp"
#include "tests/sequences/author.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

TraceOutput into(std::string& trace) {
    return {.sink = [&trace](std::string_view text) { return !trace.append(text).empty(); }};
}

std::size_t occurrences(std::string_view word, std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) ++count;
    return count;
}

/// Without the numbers of reports, which count from a trace's start, nor explanations, which may name any of equal
/// anchors.
std::string replayed(const std::string& trace) {
    const Invocation run = invoke({"replay", "-"}, trace);
    REQUIRE(run.status == 0);
    std::istringstream lines{run.out};
    std::string kept;
    for (std::string line; std::getline(lines, line);) {
        if (line.find("\"explain\"") == std::string::npos) kept.append(line.substr(line.find(',') + 1)).append("\n");
    }
    return kept;
}

}  // namespace

TEST_CASE("a recording that starts at any call, and the ring, replay as the end of the whole game does") {
    std::string all_traces;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        CAPTURE(seed);
        Script script;
        write_game(script, seed,
                   {.ticks = 12,
                    .featured = 0.3,
                    .features = {Feature::custom_rules},
                    .random_features = 12,
                    .operates = true});
        script.weather().day = 0;
        std::string whole, late, ring;
        Engine first = Engine::create().value(), second = Engine::create().value();
        first.start_recording(into(whole)).check();
        second.set_ring(4).check();
        for (std::size_t nth = 0; nth < script.calls().size(); ++nth) {
            if (nth == script.calls().size() / 3) second.start_recording(into(late)).check();
            for (Engine* engine : {&first, &second}) std::ignore = script.calls()[nth]->on(*engine);
        }
        first.stop_recording().check();
        second.stop_recording().check();
        second.write_ring(into(ring)).check();
        const std::string expected = replayed(whole);
        CHECK(expected.ends_with(replayed(late)));
        CHECK(expected.ends_with(replayed(ring)));
        CHECK(occurrences(R"("op":"tick")", ring) >= 4);
        CHECK(occurrences(R"("op":"tick")", ring) <= 8);
        CHECK(occurrences(R"("op":"tick")", late) > 0);
        all_traces += late;
    }
    for (const char* op : {"spawn_prefab", "import_tree", "import_player", "set_name", "set_rule_set_name", "answers"})
        CHECK(occurrences(op, all_traces) > 0);
}

TEST_CASE_METHOD(Game, "configure starts a recording, with a snapshot that may take many lines") {
    const Folder folder;
    for (std::uint64_t id = 1'000; id < 9'000; ++id) spawn(id, {.position = {99, 0, 0}});
    spawn(7, {.position = {20, 0, 0}});
    tick();
    move(7, {33, 0, 0});
    engine.configure({.record_to = folder.path("a.jsonl")}).check();
    engine.configure({.threads = 1}).check();
    engine.configure(engine.config()).check();
    CHECK(engine.configure({.record_to = folder.path("none/b")}).code() == StatusCode::io_error);
    CHECK(engine.config().record_to == folder.path("a.jsonl"));
    tick_after_move(8'999, {});
    engine.stop_recording().check();
    tick_after_move(8'998, {});
    CHECK(folder.names().size() == 1);
    CHECK(occurrences(R"("op":"part")", folder.text("a.jsonl")) > 1);
    const std::string deltas = invoke({"replay", folder.path("a.jsonl")}).out;
    CHECK(deltas.find("[8999]") != std::string::npos);
    CHECK(occurrences("\"player\"", deltas) == 1);
}

TEST_CASE_METHOD(Game, "a sink that fails stops the recording, and not the engine") {
    bool works = true;
    engine.start_recording({.sink = [&](std::string_view) { return works ? true : throw std::runtime_error{"full"}; }})
        .check();
    works = false;
    spawn(1);
    CHECK(tick() == "1: entered [1]");
    CHECK(engine.recording_status().code() == StatusCode::io_error);
    CHECK(engine.stop_recording().code() == StatusCode::io_error);
    CHECK(engine.recording_status().ok());
    CHECK(engine.start_recording({}).code() == StatusCode::invalid_argument);
    CHECK(engine.start_recording({"a.jsonl.zst"}).code() == StatusCode::invalid_argument);
    std::string trace;
    CHECK(engine.write_ring(into(trace)).code() == StatusCode::invalid_argument);
}

TEST_CASE("the command writes and reads compressed traces, and tells a cut one from a damaged one") {
    const Folder folder;
    const std::string plain = folder.path("a.jsonl"), packed = folder.path("b.jsonl.zst");
    REQUIRE(invoke({"run", "skirmish", "--scale", "0.05", "--ticks", "5", "--record", plain}).status == 0);
    REQUIRE(invoke({"run", "skirmish", "--scale", "0.05", "--ticks", "5", "--record", packed}).status == 0);
    const std::string deltas = invoke({"replay", plain}).out, bytes = folder.text("b.jsonl.zst");
    CHECK(invoke({"replay", packed}).out == deltas);
    CHECK(invoke({"run", packed}).status == 0);
    CHECK(bytes.size() < std::filesystem::file_size(plain) / 2);

    folder.write("b.jsonl.zst", bytes.substr(0, bytes.size() - 50));
    const Invocation cut = invoke({"replay", packed});
    CHECK((cut.status == 0 && !cut.out.empty() && deltas.starts_with(cut.out)));
    CHECK(cut.err.find("cut off") != std::string::npos);
    folder.write("b.jsonl.zst", "{}");
    CHECK(invoke({"replay", packed}).err.find("cannot decompress") != std::string::npos);
}

TEST_CASE_METHOD(Game, "the viewer has the names that a trace's snapshot and its calls give") {
    const Folder folder;
    engine.set_name(player, "Ann").check();
    engine.set_name(nearby, "nearby").check();
    engine.start_recording({folder.path("a.jsonl")}).check();
    spawn(1);
    engine.set_name(IdentityId{1}, "wolf").check();
    tick();
    formats::Session session{{}};
    formats::TraceReader trace{formats::LineReader::open(folder.path("a.jsonl"))};
    std::string names;
    while (const auto call = trace.next()) {
        for (const formats::Naming& naming : session.names_given(*call, session.make(*call))) names += naming.name;
    }
    CHECK(names == "Annwolf");
    CHECK(session.name_of(nearby) == "nearby");
    CHECK(invoke({"view", folder.path("a.jsonl"), "-o", folder.path("a.html")}).status == 0);
}

}  // namespace purview::test
