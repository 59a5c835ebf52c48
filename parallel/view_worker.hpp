// What one worker does in a tick: it updates the views of some players, and writes their deltas.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "parallel/delta_order.hpp"
#include "parallel/lookahead.hpp"
#include "purview/stats.hpp"
#include "views/delta_writer.hpp"
#include "views/players.hpp"
#include "views/sender.hpp"

namespace purview::detail {

/// Identities that entered or exited, for `Waking`: each is a slot, and in the low bit whether it entered. They are
/// binned by slot, so that no two workers share a count.
struct FlipLog {
    Shuffle<std::uint32_t>::Inlet inlet;
    unsigned shift = 0;
};

class ViewWorker {
public:
    struct Outlets {
        Arena* ids = nullptr;
        HolderLog::Inlet holders;
        FlipLog flips;
    };

    ViewWorker(Pool& pool, Players& players);

    void begin(const Outlets& outlets);
    void update(std::span<const PlayerSlot> awake, DeltaOrder::Inlet order);
    /// Adds its counts to `stats`, tells the partitions of its searches, and keeps the first failure of a custom rule.
    void finish(Stats& stats, Partitions& partitions, Status& failure);
    std::uint64_t take_custom_calls() { return std::exchange(update_.sight.viewer.custom_calls, 0); }
    /// Comes after the players have been put to sleep.
    void wake_unfinished();

    Teams::Scratch team_scratch;
    /// See `Waking::count`.
    Vector<Slot> crossed;

private:
    void update_first(std::span<const PlayerSlot> awake, DeltaOrder::Inlet order);
    void look(PlayerSlot player, View& view, Reasons reasons);
    void look_and_send(PlayerSlot player, View& view, Reasons reasons);
    void write_delta();

    Players& players_;
    ViewUpdate update_;
    Lookahead lookahead_;
    DeltaWriter writer_;
    FlipLog flips_;

    /// A delta is written one player late, by when the ids that it needs have reached the cache.
    std::array<Events, 2> events_;
    Events *open_ = events_.data(), *unwritten_ = &events_.back();
    PlayerSlot unwritten_player_ = none;
    PlayerDelta* unwritten_delta_ = nullptr;

    Vector<IdentityId> spare_;
    /// The players who must be awake on the next tick, whatever happens.
    Vector<PlayerSlot> unfinished_;
    std::uint64_t woken_ = 0, entered_ = 0, exited_ = 0;

    Sender sender_;
    /// The players who have updates pending.
    Vector<PlayerSlot> owed_;
    std::uint64_t updates_ = 0;
};

}  // namespace purview::detail
