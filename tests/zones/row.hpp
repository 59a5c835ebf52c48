// Nodes in a row, for what the random games cannot show. They share this process.
#pragma once

#include <algorithm>
#include <future>
#include <list>

#include "bench/zones/processes.hpp"
#include "tests/support/catch.hpp"
#include "zones/broker.hpp"

namespace purview::test {

using namespace std::chrono_literals;
using zones::Node;

/// Node n has the nth tile of a row, each 100 wide, from x = 0.
inline zones::NodeConfig row_config(const bench::LocalServer& server, std::uint16_t nodes = 2) {
    return {.server = {.url = server.url(), .timeout = 60s},
            .world = {
                .origin = {}, .tile = 100, .columns = nodes, .rows = 1, .nodes = nodes, .max_nodes = 24, .lease = 1h}};
}

inline Engine engine_with_range() {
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
    void try_tick(std::chrono::milliseconds wait = 1min) {
        std::list<std::future<void>> ticks;
        for (Host& host : hosts)
            ticks.push_back(std::async(std::launch::async, [&host, wait] { host.last = host.node.tick(wait); }));
    }

    /// The same, and no node may be late.
    void tick(int count = 1) {
        for (; count > 0; --count) {
            try_tick();
            for (const Host& host : hosts) REQUIRE((host.last.report.status().ok() && host.last.late.empty()));
        }
    }

    /// Out of step, for a minute at most.
    void until(const std::function<bool()>& holds) {
        for (const auto end = zones::Clock::now() + 1min; !holds() && zones::Clock::now() < end;) {
            for (Host& host : hosts) host.node.tick(1ms).report.status().check();
        }
    }

    /// Ends the node, and joins as it again.
    void restart(std::uint16_t node) {
        config.node = {node};
        hosts.emplace(hosts.erase(std::next(hosts.begin(), node)), config);
    }

    Host& operator[](std::size_t node) { return *std::next(hosts.begin(), static_cast<std::ptrdiff_t>(node)); }

    bench::LocalServer server;
    zones::NodeConfig config;
    std::list<Host> hosts;
};

inline Status try_to_join(const zones::NodeConfig& config) {
    Engine engine = engine_with_range();
    return Node::join(engine, config).status();
}

inline void check_refusal(const Status& status, StatusCode code, const std::string& cause) {
    CHECK(status.code() == code);
    CHECK_THAT(std::string{status.message()}, has_text(cause));
}

inline bool has_event(const Host& host, zones::EventKind kind, IdentityId id) {
    return std::ranges::any_of(host.node.events(),
                               [&](const zones::Event& one) { return one.kind == kind && one.id == id; });
}

inline bool finds_late(const Host& host, std::uint16_t node) {
    return std::ranges::count(host.last.late, zones::NodeId{node}) == 1;
}

inline zones::Bytes piece_of(zones::Header header, const zones::Bytes& body) {
    return zones::cut_up(header, body, 1U << 20U).front();
}

}  // namespace purview::test
