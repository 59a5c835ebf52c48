// Links: an identity passes while one that needs it qualifies.
//
// A lane that passes only by a link is decided again on each tick, so nothing has to watch the other end.
#include <algorithm>

#include <utility>

#include "views/stages.hpp"

namespace purview::detail {
namespace {

enum class Qualifies : std::uint8_t { no, perhaps, yes };

/// What the masks show, once all that was queued has been swept.
Qualifies look_up_source(ViewUpdate& update, Slot slot) {
    const Index& index = update.inputs.index;
    const Place place = index.lanes.place_of(slot);
    if (const std::uint32_t at = update.find(page_of(place)); at != none) {
        const PageView& view = update.view().pages[at];
        const PageWork* const work = update.find_work(view);
        Mask passing = work != nullptr ? work->passing : view.wanted;
        Mask unclear = work != nullptr ? work->lingering | work->by_identity : 0;
        if (const Columns* const own = view.columns) {
            passing &= ~own->linked;
            unclear |= own->lingering | own->split | own->uneven;
        }
        if ((unclear & bit_of(place)) != 0) return Qualifies::perhaps;
        if ((passing & bit_of(place)) != 0) return Qualifies::yes;
    }
    // Only a parent or a cap can hold back what qualifies.
    const Page& page = index.pages[page_of(place)];
    const bool depends = ((page.with(Trait::child) | page.with(Trait::component)) & bit_of(place)) != 0;
    return depends || index.partitions.layout_of(page).key.rules.capped ? Qualifies::perhaps : Qualifies::no;
}

bool is_needed_now(ViewUpdate& update, Slot slot) {
    const World& world = update.inputs.world;
    const Slot first = world.links().needed_by(slot);
    if (first == none) return false;
    Qualifies best = look_up_source(update, first);
    if (best != Qualifies::yes && world.links().is_needed_by_several(slot)) {
        for (const Slot source : world.links().sources(slot)) {
            best = std::max(best, look_up_source(update, source));
            if (best == Qualifies::yes) break;
        }
    }
    if (best != Qualifies::perhaps) return best == Qualifies::yes;
    return is_linked(update.inputs.rulebook, update.sight.viewer, slot,
                     [&](Slot each) { return update.dead_zones_of(each).seen; });
}

/// Leaves in `Columns::linked` only lanes that do not pass by themselves.
void drop_passing(ViewUpdate& update, const LinkEnds& ends) {
    Columns* const columns = update.view().pages[ends.at].columns;
    if (columns == nullptr || (columns->linked & ~ends.doubtful) == 0) return;
    columns->linked &= ends.doubtful;
    update.mark_untidy();
}

void bring_in(ViewUpdate& update, const LinkEnds& ends) {
    PageView& view = update.view().pages[ends.at];
    const Page& page = update.inputs.index.pages[view.page];
    const Mask linked = those_of(ends.doubtful, [&](unsigned lane) { return is_needed_now(update, page.slot(lane)); });
    if (view.work == 0) {
        // The sweep has taken these lanes to pass as before.
        if (linked == ends.doubtful) {
            update.is_unfinished = true;
            return;
        }
        update.work(ends.at).passing &= ~ends.doubtful;
    }
    if (linked != view.column(&Columns::linked)) {
        update.columns(view).linked = linked;
        if (linked == 0) update.mark_untidy();
    }
    PageWork& work = update.work(ends.at);
    work.wanted = work.passing |= linked & ~work.by_identity;
    work.lingering &= ~linked;
}

void queue_needed(ViewUpdate& update, Slot needed) {
    const Place place = update.inputs.index.lanes.place_of(needed);
    const std::uint32_t at = update.hold(page_of(place));
    PageView& page = update.view().pages[at];
    const PageWork* const work = update.find_work(page);
    // What was wanted, or has just passed, has its links looked at on the tick on which it fails.
    const Mask passing =
        work != nullptr ? work->passing & ~work->lingering : page.wanted & ~page.column(&Columns::lingering);
    if ((passing & bit_of(place)) != 0) return;
    Mask& queued = update.work(at).needed;
    if ((std::exchange(queued, queued | bit_of(place)) & bit_of(place)) != 0) return;
    update.columns(page).linked |= bit_of(place);
    update.queue(at);
}

}  // namespace

void note_links(ViewUpdate& update, const PageWork& work, Mask passing, Mask failing) {
    const PageView& view = update.view().pages[work.at];
    const Mask ends = update.inputs.index.pages.linked(view.page);
    const Mask linked = view.column(&Columns::linked);
    const Mask propped = linked | view.column(&Columns::lingering);
    // Any other lane that is needed was marked when what needs it began to qualify.
    const Mask known = view.wanted | linked | view.column(&Columns::pinned);
    const LinkEnds found{work.at, ends & ((passing & (~view.wanted | propped)) | work.by_identity),
                         ends & ((failing & known) | work.by_identity)};
    if ((found.qualified | found.doubtful | linked) != 0) update.link_ends.push_back(found);
    const World& world = update.inputs.world;
    for_each_lane((found.doubtful & ~linked) | found.qualified,
                  [&](unsigned lane) { world.links().prefetch(work.page->slot(lane)); });
}

void follow_links(ViewUpdate& update) {
    const World& world = update.inputs.world;
    const auto page_at = [&](const LinkEnds& ends) -> const Page& {
        return update.inputs.index.pages[update.view().pages[ends.at].page];
    };
    for (const LinkEnds& ends : update.link_ends) drop_passing(update, ends);
    for (const LinkEnds& ends : update.link_ends) bring_in(update, ends);
    for (const LinkEnds& ends : update.link_ends) {
        for_each_lane(ends.qualified, [&](unsigned lane) {
            page_at(ends).for_each_member(lane, [&](Slot slot) {
                world.links().for_each_needed(slot, [&](Slot needed) { queue_needed(update, needed); });
            });
        });
    }
    update.link_ends.clear();
}

}  // namespace purview::detail
