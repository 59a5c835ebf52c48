// The little of ENet that the lobby uses, with its lifetimes taken care of.
#pragma once

// On Windows, ENet includes <windows.h>, whose macros would break `std::min` and `std::max`.
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <enet/enet.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "protocol.hpp"

namespace lobby {

using Clock = std::chrono::steady_clock;

struct Address {
    std::string host = "127.0.0.1";
    /// For a server, 0 is any free one.
    std::uint16_t port = 7777;
};

struct Event {
    enum class Type : std::uint8_t { connected, received, disconnected };
    Type type = Type::connected;
    ENetPeer* peer = nullptr;
    Bytes packet{};
};

/// Both go on one channel, where ENet never lets an unreliable packet overtake a reliable one.
/// So no update comes before its spawn, or after its despawn.
enum class Delivery : std::uint8_t { reliable, unreliable };

/// A UDP socket and its connections. Making one throws `std::runtime_error` if it fails.
class Socket {
public:
    /// ENet allows at most 4,095 peers.
    static Socket listening(const Address& address, std::size_t most_peers);
    static Socket connecting(const Address& server);

    /// Sends what is queued, and waits for an event until the deadline. What has arrived is given even after it.
    std::optional<Event> next_event(Clock::time_point deadline);
    void flush() { enet_host_flush(host_.get()); }

    [[nodiscard]] ENetHost& host() const { return *host_; }

private:
    Socket(const ENetAddress* address, std::size_t most_peers);

    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_{nullptr, enet_host_destroy};
};

/// Queues a packet, unless the peer has gone.
void send(ENetPeer* peer, const Bytes& packet, Delivery delivery);

}  // namespace lobby
