// What the interface does with bad arguments, with structs of other releases, and with many threads.
#include <pthread.h>
#include <stdio.h>

#include "check.h"

static const purview_vec3 origin = {0, 0, 0};

/// Room for any output, and as an input a struct with no field set.
static void* blank(void) {
    static uint64_t rooms[8][4];
    static size_t next = 0;
    void* room = rooms[next++ % COUNT(rooms)];
    return memcpy(room, &(size_t){sizeof(size_t)}, sizeof(size_t));
}

static void null_engines(void) {
    int calls = 0;
#define WITHOUT_ENGINE(call) INVALID("engine is null", call), ++calls;
#include "null_engine_calls.inc"
    CHECK(calls > 60);
}

static void null_structs_and_arrays(purview_engine* engine) {
    const purview_ids missing = {NULL, 2};
    const purview_polygon no_corners = {NULL, 3};
    const purview_report* report = NULL;
    purview_polygon* made = NULL;
    purview_rule_set_id id = 0;
    size_t count = 0;
    INVALID("config is null", purview_configure(engine, NULL));
    INVALID("rule_set is null", purview_add_rule_set(engine, NULL, &id));
    INVALID("viewpoint is null", purview_set_viewpoint(engine, ann, 1, NULL));
    INVALID("network is null", purview_set_reach(engine, wolf, 1, NULL));
    INVALID("jump is null", purview_jump_curve(NULL, &made));
    INVALID("rules is null", purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, .rule_count = 1), &id));
    INVALID("tiers is null", purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, .tier_count = 1), &id));
    INVALID("rules[0].rules[0] is null",
            purview_add_rule_set(
                engine, PURVIEW_ARG(purview_rule_set, RULES(RULE(.kind = PURVIEW_RULE_NOT, RULES(NULL)))), &id));
    INVALID("rules[0].passes is null",
            purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, RULES(RULE(.kind = PURVIEW_RULE_CUSTOM))), &id));
    INVALID("seen is null", purview_add_player(engine, 3, PURVIEW_ARG(purview_add_player_options, .seen = missing)));
    INVALID("whitelist is null", purview_spawn(engine, 30, PURVIEW_ARG(purview_spawn_options, .whitelist = missing)));
    INVALID("objects is null", purview_set_positions(engine, NULL, 1, &origin, sizeof origin, NULL));
    INVALID("positions is null", purview_set_positions(engine, &(uint64_t){wolf}, 1, NULL, sizeof origin, NULL));
    INVALID("objects is null", purview_set_facings(engine, NULL, 1, &origin, NULL));
    INVALID("facings is null", purview_set_facings(engine, &(uint64_t){wolf}, 1, NULL, NULL));
    INVALID("volumes is null", purview_set_volumes(engine, wolf, NULL, 1));
    INVALID("levels[0] is null",
            purview_set_reach(engine, wolf, 1,
                              PURVIEW_ARG(purview_reach_network, .levels = &no_corners, .level_count = 1)));
    INVALID("ids is null", purview_evaluate(engine, NULL, 1, NULL, &report));
    INVALID("ids is null", purview_visible(engine, ann, NULL, NULL, 1, &count));
    INVALID("polygon is null", purview_polygon_check(no_corners));
    INVALID("no array can have", purview_evaluate(engine, &(uint64_t){wolf}, SIZE_MAX, NULL, &report));
    INVALID("no array can have", purview_set_positions(engine, &(uint64_t){wolf}, 1, &origin, SIZE_MAX, NULL));
}

static void null_outputs(purview_engine* engine) {
    INVALID("is null", purview_create(NULL, NULL));
    INVALID("is null", purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, .linger = 0), NULL));
    INVALID("is null", purview_get_default_rule_set(engine, NULL));
    INVALID("is null", purview_observers(engine, wolf, NULL, 0, NULL));
    INVALID("is null", purview_sees(engine, ann, wolf, NULL));
    INVALID("is null", purview_tier_of(engine, ann, wolf, NULL));
    INVALID("is null", purview_has_player(engine, ann, NULL));
    INVALID("is null", purview_has_identity(engine, wolf, NULL));
    INVALID("is null", purview_players(engine, NULL));
    purview_destroy(NULL);
    purview_free(NULL);

    // A tick with nowhere to put its report must not use up the deltas.
    OK(purview_spawn(engine, 30, NULL));
    INVALID("report is null", purview_tick(engine, NULL));
    CHECK(same_ids(tick(engine)->deltas[0].entered, IDS(30)));
}

static void refusals_leave_safe_outputs(purview_engine* engine) {
    purview_ids stale = NO_IDS;
    purview_ids* ids = &stale;
    const purview_report* report = NULL;
    bool changed = true;
    REFUSED(PURVIEW_UNKNOWN_PLAYER, "player 99", purview_owned_by(engine, 99, &ids));
    REFUSED(PURVIEW_UNKNOWN_PLAYER, "player 99", purview_evaluate_player(engine, 99, &report));
    REFUSED(PURVIEW_UNKNOWN_IDENTITY, "identity 99", purview_whitelist(engine, 99, ann, NULL, &changed));
    CHECK(ids == NULL && report->delta_count == 0 && !changed);
}

static void enums_out_of_range(purview_engine* engine) {
    // The engine's enums have 8 bits, in which 256 would pass for 0.
    const int32_t values[] = {-1, PURVIEW_RULE_SIGHT + 1, 256, INT32_MIN};
    const purview_polygon triangle = {(purview_vec2[]){{0, 0}, {1, 0}, {0, 1}}, 3};
    for (size_t i = 0; i < COUNT(values); ++i) {
        const int32_t bad = values[i];
        const purview_volume* volume = PURVIEW_ARG(purview_volume, .kind = bad, .radius = 1);
        const purview_rule* axes = RULE(.kind = PURVIEW_RULE_DISTANCE, .axes = bad);
        purview_polygon* made = NULL;
        INVALID("broadphase is", purview_configure(engine, PURVIEW_ARG(purview_config, .broadphase = bad)));
        INVALID("rules[0].kind is",
                purview_redefine_rule_set(engine, 1, PURVIEW_ARG(purview_rule_set, RULES(RULE(.kind = bad)))));
        INVALID("rules[0].axes is", purview_redefine_rule_set(engine, 1, PURVIEW_ARG(purview_rule_set, RULES(axes))));
        INVALID("volumes[0].kind is", purview_set_volumes(engine, wolf, &volume, 1));
        INVALID("plane is", purview_set_reach(engine, wolf, 1, PURVIEW_ARG(purview_reach_network, .plane = bad)));
        INVALID("plane is", purview_set_camera(engine, team, PURVIEW_ARG(purview_camera, .plane = bad)));
        INVALID("flip is", purview_polygon_mirror(triangle, bad, (purview_vec2){0, 0}, &made));
        CHECK(strcmp(purview_status_name(bad), "unknown") == 0 && strcmp(purview_reason_name(bad), "unknown") == 0);
        CHECK(strcmp(purview_broadphase_name(bad), "unknown") == 0);
    }
}

static void rules_that_never_end(purview_engine* engine) {
    purview_rule loop = {.struct_size = sizeof loop, .kind = PURVIEW_RULE_ANY_OF, .rule_count = 1};
    const purview_rule* itself = &loop;
    purview_rule_set_id id = 0;
    loop.rules = &itself;
    REFUSED(PURVIEW_LIMIT_EXCEEDED, "16 levels",
            purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, RULES(itself)), &id));
    INVALID("takes one rule",
            purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, RULES(RULE(.kind = PURVIEW_RULE_NOT))), &id));

    const purview_rule* always = RULE(.kind = PURVIEW_RULE_ALWAYS);
    const purview_rule* many[PURVIEW_MAX_RULES + 1];
    for (size_t i = 0; i < COUNT(many); ++i) many[i] = always;
    purview_rule_set* set = PURVIEW_ARG(purview_rule_set, .rules = many, .rule_count = COUNT(many));
    REFUSED(PURVIEW_LIMIT_EXCEEDED, "256 rules", purview_add_rule_set(engine, set, &id));
    --set->rule_count;
    OK(purview_add_rule_set(engine, set, &id));
    OK(purview_get_rule_set(engine, id, &set));
    CHECK(set->rule_count == PURVIEW_MAX_RULES && set->rules[PURVIEW_MAX_RULES - 1]->struct_size == sizeof *always);
    purview_free(set);
}

static void shorter_structs(purview_engine* engine) {
    // An earlier release's struct, and behind it bytes that would be refused or followed if they were read.
    purview_spawn_options options;
    purview_identity_info* info = NULL;
    memset(&options, 0xFF, sizeof options);
    options.struct_size = offsetof(purview_spawn_options, space);
    options.position = (purview_vec3){1, 2, 3};
    options.layer = 4;
    OK(purview_spawn(engine, 30, &options));
    OK(purview_describe_identity(engine, 30, &info));
    CHECK(info->position.z == 3 && info->layer == 4 && info->space == 0 && info->owner == NULL && info->anchor);
    purview_free(info);

    const size_t impossible[] = {0, sizeof(size_t) + 1, SIZE_MAX - 7};
    for (size_t i = 0; i < COUNT(impossible); ++i) {
        options.struct_size = impossible[i];
        INVALID("struct_size", purview_spawn(engine, 31, &options));
    }
}

/// Release 0.1 had no `forget`, and its programs may leave anything in the padding after `despawn_owned`.
static void padding_of_earlier_releases(purview_engine* engine) {
    struct {
        size_t struct_size;
        bool despawn_owned;
    } earlier;
    purview_ids* ids = NULL;
    memset(&earlier, 0xFF, sizeof earlier);
    memcpy(&earlier.struct_size, &(size_t){sizeof earlier}, sizeof(size_t));
    memset(&earlier.despawn_owned, 0, sizeof(bool));
    OK(purview_blacklist(engine, wolf, ann, NULL, NULL));
    OK(purview_remove_player(engine, ann, (const void*)&earlier));
    CHECK(purview_blacklist_of(engine, wolf, &ids) == PURVIEW_OK && gave_ids(ids, IDS(ann)));
}

/// Makes a struct as release 0.1 had it, which ended with the field `last`. All after that field is unset.
#define AS_RELEASED(value, type, last) end_at(&(value), sizeof(type), offsetof(type, last) + sizeof((value).last))
static void end_at(void* value, size_t size, size_t end) {
    const size_t padded = (end + sizeof(size_t) - 1) / sizeof(size_t) * sizeof(size_t);
    memset((char*)value + end, 0xFF, size - end);
    memcpy(value, &padded, sizeof padded);
}

static void rules_and_reports_of_earlier_releases(purview_engine* engine) {
    purview_rule rule = {.kind = PURVIEW_RULE_DISTANCE, .distance = 30};
    purview_rule_set set = {RULES(&rule)};
    purview_report_options options = {.objects = true};
    purview_viewpoint viewpoint = {.position = {20, 0, 0}};
    AS_RELEASED(rule, purview_rule, complexity);
    AS_RELEASED(set, purview_rule_set, not_inherited);
    AS_RELEASED(options, purview_report_options, waking);
    AS_RELEASED(viewpoint, purview_viewpoint, space);
    OK(purview_redefine_rule_set(engine, 1, &set));
    OK(purview_set_report_options(engine, &options));
    OK(purview_set_viewpoint(engine, bob, 1, &viewpoint));

    purview_rule_set* kept = NULL;
    purview_report_options* in_force = NULL;
    OK(purview_get_rule_set(engine, 1, &kept));
    CHECK(!kept->own_tiers && !kept->scale_tiers && !kept->cap);
    CHECK(!kept->rules[0]->own_anchors && !kept->rules[0]->unscaled);
    purview_free(kept);
    OK(purview_get_report_options(engine, &in_force));
    CHECK(in_force->objects && !in_force->parents);
    purview_free(in_force);
    // Deltas lie side by side, so a longer one would mislead every earlier program.
    CHECK(sizeof(purview_delta) == offsetof(purview_delta, vanished) + sizeof(purview_ids));
    CHECK(same_ids(tick(engine)->deltas[0].entered, IDS(ann_avatar, wolf)));
}

static void longer_structs(purview_engine* engine) {
    struct {
        purview_rule known;
        uint64_t added;
    } later = {{.struct_size = sizeof later, .kind = PURVIEW_RULE_DISTANCE, .distance = 80}, 0};
    const purview_rule_set* set = PURVIEW_ARG(purview_rule_set, RULES(RULE(.kind = PURVIEW_RULE_NEVER), &later.known));
    purview_rule_set_id id = 0;
    OK(purview_add_rule_set(engine, set, &id));
    OK(purview_set_rule_set(engine, wolf, id));
    tick(engine);
    CHECK(sees(engine, bob, wolf));
    later.added = 1;
    INVALID("rules[1] sets a field past byte", purview_add_rule_set(engine, set, &id));
}

typedef struct Reader {
    const purview_engine* engine;
    unsigned missing;
    pthread_t thread;
} Reader;

static void* read_and_fail(void* context) {
    const Reader* self = context;
    char words[32];
    snprintf(words, sizeof words, "identity %u ", self->missing);
    for (int round = 0; round < 2000; ++round) {
        purview_ids* ids = NULL;
        size_t count = 0;
        REFUSED(PURVIEW_UNKNOWN_IDENTITY, words, purview_children_of(self->engine, self->missing, &ids));
        CHECK(purview_observers(self->engine, wolf, NULL, 0, &count) == PURVIEW_OK && count == 1);
        CHECK(strstr(purview_message(), words) != NULL);
    }
    return NULL;
}

static void each_thread_has_its_message(purview_engine* engine) {
    Reader readers[4];
    REFUSED(PURVIEW_DUPLICATE_ID, "exists already", purview_spawn(engine, wolf, NULL));
    for (unsigned i = 0; i < COUNT(readers); ++i) {
        readers[i] = (Reader){.engine = engine, .missing = 900 + i};
        CHECK(pthread_create(&readers[i].thread, NULL, read_and_fail, &readers[i]) == 0);
    }
    for (unsigned i = 0; i < COUNT(readers); ++i) CHECK(pthread_join(readers[i].thread, NULL) == 0);
    CHECK(strstr(purview_message(), "exists already") != NULL);
}

int main(void) {
    void (*const tests[])(purview_engine*) = {null_structs_and_arrays,     null_outputs,
                                              refusals_leave_safe_outputs, enums_out_of_range,
                                              rules_that_never_end,        shorter_structs,
                                              padding_of_earlier_releases, longer_structs,
                                              each_thread_has_its_message, rules_and_reports_of_earlier_releases};
    CHECK(purview_message()[0] == '\0');
    null_engines();
    for (size_t i = 0; i < COUNT(tests); ++i) {
        purview_engine* engine = new_game();
        tests[i](engine);
        OK(purview_validate(engine));
        purview_destroy(engine);
    }
    return 0;
}
