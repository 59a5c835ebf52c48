// What each shape rule costs beside a distance rule of the same bounding size, and what queries cost.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

/// Every shape just fits into a sphere of this radius, which is the range of `open-world`'s rule.
constexpr float bounding_radius = 30, shape_dead_zone = 5;

/// 200,000 identities and 1,000 players, all moving, as densely as in `open-world`.
Scene shape_world(const Suite& suite) {
    Scene scene = suite.medium_world();
    scene.players = (scene.players + 1) / 2;
    scene.populations.at(1).count += scene.players;
    settle(scene);
    return scene;
}

Population& avatars_of(Scene& scene) { return scene.populations.at(0); }
Population& mobs_of(Scene& scene) { return scene.populations.at(1); }

/// A star of 32 corners, every other one concave.
std::shared_ptr<const ShapeInfo> star_network() {
    constexpr int corners = 32;
    Polygon star;
    for (int corner = 0; corner < corners; ++corner) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(corner) / corners;
        const float radius = bounding_radius * (corner % 2 == 0 ? 1 : 0.6F);
        star.push_back({radius * std::cos(angle), radius * std::sin(angle)});
    }
    return std::make_shared<const ShapeInfo>(ShapeInfo{{}, {{NetworkId{}, {{star}, Plane::xz}}}, {}});
}

/// The scene as it is, against the same without shapes and with distance as its last rule set.
Figures race_distance(const Suite& suite, Scene scene, Axes axes) {
    EngineRun shaped{scene};
    for (Population& population : scene.populations) population.shapes = nullptr;
    for (Groups& groups : scene.groups) groups.camera.reset();
    scene.rule_sets.back().rule_set.rules = {
        DistanceRule{.distance = bounding_radius, .dead_zone = shape_dead_zone, .axes = axes}};
    EngineRun plain{scene};
    take_turns({&shaped, &plain}, suite.repeats(60));
    const auto view_size = [](const EngineRun& run) {
        const std::vector<PlayerId> players = run.engine().players().value();
        std::size_t pairs = 0;
        for (const PlayerId player : players) pairs += run.engine().visible(player).size();
        return static_cast<double>(pairs) / static_cast<double>(players.size());
    };
    return {{"engine_ms", shaped.mean()},
            {"plain_ms", plain.mean()},
            {"seen", view_size(shaped)},
            {"plain_seen", view_size(plain)}};
}

/// One identity in twenty has a volume: half of them a sphere, and half a turned box. They move as all do.
/// If they are `alone`, the other mobs are hidden and at rest, so that the volumes are nearly all of the work.
Figures measure_volumes(const Suite& suite, bool alone) {
    Scene scene = shape_world(suite);
    Population rooms = mobs_of(scene);
    rooms.count = static_cast<std::uint32_t>(identity_count(scene) / 40);
    mobs_of(scene).count -= 2 * rooms.count;
    if (alone) {
        scene.rule_sets.front().rule_set.rules.clear();
        mobs_of(scene).movement.share = 0;
    }
    scene.rule_sets.push_back({"rooms", {.rules = {VolumeRule{.dead_zone = shape_dead_zone}}}});
    rooms.rule_set = RuleSetId{2};
    for (const Volume& volume : {Volume{SphereVolume{.radius = bounding_radius}},
                                 Volume{BoxVolume{.half_size = {20, 10, 20}, .rotation = {0, 0.3F, 0, 1}}}}) {
        rooms.shapes = std::make_shared<const ShapeInfo>(ShapeInfo{{volume}, {}, {}});
        scene.populations.push_back(rooms);
    }
    return race_distance(suite, std::move(scene), Axes::xyz);
}

Figures measure_reach_rule(const Suite& suite) {
    Scene scene = shape_world(suite);
    avatars_of(scene).shapes = star_network();
    scene.rule_sets.back().rule_set.rules = {ReachRule{.dead_zone = shape_dead_zone}};
    return race_distance(suite, std::move(scene), Axes::xz);
}

/// Four players to a camera, who turn often enough to stay together.
Figures measure_camera(const Suite& suite) {
    Scene scene = shape_world(suite);
    const std::uint32_t couches = (scene.players + 3) / 4;
    Population& avatars = avatars_of(scene);
    scene.clusters = {{.count = couches, .radius = 5, .area = avatars.placement.area}};
    avatars.placement.clusters = 0;
    avatars.placement.squad = 4;
    avatars.movement.turn = 1;
    scene.groups = {{.count = couches, .camera = Camera{.viewport = {48, 36}, .plane = Plane::xz, .smoothing = 0.1F}}};
    scene.rule_sets.back().rule_set.rules = {CameraRule{.dead_zone = shape_dead_zone}};
    return race_distance(suite, std::move(scene), Axes::xz);
}

// Queries

/// Adds the mean of one call of each kind: between the moves and the tick, and after the tick.
void time_queries(Scene scene, const std::string& world, Figures& figures) {
    constexpr int warm_ups = 2, rounds = 10;
    constexpr double askers = 200;
    avatars_of(scene).shapes = star_network();
    scene.queries = {{.share = std::min(askers / scene.players, 1.0), .query = {.size = bounding_radius, .count = 10}}};
    Simulation simulation{scene};
    EngineContender contender{{.threads = bench_threads}};
    simulation.set_up(contender);
    static_cast<void>(contender.tick());

    const auto time_all = [&](const std::vector<Query>& queries, const std::string& when, int round) {
        // Whatever the engine prepares for queries would otherwise count against the kind that comes first.
        const Stopwatch first;
        static_cast<void>(contender.ask(queries.front()));
        if (round >= 0) figures[std::string{"first"}.append(world).append(when)] += first.milliseconds() / rounds;
        for (std::size_t kind = 0; kind < query_names.size(); ++kind) {
            const Stopwatch stopwatch;
            for (Query query : queries) {
                query.kind = static_cast<QueryKind>(kind);
                static_cast<void>(contender.ask(query));
            }
            const double each = stopwatch.milliseconds() / static_cast<double>(queries.size());
            if (round >= 0) figures[std::string{query_names.at(kind)}.append(world).append(when)] += each / rounds;
        }
    };
    for (int round = -warm_ups; round < rounds; ++round) {
        Step step = simulation.next_tick();
        const std::vector<Query> queries = std::exchange(step.queries, {});
        contender.apply(step);
        time_all(queries, "_moved_ms", round);
        static_cast<void>(contender.tick());
        time_all(queries, "_ticked_ms", round);
    }
}

Figures measure_queries(const Suite& suite) {
    Figures figures;
    time_queries(suite.scene("open-world", 0.1), "_small", figures);
    time_queries(suite.scene("open-world"), "_large", figures);
    figures["engine_ms"] = figures.at("reach_large_ticked_ms");
    return figures;
}

}  // namespace

void add_shapes(Suite& suite) {
    suite.add("shape/volumes", [&] { return measure_volumes(suite, false); });
    suite.add("shape/volumes-alone", [&] { return measure_volumes(suite, true); });
    suite.add("shape/reach", [&] { return measure_reach_rule(suite); });
    suite.add("shape/camera", [&] { return measure_camera(suite); });
    suite.add("queries", [&] { return measure_queries(suite); });
}

}  // namespace purview::bench
