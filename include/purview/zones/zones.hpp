// One world on many servers. Link `purview::zones`, and see docs/zones.md.
#pragma once

#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "purview/engine.hpp"

namespace purview::zones {

using Bytes = std::vector<std::byte>;

/// A part to play in a world, and not a process: whoever joins under the id resumes what it held.
struct NodeId {
    std::uint16_t value = 0;
    friend constexpr auto operator<=>(NodeId, NodeId) = default;
};

struct Tile {
    std::uint32_t column = 0, row = 0;
    /// With none, the tile of every space that has not been given one by name.
    std::optional<SpaceId> space{};
    friend constexpr bool operator==(const Tile&, const Tile&) = default;
};

/// What all nodes agree on. The first to join makes the world, and one with other settings is refused.
struct World {
    /// From 1 to 64 letters, digits, '-' and '_'.
    std::string name = "world";
    /// The ground.
    Plane plane = Plane::xz;
    /// The least corner of the tiles. Those on the rim reach outwards without end.
    Vec2 origin{-1024, -1024};
    /// The side of a tile.
    float tile = 128;
    /// At most 65,536 tiles.
    std::uint32_t columns = 16, rows = 16;
    /// What is so near a node's tiles is mirrored there. Rules may reach as far as `halo - 2 * margin`.
    float halo = 50;
    /// A tree is handed over once its root is so far from its node's tiles. Above 0.
    float margin = 4;
    /// The greatest range scales that the game will set, at least 1.
    float identity_scale = 1, player_scale = 1;
    /// The farthest that a surface will reach from its object, and the greatest dead zone of a `VolumeRule` or a
    /// `ReachRule`. Volumes and polygons may reach as far as a rule, less these two.
    float surface = 0, shape_dead_zone = 0;
    /// The first map gives each of the nodes below this number a block of tiles, so there must be enough.
    std::uint16_t nodes = 1;
    /// Node ids are below this, which is at most 1,024.
    std::uint16_t max_nodes = 64;
    /// Each tick waits for all nodes, so that far teleports and what is marked for all nodes are on time. Off, it waits
    /// only for those with tiles nearby, so a slow node holds up no others.
    bool all_are_neighbours = true;
    /// A node that does not tick for so long, or cannot reach the server, counts as lost. From 0.1 s to a day.
    std::chrono::milliseconds lease{10'000};
    /// A larger frame is dropped. One frame must hold all that a node mirrors on another.
    std::uint64_t frame_bytes = 256U << 20U;
};

/// A NATS server, 2.9 or later, with JetStream. What is empty is not used.
struct Server {
    /// Such as "nats://10.0.0.5:4222". It must be set.
    std::string url{};
    std::string user{}, password{}, token{}, credentials_file{};
    /// Requires TLS, and checks the server's certificate. Any of the three files, or a "tls://" URL, turns it on too.
    bool tls = false;
    std::string ca_file{}, certificate_file{}, key_file{};
    /// How many servers of a cluster keep the hand-offs, the map and the leases. From 1 to 5.
    int replicas = 1;
    /// For each request.
    std::chrono::milliseconds timeout{2'000};
};

/// The sender's four, and then the receiver's two.
enum class HandOffStep : std::uint8_t { announced, packed, piece_stored, stored, read, applied };

struct NodeConfig {
    Server server{};
    World world{};
    NodeId node{};
    /// The game's whole state of an identity or a player, for a hand-off or a checkpoint. They must change nothing.
    std::function<Bytes(IdentityId id)> pack{};
    std::function<Bytes(PlayerId player)> pack_player{};
    /// The first tick makes a checkpoint, and then each so many ticks do. With 0, only `Node::checkpoint` makes more.
    std::uint32_t checkpoint_ticks = 6'000;
    /// Called after each step, for logs and tests.
    std::function<void(HandOffStep step)> on_step{};
};

/// Later releases may add kinds.
enum class EventKind : std::uint8_t {
    arrived,          ///< This node now owns `id`, and `bytes` is what `pack` gave.
    departed,         ///< `node` now owns `id`. Here it is a ghost.
    player_arrived,   ///< This node now serves `player`, and `bytes` is what `pack_player` gave.
    player_departed,  ///< `node` now serves `player`, and gives its deltas from this tick on.
    ghost_changed,    ///< `id` is new here, or something other than its position and facing may have changed.
    ghost_removed,    ///< `id` is no longer in the engine.
    node_joined,      ///< `node` holds a new lease.
    node_lost,        ///< The lease of `node` has ended.
};

struct Event {
    EventKind kind = EventKind::arrived;
    NodeId node{};
    IdentityId id{};
    PlayerId player{};
    Bytes bytes{};
};

/// Valid until the node's next tick.
struct TickResult {
    /// The deltas of this node's players. Refused with `io_error` while the lease has lapsed, and with `duplicate_id`
    /// for good once another process has joined as this node.
    Report report{};
    /// The neighbours whose frame or hand-off is not applied by the deadline, and those whose ghosts await repair.
    std::span<const NodeId> late{};
    /// The ghosts that moved, and where to.
    std::span<const IdentityId> moved{};
    std::span<const Vec3> positions{};
    /// What the tick went on without, and will try again: the server, a ghost or a hand-off that the engine refuses, or
    /// a frame that is too large.
    Status trouble{};
};

struct NodeStats {
    /// The world's count, which all neighbours share.
    std::uint64_t tick = 0;
    /// Identities.
    std::uint64_t owned = 0, ghosts = 0;
    /// The rest count from joining. These are trees.
    std::uint64_t handed_over = 0, received = 0;
    std::uint64_t bytes_sent = 0, bytes_received = 0;
    /// Messages that were malformed, too large or of another version, and those from under an ended lease.
    std::uint64_t dropped = 0, stale = 0;
    /// How often it asked a node for all its ghosts again.
    std::uint64_t repairs = 0;
};

/// Makes one engine a part of a world. The game goes on calling the engine, but ticks the node instead. The engine then
/// refuses, as `invalid_argument`, to change a ghost or another node's player, to take a range that does not fit the
/// halo, to tick and to load. A node's calls must run alone, as the engine's changes do.
class Node {
public:
    /// The engine must have the world's rule sets, under the same ids on every node, and no identity or player. It must
    /// outlive the node, and not be moved. `io_error`, with the cause, if the server is missing or refuses. If the id's
    /// lease is held, this waits for it to run out, and gives `duplicate_id` if it is renewed instead.
    static Result<Node> join(Engine& engine, NodeConfig config);

    Node(Node&& other) noexcept;
    Node& operator=(Node&& other) noexcept;
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    /// Ends the lease. Call `checkpoint` first, to keep what has changed since the last.
    ~Node();

    /// Whether `join` found a checkpoint. If so, `events` lists what it put into the engine, with the players paused.
    /// If not, the game spawns this node's part of the world.
    [[nodiscard]] bool resumed() const noexcept;
    /// Waits until each node that has a tile holds a lease. `io_error` names one that does not.
    Status wait_for_nodes(std::chrono::milliseconds timeout);

    /// Sends this node's changes, waits at most `wait` for its neighbours', makes the hand-offs, and ticks the engine.
    TickResult tick(std::chrono::milliseconds wait);
    /// What the last tick, even a refused one, or `join` did, in order. Handle them before the next tick or checkpoint.
    [[nodiscard]] std::span<const Event> events() const noexcept;

    /// Whether it is this node's to change. Nothing is while the lease has lapsed.
    [[nodiscard]] bool owns(IdentityId id) const;
    [[nodiscard]] bool owns(PlayerId player) const;

    /// What the game needs to show the identity on other nodes. It is sent when it changes.
    Status set_bytes(IdentityId id, std::span<const std::byte> bytes);
    /// Those of a ghost or an owned identity. Valid until the next change.
    [[nodiscard]] std::span<const std::byte> bytes(IdentityId id) const;
    /// Mirrors the identity's tree on all nodes: for what is seen by `AlwaysRule`, a group, a whitelist or an owner
    /// from anywhere.
    Status set_everywhere(IdentityId id, bool everywhere);
    /// The player goes along with this identity. Without one, it goes with the lowest of its anchors on this node.
    Status set_avatar(PlayerId player, IdentityId id);
    /// Says that another node serves the player, so that lists and owners here can name it.
    Status set_remote(PlayerId player);
    /// Hands the identity's tree over on the next tick that reaches the server, such as to board a ghost. It comes back
    /// unless its root is within the margin of that node's tiles. To this node itself, it stays for that tick.
    Status hand_over(IdentityId id, NodeId to);
    /// The same for a player, with its avatar's tree if it has one here. A spectator changes nodes only this way.
    Status hand_over(PlayerId player, NodeId to);

    /// Stores all that this node owns on the server. Whoever next joins as this node starts from there, with every
    /// later hand-off made. After `io_error`, later ticks finish storing it.
    Status checkpoint();

    /// By the map in force.
    [[nodiscard]] NodeId holder(Vec3 position, SpaceId space = {}) const;
    /// First those for every space, and then those that were given by name.
    [[nodiscard]] std::vector<Tile> tiles_of(NodeId node) const;
    /// Changes the map, on all nodes at once, a few ticks from now. `busy` until an earlier change is in force.
    Status give(std::span<const Tile> tiles, NodeId to);
    /// Takes back all tiles that were given for this space by name, as when a dungeon closes. Otherwise like `give`.
    Status reset_space(SpaceId space);
    /// Gives one tile to an adjoining node that owns at least a fifth fewer identities, if that brings the two closer.
    /// Returns whether it did. Call it about once a second.
    Result<bool> balance();

    [[nodiscard]] NodeStats stats() const;

private:
    struct State;
    explicit Node(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

/// Removes a world from the server for good, with its checkpoints and hand-offs. Stop its nodes first.
Status erase_world(const Server& server, const std::string& name);

}  // namespace purview::zones
