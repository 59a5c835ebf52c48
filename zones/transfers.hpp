// What a hand-off or a checkpoint holds, and what it does to a node. The sender gives a tree up before it stores the
// transfer and the receiver takes it after, so between the two only the stream has it, and never both nodes.
#pragma once

#include "zones/ghosts.hpp"
#include "zones/lenders.hpp"
#include "zones/mirror.hpp"

namespace purview::zones {

class Transfers {
public:
    Transfers(Zone& zone, Mirror& mirror, Ghosts& ghosts, Lenders& lenders)
        : zone_{zone}, mirror_{mirror}, ghosts_{ghosts}, lenders_{lenders} {}

    /// Comes before the mirror collects. Has it send the avatars of `Ledger::sent_away`, and gives the players without
    /// one.
    std::map<PlayerId, NodeId> route_players(const Nodes& live);

    /// The objects that the departing players see, and that node may not mirror.
    [[nodiscard]] std::set<IdentityId> scenery_of(const Departure& departure, NodeId to, Tiles& tiles) const;
    /// Also takes the players whose avatars are in the trees.
    [[nodiscard]] Transfer pack(const Departure& departure, NodeId to, Tiles& tiles) const;
    [[nodiscard]] Transfer pack_all() const;

    /// Leaves ghosts and remote players of what it holds.
    void give_up(const Transfer& transfer, NodeId to);
    /// An id of the transfer under which this node owns another identity.
    [[nodiscard]] std::optional<IdentityId> clash_in(const Transfer& transfer) const;
    /// A malformed one is dropped. Any other refusal is thrown, and the node then owns none of it.
    void take(const Transfer& transfer, NodeId from);
    /// For one that is taken after a restart, as `end_replay` does for the others.
    void pause_players(const Transfer& transfer);
    /// Takes or gives up one transfer of a node's history.
    void replay(const Transfer& transfer, NodeId from, NodeId to);
    /// Leaves events for the outcome alone.
    void end_replay();

private:
    [[nodiscard]] Tree pack_owned(IdentityId root) const;
    [[nodiscard]] Traveller pack(PlayerId player) const;
    [[nodiscard]] std::optional<IdentityId> avatar_of(PlayerId player) const;
    [[nodiscard]] std::set<PlayerId> players_in(const Departure& departure) const;
    [[nodiscard]] std::set<IdentityId> scenery_of(const std::set<PlayerId>& players, NodeId to, Tiles& tiles) const;
    [[nodiscard]] bool is_mirrored_on(NodeId node, IdentityId id, Tiles& tiles) const;
    void graft(const Tree& tree);
    void unpack(const Transfer& transfer, NodeId from);
    void adopt(const Transfer& transfer, NodeId from);
    void detach_strangers(const Tree& tree);

    Zone& zone_;
    Mirror& mirror_;
    Ghosts& ghosts_;
    Lenders& lenders_;
};

}  // namespace purview::zones
