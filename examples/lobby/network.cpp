#include "network.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace lobby {
namespace {

constexpr std::size_t channels = 1;

void start_enet() {
    static const bool started = enet_initialize() == 0 && std::atexit(enet_deinitialize) == 0;
    if (!started) throw std::runtime_error{"ENet cannot start"};
}

ENetAddress resolve(const Address& address) {
    start_enet();
    ENetAddress resolved{};
    resolved.port = address.port;
    if (enet_address_set_host(&resolved, address.host.c_str()) != 0)
        throw std::runtime_error{"no IPv4 address is known for \"" + address.host + "\""};
    return resolved;
}

}  // namespace

Socket::Socket(const ENetAddress* address, std::size_t most_peers) {
    host_.reset(enet_host_create(address, most_peers, channels, 0, 0));
}

Socket Socket::listening(const Address& address, std::size_t most_peers) {
    if (most_peers > ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        throw std::runtime_error{"ENet takes at most " + std::to_string(ENET_PROTOCOL_MAXIMUM_PEER_ID) +
                                 " peers on one socket, and " + std::to_string(most_peers) + " were asked for"};
    }
    const ENetAddress local = resolve(address);
    Socket socket{&local, most_peers};
    if (!socket.host_)
        throw std::runtime_error{"cannot listen on " + address.host + ":" + std::to_string(address.port)};
    // ENet would keep 32 MiB for each client.
    socket.host_->maximumPacketSize = most_messages * message_size;
    socket.host_->maximumWaitingData = 65'536;
    return socket;
}

Socket Socket::connecting(const Address& server) {
    const ENetAddress remote = resolve(server);
    Socket socket{nullptr, 1};
    if (!socket.host_ || enet_host_connect(socket.host_.get(), &remote, channels, 0) == nullptr)
        throw std::runtime_error{"cannot open a UDP socket"};
    return socket;
}

std::optional<Event> Socket::next_event(Clock::time_point deadline) {
    const Clock::time_point now = Clock::now();
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(std::max(deadline, now) - now);
    ENetEvent event{};
    // An error is no reason to stop: ENet reports one for a stray datagram that is too long.
    if (enet_host_service(host_.get(), &event, static_cast<enet_uint32>(wait.count())) <= 0) return std::nullopt;
    if (event.type == ENET_EVENT_TYPE_CONNECT) return Event{Event::Type::connected, event.peer};
    if (event.type == ENET_EVENT_TYPE_DISCONNECT) return Event{Event::Type::disconnected, event.peer};

    const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet{event.packet, enet_packet_destroy};
    return Event{Event::Type::received, event.peer, Bytes(packet->data, packet->data + packet->dataLength)};
}

void send(ENetPeer* peer, const Bytes& packet, Delivery delivery) {
    if (peer->state != ENET_PEER_STATE_CONNECTED) return;
    const auto flag = delivery == Delivery::reliable ? enet_uint32{ENET_PACKET_FLAG_RELIABLE} : 0;
    ENetPacket* queued = enet_packet_create(packet.data(), packet.size(), flag);
    if (queued != nullptr && enet_peer_send(peer, 0, queued) == 0) return;
    enet_packet_destroy(queued);
    throw std::runtime_error{"ENet cannot queue a packet of " + std::to_string(packet.size()) + " bytes"};
}

}  // namespace lobby
