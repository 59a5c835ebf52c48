// Built as game engines build: without exceptions or RTTI.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <purview/purview.hpp>

/// With an argument, the refusal is that of a report that is read unchecked.
int main(int argc, char** /*argv*/) {
    auto engine = purview::Engine::create().value();
    engine.add_player({1}).check();
    engine.spawn({7}).check();
    if (engine.tick().size() != 1 || !engine.sees({1}, {7})) return EXIT_FAILURE;

    // With no exception to throw, `check` must print the refusal and abort.
    static_cast<void>(std::signal(SIGABRT, [](int /*signal*/) { std::_Exit(EXIT_SUCCESS); }));
    if (argc > 1) {
        for (const purview::PlayerDelta& delta : engine.evaluate({4242})) static_cast<void>(delta);
    } else {
        engine.despawn({4242}).check();
    }
    std::puts("check() returned");
    return EXIT_FAILURE;
}
