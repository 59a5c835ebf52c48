// A server that uses TBB itself shares its threads with the engine.
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <cstdint>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

std::string first_tick_of_a_crowd(unsigned threads) {
    Game game{Engine::create({.threads = threads}).value()};
    for (std::uint64_t id = 200; id < 600; ++id) game.join({id}, {id}, {static_cast<float>(id * 5), 0, 0});
    return game.tick();
}

}  // namespace

TEST_CASE("a tick inside the server's TBB task is whole, even if that task's group is cancelled") {
    const int arena_threads = GENERATE(1, 2);
    std::string deltas;
    tbb::task_arena{arena_threads}.execute([&] {
        tbb::task_group group;
        group.run_and_wait([&] {
            group.cancel();
            deltas = first_tick_of_a_crowd(2);
        });
    });
    CHECK(deltas == first_tick_of_a_crowd(1));
}

}  // namespace purview::test
