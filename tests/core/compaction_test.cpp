#include <cstdint>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

constexpr std::uint64_t first_extra = 1'000, extras = 20'000;

void spawn_extras(Game& game) {
    for (std::uint64_t id = first_extra; id < first_extra + extras; ++id)
        game.spawn(id, {.position = {static_cast<float>(id), 0, 500}});
}

/// Leaves every `kept`th.
void despawn_extras(Game& game, std::uint64_t kept) {
    for (std::uint64_t id = first_extra; id < first_extra + extras; ++id) {
        if (id % kept != 0) game.despawn(id);
    }
}

}  // namespace

TEST_CASE_METHOD(Game, "memory comes back after a mass despawn, however the survivors are scattered") {
    spawn_extras(*this);
    CHECK(tick() == no_change);
    const std::size_t peak = engine.stats().memory_bytes;
    despawn_extras(*this, 100);
    CHECK(tick() == no_change);
    CHECK(tick() == no_change);
    CHECK(engine.stats().memory_bytes < peak / 4);
    CHECK(engine.stats().identities == 1 + (extras / 100));
    CHECK(engine.stats().ticks == 4);
}

TEST_CASE("a world that empties and fills in waves is not copied after each") {
    int copies = 0;
    const PhaseHooks hooks{
        .begin = [](void* count, Phase phase) { *static_cast<int*>(count) += phase == Phase::snapshot ? 1 : 0; },
        .context = &copies};
    Game game{Engine::create({.hooks = hooks}).value()};
    for (std::uint64_t id = 200; id < 700; ++id) game.spawn(id, {.position = {0, 0, 500}});
    const auto wave = [&] {
        for (std::uint64_t id = first_extra; id < 3 * first_extra; ++id) game.spawn(id, {.position = {0, 0, 500}});
        game.tick();
        for (std::uint64_t id = first_extra; id < 3 * first_extra; ++id) game.despawn(id);
        game.tick();
    };
    for (int count = 0; count < 5; ++count) wave();
    CHECK(copies == 1);
    for (int count = 0; count < 16; ++count) game.tick();
    CHECK(copies == 2);
}

TEST_CASE_METHOD(Game, "reports outlive the memory that is given back") {
    spawn(7);
    const Report evaluated = engine.evaluate(IdentityId{7});
    spawn_extras(*this);
    despawn_extras(*this, extras);
    spawn(8);
    const Report ticked = engine.tick();
    CHECK(show(ticked) == "1: entered [8]");
    CHECK(tick() == no_change);
    CHECK(show(evaluated) == "1: entered [7]");
}

}  // namespace purview::test
