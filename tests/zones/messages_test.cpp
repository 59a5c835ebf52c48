// Traffic, late nodes, and the fifth promise.
#include "tests/zones/row.hpp"

namespace purview::test {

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
    row.try_tick(1s);
    CHECK(finds_late(row[3], 0));
    check_refusal(row[0].last.trouble, StatusCode::limit_exceeded, "frame_bytes of 2000");
}

TEST_CASE("malformed, oversized and stale messages are dropped and counted") {
    Row row{2, [](zones::World& world) { world.frame_bytes = 2'000; }};
    row[1].engine.spawn({20}, {.position = {110, 0, 0}}).check();
    row.tick();
    // Node 1 comes back under its second lease.
    row[1].node.checkpoint().check();
    row.restart(1);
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

}  // namespace purview::test
