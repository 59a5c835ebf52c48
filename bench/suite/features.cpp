// What budgets, spaces, tiers, range scales, cones, caps and links cost, each beside the same world without it.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

/// The scene's own ticks, which begin while every player still has a backlog.
Figures measure_budget(const Suite& suite, Scene scene) {
    EngineRun without{scene};
    scene.sessions.budget = 20;
    EngineRun with{scene};
    return race(suite, with, without, scene.ticks);
}

/// The same identities and players at the same density, cut into spaces of five players each.
Figures measure_spaces(const Suite& suite, Scene scene) {
    EngineRun one{scene};
    scene.spaces = std::max(scene.players / 5, 1U);
    for (Population& population : scene.populations) {
        population.placement.area.extent /= std::sqrt(static_cast<float>(scene.spaces));
    }
    EngineRun many{scene};
    return race(suite, many, one);
}

Figures measure_tiers(const Suite& suite, Scene scene) {
    EngineRun without{scene};
    scene.rule_sets.at(0).rule_set.tiers = {{8, 2}, {16, 2}, {24, 2}};
    EngineRun with{scene};
    return race(suite, with, without);
}

/// The scaled identity moves, as all do, and most players see it.
Figures measure_range_scale(const Suite& suite, const Scene& scene) {
    EngineRun with{scene}, without{scene};
    with.engine().set_range_scale(IdentityId{0}, 100).check();
    with.extra_tick();
    return race(suite, with, without);
}

/// Turns every avatar a little with each step, as part of the time that is measured.
class TurningContender final : public Contender {
public:
    void apply(const Step& step) override {
        inner_.apply(step);
        if (avatars_.empty()) return;
        const auto facings = std::span{headings_}.subspan(steps_++ % steps_a_turn, avatars_.size());
        inner_.engine().set_facings(avatars_, facings).check();
    }
    Report evaluate(const Command& evaluation) override { return inner_.evaluate(evaluation); }
    Report tick() override { return inner_.tick(); }

    void start_turning() {
        const std::vector<PlayerId> players = inner_.engine().players().value();
        for (const PlayerId player : players) avatars_.push_back(inner_.engine().owned_by(player).value().at(0));
        for (std::size_t nth = 0; nth < avatars_.size() + steps_a_turn; ++nth) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(nth % steps_a_turn) / steps_a_turn;
            headings_.push_back({std::cos(angle), 0, std::sin(angle)});
        }
    }

private:
    static constexpr std::size_t steps_a_turn = 120;

    EngineContender inner_{{.threads = bench_threads}};
    std::vector<IdentityId> avatars_;
    /// Round and round. Each step reads it from one place further on.
    std::vector<Vec3> headings_;
    std::size_t steps_ = 0;
};

Figures measure_cone(const Suite& suite, Scene scene) {
    EngineRun without{scene};
    Rule& rule = scene.rule_sets.at(0).rule_set.rules.at(0);
    const DistanceRule range = *rule.as<DistanceRule>();
    rule = ConeRule{.distance = range.distance, .dead_zone = range.dead_zone, .half_angle = 45, .angle_dead_zone = 5};
    auto contender = std::make_unique<TurningContender>();
    TurningContender& turning = *contender;
    Run with{scene, std::move(contender)};
    turning.start_turning();
    with.extra_tick();
    return race(suite, with, without);
}

/// The square is so small that each player has most of the others in range.
Figures measure_cap(const Suite& suite, Scene scene) {
    scene.populations.at(0).placement.area.extent = 40;
    EngineRun without{scene};
    scene.rule_sets.at(0).rule_set.cap = Cap{.count = 50, .dead_zone = 2};
    EngineRun with{scene};
    return race(suite, with, without);
}

/// Every tenth object needs its nearest neighbour, and both go on moving.
Figures measure_links(const Suite& suite, const Scene& scene) {
    EngineRun with{scene}, without{scene};
    Engine& engine = with.engine();
    const std::vector<IdentityId> ids = engine.identities().value();
    std::vector<std::pair<IdentityId, IdentityId>> links;
    for (std::size_t nth = 0; nth < ids.size(); nth += 10) {
        const std::vector<IdentityId> two = engine.nearest(engine.describe(ids[nth]).value().position, 2).value();
        links.emplace_back(ids[nth], two.at(0) == ids[nth] ? two.at(1) : two.at(0));
    }
    for (const auto& [id, needs] : links) engine.link(id, needs).check();
    with.extra_tick();
    return race(suite, with, without);
}

}  // namespace

void add_features(Suite& suite) {
    suite.add("feature/budget", [&] { return measure_budget(suite, suite.scene("shooter")); });
    suite.add("feature/spaces", [&] { return measure_spaces(suite, suite.medium_world()); });
    suite.add("feature/tiers", [&] { return measure_tiers(suite, suite.medium_world()); });
    suite.add("feature/range-scale", [&] { return measure_range_scale(suite, suite.medium_world()); });
    suite.add("feature/cone", [&] { return measure_cone(suite, suite.medium_world()); });
    suite.add("feature/cap", [&] { return measure_cap(suite, suite.scene("crowd", 0.2)); });
    suite.add("feature/links", [&] { return measure_links(suite, suite.medium_world()); });
}

}  // namespace purview::bench
