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

    /// The objects that those trees' players see, and that node may not mirror.
    [[nodiscard]] std::set<IdentityId> scenery_of(std::span<const IdentityId> roots, NodeId to, Tiles& tiles) const;
    /// The trees, and the players whose avatars are in them.
    [[nodiscard]] Transfer pack(std::span<const IdentityId> roots, NodeId to, Tiles& tiles) const;
    [[nodiscard]] Transfer pack_all() const;

    /// Leaves ghosts and remote players of what it holds.
    void give_up(const Transfer& transfer, NodeId to);
    /// A malformed one is dropped. Any other refusal of the engine's is thrown, and the node then owns none of it.
    void take(const Transfer& transfer, NodeId from);
    /// Takes or gives up one transfer of a node's history.
    void replay(const Transfer& transfer, NodeId from, NodeId to);
    /// Leaves events for the outcome alone.
    void end_replay();

private:
    [[nodiscard]] Tree pack_owned(IdentityId root) const;
    [[nodiscard]] Traveller pack(PlayerId player) const;
    [[nodiscard]] std::optional<IdentityId> avatar_of(PlayerId player) const;
    [[nodiscard]] std::set<PlayerId> players_in(std::span<const IdentityId> roots) const;
    [[nodiscard]] std::set<IdentityId> scenery_of(const std::set<PlayerId>& players, NodeId to, Tiles& tiles) const;
    [[nodiscard]] bool is_mirrored_on(NodeId node, IdentityId id, Tiles& tiles) const;
    void graft(const Tree& tree);
    void unpack(const Transfer& transfer);
    void detach_strangers(const Tree& tree);

    Zone& zone_;
    Mirror& mirror_;
    Ghosts& ghosts_;
    Lenders& lenders_;
};

}  // namespace purview::zones
