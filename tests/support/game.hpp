// The start of most tests, and shorthand for what they do next.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "purview/purview.hpp"
#include "tests/support/show.hpp"

namespace purview::test {

/// Player 1 has been told of its avatar, identity 100, at the origin. By default things enter at 30 and
/// leave beyond 35.
struct Game {
    explicit Game(Engine made = Engine::create().value()) : engine{std::move(made)} {
        engine.set_default_rule_set(nearby).check();
        join(player, avatar, {});
        engine.tick().status().check();
    }

    void join(PlayerId who, IdentityId as, Vec3 position) {
        engine.add_player(who).check();
        spawn(as.value, {.position = position, .owner = who});
    }
    void spawn(std::uint64_t id, const SpawnOptions& options = {}) { engine.spawn({id}, options).check(); }
    void attach(std::uint64_t id, std::uint64_t object, const ComponentOptions& options = {}) {
        engine.spawn_component({id}, {object}, options).check();
    }
    /// Redefines the default rule set.
    void use(const RuleSet& rule_set) { engine.redefine_rule_set(nearby, rule_set).check(); }
    void despawn(std::uint64_t id) { engine.despawn({id}).check(); }
    void move(std::uint64_t id, Vec3 position) { engine.set_position({id}, position).check(); }

    /// The deltas as text.
    std::string tick() {
        std::string deltas = show(engine.tick());
        engine.validate().check();
        return deltas;
    }

    std::string tick_after_move(std::uint64_t id, Vec3 position) {
        move(id, position);
        return tick();
    }

    static constexpr PlayerId player{1};
    static constexpr IdentityId avatar{100};

    Engine engine;
    RuleSetId nearby = engine.add_rule_set({.rules = {DistanceRule{}}}).value();
    RuleSetId hidden = engine.add_rule_set({.rules = {NeverRule{}}}).value();
    RuleSetId open = engine.add_rule_set({.rules = {AlwaysRule{}}}).value();
};

/// What `Game::tick` gives when no view changed.
inline const std::string no_change;

}  // namespace purview::test
