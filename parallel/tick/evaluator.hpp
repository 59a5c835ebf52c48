// What changes views between ticks. It edits bits where they are, and leaves every mark for the tick.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "parallel/machine/machine.hpp"
#include "parallel/tick/anchor_index.hpp"
#include "parallel/tick/reporter.hpp"
#include "purview/report.hpp"

namespace purview::detail {

class Evaluator {
public:
    Evaluator(Machine& machine, Reporter& reporter);

    /// The trees of `identities`, for `player` or with `none` for all. A report lives until the next of these two.
    Report evaluate(std::span<const Slot> identities, PlayerSlot player);
    Report evaluate_player(PlayerSlot player);

    /// These three tell the player nothing.
    void empty_view(PlayerSlot player);
    void hand_off(PlayerSlot player, std::span<const IdentityId> seen);
    /// Gives a new player the view that it had as `former` in `old`, which has the same world.
    void resume_view(PlayerSlot player, const Machine& old, PlayerSlot former);

    /// The last report lives on in the other evaluator.
    void swap_output(Evaluator& other) noexcept { output_.swap(other.output_); }
    [[nodiscard]] std::size_t output_bytes() const { return output_->pool.bytes_held(); }

private:
    /// A tree that a player may see something of.
    using Interest = std::pair<PlayerSlot, Slot>;

    /// With a pool of its own, because a report may outlive the machine.
    struct Output {
        Pool pool;
        Arena arena{pool};
    };

    /// These two enclose any change to views.
    Desk& begin(Arena& ids);
    void finish(Desk& desk);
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
    std::unique_ptr<Output> output_ = std::make_unique<Output>();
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
