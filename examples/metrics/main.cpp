// Prints what Prometheus would scrape from a server whose one player has just logged in beside a herd.
#include <cstdlib>
#include <iostream>

#include "prometheus.hpp"

int main() try {
    auto engine = purview::Engine::create().value();
    const purview::RuleSetId nearby = engine.add_rule_set({.rules = {purview::DistanceRule{}}}).value();
    engine.set_default_rule_set(nearby).check();
    engine.set_name(nearby, "nearby").check();

    const purview::PlayerId player{7};
    engine.add_player(player).check();
    engine.set_budget(player, 20).check();
    engine.spawn({0}, {.owner = player}).check();
    for (std::uint64_t id = 1; id <= 50; ++id) engine.spawn({id}).check();
    engine.tick().status().check();
    std::cout << prometheus_text(engine);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
