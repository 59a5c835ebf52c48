// The only file that calls NATS. A world has a core subject for each node's frames, a stream for hand-offs, and a
// key-value bucket for the map and the leases. Both stores are written by compare-and-set and read by request, so no
// consumer has to outlive a restart of the server. A failure is thrown as an `Error` with `io_error`.
#pragma once

#include <nats/nats.h>

#include <string_view>

#include "zones/messages.hpp"

namespace purview::zones {

using Clock = std::chrono::steady_clock;

class Message {
public:
    explicit Message(natsMsg* message) : message_{message, natsMsg_Destroy} {}

    [[nodiscard]] ByteView bytes() const;
    /// Its place in its store, which for a key is its revision.
    [[nodiscard]] std::uint64_t sequence() const { return natsMsg_GetSequence(message_.get()); }
    /// The number that ends its subject, or `no_node`.
    [[nodiscard]] NodeId addressee() const;

private:
    std::unique_ptr<natsMsg, void (*)(natsMsg*)> message_;
};

enum class Store : std::uint8_t { stream, bucket };

class Broker {
public:
    /// Connects, makes the stores if need be, and subscribes to the node's frames. The world's name must be valid.
    Broker(const Server& server, const World& world, NodeId self);

    [[nodiscard]] bool is_connected() const;
    /// How much of a body fits into one message.
    [[nodiscard]] std::size_t part_size() const { return part_size_; }

    struct Traffic {
        std::uint64_t bytes_sent = 0, bytes_received = 0, reconnects = 0;
    };
    [[nodiscard]] Traffic traffic() const;

    /// It may be lost without a word.
    void send(NodeId to, ByteView message);
    std::optional<Message> receive(Clock::time_point until);

    /// Stores the message if the key's last has that sequence number, where 0 is none, and gives the new number.
    std::optional<std::uint64_t> append(Store store, std::string_view key, ByteView message, std::uint64_t last);
    /// Asks the leader, so it is never stale.
    std::optional<Message> last(Store store, std::string_view key);
    /// The first at or after `from` whose key matches. A replica that lags may know of none yet.
    std::optional<Message> next(Store store, std::string_view keys, std::uint64_t from);
    /// Removes the key's messages in the stream that come before `below`.
    void purge(std::string_view key, std::uint64_t below);
    void erase_stores();

private:
    using Subscription = std::unique_ptr<natsSubscription, void (*)(natsSubscription*)>;

    void connect(const Server& server);
    [[nodiscard]] Subscription subscribe(const std::string& subject) const;
    /// The turn lasts while the subscription does.
    [[nodiscard]] Subscription take_turn(Clock::time_point give_up) const;
    void make_stores(int replicas);

    void require(natsStatus status, std::string_view doing) const;
    [[nodiscard]] jsCtx* jetstream() const;
    [[nodiscard]] std::string name_of(Store store) const;
    [[nodiscard]] std::string subject_of(Store store, std::string_view key) const;
    [[nodiscard]] std::string subject_of(NodeId node) const;

    std::string world_, address_;
    std::unique_ptr<natsConnection, void (*)(natsConnection*)> connection_{nullptr, natsConnection_Destroy};
    std::unique_ptr<jsCtx, void (*)(jsCtx*)> jetstream_{nullptr, jsCtx_Destroy};
    Subscription frames_{nullptr, natsSubscription_Destroy};
    std::size_t part_size_ = 0;
};

}  // namespace purview::zones
