// One world on many servers, for C. Link the static `purview::zones`. zones.hpp says what each call and field means,
// and purview.h has the rules for errors, pointers and structs. In a struct of settings, 0 and NULL mean the default.
#ifndef PURVIEW_ZONES_ZONES_H
#define PURVIEW_ZONES_ZONES_H

#include "purview/purview.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct purview_node purview_node;
typedef uint16_t purview_node_id;

typedef struct purview_world {
    size_t struct_size;
    const char* name;
    const purview_vec2* origin;
    bool ground_is_xy;
    bool only_nearby_are_neighbours;
    uint16_t nodes, max_nodes;
    float tile;
    uint32_t columns, rows;
    float halo, margin, identity_scale, player_scale;
    uint32_t lease_milliseconds;
    uint64_t frame_bytes;
    float surface, shape_dead_zone;
} purview_world;

typedef struct purview_server {
    size_t struct_size;
    const char *url, *user, *password, *token, *credentials_file;
    const char *ca_file, *certificate_file, *key_file;
    bool tls;
    uint16_t replicas;
    uint32_t timeout_milliseconds;
} purview_server;

/// Gives the game's state of an identity or a player. The node copies it before it calls again.
typedef purview_bytes (*purview_pack)(void* context, uint64_t id);

typedef struct purview_node_config {
    size_t struct_size;
    const purview_server* server;
    const purview_world* world;
    purview_pack pack, pack_player;
    void* context;
    purview_node_id node;
    /// After the first, only `purview_node_checkpoint` makes them.
    bool manual_checkpoints;
    uint32_t checkpoint_ticks;
} purview_node_config;

/// Later releases may add kinds.
enum {
    PURVIEW_EVENT_ARRIVED = 0,
    PURVIEW_EVENT_DEPARTED = 1,
    PURVIEW_EVENT_PLAYER_ARRIVED = 2,
    PURVIEW_EVENT_PLAYER_DEPARTED = 3,
    PURVIEW_EVENT_GHOST_CHANGED = 4,
    PURVIEW_EVENT_GHOST_REMOVED = 5,
    PURVIEW_EVENT_NODE_JOINED = 6,
    PURVIEW_EVENT_NODE_LOST = 7
};

typedef struct purview_event {
    int32_t kind;
    purview_node_id node;
    purview_identity_id id;
    purview_player_id player;
    purview_bytes bytes;
} purview_event;

/// What joining or the last tick did, beside its deltas. It lies in the node, until the next tick.
typedef struct purview_news {
    size_t struct_size;
    const purview_event* events;
    size_t event_count;
    const purview_node_id* late;
    size_t late_count;
    purview_ids moved;
    const purview_vec3* positions;
    const char* trouble;  ///< NULL if there was none.
    bool resumed;
} purview_news;

typedef struct purview_node_stats {
    size_t struct_size;
    uint64_t tick, owned, ghosts, handed_over, received, bytes_sent, bytes_received, dropped, stale, repairs;
} purview_node_stats;

typedef struct purview_tile {
    uint32_t column, row;
    purview_space_id space;  ///< Only with `has_space`.
    bool has_space;
} purview_tile;

typedef struct purview_tiles {
    const purview_tile* items;
    size_t count;
} purview_tiles;

/// End the node with `purview_node_destroy`, before its engine.
purview_status purview_node_join(purview_engine* engine, const purview_node_config* config, purview_node** node);
/// NULL is allowed.
void purview_node_destroy(purview_node* node);
purview_status purview_node_wait_for_nodes(purview_node* node, uint32_t timeout_milliseconds);

/// The report is as that of `purview_tick`. Handle the news even after a refusal.
purview_status purview_node_tick(purview_node* node, uint32_t wait_milliseconds, const purview_report** report);
purview_status purview_node_news(purview_node* node, const purview_news** news);

purview_status purview_node_owns(purview_node* node, purview_identity_id id, bool* owns);
purview_status purview_node_owns_player(purview_node* node, purview_player_id player, bool* owns);
purview_status purview_node_set_bytes(purview_node* node, purview_identity_id id, const void* data, size_t size);
/// They lie in the node, until the next change.
purview_status purview_node_bytes(purview_node* node, purview_identity_id id, purview_bytes* bytes);
purview_status purview_node_set_everywhere(purview_node* node, purview_identity_id id, bool everywhere);
purview_status purview_node_set_avatar(purview_node* node, purview_player_id player, purview_identity_id id);
purview_status purview_node_set_remote(purview_node* node, purview_player_id player);
purview_status purview_node_hand_over(purview_node* node, purview_identity_id id, purview_node_id to);
purview_status purview_node_hand_over_player(purview_node* node, purview_player_id player, purview_node_id to);
purview_status purview_node_checkpoint(purview_node* node);

purview_status purview_node_holder(purview_node* node, purview_vec3 position, purview_space_id space,
                                   purview_node_id* holder);
purview_status purview_node_tiles_of(purview_node* node, purview_node_id holder, purview_tiles** tiles);
purview_status purview_node_give(purview_node* node, purview_tiles tiles, purview_node_id to);
purview_status purview_node_reset_space(purview_node* node, purview_space_id space);
purview_status purview_node_balance(purview_node* node, bool* changed);

purview_status purview_node_get_stats(purview_node* node, purview_node_stats** stats);
purview_status purview_erase_world(const purview_server* server, const char* name);

#ifdef __cplusplus
}
#endif

#endif
