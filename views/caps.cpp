// Caps: which lanes count, and what becomes of those that lose. How far the ranking had to look bounds the pages that
// the view must hold.
#include <algorithm>
#include <optional>

#include "views/decision.hpp"
#include "views/ranking.hpp"
#include "views/stages.hpp"

namespace purview::detail {
namespace {

bool is_capped(const ViewUpdate& update, const Page& page) {
    return update.inputs.index.partitions.layout_of(page).key.rules.capped;
}

/// Ranks the objects of one rule set at a time. It only takes lanes out, so it may run again after another sweep.
class Caps {
public:
    explicit Caps(ViewUpdate& update) : update_{update}, world_{update.inputs.world}, counted_{update.counted} {}

    /// Returns how far the view must cover `View::capped_set`, which it picks if there is none.
    float run() {
        counted_.clear();
        for (std::uint32_t index = 0; index < update_.works.size(); ++index) {
            if (is_capped(update_, *update_.works[index].page)) list_counted(index);
        }
        for (const PageWork& work : update_.works) exempt_by_components(work);
        if (!std::ranges::is_sorted(counted_, {}, &Counted::rule_set))
            std::ranges::sort(counted_, {}, &Counted::rule_set);
        View& view = update_.view();
        float needed = infinity;
        for (std::span<Counted> left = counted_; !left.empty();) {
            const std::span<Counted> alike =
                std::ranges::equal_range(left, left.front().rule_set, {}, &Counted::rule_set);
            const Cap cap = update_.inputs.rulebook[left.front().rule_set].cap.value_or(Cap{});
            const float limit = Ranking{update_}.run(alike, cap).limit;
            for (const Counted& some : alike) {
                PageWork& work = update_.work(some.at);
                hide(work, work.over_cap | some.lost);
            }
            if (view.cap_reach == infinity && needed == infinity) view.capped_set = left.front().rule_set;
            if (view.capped_set == left.front().rule_set) needed = std::max(limit, 0.0F);
            left = left.subspan(alike.size());
        }

        // A later sweep may have brought back a component of what an earlier run hid.
        for (PageWork& work : update_.works) hide_components(work);
        return needed;
    }

private:
    [[nodiscard]] const PageView& view_of(const PageWork& work) const { return update_.view().pages[work.at]; }

    void list_counted(std::uint32_t index) {
        const PageWork& work = update_.works[index];
        const Page& page = *work.page;
        const PageView& view = view_of(work);
        const Mask roots = ~(page.with(Trait::child) | page.with(Trait::component) | view.column(&Columns::shown));
        Mask lanes = work.passing & roots;
        Mask seen = view.seen;
        for_each_lane(work.by_identity & roots, [&](unsigned lane) {
            const Pair& pair = *update_.view().pair(page.slot(lane));
            lanes |= Mask{pair.passes} << lane;
            assign_lanes(seen, bit_of(lane), mask_if(pair.state.seen));
        });
        for_each_lane(lanes & view.column(&Columns::uneven), [&](unsigned lane) {
            lanes ^= Mask{is_exempt_from_caps(world_, update_.player(), page.slot(lane))} << lane;
        });
        while (lanes != 0) {
            const RuleSetSlot rule_set = page.rule_set_of(first_lane(lanes));
            const Mask alike = page.using_rule_set(lanes, rule_set);
            counted_.push_back({&page, world_.in_force(rule_set), work.at, {alike & seen, alike & ~seen}});
            lanes &= ~alike;
        }
    }

    [[nodiscard]] Place place_of_head(Slot component) const {
        return update_.inputs.index.lanes.place_of(world_.hierarchy().head(component));
    }
    /// Null unless that page has some.
    [[nodiscard]] const PageWork* work_at(Place place) const {
        const std::uint32_t at = update_.find(page_of(place));
        return at == none ? nullptr : update_.find_work(update_.view().pages[at]);
    }

    void exempt_by_components(const PageWork& work) {
        const Mask components = work.page->with(Trait::component) & ~work.page->with(Trait::child);
        for_each_lane(components & view_of(work).column(&Columns::shown), [&](unsigned lane) {
            const Place head = place_of_head(work.page->slot(lane));
            const std::uint32_t above = update_.find(page_of(head));
            if (!is_exempt_from_caps(world_, update_.player(), world_.hierarchy().head(work.page->slot(lane)))) return;
            for (Counted& some : counted_) {
                if (some.at == above) some.lanes = {some.lanes.seen & ~bit_of(head), some.lanes.unseen & ~bit_of(head)};
            }
        });
    }

    void hide(PageWork& work, Mask lanes) {
        work.over_cap |= lanes;
        // What is needed must compete again wherever it goes, and has no other bit to say so.
        PageView& view = update_.view().pages[work.at];
        for_each_lane(lanes & update_.inputs.index.pages.linked(view.page), [&](unsigned lane) {
            if (world_.links().is_needed(work.page->slot(lane))) update_.columns(view).linked |= bit_of(lane);
        });
        for (Mask* mask : {&work.passing, &work.wanted, &work.lingering}) *mask &= ~lanes;
        // What exits loses its dead zones, and may then count no more, which lets its components in.
        update_.is_unfinished = update_.is_unfinished || (lanes & view.seen) != 0;
        update_.for_each_pair(work, lanes & work.by_identity, [&](Slot /*slot*/, Pair& pair, unsigned /*lane*/) {
            update_.is_unfinished = update_.is_unfinished || pair.state.seen;
            pair.passes = false;
            pair.next = {};
        });
    }

    void hide_components(PageWork& work) {
        const Page& page = *work.page;
        const Mask components = page.with(Trait::component) & ~page.with(Trait::child);
        for_each_lane(components & (work.passing | work.by_identity), [&](unsigned lane) {
            const Place head = place_of_head(page.slot(lane));
            const PageWork* const above = work_at(head);
            if (above != nullptr && (above->over_cap & bit_of(head)) != 0) hide(work, bit_of(lane));
            // Whether its object counts is not known until the first identity has been swept.
            const Index& index = update_.inputs.index;
            if (!is_limited_by_cap(update_, index.partitions.layout_of(index.pages[page_of(head)]))) return;
            const std::uint32_t at = update_.hold(page_of(head));
            if (update_.view().pages[at].covered == 0) update_.queue(at);
            update_.view().pages[at].covered = 1;
        });
    }

    ViewUpdate& update_;
    const World& world_;
    Vector<Counted>& counted_;
};

/// Queues all pages that a cap has a say in, since any change may change the ranking.
void queue_capped(ViewUpdate& update) {
    update.has_swept_capped = true;
    for (std::uint32_t at = 0; at < update.view().pages.size(); ++at) {
        const Page& page = update.inputs.index.pages[update.view().pages[at].page];
        // Components in lanes of their own come and go with their object's first identity.
        if (page.has_any(set_of(Trait::component))) {
            update.work(at);
        } else if (!is_capped(update, page)) {
            continue;
        }
        update.queue(at);
    }
}

/// Returns whether the view covers too little for a ranking that had to look so far.
bool adjust_reach(View& view, float limit) {
    // So that the covers need not change on each tick.
    constexpr float headroom = 1.5F;
    const float needed = with_slack(limit);
    const bool falls_short = needed > view.cap_reach;
    if (falls_short || 2 * headroom * needed < view.cap_reach) {
        view.cap_reach = headroom * needed;
        view.leeway = 0;
    }
    return falls_short;
}

}  // namespace

void sweep_with_caps(ViewUpdate& update) {
    if (const std::optional<float> limit = rank_crowd(update)) {
        const std::size_t pages = update.view().pages.size();
        sweep_queued(update);
        // A link may have led to another page with objects that count.
        if (update.view().pages.size() == pages) return void(adjust_reach(update.view(), *limit));
    }
    apply_caps(update);
}

void apply_caps(ViewUpdate& update) {
    if (!update.inputs.rulebook.has_caps()) [[likely]]
        return;
    if (!update.has_swept_capped) queue_capped(update);
    do {
        sweep_queued(update);
        if (!adjust_reach(update.view(), Caps{update}.run())) continue;
        cover_pages(update, wake::cover);
        queue_capped(update);
    } while (update.has_queued);
}

}  // namespace purview::detail
