#include "parallel/lookahead.hpp"

#include <algorithm>

namespace purview::detail {
namespace {

/// Further into a large view, the fetched lines would be evicted before their use.
constexpr std::size_t most_pages = 48, most_anchors = 8;
/// A recheck searches the view's pages and may shift them, but reads none of their lanes, so more of them fit.
constexpr std::size_t most_searched_pages = 256;
/// How many players ahead each link is fetched.
constexpr std::size_t pages_ahead = 4, bits_ahead = 5, view_ahead = 6;

std::span<const PageView> first_pages(const View& view) {
    return std::span{view.pages}.first(std::min<std::size_t>(view.spatial_pages, most_pages));
}

std::span<const Anchor> first_anchors(const View& view) {
    return view.anchors.first().first(std::min(view.anchors.first().size(), most_anchors));
}

}  // namespace

void Lookahead::begin() {
    grow_to(fetched_, pages_.bound());
    queued_ = read_ = forwarded_ = finished_ = 0;
    needed_.clear();
}

void Lookahead::start(std::span<const PlayerSlot> next) {
    for (std::size_t turns = view_ahead; turns > 0; --turns) {
        advance_pages();
        advance_views(next, turns);
        lines_.load(1);
    }
}

void Lookahead::advance(std::span<const PlayerSlot> next) {
    advance_pages();
    if (players_.inputs.world.links().any() && next.size() > 1 && players_.views.reasons(next[1]) != wake::updates)
        follow_links(next[1]);
    advance_views(next, 0);
}

void Lookahead::advance_pages() {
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
            for_each_lane(page.dissolved, [&](unsigned lane) { prefetch_members(page.bundle(lane)); });
    }
    for (; read_ != queued_; ++read_) {
        const Page& page = pages_[ring_[read_]];
        lines_.add(page.octets, page.capacity * sizeof(Octet));
        if (page.has_any(set_of(Trait::link))) prefetch(&pages_.details(ring_[read_]));
        if (page.has_any(set_of(Trait::bundle))) lines_.add(page.bundles, page.capacity * octet_lanes * sizeof(void*));
    }
}

void Lookahead::advance_views(std::span<const PlayerSlot> next, std::size_t turns_early) {
    const auto with_player = [&](std::size_t ahead, auto visit) {
        if (ahead >= turns_early && ahead - turns_early < next.size()) visit(next[ahead - turns_early]);
    };
    with_player(view_ahead, [&](PlayerSlot player) { players_.views.prefetch(player); });
    with_player(bits_ahead, [&](PlayerSlot player) {
        const View& view = players_.views.view(player);
        prefetch_range(view.pages.data(), first_pages(view).size_bytes());
        if (players_.views.reasons(player) == wake::updates) return;
        prefetch_range(view.anchors.first().data(), first_anchors(view).size_bytes());
        prefetch(view.covers.data());
        prefetch(view.covers.data(), sizeof(Cover) - 1);
    });
    with_player(pages_ahead, [&](PlayerSlot player) { queue_pages(player); });
    for (unsigned load = 0; load < bits_ahead && players_.views.has_rechecks(); ++load)
        with_player(bits_ahead - load, [&](PlayerSlot player) { follow_recheck(player, load); });

    const bool has_cones = players_.inputs.rulebook.has_cones();
    if (!has_cones && !players_.inputs.index.partitions.has_other_searches()) return;
    static_assert(Shapes::loads_to_edges <= bits_ahead);
    for (unsigned load = 0; load < Shapes::loads_to_edges; ++load) {
        with_player(pages_ahead - load, [&](PlayerSlot player) {
            const std::span<const Anchor> anchors = players_.views.view(player).anchors.first();
            if (anchors.empty() || anchors.front().slot == none) return;
            if (has_cones && load < 2) players_.inputs.world.prefetch_facing(anchors.front().slot, load == 0);
            players_.inputs.world.shapes().prefetch_outlines(anchors.front().slot, load);
        });
    }
}

void Lookahead::follow_links(PlayerSlot player) {
    const World& world = players_.inputs.world;
    for (const Slot needed : needed_) world.routes().prefetch(world.links().needed_by(needed));
    needed_.clear();
    const std::span<const PageView> held = first_pages(players_.views.view(player));
    for_each_lane(mask_of(held.size(), [&](unsigned at) { return held[at].columns != nullptr; }), [&](unsigned at) {
        const Page& page = pages_[held[at].page];
        for_each_lane(held[at].columns->linked & page.occupied,
                      [&](unsigned lane) { world.links().prefetch(needed_.emplace_back(page.slot(lane))); });
    });
}

void Lookahead::follow_recheck(PlayerSlot player, unsigned load) const {
    const View& view = players_.views.view(player);
    if (view.rechecks.empty()) return;
    if (load == 0) return prefetch(view.rechecks.data());
    if (load == 1) return players_.inputs.world.prefetch(view.rechecks.front());
    const Place place = players_.inputs.index.lanes.place_of(view.rechecks.front());
    if (place == none) return;
    const Page& page = pages_[page_of(place)];
    if (load == 2) return prefetch_range(&page, sizeof(Page));
    if (load == 3) {
        page.prefetch_position(lane_of(place));
        return page.prefetch_bundle(lane_of(place));
    }
    prefetch_members(page.bundle(lane_of(place)));
    const auto searched = std::span{view.pages}.last(std::min(view.pages.size(), most_searched_pages));
    prefetch_range(searched.data(), searched.size_bytes() + sizeof(PageView));
}

void Lookahead::queue_pages(PlayerSlot player) {
    const View& view = players_.views.view(player);
    const Reasons reasons = players_.views.reasons(player);
    if (reasons == wake::updates) return;
    const bool may_have_moved = (reasons & (wake::anchors_moved | wake::spatial_all)) != 0;
    for (const Anchor& anchor : may_have_moved ? first_anchors(view) : std::span<const Anchor>{})
        players_.inputs.world.routes().prefetch(anchor.slot);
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
