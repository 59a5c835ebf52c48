#include "parallel/view/lookahead.hpp"

#include <algorithm>

namespace purview::detail {
namespace {

/// Further into a large view, the fetched lines would be evicted before their use.
constexpr std::size_t most_holdings = 48;
/// How many players ahead each link is fetched.
constexpr std::size_t pages_ahead = 5, holdings_ahead = 6, view_ahead = 7;

std::span<const Holding> first_holdings(const View& view) {
    return std::span{view.near}.first(std::min(view.near.size(), most_holdings));
}

}  // namespace

void Lookahead::begin() {
    grow_to(fetched_, machine_.pages.bound());
    queued_ = read_ = forwarded_ = readable_ = forwardable_ = 0;
}

void Lookahead::trickle() {
    if (read_ == readable_) return;
    const Page& page = machine_.pages[ring_[read_++]];
    prefetch_range(page.octets, page.capacity * sizeof(Octet));
}

void Lookahead::advance(std::span<const PlayerSlot> players) {
    const Audience& audience = machine_.audience;
    const Pages& pages = machine_.pages;
    for (; forwarded_ != forwardable_; ++forwarded_) {
        const Page& page = pages[ring_[forwarded_]];
        for_each_lane(page.leaving, [&](unsigned lane) { prefetch(&pages.home(page.slot(lane))); });
    }
    while (static_cast<std::uint8_t>(readable_ - read_) > 16) trickle();
    forwardable_ = read_;
    readable_ = queued_;

    if (players.size() > pages_ahead && !pages.fit_in_cache()) queue_pages(players[pages_ahead]);
    if (players.size() > holdings_ahead) {
        const View& view = audience.view(players[holdings_ahead]);
        prefetch(view.anchors.first().data());
        prefetch(view.covers.data());
        if (view.extras) prefetch(view.extras.get());
        prefetch_range(view.near.data(), first_holdings(view).size_bytes());
    }
    if (players.size() > view_ahead) prefetch_range(&audience.view(players[view_ahead]), sizeof(View));
}

void Lookahead::queue_pages(PlayerSlot player) {
    const Pages& pages = machine_.pages;
    const View& view = machine_.audience.view(player);
    const bool may_have_moved = machine_.audience.wake_of(player).anchor_written;
    if (may_have_moved && !view.anchors.first().empty())
        prefetch(pages.homes().data(), view.anchors.first().front().slot * sizeof(Home));
    if (view.extras) {
        const std::span<const PageTiers> tiers = view.extras->tiers;
        prefetch_range(tiers.data(), tiers.first(std::min(tiers.size(), most_holdings)).size_bytes());
        // The tiers must ask who owns it.
        if (!view.anchors.first().empty() && view.anchors.first().front().slot != none)
            prefetch(&machine_.world.identity(view.anchors.first().front().slot));
    }

    const Change least = may_have_moved ? Change::unchanged : Change::moved;
    const auto tick = static_cast<std::uint8_t>(machine_.ticks);
    const std::uint8_t* const fetched = fetched_.data();
    const Pages::Reader reader = pages.reader();
    std::array<PageId, most_holdings> found;
    PageId* last = found.data();
    for (const Holding& holding : first_holdings(view)) {
        *last = holding.page;
        last += fetched[holding.page] != tick ? 1 : 0;
    }
    for (const PageId page : std::span{found.data(), last}) {
        if (!reader.has(page, least)) continue;
        fetched_[page] = tick;
        ring_[queued_++] = page;
        prefetch(&reader[page]);
    }
}

}  // namespace purview::detail
