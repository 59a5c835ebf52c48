// A view's bits follow the identities that left their lanes.
#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

/// Clears the bits of `lanes`, and returns the holding as it was.
Holding take_lanes(Holding& holding, Mask lanes) {
    const Holding taken = holding;
    holding.seen &= ~lanes;
    holding.fixed &= ~lanes;
    return taken;
}

// Fixing a lane keeps the sweep off it, so that it is decided once.
void nominate_unsettled(Workbench& bench, Holding& holding) {
    const Pages& pages = bench.machine.pages;
    const Mask lanes = pages.details(holding.page).unsettled & (holding.seen | holding.fixed);
    holding.fixed |= lanes;
    for_each_lane(lanes, [&](unsigned lane) {
        const Slot slot = pages[holding.page].slot(lane);
        if (bench.machine.world.identity(slot).alive()) bench.nominate(slot);
    });
}

void carry(Workbench& bench, const Holding from, Mask lanes) {
    const Pages& pages = bench.machine.pages;
    for_each_lane(lanes, [&](unsigned lane) {
        const Slot slot = pages[from.page].slot(lane);
        const Place place = pages.place(slot);
        if (place == place_at(from.page, lane)) {
            // It left for nowhere.
            if ((from.seen & bit_of(lane)) != 0) bench.events.despawned.push_back(slot);
            return;
        }
        Holding& to = bench.hold(page_of(place));
        to.seen |= (from.seen >> lane & 1) << lane_of(place);
        to.fixed |= (from.fixed >> lane & 1) << lane_of(place);
    });
}

}  // namespace

void follow_moves(Workbench& bench, Vector<Holding>& part) {
    const Pages& pages = bench.machine.pages;
    // By index, because carrying may add holdings. Those have nothing to follow.
    for (std::size_t index = 0, count = part.size(); index < count; ++index) {
        Holding& holding = part[index];
        if (!pages.has(holding.page, Change::leaving)) continue;
        if (pages.has(holding.page, Change::unsettled)) nominate_unsettled(bench, holding);
        const Page& page = pages[holding.page];
        const Mask lanes = page.leaving & (holding.seen | holding.fixed);
        if (page.occupied == 0) holding.covered = 0;
        if (holding.covered == 0) bench.mark_untidy(part);
        if (lanes != 0) carry(bench, take_lanes(holding, lanes), lanes);
    }
}

void take_despawned(Workbench& bench) {
    const Pages& pages = bench.machine.pages;
    for (Vector<Holding>* part : {&bench.view().near, &bench.view().flat}) {
        for (Holding& holding : *part) {
            if (!pages.has(holding.page, Change::leaving)) continue;
            const Mask lanes = pages[holding.page].vacated() & holding.seen;
            carry(bench, take_lanes(holding, lanes), lanes);
        }
    }
}

}  // namespace purview::detail
