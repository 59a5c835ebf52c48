// What changes views between ticks. Lanes stay as they are until the next one, so it writes pairs, and leaves them for
// that tick to fold into the lanes.
#pragma once

#include <span>

#include "views/players.hpp"

namespace purview::detail {

class ViewEditor {
public:
    ViewEditor(Pool& pool, Index& index, Players& players)
        : pool_{pool}, index_{index}, players_{players}, owed_{&pool}, handed_off_{&pool} {}

    [[nodiscard]] PairState state_of(PlayerSlot player, Slot slot) const {
        return players_.views.view(player).state_of(index_, slot, players_.inputs.now());
    }
    void set_state(PlayerSlot player, Slot slot, const PairState& state);

    // These tell the player nothing.

    /// Empties the view, which stays so until the player resumes.
    void suspend(PlayerSlot player);
    void hand_off(PlayerSlot player, std::span<const IdentityId> seen);
    /// Comes before a view is restored by `set_state`. Returns the list of what is to exit first.
    Vector<IdentityId>& begin_hand_off(PlayerSlot player);

    /// Has those who have the object remember the parent that they were told, before it becomes `parent`.
    void note_reparenting(Slot head, Slot parent);
    /// Those who saw a despawned component may lose its object before the object's children.
    void note_lost(Slot component);
    void turn_parents(bool on);
    /// Has the player's next report look at where the object hangs.
    Rehung& watch_parent(PlayerSlot player, Slot head);

    /// Moves to `events` the despawns that the player has yet to be told of.
    void take_despawns(PlayerSlot player, Events& events);
    /// Appends at least the players who have any, or a change of parent, and forgets them.
    void take_owed_players(Vector<PlayerSlot>& players);
    /// Since the last tick. They may see a child without its parent.
    std::span<const PlayerSlot> handed_off();

private:
    void catch_up_with_tick();
    /// Whether the player sees a living identity of the object.
    [[nodiscard]] bool sees_any(PlayerSlot player, Slot head) const;
    /// The same, or has yet to be told that the last one is gone.
    [[nodiscard]] bool has(PlayerSlot player, Slot head) const;
    void share_out_despawns();

    Pool& pool_;
    Index& index_;
    Players& players_;

    // Since the tick `tick_`.
    std::uint64_t tick_ = 0;
    /// How many of `World::despawned` are in the views of those who saw them.
    std::size_t despawns_shared_ = 0;
    Vector<PlayerSlot> owed_, handed_off_;
};

}  // namespace purview::detail
