// How a node learns that no frame is still to come from afar, without a message from every node. The nodes form a tree,
// by id. Each tells its parent which far frames its branch has sent on this tick, and the root sends the list back
// down. So a node handles two messages, and two more for each child, however many nodes there are.
//
// If that takes too long, or the nodes differ on who has a lease, each asks all others for a frame instead. That also
// shows who is late, which a silent parent would not.
#pragma once

#include "zones/peers.hpp"

namespace purview::zones {

class RollCall {
public:
    /// `sent` has this node's far frames. `blank` is a frame of this tick without news.
    RollCall(Peers& peers, NodeId self, Frame blank, std::vector<FarFrame> sent, Clock::time_point give_up_at);

    /// Passes on what has come in. It must be called after each message, for as long as the tick waits for anything.
    void advance();
    /// When it next has something to do without a message.
    [[nodiscard]] Clock::time_point due() const {
        return has_asked_ || is_complete_ ? Clock::time_point::max() : give_up_at_;
    }
    /// Whether no other node depends on this one's staying.
    [[nodiscard]] bool is_over() const;
    /// Whether that node has sent a far frame here, or may have.
    [[nodiscard]] bool expects(NodeId node) const { return !is_complete_ || has(senders_, node); }

private:
    static constexpr std::size_t fan_out = 8;

    [[nodiscard]] std::size_t rank_of(NodeId node) const;
    [[nodiscard]] std::span<const NodeId> children() const;
    [[nodiscard]] const Roll* roll_from(NodeId node) const;
    [[nodiscard]] bool should_ask() const;
    void complete(std::span<const FarFrame> frames);

    Peers& peers_;
    NodeId self_;
    Frame blank_;
    std::vector<FarFrame> sent_;
    Clock::time_point give_up_at_;
    Nodes members_, senders_;
    std::size_t rank_;
    std::uint64_t roster_ = 0;
    bool has_reported_ = false, is_complete_ = false, has_asked_ = false;
};

}  // namespace purview::zones
