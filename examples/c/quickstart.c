#include <inttypes.h>
#include <purview/purview.h>
#include <stdio.h>
#include <stdlib.h>

static void check(purview_status status) {
    if (status == PURVIEW_OK) return;
    fprintf(stderr, "purview: %s\n", purview_message());
    exit(EXIT_FAILURE);
}

static void print(purview_player_id player, const char* verb, purview_ids ids) {
    for (size_t i = 0; i < ids.count; ++i) printf("player %" PRIu64 ": %s %" PRIu64 "\n", player, verb, ids.items[i]);
}

int main(void) {
    purview_engine* engine = NULL;
    check(purview_create(NULL, &engine));

    // Things come into view at 30 units, and leave beyond 35.
    const purview_rule* rule = PURVIEW_ARG(purview_rule, .kind = PURVIEW_RULE_DISTANCE, .distance = 30, .dead_zone = 5);
    purview_rule_set_id nearby = PURVIEW_NO_RULE_SET;
    check(purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, .rules = &rule, .rule_count = 1), &nearby));
    check(purview_set_default_rule_set(engine, nearby));

    const purview_player_id player = 1;
    const purview_identity_id avatar = 10, wolf = 20;
    check(purview_add_player(engine, player, NULL));
    check(purview_spawn(engine, avatar, PURVIEW_ARG(purview_spawn_options, .position = {0, 0, 0}, .owner = &player)));
    check(purview_spawn(engine, wolf, NULL));

    const purview_vec3 path[] = {{50, 0, 0}, {25, 0, 0}, {33, 0, 0}, {40, 0, 0}};
    for (size_t step = 0; step < 4; ++step) {
        const purview_report* report = NULL;
        check(purview_set_position(engine, wolf, path[step]));
        check(purview_tick(engine, &report));
        for (size_t i = 0; i < report->delta_count; ++i) {
            const purview_delta* delta = &report->deltas[i];
            print(delta->player, "despawn", delta->exited);
            print(delta->player, "spawn", delta->entered);
        }
    }
    purview_destroy(engine);
    return 0;
}
