#include "check.h"

#include <stdio.h>
#include <stdlib.h>

void check_that(bool holds, const char* text, const char* file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\nThe last message: %s\n", file, line, text, purview_message());
    exit(EXIT_FAILURE);
}

bool same_ids(purview_ids first, purview_ids second) {
    return first.count == second.count &&
           (first.count == 0 || memcmp(first.items, second.items, first.count * sizeof *first.items) == 0);
}

bool gave_ids(purview_ids* result, purview_ids expected) {
    const bool same = same_ids(*result, expected);
    purview_free(result);
    return same;
}

purview_engine* new_game(void) {
    purview_engine* engine = NULL;
    purview_rule_set_id nearby = 0;
    OK(purview_create(NULL, &engine));
    OK(purview_add_rule_set(
        engine, PURVIEW_ARG(purview_rule_set, RULES(RULE(.kind = PURVIEW_RULE_DISTANCE, .distance = 30))), &nearby));
    OK(purview_set_default_rule_set(engine, nearby));
    OK(purview_add_player(engine, ann, NULL));
    OK(purview_add_player(engine, bob, NULL));
    OK(purview_spawn(engine, ann_avatar, PURVIEW_ARG(purview_spawn_options, .owner = &(uint64_t){ann})));
    OK(purview_spawn(engine, bob_avatar,
                     PURVIEW_ARG(purview_spawn_options, .position = {100, 0, 0}, .owner = &(uint64_t){bob})));
    OK(purview_spawn(engine, wolf, PURVIEW_ARG(purview_spawn_options, .position = {20, 0, 0})));
    tick(engine);
    return engine;
}

const purview_report* tick(purview_engine* engine) {
    const purview_report* report = NULL;
    OK(purview_tick(engine, &report));
    return report;
}

bool sees(const purview_engine* engine, purview_player_id player, purview_identity_id id) {
    bool seen = false;
    OK(purview_sees(engine, player, id, &seen));
    return seen;
}

purview_rule_set_id set_rule(purview_engine* engine, purview_identity_id id, const purview_rule* rule) {
    purview_rule_set_id rule_set = 0;
    OK(purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, RULES(rule)), &rule_set));
    OK(purview_set_rule_set(engine, id, rule_set));
    return rule_set;
}
