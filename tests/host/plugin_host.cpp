// plugin_host CASE LIBRARY: a host that knows Purview only through `dlopen`, and itself needs no C++ library.
#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstring>

#include "purview/purview.h"
#include "tests/host/require.hpp"

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a name
#define FIND(function) reinterpret_cast<decltype(&function)>(dlsym(library, #function))

namespace {

purview_engine* create(void* library) {
    purview_config config{};
    config.struct_size = sizeof config;
    config.threads = 2;
    purview_engine* engine = nullptr;
    REQUIRE(FIND(purview_create)(&config, &engine) == PURVIEW_OK);
    return engine;
}

void tick_and_unload(const char* path) {
    void* const library = dlopen(path, RTLD_NOW);
    REQUIRE(library != nullptr);
    purview_engine* const engine = create(library);
    for (uint64_t id = 0; id < 400; ++id) {
        REQUIRE(FIND(purview_add_player)(engine, id, nullptr) == PURVIEW_OK);
        REQUIRE(FIND(purview_spawn)(engine, id, nullptr) == PURVIEW_OK);
    }
    const purview_report* report = nullptr;
    REQUIRE(FIND(purview_tick)(engine, &report) == PURVIEW_OK && report->delta_count == 400);
    FIND(purview_destroy)(engine);
    REQUIRE(dlclose(library) == 0);
    // Workers spin for a while before they sleep.
    usleep(50'000);
}

void spawn_without_memory(const char* path) {
    purview::test::skip_under_sanitizers();
    void* const library = dlopen(path, RTLD_NOW);
    REQUIRE(library != nullptr);
    purview_engine* const engine = create(library);
    const auto spawn = FIND(purview_spawn);
    const rlimit none{1, RLIM_INFINITY};
    REQUIRE(setrlimit(RLIMIT_AS, &none) == 0);
    for (std::size_t size = 1 << 16; size > 0; size -= size > 1'024 ? 1'024 : 8) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the heap is to be used up
        for (void* volatile block = std::malloc(size); block != nullptr;) block = std::malloc(size);
    }
    purview_status status = PURVIEW_OK;
    for (uint64_t id = 0; status == PURVIEW_OK; ++id) status = spawn(engine, id, nullptr);
    REQUIRE(status == PURVIEW_OUT_OF_MEMORY);
}

}  // namespace

int main(int argc, char** argv) {
    REQUIRE(argc == 3);
    if (std::strcmp(argv[1], "unload") != 0) {
        spawn_without_memory(argv[2]);
        std::_Exit(EXIT_SUCCESS);
    }
    for (int round = 0; round < 5; ++round) tick_and_unload(argv[2]);
}
