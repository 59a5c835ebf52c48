// The host. It runs the game, and tells each client only what the engine says that its player sees.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <purview/purview.hpp>
#include <random>
#include <vector>

#include "network.hpp"
#include "walker.hpp"

namespace lobby {

/// It stands in the middle of the field, and is blacklisted for the players with odd ids.
inline constexpr purview::IdentityId ghost{0x6057'6057'6057'6057};

struct ServerOptions {
    Address address{};
    std::size_t most_players = 256;
    std::size_t critters = 300;
    /// A client that answers nothing for about this long is dropped.
    std::chrono::milliseconds timeout{5'000};
};

/// Bytes are those of messages, without the headers of ENet and UDP.
struct Traffic {
    std::uint64_t bytes_sent = 0;
    /// What an update of everything, to every player on every tick, would have taken.
    std::uint64_t bytes_of_everything = 0;
    std::uint64_t malformed_packets = 0;
    /// Packets of updates that were not acknowledged in time.
    std::uint64_t lost_packets = 0;
};

class Server {
public:
    explicit Server(const ServerOptions& options);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    /// Says goodbye to the clients.
    ~Server();

    /// Takes in joins, moves and departures until the deadline.
    void receive(Clock::time_point deadline = {});
    /// Moves the world one step, and tells the clients.
    void tick();

    [[nodiscard]] std::uint16_t port() const { return socket_.host().address.port; }
    [[nodiscard]] const Traffic& traffic() const { return traffic_; }
    [[nodiscard]] const purview::Engine& engine() const { return engine_; }

private:
    struct Session {
        ENetPeer* peer = nullptr;
        purview::IdentityId avatar;
        /// By the tick on which each packet went out, which is its number.
        std::map<std::uint64_t, std::vector<purview::Update>> unacknowledged{};
    };

    void join(ENetPeer* peer);
    void obey(purview::PlayerId player, const Bytes& packet);
    void leave(purview::PlayerId player);

    void move_walkers();
    void send_changes(const purview::PlayerDelta& delta);
    void send_updates(const purview::PlayerDelta& delta);
    void resend_lost();
    void tell(purview::PlayerId player, const std::vector<Message>& messages, Delivery delivery);

    ServerOptions options_;
    Socket socket_;
    purview::Engine engine_ = purview::Engine::create().value();
    std::map<purview::IdentityId, Walker> walkers_;
    std::map<purview::PlayerId, Session> sessions_;
    std::map<const ENetPeer*, purview::PlayerId> players_;
    std::uint64_t ticks_ = 0, last_player_ = 0, last_identity_ = 0;
    std::mt19937 random_{1};
    Traffic traffic_;
};

}  // namespace lobby
