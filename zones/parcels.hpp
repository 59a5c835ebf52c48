// What a hand-off or a checkpoint holds, and what it does to a node. The sender gives a tree up before it stores the
// parcel and the receiver takes it after, so between the two only the stream has it, and never both nodes.
#pragma once

#include "zones/ghosts.hpp"
#include "zones/mirror.hpp"

namespace purview::zones {

class Parcels {
public:
    Parcels(Zone& zone, Mirror& mirror, Ghosts& ghosts) : zone_{zone}, mirror_{mirror}, ghosts_{ghosts} {}

    /// The trees, and the players whose avatars are in them.
    [[nodiscard]] Parcel pack(std::span<const IdentityId> roots, NodeId to, Tiles& tiles) const;
    [[nodiscard]] Parcel pack_all() const;

    /// Leaves ghosts and remote players of what it holds.
    void give_up(const Parcel& parcel, NodeId to);
    /// A malformed one is dropped. Any other refusal of the engine's is thrown, and the node then owns none of it.
    void take(const Parcel& parcel, NodeId from);
    /// Takes or gives up one parcel of a node's history.
    void replay(const Parcel& parcel, NodeId from, NodeId to);
    /// Leaves events for the outcome alone.
    void end_replay();

private:
    [[nodiscard]] Tree pack_owned(IdentityId root) const;
    [[nodiscard]] Traveller pack(PlayerId player) const;
    [[nodiscard]] std::optional<IdentityId> avatar_of(PlayerId player) const;
    [[nodiscard]] bool is_mirrored_on(NodeId node, IdentityId id, Tiles& tiles) const;
    void graft(const Tree& tree);
    void unpack(const Parcel& parcel);
    void detach_strangers(const Tree& tree);

    Zone& zone_;
    Mirror& mirror_;
    Ghosts& ghosts_;
};

}  // namespace purview::zones
