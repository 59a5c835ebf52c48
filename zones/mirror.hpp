// The sending half of ghosts. Each owned identity has a place: the region that it was last found in, and its tree's
// audience, the nodes that mirror it. A move within the region is only copied into the audience's list. Any other
// change queues the tree, and the tick then reviews its audience and its owner. Most are at home, far from any border,
// where a move costs a test of its position and no lookup. What rests costs nothing.
#pragma once

#include <deque>

#include "zones/trees.hpp"

namespace purview::zones {

/// What should go to one node.
struct Departure {
    std::vector<IdentityId> roots;
    /// Those who go without an avatar.
    std::set<PlayerId> players;
};
using Departures = std::map<NodeId, Departure>;

class Mirror {
public:
    explicit Mirror(Zone& zone);

    // What the game did, to owned identities

    void note_spawn(IdentityId id);
    void note_despawn(std::uint32_t slot);
    void note_change(std::uint32_t slot);
    void note_turn(std::uint32_t slot);
    void note_bytes(std::uint32_t slot);
    void note_mark(std::uint32_t slot);
    /// Stops at a ghost, and gives it.
    std::optional<IdentityId> note_moves(std::span<const IdentityId> ids, StridedPositions positions);
    void send_away(std::uint32_t slot, NodeId to);

    /// Has the next tick review the tree.
    void queue(std::uint32_t slot);
    /// Passes over a tree that is not this node's.
    void hold(const Hold& wanted);

    /// Fills in the frames of the nodes that `frames` has, of which some ask to be full.
    Departures collect(Tiles& tiles, std::map<NodeId, Frame>& frames);

    [[nodiscard]] const Nodes& audience_of(std::uint32_t slot) const;
    /// Makes a ghost this node's own, with the duty to those that mirror it.
    void adopt(std::uint32_t slot, Nodes audience);
    /// The reverse.
    void release(std::uint32_t slot);

private:
    struct Audience {
        Nodes nodes;
        /// Since the last tick.
        std::vector<IdentityId> moved{}, turned{}, noted{}, marked{}, released{};
        std::vector<Vec3> positions{};
    };
    struct Place {
        Box box;
        std::uint32_t audience = 0;
        friend auto operator<=>(const Place&, const Place&) = default;
    };

    std::uint32_t audience_index(const Nodes& nodes);
    std::uint32_t place_index(const Place& place);
    [[nodiscard]] Audience& audience_at(std::uint32_t slot);
    bool note_move(IdentityId id, Vec3 position);
    void follow_map(const Tiles& tiles);
    void queue_if(const auto& holds);
    [[nodiscard]] Nodes with_lingering(IdentityId root, Nodes audience, const Nodes& former);
    void empty_lists(std::map<NodeId, Frame>& frames);
    std::optional<NodeId> asked_for(IdentityId id, const std::map<NodeId, Frame>& frames);
    void review(IdentityId root, Tiles& tiles, std::map<NodeId, Frame>& frames, Departures& departures);
    void send_tree(IdentityId root, std::span<const std::uint32_t> slots, const Nodes& audience, const Nodes& former,
                   std::map<NodeId, Frame>& frames) const;

    Zone& zone_;
    Ledger& ledger_;
    Nodes everyone_;
    /// The first audience is empty, and the first place is home.
    std::vector<Audience> audiences_;
    std::vector<Place> places_;
    std::map<Nodes, std::uint32_t> audience_indexes_;
    std::map<Place, std::uint32_t> place_indexes_;
    /// Of the map that the places are for.
    std::uint64_t map_version_ = 0;
    std::vector<SpaceId> spaces_with_maps_;
    /// A root that has left a node's halo, and the tick until which a player there may still see it by linger.
    using Lingerer = std::pair<IdentityId, NodeId>;
    std::map<Lingerer, std::uint64_t> lingering_;
    /// The same by tick, with some that have come back since.
    std::deque<std::pair<Lingerer, std::uint64_t>> lingering_ends_;
    std::vector<std::uint32_t> queued_;
    /// Roots that this tick found outside the margin, or was asked to hand over.
    std::vector<std::uint32_t> strays_;
    /// With their audiences, in the order in which they exit.
    std::vector<std::pair<Life, std::uint32_t>> despawned_;
    /// By `Node::hand_over`, until the tree has gone or its receiver is lost.
    std::unordered_map<IdentityId, NodeId> sent_away_;
    std::uint64_t stamp_;
};

}  // namespace purview::zones
