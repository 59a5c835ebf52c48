// What a node pays for being part of a larger world. Each node is a process with a square of ground, a tenth of which
// is in some neighbour's halo. All of its objects walk, and one in a hundred is a player's avatar. The figures are
// those of a node with neighbours on all sides, in CPU time of all its threads, without the server's.
#include <cmath>
#include <cstring>
#include <random>
#include <sstream>
#include <unordered_map>

#include "bench/suite/suite.hpp"
#include "bench/zones/processes.hpp"
#include "purview/zones/zones.hpp"

namespace purview::bench {
namespace {

constexpr float zone_side = 1'560;
constexpr std::chrono::minutes zone_patience{10};

struct Walker {
    Vec3 position, velocity;
};

/// The game: an engine's walkers, at 0.3 units a tick.
struct Herd {
    explicit Herd(Engine& given) : engine{given} {
        engine.set_default_rule_set(engine.add_rule_set({.rules = {DistanceRule{}}}).value()).check();
    }

    void spawn(std::uint64_t first, std::size_t count, Vec2 corner) {
        std::mt19937 random{static_cast<std::uint32_t>(first)};
        std::uniform_real_distribution<float> unit{0, 1};
        for (std::uint64_t id = first; id < first + count; ++id) {
            const float angle = unit(random) * 6.283F;
            add({id}, {{corner.x + (unit(random) * zone_side), 0, corner.y + (unit(random) * zone_side)},
                       {0.3F * std::cos(angle), 0, 0.3F * std::sin(angle)}});
            const auto owner = id % 100 == 0 ? std::optional{PlayerId{id}} : std::nullopt;
            if (owner) engine.add_player(*owner).check();
            engine.spawn({id}, {.position = walkers.back().position, .owner = owner}).check();
        }
    }

    void add(IdentityId id, const Walker& walker) {
        places[id] = ids.size();
        ids.push_back(id);
        walkers.push_back(walker);
    }

    void follow(const zones::Event& event) {
        if (event.kind == zones::EventKind::arrived) {
            Walker walker;
            std::memcpy(static_cast<void*>(&walker), event.bytes.data(), sizeof walker);
            add(event.id, walker);
        } else if (event.kind == zones::EventKind::departed) {
            const std::size_t place = places[ids.back()] = places.at(event.id);
            ids[place] = ids.back();
            walkers[place] = walkers.back();
            ids.pop_back();
            walkers.pop_back();
            places.erase(event.id);
        }
    }

    void walk() {
        for (auto& [at, velocity] : walkers) at = {at.x + velocity.x, 0, at.z + velocity.z};
    }
    void move() { engine.set_positions(ids, {.first = walkers.data(), .stride = sizeof(Walker)}).check(); }

    Engine& engine;
    std::vector<IdentityId> ids;
    std::vector<Walker> walkers;
    std::unordered_map<IdentityId, std::size_t> places;
};

struct ZoneLoad {
    std::uint16_t side = 3;
    std::size_t objects = 0, ticks = 0;
};

/// With `is_measured`, a plain engine plays the same objects between the node's ticks.
void play_zone(zones::NodeConfig config, const ZoneLoad& load, bool is_measured, const Channel& parent) {
    Engine engine = Engine::create({.threads = 1}).value(), plain_engine = Engine::create({.threads = 1}).value();
    Herd herd{engine}, plain{plain_engine};
    config.pack = [&](IdentityId id) {
        const auto bytes = std::as_bytes(std::span{&herd.walkers[herd.places.at(id)], 1});
        return zones::Bytes(bytes.begin(), bytes.end());
    };
    zones::Node node = zones::Node::join(engine, config).value();
    const int column = config.node.value % load.side, row = config.node.value / load.side;
    const Vec2 corner{zone_side * static_cast<float>(column), zone_side * static_cast<float>(row)};
    herd.spawn(config.node.value * load.objects, load.objects, corner);
    if (is_measured) plain.spawn(config.node.value * load.objects, load.objects, corner);
    node.wait_for_nodes(zone_patience).check();

    // By then, ghosts leave and trees cross at a steady rate.
    const std::size_t warm_up = load.ticks / 4;
    zones::NodeStats first;
    double started = 0, of_game = 0, of_plain = 0;
    for (std::size_t tick = 0; tick < warm_up + load.ticks; ++tick) {
        if (tick == warm_up) first = node.stats();
        if (tick == warm_up) started = process_cpu_time() + (of_game = of_plain = 0);
        herd.move();
        const zones::TickResult result = node.tick(zone_patience);
        result.report.status().check();
        result.trouble.check();
        const double ticked = thread_cpu_time();
        for (const zones::Event& event : node.events()) herd.follow(event);
        herd.walk();
        plain.walk();
        const double walked = thread_cpu_time();
        plain.move();
        plain_engine.tick().status().check();
        of_game += walked - ticked;
        of_plain += thread_cpu_time() - walked;
    }
    const zones::NodeStats last = node.stats();
    const auto ticks = static_cast<double>(load.ticks);
    std::ostringstream figures;
    figures << "engine_ms " << (process_cpu_time() - started - of_game - of_plain) / ticks << " plain_ms "
            << of_plain / ticks << " bytes " << static_cast<double>(last.bytes_sent - first.bytes_sent) / ticks
            << " hand_offs " << static_cast<double>(last.handed_over - first.handed_over) / ticks << " ghosts "
            << last.ghosts;
    parent.send(figures.str());
    static_cast<void>(parent.receive());
}

Figures measure_zones(const ZoneLoad& load) {
    const LocalServer server;
    const auto count = static_cast<std::uint16_t>(load.side * load.side),
               inner = static_cast<std::uint16_t>(load.side + 1);
    zones::NodeConfig config{.server = {.url = server.url(), .timeout = zone_patience}, .checkpoint_ticks = 0};
    config.world = {.origin = {},
                    .tile = zone_side,
                    .columns = load.side,
                    .rows = load.side,
                    .halo = 39,
                    .margin = 2,
                    .nodes = count,
                    .max_nodes = count,

                    .lease = zone_patience};
    std::deque<Process> nodes;
    for (; config.node.value < count; ++config.node.value)
        nodes.emplace_back([&](const Channel& parent) { play_zone(config, load, config.node.value == inner, parent); });
    std::vector<Figures> all;
    for (const std::string& text : answers_of(nodes)) {
        std::istringstream answer{text};
        Figures& one = all.emplace_back();
        for (std::string name; answer >> name;) answer >> one[name];
    }
    Figures figures = all.at(inner);
    for (const Figures& one : all) figures["busiest_ms"] = std::max(figures["busiest_ms"], one.at("engine_ms"));
    return figures;
}

}  // namespace

void add_zones(Suite& suite) {
    // As dense as `open-world`.
    suite.add("zones/mirroring", [&suite] { return measure_zones({3, suite.repeats(150'000), suite.repeats(80)}); });
    for (const std::uint16_t side : {std::uint16_t{3}, std::uint16_t{6}}) {
        suite.add("zones/nodes/" + std::to_string(side * side),
                  [&suite, side] { return measure_zones({side, suite.repeats(20'000), suite.repeats(80)}); });
    }
}

}  // namespace purview::bench
