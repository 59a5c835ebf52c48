// Shows each phase as a zone in Tracy, if it is built with TRACY_ENABLE. Otherwise it prints the phases.
#include <cstdlib>
#include <iostream>
#include <purview/purview.hpp>

#ifdef TRACY_ENABLE
#include <tracy/TracyC.h>
#endif

namespace {

#ifdef TRACY_ENABLE
// Phases do not nest, so each thread has at most one zone open.
thread_local TracyCZoneCtx open_zone;

void begin_phase(void* /*context*/, purview::Phase phase) {
    TracyCZoneN(zone, "purview", 1);
    TracyCZoneName(zone, to_string(phase).data(), to_string(phase).size());
    open_zone = zone;
}

void end_phase(void* /*context*/, purview::Phase /*phase*/) { TracyCZoneEnd(open_zone); }
#else
void begin_phase(void* /*context*/, purview::Phase phase) { std::cout << "begin " << to_string(phase) << '\n'; }
void end_phase(void* /*context*/, purview::Phase phase) { std::cout << "end " << to_string(phase) << '\n'; }
#endif

}  // namespace

int main() try {
    auto engine = purview::Engine::create({.hooks = {begin_phase, end_phase}}).value();
    engine.add_player({1}).check();
    engine.spawn({10}).check();
    engine.tick().status().check();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
