// Identities that are decided one by one.
#include <algorithm>
#include <functional>

#include "parallel/view/decision.hpp"
#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

/// Turns `rules_failed` into `lingering` where that is due, and keeps the count.
Reason apply_linger(Workbench& bench, Slot slot, Reason reason, bool was_seen, Occasion occasion) {
    View& view = bench.view();
    if (reason == Reason::rules_failed && was_seen) {
        const std::uint64_t failed_ticks = view.failed_ticks(slot) + (occasion == Occasion::tick ? 1 : 0);
        if (lingers(bench.machine, slot, failed_ticks)) {
            bench.extras().lingering[slot] = failed_ticks;
            view.pending.push_back(slot);
            return Reason::lingering;
        }
    }
    if (view.extras) view.extras->lingering.erase(slot);
    return reason;
}

/// Returns whether the identity entered or exited.
bool update(Workbench& bench, Slot slot, Occasion occasion) {
    const Machine& machine = bench.machine;
    const Place place = machine.pages.place(slot);
    const Page& page = machine.pages[page_of(place)];
    const Mask bit = bit_of(place);
    const bool kin = (page.kin & bit) != 0;
    const bool was_seen = bench.sees(slot);
    const Slot parent = machine.world.hierarchy().parent(slot);
    const bool parent_hidden = parent != none && !bench.sees_object(parent);
    const Reason first = parent_hidden ? Reason::parent_hidden : decide(machine, bench.viewer, slot, was_seen);
    const Reason reason = apply_linger(bench, slot, first, was_seen, occasion);
    const bool seen = is_seen(reason);
    const bool fixed = reason != Reason::rule_passed && reason != Reason::rules_failed && reason != Reason::no_rule_set;

    Holding* holding = seen || (fixed && !kin) ? &bench.hold(page_of(place)) : bench.find(page_of(place));
    if (holding == nullptr) return false;
    holding->seen = (holding->seen & ~bit) | (seen ? bit : 0);
    holding->fixed = (holding->fixed & ~bit) | (fixed ? bit : 0);
    if ((holding->seen | holding->covered) == 0) bench.mark_untidy(*holding);

    if (seen == was_seen) return false;
    bench.record(slot, place, seen);
    bench.events->has_kin = bench.events->has_kin || kin;
    return true;
}

// Fixing a lane keeps the sweep off it, so that it is decided once.
void nominate_and_fix(Workbench& bench, Slot slot) {
    const Place place = bench.machine.pages.place(slot);
    if (Holding* holding = bench.find(page_of(place))) holding->fixed |= bit_of(place);
    bench.nominate(slot);
}

}  // namespace

void take_pending(Workbench& bench) {
    View& view = bench.view();
    for (const Slot slot : view.pending) {
        if (bench.machine.world.identity(slot).alive()) {
            nominate_and_fix(bench, slot);
        } else if (view.extras) {
            view.extras->lingering.erase(slot);
        }
    }
    view.pending.clear();
    if (view.pending.capacity() > 64) view.pending.shrink_to_fit();
    if (!view.extras) return;
    view.extras->held_back.clear();
    bench.events->strangers.swap(view.extras->strangers);
}

void nominate_fellows(Workbench& bench) {
    const World& world = bench.machine.world;
    for (const Tie& tie : world.groups().players.of(bench.player())) {
        for (const Slot slot : world.groups().identities.sources(tie.target)) {
            if (bench.machine.rulebook[world.identity(slot).rule_set].footprint().by_group)
                nominate_and_fix(bench, slot);
        }
    }
}

// A heap by depth. A child is pushed before any of its depth is popped, so repeats come out together.
void settle(Workbench& bench, Occasion occasion) {
    const Hierarchy& hierarchy = bench.machine.world.hierarchy();
    Vector<Nominee>& heap = bench.nominees;
    std::ranges::make_heap(heap, std::greater{});
    const auto push = [&](Slot slot) {
        bench.nominate(slot);
        std::ranges::push_heap(heap, std::greater{});
    };
    for (Slot previous = none; !heap.empty();) {
        std::ranges::pop_heap(heap, std::greater{});
        const Slot slot = heap.back().slot;
        heap.pop_back();
        if (std::exchange(previous, slot) == slot || !update(bench, slot, occasion)) continue;
        hierarchy.for_each_child(hierarchy.head(slot), [&](Slot child) { hierarchy.for_each_component(child, push); });
    }
}

}  // namespace purview::detail
