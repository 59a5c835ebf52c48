// Frames between nodes, and the ticks that they keep in step. Frames may be lost, so each sender numbers its frames to
// each receiver. At a gap the receiver counts up `requests` in its own frames, and the sender answers each new count
// with a full frame. A message from under an ended lease goes no further than here.
#pragma once

#include <deque>

#include "zones/registry.hpp"
#include "zones/tiles.hpp"

namespace purview::zones {

class Peers {
public:
    Peers(Broker& broker, Registry& registry, const NodeConfig& config, NodeStats& stats, Status& trouble);

    /// Takes in one message, and says whether one came in time.
    bool receive(Clock::time_point until);
    /// The leases that have ended and begun since the last call.
    std::vector<Event> follow_leases();

    /// Those that hold a lease, without this node.
    [[nodiscard]] const Nodes& live() const { return live_; }
    [[nodiscard]] std::uint64_t load(NodeId node) const { return peers_[node.value].load; }
    [[nodiscard]] bool wants_full(NodeId node) const { return peers_[node.value].wants_full; }
    void request_full(NodeId node);

    /// Whether a full frame was requested, and has yet to come or to be taken.
    [[nodiscard]] bool awaits_full(NodeId node) const;
    [[nodiscard]] bool holds_lease(NodeId node) const { return registry_.lease(node).is_held; }
    /// Whether `follow_leases` would find something.
    [[nodiscard]] bool has_lease_news() const;

    /// A node nearby gets a frame on every tick. Others get one with news, and now and then one that shows a loss. Says
    /// whether it sent this one.
    bool send(NodeId to, Frame& frame, bool is_nearby);
    void send(NodeId to, Roll roll);
    void send(NodeId to, const Notice& notice);

    /// The tick of the last frame from it.
    [[nodiscard]] std::uint64_t heard(NodeId node) const { return peers_[node.value].heard; }
    /// The tick of its last frame that `asks`, and whether this node has yet to send one that is as late.
    [[nodiscard]] std::uint64_t asked(NodeId node) const { return peers_[node.value].asked; }
    [[nodiscard]] bool is_owed_frame(NodeId node) const { return asked(node) > peers_[node.value].sent_at; }
    /// The last from each node.
    [[nodiscard]] const std::map<NodeId, Roll>& rolls() const { return rolls_; }
    /// Its next frame, unless that is for a later tick.
    std::optional<Frame> take(NodeId node, std::uint64_t tick);
    /// Whether it announced a hand-off on this tick that is not yet known to be stored.
    [[nodiscard]] bool owes_hand_off(NodeId node, std::uint64_t tick) const;
    /// The last sequence number that any notice gave, and that one of the node's gave under its present lease.
    [[nodiscard]] std::uint64_t noticed() const { return noticed_; }
    [[nodiscard]] std::uint64_t noticed(NodeId node) const { return peers_[node.value].notice.sequence; }

private:
    struct Peer {
        /// 0 without a lease.
        std::uint64_t term = 0;
        Assembler assembler{};
        std::deque<Frame> frames{};
        std::uint64_t sent = 0, received = 0, requests = 0, their_requests = 0, sent_requests = 0;
        /// Ticks.
        std::uint64_t heard = 0, asked = 0, announced = 0, sent_at = 0;
        Notice notice{};
        std::uint64_t load = 0;
        bool wants_full = true, awaits_full = false;
    };

    void follow_lease(NodeId node);
    bool is_current(const Header& header);
    bool accept(const Header& header, ByteView body);
    void accept(const Header& header, Frame frame);
    void send(NodeId to, Kind kind, std::uint64_t serial, ByteView body);

    Broker& broker_;
    Registry& registry_;
    const NodeConfig& config_;
    NodeStats& stats_;
    Status& trouble_;
    std::vector<Peer> peers_;
    Nodes live_;
    std::map<NodeId, Roll> rolls_;
    std::vector<Event> changes_;
    std::uint64_t term_ = 0, noticed_ = 0;
};

}  // namespace purview::zones
