// What nodes send and store. A body is its fields in order, little-endian, with a 32-bit count before each list. It
// travels in pieces that fit the broker's limit, and each piece starts with a header that has the format's version.
#pragma once

#include "purview/zones/zones.hpp"

namespace purview::zones {

using ByteView = std::span<const std::byte>;

/// One spawn of an id. The stamp tells it from an earlier one that a node may still mirror.
struct Life {
    IdentityId id{};
    std::uint64_t stamp = 0;
    friend auto operator<=>(const Life&, const Life&) = default;
};

/// What the nodes keep about an identity, and the engine does not.
struct Member {
    Life life{};
    bool is_everywhere = false;
    Bytes bytes{};
    /// What it is linked to, here or not.
    std::vector<Life> needs{};
    /// What `pack` gave. A ghost has none.
    Bytes cargo{};
};

struct Tree {
    Bytes exported{};
    std::vector<Member> members{};
    /// In a hand-off: the nodes that have ghosts of it, which the new owner must now keep right.
    std::vector<NodeId> audience{};
};

struct Turn {
    IdentityId id{};
    /// 0 for none.
    Vec3 facing{};
};

struct Note {
    IdentityId id{};
    Bytes bytes{};
};

struct LentViewpoint {
    ViewpointId id{};
    Vec3 position{};
    std::int32_t layer = 0;
    SpaceId space{};
    /// 0 for none.
    Vec3 facing{};
    friend bool operator==(const LentViewpoint&, const LentViewpoint&) = default;
};

/// The groups with shared vision that a player lends its anchors to. Both lists ascend.
struct Lender {
    PlayerId player{};
    std::vector<GroupId> groups{};
    std::vector<LentViewpoint> viewpoints{};
    friend bool operator==(const Lender&, const Lender&) = default;
};

/// Asks the owner of an object to mirror its tree on a node for as long as it may linger there.
struct Hold {
    IdentityId id{};
    NodeId node{};
};

/// What one node tells another on one tick. The lists apply in this order.
struct Frame {
    std::uint64_t tick = 0, map_version = 0, load = 0;
    /// Goes up each time that the sender wants a full frame.
    std::uint64_t requests = 0;
    /// It has every tree that the sender mirrors there.
    bool is_full = false;
    /// A hand-off follows on this tick.
    bool announces = false;
    /// The sender has given up on this tick's roll call, and wants a frame from every node.
    bool asks = false;
    /// Handed over since the last frame, so another node speaks for them now.
    std::vector<IdentityId> released{};
    std::vector<IdentityId> moved{};
    std::vector<Vec3> positions{};
    /// In the order in which they exit.
    std::vector<Life> despawned{};
    std::vector<Tree> trees{};

    std::vector<Turn> turns{};
    std::vector<Note> notes{};
    /// By `Engine::mark_changed`.
    std::vector<IdentityId> marked{};
    /// They have left the halo, and this frame has the last word on them.
    std::vector<IdentityId> parting{};
    std::vector<Hold> holds{};
    std::vector<Lender> lenders{};

    [[nodiscard]] bool has_news() const;
};

/// A frame to a node that is not nearby.
struct FarFrame {
    NodeId from{}, to{};
};

/// One step of a roll call. On the way up it has the far frames from a branch, and on the way down those to it.
struct Roll {
    std::uint64_t tick = 0, map_version = 0;
    /// A hash of the nodes that the sender takes to have a lease.
    std::uint64_t roster = 0;
    std::vector<FarFrame> frames{};
};

/// Tells the receiver that a hand-off is in the stream.
struct Notice {
    std::uint64_t tick = 0, sequence = 0;
};

struct Traveller {
    PlayerId player{};
    /// At most one.
    std::vector<IdentityId> avatar{};
    Bytes exported{}, cargo{};
};

/// How far a node has come in its incoming hand-offs, as sequence numbers of the stream.
struct Bookmark {
    /// No hand-off that is yet to apply has a piece before this.
    std::uint64_t read_from = 1;
    /// The last piece of the last that was applied.
    std::uint64_t applied = 0;
};

/// A hand-off, or a checkpoint.
struct Transfer {
    std::uint64_t tick = 0;
    /// Its sender's.
    Bookmark bookmark{};
    std::vector<Tree> trees{};
    std::vector<Traveller> players{};
    /// What those players see and the receiver may not mirror, so that it can linger and exit in the usual way.
    std::vector<Tree> scenery{};
};

struct Lease {
    /// Drawn by each process that joins.
    std::uint64_t token = 0;
    /// Goes up each time that the lease is taken, or resumed after it ended.
    std::uint64_t term = 0;
    bool is_held = false;
    /// The `read_from` of its last checkpoint.
    std::uint64_t needs_from = 0;
};

/// Who holds each tile, row by row.
using Holders = std::vector<NodeId>;

struct SpaceHolders {
    SpaceId space{};
    /// `no_node` where the space goes by the common map.
    Holders holders{};
};

inline constexpr NodeId no_node{0xFFFF};

struct TileMap {
    /// The encoded `World`.
    Bytes world{};
    std::uint64_t version = 1, from_tick = 0;
    Holders common{};
    std::vector<SpaceHolders> spaces{};
};

enum class Kind : std::uint8_t { frame, notice, transfer, fence, lease, map, roll };

struct Header {
    Kind kind = Kind::frame;
    NodeId from{};
    /// The sender's lease, and the message's number under it.
    std::uint64_t term = 0, serial = 0;
    std::uint32_t index = 0, count = 1;
    friend bool operator==(const Header&, const Header&) = default;
};

/// For the first stamp of a process, and its lease's token: far from any other process's, and from 0.
std::uint64_t random_start();

template <class Body>
Bytes encode(const Body& body);
/// None unless the bytes are exactly one body. No count is believed beyond the bytes that are left.
template <class Body>
std::optional<Body> decode(ByteView bytes);

struct Piece {
    Header header;
    ByteView part;
};

/// At least one piece, each with at most `part_size` bytes of the body.
std::vector<Bytes> cut_up(Header header, ByteView body, std::size_t part_size);
/// None if it is malformed or of another version.
std::optional<Piece> read_piece(ByteView message);

/// Puts together one sender's messages. One that lacks a piece is passed over.
class Assembler {
public:
    enum class Outcome : std::uint8_t { incomplete, complete, oversized };

    Outcome add(const Piece& piece, std::uint64_t most_bytes);
    /// After `complete`. It may lie in the piece.
    [[nodiscard]] ByteView body() const { return whole_; }
    [[nodiscard]] bool is_midway() const { return next_.has_value(); }

private:
    std::optional<Header> next_;
    Bytes body_;
    ByteView whole_;
};

}  // namespace purview::zones
