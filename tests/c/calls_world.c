// Players, groups, objects and identities.
#include "calls.h"

static void players(purview_engine* engine) {
    purview_ids* ids = NULL;
    bool exists = false;
    OK(purview_add_player(engine, 3, PURVIEW_ARG(purview_add_player_options, .seen = IDS(wolf, 99))));
    OK(purview_add_player(engine, 4, PURVIEW_ARG(purview_add_player_options, .paused = true)));
    const purview_report* report = tick(engine);
    CHECK(report->delta_count == 1 && same_ids(report->deltas[0].exited, IDS(99, wolf)));

    purview_player_info* info = NULL;
    OK(purview_describe_player(engine, 4, &info));
    CHECK(info->paused && info->budget == NULL && info->viewpoint_ids.count == 0);
    purview_free(info);

    OK(purview_remove_player(engine, ann, NULL));
    OK(purview_remove_player(engine, bob, PURVIEW_ARG(purview_remove_player_options, .despawn_owned = true)));
    OK(purview_players(engine, &ids));
    CHECK(gave_ids(ids, IDS(3, 4)));
    OK(purview_identities(engine, &ids));
    CHECK(gave_ids(ids, IDS(ann_avatar, wolf)));
    CHECK(purview_has_player(engine, 3, &exists) == PURVIEW_OK && exists);
    CHECK(purview_has_identity(engine, 3, &exists) == PURVIEW_OK && !exists);
    CHECK(purview_has_identity(engine, wolf, &exists) == PURVIEW_OK && exists);
    CHECK(purview_has_player(engine, ann, &exists) == PURVIEW_OK && !exists);
}

static void player_settings(purview_engine* engine) {
    purview_player_info* info = NULL;
    bool changed = false;
    OK(purview_set_paused(engine, ann, true));
    CHECK(!sees(engine, ann, wolf));
    OK(purview_set_budget(engine, bob, &(uint32_t){5}));
    OK(purview_set_player_range_scale(engine, bob, 2));
    OK(purview_set_viewpoint(engine, bob, 8,
                             PURVIEW_ARG(purview_viewpoint, .position = {1, 2, 3}, .layer = 4, .space = 5)));
    OK(purview_player_join_group(engine, team, bob, NULL, NULL));
    OK(purview_describe_player(engine, bob, &info));
    CHECK(!info->paused && *info->budget == 5 && info->range_scale == 2 && same_ids(info->groups, IDS(team)));
    const purview_viewpoint* viewpoint = info->viewpoints[0];
    CHECK(same_ids(info->viewpoint_ids, IDS(8)) && viewpoint->position.z == 3);
    CHECK(viewpoint->layer == 4 && viewpoint->space == 5);
    purview_free(info);
    CHECK(purview_remove_viewpoint(engine, bob, 8, &changed) == PURVIEW_OK && changed);
    CHECK(purview_remove_viewpoint(engine, bob, 8, &changed) == PURVIEW_OK && !changed);
}

static void groups(purview_engine* engine) {
    purview_group_info* info = NULL;
    bool changed = false;
    OK(purview_player_join_group(engine, team, ann, NULL, &changed));
    CHECK(changed);
    OK(purview_player_join_group(engine, team, bob, PURVIEW_ARG(purview_join_options, .watches = true), NULL));
    OK(purview_identity_join_group(engine, team, wolf, NULL));
    OK(purview_share_vision(engine, team, true));
    tick(engine);
    CHECK(sees(engine, bob, wolf) && !sees(engine, ann, bob_avatar));

    OK(purview_describe_group(engine, team, &info));
    CHECK(info->shares_vision && same_ids(info->players, IDS(ann, bob)) && same_ids(info->watchers, IDS(bob)));
    CHECK(same_ids(info->identities, IDS(wolf)) && info->camera == NULL);
    purview_free(info);
    CHECK(purview_player_leave_group(engine, team, bob, &changed) == PURVIEW_OK && changed);
    CHECK(purview_identity_leave_group(engine, team, wolf, &changed) == PURVIEW_OK && changed);
    CHECK(purview_identity_leave_group(engine, team, wolf, &changed) == PURVIEW_OK && !changed);
}

static void spawn_options(purview_engine* engine) {
    purview_identity_info* info = NULL;
    purview_ids* ids = NULL;
    const purview_rule_set_id hidden = set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_NEVER));
    OK(purview_spawn(
        engine, 30,
        PURVIEW_ARG(purview_spawn_options, .position = {1, 2, 3}, .layer = 4, .space = 5, .owner = &(uint64_t){bob},
                    .parent = &(uint64_t){wolf}, .whitelist = IDS(ann), .blacklist = IDS(bob), .rule_set = hidden,
                    .not_anchor = true, .survives_parent = true)));
    OK(purview_spawn_component(
        engine, 29, 30, PURVIEW_ARG(purview_component_options, .owner = &(uint64_t){ann}, .blacklist = IDS(ann))));
    OK(purview_describe_identity(engine, 30, &info));
    CHECK(info->object == 30 && info->position.x == 1 && info->position.y == 2 && info->position.z == 3);
    CHECK(info->layer == 4 && info->space == 5 && *info->owner == bob && *info->parent == wolf && !info->anchor);
    CHECK(info->rule_set == hidden && !info->follows_parent && info->survives_parent && !info->reveals_ancestors);
    purview_free(info);
    OK(purview_describe_identity(engine, 29, &info));
    CHECK(info->object == 30 && info->anchor && info->rule_set == 0 && info->effective_rule_set == hidden);
    purview_free(info);

    CHECK(purview_whitelist_of(engine, 30, &ids) == PURVIEW_OK && gave_ids(ids, IDS(ann)));
    CHECK(purview_blacklist_of(engine, 30, &ids) == PURVIEW_OK && gave_ids(ids, IDS(bob)));
    CHECK(purview_blacklist_of(engine, 29, &ids) == PURVIEW_OK && gave_ids(ids, IDS(ann)));
    CHECK(purview_components_of(engine, 29, &ids) == PURVIEW_OK && gave_ids(ids, IDS(30, 29)));
    CHECK(purview_children_of(engine, wolf, &ids) == PURVIEW_OK && gave_ids(ids, IDS(30)));
    CHECK(purview_children_of(engine, 30, &ids) == PURVIEW_OK && gave_ids(ids, NO_IDS));
    CHECK(purview_owned_by(engine, ann, &ids) == PURVIEW_OK && gave_ids(ids, IDS(ann_avatar, 29)));
}

static void setters(purview_engine* engine) {
    purview_identity_info* info = NULL;
    OK(purview_set_layer(engine, wolf, 9));
    OK(purview_set_space(engine, bob_avatar, 6));
    OK(purview_set_parent(engine, wolf, &(uint64_t){bob_avatar},
                          PURVIEW_ARG(purview_parent_options, .follows_parent = true)));
    OK(purview_set_owner(engine, wolf, &(uint64_t){ann}));
    OK(purview_set_identity_range_scale(engine, wolf, 3));
    OK(purview_identity_join_group(engine, team, wolf, NULL));
    OK(purview_describe_identity(engine, wolf, &info));
    CHECK(info->layer == 9 && info->space == 6 && info->position.x == 100 && *info->owner == ann);
    CHECK(info->follows_parent && !info->survives_parent && info->range_scale == 3 &&
          same_ids(info->groups, IDS(team)));
    purview_free(info);

    OK(purview_set_parent(engine, wolf, NULL, NULL));
    OK(purview_set_owner(engine, wolf, NULL));
    OK(purview_describe_identity(engine, wolf, &info));
    CHECK(info->parent == NULL && info->owner == NULL);
    purview_free(info);
}

static void batches(purview_engine* engine) {
    struct {
        int health;
        purview_vec3 position;
    } mobs[] = {{1, {0, 0, 0}}, {2, {90, 0, 0}}, {3, {1e13F, 0, 0}}};
    const purview_identity_id ids[] = {99, wolf, ann_avatar};
    purview_bad_entries* skipped = NULL;
    REFUSED(PURVIEW_UNKNOWN_IDENTITY, "99",
            purview_set_positions(engine, ids, 3, &mobs[0].position, sizeof mobs[0], &skipped));
    CHECK(skipped->count == 2 && skipped->items[0].index == 0 && skipped->items[0].code == PURVIEW_UNKNOWN_IDENTITY);
    CHECK(skipped->items[1].index == 2 && skipped->items[1].code == PURVIEW_INVALID_ARGUMENT);
    purview_free(skipped);
    tick(engine);
    CHECK(sees(engine, bob, wolf) && !sees(engine, ann, wolf));
    OK(purview_set_positions(engine, &ids[1], 1, &mobs[0].position, sizeof mobs[0], &skipped));
    CHECK(skipped == NULL);
    OK(purview_set_positions(engine, NULL, 0, NULL, 0, NULL));
}

static void lists(purview_engine* engine) {
    bool changed = false;
    OK(purview_spawn_component(engine, 21, wolf, NULL));
    OK(purview_whitelist(engine, wolf, bob,
                         PURVIEW_ARG(purview_whitelist_options, .tree = true, .ticks = &(uint32_t){1}), &changed));
    OK(purview_blacklist(engine, wolf, ann, PURVIEW_ARG(purview_list_options, .tree = true), NULL));
    tick(engine);
    CHECK(changed && sees(engine, bob, 21) && !sees(engine, ann, 21));
    OK(purview_unblacklist(engine, wolf, ann, NULL, &changed));
    tick(engine);
    CHECK(changed && !sees(engine, bob, 21) && sees(engine, ann, wolf) && sees(engine, ann, 21));
    OK(purview_whitelist(engine, wolf, bob, NULL, NULL));
    CHECK(purview_unwhitelist(engine, wolf, bob, NULL, &changed) == PURVIEW_OK && changed);
    CHECK(purview_unwhitelist(engine, wolf, bob, NULL, &changed) == PURVIEW_OK && !changed);
}

static bool is_at(const purview_engine* engine, purview_identity_id id, float x, purview_space_id space) {
    purview_identity_info* info = NULL;
    OK(purview_describe_identity(engine, id, &info));
    const bool is_there = info->position.x == x && info->space == space;
    purview_free(info);
    return is_there;
}

static void places_of_children(purview_engine* engine) {
    const purview_identity_id* parent = &(uint64_t){wolf};
    OK(purview_set_space(engine, wolf, 5));
    OK(purview_spawn(engine, 30, PURVIEW_ARG(purview_spawn_options, .parent = parent)));
    OK(purview_spawn(engine, 31, PURVIEW_ARG(purview_spawn_options, .parent = parent, .has_position = true)));
    OK(purview_spawn(engine, 32, PURVIEW_ARG(purview_spawn_options, .parent = parent, .has_space = true)));
    OK(purview_spawn(engine, 33, PURVIEW_ARG(purview_spawn_options, .parent = parent, .position = {7, 0, 0})));
    OK(purview_spawn(engine, 34, PURVIEW_ARG(purview_spawn_options, .parent = parent, .space = 6)));
    OK(purview_set_position(engine, wolf, (purview_vec3){25, 0, 0}));
    CHECK(is_at(engine, 30, 25, 5) && is_at(engine, 31, 0, 5) && is_at(engine, 32, 20, 0));
    CHECK(is_at(engine, 33, 7, 5) && is_at(engine, 34, 20, 6));
}

static void blacklists_outlast_a_visit(purview_engine* engine) {
    purview_ids* ids = NULL;
    OK(purview_blacklist(engine, wolf, ann, NULL, NULL));
    OK(purview_blacklist(engine, wolf, bob, NULL, NULL));
    OK(purview_remove_player(engine, ann, NULL));
    OK(purview_remove_player(engine, bob, PURVIEW_ARG(purview_remove_player_options, .forget = true)));
    CHECK(purview_blacklist_of(engine, wolf, &ids) == PURVIEW_OK && gave_ids(ids, IDS(ann)));
}

static void lent_viewpoints(purview_engine* engine) {
    purview_player_info* info = NULL;
    OK(purview_spawn(engine, 30, PURVIEW_ARG(purview_spawn_options, .position = {500, 0, 0})));
    OK(purview_player_join_group(engine, team, ann, NULL, NULL));
    OK(purview_player_join_group(engine, team, bob, NULL, NULL));
    OK(purview_share_vision(engine, team, true));
    for (int lends = 0; lends < 2; ++lends) {
        OK(purview_set_viewpoint(engine, bob, 1,
                                 PURVIEW_ARG(purview_viewpoint, .position = {500, 0, 0}, .lends = lends == 1)));
        tick(engine);
        CHECK(sees(engine, bob, 30) && sees(engine, ann, 30) == (lends == 1));
        OK(purview_describe_player(engine, bob, &info));
        CHECK(info->viewpoints[0]->lends == (purview_flag)lends);
        purview_free(info);
    }
}

static void exceptions_are_counted(purview_engine* engine) {
    purview_stats* stats = NULL;
    OK(purview_spawn_component(engine, 21, wolf, NULL));
    OK(purview_blacklist(engine, 21, ann, NULL, NULL));
    tick(engine);
    OK(purview_get_stats(engine, &stats));
    CHECK(stats->exceptions_begun == 1 && stats->exceptions_ended == 0);
    purview_free(stats);
}

void test_world(void) {
    play(players);
    play(player_settings);
    play(groups);
    play(spawn_options);
    play(setters);
    play(batches);
    play(lists);
    play(places_of_children);
    play(blacklists_outlast_a_visit);
    play(lent_viewpoints);
    play(exceptions_are_counted);
}
