#include "bench/scene/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <variant>
#include <vector>

#include "bench/scene/game/line_of_sight.hpp"
#include "tests/bench/every_feature.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

using bench::Simulation;
using bench::Step;
using command::Spawn;

template <class Kind>
std::vector<Kind> all(const Step& step) {
    std::vector<Kind> found;
    for (const Command& change : step.changes) {
        if (const auto* one = std::get_if<Kind>(&change)) found.push_back(*one);
    }
    return found;
}

Step whole_set_up(Simulation& simulation) {
    Step whole;
    while (const Step* part = simulation.next_set_up())
        whole.changes.insert(whole.changes.end(), part->changes.begin(), part->changes.end());
    return whole;
}

/// Follows where a simulation's objects are.
struct Tracker {
    explicit Tracker(const bench::Scene& scene) : simulation{scene}, spawns{all<Spawn>(whole_set_up(simulation))} {
        for (const Spawn& spawn : spawns) positions[spawn.id] = spawn.options.position;
    }

    /// How far each mover went.
    std::vector<float> advance() {
        const Step& step = simulation.next_tick();
        std::vector<float> distances;
        for (std::size_t i = 0; i < step.moved.size(); ++i) {
            distances.push_back(distance(positions.at(step.moved[i]), step.positions[i]));
            positions[step.moved[i]] = step.positions[i];
        }
        return distances;
    }

    static float distance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

    Simulation simulation;
    std::vector<Spawn> spawns;
    std::map<IdentityId, Vec3> positions;
};

}  // namespace

TEST_CASE("the features scene has the shares that it states") {
    Simulation simulation{scaled(bench::load_scene("features"), 0.1)};
    const Step set_up = whole_set_up(simulation);
    const auto spawns = all<Spawn>(set_up);
    const auto components = all<command::SpawnComponent>(set_up);
    const auto has_lists = [](const auto& one) {
        return !one.options.whitelist.empty() && !one.options.blacklist.empty();
    };
    CHECK(spawns.size() == 80'000);
    CHECK(components.size() == 20'000);
    CHECK(std::ranges::count_if(spawns, [](const Spawn& one) { return one.options.parent.has_value(); }) == 20'000);
    CHECK(std::ranges::count_if(spawns, [](const Spawn& one) { return one.options.rule_set == RuleSetId{3}; }) == 100);
    CHECK(std::ranges::count_if(spawns, has_lists) + std::ranges::count_if(components, has_lists) == 5'000);

    const Step& tick = simulation.next_tick();
    const auto respawned = static_cast<double>(all<Spawn>(tick).size() + all<command::SpawnComponent>(tick).size());
    CHECK(respawned == Approx(1'000).margin(60));
    CHECK(tick.moved.size() == 80'000);
    CHECK(std::ranges::is_sorted(tick.moved));
}

TEST_CASE("shooter has about 50,000 identities, with a squad in each car and a call for each move") {
    const bench::Scene scene = bench::load_scene("shooter");
    CHECK(scene.players == 200);
    CHECK(static_cast<double>(identity_count(scene)) == Approx(50'000).epsilon(0.05));

    Simulation simulation{scene};
    const Step set_up = whole_set_up(simulation);
    std::map<PlayerId, GroupId> squad_of;
    for (const auto& join : all<command::PlayerJoinGroup>(set_up)) squad_of[join.player] = join.group;
    std::map<IdentityId, std::multiset<GroupId>> cars;
    for (const Spawn& spawn : all<Spawn>(set_up)) {
        if (spawn.options.reveals_ancestors)
            cars[spawn.options.parent.value()].insert(squad_of.at(spawn.options.owner.value()));
    }
    CHECK(all<command::ShareVision>(set_up).size() == 50);
    CHECK(all<command::SetPlayerRangeScale>(set_up).size() == 50);
    CHECK(cars.size() == 10);
    for (const auto& [car, squads] : cars) CHECK(squads.count(*squads.begin()) == 4);
    CHECK(simulation.next_tick().single_moves);
}

TEST_CASE("only the stated owners own any, and unplaced children are given no place and no moves") {
    Simulation simulation{scene_of(R"("a": {"per_player": 1, "owners": {"from": 0.2, "to": 0.5}, "movement": {}},
                                      "b": {"parent": {"population": "a", "per_parent": 2, "unplaced": true}})")};
    std::set<std::uint64_t> owners;
    for (const Spawn& spawn : all<Spawn>(whole_set_up(simulation))) {
        if (spawn.options.owner) owners.insert(spawn.options.owner->value);
        CHECK(spawn.options.position.is_given() == !spawn.options.parent);
        CHECK(spawn.options.space.is_given() == !spawn.options.parent);
    }
    CHECK(owners == std::set<std::uint64_t>{2, 3, 4});
    CHECK(simulation.next_tick().moved.size() == 3);
}

TEST_CASE("wanderers keep their speed and their area, and some teleport") {
    Tracker tracker{scene_of(R"("a": {"count": 1000, "movement": {"share": 0.5, "speed": 2, "teleport": 0.01}})")};
    std::size_t strides = 0, moves = 0;
    for (int tick = 0; tick < 200; ++tick) {
        for (const float distance : tracker.advance()) {
            ++moves;
            strides += std::abs(distance - 2) < 1e-3F ? 1 : 0;
        }
    }
    CHECK(moves == 100'000);
    CHECK(static_cast<double>(moves - strides) == Approx(1'000).margin(150));
    CHECK(std::ranges::all_of(tracker.positions, [](const auto& entry) {
        return std::abs(entry.second.x) <= 102 && std::abs(entry.second.y) <= 2 && std::abs(entry.second.z) <= 102;
    }));
}

TEST_CASE("children move with their parents, and rest with them") {
    Tracker tracker{scene_of(R"("a": {"count": 10, "movement": {"share": 0.5, "speed": 3}},
                                "b": {"parent": {"population": "a", "per_parent": 2, "offset": 1}})")};
    for (int tick = 0; tick < 10; ++tick) CHECK(tracker.advance().size() == 15);
    for (const Spawn& spawn : tracker.spawns) {
        const IdentityId parent = spawn.options.parent.value_or(spawn.id);
        CHECK(Tracker::distance(tracker.positions.at(spawn.id), tracker.positions.at(parent)) < 1.75F);
    }
}

TEST_CASE("a squad stands together, under ids in no order") {
    const Tracker tracker{scene_of(R"("a": {"per_player": 20, "placement": {"clusters": "camps", "squad": 20}})")};
    std::map<PlayerId, Vec3> first_of;
    std::vector<PlayerId> owners;
    for (const Spawn& spawn : tracker.spawns) {
        owners.push_back(spawn.options.owner.value());
        const Vec3 first = first_of.emplace(owners.back(), spawn.options.position).first->second;
        CHECK(Tracker::distance(first, spawn.options.position) < 10);
    }
    CHECK(first_of.size() == 10);
    CHECK_FALSE(std::ranges::is_sorted(owners));
}

TEST_CASE("random ids are distinct, and change nothing else") {
    bench::Scene scene = scene_of(R"("a": {"count": 500})");
    const Tracker dense{scene};
    scene.ids = bench::IdStyle::random;
    const Tracker sparse{scene};
    CHECK(dense.positions.rbegin()->first.value == 499);
    CHECK(sparse.positions.size() == 500);
    CHECK(sparse.positions.begin()->first.value > std::uint64_t{1} << 32U);
    const auto position = [](const Spawn& spawn) { return spawn.options.position; };
    CHECK(std::ranges::equal(dense.spawns, sparse.spawns, {}, position, position));
}

TEST_CASE("a scene can make every kind of change and of evaluation") {
    Simulation simulation{every_feature()};
    std::set<std::size_t> kinds;
    std::set<bool> for_one_player;
    for (const Command& change : whole_set_up(simulation).changes) kinds.insert(change.index());
    for (int tick = 0; tick < 50; ++tick) {
        const Step& step = simulation.next_tick();
        for (const Command& change : step.changes) kinds.insert(change.index());
        for (const Command& one : step.evaluations)
            for_one_player.insert(std::holds_alternative<command::EvaluatePlayer>(one));
    }
    using namespace command;
    const std::vector<Command> all_kinds{AddRuleSet{},
                                         SetDefaultRuleSet{},
                                         SetReportOptions{},
                                         AddPlayer{},
                                         RemovePlayer{},
                                         SetPaused{},
                                         SetBudget{},
                                         SetViewpoint{},
                                         RemoveViewpoint{},
                                         SetPlayerRangeScale{},
                                         SetIdentityRangeScale{},
                                         PlayerJoinGroup{},
                                         PlayerLeaveGroup{},
                                         IdentityJoinGroup{},
                                         IdentityLeaveGroup{},
                                         ShareVision{},
                                         Spawn{},
                                         SpawnComponent{},
                                         Despawn{},
                                         SetParent{},
                                         SetSpace{},
                                         SetPosition{},
                                         Whitelist{},
                                         Unwhitelist{},
                                         Blacklist{},
                                         Unblacklist{},
                                         SetCamera{},
                                         SetVolumes{},
                                         SetReach{},
                                         SetSurface{}};
    for (const Command& kind : all_kinds) {
        CAPTURE(kind.index());
        CHECK(kinds.contains(kind.index()));
    }
    CHECK(for_one_player.size() == 2);
}

TEST_CASE("each space has the stated players, teams and objects") {
    Simulation simulation{scaled(bench::load_scene("moba"), 0.01)};
    const Step set_up = whole_set_up(simulation);
    std::map<SpaceId, int> objects;
    std::map<PlayerId, std::set<SpaceId>> spaces_of;
    for (const Spawn& spawn : all<Spawn>(set_up)) {
        ++objects[spawn.options.space];
        if (spawn.options.owner) spaces_of[*spawn.options.owner].insert(spawn.options.space);
    }
    CHECK(objects.size() == 5);
    for (const auto& [space, count] : objects) CHECK(count == 164);

    std::map<GroupId, std::multiset<SpaceId>> teams;
    for (const auto& join : all<command::PlayerJoinGroup>(set_up))
        teams[join.group].insert(spaces_of[join.player].begin(), spaces_of[join.player].end());
    CHECK(teams.size() == 10);
    CHECK(all<command::ShareVision>(set_up).size() == 10);
    for (const auto& [team, spaces] : teams) {
        CHECK(spaces.size() == 5);
        CHECK(*spaces.begin() == *spaces.rbegin());
    }
}

TEST_CASE("late players arrive evenly with what they own, and resume after loading") {
    bench::Scene scene = scene_of(R"("a": {"per_player": 2})");
    scene.sessions = {.late = 0.6, .arrival_ticks = 3, .loading_ticks = 2};
    Simulation simulation{scene};
    CHECK(all<Spawn>(whole_set_up(simulation)).size() == 8);
    for (int tick = 1; tick <= 6; ++tick) {
        const Step& step = simulation.next_tick();
        const auto joins = all<command::AddPlayer>(step);
        CHECK(std::ranges::count_if(joins, [](const auto& join) { return join.options.paused; }) ==
              (tick <= 3 ? 2 : 0));
        CHECK(all<Spawn>(step).size() == 2 * joins.size());
        CHECK(all<command::SetPaused>(step).size() == (tick >= 3 && tick <= 5 ? 2 : 0));
    }
}

TEST_CASE("followers are left for the engine to move, and survivors are attached again") {
    Tracker tracker{scene_of(R"("a": {"count": 10, "movement": {}, "churn": 0.2},
        "b": {"parent": {"population": "a", "per_parent": 3, "follows_parent": true, "survives_parent": true}})")};
    const Step& step = tracker.simulation.next_tick();
    CHECK(step.moved.size() == 10);
    CHECK(all<Spawn>(step).size() == 2);
    CHECK(all<command::SetParent>(step).size() == 6);
}

TEST_CASE("walls block their share of the lines that cross one tile") {
    const bench::Walls walls{.tile = 4, .share = 0.25};
    int blocked = 0;
    for (int row = -1'000; row < 1'000; ++row) {
        const auto z = static_cast<float>(4 * row + 2);
        blocked += is_clear(walls, {2, 0, z}, {10, 0, z}) ? 0 : 1;
    }
    CHECK(blocked == Approx(500).margin(60));
    CHECK(bench::is_clear({.tile = 4, .share = 1}, {0.5F, 0, 2}, {7.5F, 0, 2}));
}

}  // namespace purview::test
