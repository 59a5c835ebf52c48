// Volumes, reach networks, cameras and queries, and the tools that make polygons.
#include <algorithm>
#include <optional>
#include <purview/jumps.hpp>
#include <purview/polygon.hpp>
#include <variant>
#include <vector>

#include "every_call.hpp"

namespace every_call {
namespace {

Polygon rectangle(Vec2 min, Vec2 max) { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

bool has_corner(const Polygon& polygon, Vec2 corner) { return std::ranges::find(polygon, corner) != polygon.end(); }

bool ann_sees_the_wolf_at(Engine& engine, Vec3 position) {
    engine.set_position(wolf, position).check();
    engine.tick().status().check();
    return engine.sees(ann, wolf);
}

void volumes() {
    Engine engine = meadow(VolumeRule{.dead_zone = 1, .layer_mask = all_layers});
    const SphereVolume sphere{.center = {-10, 0, 0}, .radius = 2};
    const BoxVolume box{.center = {}, .half_size = {1, 1, 5}, .rotation = {0, 1, 0, 1}};
    const std::vector<Volume> both{sphere, box};
    engine.set_volumes(wolf, both).check();
    EXPECT(ann_sees_the_wolf_at(engine, {12, 0, 0}) && ann_sees_the_wolf_at(engine, {13, 0, 0}));
    EXPECT(!ann_sees_the_wolf_at(engine, {0, 0, 4}) && ann_sees_the_wolf_at(engine, {4, 0, 0}));

    const ShapeInfo shapes = engine.shapes_of(wolf).value();
    EXPECT(std::get<SphereVolume>(shapes.volumes.at(0)) == sphere && std::get<BoxVolume>(shapes.volumes.at(1)) == box);
}

void reach_networks() {
    Engine engine = meadow(ReachRule{.level = 1, .dead_zone = 1, .layer_mask = all_layers});
    const ReachNetwork network{.levels = {rectangle({}, {5, 5}), rectangle({}, {10, 5})}, .plane = Plane::xz};
    const Surface back{.min = {-2, 0}, .max = {2, 0}};
    engine.set_reach(avatar, {3}, network).check();
    engine.set_surface(wolf, back).check();
    EXPECT(!ann_sees_the_wolf_at(engine, {13, 99, 0}) && ann_sees_the_wolf_at(engine, {12, 99, 0}));
    EXPECT(engine.reach(avatar, {3}, 0).value().empty() && are(engine.reach(avatar, {3}, 1).value(), {20}));

    EXPECT(engine.shapes_of(avatar).value().networks.at(0).second == network);
    EXPECT(engine.shapes_of(wolf).value().surface.value() == back);
}

void cameras() {
    Engine engine = meadow(CameraRule{.dead_zone = 1, .layer_mask = all_layers});
    const Camera camera{.viewport = {8, 4}, .plane = Plane::xy, .padding = 4, .smoothing = 0.5F};
    engine.set_camera(pack, camera).check();
    engine.join_group(pack, ann).check();
    EXPECT(engine.describe(pack).value().camera.value() == camera);
    EXPECT(ann_sees_the_wolf_at(engine, {8, 0, 0}));
    const CameraFrame frame{
        .center = {}, .zoom = 0.75F, .target_zoom = 0.5F, .half_size = {8, 4}, .space = {}, .anchors = 1};
    EXPECT(engine.camera(pack).value() == frame);
    EXPECT(ann_sees_the_wolf_at(engine, {9, 0, 0}) && !ann_sees_the_wolf_at(engine, {10, 0, 0}));
}

void queries() {
    Engine engine = meadow();
    engine.spawn(flea, {.layer = 1, .space = {7}}).check();
    EXPECT(are(engine.within_sphere({}, 20).value(), {10, 20}));
    EXPECT(are(engine.within_box({1, -1, -1}, {20, 1, 1}).value(), {20}));
    EXPECT(are(engine.nearest({15, 0, 0}, 5).value(), {20, 10}));
    EXPECT(are(engine.nearest({}, 5, QueryScope{.space = {7}, .layer_mask = 1U << 1}).value(), {22}));
}

void polygon_tools() {
    const Polygon square = rectangle({0, 0}, {2, 2});
    EXPECT(check_polygon(square).ok());
    EXPECT(check_polygon(Polygon{{0, 0}, {2, 2}, {2, 0}, {0, 2}}).code() == StatusCode::invalid_argument);
    EXPECT(offset(square, {1, 2}).value() == rectangle({1, 2}, {3, 4}));
    EXPECT(scale(square, Vec2{2, 3}).value() == rectangle({0, 0}, {4, 6}));
    EXPECT(scale(square, 2, {1, 1}).value() == rectangle({-1, -1}, {3, 3}));
    EXPECT(mirror(square, Flip::left_right).value() == rectangle({0, 0}, {-2, 2}));
    EXPECT(mirror(square, Flip::up_down, {0, 3}).value() == rectangle({0, 6}, {2, 4}));
    EXPECT(reverse(square).value() == Polygon{{0, 2}, {2, 2}, {2, 0}, {0, 0}});
    EXPECT(join({{0, 0}, {2, 0}}, {{2, 2}, {0, 2}}).value() == square);
    EXPECT(merge(square, rectangle({1, 0}, {5, 2})).value() == rectangle({0, 0}, {5, 2}));
    EXPECT(grow(square, 1).value() == rectangle({-1, -1}, {3, 3}));
}

void jumps() {
    // It is in the air for two seconds, and rises by 5.
    const Jump hop{.run_speed = 3, .jump_speed = 10, .gravity = 10, .max_drop = 0, .segments = 1};
    EXPECT(hop == Jump{3, 10, 10, 0, 1});
    EXPECT(jump_curve(hop).value() == std::vector<Vec2>{{0, 0}, {3, 5}, {6, 0}});

    const Polygon landings = platform_network({{-1, 0}, {1, 0}}, {hop}).value().levels.at(0);
    EXPECT(has_corner(landings, {7, 0}) && has_corner(landings, {-4, 5}));
    const JumpSensors sensors = jump_sensors({hop}).value();
    EXPECT(has_corner(sensors.left.levels.at(0), {-6, 0}) && has_corner(sensors.right.levels.at(0), {6, 0}));
}

}  // namespace

void use_shapes() {
    volumes();
    reach_networks();
    cameras();
    queries();
    polygon_tools();
    jumps();
}

}  // namespace every_call
