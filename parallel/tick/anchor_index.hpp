// Which players have an anchor near a point now. The pages' holders know that only as of the last tick.
#pragma once

#include <cstdint>

#include "parallel/machine/machine.hpp"

namespace purview::detail {

/// Looks at every player until the same anchors have been searched often enough to pay for a tree of them.
class AnchorIndex {
public:
    explicit AnchorIndex(Machine& machine) : machine_{machine}, all_{machine.pool} {}

    /// Appends at least those from whom an identity at `point` could enter, some perhaps twice.
    void find_players(SpaceId space, Vec3 point, const Footprint& footprint, Vector<PlayerSlot>& players);

private:
    void find_owners(SpaceId space, const Box& point, Axes axes, float limit, Vector<PlayerSlot>& players);
    void build();

    Machine& machine_;
    /// Every anchor, with its player in place of its slot.
    Vantage all_;
    std::uint64_t version_ = 0;
    unsigned searches_ = 0;
};

}  // namespace purview::detail
