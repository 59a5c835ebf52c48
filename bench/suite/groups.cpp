// What shared vision and changes to groups cost.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

// Shared vision

constexpr std::size_t anchors_a_team = 5;

/// Each five avatars become the anchors of one team. Its members own them in turn, and any beyond five own none.
void form_teams(EngineRun& run, std::size_t members) {
    Engine& engine = run.engine();
    const std::vector<PlayerId> players = engine.players().value();
    std::uint64_t next_player = players.back().value + 1;
    for (std::size_t first = 0; first + anchors_a_team <= players.size(); first += anchors_a_team) {
        std::vector<PlayerId> team(members);
        for (PlayerId& member : team) {
            member = {next_player++};
            engine.add_player(member).check();
            engine.join_group({first}, member).check();
        }
        engine.share_vision({first}, true).check();
        for (std::size_t nth = 0; nth < anchors_a_team; ++nth) {
            engine.set_owner(engine.owned_by(players[first + nth]).value().at(0), team[nth % members]).check();
            engine.remove_player(players[first + nth]).check();
        }
    }
    run.extra_tick();
}

Figures measure_vision(const Suite& suite, const Scene& scene, std::size_t members) {
    EngineRun team{scene}, alone{scene};
    form_teams(team, members);
    form_teams(alone, 1);
    return race(suite, team, alone);
}

// Group changes

/// A world at rest, in which each player sees a group of a hundred identities.
Scene in_groups(Scene scene) {
    scene.rule_sets.at(0).rule_set = {.rules = {SameGroupRule{}}};
    scene.groups = {{.count = scene.players, .first = {1}}};
    for (Population& population : scene.populations) {
        population.groups = 0;
        population.movement.share = 0;
    }
    return scene;
}

/// The mean of a call and the tick after it, as the outsider joins and leaves by turns.
double time_changes(const Suite& suite, Engine& engine, GroupId group, auto outsider, std::size_t pairs) {
    std::vector<double> times(2 * suite.repeats(40));
    for (std::size_t round = 0; round < times.size(); ++round) {
        let_workers_sleep();
        const Stopwatch stopwatch;
        (round % 2 == 0 ? engine.join_group(group, outsider) : engine.leave_group(group, outsider)).check();
        const Report report = engine.tick();
        times[round] = stopwatch.milliseconds();

        std::size_t events = 0;
        for (const PlayerDelta& delta : report) events += delta.entered.size() + delta.exited.size();
        if (events != pairs) throw std::runtime_error{"a group change did not affect the pairs that it should"};
    }
    return summarize(times).mean;
}

/// The group has `size` players and as many identities, so one more of either affects `size` pairs.
Figures measure_group_change(const Suite& suite, const Scene& scene, std::size_t size) {
    EngineRun run{in_groups(scene)};
    Engine& engine = run.engine();
    const GroupId group{0};
    const auto add_player = [&](std::uint64_t nth) {
        engine.add_player({scene.players + nth}).check();
        return PlayerId{scene.players + nth};
    };
    const std::uint64_t identities = identity_count(scene);
    for (std::size_t nth = 0; nth < size; ++nth) {
        engine.join_group(group, add_player(nth)).check();
        engine.join_group(group, IdentityId{identities * nth / size}).check();
    }
    const PlayerId player = add_player(size);
    run.extra_tick();
    return {{"identities", static_cast<double>(identities)},
            {"pairs", static_cast<double>(size)},
            {"engine_ms", time_changes(suite, engine, group, player, size)},
            {"identity_ms", time_changes(suite, engine, group, IdentityId{identities - 1}, size)}};
}

}  // namespace

void add_groups(Suite& suite) {
    for (const std::size_t members : {5, 20}) {
        suite.add("feature/team-of-" + std::to_string(members),
                  [&suite, members] { return measure_vision(suite, suite.medium_world(), members); });
    }
    for (const bool large_world : {false, true}) {
        for (const bool large_group : {false, true}) {
            const std::string name =
                std::string{large_world ? "large" : "small"} + "-world/" + (large_group ? "large" : "small");
            suite.add("group/" + name, [&suite, large_world, large_group] {
                const std::size_t players = suite.scene("open-world").players;
                return measure_group_change(suite, suite.scene("open-world", large_world ? 1 : 0.1),
                                            std::max<std::size_t>(players / (large_group ? 10 : 100), 1));
            });
        }
    }
}

}  // namespace purview::bench
