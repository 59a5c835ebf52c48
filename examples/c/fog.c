// A custom rule, a batch of positions read from the game's own structs, and a result to free.
#include <purview/purview.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) ((call) == PURVIEW_OK ? (void)0 : (fputs(purview_message(), stderr), exit(EXIT_FAILURE)))

enum { first_mob = 20, mob_count = 2 };

typedef struct Mob {
    bool in_fog;
    purview_vec3 position;
} Mob;

static purview_answer is_clear(void* context, purview_player_id player, purview_identity_id id, bool was_seen) {
    const Mob* mobs = context;
    (void)player, (void)was_seen;
    return mobs[id - first_mob].in_fog ? PURVIEW_FAILS : PURVIEW_PASSES;
}

static purview_rule_set_id add_fog(purview_engine* engine, Mob* mobs) {
    purview_rule_set_id fog = PURVIEW_NO_RULE_SET;
    const purview_rule* parts[] = {
        PURVIEW_ARG(purview_rule, .kind = PURVIEW_RULE_DISTANCE, .distance = 30),
        PURVIEW_ARG(purview_rule, .kind = PURVIEW_RULE_CUSTOM, .passes = is_clear, .context = mobs)};
    const purview_rule* both = PURVIEW_ARG(purview_rule, .kind = PURVIEW_RULE_ALL_OF, .rules = parts, .rule_count = 2);
    CHECK(purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, .rules = &both, .rule_count = 1), &fog));
    return fog;
}

int main(void) {
    const purview_player_id player = 1;
    const purview_identity_id ids[mob_count] = {first_mob, first_mob + 1};
    Mob mobs[mob_count] = {{true, {5, 0, 0}}, {false, {9, 0, 0}}};

    purview_engine* engine = NULL;
    CHECK(purview_create(NULL, &engine));
    CHECK(purview_add_player(engine, player, NULL));
    CHECK(purview_spawn(engine, 10, PURVIEW_ARG(purview_spawn_options, .owner = &player)));
    const purview_spawn_options* foggy = PURVIEW_ARG(purview_spawn_options, .rule_set = add_fog(engine, mobs));
    for (size_t i = 0; i < mob_count; ++i) CHECK(purview_spawn(engine, ids[i], foggy));

    CHECK(purview_set_positions(engine, ids, mob_count, &mobs[0].position, sizeof(Mob), NULL));

    for (size_t i = 0; i < mob_count; ++i) {
        purview_explanation* why = NULL;
        CHECK(purview_explain(engine, player, ids[i], &why));
        puts(why->sentence);
        purview_free(why);
    }
    purview_destroy(engine);
    return 0;
}
