// A replay must answer as the recorded engine did.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <thread>
#include <variant>

#include "bench/scene/play.hpp"
#include "bench/scene/random.hpp"
#include "bench/scene/shipped.hpp"
#include "bench/trace/timing.hpp"
#include "tests/bench/every_feature.hpp"
#include "tests/record/tape.hpp"
#include "tests/sequences/author.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

/// What a trace keeps of an answer. A change's value, such as whether a list changed, is not kept.
std::string gist(const Answer& answer, bool has_value) {
    const std::string outcome{to_string(answer.faults.empty() ? StatusCode::ok : answer.faults.front())};
    return outcome + (answer.rule_threw ? " threw " : " ") + (has_value ? answer.value : "");
}

bool has_value(const Command& command) {
    const auto returns_one = []<class Kind>(const Kind& /*call*/) {
        using Returned = decltype(std::declval<Kind>().call(std::declval<Engine&>()));
        return std::same_as<Returned, Report> || std::same_as<Returned, Result<Explanation>> ||
               std::same_as<Returned, Result<std::vector<IdentityId>>> || std::same_as<Returned, Result<CameraFrame>>;
    };
    return std::visit(returns_one, command);
}

struct Replayer {
    std::string make(const formats::Call& call) {
        const auto* refusal = std::get_if<formats::Refusal>(&call.action);
        if (refusal != nullptr && refusal->has_place) return std::string{refusal->status.message()};
        const auto* command = std::get_if<Command>(&call.action);
        return gist(answer(session.make(call)), command != nullptr && has_value(*command));
    }

    /// The gist of each call, but for the entries of batches.
    std::vector<std::string> play(const Tape& tape) {
        std::vector<std::string> gists;
        formats::TraceReader trace{formats::LineReader::open(tape.path())};
        while (const auto call = trace.next()) {
            std::string one = make(*call);
            if (call->op != formats::answers_op && call->op != "moves" && call->op != "set_facings")
                gists.push_back(std::move(one));
        }
        return gists;
    }

    formats::Session session{{.threads = 2}};
};

/// The same from the engine that records.
std::vector<std::string> record_game(Script& script, const Tape& tape, unsigned threads) {
    Engine engine = tape.engine(threads);
    script.weather().day = 0;
    std::vector<std::string> gists;
    for (const auto& call : script.calls()) {
        const Answer given = call->on(engine);
        const Command* const made = call->as_command();
        if (made != nullptr && !std::holds_alternative<command::SetPositions>(*made) &&
            !std::holds_alternative<command::SetFacings>(*made))
            gists.push_back(gist(given, has_value(*made)));
    }
    return gists;
}

std::string digest_of_replay(const Tape& tape, const Config& config) {
    std::optional<std::string> warning;
    const auto to_the_end = [](std::size_t /*done*/) { return true; };
    return bench::time_trace(formats::LineReader::open(tape.path()), config, to_the_end, warning)
        .measurement.digest.text();
}

void check_scene(const bench::Scene& scene) {
    const Tape one, many;
    const std::string digest =
        play(scene, {.config = {.threads = 1, .record_to = one.path()}}).measurement.digest.text();
    CHECK(play(scene, {.config = {.threads = 4, .record_to = many.path()}}).recording.ok());
    CHECK((one.text() == many.text()));
    CHECK(digest_of_replay(one, {.broadphase = Broadphase::kdtree, .cell_size = 11}) == digest);
}

}  // namespace

TEST_CASE("a recorded random game replays with the same deltas, explanations and refusals") {
    std::string traces, outcomes;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        Script script;
        write_game(script, seed,
                   {.ticks = 15,
                    .featured = 0.3,
                    .favoured = {Theme::rules, Theme::evaluate},
                    .features = {Feature::custom_rules, Feature::combining},
                    .random_features = seed % 2 == 0 ? feature_count : 4});
        const Tape tape, other;
        const std::vector<std::string> recorded = record_game(script, tape, 1), replayed = Replayer{}.play(tape);
        REQUIRE(replayed.size() == recorded.size());
        const auto [expected, got] = std::ranges::mismatch(recorded, replayed);
        if (expected != recorded.end())
            FAIL("call " << expected - recorded.begin() << ": " << *expected << " became " << *got);
        record_game(script, other, 3);
        CHECK((tape.text() == other.text()));
        traces += tape.text();
        for (const std::string& one : recorded) outcomes += one;
    }
    // The games must have met what is hard to record.
    for (const char* part : {R"("yes":[)", R"("no":[)", R"("threw":[)", R"("nan")", R"("op":"refused")", "redefine",
                             R"("op":"resend")", R"("pace":[)", R"("traffic":{)"})
        CHECK(traces.find(part) != std::string::npos);
    for (const char* part : {"ok threw", "rule_threw", "unknown_rule_set", "limit_exceeded"})
        CHECK(outcomes.find(part) != std::string::npos);
}

TEST_CASE("each shipped scene records one trace on any number of threads, which replays to its digest") {
    for (const bench::ShippedScene& shipped : bench::shipped_scenes()) {
        CAPTURE(std::string{shipped.name});
        bench::Scene scene = bench::load_scene(std::string{shipped.name});
        scene.ticks = 6;
        check_scene(scaled(scene, 1'500 / static_cast<double>(identity_count(scene))));
    }
    check_scene(every_feature());
}

TEST_CASE("the answers that many workers get are recorded in one order") {
    bench::Scene scene = scene_of(R"("a": {"per_player": 1, "movement": {}}, "b": {"count": 1500, "movement": {}})");
    scene.players = 300;
    scene.ticks = 3;
    scene.rule_sets.at(0).walls.emplace();
    settle(scene);
    check_scene(scene);
}

TEST_CASE("every float comes back to the bit") {
    using Limits = std::numeric_limits<float>;
    std::vector<Vec3> positions{{7.038531e-26F, -0.0F, Limits::denorm_min()},
                                {1e12F, std::nextafter(1e12F, 2e12F), -Limits::max()},
                                {Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()}};
    bench::Random random{1};
    const auto any_float = [&] {
        const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random.word()));
        return std::isnan(number) ? Limits::quiet_NaN() : number;
    };
    while (positions.size() < 10'000) positions.push_back({any_float(), any_float(), any_float()});
    const Tape tape;
    CHECK(!tape.engine().set_positions(std::vector<IdentityId>(positions.size()), positions).ok());

    using Bits = std::array<std::uint32_t, 3>;
    std::vector<Vec3> read;
    formats::TraceReader trace{formats::LineReader::open(tape.path())};
    while (const auto call = trace.next())
        read.push_back(std::get<command::SetPosition>(std::get<Command>(call->action)).position);
    const auto bits = [](Vec3 position) { return std::bit_cast<Bits>(position); };
    CHECK(std::ranges::equal(read, positions, {}, bits, bits));
}

TEST_CASE("lists too long for a line are split, and come back whole") {
    constexpr std::uint64_t count = 9'000;
    const Tape tape;
    std::string expected;
    {
        Engine engine = tape.engine();
        std::vector<PlayerId> players(count);
        std::vector<IdentityId> ids(count);
        const CustomRule odd{[](PlayerId, IdentityId id, bool) { return id.value % 2 == 1; }};
        engine.set_default_rule_set(engine.add_rule_set({.rules = {odd}}).value()).check();
        for (std::uint64_t nth = 0; nth < count; ++nth) {
            engine.add_player(players[nth] = {nth}, {.paused = true}).check();
            engine.spawn(ids[nth] = {nth}).check();
        }
        engine.spawn({count}, {.whitelist = players, .blacklist = {players.begin() + 1, players.end()}}).check();
        engine.add_player({count}, {.seen = ids}).check();
        expected = gist(answer(engine.evaluate(ids, PlayerId{count})), true);
    }
    Replayer replayer;
    CHECK((replayer.play(tape).back() == expected));
    CHECK(replayer.session.engine().visible(PlayerId{count}).size() == count / 2);
    CHECK(replayer.session.engine().whitelist_of({count}).value().size() == count);
    CHECK(replayer.session.engine().blacklist_of({count}).value().size() == count - 1);
    std::size_t longest = 0;
    for (auto lines = formats::LineReader::open(tape.path()); const auto line = lines.next();)
        longest = std::max(longest, line->size());
    CHECK(longest < 45'000);
}

TEST_CASE("long lists of marks and of updates to resend come back whole") {
    const Tape tape;
    std::string expected;
    {
        Engine engine = tape.engine();
        std::vector<IdentityId> ids(4'500);
        std::vector<Update> lost;
        for (std::uint64_t nth = 0; nth < ids.size(); ++nth) {
            engine.spawn(ids[nth] = {nth}).check();
            lost.push_back({{nth}, 0});
        }
        for (const PlayerId player : {PlayerId{1}, PlayerId{2}}) engine.add_player(player).check();
        engine.tick().status().check();
        engine.mark_changed(ids).check();
        engine.resend({2}, lost).check();
        const Report report = engine.tick();
        REQUIRE(report[0].updates.back() == Update{ids.back(), 1});
        REQUIRE(std::ranges::equal(report[1].updates, lost));
        expected = gist(answer(report), true);
    }
    CHECK((Replayer{}.play(tape).back() == expected));
}

TEST_CASE("explanations from many threads at once are each recorded with their own answers") {
    const Tape tape;
    {
        Engine engine = tape.engine();
        const CustomRule odd{[](PlayerId, IdentityId id, bool) { return id.value % 2 == 1; }};
        engine.set_default_rule_set(engine.add_rule_set({.rules = {odd}}).value()).check();
        engine.add_player({1}).check();
        std::array<std::thread, 4> readers;
        for (std::uint64_t id = 0; id < readers.size(); ++id) engine.spawn({id}).check();
        for (std::uint64_t id = 0; id < readers.size(); ++id) {
            readers.at(id) = std::thread{[&engine, id] {
                for (int round = 0; round < 200; ++round) static_cast<void>(engine.explain({1}, {id}));
            }};
        }
        for (std::thread& reader : readers) reader.join();
    }
    Replayer replayer;
    std::size_t right = 0;
    formats::TraceReader trace{formats::LineReader::open(tape.path())};
    while (const auto call = trace.next()) {
        replayer.make(*call);
        if (const auto* question = call->as<command::Explain>())
            right += replayer.session.engine().explain({1}, question->id).value().sees == (question->id.value % 2 == 1);
    }
    CHECK(right == 800);
}

}  // namespace purview::test
