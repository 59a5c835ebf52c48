// Traffic, paces, bandwidth, focus, marks and resending.
#include "calls.h"

static void settings(purview_engine* engine) {
    purview_identity_info* info = NULL;
    OK(purview_spawn(engine, 30, PURVIEW_ARG(purview_spawn_options, .traffic = &(purview_traffic){2, 3, 4, 5})));
    OK(purview_describe_identity(engine, 30, &info));
    CHECK(memcmp(&info->traffic, &(purview_traffic){2, 3, 4, 5}, sizeof info->traffic) == 0);
    purview_free(info);
    INVALID("weight", purview_set_traffic(engine, 30, &(purview_traffic){0, 1, 1, 0}));
    INVALID("rank",
            purview_spawn_component(
                engine, 31, 30, PURVIEW_ARG(purview_component_options, .traffic = &(purview_traffic){1, 1, 1, 256})));
    OK(purview_set_traffic(engine, 30, NULL));
    OK(purview_describe_identity(engine, 30, &info));
    CHECK(info->traffic.weight == 1 && info->traffic.rank == 0);
    purview_free(info);

    purview_player_info* player = NULL;
    OK(purview_set_bandwidth(engine, ann, PURVIEW_ARG(purview_bandwidth, .bytes = &(uint32_t){9}, .exit_bytes = 2)));
    OK(purview_describe_player(engine, ann, &player));
    CHECK(*player->bandwidth->bytes == 9 && player->bandwidth->entry_bytes == NULL &&
          player->bandwidth->exit_bytes == 2);
    purview_free(player);

    purview_rule_set* set = NULL;
    OK(purview_redefine_rule_set(engine, 1,
                                 PURVIEW_ARG(purview_rule_set, .pace = &(purview_pace){3, 7}, .pace_count = 1)));
    OK(purview_get_rule_set(engine, 1, &set));
    CHECK(set->pace_count == 1 && set->pace[0].interval == 3 && set->pace[0].weight == 7);
    purview_free(set);
}

static void sending(purview_engine* engine) {
    purview_bad_entries* skipped = NULL;
    purview_explanation* why = NULL;
    purview_stats* stats = NULL;
    bool seen = false;
    OK(purview_set_bandwidth(engine, ann, PURVIEW_ARG(purview_bandwidth, .bytes = &(uint32_t){1})));
    CHECK(purview_set_focus(engine, ann, wolf, 2, &seen) == PURVIEW_OK && seen);
    CHECK(purview_mark_changed(engine, IDS(ann_avatar, 99, wolf).items, 3, &skipped) == PURVIEW_UNKNOWN_IDENTITY);
    CHECK(skipped->count == 1 && skipped->items[0].index == 1);
    purview_free(skipped);

    const purview_updates lost = tick(engine)->updates[0];
    CHECK(lost.count == 1 && lost.items[0].id == wolf && lost.items[0].since == 1);
    OK(purview_explain(engine, ann, ann_avatar, &why));
    CHECK(why->update->wait == PURVIEW_WAIT_BANDWIDTH && why->update->sent == 1 && why->update->pending_from == 2);
    purview_free(why);

    OK(purview_resend(engine, ann, lost.items, lost.count));
    OK(purview_set_bandwidth(engine, ann, NULL));
    const purview_updates again = tick(engine)->updates[0];
    CHECK(again.count == 2 && again.items[1].id == wolf && again.items[1].since == 1);
    OK(purview_get_stats(engine, &stats));
    CHECK(stats->updates == 2);
    purview_free(stats);
}

void test_updates(void) {
    play(settings);
    play(sending);
}
