// Links: an identity passes while one that needs it qualifies.
//
// A lane that passes only by a link is decided again on each tick, so nothing has to watch the other end.
#include <utility>

#include "views/stages.hpp"

namespace purview::detail {
namespace {

/// Whether the masks show that the identity qualifies. They cannot show that it does not.
bool is_known_to_qualify(ViewUpdate& update, Slot slot) {
    const Place place = update.inputs.index.lanes.place_of(slot);
    const std::uint32_t at = update.find(page_of(place));
    if (at == none) return false;
    const PageView& view = update.view().pages[at];
    const PageWork* const work = update.find_work(view);
    const Mask passing = work != nullptr ? work->passing & ~work->lingering : view.wanted;
    return (passing & ~view.column(&Columns::lingering) & ~view.column(&Columns::linked) & bit_of(place)) != 0;
}

bool is_needed_now(ViewUpdate& update, Slot slot) {
    const Slot source = update.inputs.world.needed_by(slot);
    if (source == none) return false;
    if (is_known_to_qualify(update, source)) [[likely]]
        return true;
    return is_linked(update.inputs.rulebook, update.sight.viewer, slot,
                     [&](Slot each) { return update.dead_zones_of(each).seen; });
}

void bring_in(ViewUpdate& update, const LinkEnds& ends) {
    PageWork& work = update.work(ends.at);
    const Mask linked =
        those_of(ends.doubtful, [&](unsigned lane) { return is_needed_now(update, work.page->slot(lane)); });
    if (PageView& view = update.view().pages[ends.at]; linked != view.column(&Columns::linked)) {
        update.columns(view).linked = linked;
        if (linked == 0) update.mark_untidy();
    }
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
    for_each_lane(found.doubtful,
                  [&](unsigned lane) { update.inputs.world.prefetch_needed_by(work.page->slot(lane)); });
}

void follow_links(ViewUpdate& update) {
    const World& world = update.inputs.world;
    const auto page_at = [&](const LinkEnds& ends) -> const Page& {
        return update.inputs.index.pages[update.view().pages[ends.at].page];
    };
    for (const LinkEnds& ends : update.link_ends) {
        for_each_lane(ends.doubtful,
                      [&](unsigned lane) { prefetch(world.routes().find(world.needed_by(page_at(ends).slot(lane)))); });
    }
    for (const LinkEnds& ends : update.link_ends) bring_in(update, ends);
    for (const LinkEnds& ends : update.link_ends) {
        for_each_lane(ends.qualified, [&](unsigned lane) {
            page_at(ends).for_each_member(lane, [&](Slot slot) {
                for (const Relation& link : world.links().of(slot)) queue_needed(update, link.target);
            });
        });
    }
    update.link_ends.clear();
}

}  // namespace purview::detail
