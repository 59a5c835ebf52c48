// What a node has of the others: ghosts, remote players and their shapes.
#include <limits>

#include "tests/zones/row.hpp"

namespace purview::test {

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
    row[0].node.hand_over(IdentityId{0}, {1}).check();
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
    row.restart(0);
    row[0].engine.set_paused({0}, false).check();
    row[0].engine.share_vision({5}, true).check();
    row.until(sees);
    CHECK(sees());

    // Its successor has a new lease, and the player is gone.
    row[1].engine.remove_player({1}).check();
    row[1].node.checkpoint().check();
    row.restart(1);
    row.until([&] { return !sees(); });
    CHECK_FALSE(sees());
}

TEST_CASE("shapes fit the halo together, whichever nodes set them") {
    Row row{2, [](zones::World& world) {
                world.surface = 5;
                world.shape_dead_zone = 2;
            }};
    Engine& engine = row[0].engine;
    engine.spawn({1}).check();
    CHECK(engine.set_volumes({1}, {SphereVolume{.radius = 35}}).ok());
    check_refusal(engine.set_volumes({1}, {SphereVolume{.radius = 36}}), StatusCode::invalid_argument, "reaches 43");
    CHECK(engine.set_surface({1}, Surface{{-5, 0}, {5, 1}}).ok());
    check_refusal(engine.set_surface({1}, Surface{{-6, 0}, {5, 1}}), StatusCode::invalid_argument, "surface of 5");
    CHECK(engine.add_rule_set({.rules = {VolumeRule{.dead_zone = 2}}}).ok());
    check_refusal(engine.add_rule_set({.rules = {ReachRule{.dead_zone = 3}}}), StatusCode::invalid_argument,
                  "shape_dead_zone of 2");
    row.config.world.surface = 41;
    check_refusal(try_to_join(row.config), StatusCode::invalid_argument, "together fit the halo");
}

TEST_CASE("while the engine refuses a ghost, its node is late and the tick says why") {
    Row row;
    row.tick(2);
    const RuleSetId rules = row[0].engine.add_rule_set({}).value();
    row[0].engine.spawn({1}, {.position = {90, 0, 0}, .rule_set = rules}).check();
    row.try_tick();
    CHECK(row[1].last.trouble.code() == StatusCode::unknown_rule_set);
    for (int tick = 0; tick < 4; ++tick, row.try_tick()) CHECK(finds_late(row[1], 0));
    row[1].engine.add_rule_set({}).check();
    row.until([&] { return row[1].engine.contains(IdentityId{1}); });
    CHECK((row[1].engine.contains(IdentityId{1}) && row[1].node.stats().dropped == 0));
}

TEST_CASE("a link ends with what it needs, although a neighbour never hears of that despawn") {
    Row row;
    Engine& west = row[0].engine;
    west.spawn({1}, {.position = {90, 0, 0}}).check();
    for (const std::uint64_t id : {2U, 3U}) {
        west.spawn({id}, {.position = {10, 0, 0}}).check();
        west.link({1}, {id}).check();
    }
    row.tick();
    west.despawn({2}).check();
    west.spawn({2}, {.position = {90, 0, 0}}).check();
    west.set_position({3}, {90, 0, 0}).check();
    row.tick();
    CHECK(row[1].engine.links_of({1}).value() == std::vector<IdentityId>{{3}});
}

TEST_CASE("a link ends with what it needs, although its own node never hears of that despawn") {
    Row row;
    Engine &west = row[0].engine, &east = row[1].engine;
    west.spawn({1}, {.position = {90, 0, 0}}).check();
    east.spawn({2}, {.position = {110, 0, 0}}).check();
    row.tick();
    west.link({1}, {2}).check();
    east.set_position({2}, {190, 0, 0}).check();
    row.tick(3);
    REQUIRE((!west.contains(IdentityId{2}) && east.links_of({1}).value().size() == 1));
    east.despawn({2}).check();
    east.spawn({2}, {.position = {110, 0, 0}}).check();
    west.set_layer({1}, 1).check();
    row.tick();
    for (const Host& host : row.hosts) CHECK(host.engine.links_of({1}).value().empty());
}

TEST_CASE("a player is forgotten on a node that only had it on a blacklist") {
    Row row;
    row[0].engine.add_player({7}).check();
    row[1].engine.spawn({20}, {.position = {110, 0, 0}, .blacklist = {{7}}}).check();
    row.tick();
    row[1].node.set_remote({7}).check();
    for (Host& host : row.hosts) host.engine.remove_player({7}, {.forget = true}).check();
    row[0].engine.add_player({7}).check();
    row[0].engine.spawn({10}, {.position = {90, 0, 0}, .owner = PlayerId{7}}).check();
    row.tick();
    CHECK(row[0].engine.sees({7}, {20}));
}

}  // namespace purview::test
