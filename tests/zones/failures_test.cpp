// The second, third and fourth promise: processes are killed and stopped, and frames are lost and late. A loaded
// machine may let any lease lapse at any time, so each test waits for an outcome that holds whether or not one did.
#include <array>
#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/zones/actor.hpp"

namespace purview::test {
namespace {

using Cars = std::map<std::uint64_t, int>;
using zones::HandOffStep;

/// Two nodes, and a server. Whatever dies is started again.
struct Strip {
    explicit Strip(const std::function<void(zones::World&)>& adjust = [](zones::World&) {}) {
        for (std::uint16_t node = 0; node < 2; ++node) {
            configs.at(node) = strip_config(server, node);
            adjust(configs.at(node).world);
            restart(node);
        }
    }

    void restart(std::size_t node) {
        actors.at(node).reset();
        for (int tries = 0; !actors.at(node); ++tries) {
            try {
                actors.at(node).emplace(configs.at(node));
            } catch (const std::runtime_error&) {
                // The server may have been killed a moment ago.
                if (tries == 3) throw;
                if (server.process().has_ended()) server.restart();
            }
        }
    }

    void tick(std::size_t node) {
        if (server.process().has_ended()) {
            server.restart();
            ++deaths;
        }
        if (!actors.at(node)->tick()) {
            restart(node);
            ++deaths;
        }
        for (const auto& [car, x] : west().state.held) {
            if (east().state.held.contains(car)) FAIL("both nodes have car " << car);
        }
    }

    void until(const std::function<bool()>& holds, std::initializer_list<std::size_t> nodes = {0, 1}) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
        do {
            for (const std::size_t node : nodes) tick(node);
            if (std::chrono::steady_clock::now() > deadline) {
                FAIL("it never came about: the west holds "
                     << west().state.held.size() << " and mirrors " << west().state.ghosts.size() << ", and the east "
                     << east().state.held.size() << " and " << east().state.ghosts.size());
            }
        } while (!holds());
    }

    void trap(HandOffStep step, pid_t victim, int signal) {
        const Actor& actor = step <= HandOffStep::stored ? west() : east();
        REQUIRE(actor.order("trap " + std::to_string(static_cast<int>(step)) + ' ' + std::to_string(victim) + ' ' +
                            std::to_string(signal)));
    }

    /// Car 10 stands just west of the border, and is in the west's checkpoint.
    void park(int cargo_size) {
        REQUIRE(west().order("spawn 10 -10 " + std::to_string(cargo_size)));
        until([&] { return east().state.ghosts == Cars{{10, -10}} && west().order("checkpoint"); });
    }

    [[nodiscard]] bool has_crossed() {
        return east().state.owned == Cars{{10, 10}} && east().state.counts["players"] == 1 &&
               west().state.ghosts == Cars{{10, 10}} && west().state.counts["players"] == 0;
    }

    Actor& west() { return *actors[0]; }
    Actor& east() { return *actors[1]; }

    bench::LocalServer server;
    std::array<zones::NodeConfig, 2> configs;
    std::array<std::optional<Actor>, 2> actors;
    int deaths = 0;
};

void kill_at_each_step(const std::function<pid_t(Strip&)>& victim) {
    for (int step = 0; step <= static_cast<int>(HandOffStep::applied); ++step) {
        CAPTURE(step);
        Strip strip;
        // More than the server takes in one message.
        strip.park(1'200'000);
        strip.trap(static_cast<HandOffStep>(step), victim(strip), SIGKILL);
        strip.until([&] {
            // A sender that resumes from before the hand-off drives across again.
            if (strip.west().state.held.contains(10)) strip.west().order("move 10 10");
            return strip.deaths == 1 && strip.has_crossed();
        });
        // What the server has must say the same.
        for (auto& actor : strip.actors) actor.reset();
        for (const std::size_t node : {0U, 1U}) strip.restart(node);
        strip.until([&] { return strip.has_crossed(); });
    }
}

void with_long_leases(zones::World& world) { world.lease = std::chrono::minutes{10}; }

}  // namespace

TEST_CASE("a hand-off happens once when the sender is killed at any step") {
    kill_at_each_step([](Strip& strip) { return strip.west().process.id(); });
}

TEST_CASE("a hand-off happens once when the receiver is killed at any step") {
    kill_at_each_step([](Strip& strip) { return strip.east().process.id(); });
}

TEST_CASE("a hand-off happens once when the server is killed at any step") {
    kill_at_each_step([](Strip& strip) { return strip.server.process().id(); });
}

TEST_CASE("hand-offs back and forth replay from any checkpoint") {
    Strip strip;
    strip.park(100);
    for (std::size_t trip = 0; trip < 4; ++trip) {
        const std::size_t from = trip % 2, to = 1 - from;
        const Cars goal{{10, from == 0 ? 10 : -10}};
        REQUIRE(strip.actors.at(from)->order("move 10 " + std::to_string(goal.at(10))));
        const auto has_arrived = [&] {
            return strip.actors.at(to)->state.owned == goal && strip.actors.at(from)->state.ghosts == goal;
        };
        strip.until(has_arrived);
        // The second lets the server forget the trips so far.
        if (trip == 1) strip.until([&] { return strip.east().order("checkpoint"); });
        if (trip == 2)
            strip.until([&] { return strip.east().order("checkpoint") && strip.west().order("checkpoint"); });
        strip.restart(trip / 2);
        strip.until(has_arrived);
    }
}

TEST_CASE("a sender that is stopped and replaced cannot finish its hand-off") {
    Strip strip{[](zones::World& world) { world.lease = std::chrono::seconds{1}; }};
    strip.park(100);
    Actor& old = strip.west();
    strip.trap(HandOffStep::packed, old.process.id(), SIGSTOP);
    REQUIRE(old.order("move 10 10"));
    for (old.begin_tick(); !old.process.stops_before_answering(); old.begin_tick()) {
        REQUIRE(old.end_tick());
        strip.tick(1);
    }
    Actor successor{strip.configs[0]};
    kill(old.process.id(), SIGCONT);
    REQUIRE(old.end_tick());
    strip.until([&] { return old.state.code == StatusCode::duplicate_id; });
    int quiet = 0;
    strip.until([&] {
        REQUIRE(successor.tick());
        REQUIRE(strip.east().state.held.empty());
        // Long enough for the receiver to look in the stream by itself.
        return successor.state.owned == Cars{{10, -10}} && strip.east().state.ghosts == Cars{{10, -10}} && ++quiet > 60;
    });
    CHECK(old.state.owned.empty());
}

TEST_CASE("a node that is stopped past its lease loses its ghosts and its tiles, and then hands its objects over") {
    Strip strip;
    strip.park(100);
    REQUIRE(strip.east().order("spawn 20 10 100"));
    strip.until([&] { return strip.west().state.counts["seen"] == 4; });
    const int lost = strip.west().state.counts["lost"];
    kill(strip.east().process.id(), SIGSTOP);
    strip.until([&] { return strip.west().state.counts["lost"] > lost && strip.west().state.ghosts.empty(); }, {0});
    strip.until([&] { return strip.west().state.counts["seen"] == 2 && strip.west().order("take"); }, {0});
    strip.until([&] { return strip.west().state.counts["east"] == 0; }, {0});
    kill(strip.east().process.id(), SIGCONT);
    strip.until([&] { return strip.west().state.owned == Cars{{10, -10}, {20, 10}}; });
    CHECK(strip.east().state.held.empty());
}

TEST_CASE("ghosts become right after a lost frame") {
    Strip strip{[](zones::World& world) {
        with_long_leases(world);
        world.frame_bytes = 4'096;
    }};
    strip.park(100);
    REQUIRE(strip.west().order("spawn 20 -20 100"));
    strip.until([&] { return strip.east().state.ghosts.size() == 2; });
    // The bytes make this one frame too large.
    for (const char* const order : {"move 10 -15", "despawn 20", "spawn 30 -30 100", "show 10 5000"})
        REQUIRE(strip.west().order(order));
    strip.tick(0);
    REQUIRE(strip.west().order("show 10 7"));
    strip.until([&] {
        const bool is_right = strip.east().state.ghosts == Cars{{10, -15}, {30, -30}};
        // Later frames come in time, but do not make up for it.
        if (!is_right && strip.east().state.counts["repairs"] > 0) CHECK(strip.east().state.counts["late"] == 1);
        return is_right;
    });
    CHECK(strip.east().state.ghost_bytes.at(10) == 7);
    CHECK(strip.east().state.counts["dropped"] == 1);
    CHECK(strip.east().state.counts["repairs"] == 1);
}

TEST_CASE("ghosts become right after the server restarts, even by a frame larger than its limit") {
    Strip strip{with_long_leases};
    strip.park(100);
    kill(strip.server.process().id(), SIGKILL);
    strip.server.process().wait_until_stopped();
    for (const char* const order : {"move 10 -15", "spawn 30 -30 100", "show 10 2500000"})
        REQUIRE(strip.west().order(order));
    REQUIRE(strip.west().tick());
    CHECK(strip.west().state.code == StatusCode::ok);
    strip.until([&] {
        return strip.east().state.ghosts == Cars{{10, -15}, {30, -30}} &&
               strip.east().state.ghost_bytes == Cars{{10, 2'500'000}, {30, 0}};
    });
}

TEST_CASE("a hand-off that is asked for while the server is away is made once it is back") {
    Strip strip{with_long_leases};
    strip.park(100);
    REQUIRE(strip.west().order("move 10 -1"));
    kill(strip.server.process().id(), SIGKILL);
    strip.server.process().wait_until_stopped();
    for (int left = 10'000; left > 0 && strip.west().state.counts["trouble"] == 0; --left) REQUIRE(strip.west().tick());
    REQUIRE(strip.west().state.counts["trouble"] == 1);
    REQUIRE((strip.west().order("send 10 1") && strip.west().tick()));
    strip.until([&] { return strip.east().state.owned == Cars{{10, -1}}; });
}

TEST_CASE("a tick goes on without a late neighbour, who then catches up") {
    Strip strip{with_long_leases};
    strip.park(100);
    int ticks = 0;
    strip.until([&] { return ++ticks > 10 && strip.east().state.counts["late"] == 1; }, {1});
    CHECK(strip.east().state.ghosts == Cars{{10, -10}});
    REQUIRE(strip.west().order("move 10 10"));
    strip.until([&] { return strip.has_crossed(); });
    // Both on time shows that they count the same tick again.
    strip.until(
        [&] {
            for (auto& actor : strip.actors) actor->begin_tick();
            for (auto& actor : strip.actors) REQUIRE(actor->end_tick());
            return strip.west().state.counts["late"] + strip.east().state.counts["late"] == 0;
        },
        {});
}

}  // namespace purview::test
