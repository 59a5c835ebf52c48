// A lobby server and its bots on loopback, all on one thread, so that a test can look at both sides at once.
#pragma once

#include <algorithm>
#include <chrono>
#include <list>
#include <map>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "examples/lobby/client.hpp"
#include "examples/lobby/server.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

/// A client that keeps all that reaches it.
struct Bot : lobby::Client {
    explicit Bot(std::uint16_t port) : Client{{.port = port}} {
        wiretaps[connection()->host] = this;
        connection()->host->intercept = [](ENetHost* host, ENetEvent* /*event*/) {
            Bot& bot = *wiretaps.at(host);
            bot.datagrams.append(host->receivedData, host->receivedData + host->receivedDataLength);
            // Only a datagram with something reliable in it has a time.
            const bool is_reliable = (host->receivedData[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
            return !is_reliable && bot.luck() % 100 < bot.percent_lost ? 1 : 0;
        };
    }

    /// Whether the id's bytes were in any datagram, in whatever kind of packet.
    [[nodiscard]] bool was_sent(IdentityId id) const {
        const lobby::Bytes message = lobby::encode(std::vector<lobby::Message>{{.id = id}});
        return datagrams.find(std::string(message.begin() + 1, message.begin() + 9)) != std::string::npos;
    }
    [[nodiscard]] bool is_playing() const { return !killed && state() == State::playing; }

    static inline std::map<const ENetHost*, Bot*> wiretaps;
    std::string datagrams;
    std::vector<lobby::Message> heard;
    /// It never answers again. It keeps its port, so that the server's packets reach no stranger.
    bool killed = false;
    /// Of the unreliable datagrams to it.
    unsigned percent_lost = 0;
    std::mt19937 luck;
};

class Loopback {
public:
    /// No stall of the machine is this long. To have a bot time out, wind ENet's clock forward.
    static constexpr std::chrono::minutes timeout{10};

    explicit Loopback(std::size_t critters)
        : server{{.address = {.port = 0}, .critters = critters, .timeout = timeout}} {}

    /// Carries packets both ways until `done`, and winds ENet's clock by `skip` on each round.
    void until(auto done, std::chrono::milliseconds skip = {}) {
        for (int round = 0; round < 20'000; ++round) {
            for (Bot& bot : bots) {
                if (bot.killed) continue;
                const std::vector<lobby::Message> messages = bot.receive();
                bot.heard.insert(bot.heard.end(), messages.begin(), messages.end());
                heard_bytes += messages.size() * lobby::message_size;
            }
            server.receive();
            if (done()) return;
            if (skip.count() > 0) enet_time_set(enet_time_get() + static_cast<enet_uint32>(skip.count()));
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        FAIL("what the test waits for never happened; the server has " << players() << " players");
    }

    Bot& join() {
        Bot& bot = bots.emplace_back(server.port());
        enet_peer_timeout(bot.connection(), 0, 600'000, 600'000);
        until([&] { return bot.is_playing(); });
        return bot;
    }

    /// After each tick, every bot's world must come to equal `visible` for its player, with no further tick.
    void play(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            server.tick();
            until([&] {
                return std::ranges::all_of(bots, [&](const Bot& bot) { return !bot.is_playing() || agrees(bot); });
            });
        }
    }

    [[nodiscard]] IdentityInfo avatar_of(const Bot& bot) const {
        return server.engine().describe(bot.avatar()).value();
    }
    [[nodiscard]] PlayerId player_of(const Bot& bot) const { return avatar_of(bot).owner.value(); }
    [[nodiscard]] std::size_t players() const { return server.engine().players().value().size(); }

    lobby::Server server;
    std::list<Bot> bots;
    std::uint64_t heard_bytes = 0;

private:
    [[nodiscard]] bool agrees(const Bot& bot) const {
        const VisibleRange visible = server.engine().visible(player_of(bot));
        return std::equal(visible.begin(), visible.end(), bot.world().begin(), bot.world().end(),
                          [](IdentityId id, const auto& known) { return id == known.first; });
    }
};

}  // namespace purview::test
