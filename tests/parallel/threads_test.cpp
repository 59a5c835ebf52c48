// What callers may do from threads of their own.
#include <cstddef>
#include <cstdint>
#include <future>
#include <latch>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

constexpr std::uint64_t players = 60;
constexpr std::uint64_t identities = 1'500;

Game town(const Config& config) {
    Game game{Engine::create(config).value()};
    for (std::uint64_t id = 2; id <= players; ++id) game.join({id}, {id}, {static_cast<float>(id * 5), 0, 0});
    for (std::uint64_t id = 1'000; id < 1'000 + identities; ++id) game.spawn(id);
    return game;
}

std::string stir(Game& game, std::uint64_t round) {
    for (std::uint64_t id = 1'000; id < 1'000 + identities; ++id) {
        game.move(id, {static_cast<float>((id * 7 + round * 11) % 300), 0, static_cast<float>(id % 40)});
    }
    game.despawn(1'000 + round);
    game.spawn(1'000 + round);
    return game.tick();
}

std::string read_all(const Engine& engine) {
    std::string text;
    for (const PlayerId player : engine.players().value()) text += show(engine.visible(player));
    for (const IdentityId id : engine.identities().value()) {
        text +=
            show(engine.observers(id)) + show(engine.sees({1 + id.value % players}, id)) + show(engine.describe(id));
    }
    return text + show(engine.stats());
}

/// Runs `work` on several threads that start together, and counts the results that differ from `expected`.
std::size_t count_wrong(const std::string& expected, auto work) {
    constexpr std::size_t threads = 4;
    std::latch start{threads};
    std::vector<std::future<std::string>> results(threads);
    for (auto& result : results) {
        result = std::async(std::launch::async, [&] {
            start.arrive_and_wait();
            return work();
        });
    }
    std::size_t wrong = 0;
    for (auto& result : results) wrong += result.get() != expected ? 1 : 0;
    return wrong;
}

}  // namespace

TEST_CASE("many threads may read at once, also while the first read is making the lists") {
    for (int trial = 0; trial < 5; ++trial) {
        Game alone = town({.threads = 1});
        Game shared = town({.threads = 2});
        for (std::uint64_t round = 0; round < 3; ++round) {
            stir(alone, round);
            stir(shared, round);
            alone.despawn(2 + round);
            shared.despawn(2 + round);
            CHECK(count_wrong(read_all(alone.engine), [&] { return read_all(shared.engine); }) == 0);
        }
    }
}

TEST_CASE("engines on different threads do not disturb each other") {
    const auto play = [] {
        Game game = town({.threads = 2});
        std::string deltas;
        for (std::uint64_t round = 0; round < 10; ++round) deltas += stir(game, round);
        return deltas;
    };
    CHECK(count_wrong(play(), play) == 0);
}

TEST_CASE("hundreds of small engines can live in one process") {
    std::vector<Game> matches(500);
    for (Game& match : matches) match.spawn(7);
    for (Game& match : matches) {
        REQUIRE(match.tick() == "1: entered [7]");
        REQUIRE(match.engine.stats().memory_bytes < 1'000'000);
    }
}

}  // namespace purview::test
