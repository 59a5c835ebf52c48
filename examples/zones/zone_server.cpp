// zone_server URL: the western node of a world of two. zone_server.c is the eastern one. A player walks east, sees a
// wolf across the border, and is handed over with its gold.
#include <cstring>
#include <iostream>
#include <map>
#include <purview/zones/zones.hpp>

namespace zones = purview::zones;
using namespace std::chrono_literals;

namespace {

/// The game's own state of an object.
struct Hero {
    float x = 0;
    std::uint32_t gold = 0;
};

using Heroes = std::map<purview::IdentityId, Hero>;

void handle_events(const zones::Node& node, Heroes& heroes) {
    for (const zones::Event& event : node.events()) {
        if (event.kind == zones::EventKind::arrived && event.bytes.size() == sizeof(Hero))
            std::memcpy(static_cast<void*>(&heroes[event.id]), event.bytes.data(), sizeof(Hero));
        if (event.kind == zones::EventKind::departed) heroes.erase(event.id);
        // A game now tells the client to connect to `event.node`.
        if (event.kind == zones::EventKind::player_departed)
            std::cout << "west: player " << event.player.value << " leaves\n";
    }
}

void send_deltas(const zones::Node& node, const purview::Report& report) {
    for (const purview::PlayerDelta& delta : report) {
        for (const purview::IdentityId id : delta.entered) {
            const std::span<const std::byte> look = node.bytes(id);
            std::cout << "west: player " << delta.player.value << " sees " << id.value << ", "
                      << std::string_view{reinterpret_cast<const char*>(look.data()), look.size()} << '\n';
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument{"usage: zone_server URL"};
    purview::Engine engine = purview::Engine::create().value();
    engine.set_default_rule_set(engine.add_rule_set({.rules = {purview::DistanceRule{}}}).value()).check();

    Heroes heroes;
    const auto pack = [&](purview::IdentityId id) {
        const auto bytes = std::as_bytes(std::span{&heroes.at(id), 1});
        return zones::Bytes(bytes.begin(), bytes.end());
    };
    const zones::NodeConfig config{.server = {.url = argv[1], .timeout = 30s},
                                   .world = {.name = "example", .nodes = 2},
                                   .node = {0},
                                   .pack = pack};
    zones::Node node = zones::Node::join(engine, config).value();
    handle_events(node, heroes);
    if (!node.resumed()) {
        const purview::IdentityId avatar{10};
        heroes[avatar] = {.x = -30, .gold = 100};
        engine.add_player({1}).check();
        engine.spawn(avatar, {.position = {-30, 0, 0}, .owner = purview::PlayerId{1}}).check();
        node.set_bytes(avatar, std::as_bytes(std::span{std::string_view{"a hero"}})).check();
    }
    node.wait_for_nodes(60s).check();

    for (int tick = 0; tick < 50; ++tick) {
        for (auto& [id, hero] : heroes) engine.set_position(id, {++hero.x, 0, 0}).check();
        // A game waits for a part of its tick, such as 20 ms.
        const zones::TickResult result = node.tick(60s);
        handle_events(node, heroes);
        send_deltas(node, result.report.checked());
        for (const zones::NodeId late : result.late) std::cerr << "node " << late.value << " is late\n";
    }
    node.checkpoint().check();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
