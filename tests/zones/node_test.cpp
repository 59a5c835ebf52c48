// Refusals, the fifth promise, and what the random games cannot show. The nodes share this process.
#include <algorithm>
#include <csignal>
#include <future>
#include <limits>
#include <list>
#include <set>

#include "bench/zones/processes.hpp"
#include "purview/zones/zones.h"
#include "tests/support/catch.hpp"
#include "zones/broker.hpp"
#include "zones/tiles.hpp"

namespace purview::test {
namespace {

using namespace std::chrono_literals;
using zones::Node;

/// Node n has the nth tile of a row, each 100 wide, from x = 0.
zones::NodeConfig row_config(const bench::LocalServer& server, std::uint16_t nodes = 2) {
    return {.server = {.url = server.url(), .timeout = 60s},
            .world = {
                .origin = {}, .tile = 100, .columns = nodes, .rows = 1, .nodes = nodes, .max_nodes = 24, .lease = 1h}};
}

Engine engine_with_range() {
    Engine engine = Engine::create({.threads = 1}).value();
    engine.set_default_rule_set(engine.add_rule_set({.rules = {DistanceRule{}}}).value()).check();
    return engine;
}

struct Host {
    explicit Host(const zones::NodeConfig& config) : node{Node::join(engine, config).value()} {}
    Engine engine = engine_with_range();
    Node node;
    zones::TickResult last;
};

struct Row {
    explicit Row(std::uint16_t nodes = 2, const std::function<void(zones::World&)>& adjust = {})
        : config{row_config(server, nodes)} {
        if (adjust) adjust(config.world);
        for (; config.node.value < nodes; ++config.node.value) hosts.emplace_back(config);
        for (Host& host : hosts) host.node.wait_for_nodes(1min).check();
    }

    /// In step, each on a thread.
    void tick(int count = 1) {
        for (; count > 0; --count) {
            std::list<std::future<void>> ticks;
            for (Host& host : hosts)
                ticks.push_back(std::async(std::launch::async, [&host] { host.last = host.node.tick(1min); }));
            ticks.clear();
            for (const Host& host : hosts) REQUIRE((host.last.report.status().ok() && host.last.late.empty()));
        }
    }

    /// Out of step, for a minute at most.
    void until(const std::function<bool()>& holds) {
        for (const auto end = zones::Clock::now() + 1min; !holds() && zones::Clock::now() < end;) {
            for (Host& host : hosts) host.node.tick(1ms).report.status().check();
        }
    }

    Host& operator[](std::size_t node) { return *std::next(hosts.begin(), static_cast<std::ptrdiff_t>(node)); }

    bench::LocalServer server;
    zones::NodeConfig config;
    std::list<Host> hosts;
};

Status try_to_join(const zones::NodeConfig& config) {
    Engine engine = engine_with_range();
    return Node::join(engine, config).status();
}

void check_refusal(const Status& status, StatusCode code, const std::string& cause) {
    CHECK(status.code() == code);
    CHECK_THAT(std::string{status.message()}, has_text(cause));
}

zones::Bytes piece_of(zones::Header header, const zones::Bytes& body) {
    return zones::cut_up(header, body, 1U << 20U).front();
}

}  // namespace

TEST_CASE("a missing or refusing server is named, and a password is not") {
    bench::LocalServer guarded{std::vector<std::string>{"--jetstream", "--user", "game", "--pass", "sesame"}};
    zones::NodeConfig config = row_config(guarded);
    check_refusal(try_to_join(config), StatusCode::io_error, "Authorization");
    config.server.user = "game";
    config.server.password = "sesame";
    CHECK(try_to_join(config).ok());
    config.server.tls = true;
    check_refusal(try_to_join(config), StatusCode::io_error, "Secure Connection");

    const bench::LocalServer plain{std::vector<std::string>{}};
    check_refusal(try_to_join(row_config(plain)), StatusCode::io_error, "JetStream");

    kill(guarded.process().id(), SIGKILL);
    guarded.process().wait_until_stopped();
    config.server = {.url = "nats://game:sesame@" + guarded.url().substr(7)};
    const Status missing = try_to_join(config);
    check_refusal(missing, StatusCode::io_error, "127.0.0.1");
    CHECK(missing.message().find("sesame") == std::string_view::npos);
}

TEST_CASE("names that mean something in a subject, other settings and a second process are refused") {
    const bench::LocalServer server;
    zones::NodeConfig config = row_config(server);
    for (const char* const name : {"", "a.b", "*", ">", "a b", "a\r\nPUB", "\"}"}) {
        config.world.name = name;
        check_refusal(try_to_join(config), StatusCode::invalid_argument, "name");
    }
    config.world.name = "Realm-1";
    Host first{config};
    check_refusal(first.node.wait_for_nodes(0ms), StatusCode::io_error, "node 1 has not joined");
    config.node = {1};
    config.world.halo = 60;
    check_refusal(try_to_join(config), StatusCode::invalid_argument, "other settings");

    config.world.name = "short";
    config.world.lease = 4s;
    Host running{config};
    auto second = std::async(std::launch::async, try_to_join, config);
    while (second.wait_for(1ms) != std::future_status::ready) static_cast<void>(running.node.tick(0ms));
    check_refusal(second.get(), StatusCode::duplicate_id, "another process");
}

TEST_CASE("ghosts and remote players are read-only, and ranges must fit the halo") {
    Row row;
    row[0].engine.add_player({1}).check();
    row[0].engine.spawn({10}, {.position = {90, 0, 0}, .owner = PlayerId{1}}).check();
    row[1].engine.spawn({20}, {.position = {110, 0, 0}}).check();
    row.tick();
    Engine& east = row[1].engine;
    const std::vector<IdentityId> both{{20}, {10}};
    for (const Command& call : std::vector<Command>{
             command::Despawn{{10}}, command::SetPosition{{10}, {}}, command::SetPositions{both, {{120}, {120}}},
             command::SetParent{{20}, IdentityId{10}}, command::Blacklist{{10}, {1}}, command::SetFacing{{10}},
             command::SpawnComponent{{11}, {10}}})
        check_refusal(east.apply(call).status, StatusCode::invalid_argument, "identity 10 is a ghost");
    check_refusal(east.set_paused({1}, false), StatusCode::invalid_argument, "another node serves player 1");
    check_refusal(east.tick().status(), StatusCode::invalid_argument, "node");
    check_refusal(east.add_rule_set({.rules = {AnyOfRule{{DistanceRule{.distance = 38}}}}}),
                  StatusCode::invalid_argument, "reaches 43, but a halo of 50 with a margin of 4 allows 42");
    check_refusal(east.add_rule_set({.rules = {CameraRule{}}}), StatusCode::invalid_argument, "camera");
    check_refusal(east.set_range_scale(IdentityId{20}, 2), StatusCode::invalid_argument, "identity_scale");
    check_refusal(east.set_volumes({20}, {SphereVolume{.radius = 43}}), StatusCode::invalid_argument, "shape");
    CHECK(east.add_rule_set({.rules = {DistanceRule{.distance = 37}}}).ok());
    row.tick();
    CHECK(row[0].engine.describe(IdentityId{20}).value().position == Vec3{110, 0, 0});
}

TEST_CASE("despawns come from this node first, and then by node") {
    Row row{3, [](zones::World& world) { world.tile = 20; }};
    row[1].engine.add_player({1}).check();
    row[1].engine.spawn({1}, {.position = {30, 0, 0}, .owner = PlayerId{1}}).check();
    for (std::uint64_t id = 10; id < 16; ++id)
        row[id % 3].engine.spawn({id}, {.position = {10 + (20 * static_cast<float>(id % 3)), 0, 0}}).check();
    row.tick();
    for (const std::uint64_t id : {11U, 15U, 13U, 14U, 12U, 10U}) row[id % 3].engine.despawn({id}).check();
    row.tick();
    CHECK(std::ranges::equal(row[1].last.report[0].despawned(),
                             std::vector<IdentityId>{{13}, {10}, {15}, {12}, {11}, {14}}));
}

TEST_CASE("what rests sends nothing, and what paces on a border is not handed over") {
    Row row;
    const auto bytes_in_a_tick = [&] {
        const std::uint64_t before = row[0].node.stats().bytes_sent;
        row.tick();
        return row[0].node.stats().bytes_sent - before;
    };
    row.tick(2);
    const std::uint64_t empty = bytes_in_a_tick();
    for (std::uint64_t id = 0; id < 100; ++id) row[0].engine.spawn({id}, {.position = {90, 0, 0}}).check();
    row.tick();
    for (std::uint64_t id = 0; id < 100; ++id) row[0].engine.set_position({id}, {90, 0, 0}).check();
    CHECK(bytes_in_a_tick() == empty);
    for (int step = 0; step < 6; ++step) {
        row[0].engine.set_position({0}, {step % 2 == 0 ? 103.0F : 97.0F, 0, 0}).check();
        CHECK(bytes_in_a_tick() == empty + 20);
    }
    row[0].node.hand_over({0}, {1}).check();
    row.tick(3);
    CHECK((row[1].node.owns(IdentityId{0}) && row[0].node.stats().handed_over == 1));
}

TEST_CASE("a batch that moves a ghost is refused wherever it goes, and a bad move reaches no other game") {
    Row row;
    std::vector<IdentityId> ids;
    for (std::uint64_t id = 0; id < 200; ++id) {
        ids.push_back({id << 32U});
        row[0].engine.spawn(ids.back(), {.position = {id < 198 ? 10.0F : 90.0F, 0, 0}}).check();
    }
    row[1].engine.spawn({7}, {.position = {110, 0, 0}}).check();
    row.tick();
    std::vector<Vec3> positions(ids.size(), {10, 0, 0});
    positions[198] = {std::numeric_limits<float>::infinity(), 0, 0};
    positions[199] = {91, 0, 0};
    CHECK(row[0].engine.set_positions(ids, positions).bad_entries().size() == 1);
    row.tick();
    CHECK(std::ranges::equal(row[1].last.moved, std::vector{ids[199]}));
    CHECK(std::ranges::equal(row[1].last.positions, std::vector{positions[199]}));

    ids[130] = {7};
    check_refusal(row[0].engine.set_positions(ids, positions), StatusCode::invalid_argument, "identity 7 is a ghost");
}

TEST_CASE("a tree that is handed to its own node stays for that tick") {
    Row row;
    row[0].engine.spawn({1}, {.position = {150, 0, 0}}).check();
    row[0].node.hand_over({1}, {0}).check();
    row.tick();
    CHECK(row[0].node.owns(IdentityId{1}));
    row.tick();
    CHECK(row[1].node.owns(IdentityId{1}));
}

TEST_CASE("what is handed over stays in view, while a player who saw it arrives") {
    Row row{3};
    for (const std::uint64_t node : {0U, 1U}) {
        row[node].engine.add_player({node}).check();
        row[node]
            .engine.spawn({node}, {.position = {node == 0 ? 95.0F : 195.0F, 0, 0}, .owner = PlayerId{node}})
            .check();
    }
    row[1].engine.spawn({20}, {.position = {105, 0, 0}}).check();
    row.tick();
    row[1].engine.set_position({20}, {210, 0, 0}).check();
    row[0].engine.set_position({0}, {150, 0, 500}).check();
    row.tick();
    CHECK(row[1].engine.sees({1}, {20}));
    row.tick();
    CHECK(row[1].last.report.empty());
}

TEST_CASE("the first map has tiles for every node, whatever the world's shape") {
    for (std::uint32_t shape = 0; shape < 81; ++shape) {
        zones::World world{.columns = 1 + (shape % 9), .rows = 1 + (shape / 9)};
        for (std::uint32_t nodes = world.nodes; nodes <= world.columns * world.rows; ++nodes) {
            world.nodes = static_cast<std::uint16_t>(nodes);
            const zones::Holders holders = zones::first_map(world).common;
            REQUIRE(std::set(holders.begin(), holders.end()).size() == world.nodes);
        }
    }
}

TEST_CASE("nodes that make a world at the same moment all join it") {
    const bench::LocalServer server;
    zones::NodeConfig config = row_config(server, 8);
    for (int round = 0; round < 30; ++round) {
        config.world.name = std::to_string(round);
        std::list<std::future<Status>> joins;
        for (config.node = {0}; config.node.value < 8; ++config.node.value)
            joins.push_back(std::async(std::launch::async, try_to_join, config));
        for (std::future<Status>& join : joins) CHECK(std::string{join.get().message()} == "ok");
    }
}

TEST_CASE("a teammate on another node lends its sight, until it leaves the team or its node is lost") {
    Row row;
    for (Host& host : row.hosts) host.engine.share_vision({5}, true).check();
    for (const std::uint64_t nth : {0U, 1U}) {
        row[nth].engine.add_player({nth}).check();
        row[nth].engine.join_group({5}, PlayerId{nth}).check();
    }
    row[0].engine.spawn({30}, {.position = {80, 0, 500}}).check();
    row[1].engine.set_viewpoint({1}, {1}, {.position = {101, 0, 500}, .lends = true}).check();
    const auto sees = [&] { return row[0].engine.sees({0}, {30}); };
    row.tick();
    CHECK(sees());
    row[1].engine.leave_group({5}, PlayerId{1}).check();
    row.tick();
    CHECK_FALSE(sees());
    row[1].engine.join_group({5}, PlayerId{1}).check();
    row.tick();
    CHECK(sees());

    // A node that comes later is told too.
    row[0].node.checkpoint().check();
    row.hosts.pop_front();
    row.config.node = {0};
    row.hosts.emplace_front(row.config);
    row[0].engine.set_paused({0}, false).check();
    row[0].engine.share_vision({5}, true).check();
    row.until(sees);
    CHECK(sees());

    // Its successor has a new lease, and the player is gone.
    row[1].engine.remove_player({1}).check();
    row[1].node.checkpoint().check();
    row.hosts.pop_back();
    row.config.node = {1};
    row.hosts.emplace_back(row.config);
    row.until([&] { return !sees(); });
    CHECK_FALSE(sees());
}

TEST_CASE("a node's traffic does not grow with the nodes that are far from it") {
    const auto bytes_in_a_tick = [](std::uint16_t nodes) {
        Row row{nodes};
        row.tick(2);
        const zones::NodeStats before = row[3].node.stats();
        row.tick();
        const zones::NodeStats after = row[3].node.stats();
        return std::pair{after.bytes_sent - before.bytes_sent, after.bytes_received - before.bytes_received};
    };
    const auto few = bytes_in_a_tick(5), many = bytes_in_a_tick(20);
    CHECK(few.first == many.first);
    CHECK(few.second == many.second);
}

TEST_CASE("a far node that is late is named, and not those that pass its word on") {
    Row row{12};
    row.tick();
    // Node 1 speaks for it in the roll call, and only nodes 9 and 11 are near it.
    const std::vector<zones::NodeId> absent{{10}};
    bool is_named = false;
    for (auto wait = 400ms; !is_named && wait < 1min; wait *= 2) {
        std::list<std::future<bool>> ticks;
        for (Host& host : row.hosts) {
            if (&host == &row[10]) continue;
            ticks.push_back(
                std::async(std::launch::async, [&] { return std::ranges::equal(host.node.tick(wait).late, absent); }));
        }
        is_named = std::ranges::count_if(ticks, [](std::future<bool>& one) { return one.get(); }) == 11;
    }
    CHECK(is_named);
}

TEST_CASE("a far node whose frame is lost is late") {
    Row row{4, [](zones::World& world) { world.frame_bytes = 2'000; }};
    row.tick(2);
    row[0].engine.spawn({1}).check();
    row[0].node.set_everywhere({1}, true).check();
    row[0].node.set_bytes({1}, zones::Bytes(3'000)).check();
    std::list<std::future<void>> ticks;
    for (Host& host : row.hosts)
        ticks.push_back(std::async(std::launch::async, [&host] { host.last = host.node.tick(1s); }));
    ticks.clear();
    CHECK(std::ranges::count(row[3].last.late, zones::NodeId{0}) == 1);
}

TEST_CASE("tiles go to a lighter node, and a space can have a map of its own") {
    Row row{2, [](zones::World& world) { world.columns = 8; }};
    for (std::uint64_t id = 0; id < 400; ++id)
        row[0].engine.spawn({id}, {.position = {static_cast<float>(id)}}).check();
    for (int round = 0; round < 6; ++round) {
        row.tick(4);
        for (Host& host : row.hosts) host.node.balance().check();
    }
    CHECK((row[0].node.stats().owned == 204 && row[1].node.stats().owned == 196));

    row[0].engine.spawn({999}, {.position = {50, 0, 0}, .space = {7}}).check();
    const std::vector<zones::Tile> dungeon{{0, 0, SpaceId{7}}};
    row[0].node.give(dungeon, {1}).check();
    check_refusal(row[0].node.give(dungeon, {0}), StatusCode::busy, "earlier change");
    row.tick(2);
    CHECK((row[1].node.owns(IdentityId{999}) && row[0].node.owns(IdentityId{50})));
}

TEST_CASE("a hand-off that the engine refuses waits until it is taken") {
    Row row;
    const RuleSetId rules = row[0].engine.add_rule_set({}).value();
    row[0].engine.spawn({1}, {.position = {190, 0, 0}, .rule_set = rules}).check();
    row.tick(3);
    CHECK(row[1].last.trouble.code() == StatusCode::unknown_rule_set);
    row[1].engine.add_rule_set({}).check();
    row.tick();
    CHECK((row[1].node.owns(IdentityId{1}) && !row[0].node.owns(IdentityId{1})));
}

TEST_CASE("malformed, oversized and stale messages are dropped and counted") {
    Row row{2, [](zones::World& world) { world.frame_bytes = 2'000; }};
    row[1].engine.spawn({20}, {.position = {110, 0, 0}}).check();
    row.tick();
    // Node 1 comes back under its second lease.
    row[1].node.checkpoint().check();
    row.hosts.pop_back();
    row.config.node = {1};
    row.hosts.emplace_back(row.config);
    Host& west = row[0];
    row[1].engine.set_position({20}, {111, 0, 0}).check();
    row.until([&] { return west.engine.describe(IdentityId{20}).value_or({}).position.x == 111; });

    const zones::Bytes body = zones::encode(zones::Frame{.moved = {{20}}, .positions = {{0, 0, 0}}});
    const zones::Header header{.from = {1}, .term = 2, .serial = 1};
    zones::Bytes newer = piece_of(header, body);
    newer[3] = std::byte{2};
    zones::Broker stranger{row.config.server, row.config.world, {3}};
    for (const zones::Bytes& message :
         {zones::Bytes{}, zones::Bytes(100, std::byte{0xFF}), newer, piece_of(header, {body.begin(), body.end() - 1}),
          piece_of(header, zones::encode(zones::Frame{.moved = {{20}}})), piece_of({.from = {900}, .term = 1}, body),
          piece_of(header, zones::encode(zones::Frame{.notes = {{{20}, zones::Bytes(3'000)}}})),
          piece_of({.from = {1}, .term = 1, .serial = 2}, body)})
        stranger.send({0}, message);
    row.until([&] { return west.node.stats().stale > 0; });
    CHECK((west.node.stats().dropped == 7 && west.node.stats().stale == 1));
    CHECK((west.engine.describe(IdentityId{20}).value().position.x == 111 && west.node.bytes({20}).empty()));

    REQUIRE(stranger.append(zones::Store::stream, "move.3.0", zones::Bytes(9), 0));
    row[1].engine.set_position({20}, {50, 0, 0}).check();
    row.until([&] { return west.node.owns(IdentityId{20}); });
    CHECK((west.node.owns(IdentityId{20}) && west.node.stats().dropped == 8));
}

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
    CHECK((purview_node_balance(node, &answer) == PURVIEW_OK && !answer));

    purview_tiles* tiles = nullptr;
    REQUIRE((purview_node_tiles_of(node, 0, &tiles) == PURVIEW_OK && tiles->count == 256));
    CHECK(purview_node_give(node, *tiles, 5) == PURVIEW_OK);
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
