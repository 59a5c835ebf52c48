// A client. It has no engine, and knows only what it is told.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "network.hpp"

namespace lobby {

class Client {
public:
    enum class State : std::uint8_t { joining, playing, gone };

    explicit Client(const Address& server) : socket_{Socket::connecting(server)} {}

    /// Applies what the server says until the deadline, and returns it.
    std::vector<Message> receive(Clock::time_point deadline = {});
    void walk_to(purview::Vec3 goal);
    /// It is `gone` once the server has answered.
    void quit() { enet_peer_disconnect(connection(), 0); }

    [[nodiscard]] State state() const { return state_; }
    /// Once it is `playing`.
    [[nodiscard]] purview::IdentityId avatar() const { return avatar_; }
    [[nodiscard]] const std::map<purview::IdentityId, purview::Vec3>& world() const { return world_; }
    [[nodiscard]] ENetPeer* connection() { return socket_.host().peers; }

private:
    void apply(const Message& message);

    Socket socket_;
    State state_ = State::joining;
    purview::IdentityId avatar_;
    std::map<purview::IdentityId, purview::Vec3> world_;
};

}  // namespace lobby
