// Does to a shared library what a game editor does: it has a TBB of its own, which it limits to one thread, and loads,
// uses and unloads the library again and again, from threads that come and go. It needs two cores.
#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <dlfcn.h>
#endif
#include <purview/purview.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

void expect(bool holds, const char* what) {
    if (holds) return;
    std::printf("It is not true that %s\n", what);
    std::fflush(stdout);
    std::_Exit(EXIT_FAILURE);
}

#ifdef _WIN32
using Library = HMODULE;
Library load(const char* path) { return LoadLibraryA(path); }
void* symbol(Library library, const char* name) { return reinterpret_cast<void*>(GetProcAddress(library, name)); }
void unload(Library library) { FreeLibrary(library); }
#else
using Library = void*;
Library load(const char* path) { return dlopen(path, RTLD_NOW | RTLD_GLOBAL); }
void* symbol(Library library, const char* name) { return dlsym(library, name); }
void unload(Library library) { dlclose(library); }
#endif

#define CALL(name, ...) reinterpret_cast<decltype(&(name))>(symbol(library, #name))(__VA_ARGS__)
#define OK(name, ...) expect(CALL(name, __VA_ARGS__) == PURVIEW_OK, #name " succeeds")

/// A rule that holds up the caller's thread until a worker has come too.
struct Meeting {
    std::thread::id caller = std::this_thread::get_id();
    Clock::time_point deadline = Clock::now() + 30s;
    std::atomic<bool> worker_came = false;

    static purview_answer passes(void* context, purview_player_id player, purview_identity_id id, bool /*was_seen*/) {
        Meeting& meeting = *static_cast<Meeting*>(context);
        if (std::this_thread::get_id() != meeting.caller) meeting.worker_came = true;
        while (!meeting.worker_came && Clock::now() < meeting.deadline) std::this_thread::sleep_for(1ms);
        return player % 2 == id % 2 ? PURVIEW_PASSES : PURVIEW_FAILS;
    }
};

void play(Library library) {
    constexpr std::uint64_t players = 400, objects = 1'000;
    Meeting meeting;
    purview_config config{};
    config.struct_size = sizeof config;
    config.threads = 2;
    purview_rule rule{};
    rule.struct_size = sizeof rule;
    rule.kind = PURVIEW_RULE_CUSTOM;
    rule.passes = Meeting::passes;
    rule.context = &meeting;
    const purview_rule* const rules = &rule;
    purview_rule_set rule_set{};
    rule_set.struct_size = sizeof rule_set;
    rule_set.rules = &rules;
    rule_set.rule_count = 1;

    purview_engine* engine = nullptr;
    purview_rule_set_id id = 0;
    const purview_report* report = nullptr;
    OK(purview_create, &config, &engine);
    OK(purview_add_rule_set, engine, &rule_set, &id);
    OK(purview_set_default_rule_set, engine, id);
    for (std::uint64_t player = 0; player < players; ++player) OK(purview_add_player, engine, player, nullptr);
    for (std::uint64_t object = 0; object < objects; ++object) OK(purview_spawn, engine, object, nullptr);
    OK(purview_tick, engine, &report);
    expect(meeting.worker_came, "the library has threads of its own, whatever the limit on the host's TBB");
    expect(report->delta_count == players, "each player has a delta");
    for (std::size_t nth = 0; nth < players; ++nth)
        expect(report->deltas[nth].entered.count == objects / 2, "each player sees half of the objects");
    CALL(purview_destroy, engine);
}

void use_own_tbb() {
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<int> on_caller = 0;
    tbb::parallel_for(0, 1'000, [&](int /*nth*/) { on_caller += std::this_thread::get_id() == caller ? 1 : 0; });
    expect(on_caller == 1'000, "the host's TBB works, and keeps its limit");
}

}  // namespace

int main(int argc, char** argv) {
    expect(argc == 2, "the library's path is given");
    const tbb::global_control limit{tbb::global_control::max_allowed_parallelism, 1};
    for (int round = 0; round < 10; ++round) {
        use_own_tbb();
        Library library = load(argv[1]);
        expect(library != nullptr, "the library loads");
        if (round % 2 == 0) std::thread{play, library}.join();
        play(library);
        unload(library);
        // The last round ends the process while the workers are still awake.
        if (round < 9) std::this_thread::sleep_for(50ms);
    }
}
