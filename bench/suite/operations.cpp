// What a server pays for snapshots, and for running many small engines.
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

Figures measure_snapshots(const Suite& suite) {
    EngineRun run{suite.scene("open-world")};
    std::vector<double> saves, loads, ticks;
    std::vector<std::byte> snapshot;
    for (std::size_t round = 0; round < suite.repeats(3); ++round) {
        Engine other = Engine::create().value();
        const Stopwatch saving;
        snapshot = run.engine().save().value();
        saves.push_back(saving.milliseconds());
        const Stopwatch loading;
        other.load(snapshot).check();
        loads.push_back(loading.milliseconds());
        const Stopwatch ticking;
        other.tick().status().check();
        ticks.push_back(ticking.milliseconds());
    }
    return {{"engine_ms", summarize(saves).mean},
            {"load_ms", summarize(loads).mean},
            {"tick_ms", summarize(ticks).mean},
            {"bytes", static_cast<double>(snapshot.size())}};
}

/// Matches of 200 identities, 10 of them avatars, that all move on each tick. Each match has a space of its own.
Figures play_matches(std::size_t engine_count, std::size_t matches_each) {
    constexpr std::uint64_t identities = 200, players = 10, ticks = 10;
    std::mt19937 random{1};
    const auto anywhere = [&] {
        return Vec3{static_cast<float>(random() % 200), 0, static_cast<float>(random() % 200)};
    };
    std::vector<IdentityId> ids(matches_each * identities);
    std::vector<Vec3> positions(ids.size());
    double bytes = 0;
    const Stopwatch stopwatch;
    for (std::size_t made = 0; made < engine_count; ++made) {
        Engine engine = Engine::create().value();
        engine.set_default_rule_set(engine.add_rule_set({.rules = {DistanceRule{}}}).value()).check();
        for (std::uint64_t id = 0; id < ids.size(); ++id) {
            const auto owner = id % identities < players ? std::optional{PlayerId{id}} : std::nullopt;
            if (owner) engine.add_player(*owner).check();
            engine
                .spawn(ids[id] = {id},
                       {.position = positions[id] = anywhere(), .owner = owner, .space = {id / identities}})
                .check();
        }
        for (std::uint64_t tick = 0; tick < ticks; ++tick) {
            for (Vec3& position : positions) position.x += static_cast<float>(random() % 3) - 1;
            engine.set_positions(ids, positions).check();
            engine.tick().status().check();
        }
        bytes += static_cast<double>(engine.stats().memory_bytes);
    }
    return {{"bytes", bytes}, {"engine_ms", stopwatch.milliseconds()}};
}

}  // namespace

void add_operations(Suite& suite) {
    suite.add("snapshot", [&suite] { return measure_snapshots(suite); });
    suite.add("small-engines", [&suite] {
        const std::size_t matches = suite.repeats(500);
        Figures figures = play_matches(matches, 1);
        figures["plain_bytes"] = play_matches(1, matches).at("bytes");
        return figures;
    });
}

}  // namespace purview::bench
