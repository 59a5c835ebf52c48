// What changes views between ticks. It edits bits where they are, and leaves every mark for the tick.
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

    /// The trees of `identities`, for `player` or with `none` for all. A report lives until the next of these two.
    Report evaluate(std::span<const Slot> identities, PlayerSlot player);
    Report evaluate_player(PlayerSlot player);

    /// These two tell the player nothing.
    void empty_view(PlayerSlot player);
    void hand_off(PlayerSlot player, std::span<const IdentityId> seen);

private:
    /// A tree that a player may see something of.
    using Interest = std::pair<PlayerSlot, Slot>;

    template <class Nominate>
    Report report(Nominate nominate);
    template <class ChangeView>
    void change_silently(PlayerSlot player, ChangeView change);

    void catch_up_with_tick();
    void find_players_owed_despawns();
    void find_players_for(Slot root);
    void add_holders(std::span<const Slot> identities);

    Machine& machine_;
    Reporter& reporter_;
    AnchorIndex anchors_;
    Arena output_;
    Vector<Slot> roots_, identities_;
    Vector<PageId> pages_;
    Vector<PlayerSlot> players_;
    Vector<Interest> interests_;

    /// Since the tick `tick_`: how many of `World::despawned` have reached all players, and who was handed
    /// identities that do not exist here.
    std::uint64_t tick_ = 0;
    std::size_t despawns_delivered_ = 0;
    Vector<PlayerSlot> with_strangers_;
};

}  // namespace purview::detail
