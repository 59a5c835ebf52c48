#include "parallel/lookahead.hpp"

#include <algorithm>

namespace purview::detail {
namespace {

/// Further into a large view, the fetched lines would be evicted before their use.
constexpr std::size_t most_pages = 48;
/// How many players ahead each link is fetched.
constexpr std::size_t pages_ahead = 3, bits_ahead = 4, view_ahead = 5;

std::span<const PageView> first_pages(const View& view) {
    return std::span{view.pages}.first(std::min<std::size_t>(view.spatial_pages, most_pages));
}

}  // namespace

void Lookahead::begin() {
    grow_to(fetched_, pages_.bound());
    queued_ = read_ = forwarded_ = 0;
}

void Lookahead::advance(std::span<const PlayerSlot> next) {
    for (; forwarded_ != read_; ++forwarded_) {
        const Page& page = pages_[ring_[forwarded_]];
        for_each_lane(page.leaving,
                      [&](unsigned lane) { prefetch(&players_.inputs.world.placements()[page.slot(lane)]); });
    }
    for (; read_ != queued_; ++read_) {
        const Page& page = pages_[ring_[read_]];
        prefetch_range(page.octets, page.capacity * sizeof(Octet));
    }
    if (next.size() > pages_ahead) queue_pages(next[pages_ahead]);
    if (next.size() > bits_ahead) {
        const View& view = players_.views.view(next[bits_ahead]);
        prefetch(view.anchors.first().data());
        prefetch(view.covers.data());
        prefetch_range(view.pages.data(), first_pages(view).size_bytes());
    }
    if (next.size() > view_ahead) prefetch_range(&players_.views.view(next[view_ahead]), sizeof(View));
}

void Lookahead::queue_pages(PlayerSlot player) {
    const View& view = players_.views.view(player);
    const bool may_have_moved = (players_.views.reasons(player) & (wake::anchors_moved | wake::spatial_all)) != 0;
    if (may_have_moved && !view.anchors.empty() && view.anchors.first().front().slot != none)
        prefetch(&players_.inputs.world.placements()[view.anchors.first().front().slot]);
    for (const PageView& page : first_pages(view)) prefetch_range(page.columns, sizeof(Columns));
    if (pages_.fit_in_cache()) return;

    const auto tick = static_cast<std::uint8_t>(players_.ticks);
    const std::uint8_t* const fetched = fetched_.data();
    std::array<PageId, most_pages> found;
    PageId* last = found.data();
    for (const PageView& page : first_pages(view)) {
        *last = page.page;
        last += fetched[page.page] != tick ? 1 : 0;
    }
    for (const PageId page : std::span{found.data(), last}) {
        if (!may_have_moved && !pages_.has(page, change::any)) continue;
        fetched_[page] = tick;
        ring_[queued_++] = page;
        prefetch_range(&pages_[page], sizeof(Page));
    }
}

}  // namespace purview::detail
