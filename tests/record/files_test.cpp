// What a recording writes, and what becomes of it when the disk fills or the server dies.
#include <algorithm>
#include <stdexcept>

#include "formats/trace/session.hpp"
#include "formats/trace/trace_reader.hpp"
#include "tests/cli/trace_text.hpp"
#include "tests/record/tape.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

const std::string header_line = "{\"format\":\"purview-trace\",\"version\":1}\n";

std::size_t count_of(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

std::string digest_in(const Invocation& result) { return result.out.substr(result.out.rfind("\"digest\""), 28); }

/// It has every kind of JSON value.
void record_short_game(const Tape& tape) {
    Game game{tape.engine()};
    game.spawn(7, {.position = {-1.5F, 1e-9F, 40}, .anchor = false});
    game.tick();
    game.tick_after_move(7, {0, 0, 20});
    game.tick_after_move(7, {0, 0, 60});
}

}  // namespace

TEST_CASE("a recording states its format, and reaches the file at each tick") {
    const Tape tape;
    Engine engine = tape.engine();
    CHECK(tape.text() == header_line);
    engine.spawn({5}, {.position = {0.1F, 2, 3}}).check();
    engine.configure({.threads = 2}).check();
    engine.tick().status().check();
    CHECK(tape.text() == header_line + R"({"op":"spawn","id":5,"position":[0.1,2,3]}
{"op":"configure","threads":2,"broadphase":"auto","cell_size":0}
{"op":"tick"}
)");
    CHECK(engine.config().record_to == tape.path());
    CHECK(engine.recording_status().ok());
    CHECK(Engine::create().value().recording_status().ok());
}

TEST_CASE("a recording tells the origin and space 0 from no place, and a replay does too") {
    const Tape tape, again;
    {
        Engine engine = tape.engine();
        engine.add_player({1}).check();
        engine.spawn({1}).check();
        engine.spawn({2}, {.position = Vec3{}, .parent = IdentityId{1}}).check();
        engine.spawn({3}, {.parent = IdentityId{1}, .space = SpaceId{}}).check();
        engine.set_viewpoint({1}, {4}, {.lends = true}).check();
        engine.remove_player({1}, {.forget = true}).check();
    }
    CHECK(tape.text() == header_line + R"({"op":"add_player","player":1}
{"op":"spawn","id":1}
{"op":"spawn","id":2,"position":[0,0,0],"parent":1}
{"op":"spawn","id":3,"space":0,"parent":1}
{"op":"set_viewpoint","player":1,"viewpoint":4,"position":[0,0,0],"lends":true}
{"op":"remove_player","player":1,"forget":true}
)");
    {
        formats::Session session{{.record_to = again.path()}};
        formats::TraceReader trace{formats::LineReader::open(tape.path())};
        while (const auto call = trace.next()) session.make(*call).status.check();
    }
    CHECK(again.text() == tape.text());
}

TEST_CASE("an engine is refused if its trace cannot be made") {
    const Tape tape;
    const Result<Engine> refused = Engine::create({.record_to = tape.path() + "/no folder/a.jsonl"});
    CHECK(refused.code() == StatusCode::io_error);
    CHECK_THAT(std::string{refused.message()}, has_text("no folder/a.jsonl: No such file"));
    CHECK(Engine::create({.record_to = tape.path() + '\0' + 'x'}).code() == StatusCode::invalid_argument);
    CHECK(!Engine::create({.cell_size = -1, .record_to = tape.path()}).ok());
    CHECK(!std::filesystem::exists(tape.path()));
}

#ifdef __linux__
TEST_CASE("a full disk stops the recording, and not the engine") {
    Game game{Engine::create({.record_to = "/dev/full"}).value()};
    game.use({.rules = {CustomRule{[](PlayerId, IdentityId, bool) { return true; }}}});
    game.spawn(7);
    CHECK(game.tick() == "1: entered [7]");
    CHECK(game.engine.recording_status().code() == StatusCode::io_error);
    CHECK_THAT(std::string{game.engine.recording_status().message()}, has_text("/dev/full has stopped: No space left"));

    const Invocation result = invoke({"run", "mob-field", "--scale", "0.01", "--ticks", "2", "--record", "/dev/full"});
    CHECK(result.status == 1);
    CHECK_THAT(result.out, has_text("Digest"));
    CHECK_THAT(result.err, has_text("No space left"));
}
#endif

TEST_CASE("a trace that is cut at any byte replays its whole lines, and warns once") {
    const Tape tape;
    record_short_game(tape);
    const std::string whole = tape.text();
    REQUIRE(count_of(replay(whole).out, "\n") == 3);
    std::string expected;
    for (std::size_t size = 1; size < whole.size(); ++size) {
        CAPTURE(size);
        const bool is_whole = whole[size] == '\n' || whole[size - 1] == '\n';
        if (whole[size] == '\n') expected = replay(whole.substr(0, size + 1)).out;
        const Invocation result = replay(whole.substr(0, size));
        REQUIRE(result.status == 0);
        REQUIRE(result.out == expected);
        REQUIRE(count_of(result.err, "cut off") == (is_whole ? 0U : 1U));
    }
    CHECK_THAT(replay(whole + std::string(99, '\0')).err, has_text("cut off"));
    CHECK(replay(whole + R"({"op":"ti)" + std::string(99, '\0')).status == 0);
}

TEST_CASE("a tick or an evaluation is in the file while it runs, and a crash inside it is replayed") {
    using Ask = Report (*)(Engine&);
    const Ask ask = GENERATE(
        as<Ask>{}, [](Engine& engine) { return engine.tick(); },
        [](Engine& engine) { return engine.evaluate(IdentityId{7}); },
        [](Engine& engine) { return engine.evaluate_player({1}); });
    const Tape tape;
    std::string left_by_a_crash;
    Engine engine = tape.engine();
    const CustomRule crashing{[&](PlayerId, IdentityId, bool) {
        left_by_a_crash = tape.text();
        return true;
    }};
    engine.add_player({1}).check();
    engine.spawn({7}).check();
    const RuleSetId rule_set = engine.add_rule_set({.rules = {crashing}}).value();
    engine.spawn({8}, {.parent = IdentityId{7}, .rule_set = rule_set}).check();
    ask(engine).status().check();

    const Invocation crashed = replay(left_by_a_crash);
    CHECK(crashed.status == 0);
    CHECK(crashed.out == R"({"step":1,"player":1,"exited":[],"entered":[7]})"
                         "\n");
    CHECK_THAT(crashed.err, has_text(":6: the trace was cut off inside this call"));
    // The engine is still running, so this is what a crash just after the call would leave.
    const Invocation whole = replay(tape.text());
    CHECK(whole.out == R"({"step":1,"player":1,"exited":[],"entered":[7,8]})"
                       "\n");
    CHECK(whole.err.empty());

    for (std::size_t size = left_by_a_crash.size(); size + 1 < tape.text().size(); ++size) {
        const Invocation cut = replay(tape.text().substr(0, size));
        REQUIRE(count_of(cut.out, "\n") == 1);
        REQUIRE(count_of(cut.err, "cut off") == 1);
    }
}

TEST_CASE("without custom rules, an evaluation reaches the file as one line") {
    const Tape tape;
    Engine engine = tape.engine();
    engine.spawn({7}).check();
    engine.evaluate(IdentityId{7}).status().check();
    CHECK(tape.text().ends_with(R"({"op":"evaluate","ids":[7]})"
                                "\n"));
}

TEST_CASE("only a last line without an ending counts as cut off") {
    CHECK(replay(opening + R"({"op":"ti)" + tick).status == 2);
    CHECK(replay(opening + R"({"op":"tick")" + "\n").status == 2);
    CHECK(replay(opening + R"({"op" "tick")").status == 2);
    CHECK(replay(opening + R"({"op":"tock"})").status == 2);
}

TEST_CASE("run, replay and tune make one chain, also from a pipe that was cut off") {
    const Tape tape;
    const Invocation run =
        invoke({"run", "mmo", "--scale", "0.004", "--ticks", "3", "--json", "--record", tape.path()});
    REQUIRE(run.status == 0);
    const Invocation replayed = invoke({"replay", tape.path()});
    CHECK(replayed.err.empty());
    CHECK_THAT(replayed.out, has_text(R"({"step":4,"player":)"));
    const Invocation tuned = invoke({"tune", "-", "--json", "--seconds", "0.001"}, tape.text() + R"({"op":"mo)");
    REQUIRE(tuned.status == 0);
    CHECK(digest_in(tuned) == digest_in(run));
    CHECK(count_of(tuned.err, "cut off") == 1);

    CHECK_THAT(invoke({"run", "mmo", "--record", "-"}).err, has_text("expected a file's name"));
    std::ofstream{tape.path()} << invoke({"scenes", "crowd"}).out;
    CHECK_THAT(invoke({"run", tape.path(), "--record", tape.path()}).err, has_text("would replace the scene"));
}

TEST_CASE("a rule that threw is replayed with the deltas of its tick") {
    const Tape tape;
    {
        Game game{tape.engine()};
        game.use({.rules = {NotRule{CustomRule{[&](PlayerId, IdentityId id, bool) {
                      // Neither is recorded, and neither may wait for the call that asks.
                      if (!game.engine.recording_status().ok() || game.engine.despawn(id).ok()) return true;
                      return id.value == 7 ? throw std::runtime_error{"no"} : false;
                  }}}}});
        game.spawn(7);
        game.spawn(8);
        CHECK(game.engine.tick().status().code() == StatusCode::rule_threw);
        CHECK(game.engine.explain(Game::player, {7}).code() == StatusCode::rule_threw);
    }
    CHECK_THAT(tape.text(), has_text(R"({"op":"answers","rule_set":"1","player":1,"no":[8],"threw":[7]})"));
    CHECK(replay(tape.text()).out == R"({"step":1,"player":1,"exited":[],"entered":[100]}
{"step":2,"player":1,"exited":[],"entered":[8]}
{"step":2,"error":"rule_threw"}
{"refused":"explain","error":"rule_threw"}
)");
}

TEST_CASE("calls that no trace can spell are replayed as the refusals that they were") {
    const Tape tape;
    {
        Engine engine = tape.engine();
        const std::vector<IdentityId> ids{{1}, {2}};
        Rule deep = NeverRule{};
        for (int level = 0; level < 100; ++level) deep = AllOfRule{{deep, deep}};
        static_cast<void>(engine.add_rule_set({.rules = {deep}}));
        static_cast<void>(engine.add_rule_set({.rules = {CustomRule{}}}));
        static_cast<void>(engine.set_positions(ids, std::vector<Vec3>(1)));
        static_cast<void>(engine.set_positions(ids, StridedPositions{}));
        static_cast<void>(engine.spawn({1}));
        static_cast<void>(engine.set_positions(ids, std::vector<Vec3>(2, {2e12F, 0, 0})));
    }
    CHECK(replay(tape.text()).out == R"({"refused":"rule_set","error":"limit_exceeded"}
{"refused":"rule_set","error":"invalid_argument"}
{"refused":"moves","error":"invalid_argument"}
{"refused":"moves","error":"invalid_argument"}
{"refused":"moves","error":"invalid_argument"}
{"refused":"moves","error":"unknown_identity"}
)");
}

TEST_CASE("the forms of a recording are checked like any other") {
    const auto [lines, fault] =
        GENERATE(Case{R"({"op":"moves","ids":[1,2],"positions":[[0,0,0]]})", "expected 2 positions, one for each id"},
                 Case{R"({"op":"move","id":10,"position":["NaN",0,0]})", "expected a number"},
                 Case{R"({"op":"part","seen":[1]})", R"(a part of "seen" came ahead)"},
                 Case{R"({"op":"refused","call":"spawn","error":"out_of_memory"})", "unknown error"},
                 Case{R"({"op":"answers","rule_set":"near","player":1,"yes":[10]})", R"("near" has no custom rule 0)"},
                 Case{R"({"op":"end_answers"})", R"(needs a call with "answers_follow")"},
                 Case{R"({"op":"tick","answers_follow":true})", R"(expected "answers" or "end_answers")"},
                 Case{R"({"op":"redefine_rule_set","name":"far","rules":[]})", R"(no rule set is named "far")"},
                 Case{R"({"op":"configure","threads":5000})", "limit of 1024 threads"});
    CHECK_THAT(replay(opening + lines + tick).err, has_text(fault));
}

}  // namespace purview::test
