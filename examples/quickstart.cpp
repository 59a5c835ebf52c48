#include <iostream>
#include <purview/purview.hpp>

int main() {
    auto engine = purview::Engine::create().value();

    // Things come into view at 30 units, and leave beyond 35.
    const purview::DistanceRule nearby{.distance = 30, .dead_zone = 5};
    engine.set_default_rule_set(engine.add_rule_set({.rules = {nearby}}).value()).check();

    const purview::PlayerId player{1};
    const purview::IdentityId avatar{10}, wolf{20};
    engine.add_player(player).check();
    engine.spawn(avatar, {.position = {0, 0, 0}, .owner = player}).check();
    engine.spawn(wolf).check();

    for (const float x : {50.0F, 25.0F, 33.0F, 40.0F}) {
        engine.set_position(wolf, {x, 0, 0}).check();
        for (const purview::PlayerDelta& delta : engine.tick().checked()) {
            const auto to = delta.player.value;
            for (auto id : delta.exited) std::cout << "player " << to << ": despawn " << id.value << '\n';
            for (auto id : delta.entered) std::cout << "player " << to << ": spawn " << id.value << '\n';
        }
    }
}
