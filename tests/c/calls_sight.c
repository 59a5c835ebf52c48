// Cones, own and team anchors, links, caps, parents in the report, and removing a rule set.
#include "calls.h"

static purview_reason reason(const purview_engine* engine, purview_player_id player, purview_identity_id id) {
    purview_explanation* why = NULL;
    OK(purview_explain(engine, player, id, &why));
    const purview_reason found = why->reason;
    purview_free(why);
    return found;
}

static void cones(purview_engine* engine) {
    purview_identity_info* info = NULL;
    set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_CONE, .distance = 90, .half_angle = 10, .angle_dead_zone = 40));
    OK(purview_set_facing(engine, ann_avatar, &(purview_vec3){2, 0, 2}));
    OK(purview_set_facing(engine, bob_avatar, &(purview_vec3){-2, 0, 2}));
    tick(engine);
    CHECK(sees(engine, ann, wolf) && !sees(engine, bob, wolf));
    OK(purview_describe_identity(engine, ann_avatar, &info));
    CHECK(info->facing->x == 2 && info->facing->y == 0 && info->facing->z == 2);
    purview_free(info);

    purview_bad_entries* skipped = NULL;
    const uint64_t objects[] = {wolf, bob_avatar};
    const purview_vec3 facings[] = {{0, 0, 0}, {-1, 0, 0}};
    CHECK(purview_set_facings(engine, objects, 2, facings, &skipped) == PURVIEW_INVALID_ARGUMENT);
    CHECK(skipped->count == 1 && skipped->items[0].index == 0);
    purview_free(skipped);
    OK(purview_set_facing(engine, ann_avatar, NULL));
    tick(engine);
    CHECK(!sees(engine, ann, wolf) && sees(engine, bob, wolf));
    OK(purview_describe_identity(engine, ann_avatar, &info));
    CHECK(info->facing == NULL);
    purview_free(info);

    purview_player_info* player = NULL;
    OK(purview_set_viewpoint(engine, ann, 1, PURVIEW_ARG(purview_viewpoint, .facing = &(purview_vec3){3, 0, 0})));
    tick(engine);
    OK(purview_describe_player(engine, ann, &player));
    CHECK(sees(engine, ann, wolf) && player->viewpoints[0]->facing->x == 3);
    purview_free(player);
}

static void own_and_team_anchors(purview_engine* engine) {
    purview_group_info* info = NULL;
    bool changed = false;
    OK(purview_share_vision(engine, team, true));
    OK(purview_player_join_group(engine, team, bob, NULL, NULL));
    OK(purview_identity_join_group_with(engine, team, wolf,
                                        PURVIEW_ARG(purview_identity_join_options, .gives_sight = true), &changed));
    OK(purview_describe_group(engine, team, &info));
    CHECK(changed && same_ids(info->anchors, IDS(wolf)));
    purview_free(info);
    set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_DISTANCE, .distance = 30, .own_anchors = true, .unscaled = true));
    OK(purview_set_player_range_scale(engine, bob, 3));
    tick(engine);
    CHECK(sees(engine, bob, ann_avatar) && !sees(engine, bob, wolf));

    OK(purview_identity_join_group(engine, team, wolf, &changed));
    tick(engine);
    CHECK(!changed && !sees(engine, bob, ann_avatar));
}

static void links(purview_engine* engine) {
    purview_ids* ids = NULL;
    bool changed = false;
    CHECK(purview_link(engine, wolf, bob_avatar, &changed) == PURVIEW_OK && changed);
    CHECK(purview_link(engine, wolf, wolf, &changed) == PURVIEW_INVALID_ARGUMENT && !changed);
    CHECK(purview_links_of(engine, wolf, &ids) == PURVIEW_OK && gave_ids(ids, IDS(bob_avatar)));
    CHECK(same_ids(tick(engine)->deltas[0].entered, IDS(bob_avatar)));
    CHECK(reason(engine, ann, bob_avatar) == PURVIEW_REASON_LINKED);
    CHECK(purview_unlink(engine, wolf, bob_avatar, &changed) == PURVIEW_OK && changed);
    CHECK(same_ids(tick(engine)->deltas[0].exited, IDS(bob_avatar)));
}

static void caps_and_new_fields(purview_engine* engine) {
    purview_rule_set* set = NULL;
    const purview_rule* cone = RULE(.kind = PURVIEW_RULE_CONE, .distance = 7, .dead_zone = 2, .axes = PURVIEW_AXES_XZ,
                                    .unscaled = true, .half_angle = 20, .angle_dead_zone = 3);
    const purview_rule* volume = RULE(.kind = PURVIEW_RULE_VOLUME, .own_anchors = true);
    const purview_rule* reach = RULE(.kind = PURVIEW_RULE_REACH, .own_anchors = true);
    const purview_rule* always = RULE(.kind = PURVIEW_RULE_ALWAYS);
    OK(purview_redefine_rule_set(engine, 1,
                                 PURVIEW_ARG(purview_rule_set, RULES(cone, volume, reach, always), .own_tiers = true,
                                             .cap = &(purview_cap){1, 4})));
    tick(engine);
    CHECK(sees(engine, ann, wolf) && reason(engine, ann, bob_avatar) == PURVIEW_REASON_OVER_CAP);

    OK(purview_get_rule_set(engine, 1, &set));
    CHECK(set->own_tiers && !set->scale_tiers && set->cap->count == 1 && set->cap->dead_zone == 4);
    cone = set->rules[0];
    CHECK(cone->kind == PURVIEW_RULE_CONE && cone->distance == 7 && cone->dead_zone == 2);
    CHECK(cone->axes == PURVIEW_AXES_XZ && cone->unscaled && !cone->own_anchors);
    CHECK(cone->half_angle == 20 && cone->angle_dead_zone == 3);
    CHECK(set->rules[1]->own_anchors && set->rules[2]->own_anchors);
    purview_free(set);
    OK(purview_redefine_rule_set(engine, 1, PURVIEW_ARG(purview_rule_set, .scale_tiers = true)));
    OK(purview_get_rule_set(engine, 1, &set));
    CHECK(!set->own_tiers && set->scale_tiers && set->cap == NULL);
    purview_free(set);
}

static void parents(purview_engine* engine) {
    purview_report_options* options = NULL;
    OK(purview_set_default_rule_set(engine, PURVIEW_NO_RULE_SET));
    OK(purview_set_report_options(engine, PURVIEW_ARG(purview_report_options, .parents = true)));
    OK(purview_get_report_options(engine, &options));
    CHECK(options->parents && !options->objects);
    purview_free(options);
    CHECK(tick(engine)->reparented[1].count == 0);

    OK(purview_blacklist(engine, ann_avatar, bob, NULL, NULL));
    OK(purview_set_parent(engine, wolf, &(uint64_t){ann_avatar}, NULL));
    const purview_report* report = tick(engine);
    CHECK(report->delta_count == 2 && report->reparented[0].count == 1 && report->reparented[1].count == 0);
    const purview_parent_change* change = report->reparented[0].items;
    CHECK(change->object == wolf && change->has_parent && change->parent == ann_avatar);

    OK(purview_set_parent(engine, wolf, NULL, NULL));
    OK(purview_set_parent(engine, bob_avatar, &(uint64_t){wolf}, NULL));
    report = tick(engine);
    CHECK(report->reparented[0].count == 2 && report->reparented[1].count == 1);
    change = &report->reparented[0].items[1];
    CHECK(change->object == wolf && !change->has_parent && change->parent == 0);
    change = report->reparented[1].items;
    CHECK(change->object == bob_avatar && change->has_parent && change->parent == wolf);
}

static void removing_a_rule_set(purview_engine* engine) {
    const purview_rule_set_id id = set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_NEVER));
    CHECK(purview_remove_rule_set(engine, id) == PURVIEW_INVALID_ARGUMENT);
    OK(purview_set_rule_set(engine, wolf, PURVIEW_NO_RULE_SET));
    OK(purview_remove_rule_set(engine, id));
    CHECK(purview_remove_rule_set(engine, id) == PURVIEW_UNKNOWN_RULE_SET);
}

void test_sight(void) {
    play(cones);
    play(own_and_team_anchors);
    play(links);
    play(caps_and_new_fields);
    play(parents);
    play(removing_a_rule_set);
}
