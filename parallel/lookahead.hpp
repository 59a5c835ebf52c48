// Updating a view is a chain of dependent loads, each of which may go to main memory. This fetches one link of the
// chain for each of the next few players, so that none is waited for.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/prefetch_queue.hpp"
#include "views/players.hpp"

namespace purview::detail {

/// One for each worker.
class Lookahead {
public:
    Lookahead(Pool& pool, Players& players, PrefetchQueue& lines)
        : players_{players}, lines_{lines}, pages_{players.inputs.index.pages}, fetched_{&pool}, needed_{&pool} {}

    void begin();
    /// Fills the chain for a new run of players.
    void start(std::span<const PlayerSlot> next);
    /// For a worker that is about to update the first of `next`.
    void advance(std::span<const PlayerSlot> next);

private:
    void advance_pages();
    void advance_views(std::span<const PlayerSlot> next, std::size_t turns_early);
    void queue_pages(PlayerSlot player);
    void follow_links(PlayerSlot player);
    /// Starts one of the dependent loads of the player's first recheck.
    void follow_recheck(PlayerSlot player, unsigned load) const;

    Players& players_;
    PrefetchQueue& lines_;
    const Pages& pages_;
    /// By page, the low bits of the tick on which it was last fetched. Neighbours share most of their pages.
    Vector<std::uint8_t> fetched_;
    /// A ring of pages. Up to `queued_` their headers are asked for, up to `read_` their lanes too, and up to
    /// `forwarded_` also the routes of the lanes that left them. Up to `finished_`, so are the identities of dissolved
    /// lanes.
    std::array<PageId, 256> ring_{};
    std::uint8_t queued_ = 0, read_ = 0, forwarded_ = 0, finished_ = 0;
    /// What links brought into the view of the next player.
    Vector<Slot> needed_;
};

}  // namespace purview::detail
