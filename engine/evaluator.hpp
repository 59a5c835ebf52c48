// `Engine::evaluate` and `evaluate_player`: the decision for each identity of some objects, parents first.
#pragma once

#include <compare>
#include <memory>
#include <span>
#include <utility>

#include "engine/nearby_players.hpp"
#include "engine/view_editor.hpp"
#include "purview/report.hpp"
#include "views/delta_writer.hpp"

namespace purview::detail {

class Evaluator {
public:
    Evaluator(Pool& pool, Index& index, Players& players, ViewEditor& editor, NearbyPlayers& nearby);

    /// The trees of `identities`, for `player` or with `none` for all. A report lives until the next of these two.
    Report evaluate(std::span<const Slot> identities, PlayerSlot player);
    Report evaluate_player(PlayerSlot player);

    /// The last report lives on in the other evaluator.
    void swap_output(Evaluator& other) noexcept { output_.swap(other.output_); }

private:
    /// A tree that a player may see something of. Of a large one, only the player's candidates are decided.
    struct Interest {
        PlayerSlot player = none;
        Slot root = none;
        bool is_large = false;

        friend auto operator<=>(const Interest&, const Interest&) = default;
    };
    struct Change {
        Slot slot = none;
        PairState before, now;
    };
    /// With a pool of its own, because a report may outlive the rest of the engine.
    struct Output {
        explicit Output(const Pool& other) : pool{other.system()} {}

        Pool pool;
        Arena arena{pool};
    };

    void add_needed_roots();
    [[nodiscard]] bool is_large(Slot root) const;
    void find_players(Slot root, bool large);

    /// For each of `players_found_`, calls `decide(player, is_unchanged)`, which fills in `changes_`.
    template <class Decide>
    Report report(Decide decide);
    /// Returns whether nothing about the player has changed since the tick.
    bool open(PlayerSlot player);
    void decide_trees(std::span<const Interest> interests, bool is_unchanged);
    /// Decides `heads_`, and with `reaches` the children found from them. Returns whether a parent came or went.
    bool decide_objects(bool reaches);
    bool is_visible(Slot head);
    bool decide_object(Slot head);

    Index& index_;
    Players& players_;
    const World& world_;
    ViewEditor& editor_;
    NearbyPlayers& nearby_;
    std::unique_ptr<Output> output_;
    Sight sight_;
    Events events_;
    DeltaWriter writer_;

    Vector<Slot> roots_, heads_;
    Vector<PlayerSlot> players_found_;
    Vector<Interest> interests_;
    /// A heap of objects, by depth.
    Vector<std::pair<std::uint16_t, Slot>> queue_;
    /// The parents that have been decided, in the order of `queue_`, with whether they are visible.
    Vector<std::pair<std::pair<std::uint16_t, Slot>, bool>> decided_;
    Vector<Change> changes_;
    Vector<IdentityId> spare_;
};

}  // namespace purview::detail
