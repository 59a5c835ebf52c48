// A view's bits follow the lanes that left their places.
#include "views/stages.hpp"

namespace purview::detail {
namespace {

void release_members(ViewUpdate& update, const PageView& from, const Page& page, unsigned lane) {
    View& view = update.view();
    update.lost_a_parent = update.lost_a_parent || has_lane(page.with(Trait::parent), lane);
    if (has_lane(from.column(&Columns::split), lane)) {
        ++update.counts.exceptions_ended;
        page.for_each_member(lane, [&](Slot slot) { view.rechecks.push_back(slot); });
    }
    // The new lane must be asked about its links, wherever it is.
    if (has_lane(update.inputs.index.pages.linked(from.page), lane)) view.rechecks.push_back(page.slot(lane));
    if (!has_lane(from.seen, lane)) return;
    page.for_each_member(lane, [&](Slot slot) {
        if (view.pair(slot) != nullptr) return;
        if (update.inputs.world.identity(slot).alive()) {
            view.edit_extras(update.pool).pairs.emplace(slot, Pair{lane_state(from, lane, update.inputs.now())});
            view.rechecks.push_back(slot);
        } else {
            update.events().despawned.push_back(slot);
        }
    });
}

void copy_columns(ViewUpdate& update, Columns& from, unsigned lane, PageView& to, Place place) {
    Columns& columns = update.columns(to);
    columns.zip(from, [&](Mask& own, Mask other) { own |= (other >> lane & 1) << lane_of(place); });
    if (!has_lane(from.lingering & ~from.split, lane)) return;
    if (columns.failing_since == nullptr) {
        columns.failing_since =
            std::pmr::polymorphic_allocator<>{&update.pool}.new_object<std::array<std::uint32_t, page_lanes>>();
    }
    (*columns.failing_since)[lane_of(place)] = (*from.failing_since)[lane];
}

void follow_page(ViewUpdate& update, std::uint32_t at) {
    const Pages& pages = update.inputs.index.pages;
    // A copy, because holding another page may move it.
    const PageView from = update.view().pages[at];
    const Page& page = pages[from.page];
    const Mask in_columns = from.columns != nullptr ? from.columns->any() & page.leaving : 0;
    const Mask lanes = ((from.seen | from.wanted) & page.leaving) | in_columns;
    const Mask dissolved = pages.has(from.page, change::dissolved) ? lanes & page.dissolved : 0;

    for_each_lane(dissolved, [&](unsigned lane) { release_members(update, from, page, lane); });
    // What only waits for the budget is found again by the sweep of its new page, unless other lanes depend on it.
    const Mask following = page.has_any(set_of(Trait::child, Trait::parent, Trait::shared, Trait::link))
                               ? lanes
                               : lanes & (from.seen | in_columns);
    for_each_lane(following & ~dissolved, [&](unsigned lane) {
        const Place place = update.inputs.world.placements()[page.slot(lane)].route.target();
        PageView& to = update.view().pages[update.hold(page_of(place))];
        to.seen |= (from.seen >> lane & 1) << lane_of(place);
        to.wanted |= (from.wanted >> lane & 1) << lane_of(place);
        if (has_lane(in_columns, lane)) copy_columns(update, *from.columns, lane, to, place);
    });

    PageView& left = update.view().pages[at];
    left.seen &= ~lanes;
    left.wanted &= ~lanes;
    if (in_columns != 0) left.columns->zip(*left.columns, [&](Mask& own, Mask /*same*/) { own &= ~lanes; });
    if (pages.has(from.page, change::emptied)) left.covered = 0;
    if (left.covered == 0 && (left.seen | left.wanted) == 0) update.mark_untidy();
}

}  // namespace

void follow_lanes(ViewUpdate& update, Reasons reasons) {
    const View& view = update.view();
    const Pages& pages = update.inputs.index.pages;
    const std::uint32_t begin = (reasons & wake::spatial_changed) != 0 ? 0 : view.spatial_pages;
    const std::size_t end = (reasons & wake::flat_changed) != 0 ? view.pages.size() : view.spatial_pages;

    // Which pages are concerned cannot be predicted, so they are gathered without a branch.
    grow_to(update.indices, view.pages.size());
    std::uint32_t* const first = update.indices.data();
    std::uint32_t* last = first;
    const Changes* const changes = pages.changes();
    for (std::uint32_t at = begin; at < end; ++at) {
        *last = at;
        last += (changes[view.pages[at].page] & change::leaving) != 0 ? 1 : 0;
    }
    const std::span<const std::uint32_t> changed{first, last};
    last = first;
    for (const std::uint32_t at : changed) {
        const PageView& page = view.pages[at];
        *last = at;
        last += ((pages[page.page].leaving & page.any()) | Mask{changes[page.page]} / change::emptied) != 0 ? 1 : 0;
    }
    for (const std::uint32_t at : std::span{first, last}) follow_page(update, at);
}

}  // namespace purview::detail
