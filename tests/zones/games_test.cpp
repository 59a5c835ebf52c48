// The first promise: on separate processes, each player's deltas are those of one engine. PURVIEW_SEEDS=20 plays twenty
// times as many games.
#include <algorithm>
#include <cstdlib>
#include <random>
#include <sstream>

#include "bench/zones/processes.hpp"
#include "bench/zones/zoned_scene.hpp"
#include "tests/support/catch.hpp"
#include "tests/zones/random_game.hpp"

namespace purview::test {
namespace {

constexpr std::chrono::minutes game_patience{5};

void make_calls(const ZoneTick& tick, Engine& engine, zones::Node& node, zones::NodeId self) {
    std::vector<bool> is_here;
    is_here.reserve(tick.calls.size());
    for (const ZoneCall& call : tick.calls)
        is_here.push_back(call.by ? node.owns(*call.by) : !call.at || node.holder(*call.at) == self);
    for (std::size_t nth = 0; nth < is_here.size(); ++nth) {
        const ZoneCall& call = tick.calls[nth];
        const auto* const added = std::get_if<command::AddPlayer>(&call.command);
        if (added != nullptr && !is_here[nth]) node.set_remote(added->player).check();
        if (!is_here[nth]) continue;
        engine.apply(call.command).status.check();
        if (call.is_everywhere) node.set_everywhere(std::get<command::Spawn>(call.command).id, true).check();
    }
}

/// Answers with its hand-offs and changes to the map, and then a line for each delta, after its tick.
void play_node(const ZoneGame& game, const zones::NodeConfig& config, const bench::Channel& parent) {
    Engine engine = Engine::create({.threads = 1}).value();
    add_zone_rules(engine);
    zones::Node node = zones::Node::join(engine, config).value();
    node.wait_for_nodes(game_patience).check();
    std::mt19937 random{config.node.value};
    const auto below = [&](unsigned count) { return static_cast<std::uint16_t>(random() % count); };
    std::string lines;
    int changes = 0;
    for (std::size_t tick = 0; tick < game.ticks.size(); ++tick) {
        make_calls(game.ticks[tick], engine, node, config.node);
        const zones::TickResult result = node.tick(game_patience);
        result.trouble.check();
        for (const PlayerDelta& delta : result.report.checked())
            lines += std::to_string(tick) + ' ' + bench::comparable_text(delta) + '\n';
        if (tick % 16 == 4 && config.node.value == 0) {
            const std::vector<zones::Tile> tiles{{below(6), below(6)}, {below(6), below(6)}, {below(6), below(6)}};
            changes += node.give(tiles, {below(game.world.nodes)}).ok() ? 1 : 0;
        }
        if (tick % 32 == 28 && config.node.value == 1) changes += node.balance().value_or(false) ? 1 : 0;
    }
    const zones::NodeStats stats = node.stats();
    parent.send(std::to_string(stats.handed_over) + ' ' + std::to_string(changes) + ' ' +
                std::to_string(stats.dropped + stats.stale + stats.repairs) + '\n' + lines);
    static_cast<void>(parent.receive());
}

void check_game(const bench::LocalServer& server, std::uint32_t seed, std::uint16_t nodes, ZoneStyle style) {
    INFO("seed " << seed << " on " << nodes << " nodes");
    const ZoneGame game = write_zone_game(seed, nodes, style);
    zones::NodeConfig config{{.url = server.url(), .timeout = game_patience}, game.world};
    config.checkpoint_ticks = 30;
    std::deque<bench::Process> processes;
    for (; config.node.value < nodes; ++config.node.value)
        processes.emplace_back([&](const bench::Channel& parent) { play_node(game, config, parent); });

    std::vector<std::vector<std::string>> deltas(game.ticks.size());
    int hand_offs = 0, changes = 0, mishaps = 0;
    for (const std::string& answer : bench::answers_of(processes)) {
        std::istringstream in{answer};
        for (int* const total : {&hand_offs, &changes, &mishaps}) {
            int count = 0;
            in >> count;
            *total += count;
        }
        for (std::size_t tick = 0; in >> tick >> std::ws;) std::getline(in, deltas.at(tick).emplace_back());
    }
    for (std::size_t tick = 0; tick < deltas.size(); ++tick) {
        std::vector<std::string> expected = game.ticks[tick].expected, missing, extra;
        std::ranges::sort(expected);
        std::ranges::sort(deltas[tick]);
        std::ranges::set_difference(expected, deltas[tick], std::back_inserter(missing));
        std::ranges::set_difference(deltas[tick], expected, std::back_inserter(extra));
        CAPTURE(tick, missing, extra);
        REQUIRE((missing.empty() && extra.empty()));
    }
    CHECK(hand_offs > 10);
    CHECK(changes > 0);
    CHECK(mishaps == 0);
}

std::uint32_t game_rounds() {
    const char* const given = std::getenv("PURVIEW_SEEDS");
    return given == nullptr ? 1 : static_cast<std::uint32_t>(std::stoul(given));
}

}  // namespace

TEST_CASE("games with teleports on 2 to 9 nodes give one engine's deltas") {
    const bench::LocalServer server;
    for (std::uint32_t seed = 0; seed < 8 * game_rounds(); ++seed)
        check_game(server, seed, static_cast<std::uint16_t>(2 + (seed % 8)), ZoneStyle::teleports);
}

TEST_CASE("games on nodes that wait only for those nearby give one engine's deltas") {
    const bench::LocalServer server;
    for (std::uint32_t seed = 0; seed < 2 * game_rounds(); ++seed)
        check_game(server, 1'000'000 + seed, static_cast<std::uint16_t>(9 - (3 * (seed % 2))), ZoneStyle::nearby);
}

TEST_CASE("games on so many nodes that the roll call has branches give one engine's deltas") {
    const bench::LocalServer server;
    for (std::uint32_t seed = 0; seed < game_rounds(); ++seed)
        check_game(server, 2'000'000 + seed, 18, ZoneStyle::teleports);
}

TEST_CASE("games with teams across nodes give one engine's deltas") {
    const bench::LocalServer server;
    for (std::uint32_t seed = 0; seed < 2 * game_rounds(); ++seed)
        check_game(server, 3'000'000 + seed, static_cast<std::uint16_t>(3 + (seed % 2)), ZoneStyle::teams);
}

}  // namespace purview::test
