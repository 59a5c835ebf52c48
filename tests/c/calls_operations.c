// Prefabs, names, snapshots, recordings, and what a game lends the engine.
#include <stdio.h>
#include <stdlib.h>

#include "calls.h"

static bool gave_text(purview_text* result, const char* expected) {
    const bool same = strcmp(result->text, expected) == 0;
    purview_free(result);
    return same;
}

static void prefabs(purview_engine* engine) {
    const purview_prefab_node* nodes[] = {
        PURVIEW_ARG(purview_prefab_node, .groups = IDS(team)),
        PURVIEW_ARG(purview_prefab_node, .is_child = true, .offset = &(purview_vec3){1, 0, 0}, .unowned = true)};
    const purview_prefab* knight =
        PURVIEW_ARG(purview_prefab, .nodes = nodes, .node_count = 2, .range_scale = &(float){2});
    const purview_spawn_options* owned = PURVIEW_ARG(purview_spawn_options, .owner = &(uint64_t){bob});
    purview_ids* ids = NULL;
    purview_identity_info* info = NULL;
    REFUSED(PURVIEW_DUPLICATE_ID, "20", purview_spawn_prefab(engine, knight, (uint64_t[]){30, 31, wolf}, 3, owned));
    OK(purview_spawn_prefab(engine, knight, (uint64_t[]){30, 31, 32}, 3, owned));
    OK(purview_describe_identity(engine, 32, &info));
    CHECK(info->position.x == 1 && info->owner == NULL && info->range_scale == 2);
    purview_free(info);
    OK(purview_despawn_listing(engine, 30, &ids));
    CHECK(gave_ids(ids, IDS(32, 31, 30)));
    OK(purview_remove_player_listing(engine, bob, PURVIEW_ARG(purview_remove_player_options, .despawn_owned = true),
                                     &ids));
    CHECK(gave_ids(ids, IDS(bob_avatar)));
}

static void given_names(purview_engine* engine) {
    purview_text* name = NULL;
    OK(purview_name_identity(engine, wolf, "wolf"));
    OK(purview_name_player(engine, ann, "Ann"));
    OK(purview_name_rule_set(engine, 1, NULL));
    OK(purview_name_of_identity(engine, wolf, &name));
    CHECK(gave_text(name, "wolf"));
    OK(purview_name_of_player(engine, ann, &name));
    CHECK(gave_text(name, "Ann"));
    OK(purview_name_of_rule_set(engine, 1, &name));
    CHECK(gave_text(name, ""));
}

static purview_answer is_player(void* context, purview_player_id player, purview_identity_id id, bool was_seen) {
    (void)id;
    (void)was_seen;
    return player == *(const uint64_t*)context ? PURVIEW_PASSES : PURVIEW_FAILS;
}

static void snapshots(purview_engine* engine) {
    uint64_t before = ann, after = bob;
    const purview_given_rule given = {
        set_rule(engine, wolf, RULE(.kind = PURVIEW_RULE_CUSTOM, .passes = is_player, .context = &before)), 0,
        is_player, &after};
    const purview_load_options* options =
        PURVIEW_ARG(purview_load_options, .custom_rules = &given, .custom_rule_count = 1);
    purview_bytes* bytes = NULL;
    purview_ids* ids = NULL;
    OK(purview_save(engine, &bytes));
    OK(purview_save_file(engine, "c_calls.snapshot"));
    INVALID("cut off", purview_load(engine, bytes->items, bytes->count - 1, options));
    INVALID("custom rule 0", purview_load_file(engine, "c_calls.snapshot", NULL));
    OK(purview_load_file(engine, "c_calls.snapshot", options));
    OK(purview_load(engine, bytes->items, bytes->count, options));
    purview_free(bytes);
    remove("c_calls.snapshot");
    CHECK(sees(engine, ann, wolf) && tick(engine)->delta_count == 2 && sees(engine, bob, wolf));
    OK(purview_rule_sets(engine, &ids));
    CHECK(gave_ids(ids, IDS(1, 2)));
}

static void hand_offs(purview_engine* engine) {
    purview_bytes *tree = NULL, *view = NULL;
    purview_ids* ids = NULL;
    OK(purview_export_tree(engine, wolf, &tree));
    OK(purview_export_player(engine, ann, &view));
    OK(purview_despawn(engine, wolf));
    OK(purview_import_tree(engine, tree->items, tree->count, &ids));
    OK(purview_import_player(engine, ann, view->items, view->count));
    CHECK(gave_ids(ids, IDS(wolf)) && tick(engine)->delta_count == 0 && sees(engine, ann, wolf));
    purview_free(tree);
    purview_free(view);
}

static bool count_bytes(void* context, const char* text, size_t size) {
    *(size_t*)context += size;
    return text[size - 1] == '\n';
}

static void sinks(purview_engine* engine) {
    size_t recorded = 0, kept = 0;
    OK(purview_set_ring(engine, 5));
    OK(purview_start_recording(engine, PURVIEW_ARG(purview_trace_output, .sink = count_bytes, .context = &recorded)));
    tick(engine);
    OK(purview_stop_recording(engine));
    OK(purview_write_ring(engine, PURVIEW_ARG(purview_trace_output, .sink = count_bytes, .context = &kept)));
    CHECK(recorded > 0 && kept == recorded);
}

typedef struct Lender {
    size_t bytes, jobs, open_phases, phases;
} Lender;

static void* allocate(void* context, size_t bytes, size_t alignment) {
    char* start = malloc(bytes + alignment);
    char* block = start + (alignment - ((uintptr_t)start % alignment));
    block[-1] = (char)(block - start);
    ((Lender*)context)->bytes += bytes;
    return block;
}

static void deallocate(void* context, void* block, size_t bytes, size_t alignment) {
    CHECK((uintptr_t)block % alignment == 0);
    ((Lender*)context)->bytes -= bytes;
    free((char*)block - ((char*)block)[-1]);
}

static void run_in_turn(void* context, uint32_t count, purview_job job, void* data) {
    ((Lender*)context)->jobs += count;
    for (uint32_t index = 0; index < count; ++index) job(data, index);
}

static void begin_phase(void* context, purview_phase phase) {
    CHECK(((Lender*)context)->open_phases++ == 0 && strcmp(purview_phase_name(phase), "unknown") != 0);
}

static void end_phase(void* context, purview_phase phase) {
    --((Lender*)context)->open_phases;
    ((Lender*)context)->phases += (size_t)phase;
}

static void lending(void) {
    Lender game = {0, 0, 0, 0};
    purview_engine* engine = NULL;
    purview_config* config = NULL;
    purview_stats* stats = NULL;
    OK(purview_create(PURVIEW_ARG(purview_config, .threads = 2, .allocate = allocate, .deallocate = deallocate,
                                  .allocator_context = &game, .parallel_for = run_in_turn, .jobs_context = &game,
                                  .begin_phase = begin_phase, .end_phase = end_phase, .hooks_context = &game),
                      &engine));
    for (uint64_t player = 0; player < 100; ++player) OK(purview_add_player(engine, player, NULL));
    OK(purview_spawn(engine, wolf, NULL));
    OK(purview_get_config(engine, &config));
    config->memory_cap = 1;
    OK(purview_configure(engine, config));
    purview_free(config);
    REFUSED(PURVIEW_OVER_MEMORY_CAP, "memory cap", purview_spawn(engine, 30, NULL));
    CHECK(tick(engine)->delta_count == 100 && game.bytes > 0 && game.jobs > 0 && game.open_phases == 0);
    CHECK(game.phases == PURVIEW_PHASE_RELOCATE + PURVIEW_PHASE_RESOLVE + PURVIEW_PHASE_PUBLISH);
    OK(purview_get_stats_with(engine, PURVIEW_ARG(purview_stats_options, .costliest = 2), &stats));
    CHECK(stats->costliest_player_count == 2 && stats->costliest_players[1].id == 1 &&
          stats->thread_shortage[0] == '\0');
    CHECK(stats->costliest_rule_set_count == 1 && stats->costliest_rule_sets[0].events == 100);
    purview_free(stats);
    purview_destroy(engine);
    CHECK(game.bytes == 0);
}

void test_operations(void) {
    play(prefabs);
    play(given_names);
    play(snapshots);
    play(hand_offs);
    play(sinks);
    lending();
}
