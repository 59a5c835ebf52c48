// Who holds which tile.
#include <set>

#include "tests/zones/row.hpp"
#include "zones/tiles.hpp"

namespace purview::test {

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
    row[1].node.reset_space({7}).check();
    row.tick(2);
    CHECK(row[0].node.owns(IdentityId{999}));
    CHECK(std::ranges::none_of(row[0].node.tiles_of({1}),
                               [](const zones::Tile& tile) { return tile.space.has_value(); }));
}

TEST_CASE("balancing gives way to another node's change of the map") {
    Row row{2, [](zones::World& world) { world.columns = 8; }};
    for (std::uint64_t id = 0; id < 400; ++id)
        row[0].engine.spawn({id}, {.position = {static_cast<float>(id)}}).check();
    row.tick(2);
    row[1].node.give(std::vector<zones::Tile>{{7, 0}}, {0}).check();
    CHECK_FALSE(row[0].node.balance().value());
}

}  // namespace purview::test
