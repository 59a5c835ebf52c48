// What a game lends the engine, the memory cap, and what `Stats` says of costs.
#include <algorithm>
#include <atomic>
#include <cstdint>
#include <new>
#include <string>
#include <vector>

#include "tests/record/folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

/// The game's allocator.
struct Heap {
    std::atomic<std::size_t> bytes = 0;
    /// Exact on one thread.
    std::atomic<std::size_t> peak = 0;
    bool is_full = false;

    Allocator allocator() {
        return {[](void* self, std::size_t size, std::size_t alignment) -> void* {
                    if (static_cast<Heap*>(self)->is_full) return nullptr;
                    Heap& heap = *static_cast<Heap*>(self);
                    heap.peak = std::max(heap.peak.load(), heap.bytes += size);
                    return operator new(size, std::align_val_t{alignment});
                },
                [](void* self, void* block, std::size_t size, std::size_t alignment) {
                    static_cast<Heap*>(self)->bytes -= size;
                    operator delete(block, std::align_val_t{alignment});
                },
                this};
    }
};

Vec3 spot(std::uint64_t id, float spacing) {
    const std::uint64_t column = id % 300, row = id / 300;
    return {spacing * static_cast<float>(column), 0, spacing * static_cast<float>(row)};
}

std::string crowd_tick(Game& game) {
    for (std::uint64_t id = 200; id < 600; ++id) game.join({id}, {id}, spot(id, 5));
    return game.tick();
}

/// Spawns in bursts, with a tick after each, until the cap lets nothing more in. Returns the ids.
std::vector<IdentityId> fill_to_cap(Engine& engine, float spacing, std::uint64_t ids_a_player) {
    engine.set_default_rule_set(engine.add_rule_set({.rules = {DistanceRule{}}}).value()).check();
    std::vector<IdentityId> ids;
    const auto add_one = [&] {
        const std::uint64_t id = ids.size();
        const auto owner = id % ids_a_player == 0 ? std::optional{PlayerId{id}} : std::nullopt;
        if (owner && !engine.contains(*owner) && !engine.add_player(*owner).ok()) return false;
        return engine.spawn({id}, {.position = spot(id, spacing), .owner = owner}).ok();
    };
    while (add_one()) {
        do {
            ids.push_back({ids.size()});
        } while (add_one());
        engine.tick().status().check();
    }
    return ids;
}

/// Matches of 200 moving identities, of which 10 are avatars. Each has a space of its own.
std::size_t bytes_of_matches(std::uint64_t matches) {
    Game game{Engine::create({.threads = 1}).value()};
    for (std::uint64_t id = 0; id < 200 * matches; ++id) {
        const auto owner = id % 20 == 0 ? std::optional{PlayerId{id + 2}} : std::nullopt;
        if (owner) game.engine.add_player(*owner).check();
        game.spawn(id + 101, {.owner = owner, .space = {id / 200}});
    }
    for (std::uint64_t tick = 0; tick < 10; ++tick) {
        for (std::uint64_t id = 0; id < 200 * matches; ++id)
            game.move(id + 101, {static_cast<float>((id % 15 * 8) + tick), 0, static_cast<float>((id % 200) >> 1U)});
        game.engine.tick().status().check();
    }
    return game.engine.stats().memory_bytes;
}

}  // namespace

TEST_CASE("the game's job system may run the jobs in any order") {
    std::size_t jobs = 0;
    const JobSystem backwards{
        [](void* count_so_far, std::uint32_t count, void (*job)(void*, std::uint32_t), void* data) {
            *static_cast<std::size_t*>(count_so_far) += count;
            while (count > 0) job(data, --count);
        },
        &jobs};
    Game lent{Engine::create({.threads = 5, .jobs = backwards}).value()}, alone{Engine::create({.threads = 1}).value()};
    CHECK(crowd_tick(lent) == crowd_tick(alone));
    CHECK(jobs >= 5);
    CHECK(lent.engine.stats().threads == 5);
}

TEST_CASE("the game's allocator holds the engine's memory, and gets all of it back") {
    Heap heap, other;
    {
        Game game{Engine::create({.allocator = heap.allocator()}).value()};
        crowd_tick(game);
        game.engine.load(game.engine.save().value()).check();
        game.engine.configure({.threads = 1}).check();
        game.tick();
        CHECK(heap.bytes > game.engine.stats().memory_bytes / 10 * 9);
        CHECK(game.engine.configure({.allocator = other.allocator()}).code() == StatusCode::invalid_argument);
    }
    CHECK(heap.bytes == 0);
    CHECK(Engine::create({.allocator = {heap.allocator().allocate}}).code() == StatusCode::invalid_argument);
}

TEST_CASE("a query that finds no memory fails alone") {
    Heap heap;
    Game game{Engine::create({.threads = 1, .allocator = heap.allocator()}).value()};
    constexpr std::uint64_t count = 60'000;
    for (std::uint64_t id = 1'000; id < 1'000 + count; ++id) game.spawn(id, {.position = spot(id, 5), .space = {1}});
    game.tick();
    for (std::uint64_t id = 1'000; id < 1'000 + count; ++id) game.move(id, spot(id, -7));
    heap.is_full = true;
    CHECK(game.engine.within_sphere({}, 1e5F, {{1}}).code() == StatusCode::out_of_memory);
    heap.is_full = false;
    CHECK(game.engine.within_box({-1e5F, 0, -1e5F}, {0, 0, 0}, {{1}}).value().size() == count);
    CHECK(game.tick() == no_change);
}

TEST_CASE("under a memory cap, growth is refused and the engine goes on") {
    constexpr std::size_t cap = 4'000'000;
    const float spacing = GENERATE(3.0F, 500.0F);
    const std::uint64_t between_ticks = GENERATE(200, 1'000'000);
    CAPTURE(spacing, between_ticks);
    Game game{Engine::create({.threads = 1, .memory_cap = cap}).value()};
    std::uint64_t next = 1'000;
    for (std::uint64_t spawned = 1; spawned > 0;) {
        Status status;
        for (spawned = 0;
             spawned < between_ticks && (status = game.engine.spawn({next}, {.position = spot(next, spacing)})).ok();
             ++next)
            ++spawned;
        REQUIRE((status.ok() || status.code() == StatusCode::over_memory_cap));
        game.engine.tick().status().check();
        REQUIRE(game.engine.stats().memory_bytes <= cap);
    }
    CHECK(game.engine.stats().memory_bytes > cap / 2);
    CHECK(!game.engine.contains(IdentityId{next}));
    game.tick_after_move(1'001, {1, 0, 0});
    CHECK(game.engine.sees(Game::player, {1'001}));
    CHECK(game.engine.blacklist({1'000}, Game::player).value());

    Engine restarted = Engine::create({.memory_cap = cap}).value();
    CHECK(restarted.load(game.engine.save().value()).ok());
    CHECK(Engine::create({.memory_cap = cap / 20}).value().load(game.engine.save().value()).code() ==
          StatusCode::over_memory_cap);

    for (std::uint64_t id = 1'000; id < next; id += 3) game.despawn(id);
    game.tick();
    CHECK(game.engine.spawn({next}).ok());
}

TEST_CASE("a full engine has kept room for ticks on which everything moves or is despawned") {
    constexpr std::size_t cap = 8'000'000;
    const float spacing = GENERATE(3.0F, 500.0F);
    const std::uint64_t ids_a_player = GENERATE(2, 20, 1'000);
    CAPTURE(spacing, ids_a_player);
    Heap heap;
    Engine engine = Engine::create({.threads = 1, .memory_cap = cap, .allocator = heap.allocator()}).value();
    const std::vector<IdentityId> ids = fill_to_cap(engine, spacing, ids_a_player);
    CHECK(heap.peak <= cap);
    CHECK(Engine::create({.memory_cap = cap}).value().load(engine.save().value()).ok());

    std::vector<Vec3> positions(ids.size());
    for (std::uint64_t tick = 1; tick <= 3; ++tick) {
        for (const IdentityId id : ids) {
            positions[id.value] = spot(id.value, spacing);
            positions[id.value].x += static_cast<float>(id.value * tick % 5);
        }
        engine.set_positions(ids, positions).check();
        engine.tick().status().check();
    }
    CHECK(heap.peak <= cap);

    for (const IdentityId id : ids) {
        if (id.value % ids_a_player != 0) engine.despawn(id).check();
    }
    for (int tick = 0; tick < 2; ++tick) engine.tick().status().check();
    CHECK(heap.peak <= cap);
    CHECK(heap.peak > cap / 3);
}

TEST_CASE("a full engine's snapshot loads under the same cap, and its first tick stays below it") {
    const std::size_t cap = GENERATE(500'000, 2'000'000);
    const float spacing = GENERATE(0.3F, 20.0F, 500.0F);
    const std::uint64_t ids_a_player = GENERATE(2, 1'000);
    CAPTURE(cap, spacing, ids_a_player);
    Engine full = Engine::create({.threads = 1, .memory_cap = cap}).value();
    fill_to_cap(full, spacing, ids_a_player);
    const std::vector<std::byte> snapshot = full.save().value();

    // Lower caps take it too, or refuse it, and none is passed either way.
    for (std::size_t tried = cap; tried > cap / 8; tried -= cap / 8) {
        CAPTURE(tried);
        Heap heap;
        Engine engine = Engine::create({.threads = 1, .memory_cap = tried, .allocator = heap.allocator()}).value();
        const Status status = engine.load(snapshot);
        CHECK((status.ok() || (tried < cap && status.code() == StatusCode::over_memory_cap)));
        CHECK(engine.tick().checked().empty());
        CHECK(heap.peak <= tried);
    }
}

TEST_CASE("a crowd loads in about the memory that it had") {
    Game game{Engine::create({.threads = 1}).value()};
    for (std::uint64_t id = 200; id < 1'200; ++id) game.join({id}, {id}, spot(id, 0.05F));
    game.engine.tick().status().check();
    game.engine.tick().status().check();
    const std::size_t cap = game.engine.stats().memory_bytes * 2;
    REQUIRE(game.engine.visible({200}).size() > 1'000);

    Heap heap;
    Engine engine = Engine::create({.threads = 1, .memory_cap = cap, .allocator = heap.allocator()}).value();
    engine.load(game.engine.save().value()).check();
    CHECK(engine.tick().checked().empty());
    CHECK(heap.peak <= cap);
    CHECK(engine.visible({200}).size() > 1'000);
}

TEST_CASE("a call that would index a full engine anew is refused until that fits") {
    constexpr std::size_t cap = 2'000'000;
    const float spacing = GENERATE(20.0F, 500.0F);
    Heap heap;
    Engine engine = Engine::create({.threads = 1, .memory_cap = cap, .allocator = heap.allocator()}).value();
    const RuleSet flat{.rules = {DistanceRule{.axes = Axes::xz}}};
    const RuleSetId other = engine.add_rule_set(flat).value();
    fill_to_cap(engine, spacing, 20);
    const RuleSetId in_use = engine.default_rule_set().value();

    CHECK(engine.redefine_rule_set(in_use, flat).code() == StatusCode::over_memory_cap);
    CHECK(engine.set_default_rule_set(other).code() == StatusCode::over_memory_cap);
    CHECK(engine.configure({.threads = 1, .cell_size = 9, .memory_cap = cap}).code() == StatusCode::over_memory_cap);
    CHECK(engine.redefine_rule_set(in_use, {.rules = {DistanceRule{.distance = 25}}}).ok());

    std::size_t raised = cap;
    while (!engine.set_default_rule_set(other).ok())
        engine.configure({.threads = 1, .memory_cap = raised += cap / 50}).check();
    engine.tick().status().check();
    CHECK(heap.peak <= raised);
}

TEST_CASE_METHOD(Game, "a memory cap refuses a new viewpoint or group, but no change to one") {
    engine.set_viewpoint(player, {1}, {}).check();
    engine.join_group({1}, player).check();
    engine.configure({.memory_cap = 1}).check();
    const Camera camera{.viewport = {16, 9}};
    CHECK(engine.set_viewpoint(player, {2}, {}).code() == StatusCode::over_memory_cap);
    CHECK(engine.share_vision({2}, true).code() == StatusCode::over_memory_cap);
    CHECK(engine.set_camera({2}, camera).code() == StatusCode::over_memory_cap);
    CHECK(engine.set_viewpoint(player, {1}, {.position = {9, 0, 0}}).ok());
    CHECK(engine.share_vision({1}, true).ok());
    CHECK(engine.share_vision({2}, false).ok());
    CHECK(engine.set_camera({1}, camera).ok());
}

TEST_CASE("a ring that outgrows the memory cap stops, and the engine goes on") {
    constexpr std::size_t cap = 400'000;
    Game game{Engine::create({.threads = 1, .memory_cap = cap}).value()};
    game.engine.set_ring(1'000).check();
    for (int tick = 0; tick < 200; ++tick) {
        for (int move = 0; move < 100; ++move) game.move(Game::avatar.value, {static_cast<float>(move), 0, 0});
        game.tick();
        REQUIRE(game.engine.stats().memory_bytes <= cap);
    }
    CHECK(game.engine.recording_status().message().starts_with("the ring has stopped"));
    CHECK(game.engine.spawn({1}).ok());
}

TEST_CASE("a ring stops before it keeps a player out") {
    Game game{Engine::create({.threads = 1, .memory_cap = 400'000}).value()};
    game.engine.set_ring(1'000).check();
    for (int tick = 0; tick < 200; ++tick) {
        REQUIRE(game.engine.add_player({2}).ok());
        game.engine.remove_player({2}).check();
        for (int move = 0; move < 100; ++move) game.move(Game::avatar.value, {static_cast<float>(move), 0, 0});
        game.tick();
    }
}

TEST_CASE("calls that change nothing keep no room under the cap") {
    Game game{Engine::create({.threads = 1, .memory_cap = 400'000}).value()};
    for (int repeat = 0; repeat < 2'000; ++repeat) {
        REQUIRE(game.engine.spawn(Game::avatar).code() == StatusCode::duplicate_id);
        REQUIRE(game.engine.whitelist(Game::avatar, Game::player).ok());
    }
}

TEST_CASE_METHOD(Game, "a configuration that the cap refuses starts no recording") {
    const Folder folder;
    engine.configure({.memory_cap = 1}).check();
    const Status status = engine.configure({.cell_size = 9, .record_to = folder.path("a.jsonl"), .memory_cap = 1});
    CHECK((status.code() == StatusCode::over_memory_cap && folder.names().empty()));
}

TEST_CASE_METHOD(Game, "a limit on bytes makes a backlog too") {
    engine.set_bandwidth(player, {.entry_bytes = 10}).check();
    for (std::uint64_t id = 1; id <= 3; ++id) spawn(id, {.traffic = {.spawn_bytes = 10}});
    tick();
    CHECK(engine.stats().backlog == 2);
}

TEST_CASE("an engine for each match takes less than twice the memory of one for all") {
    constexpr std::uint64_t matches = 100;
    const std::size_t one = bytes_of_matches(1);
    CHECK(matches * one < 2 * bytes_of_matches(matches));
    CHECK(one < 96'000);
}

TEST_CASE("hooks bracket each phase") {
    std::string log;
    const PhaseHooks hooks{
        [](void* text, Phase phase) { static_cast<std::string*>(text)->append(to_string(phase)).append("("); },
        [](void* text, Phase phase) {
            static_cast<std::string*>(text)->append(to_string(phase).substr(0, 3)).append(") ");
        },
        &log};
    Game game{Engine::create({.hooks = hooks}).value()};
    const std::string tick = "relocate(rel) resolve(res) publish(pub) ";
    game.tick();
    game.engine.set_positions(std::vector{Game::avatar}, std::vector{Vec3{}}).check();
    game.engine.evaluate(Game::avatar).status().check();
    game.engine.save().check();
    CHECK(log == tick + tick + "positions(pos) evaluate(eva) snapshot(sna) ");
}

TEST_CASE_METHOD(Game, "stats count evaluations and backlogs, and name what costs most") {
    const RuleSetId far = engine.add_rule_set({.rules = {DistanceRule{.distance = 300}}}).value();
    join({2}, {200}, {5'000, 0, 0});
    engine.set_budget({2}, 3).check();
    for (std::uint64_t id = 1; id <= 10; ++id) spawn(id, {.position = {5'000, 0, 0}, .rule_set = far});
    tick();
    Stats stats = engine.stats({.costliest = 1});
    CHECK((stats.backlog == 7 && stats.players_with_backlog == 1 && stats.longest_backlog == 7));
    REQUIRE((stats.costliest_players.size() == 1 && stats.costliest_rule_sets.size() == 1));
    CHECK(stats.costliest_players[0].player == PlayerId{2});
    CHECK((stats.costliest_players[0].cost.candidates == 11 && stats.costliest_players[0].cost.events == 4));
    CHECK(stats.costliest_rule_sets[0].rule_set == far);
    CHECK((stats.costliest_rule_sets[0].cost.candidates == 10 && stats.costliest_rule_sets[0].cost.events == 3));

    engine.evaluate(IdentityId{10}).status().check();
    CHECK(!engine.evaluate(IdentityId{99}).status().ok());
    stats = engine.stats();
    CHECK((stats.evaluations.calls == 1 && stats.evaluations.entered == 1 && stats.evaluations.exited == 0));
    CHECK((stats.backlog == 6 && stats.costliest_players.empty()));
}

}  // namespace purview::test
