// Makes what was worked out the state of the view, and the differences its events.
#include <array>
#include "views/stages.hpp"

namespace purview::detail {
namespace {

/// `list_of(lane)` says which list each goes to.
template <class ListOf>
void add_events(const ViewUpdate& update, const PageWork& work, Mask lanes, ListOf list_of) {
    const Page& page = *work.page;
    const Mask keyed = page.with(Trait::child) | page.with(Trait::component);
    const Mask shared = page.with(Trait::shared);
    for_each_lane(lanes, [&](unsigned lane) {
        Event& event = list_of(lane)->emplace_back();
        event.bundle = page.bundle(lane);
        event.slot = page.slot(lane);
        if (page.tiered) event.tier = static_cast<std::uint8_t>(work.tiers.of(lane));
        event.is_plain = !has_lane(keyed, lane);
        event.is_whole = !has_lane(shared, lane);
        // The delta is written a player later, by when these have come.
        if (event.bundle != nullptr) {
            prefetch_members(event.bundle);
        } else {
            prefetch(&update.inputs.world.identity_ids()[event.slot]);
        }
    });
}

void start_lingering(ViewUpdate& update, PageView& view, Mask lanes, std::uint32_t since) {
    if (lanes == 0) return;
    Columns& columns = update.columns(view);
    if (columns.failing_since == nullptr) {
        columns.failing_since =
            std::pmr::polymorphic_allocator<>{&update.pool}.new_object<std::array<std::uint32_t, page_lanes>>();
    }
    for_each_lane(lanes, [&](unsigned lane) { (*columns.failing_since)[lane] = since; });
    columns.lingering |= lanes;
}

// The lane has no bits when this starts. It gets them back, and its pairs end, if all of its identities agree.
void commit_pairs(ViewUpdate& update, const PageWork& work, PageView& view, unsigned lane) {
    std::optional<PairState> common;
    bool agree = true;
    bool is_unfinished = false;
    bool is_by_lists = true;
    update.for_each_pair(work, bit_of(lane), [&](Slot slot, Pair& pair, unsigned /*lane*/) {
        if (!pair.next.seen) pair.next.lingered = 0;
        update.events().add_change(slot, pair.state, pair.next, work.page->tiered);
        pair.state = pair.next;
        // What waits may have had the dead zone of its wearer, which lasts for one tick.
        const bool waits = pair.state.wanted && !pair.state.seen;
        agree = agree && pair.state == common.value_or(pair.state) &&
                !(waits && update.inputs.world.identity(slot).arriving);
        is_unfinished = is_unfinished || waits || pair.state.lingered > 0;
        is_by_lists = is_by_lists && (pair.is_by_list || !pair.passes);
        common = pair.state;
    });
    update.is_unfinished = update.is_unfinished || is_unfinished;
    const bool was_split = has_lane(view.column(&Columns::split), lane);
    if (!agree || has_lane(view.column(&Columns::uneven), lane)) {
        assign_lanes(update.columns(view).by_lists, bit_of(lane), mask_if(is_by_lists));
    } else if (view.columns != nullptr) {
        view.columns->by_lists &= ~bit_of(lane);
    }
    if (!agree) {
        Columns& columns = update.columns(view);
        columns.split |= bit_of(lane);
        columns.lingering |= mask_if(is_unfinished) & bit_of(lane);
        update.counts.exceptions_begun += was_split ? 0 : 1;
        return;
    }
    if (was_split) {
        view.columns->split &= ~bit_of(lane);
        ++update.counts.exceptions_ended;
    }
    work.page->for_each_member(lane, [&](Slot slot) { update.view().extras->pairs.erase(slot); });
    view.seen |= Mask{common->seen} << lane;
    view.wanted |= Mask{common->wanted} << lane;
    if (common->tier != 0) update.columns(view).tiers.set(bit_of(lane), common->tier);
    if (common->lingered > 0) start_lingering(update, view, bit_of(lane), update.inputs.now() + 1 - common->lingered);
}

void commit_columns(ViewUpdate& update, const PageWork& work, PageView& view, Mask entered) {
    if (work.page->tiered) {
        Tiers now;
        now.copy(view.seen, work.tiers);
        const Mask differing = now.differing_from(view.columns != nullptr ? view.columns->tiers : Tiers{});
        add_events(update, work, (differing & view.seen) | entered,
                   [&](unsigned /*lane*/) { return &update.events().tiers; });
        if (differing != 0) update.columns(view).tiers = now;
    }
    const Mask lingering = work.lingering & view.seen;
    const Mask before = view.column(&Columns::lingering);
    if (before != 0) view.columns->lingering &= lingering;
    start_lingering(update, view, lingering & ~before, update.inputs.now());
    update.is_unfinished = update.is_unfinished || (lingering | view.column(&Columns::linked)) != 0;
    for_each_lane(work.by_identity, [&](unsigned lane) { commit_pairs(update, work, view, lane); });
}

}  // namespace

void commit(ViewUpdate& update) {
    Events& events = update.events();
    for (const PageWork& work : update.works) {
        PageView& view = update.view().pages[work.at];
        const Mask before = view.seen & ~work.by_identity;
        view.work = 0;
        view.wanted = work.wanted;
        view.seen = work.wanted & (before | work.admitted);
        const std::array<Vector<Event>*, 2> lists{&events.exited, &events.entered};
        add_events(update, work, view.seen ^ before,
                   [&, seen = view.seen](unsigned lane) { return lists[seen >> lane & 1]; });
        if (view.columns != nullptr || work.page->tiered || (work.lingering | work.by_identity) != 0)
            commit_columns(update, work, view, view.seen & ~before);
        if (view.covered == 0 && view.wanted == 0 && (view.columns == nullptr || view.columns->any() == 0))
            update.mark_untidy();
    }
}

}  // namespace purview::detail
