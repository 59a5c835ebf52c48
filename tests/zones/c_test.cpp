// The C interface of zones.
#include "purview/zones/zones.h"
#include "tests/zones/row.hpp"

namespace purview::test {

TEST_CASE("C has the node's calls") {
    const bench::LocalServer server;
    const std::string url = server.url();
    purview_server address{};
    address.struct_size = sizeof address;
    address.url = url.c_str();
    address.timeout_milliseconds = 60'000;
    purview_node_config config{};
    config.struct_size = sizeof config;
    config.server = &address;
    purview_engine* engine = nullptr;
    purview_node* node = nullptr;
    REQUIRE(purview_create(nullptr, &engine) == PURVIEW_OK);
    CHECK(purview_node_join(engine, nullptr, &node) == PURVIEW_INVALID_ARGUMENT);
    REQUIRE(purview_node_join(engine, &config, &node) == PURVIEW_OK);
    REQUIRE((purview_add_player(engine, 1, nullptr) == PURVIEW_OK && purview_spawn(engine, 10, nullptr) == PURVIEW_OK));
    bool answer = false;
    purview_bytes bytes{};
    CHECK((purview_node_owns(node, 10, &answer) == PURVIEW_OK && answer));
    CHECK((purview_node_set_bytes(node, 10, "abc", 3) == PURVIEW_OK &&
           purview_node_bytes(node, 10, &bytes) == PURVIEW_OK && bytes.count == 3));
    CHECK(purview_node_set_everywhere(node, 11, true) == PURVIEW_UNKNOWN_IDENTITY);
    CHECK((purview_node_set_avatar(node, 1, 10) == PURVIEW_OK && purview_node_set_remote(node, 1) == PURVIEW_OK));
    CHECK((purview_node_owns_player(node, 1, &answer) == PURVIEW_OK && !answer));
    CHECK(purview_node_hand_over(node, 10, 1) == PURVIEW_INVALID_ARGUMENT);
    CHECK(purview_node_hand_over_player(node, 1, 0) == PURVIEW_UNKNOWN_PLAYER);
    CHECK((purview_node_balance(node, &answer) == PURVIEW_OK && !answer));

    purview_tiles* tiles = nullptr;
    REQUIRE((purview_node_tiles_of(node, 0, &tiles) == PURVIEW_OK && tiles->count == 256));
    CHECK(purview_node_give(node, *tiles, 5) == PURVIEW_OK);
    CHECK(purview_node_reset_space(node, 7) == PURVIEW_BUSY);
    const purview_report* report = nullptr;
    for (int tick = 0; tick < 2; ++tick) CHECK(purview_node_tick(node, 0, &report) == PURVIEW_OK);
    purview_node_id holder = 0;
    CHECK((purview_node_holder(node, {}, 0, &holder) == PURVIEW_OK && holder == 5));
    purview_node_stats* stats = nullptr;
    CHECK((purview_node_get_stats(node, &stats) == PURVIEW_OK && stats->tick == 2 && stats->owned == 1));
    CHECK(purview_node_checkpoint(node) == PURVIEW_OK);
    purview_free(stats);
    purview_free(tiles);
    purview_node_destroy(node);
    purview_destroy(engine);

    CHECK(purview_erase_world(&address, "world") == PURVIEW_OK);
    CHECK_FALSE(Host{row_config(server)}.node.resumed());
}

}  // namespace purview::test
