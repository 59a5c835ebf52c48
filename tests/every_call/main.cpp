#include <cstdio>
#include <cstdlib>
#include <exception>

#include "every_call.hpp"

namespace every_call {
namespace {

int checks = 0, failures = 0;

}  // namespace

void expect(bool holds, const char* text, const char* file, int line) {
    ++checks;
    if (holds) return;
    ++failures;
    std::printf("%s:%d: expected %s\n", file, line, text);
}

Engine meadow(const Rule& rule) {
    Engine engine = Engine::create({.threads = 1}).value();
    engine.set_default_rule_set(engine.add_rule_set({.rules = {rule}}).value()).check();
    engine.add_player(ann).check();
    engine.add_player(bob).check();
    engine.spawn(avatar, {.owner = ann}).check();
    engine.spawn(wolf, {.position = {20, 0, 0}}).check();
    return engine;
}

}  // namespace every_call

int main() try {
    every_call::use_values();
    every_call::use_world();
    every_call::use_deltas();
    every_call::use_shapes();
    every_call::use_occluders();
    every_call::use_sight();
    every_call::use_commands();
    every_call::use_operations();
    every_call::use_updates();
    std::printf("%d of %d checks failed\n", every_call::failures, every_call::checks);
    return every_call::failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
    std::printf("refused: %s\n", error.what());
    return EXIT_FAILURE;
}
