// Rules, tiers and custom rules.
#include <stdio.h>

#include "calls.h"

/// Who sees the wolf under this rule: 1 for Ann, plus 2 for Bob.
static int audience(purview_engine* engine, const purview_rule* rule) {
    set_rule(engine, wolf, rule);
    tick(engine);
    return sees(engine, ann, wolf) + 2 * sees(engine, bob, wolf);
}

static void kinds(purview_engine* engine) {
    const purview_rule* close = RULE(.kind = PURVIEW_RULE_DISTANCE, .distance = 30);
    const purview_rule* member = RULE(.kind = PURVIEW_RULE_IN_GROUP, .group = team);
    OK(purview_player_join_group(engine, team, bob, NULL, NULL));
    OK(purview_identity_join_group(engine, team, wolf, NULL));
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_ALWAYS)) == 3);
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_NEVER)) == 0);
    CHECK(audience(engine, member) == 2);
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_SAME_GROUP)) == 2);
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_NOT, RULES(member))) == 1);
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_ANY_OF, RULES(close, member))) == 3);
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_ALL_OF, RULES(close, member))) == 0);
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_DISTANCE, .distance = 30, .ignored_layers = 1)) == 0);
    OK(purview_set_position(engine, wolf, (purview_vec3){0, 500, 0}));
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_DISTANCE, .distance = 30, .axes = PURVIEW_AXES_XZ)) == 1);
    OK(purview_set_space(engine, ann_avatar, 3));
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_SAME_SPACE)) == 2);
}

static void tiers(purview_engine* engine) {
    purview_rule_set_id nearby = 0;
    const purview_tier steps[] = {{10, 1}, {25, 2}};
    OK(purview_get_default_rule_set(engine, &nearby));
    OK(purview_redefine_rule_set(
        engine, nearby,
        PURVIEW_ARG(purview_rule_set, RULES(RULE(.kind = PURVIEW_RULE_DISTANCE, .distance = 30)), .tiers = steps,
                    .tier_count = 2)));
    const purview_delta* delta = &tick(engine)->deltas[0];
    CHECK(delta->tier_count == 1 && delta->tiers[0].id == wolf && delta->tiers[0].tier == 1);

    int32_t tier = 0;
    uint64_t id = 0;
    size_t count = 0;
    CHECK(purview_tier_of(engine, ann, wolf, &tier) == PURVIEW_OK && tier == 1);
    CHECK(purview_tier_of(engine, bob, wolf, &tier) == PURVIEW_OK && tier == -1);
    OK(purview_visible(engine, ann, &(uint32_t){1}, &id, 1, &count));
    CHECK(count == 1 && id == wolf);

    OK(purview_set_default_rule_set(engine, PURVIEW_NO_RULE_SET));
    CHECK(purview_get_default_rule_set(engine, &nearby) == PURVIEW_OK && nearby == PURVIEW_NO_RULE_SET);
}

static purview_answer only_player(void* context, purview_player_id player, purview_identity_id id, bool was_seen) {
    return id == wolf && was_seen == (player == ann) && player == *(const uint64_t*)context;
}

static void rule_sets_are_read_back(purview_engine* engine) {
    uint64_t chosen = bob;
    const purview_rule* distance = RULE(.kind = PURVIEW_RULE_DISTANCE, .distance = 7, .dead_zone = 2,
                                        .ignored_layers = 6, .axes = PURVIEW_AXES_XY);
    const purview_rule* custom =
        RULE(.kind = PURVIEW_RULE_CUSTOM, .passes = only_player, .context = &chosen, .complexity = 4);
    const purview_rule* outsider =
        RULE(.kind = PURVIEW_RULE_NOT, RULES(RULE(.kind = PURVIEW_RULE_IN_GROUP, .group = team)));
    const purview_rule* reach = RULE(.kind = PURVIEW_RULE_REACH, .level = 3, .dead_zone = 1, .ignored_layers = 8);
    purview_rule_set_id id = 0;
    purview_rule_set* set = NULL;
    OK(purview_add_rule_set(
        engine,
        PURVIEW_ARG(purview_rule_set,
                    RULES(RULE(.kind = PURVIEW_RULE_ALL_OF, RULES(distance, custom)), outsider, reach),
                    .tiers = &(purview_tier){5, 1}, .tier_count = 1, .linger = 9, .not_inherited = true),
        &id));
    OK(purview_get_rule_set(engine, id, &set));
    CHECK(set->rule_count == 3 && set->linger == 9 && set->not_inherited);
    CHECK(set->tier_count == 1 && set->tiers[0].distance == 5 && set->tiers[0].dead_zone == 1);
    CHECK(set->rules[0]->kind == PURVIEW_RULE_ALL_OF && set->rules[0]->rule_count == 2);
    distance = set->rules[0]->rules[0];
    custom = set->rules[0]->rules[1];
    CHECK(distance->distance == 7 && distance->dead_zone == 2 && distance->ignored_layers == 6);
    CHECK(distance->axes == PURVIEW_AXES_XY);
    CHECK(custom->passes == only_player && custom->context == &chosen && custom->complexity == 4);
    CHECK(set->rules[1]->kind == PURVIEW_RULE_NOT && set->rules[1]->rules[0]->group == team);
    CHECK(set->rules[2]->level == 3 && set->rules[2]->dead_zone == 1 && set->rules[2]->ignored_layers == 8);
    CHECK(audience(engine, custom) == 2);
    purview_free(set);
    OK(purview_set_rule_set(engine, wolf, PURVIEW_NO_RULE_SET));
    tick(engine);
    CHECK(!sees(engine, bob, wolf));
}

static purview_answer reenter(void* engine, purview_player_id player, purview_identity_id id, bool was_seen) {
    const purview_report* report = NULL;
    purview_identity_info* info = NULL;
    (void)player, (void)was_seen;
    REFUSED(PURVIEW_BUSY, "custom rule", purview_tick(engine, &report));
    CHECK(report->delta_count == 0);
    REFUSED(PURVIEW_BUSY, "custom rule", purview_despawn(engine, id));
    OK(purview_describe_identity(engine, id, &info));
    const bool passes = info->position.x == 20;
    purview_free(info);
    return passes;
}

static void a_custom_rule_may_only_read(purview_engine* engine) {
    CHECK(audience(engine, RULE(.kind = PURVIEW_RULE_CUSTOM, .passes = reenter, .context = engine)) == 3);
}

static purview_answer give(void* answer, purview_player_id player, purview_identity_id id, bool was_seen) {
    (void)player, (void)id, (void)was_seen;
    return *(const purview_answer*)answer;
}

static void a_rule_without_an_answer_keeps_the_deltas(purview_engine* engine) {
    const purview_report* report = NULL;
    purview_answer answer = PURVIEW_NO_ANSWER;
    set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_CUSTOM, .passes = give, .context = &answer));
    OK(purview_spawn(engine, 30, NULL));
    REFUSED(PURVIEW_RULE_THREW, "identity 20", purview_tick(engine, &report));
    CHECK(report->delta_count == 1 && same_ids(report->deltas[0].entered, IDS(30)));
    answer = 2;
    REFUSED(PURVIEW_RULE_THREW, "no answer, but 2", purview_tick(engine, &report));
    CHECK(sees(engine, ann, wolf) && !sees(engine, bob, wolf));
    answer = PURVIEW_FAILS;
    CHECK(same_ids(tick(engine)->deltas[0].exited, IDS(wolf)));
}

static void a_recording_engine_gives_the_callback_back(void) {
    purview_engine* engine = NULL;
    purview_rule_set* set = NULL;
    OK(purview_create(PURVIEW_ARG(purview_config, .record_to = "c_rules.jsonl"), &engine));
    OK(purview_spawn(engine, wolf, NULL));
    OK(purview_get_rule_set(engine, set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_CUSTOM, .passes = give)), &set));
    CHECK(set->rules[0]->passes == give);
    purview_free(set);
    purview_destroy(engine);
    remove("c_rules.jsonl");
}

void test_rules(void) {
    play(kinds);
    play(tiers);
    play(a_custom_rule_may_only_read);
    play(a_rule_without_an_answer_keeps_the_deltas);
    play(rule_sets_are_read_back);
    a_recording_engine_gives_the_callback_back();
}
