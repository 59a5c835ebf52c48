// A program of its own, because it replaces `operator new`.
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace {

std::atomic<bool> exhausted{false};

}  // namespace

// Not inlined, or the compiler warns that what `new` gave goes to `free`.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    void* memory = exhausted ? nullptr : std::malloc(bytes + 1);
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace purview::test {

TEST_CASE("without memory, no engine is created") {
    exhausted = true;
    const StatusCode code = Engine::create().code();
    exhausted = false;
    CHECK(code == StatusCode::out_of_memory);
}

TEST_CASE_METHOD(Game, "an engine that ran out of memory says so, and refuses further work") {
    StatusCode code = StatusCode::ok;
    exhausted = true;
    for (std::uint64_t id = 1'000; id < 1'000'000 && code == StatusCode::ok; ++id) code = engine.spawn({id}).code();
    exhausted = false;

    CHECK(code == StatusCode::out_of_memory);
    CHECK(engine.spawn({7}).code() == StatusCode::out_of_memory);
    CHECK(show(engine.tick()) == "out_of_memory");
}

}  // namespace purview::test
