#include "zones/peers.hpp"

#include <algorithm>

namespace purview::zones {
namespace {

constexpr std::uint64_t quiet_ticks = 32;
/// No count that goes up by one a tick gets so far, and none may wrap.
constexpr std::uint64_t last_tick = std::uint64_t{1} << 62U;

}  // namespace

Peers::Peers(Broker& broker, Registry& registry, const NodeConfig& config, NodeStats& stats, Status& trouble)
    : broker_{broker},
      registry_{registry},
      config_{config},
      stats_{stats},
      trouble_{trouble},
      peers_(config.world.max_nodes) {}

void Peers::follow_lease(NodeId node) {
    const Lease& lease = registry_.lease(node);
    const std::uint64_t term = lease.is_held && node != config_.node ? lease.term : 0;
    Peer& peer = peers_[node.value];
    if (peer.term == term) return;
    if (peer.term != 0) changes_.push_back({EventKind::node_lost, node});
    if (term != 0) changes_.push_back({EventKind::node_joined, node});
    peer = {.term = term};
    rolls_.erase(node);
}

std::vector<Event> Peers::follow_leases() {
    // The others have forgotten what this node said under its last lease.
    const std::uint64_t term = registry_.lease(config_.node).term;
    const bool is_new_term = std::exchange(term_, term) != term;
    live_.clear();
    for (std::size_t nth = 0; nth < peers_.size(); ++nth) {
        const NodeId node{static_cast<std::uint16_t>(nth)};
        follow_lease(node);
        Peer& peer = peers_[node.value];
        peer.wants_full = peer.wants_full || is_new_term;
        if (peer.term != 0) live_.push_back(node);
    }
    return std::exchange(changes_, {});
}

bool Peers::has_lease_news() const {
    return !changes_.empty() || std::ranges::any_of(live_, [&](NodeId node) { return !holds_lease(node); });
}

bool Peers::is_current(const Header& header) {
    if (header.term > registry_.lease(header.from).term) registry_.poll();
    follow_lease(header.from);
    return header.term != 0 && header.term == peers_[header.from.value].term;
}

bool Peers::receive(Clock::time_point until) {
    const std::optional<Message> message = broker_.receive(until);
    if (!message) return false;
    const std::optional<Piece> piece = read_piece(message->bytes());
    if (!piece || piece->header.from.value >= peers_.size()) {
        ++stats_.dropped;
    } else if (!is_current(piece->header)) {
        ++stats_.stale;
    } else {
        Assembler& assembler = peers_[piece->header.from.value].assembler;
        const Assembler::Outcome outcome = assembler.add(*piece, config_.world.frame_bytes);
        if (outcome == Assembler::Outcome::oversized ||
            (outcome == Assembler::Outcome::complete && !accept(piece->header, assembler.body())))
            ++stats_.dropped;
    }
    return true;
}

bool Peers::accept(const Header& header, ByteView body) {
    Peer& peer = peers_[header.from.value];
    if (header.kind == Kind::notice) {
        const std::optional<Notice> notice = decode<Notice>(body);
        if (notice) peer.notice = *notice;
        if (notice) noticed_ = std::max(noticed_, notice->sequence);
        return notice.has_value();
    }
    if (header.kind == Kind::roll) {
        const std::optional<Roll> roll = decode<Roll>(body);
        if (roll) rolls_[header.from] = *roll;
        if (roll && roll->map_version > registry_.map().version) registry_.poll();
        return roll.has_value();
    }
    std::optional<Frame> frame = header.kind == Kind::frame ? decode<Frame>(body) : std::nullopt;
    if (!frame || frame->moved.size() != frame->positions.size() || frame->tick > last_tick) return false;
    if (frame->map_version > registry_.map().version) registry_.poll();
    accept(header, std::move(*frame));
    return true;
}

void Peers::accept(const Header& header, Frame frame) {
    Peer& peer = peers_[header.from.value];
    const bool follows = peer.received != 0 && header.serial == peer.received + 1;
    if (!follows && !frame.is_full) request_full(header.from);
    if (frame.is_full) peer.awaits_full = false;
    peer.received = header.serial;
    if (std::exchange(peer.their_requests, frame.requests) != frame.requests) peer.wants_full = true;
    if (frame.announces) peer.announced = frame.tick;
    if (frame.asks) peer.asked = frame.tick;
    peer.heard = frame.tick;
    peer.load = frame.load;
    peer.frames.push_back(std::move(frame));
}

bool Peers::awaits_full(NodeId node) const {
    const Peer& peer = peers_[node.value];
    return peer.awaits_full || std::ranges::any_of(peer.frames, &Frame::is_full);
}

void Peers::request_full(NodeId node) {
    ++peers_[node.value].requests;
    peers_[node.value].awaits_full = true;
    ++stats_.repairs;
}

void Peers::send(NodeId to, Kind kind, std::uint64_t serial, ByteView body) {
    for (const Bytes& piece : cut_up({kind, config_.node, term_, serial}, body, broker_.part_size()))
        broker_.send(to, piece);
}

bool Peers::send(NodeId to, Frame& frame, bool is_nearby) {
    Peer& peer = peers_[to.value];
    const bool is_due = frame.is_full || frame.has_news() || peer.requests != peer.sent_requests || is_owed_frame(to);
    if (!is_nearby && !is_due && frame.tick < peer.sent_at + quiet_ticks) return false;
    frame.map_version = registry_.map().version;
    frame.requests = peer.sent_requests = peer.requests;
    peer.sent_at = frame.tick;
    peer.wants_full = peer.wants_full && !frame.is_full;
    const Bytes body = encode(frame);
    if (const std::uint64_t most = config_.world.frame_bytes; body.size() > most) {
        trouble_ = Status{StatusCode::limit_exceeded,
                          "a frame to node " + std::to_string(to.value) + " has " + std::to_string(body.size()) +
                              " bytes, above the world's frame_bytes of " + std::to_string(most)};
    }
    send(to, Kind::frame, ++peer.sent, body);
    return true;
}

void Peers::send(NodeId to, Roll roll) {
    roll.map_version = registry_.map().version;
    send(to, Kind::roll, 0, encode(roll));
}

void Peers::send(NodeId to, const Notice& notice) { send(to, Kind::notice, 0, encode(notice)); }

std::optional<Frame> Peers::take(NodeId node, std::uint64_t tick) {
    std::deque<Frame>& frames = peers_[node.value].frames;
    // By the last one, so that a frame with a wild tick holds up nothing.
    if (frames.empty() || (frames.front().tick > tick && frames.back().tick > tick)) return std::nullopt;
    std::optional<Frame> frame = std::move(frames.front());
    frames.pop_front();
    return frame;
}

bool Peers::owes_hand_off(NodeId node, std::uint64_t tick) const {
    const Peer& peer = peers_[node.value];
    return peer.announced == tick && peer.notice.tick < tick;
}

}  // namespace purview::zones
