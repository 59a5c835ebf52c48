// Resolving a view is a chain of dependent loads, each of which may go to main memory. This fetches one link
// of the chain for each of the next few players, so that none is waited for.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "parallel/machine/machine.hpp"

namespace purview::detail {

/// One for each worker.
class Lookahead {
public:
    explicit Lookahead(Machine& machine) : machine_{machine}, fetched_{&machine.pool} {}

    void begin();
    /// For a worker that is about to resolve the first of `players`.
    void advance(std::span<const PlayerSlot> players);
    /// Fetches some more lanes. The processor drops prefetches that come in a burst, so call this between stages.
    void trickle();

private:
    void queue_pages(PlayerSlot player);

    const Machine& machine_;
    /// By page, the low bits of the tick on which it was last fetched. Neighbours share most of their pages.
    Vector<std::uint8_t> fetched_;

    /// A ring of pages. Up to `queued_` their headers are asked for, up to `read_` their lanes too, and up to
    /// `forwarded_` also the homes of the identities that left them.
    std::array<PageId, 256> ring_{};
    std::uint8_t queued_ = 0, read_ = 0, forwarded_ = 0;
    /// How far the two later stages may go: what they need was asked for a player ago.
    std::uint8_t readable_ = 0, forwardable_ = 0;
};

}  // namespace purview::detail
