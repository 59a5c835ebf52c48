// What the server and its clients say to each other. A packet is a row of messages, all of one size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <purview/geometry.hpp>
#include <purview/ids.hpp>
#include <span>
#include <vector>

namespace lobby {

/// The field is flat, and runs this far from the origin along x and z.
inline constexpr float field_edge = 100;

enum class Kind : std::uint8_t {
    walk_to,  ///< From a client. It has no `id`.
    welcome,  ///< Names the client's avatar.
    spawn,
    despawn,
    update,
    number,  ///< Begins a packet of updates. Its `id` counts them.
    ack,     ///< From a client: the packet whose number is `id` has arrived.
};

struct Message {
    Kind kind = Kind::walk_to;
    purview::IdentityId id{};
    purview::Vec3 position{};
};

/// The kind, the id, x and z, each with its lowest byte first.
inline constexpr std::size_t message_size = 1 + 8 + 4 + 4;
/// In one packet, so that it fits a datagram.
inline constexpr std::size_t most_messages = 64;

using Bytes = std::vector<std::uint8_t>;

Bytes encode(std::span<const Message> messages);
/// None unless the packet is one or more whole messages, of known kinds and with positions on the field.
std::optional<std::vector<Message>> decode(std::span<const std::uint8_t> packet);

}  // namespace lobby
