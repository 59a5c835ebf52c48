// The decision, for one player and one identity at a time.
#include <algorithm>
#include <functional>

#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

struct Verdict {
    bool seen = false;
    /// See `Holding::fixed`.
    bool fixed = false;
};

bool is_seen(Workbench& bench, Slot slot) {
    const Place place = bench.machine.pages.place(slot);
    const Holding* holding = bench.find(page_of(place));
    return holding != nullptr && (holding->seen & bit_of(place)) != 0;
}

bool is_parent_hidden(Workbench& bench, Slot slot) {
    const Hierarchy& hierarchy = bench.machine.world.hierarchy();
    const Slot parent = hierarchy.parent(slot);
    bool hidden = parent != none;
    hierarchy.for_each_component(parent, [&](Slot above) { hidden = hidden && !is_seen(bench, above); });
    return hidden;
}

// Between ticks a lane may be outside its page's box, or on another rule set's shelf. So this trusts neither.
bool passes_rules(Workbench& bench, Slot slot, bool was_seen) {
    const Machine& machine = bench.machine;
    const Place place = machine.pages.place(slot);
    const Page alone{.octets = machine.pages[page_of(place)].octets, .box = box_at(machine.pages.position(slot))};
    Probe probe{&alone, bit_of(place), was_seen ? bit_of(place) : 0};
    machine.rulebook.criterion(machine.world.identity(slot).rule_set).strike_passing(bench.viewer, {&probe, 1});
    return probe.lanes == 0;
}

Verdict decide(Workbench& bench, Slot slot, bool was_seen) {
    if (is_parent_hidden(bench, slot)) return {.seen = false, .fixed = true};
    const Tie tie = bench.machine.world.ties().between(slot, bench.player());
    if (tie.is(Role::whitelisted)) return {.seen = true, .fixed = true};
    if (tie.is(Role::blacklisted)) return {.seen = false, .fixed = true};
    if (tie.is(Role::owner)) return {.seen = true, .fixed = true};
    return {.seen = passes_rules(bench, slot, was_seen), .fixed = false};
}

/// Returns whether the identity entered or exited.
bool update(Workbench& bench, Slot slot) {
    const Place place = bench.machine.pages.place(slot);
    const Page& page = bench.machine.pages[page_of(place)];
    const Mask bit = bit_of(place);
    const bool kin = (page.kin & bit) != 0;
    const bool was_seen = is_seen(bench, slot);
    const Verdict verdict = decide(bench, slot, was_seen);

    const bool needs_holding = verdict.seen || (verdict.fixed && !kin);
    Holding* holding = needs_holding ? &bench.hold(page_of(place)) : bench.find(page_of(place));
    if (holding == nullptr) return false;
    holding->seen = (holding->seen & ~bit) | (verdict.seen ? bit : 0);
    holding->fixed = (holding->fixed & ~bit) | (verdict.fixed ? bit : 0);
    if ((holding->seen | holding->covered) == 0) bench.mark_untidy(bench.view().part_for(page));

    if (verdict.seen == was_seen) return false;
    bench.record(slot, verdict.seen);
    bench.events.has_kin = bench.events.has_kin || kin;
    return true;
}

}  // namespace

void take_pending(Workbench& bench) {
    Vector<Slot>& pending = bench.view().pending;
    for (const Slot slot : pending) {
        if (!bench.machine.world.identity(slot).alive()) continue;
        const Place place = bench.machine.pages.place(slot);
        if (Holding* holding = bench.find(page_of(place))) holding->fixed |= bit_of(place);
        bench.nominate(slot);
    }
    pending.clear();
    if (pending.capacity() > 64) pending.shrink_to_fit();
}

// A heap by depth. A child is pushed before any of its depth is popped, so repeats come out together.
void settle(Workbench& bench) {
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
        if (std::exchange(previous, slot) == slot || !update(bench, slot)) continue;
        hierarchy.for_each_child(hierarchy.head(slot), [&](Slot child) { hierarchy.for_each_component(child, push); });
    }
}

}  // namespace purview::detail
