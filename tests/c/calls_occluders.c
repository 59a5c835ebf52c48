// Line of sight, by occluders and by the game's own raycast.
#include "calls.h"

enum { slab = 3, door = 4 };

static const purview_vec3 corners[] = {{0, -5, -5}, {0, 1, -5}, {0, 1, 5}, {0, -5, 5}};
static const purview_triangle halves[] = {{0, 1, 2}, {0, 2, 3}};
static const purview_vec3 head = {0, 4, 0};

static void occluders(purview_engine* engine) {
    purview_occluder* shut = PURVIEW_ARG(purview_occluder, .mesh = slab, .position = {10, 0, 0}, .layer = 2);
    OK(purview_add_mesh(
        engine, slab,
        PURVIEW_ARG(purview_mesh, .vertices = corners, .vertex_count = 4, .triangles = halves, .triangle_count = 2)));
    OK(purview_set_occluder(engine, door, shut));
    set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_SIGHT, .distance = 30));
    tick(engine);
    CHECK(!sees(engine, ann, wolf));

    purview_explanation* why = NULL;
    OK(purview_explain(engine, ann, wolf, &why));
    CHECK(why->blocked->occluder == door && why->blocked->from.x == 0 && why->blocked->to.x == 20);
    purview_free(why);

    bool clear = true;
    const purview_vec3 from = {0, 0, 0}, to = {20, 0, 0};
    CHECK(purview_is_clear(engine, from, to, NULL, &clear) == PURVIEW_OK && !clear);
    OK(purview_is_clear(engine, from, to, PURVIEW_ARG(purview_occluder_options, .ignored_occluders = 4), &clear));
    CHECK(clear);

    shut->disabled = true;
    OK(purview_set_occluder(engine, door, shut));
    tick(engine);
    CHECK(sees(engine, ann, wolf));

    purview_occluder* given = NULL;
    purview_mesh* mesh = NULL;
    purview_ids* ids = NULL;
    OK(purview_describe_occluder(engine, door, &given));
    CHECK(given->mesh == slab && given->layer == 2 && given->disabled && given->rotation->w == 1);
    purview_free(given);
    OK(purview_get_mesh(engine, slab, &mesh));
    CHECK(mesh->vertex_count == 4 && mesh->vertices[2].z == 5 && mesh->triangle_count == 2 &&
          mesh->triangles[1].c == 3);
    purview_free(mesh);
    CHECK(purview_meshes(engine, &ids) == PURVIEW_OK && gave_ids(ids, IDS(slab)));
    INVALID("occluder", purview_remove_mesh(engine, slab));
    OK(purview_remove_occluder(engine, door));
    OK(purview_remove_mesh(engine, slab));
    CHECK(purview_occluders(engine, &ids) == PURVIEW_OK && gave_ids(ids, NO_IDS));
    INVALID("vert", purview_add_mesh(engine, slab,
                                     PURVIEW_ARG(purview_mesh, .vertices = corners, .vertex_count = 3,
                                                 .triangles = halves, .triangle_count = 2)));
}

typedef struct {
    bool is_open, is_broken;
} Physics;

static bool cast(void* context, const purview_raycast_batch* batch) {
    const Physics* world = context;
    CHECK(*batch->anchor == ann_avatar && batch->eye_count == 1 && batch->eyes[0].y == 4 && batch->target_count == 1);
    CHECK(batch->count == 1 && batch->ids[0] == wolf && batch->positions[0].x == 20 && batch->ignored_occluders == 8);
    batch->clear[0] = world->is_open;
    return !world->is_broken;
}

static void raycasts(purview_engine* engine) {
    static Physics world = {true, false};
    const purview_rule_set_id id =
        set_rule(engine, wolf,
                 RULE(.kind = PURVIEW_RULE_SIGHT, .distance = 30, .eyes = &head, .eye_count = 1, .ignored_occluders = 8,
                      .raycast = cast, .context = &world, .is_static = 1));
    tick(engine);
    world.is_open = false;
    tick(engine);
    CHECK(sees(engine, ann, wolf));
    OK(purview_invalidate_sight(engine, head, head, 0));
    tick(engine);
    CHECK(!sees(engine, ann, wolf));

    purview_stats* stats = NULL;
    OK(purview_get_stats(engine, &stats));
    CHECK(stats->sight_tests == 1);
    purview_free(stats);

    purview_bytes* saved = NULL;
    const purview_given_raycast given = {id, 0, cast, &world, true};
    OK(purview_save(engine, &saved));
    INVALID("raycast", purview_load(engine, saved->items, saved->count, NULL));
    OK(purview_load(engine, saved->items, saved->count,
                    PURVIEW_ARG(purview_load_options, .raycasts = &given, .raycast_count = 1)));
    purview_free(saved);

    purview_rule_set* set = NULL;
    OK(purview_get_rule_set(engine, id, &set));
    const purview_rule* rule = set->rules[0];
    CHECK(rule->raycast == cast && rule->context == &world && rule->is_static && rule->eyes[0].y == 4);
    purview_free(set);

    const purview_report* report = NULL;
    world.is_broken = true;
    OK(purview_invalidate_sight(engine, head, head, 0));
    REFUSED(PURVIEW_RULE_THREW, "returned false", purview_tick(engine, &report));
}

void test_occluders(void) {
    play(occluders);
    play(raycasts);
}
