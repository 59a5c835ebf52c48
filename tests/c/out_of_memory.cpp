// Fails each allocation of a short game in turn. It is C++ only so that it can replace `operator new`.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "purview/purview.h"

namespace {

long allocations = 0, failing = -1, live = 0;

void expect(bool holds, const char* what) {
    if (holds) return;
    std::printf("With allocation %ld failing: %s\n", failing, what);
    std::exit(EXIT_FAILURE);
}

bool went_through(purview_status status) {
    expect(status == PURVIEW_OK || status == PURVIEW_OUT_OF_MEMORY, purview_message());
    return status == PURVIEW_OK;
}

bool set_up(purview_engine* engine) {
    purview_rule always{};
    always.struct_size = sizeof always;
    // Enough that the copy which is read back needs several blocks.
    std::array<const purview_rule*, 20> rules{};
    rules.fill(&always);
    purview_rule_set rule_set{};
    rule_set.struct_size = sizeof rule_set;
    rule_set.rules = rules.data();
    rule_set.rule_count = rules.size();
    purview_rule_set_id id = 0;
    purview_rule_set* copy = nullptr;
    const bool done = went_through(purview_add_rule_set(engine, &rule_set, &id)) &&
                      went_through(purview_get_rule_set(engine, id, &copy)) &&
                      went_through(purview_add_player(engine, 1, nullptr)) &&
                      went_through(purview_spawn(engine, 10, nullptr));
    purview_free(copy);
    return done;
}

void play() {
    purview_config config{};
    config.struct_size = sizeof config;
    config.threads = 1;
    config.broadphase = PURVIEW_BROADPHASE_GRID;
    const purview_report* report = nullptr;
    purview_engine* engine = nullptr;
    if (went_through(purview_create(&config, &engine)) && set_up(engine)) {
        const bool ticked = went_through(purview_tick(engine, &report));
        expect(report->delta_count == (ticked ? 1 : 0), "the report does not match its status");
        expect(went_through(purview_tick(engine, &report)) <= ticked, "the engine went on after losing a delta");
    }
    purview_destroy(engine);
}

}  // namespace

// Not inlined, or the compiler warns that what `new` gave goes to `free`.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    void* memory = allocations++ == failing ? nullptr : std::malloc(bytes + 1);
    if (memory == nullptr) throw std::bad_alloc{};
    ++live;
    return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    if (memory != nullptr) --live;
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }

int main() {
    play();
    const long lasting = live;
    // It ends with the first game that no failure reached.
    for (failing = 0; failing <= allocations; ++failing) {
        allocations = 0;
        play();
        expect(live == lasting, "memory was not freed");
    }
    expect(failing > 10, "the library does not use this `operator new`");
}
