// The engine as a whole, and its reports.
#include "calls.h"

#include <stdio.h>

void play(void (*test)(purview_engine* engine)) {
    purview_engine* engine = new_game();
    test(engine);
    OK(purview_validate(engine));
    purview_destroy(engine);
}

static void names(void) {
    CHECK(strcmp(purview_version(), PURVIEW_VERSION) == 0);
    CHECK(strcmp(purview_status_name(PURVIEW_UNKNOWN_PLAYER), "unknown_player") == 0);
    CHECK(strcmp(purview_reason_name(PURVIEW_REASON_PARENT_HIDDEN), "parent_hidden") == 0);
    CHECK(strcmp(purview_broadphase_name(PURVIEW_BROADPHASE_KD_TREE), "kdtree") == 0);
}

static void settings_and_stats(purview_engine* engine) {
    purview_config* config = NULL;
    OK(purview_configure(
        engine, PURVIEW_ARG(purview_config, .threads = 3, .broadphase = PURVIEW_BROADPHASE_KD_TREE, .cell_size = 16)));
    OK(purview_get_config(engine, &config));
    CHECK(config->threads == 3 && config->broadphase == PURVIEW_BROADPHASE_KD_TREE && config->cell_size == 16);
    CHECK(config->struct_size == sizeof *config && config->record_to == NULL);
    purview_free(config);

    purview_stats* stats = NULL;
    OK(purview_set_position(engine, wolf, (purview_vec3){-200, 0, 0}));
    tick(engine);
    OK(purview_get_stats(engine, &stats));
    CHECK(stats->ticks == 2 && stats->identities == 3 && stats->players == 2 && stats->memory_bytes > 0);
    CHECK(stats->entered == 0 && stats->exited == 1 && stats->cpu_target[0] != '\0');
    CHECK(stats->index_count == 1 && stats->indexes[0]->range == 30 && stats->indexes[0]->cell_size == 16);
    CHECK(stats->indexes[0]->broadphase == PURVIEW_BROADPHASE_KD_TREE && stats->indexes[0]->cells == 3);
    purview_free(stats);
}

static void recording(void) {
    const char* path = "c_calls.jsonl";
    purview_engine* engine = NULL;
    purview_config* config = NULL;
    OK(purview_create(PURVIEW_ARG(purview_config, .record_to = path), &engine));
    OK(purview_spawn(engine, 424242, NULL));
    OK(purview_recording_status(engine));
    OK(purview_get_config(engine, &config));
    purview_destroy(engine);
    CHECK(strcmp(config->record_to, path) == 0);
    purview_free(config);

    char trace[4096] = {0};
    FILE* file = fopen(path, "r");
    CHECK(file != NULL && fread(trace, 1, sizeof trace - 1, file) > 0 && strstr(trace, "424242") != NULL);
    fclose(file);
    remove(path);

    REFUSED(PURVIEW_IO_ERROR, "no such folder",
            purview_create(PURVIEW_ARG(purview_config, .record_to = "no such folder/trace.jsonl"), &engine));
    CHECK(engine == NULL);
}

static void whole_report(purview_engine* engine) {
    purview_report_options* options = NULL;
    OK(purview_set_report_options(engine, PURVIEW_ARG(purview_report_options, .waking = true)));
    OK(purview_get_report_options(engine, &options));
    CHECK(options->waking && !options->objects);
    options->objects = true;
    OK(purview_set_report_options(engine, options));
    purview_free(options);

    OK(purview_spawn(engine, 30, NULL));
    tick(engine);
    OK(purview_despawn(engine, 30));
    OK(purview_set_position(engine, wolf, (purview_vec3){50, 0, 0}));
    OK(purview_spawn(engine, 31, PURVIEW_ARG(purview_spawn_options, .position = {90, 0, 0})));
    OK(purview_spawn_component(engine, 32, 31, NULL));
    const purview_report* report = tick(engine);
    CHECK(report->struct_size == sizeof *report && report->delta_count == 2);
    const purview_delta* lost = &report->deltas[0];
    const purview_delta* gained = &report->deltas[1];
    CHECK(lost->player == ann && same_ids(lost->exited, IDS(30, wolf)) && lost->despawned_count == 1);
    CHECK(same_ids(lost->vanished, IDS(30, wolf)) && lost->entered.count == 0);
    CHECK(gained->player == bob && same_ids(gained->entered, IDS(31, 32)) && same_ids(gained->appeared, IDS(31)));
    CHECK(same_ids(report->woke, IDS(31, 32)) && same_ids(report->slept, IDS(wolf)));
}

static void evaluations_leave_the_tick_report(purview_engine* engine) {
    const purview_report* evaluated = NULL;
    OK(purview_spawn(engine, 30, NULL));
    const purview_report* ticked = tick(engine);

    OK(purview_set_position(engine, wolf, (purview_vec3){90, 0, 0}));
    OK(purview_evaluate(engine, &(uint64_t){wolf}, 1, &(uint64_t){bob}, &evaluated));
    CHECK(evaluated->delta_count == 1 && same_ids(evaluated->deltas[0].entered, IDS(wolf)) && sees(engine, ann, wolf));
    OK(purview_evaluate_player(engine, ann, &evaluated));
    CHECK(evaluated->delta_count == 1 && same_ids(evaluated->deltas[0].exited, IDS(wolf)));
    OK(purview_set_position(engine, wolf, (purview_vec3){0, 0, 0}));
    OK(purview_evaluate(engine, &(uint64_t){wolf}, 1, NULL, &evaluated));
    CHECK(evaluated->delta_count == 2);
    CHECK(ticked->delta_count == 1 && same_ids(ticked->deltas[0].entered, IDS(30)));
}

static void lookups(purview_engine* engine) {
    uint64_t ids[3] = {0, 99, 99};
    size_t count = 0;
    OK(purview_visible(engine, ann, NULL, NULL, 0, &count));
    CHECK(count == 2);
    OK(purview_visible(engine, ann, NULL, ids, 1, &count));
    CHECK(count == 2 && same_ids((purview_ids){ids, 3}, IDS(ann_avatar, 99, 99)));
    OK(purview_visible(engine, ann, NULL, ids, 3, &count));
    CHECK(count == 2 && same_ids((purview_ids){ids, 3}, IDS(ann_avatar, wolf, 99)));
    OK(purview_observers(engine, wolf, ids, 3, &count));
    CHECK(count == 1 && ids[0] == ann);
}

static void explanations(purview_engine* engine) {
    purview_explanation* why = NULL;
    const purview_rule_set_id rule_set =
        set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_DISTANCE, .distance = 8, .dead_zone = 1));
    OK(purview_explain(engine, ann, wolf, &why));
    CHECK(!why->sees && why->was_seen && why->reason == PURVIEW_REASON_RULES_FAILED && *why->range == 9);
    CHECK(why->rule_set == rule_set && *why->rule_set_from == wolf && strstr(why->sentence, "does not see") != NULL);
    const purview_nearest_anchor* anchor = why->nearest_anchor;
    CHECK(anchor->player == ann && *anchor->identity == ann_avatar && !anchor->viewpoint && anchor->distance == 20);
    purview_free(why);

    OK(purview_set_anchor(engine, ann_avatar, false));
    OK(purview_explain(engine, ann, ann_avatar, &why));
    CHECK(why->sees && why->reason == PURVIEW_REASON_OWNER && !why->rule_set_from && !why->nearest_anchor);
    purview_free(why);
}

int main(void) {
    names();
    play(settings_and_stats);
    play(whole_report);
    play(evaluations_leave_the_tick_report);
    play(lookups);
    play(explanations);
    test_world();
    test_rules();
    test_shapes();
    test_occluders();
    test_sight();
    test_updates();
    test_operations();
    recording();
    return 0;
}
