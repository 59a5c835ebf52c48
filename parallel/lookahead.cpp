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
    queued_ = read_ = forwarded_ = finished_ = 0;
    needed_.clear();
}

void Lookahead::advance(std::span<const PlayerSlot> next) {
    const World& world = players_.inputs.world;
    for (; finished_ != forwarded_; ++finished_) {
        const Page& page = pages_[ring_[finished_]];
        if (!pages_.has(ring_[finished_], change::dissolved)) continue;
        for_each_lane(page.dissolved, [&](unsigned lane) {
            page.for_each_member(lane, [&](Slot slot) {
                prefetch(&world.identity(slot));
                prefetch(&world.identity_ids()[slot]);
            });
        });
    }
    for (; forwarded_ != read_; ++forwarded_) {
        const Page& page = pages_[ring_[forwarded_]];
        for_each_lane(page.leaving, [&](unsigned lane) { prefetch(&world.routes()[page.slot(lane)]); });
        if (pages_.has(ring_[forwarded_], change::dissolved))
            for_each_lane(page.dissolved, [&](unsigned lane) { prefetch(page.bundle(lane)); });
    }
    for (; read_ != queued_; ++read_) {
        const Page& page = pages_[ring_[read_]];
        lines_.add(page.octets, page.capacity * sizeof(Octet));
        if (page.has_any(set_of(Trait::link))) prefetch(&pages_.details(ring_[read_]));
        if (pages_.has(ring_[read_], change::dissolved))
            for_each_lane(page.dissolved, [&](unsigned lane) { page.prefetch_bundle(lane); });
    }
    if (world.has_links() && next.size() > 1 && players_.views.reasons(next[1]) != wake::updates) follow_links(next[1]);
    if (next.size() > pages_ahead) queue_pages(next[pages_ahead]);
    if (next.size() > bits_ahead) {
        const View& view = players_.views.view(next[bits_ahead]);
        prefetch(view.anchors.first().data());

        prefetch_range(view.pages.data(), first_pages(view).size_bytes());
    }
    if (next.size() > view_ahead) prefetch_range(&players_.views.view(next[view_ahead]), sizeof(View));
}

void Lookahead::follow_links(PlayerSlot player) {
    const World& world = players_.inputs.world;
    for (const Slot needed : needed_) prefetch(world.routes().find(world.needed_by(needed)));
    needed_.clear();
    const std::span<const PageView> held = first_pages(players_.views.view(player));
    for_each_lane(mask_of(held.size(), [&](unsigned at) { return held[at].columns != nullptr; }), [&](unsigned at) {
        const Page& page = pages_[held[at].page];
        for_each_lane(held[at].columns->linked & page.occupied,
                      [&](unsigned lane) { world.prefetch_links(needed_.emplace_back(page.slot(lane))); });
    });
}

void Lookahead::queue_pages(PlayerSlot player) {
    const View& view = players_.views.view(player);
    const Reasons reasons = players_.views.reasons(player);
    if (reasons == wake::updates) return;
    const bool may_have_moved = (reasons & (wake::anchors_moved | wake::spatial_all)) != 0;
    if (may_have_moved && !view.anchors.empty() && view.anchors.first().front().slot != none)
        prefetch(&players_.inputs.world.routes()[view.anchors.first().front().slot]);
    const auto tick = static_cast<std::uint8_t>(players_.ticks);
    const std::uint8_t* const fetched = fetched_.data();
    const std::span<const PageView> held = first_pages(view);
    Mask with_columns = 0;
    const Mask missing = mask_of(held.size(), [&](unsigned at) {
        with_columns = (2 * with_columns) + (held[at].columns != nullptr ? 1 : 0);
        return fetched[held[at].page] != tick;
    });
    for_each_lane(with_columns, [&](unsigned at) {
        prefetch_range(held[at].columns, sizeof(Columns));
        prefetch(held[at].columns, sizeof(Columns) - 1);
    });

    for_each_lane(missing, [&](unsigned at) {
        const PageId page = held[at].page;
        if (!may_have_moved && !pages_.has(page, change::any)) return;
        fetched_[page] = tick;
        ring_[queued_++] = page;
        prefetch_range(&pages_[page], sizeof(Page));
    });
}

}  // namespace purview::detail
