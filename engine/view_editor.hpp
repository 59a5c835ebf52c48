// What changes views between ticks. Lanes stay as they are until the next one, so it writes pairs, and leaves them for
// that tick to fold into the lanes.
#pragma once

#include <span>

#include "views/players.hpp"

namespace purview::detail {

class ViewEditor {
public:
    /// What a player was told of an identity that it sees or waits for.
    struct Told {
        Slot slot = none;
        PairState state;
        /// For `fill` to use.
        Place place = none;
    };

    ViewEditor(Pool& pool, Index& index, Players& players)
        : pool_{pool}, index_{index}, players_{players}, owed_{&pool}, handed_off_{&pool} {}

    [[nodiscard]] PairState state_of(PlayerSlot player, Slot slot) const {
        return players_.views.view(player).state_of(index_, slot, players_.inputs.now());
    }
    /// Whether the player sees a living identity of the object.
    [[nodiscard]] bool sees_any(PlayerSlot player, Slot head) const;
    void set_state(PlayerSlot player, Slot slot, const PairState& state);

    // These tell the player nothing.

    /// Empties the view, which stays so until the player resumes.
    void suspend(PlayerSlot player);
    void hand_off(PlayerSlot player, std::span<const IdentityId> seen);
    /// Comes before a view is restored. Returns the list of what is to exit first.
    Vector<IdentityId>& begin_hand_off(PlayerSlot player);
    /// Restores an empty view, as bits where a lane's identities agree: as pairs, a crowd would not fit. It sorts
    /// `all`.
    void fill(PlayerSlot player, std::span<Told> all);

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
    /// Tells those who count what players see.
    void note_state(PlayerSlot player, Slot slot, const PairState& state);
    [[nodiscard]] bool is_whole_lane(std::span<const Told> told) const;
    /// Lanes must come in the order of the view's pages.
    void append_lane(PlayerSlot player, std::span<const Told> members);
    void catch_up_with_tick();
    /// Whether the player sees an identity of the object, or has yet to be told that the last one is gone.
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
