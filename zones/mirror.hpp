// The sending half of ghosts. Each owned identity has a place: the region that it was last found in, and its tree's
// audience, the nodes that mirror it. A move within the region is only copied into the audience's list. Any other
// change queues the tree, and the tick then reviews its audience and its owner. What rests costs nothing.
#pragma once

#include "zones/trees.hpp"

namespace purview::zones {

/// The roots of the trees that should go to each node.
using Departures = std::map<NodeId, std::vector<IdentityId>>;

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

    /// Has the next tick review the tree, or all of them.
    void queue(std::uint32_t slot);
    void queue_all();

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
    void note_stray(std::uint32_t slot);
    void empty_lists(std::map<NodeId, Frame>& frames);
    void review(IdentityId root, Tiles& tiles, std::map<NodeId, Frame>& frames, Departures& departures);
    void send_tree(IdentityId root, std::span<const std::uint32_t> slots, const Nodes& audience,
                   std::map<NodeId, Frame>& frames) const;

    Zone& zone_;
    Ledger& ledger_;
    Nodes everyone_;
    /// The first of each is the empty one.
    std::vector<Audience> audiences_;
    std::vector<Place> places_;
    std::map<Nodes, std::uint32_t> audience_indexes_;
    std::map<Place, std::uint32_t> place_indexes_;
    /// By slot: where its audience has it.
    std::vector<Vec3> told_;
    std::vector<std::uint32_t> queued_;
    /// With their audiences, in the order in which they exit.
    std::vector<std::pair<Life, std::uint32_t>> despawned_;
    std::unordered_map<IdentityId, NodeId> sent_away_;
    std::uint32_t last_moved_ = Ledger::no_slot;
    std::uint64_t stamp_;
};

}  // namespace purview::zones
