// Trees and players that change nodes.
#include "tests/zones/row.hpp"

namespace purview::test {

TEST_CASE("a tree that is handed to its own node stays for that tick") {
    Row row;
    row[0].engine.spawn({1}, {.position = {150, 0, 0}}).check();
    row[0].node.hand_over(IdentityId{1}, {0}).check();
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

TEST_CASE("a hand-off that the engine refuses waits until it is taken") {
    Row row;
    const RuleSetId rules = row[0].engine.add_rule_set({}).value();
    row[0].engine.spawn({1}, {.position = {190, 0, 0}, .rule_set = rules}).check();
    for (int tick = 0; tick < 3; ++tick) row.try_tick();
    CHECK((row[1].last.trouble.code() == StatusCode::unknown_rule_set && finds_late(row[1], 0)));
    row[1].engine.add_rule_set({}).check();
    row.try_tick();
    CHECK((row[1].node.owns(IdentityId{1}) && !row[0].node.owns(IdentityId{1})));
}

TEST_CASE("a hand-off does not destroy another identity with the same id") {
    Row row{3};
    row[0].engine.add_player({1}).check();
    row[0].engine.spawn({5}, {.position = {10, 0, 0}, .owner = PlayerId{1}}).check();
    row[2].engine.spawn({5}, {.position = {290, 0, 0}}).check();
    row.tick();
    row[0].engine.set_position({5}, {250, 0, 0}).check();
    row.try_tick();
    check_refusal(row[2].last.trouble, StatusCode::duplicate_id, "node 0 hands over identity 5");
    // Nor when the receiver restarts meanwhile, with a checkpoint from before the hand-off or from after it.
    const int restarts = GENERATE(0, 1, 2);
    for (int count = 0; count < restarts; ++count) {
        row.restart(2);
        row[2].node.checkpoint().check();
        row.until([&] { return row[2].node.tick(1ms).trouble.code() == StatusCode::duplicate_id; });
    }
    CHECK(row[2].engine.describe(IdentityId{5}).value().position.x == 290);
    row[2].engine.despawn({5}).check();
    // A node that has restarted is out of step at first.
    restarts == 0 ? row.tick() : row.until([&] { return row[2].node.owns(IdentityId{5}); });
    CHECK((row[2].node.owns(IdentityId{5}) && row[2].engine.describe(IdentityId{5}).value().position.x == 250));
    CHECK(row[2].engine.describe(PlayerId{1}).value().paused == (restarts > 0));
    // The one that it waited for does not come back.
    row.restart(2);
    CHECK(row[2].engine.describe(IdentityId{5}).value().position.x == 250);
}

TEST_CASE("a node resumes with its hand-offs in the order in which it made them") {
    Row row{3};
    row[0].engine.spawn({5}, {.position = {10, 0, 0}}).check();
    row[1].engine.spawn({5}, {.position = {150, 0, 0}}).check();
    row.tick();
    // The one that comes is stored first, but has to wait until the other has left.
    row[0].engine.set_position({5}, {140, 0, 0}).check();
    row.try_tick();
    row[1].engine.set_position({5}, {290, 0, 0}).check();
    row.until([&] { return row[1].node.owns(IdentityId{5}) && row[2].node.owns(IdentityId{5}); });
    row.restart(1);
    REQUIRE(row[1].node.owns(IdentityId{5}));
    CHECK(row[1].engine.describe(IdentityId{5}).value().position.x == 140);
}

TEST_CASE("a player is handed over with its avatar, or without one") {
    Row row;
    Engine& west = row[0].engine;
    for (const std::uint64_t player : {1U, 2U}) west.add_player({player}).check();
    west.set_viewpoint({1}, {1}, {.position = {10, 0, 0}}).check();
    west.spawn({10}, {.position = {10, 0, 0}}).check();
    west.spawn({20}, {.position = {99, 0, 0}, .owner = PlayerId{2}}).check();
    row.tick();
    for (const std::uint64_t player : {1U, 2U}) row[0].node.hand_over(PlayerId{player}, {1}).check();
    row.tick();
    CHECK((row[1].node.owns(PlayerId{1}) && row[1].node.owns(PlayerId{2}) && row[1].node.owns(IdentityId{20})));
    check_refusal(row[0].node.hand_over(PlayerId{1}, {1}), StatusCode::unknown_player, "does not serve player 1");
    // What it saw came along, from beyond the halo.
    CHECK(has_event(row[1], zones::EventKind::ghost_changed, {10}));
}

TEST_CASE("a tick waits for a hand-off that a lagging replica does not have yet") {
    Row row;
    row.tick(2);
    zones::Broker stranger{row.config.server, row.config.world, {3}};
    const std::uint64_t last = stranger.append(zones::Store::stream, "move.3.4", zones::Bytes(9), 0).value_or(0);
    stranger.send({0}, piece_of({.kind = zones::Kind::notice, .from = {1}, .term = 1},
                                zones::encode(zones::Notice{.sequence = last + 1})));
    // An answer shows that the server has passed the notice on.
    REQUIRE(stranger.last(zones::Store::stream, "move.3.4"));
    auto ticked = std::async(std::launch::async, [&] { row.try_tick(); });
    CHECK(ticked.wait_for(200ms) == std::future_status::timeout);
    CHECK(stranger.append(zones::Store::stream, "move.3.0", zones::Bytes(9), 0) == last + 1);
    ticked.get();
    CHECK((row[0].last.late.empty() && row[0].node.stats().dropped == 1));
}

}  // namespace purview::test
