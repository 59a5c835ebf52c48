// Joining a world, and what is refused then.
#include <csignal>

#include "tests/zones/row.hpp"

namespace purview::test {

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

TEST_CASE("a node does not join past a checkpoint that it cannot read") {
    Row row{1};
    // With a sound one before it, and without.
    row.tick(GENERATE(0, 1));
    row.hosts.clear();
    row.config.node = {0};
    zones::Broker stranger{row.config.server, row.config.world, {3}};
    const std::optional<zones::Message> sound = stranger.last(zones::Store::stream, "checkpoint.0");
    REQUIRE(stranger.append(zones::Store::stream, "checkpoint.0", zones::Bytes(9), sound ? sound->sequence() : 0));
    for (int attempt = 0; attempt < 2; ++attempt)
        check_refusal(try_to_join(row.config), StatusCode::invalid_argument, "checkpoint is damaged");
}

}  // namespace purview::test
