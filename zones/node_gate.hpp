// The engine's gate. It refuses what is not this node's to change, and tells the mirror of the rest. A gate is asked
// before the call, which the engine may still refuse, so spawns, despawns and links are only watched: `settle` finds
// out what became of them, before the next call can reuse an id.
#pragma once

#include "zones/ghosts.hpp"
#include "zones/lenders.hpp"
#include "zones/mirror.hpp"

namespace purview::zones {

class NodeGate final : public Gate {
public:
    /// Throws `Error` if the engine is not empty, or its rules do not fit the halo.
    NodeGate(Zone& zone, Mirror& mirror, Ghosts& ghosts, Lenders& lenders);

    Status admit(const Command& command) override;
    Status admit_moves(std::span<const IdentityId> objects, StridedPositions positions) override;

    /// Brings the ledger up to date.
    void settle();
    /// Throws `Error` for a ghost. `Ledger::no_slot` for an unknown id, which the engine refuses.
    [[nodiscard]] std::uint32_t own_slot(IdentityId id) const;

private:
    template <class Call>
    void admit_call(const Call& call);
    void note(const command::Spawn& call);
    void note(const command::SpawnComponent& call);
    void note(const command::SpawnPrefab& call);
    void note(const command::ImportTree& call);
    void note(const command::Despawn& call);
    void note(const command::SetParent& call);
    void note(const command::SetFacing& call);
    void note(const command::SetFacings& call);
    void note(const command::SetFocus& call) const { require_served(call.player); }
    void note(const command::MarkChanged& call);
    void note(const command::Link& call);
    void note(const command::Unlink& call);
    void note(const command::RemovePlayer& call);
    void note(const command::ImportPlayer& call);
    void note(const command::PlayerJoinGroup& call) { change(call.player); }
    void note(const command::PlayerLeaveGroup& call) { change_loan(call.player); }
    void note(const command::SetViewpoint& call) { change_loan(call.player); }
    void note(const command::RemoveViewpoint& call) { change_loan(call.player); }
    void note(const command::ShareVision& call);

    void change(std::optional<IdentityId> id);
    void change(PlayerId player);
    /// For a call that matters only if the player lends already.
    void change_loan(PlayerId player);
    void require_served(PlayerId player) const;
    void watch_removal(std::span<const IdentityId> tops);

    Zone& zone_;
    Mirror& mirror_;
    Ghosts& ghosts_;
    Lenders& lenders_;
    Ranges& ranges_;
    /// Of the last call. For a removal, in the order in which they would exit.
    std::vector<IdentityId> watched_;
    std::vector<command::Link> watched_links_;
};

}  // namespace purview::zones
