// Shapes, queries, and the tools that make polygons.
#include "calls.h"

static const purview_vec2 corners[] = {{0, 0}, {4, 0}, {4, 2}, {0, 2}};
static const purview_polygon rectangle = {corners, 4};

static void volumes(purview_engine* engine) {
    // A quarter turn about y lays the box's long side along x, out to Bob.
    const purview_volume* list[] = {
        PURVIEW_ARG(purview_volume, .kind = PURVIEW_VOLUME_SPHERE, .center = {0, 50, 0}, .radius = 2),
        PURVIEW_ARG(purview_volume, .kind = PURVIEW_VOLUME_BOX, .center = {50, 0, 0}, .half_size = {1, 2, 40},
                    .rotation = {0, 1, 0, 1})};
    OK(purview_set_volumes(engine, wolf, list, 2));
    set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_VOLUME));
    tick(engine);
    CHECK(sees(engine, bob, wolf) && !sees(engine, ann, wolf));

    purview_shape_info* info = NULL;
    OK(purview_shapes_of(engine, wolf, &info));
    CHECK(info->volume_count == 2 && info->network_ids.count == 0 && info->surface == NULL);
    const purview_volume* sphere = info->volumes[0];
    const purview_volume* box = info->volumes[1];
    CHECK(sphere->kind == PURVIEW_VOLUME_SPHERE && sphere->center.y == 50 && sphere->radius == 2);
    CHECK(box->kind == PURVIEW_VOLUME_BOX && box->center.x == 50 && box->half_size.z == 40 && box->rotation.y == 1);
    purview_free(info);
}

static void reach(purview_engine* engine) {
    purview_ids* found = NULL;
    OK(purview_set_reach(
        engine, ann_avatar, 5,
        PURVIEW_ARG(purview_reach_network, .levels = &rectangle, .level_count = 1, .plane = PURVIEW_PLANE_XZ)));
    OK(purview_set_surface(engine, ann_avatar, &(purview_surface){{-1, -2}, {3, 4}}));
    OK(purview_set_surface(engine, wolf, &(purview_surface){{-17, 0}, {0, 1}}));
    CHECK(purview_reach(engine, ann_avatar, 5, 0, &found) == PURVIEW_OK && gave_ids(found, IDS(wolf)));
    set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_REACH));
    tick(engine);
    CHECK(sees(engine, ann, wolf));
    OK(purview_set_surface(engine, wolf, NULL));
    tick(engine);
    CHECK(!sees(engine, ann, wolf));

    purview_shape_info* info = NULL;
    OK(purview_shapes_of(engine, ann_avatar, &info));
    const purview_reach_network* network = info->networks[0];
    CHECK(same_ids(info->network_ids, IDS(5)) && network->plane == PURVIEW_PLANE_XZ && network->level_count == 1);
    CHECK(network->levels[0].count == 4 && network->levels[0].corners[2].x == 4 &&
          network->levels[0].corners[3].y == 2);
    CHECK(info->surface->min.y == -2 && info->surface->max.x == 3);
    purview_free(info);
}

static void cameras(purview_engine* engine) {
    purview_camera_frame* frame = NULL;
    purview_group_info* info = NULL;
    OK(purview_player_join_group(engine, team, ann, NULL, NULL));
    OK(purview_player_join_group(engine, team, bob, NULL, NULL));
    OK(purview_set_camera(engine, team,
                          PURVIEW_ARG(purview_camera, .viewport = {60, 30}, .plane = PURVIEW_PLANE_XZ, .padding = 10,
                                      .smoothing = 0.5F)));
    set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_CAMERA));
    tick(engine);
    CHECK(sees(engine, bob, wolf));
    OK(purview_camera_frame_of(engine, team, &frame));
    CHECK(frame->center.x == 50 && frame->target_zoom == 0.5F && frame->zoom == 0.75F && frame->anchors == 2);
    CHECK(frame->half_size.x == 60 && frame->half_size.y == 30);
    purview_free(frame);
    OK(purview_describe_group(engine, team, &info));
    CHECK(info->camera->viewport.y == 30 && info->camera->plane == PURVIEW_PLANE_XZ);
    CHECK(info->camera->padding == 10 && info->camera->smoothing == 0.5F);
    purview_free(info);
    OK(purview_set_camera(engine, team, NULL));
    INVALID("camera", purview_camera_frame_of(engine, team, &frame));
}

static void queries(purview_engine* engine) {
    purview_ids* found = NULL;
    const purview_vec3 origin = {0, 0, 0};
    OK(purview_within_sphere(engine, origin, 20, NULL, &found));
    CHECK(gave_ids(found, IDS(ann_avatar, wolf)));
    OK(purview_nearest(engine, (purview_vec3){55, 0, 0}, 2, NULL, &found));
    CHECK(gave_ids(found, IDS(wolf, bob_avatar)));
    OK(purview_set_layer(engine, wolf, 1));
    OK(purview_within_box(engine, origin, (purview_vec3){100, 1, 1},
                          PURVIEW_ARG(purview_query_options, .ignored_layers = 2), &found));
    CHECK(gave_ids(found, IDS(ann_avatar, bob_avatar)));
    OK(purview_nearest(engine, origin, SIZE_MAX, PURVIEW_ARG(purview_query_options, .space = 4), &found));
    CHECK(gave_ids(found, NO_IDS));
}

/// Frees the result that it looks at.
static bool has_corner(purview_polygon* result, size_t count, size_t index, float x, float y) {
    const bool has = result->count == count && result->corners[index].x == x && result->corners[index].y == y;
    purview_free(result);
    return has;
}

static void polygon_tools(void) {
    purview_polygon* made = NULL;
    const purview_vec2 beside[] = {{4, 0}, {6, 0}, {6, 2}, {4, 2}};
    OK(purview_polygon_check(rectangle));
    INVALID("corner", purview_polygon_check((purview_polygon){corners, 2}));
    OK(purview_polygon_offset(rectangle, (purview_vec2){1, 5}, &made));
    CHECK(has_corner(made, 4, 2, 5, 7));
    OK(purview_polygon_scale(rectangle, (purview_vec2){2, 3}, (purview_vec2){1, 0}, &made));
    CHECK(has_corner(made, 4, 2, 7, 6));
    OK(purview_polygon_mirror(rectangle, PURVIEW_FLIP_UP_DOWN, (purview_vec2){0, -1}, &made));
    CHECK(has_corner(made, 4, 2, 4, -4));
    OK(purview_polygon_reverse(rectangle, &made));
    CHECK(has_corner(made, 4, 0, 0, 2));
    OK(purview_polygon_join((purview_polygon){corners, 2}, (purview_polygon){&corners[2], 2}, &made));
    CHECK(has_corner(made, 4, 2, 4, 2));
    OK(purview_polygon_merge(rectangle, (purview_polygon){beside, 4}, &made));
    CHECK(has_corner(made, 4, 2, 6, 2));
    OK(purview_polygon_grow(rectangle, 1, &made));
    CHECK(has_corner(made, 4, 2, 5, 3));
}

/// The least and the greatest x of the network's only level.
static bool spans(const purview_reach_network* network, float least, float greatest) {
    const purview_polygon level = network->levels[0];
    float low = level.corners[0].x, high = low;
    for (size_t i = 1; i < level.count; ++i) {
        if (level.corners[i].x < low) low = level.corners[i].x;
        if (level.corners[i].x > high) high = level.corners[i].x;
    }
    return network->level_count == 1 && low == least && high == greatest;
}

static void jumps(void) {
    // It is in the air for 2 seconds.
    const purview_jump* jump = PURVIEW_ARG(purview_jump, .run_speed = 3, .jump_speed = 8, .gravity = 8, .segments = 2);
    purview_polygon* curve = NULL;
    purview_reach_network* network = NULL;
    purview_sensors* sensors = NULL;
    OK(purview_jump_curve(jump, &curve));
    CHECK(has_corner(curve, 5, 2, 3, 4));
    OK(purview_platform_network((purview_surface){{-1, 0}, {2, 0}}, &jump, 1, &network));
    CHECK(spans(network, -7, 8));
    purview_free(network);
    OK(purview_jump_sensors(&jump, 1, &sensors));
    CHECK(spans(sensors->left, -6, 0) && spans(sensors->right, 0, 6));
    purview_free(sensors);
}

void test_shapes(void) {
    polygon_tools();
    jumps();
    play(volumes);
    play(reach);
    play(cameras);
    play(queries);
}
