// `Engine::evaluate`: one tree, at once. It edits bits where they are, and leaves every mark for the tick.
#pragma once

#include <cstdint>
#include <span>

#include "parallel/anchor_index.hpp"
#include "parallel/machine.hpp"
#include "parallel/reporter.hpp"
#include "purview/report.hpp"

namespace purview::detail {

class Evaluator {
public:
    Evaluator(Machine& machine, Reporter& reporter);

    /// For `player`, or with `none` for all. The deltas live until the next call.
    std::span<const PlayerDelta> evaluate(Slot identity, PlayerSlot player);

private:
    void find_players(Slot root);
    void add_holders(std::span<const Slot> identities);

    Machine& machine_;
    Reporter& reporter_;
    AnchorIndex anchors_;
    Arena output_;
    Vector<Slot> tree_;
    Vector<PageId> pages_;
    Vector<PlayerSlot> players_;
    /// How many of `World::despawned` have reached all players, and after which tick.
    std::size_t despawns_delivered_ = 0;
    std::uint64_t tick_ = 0;
};

}  // namespace purview::detail
