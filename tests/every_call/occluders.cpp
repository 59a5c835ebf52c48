// Line of sight, by occluders and by the game's own raycast.
#include <purview/command.hpp>

#include "every_call.hpp"

namespace every_call {
namespace {

constexpr MeshId slab{3};
constexpr OccluderId door{4};

Mesh wall() { return {.vertices = {{0, -5, -5}, {0, 5, -5}, {0, 0, 5}}, .triangles = {Triangle{0, 1, 2}}}; }

void occluders() {
    const SightRule rule{.distance = 30,
                         .dead_zone = 1,
                         .layer_mask = all_layers,
                         .axes = Axes::xz,
                         .own_anchors = true,
                         .scaled = false,
                         .eyes = {{0, 1, 0}},
                         .targets = {{0, 2, 0}},
                         .occluder_mask = 2};
    EXPECT(Rule{rule}.kind() == SightRule::kind && SightRule::kind == RuleKind::sight);
    Engine engine = meadow(rule);
    const Occluder shut{.mesh = slab,
                        .position = {10, 0, 0},
                        .rotation = {},
                        .space = {},
                        .layer = 1,
                        .one_sided = false,
                        .enabled = true};
    engine.add_mesh(slab, wall()).check();
    engine.set_occluder(door, shut).check();
    engine.tick().status().check();
    EXPECT(!engine.sees(ann, wolf) && engine.stats().sight_tests > 0);
    const BlockedRay ray{.from = {0, 1, 0}, .to = {20, 2, 0}, .occluder = door};
    EXPECT(engine.explain(ann, wolf).value().blocked.value() == ray);
    EXPECT(engine.is_clear(ray.from, ray.to, OccluderScope{.space = {}, .occluder_mask = 1}).value());
    EXPECT(engine.describe(door).value() == shut && engine.mesh(slab).value() == wall());
    EXPECT(are(engine.meshes().value(), {slab.value}) && are(engine.occluders().value(), {door.value}));
    engine.remove_occluder(door).check();
    engine.remove_mesh(slab).check();
    EXPECT(engine.is_clear(ray.from, ray.to).value());

    static_assert(limits::sight_offsets >= 16 && limits::mesh_size >= 4'000'000 && limits::occluders >= 4'000'000);
}

void raycasts() {
    bool is_open = false;
    const auto cast = [&](const RaycastBatch& batch) {
        EXPECT(batch.space == SpaceId{} && batch.from == Vec3{} && batch.occluder_mask == all_layers);
        EXPECT(batch.anchor == avatar || (batch.player == bob && batch.viewpoint == ViewpointId{1}));
        EXPECT(batch.eyes.size() == 1 && batch.targets.size() == 1 && batch.ids.size() == batch.positions.size());
        std::ranges::fill(batch.clear, is_open);
    };
    const Raycast physics{.cast = cast, .is_static = true};
    Engine engine = meadow(SightRule{.raycast = physics});
    engine.set_viewpoint(bob, {1}, {}).check();
    engine
        .load(engine.save().value(),
              {.raycasts = [&](RuleSetId /*set*/, unsigned /*nth*/) { return Raycast{physics}; }})
        .check();
    engine.tick().status().check();
    is_open = true;
    engine.tick().status().check();
    EXPECT(!engine.sees(ann, wolf));
    engine.invalidate_sight({}, {1, 1, 1}).check();
    engine.tick().status().check();
    EXPECT(engine.sees(ann, wolf) && engine.sees(bob, wolf));
}

void occluder_commands() {
    using namespace command;
    Engine engine = meadow();
    AddMesh{.id = slab, .mesh = wall()}.call(engine).check();
    SetOccluder{.id = door, .occluder = {.mesh = slab}}.call(engine).check();
    EXPECT(!IsClear{.from = {-1, 0, 0}, .to = {1, 0, 0}, .scope = {}}.call(engine).value());
    InvalidateSight{.min = {}, .max = {}, .space = {}}.call(engine).check();
    RemoveOccluder{.id = door}.call(engine).check();
    RemoveMesh{.id = slab}.call(engine).check();
    EXPECT(engine.meshes().value().empty());
}

}  // namespace

void use_occluders() {
    occluders();
    raycasts();
    occluder_commands();
}

}  // namespace every_call
