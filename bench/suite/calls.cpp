// Bursts of one kind of call in a world at rest: what each call costs, and the tick that follows the burst.
#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

/// What one call of a burst is about: ids that the scene does not use, and a place among its identities.
struct Newcomer {
    IdentityId id;
    PlayerId player;
    Vec3 position;
    /// A player of the scene.
    PlayerId resident;
};

using Action = std::function<void(Engine&, const Newcomer&)>;

struct Burst {
    std::string name;
    /// Only `timed` is. A tick comes before and after it, and `after` leaves the world as `before` found it.
    Action before, timed, after;
};

/// As many as the scene has players.
std::vector<Newcomer> newcomers(const Engine& engine) {
    const std::vector<IdentityId> ids = engine.identities().value();
    const std::vector<PlayerId> players = engine.players().value();
    std::mt19937_64 random{1};
    std::vector<Newcomer> made;
    for (std::uint64_t nth = 1; nth <= players.size(); ++nth) {
        made.push_back({.id = {ids.back().value + nth},
                        .player = {players.back().value + nth},
                        .position = engine.describe(ids[random() % ids.size()]).value().position,
                        .resident = players[random() % players.size()]});
    }
    return made;
}

Figures measure(const Suite& suite, const Burst& burst) {
    EngineRun run{suite.medium_world()};
    const std::vector<Newcomer> subjects = newcomers(run.engine());
    const auto for_all = [&](const Action& action) {
        const Stopwatch stopwatch;
        for (const Newcomer& subject : subjects) action(run.engine(), subject);
        return stopwatch.milliseconds();
    };

    std::vector<double> calls, ticks;
    for (std::size_t round = 0; round < suite.repeats(5); ++round) {
        for_all(burst.before);
        run.extra_tick();
        let_workers_sleep();
        calls.push_back(for_all(burst.timed));
        ticks.push_back(run.extra_tick());
        for_all(burst.after);
    }
    return {{"calls", static_cast<double>(subjects.size())},
            {"engine_ms", summarize(calls).mean},
            {"tick_ms", summarize(ticks).mean}};
}

void nothing(Engine& /*engine*/, const Newcomer& /*one*/) {}
void spawn(Engine& engine, const Newcomer& one) { engine.spawn(one.id, {.position = one.position}).check(); }
void despawn(Engine& engine, const Newcomer& one) { engine.despawn(one.id).check(); }
void leave(Engine& engine, const Newcomer& one) { engine.remove_player(one.player, {.despawn_owned = true}).check(); }

void join(Engine& engine, const Newcomer& one) {
    engine.add_player(one.player).check();
    engine.spawn(one.id, {.position = one.position, .owner = one.player}).check();
}

void spawn_and_evaluate(Engine& engine, const Newcomer& one) {
    spawn(engine, one);
    engine.evaluate(one.id).status().check();
}

void evaluate_for_one(Engine& engine, const Newcomer& one) { engine.evaluate(one.id, one.resident).status().check(); }
void sees(Engine& engine, const Newcomer& one) { benchmark::DoNotOptimize(engine.sees(one.resident, one.id)); }

}  // namespace

void add_calls(Suite& suite) {
    for (const Burst& burst : std::vector<Burst>{{"spawn", nothing, spawn, despawn},
                                                 {"despawn", spawn, despawn, nothing},
                                                 {"join", nothing, join, leave},
                                                 {"leave", join, leave, nothing},
                                                 {"spawn-and-evaluate", nothing, spawn_and_evaluate, despawn},
                                                 {"evaluate-for-one", spawn, evaluate_for_one, despawn},
                                                 {"sees", spawn, sees, despawn}}) {
        suite.add("call/" + burst.name, [&suite, burst] { return measure(suite, burst); });
    }
}

}  // namespace purview::bench
