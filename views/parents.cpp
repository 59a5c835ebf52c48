// Nothing is seen whose parent is not. Parents lie on other pages, so this goes lane by lane, by depth.
//
// While no parent changes, only the children that newly pass are looked at. A parent that does change costs the
// children in the view, and not all that it has.
#include <algorithm>

#include "views/stages.hpp"

namespace purview::detail {
namespace {

bool is_wanted(ViewUpdate& update, Slot head) {
    return update.inputs.world.hierarchy().any_component(head, [&](Slot slot) { return update.next_of(slot).wanted; });
}

/// Siblings tend to come together.
class ParentCache {
public:
    explicit ParentCache(ViewUpdate& update) : update_{update} {}

    bool wants(Slot head) {
        if (std::exchange(last_, head) != head) is_wanted_ = is_wanted(update_, head);
        return is_wanted_;
    }

private:
    ViewUpdate& update_;
    Slot last_ = none;
    bool is_wanted_ = false;
};

void pin_children(ViewUpdate& update, Slot head) {
    const Lanes& lanes = update.inputs.index.lanes;
    for (const Slot child : lanes.reached_from(head)) {
        const Place place = lanes.place_of(child);
        const std::uint32_t at = update.hold(page_of(place));
        Mask& pinned = update.columns(update.view().pages[at]).pinned;
        if ((std::exchange(pinned, pinned | bit_of(place)) & bit_of(place)) == 0) update.queue(at);
    }
}

/// Sweeps the children that are found from the parents that newly pass, and theirs in turn.
void sweep_reached(ViewUpdate& update) {
    const Hierarchy& hierarchy = update.inputs.world.hierarchy();
    do {
        if (update.has_queued) {
            sweep_queued(update);
            apply_caps(update);
        }
        for (PageWork& work : update.works) {
            const Mask fresh = (work.passing & ~update.view().pages[work.at].wanted) | work.by_identity;
            const Mask parents = fresh & work.page->with(Trait::parent) & ~work.pinned_from;
            work.pinned_from |= parents;
            for_each_lane(parents, [&](unsigned lane) {
                if (has_lane(work.page->with(Trait::component), lane))
                    pin_children(update, hierarchy.head(work.page->slot(lane)));
                work.page->for_each_head(lane, [&](Slot head) { pin_children(update, head); });
            });
        }
    } while (update.has_queued);
}

/// A step at a time for all, so that the cache misses overlap. Parents come first.
void look_up_parents(ViewUpdate& update) {
    const World& world = update.inputs.world;
    const Hierarchy& hierarchy = world.hierarchy();
    Vector<Dependent>& dependents = update.dependents;
    for (const Dependent& child : dependents) hierarchy.prefetch_family(child.head);
    for (Dependent& child : dependents) {
        child.depth = hierarchy.depth(child.head);
        child.parent = hierarchy.parent(child.head);
        world.routes().prefetch(child.parent);
    }
    if (!std::ranges::is_sorted(dependents, {}, &Dependent::depth))
        std::ranges::sort(dependents, {}, &Dependent::depth);
}

/// For the children that newly pass, or with `all` for each one that does.
void check_children(ViewUpdate& update, bool all) {
    const Hierarchy& hierarchy = update.inputs.world.hierarchy();
    update.dependents.clear();
    for (std::uint32_t index = 0; index < update.works.size(); ++index) {
        PageWork& work = update.works[index];
        work.wanted = work.passing;
        const Mask lanes =
            work.passing & work.page->with(Trait::child) & ~(update.view().pages[work.at].wanted & mask_if(!all));
        for_each_lane(lanes, [&](unsigned lane) {
            const Slot leader = work.page->slot(lane);
            const Slot head = has_lane(work.page->with(Trait::component), lane) ? hierarchy.head(leader) : leader;
            hierarchy.prefetch_family_index(head);
            update.dependents.push_back({.head = head, .work = index, .lane = lane});
        });
        update.for_each_pair(work, work.by_identity, [&](Slot slot, Pair& pair, unsigned /*lane*/) {
            pair.next.seen = pair.next.wanted = pair.passes;
            if (const Slot head = hierarchy.head(slot); pair.passes && hierarchy.depth(head) > 0)
                update.dependents.push_back({.head = head, .pair = &pair});
        });
    }
    look_up_parents(update);

    ParentCache parents{update};
    for (const Dependent& child : update.dependents) {
        if (parents.wants(child.parent)) continue;
        if (child.pair != nullptr) {
            child.pair->next.seen = child.pair->next.wanted = false;
        } else {
            update.works[child.work].wanted &= ~bit_of(child.lane);
        }
    }
}

bool may_parents_differ(const ViewUpdate& update) {
    return update.lost_a_parent || std::ranges::any_of(update.works, [&](const PageWork& work) {
               const Mask changed = (work.wanted ^ update.view().pages[work.at].wanted) | work.by_identity;
               return (changed & work.page->with(Trait::parent)) != 0;
           });
}

void unpin_orphans(ViewUpdate& update) {
    const Hierarchy& hierarchy = update.inputs.world.hierarchy();
    ParentCache parents{update};
    for (const PageWork& work : update.works) {
        const PageView& page = update.view().pages[work.at];
        for_each_lane(page.column(&Columns::pinned) & work.page->with(Trait::child) & ~work.wanted, [&](unsigned lane) {
            // One that is found by a group may qualify for its links without its parent.
            const bool is_found_by_name =
                update.inputs.rulebook[work.page->rule_set_of(lane)].rule_class.search.by_named_group;
            if (is_found_by_name && has_lane(update.inputs.index.pages.linked(page.page), lane)) return;
            if (parents.wants(hierarchy.parent(hierarchy.head(work.page->slot(lane))))) return;
            page.columns->pinned &= ~bit_of(lane);
            update.mark_untidy();
        });
    }
}

}  // namespace

void apply_parents(ViewUpdate& update) {
    const auto has_family = [](const PageWork& work) {
        return work.page->has_any(set_of(Trait::child, Trait::parent)) || work.by_identity != 0;
    };
    if (!update.lost_a_parent && std::ranges::none_of(update.works, has_family)) [[likely]]
        return;

    sweep_reached(update);
    check_children(update, false);
    if (may_parents_differ(update)) {
        for (std::uint32_t at = 0; at < update.view().pages.size(); ++at) {
            const PageView& page = update.view().pages[at];
            const bool has_children = update.inputs.index.pages[page.page].has_any(set_of(Trait::child));
            if (page.work == 0 && (has_children || page.column(&Columns::split) != 0)) update.queue(at);
        }
        sweep_reached(update);
        check_children(update, true);
    }
    unpin_orphans(update);
}

}  // namespace purview::detail
