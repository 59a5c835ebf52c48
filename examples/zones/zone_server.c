// zone_server_c URL: the eastern node of the world of zone_server.cpp. It has a wolf, and takes in whoever comes.
#include <inttypes.h>
#include <purview/zones/zones.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The game's own state of an object.
struct State {
    float x;
    uint32_t gold;
};

enum { wolf = 20, most_ids = 64 };

static void check(purview_status status) {
    if (status == PURVIEW_OK) return;
    fprintf(stderr, "purview: %s\n", purview_message());
    exit(EXIT_FAILURE);
}

static purview_bytes pack(void* states, uint64_t id) {
    return (purview_bytes){(const uint8_t*)&((struct State*)states)[id % most_ids], sizeof(struct State)};
}

static const purview_news* handle_news(purview_node* node, struct State* states) {
    const purview_news* news = NULL;
    check(purview_node_news(node, &news));
    for (size_t i = 0; i < news->event_count; ++i) {
        const purview_event* event = &news->events[i];
        if (event->kind != PURVIEW_EVENT_ARRIVED || event->bytes.count != sizeof(struct State)) continue;
        struct State* state = &states[event->id % most_ids];
        memcpy(state, event->bytes.items, sizeof *state);
        printf("east: %" PRIu64 " arrives with %" PRIu32 " gold\n", event->id, state->gold);
    }
    return news;
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fputs("usage: zone_server_c URL\n", stderr);
        return EXIT_FAILURE;
    }
    purview_engine* engine = NULL;
    check(purview_create(NULL, &engine));
    const purview_rule* rule = PURVIEW_ARG(purview_rule, .kind = PURVIEW_RULE_DISTANCE, .distance = 30, .dead_zone = 5);
    purview_rule_set_id nearby = PURVIEW_NO_RULE_SET;
    check(purview_add_rule_set(engine, PURVIEW_ARG(purview_rule_set, .rules = &rule, .rule_count = 1), &nearby));
    check(purview_set_default_rule_set(engine, nearby));

    struct State states[most_ids] = {{0, 0}};
    const purview_node_config* config = PURVIEW_ARG(
        purview_node_config, .server = PURVIEW_ARG(purview_server, .url = argv[1], .timeout_milliseconds = 30000),
        .world = PURVIEW_ARG(purview_world, .name = "example", .nodes = 2), .node = 1, .pack = pack, .context = states);
    purview_node* node = NULL;
    check(purview_node_join(engine, config, &node));
    if (!handle_news(node, states)->resumed) {
        check(purview_spawn(engine, wolf, PURVIEW_ARG(purview_spawn_options, .position = {15, 0, 0})));
        check(purview_node_set_bytes(node, wolf, "a wolf", 6));
    }
    check(purview_node_wait_for_nodes(node, 60000));

    for (int tick = 0; tick < 50; ++tick) {
        const purview_report* report = NULL;
        const purview_status status = purview_node_tick(node, 60000, &report);
        handle_news(node, states);
        check(status);
        for (size_t i = 0; i < report->delta_count; ++i)
            printf("east: player %" PRIu64 " gets a delta\n", report->deltas[i].player);
    }
    check(purview_node_checkpoint(node));
    purview_node_destroy(node);
    purview_destroy(engine);
    return EXIT_SUCCESS;
}
