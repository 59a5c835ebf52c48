#include "protocol.hpp"

#include <bit>
#include <cmath>

namespace lobby {
namespace {

template <class Unsigned>
void put(Bytes& packet, Unsigned number) {
    for (std::size_t byte = 0; byte < sizeof number; ++byte)
        packet.push_back(static_cast<std::uint8_t>(number >> (8 * byte)));
}

template <class Unsigned>
Unsigned take(std::span<const std::uint8_t>& packet) {
    Unsigned number = 0;
    for (std::size_t byte = 0; byte < sizeof number; ++byte)
        number |= static_cast<Unsigned>(Unsigned{packet[byte]} << (8 * byte));
    packet = packet.subspan(sizeof number);
    return number;
}

/// False for NaN too.
bool on_field(float coordinate) { return std::abs(coordinate) <= field_edge; }

}  // namespace

Bytes encode(std::span<const Message> messages) {
    Bytes packet;
    for (const Message& message : messages) {
        put(packet, static_cast<std::uint8_t>(message.kind));
        put(packet, message.id.value);
        put(packet, std::bit_cast<std::uint32_t>(message.position.x));
        put(packet, std::bit_cast<std::uint32_t>(message.position.z));
    }
    return packet;
}

std::optional<std::vector<Message>> decode(std::span<const std::uint8_t> packet) {
    if (packet.empty() || packet.size() % message_size != 0) return std::nullopt;
    std::vector<Message> messages(packet.size() / message_size);
    for (auto& [kind, id, position] : messages) {
        kind = static_cast<Kind>(take<std::uint8_t>(packet));
        id.value = take<std::uint64_t>(packet);
        position.x = std::bit_cast<float>(take<std::uint32_t>(packet));
        position.z = std::bit_cast<float>(take<std::uint32_t>(packet));
        if (kind > Kind::ack || !on_field(position.x) || !on_field(position.z)) return std::nullopt;
    }
    return messages;
}

}  // namespace lobby
