// The C interface of zones, on that of the engine.
#include "purview/zones/zones.h"
#include "bindings/c/ticks.hpp"
#include "purview/zones/zones.hpp"

struct purview_node {  // NOLINT(readability-identifier-naming): C names it
    purview_engine* engine;
    purview::zones::Node node;
    purview::zones::TickResult last{};
    std::vector<purview_event> events{};
    purview_news news{};
};

namespace purview::zones {
namespace {

static_assert(PURVIEW_EVENT_NODE_LOST == static_cast<int>(EventKind::node_lost));

template <class Field, class Given>
void set_unless_zero(Field& field, Given given) {
    if (given != Given{}) field = Field(given);
}

Server read_server(const purview_server* pointer) {
    const purview_server given = c::read_struct(pointer, "server");
    Server server{.tls = given.tls};
    set_unless_zero(server.url, given.url);
    set_unless_zero(server.user, given.user);
    set_unless_zero(server.password, given.password);
    set_unless_zero(server.token, given.token);
    set_unless_zero(server.credentials_file, given.credentials_file);
    set_unless_zero(server.ca_file, given.ca_file);
    set_unless_zero(server.certificate_file, given.certificate_file);
    set_unless_zero(server.key_file, given.key_file);
    set_unless_zero(server.replicas, given.replicas);
    set_unless_zero(server.timeout, given.timeout_milliseconds);
    return server;
}

World read_world(const purview_world* pointer) {
    const purview_world given = c::read_options(pointer, "world");
    World world{.plane = given.ground_is_xy ? Plane::xy : Plane::xz,
                .all_are_neighbours = !given.only_nearby_are_neighbours};
    if (given.origin != nullptr) world.origin = {given.origin->x, given.origin->y};
    set_unless_zero(world.name, given.name);
    set_unless_zero(world.nodes, given.nodes);
    set_unless_zero(world.max_nodes, given.max_nodes);
    set_unless_zero(world.tile, given.tile);
    set_unless_zero(world.columns, given.columns);
    set_unless_zero(world.rows, given.rows);
    set_unless_zero(world.halo, given.halo);
    set_unless_zero(world.margin, given.margin);
    set_unless_zero(world.identity_scale, given.identity_scale);
    set_unless_zero(world.player_scale, given.player_scale);
    set_unless_zero(world.surface, given.surface);
    set_unless_zero(world.shape_dead_zone, given.shape_dead_zone);
    set_unless_zero(world.lease, given.lease_milliseconds);
    set_unless_zero(world.frame_bytes, given.frame_bytes);
    return world;
}

purview_bytes bytes_for_c(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

NodeConfig read_node_config(const purview_node_config* pointer) {
    const purview_node_config given = c::read_struct(pointer, "config");
    NodeConfig config{read_server(given.server), read_world(given.world), {given.node}};
    const auto packer = [context = given.context](purview_pack pack) {
        return [=](auto id) {
            const purview_bytes packed = pack(context, id.value);
            const std::span<const std::byte> bytes = c::bytes_at(packed.items, packed.count);
            return Bytes(bytes.begin(), bytes.end());
        };
    };
    if (given.pack != nullptr) config.pack = packer(given.pack);
    if (given.pack_player != nullptr) config.pack_player = packer(given.pack_player);
    set_unless_zero(config.checkpoint_ticks, given.checkpoint_ticks);
    if (given.manual_checkpoints) config.checkpoint_ticks = 0;
    return config;
}

Node& node_of(purview_node* handle) {
    c::engine_of(c::required(handle, "node").engine);
    return handle->node;
}

}  // namespace
}  // namespace purview::zones

namespace pc = purview::c;
namespace pz = purview::zones;

purview_status purview_node_join(purview_engine* engine, const purview_node_config* config, purview_node** node) {
    return pc::guard([&] {
        pc::required(node, "node") = nullptr;
        auto joined = pz::Node::join(pc::engine_of(engine), pz::read_node_config(config));
        if (!joined.ok()) return joined.status();
        *node = new purview_node{engine, std::move(joined).value()};
        return purview::Status{};
    });
}

void purview_node_destroy(purview_node* node) { delete node; }

purview_status purview_node_wait_for_nodes(purview_node* node, uint32_t timeout_milliseconds) {
    return pc::guard([&] { return pz::node_of(node).wait_for_nodes(std::chrono::milliseconds{timeout_milliseconds}); });
}

purview_status purview_node_tick(purview_node* node, uint32_t wait_milliseconds, const purview_report** report) {
    return pc::guard_tick(node == nullptr ? nullptr : node->engine, report, [&] {
        pz::Node& ticked = pz::node_of(node);
        node->last = ticked.tick(std::chrono::milliseconds{wait_milliseconds});
        return node->last.report;
    });
}

purview_status purview_node_news(purview_node* node, const purview_news** news) {
    return pc::guard_answer(news, [&] {
        const std::span<const pz::Event> events = pz::node_of(node).events();
        node->events.clear();
        for (const auto& [kind, other, id, player, bytes] : events)
            node->events.push_back(
                {static_cast<int32_t>(kind), other.value, id.value, player.value, pz::bytes_for_c(bytes)});
        const pz::TickResult& last = node->last;
        node->news = {sizeof(purview_news),
                      node->events.data(),
                      node->events.size(),
                      reinterpret_cast<const purview_node_id*>(last.late.data()),
                      last.late.size(),
                      {reinterpret_cast<const purview_identity_id*>(last.moved.data()), last.moved.size()},
                      reinterpret_cast<const purview_vec3*>(last.positions.data()),
                      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a null follows it
                      last.trouble.ok() ? nullptr : last.trouble.message().data(),
                      node->node.resumed()};
        return &node->news;
    });
}

purview_status purview_node_owns(purview_node* node, purview_identity_id id, bool* owns) {
    return pc::guard_answer(owns, [&] { return pz::node_of(node).owns(purview::IdentityId{id}); });
}

purview_status purview_node_owns_player(purview_node* node, purview_player_id player, bool* owns) {
    return pc::guard_answer(owns, [&] { return pz::node_of(node).owns(purview::PlayerId{player}); });
}

purview_status purview_node_set_bytes(purview_node* node, purview_identity_id id, const void* data, size_t size) {
    return pc::guard([&] { return pz::node_of(node).set_bytes({id}, pc::bytes_at(data, size)); });
}

purview_status purview_node_bytes(purview_node* node, purview_identity_id id, purview_bytes* bytes) {
    return pc::guard_answer(bytes, [&] { return pz::bytes_for_c(pz::node_of(node).bytes({id})); });
}

purview_status purview_node_set_everywhere(purview_node* node, purview_identity_id id, bool everywhere) {
    return pc::guard([&] { return pz::node_of(node).set_everywhere({id}, everywhere); });
}

purview_status purview_node_set_avatar(purview_node* node, purview_player_id player, purview_identity_id id) {
    return pc::guard([&] { return pz::node_of(node).set_avatar({player}, {id}); });
}

purview_status purview_node_set_remote(purview_node* node, purview_player_id player) {
    return pc::guard([&] { return pz::node_of(node).set_remote({player}); });
}

purview_status purview_node_hand_over(purview_node* node, purview_identity_id id, purview_node_id to) {
    return pc::guard([&] { return pz::node_of(node).hand_over(purview::IdentityId{id}, {to}); });
}

purview_status purview_node_hand_over_player(purview_node* node, purview_player_id player, purview_node_id to) {
    return pc::guard([&] { return pz::node_of(node).hand_over(purview::PlayerId{player}, {to}); });
}

purview_status purview_node_checkpoint(purview_node* node) {
    return pc::guard([&] { return pz::node_of(node).checkpoint(); });
}

purview_status purview_node_holder(purview_node* node, purview_vec3 position, purview_space_id space,
                                   purview_node_id* holder) {
    return pc::guard_answer(
        holder, [&] { return pz::node_of(node).holder({position.x, position.y, position.z}, {space}).value; });
}

purview_status purview_node_tiles_of(purview_node* node, purview_node_id holder, purview_tiles** tiles) {
    const auto pack = [](const pz::Tile& tile) {
        return purview_tile{tile.column, tile.row, tile.space.value_or(purview::SpaceId{}).value,
                            tile.space.has_value()};
    };
    return pc::guard_result(
        tiles, [&] { return purview::Result<std::vector<pz::Tile>>{pz::node_of(node).tiles_of({holder})}; },
        [&](pc::Parcel& parcel, const auto& all) { return purview_tiles{parcel.array(all, pack), all.size()}; });
}

purview_status purview_node_give(purview_node* node, purview_tiles tiles, purview_node_id to) {
    return pc::guard([&] {
        std::vector<pz::Tile> given;
        for (const auto& [column, row, space, has_space] : pc::array_at(tiles.items, tiles.count, "tiles"))
            given.push_back({column, row, has_space ? std::optional{purview::SpaceId{space}} : std::nullopt});
        return pz::node_of(node).give(given, {to});
    });
}

purview_status purview_node_reset_space(purview_node* node, purview_space_id space) {
    return pc::guard([&] { return pz::node_of(node).reset_space({space}); });
}

purview_status purview_node_balance(purview_node* node, bool* changed) {
    return pc::guard_change(changed, [&] { return pz::node_of(node).balance(); });
}

purview_status purview_node_get_stats(purview_node* node, purview_node_stats** stats) {
    return pc::guard_result(
        stats, [&] { return purview::Result<pz::NodeStats>{pz::node_of(node).stats()}; },
        [](pc::Parcel& /*parcel*/, const pz::NodeStats& of) {
            return purview_node_stats{
                sizeof(purview_node_stats), of.tick,    of.owned, of.ghosts, of.handed_over, of.received, of.bytes_sent,
                of.bytes_received,          of.dropped, of.stale, of.repairs};
        });
}

purview_status purview_erase_world(const purview_server* server, const char* name) {
    return pc::guard([&] { return pz::erase_world(pz::read_server(server), &pc::required(name, "name")); });
}
