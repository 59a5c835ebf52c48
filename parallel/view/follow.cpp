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

void carry_tiers(Workbench& bench, PageId page, Mask lanes) {
    const Pages& pages = bench.machine.pages;
    for_each_lane(lanes, [&](unsigned lane) {
        const Place place = pages.place(pages[page].slot(lane));
        const unsigned tier = bench.tiers.take(place_at(page, lane));
        if (tier != 0 && place != place_at(page, lane)) bench.tiers.at(page_of(place)).set(bit_of(place), tier);
    });
}

inline void carry(Workbench& bench, const Holding& from, Mask lanes) {
    const Pages& pages = bench.machine.pages;
    if (bench.tiers.is_open()) [[unlikely]]
        carry_tiers(bench, from.page, lanes);
    for (; lanes != 0; lanes &= lanes - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(lanes));
        const Slot slot = pages[from.page].slot(lane);
        const Place place = pages.place(slot);
        // A despawned identity keeps its last place.
        if (place != place_at(from.page, lane)) {
            Holding& to = bench.hold(page_of(place));
            to.seen |= (from.seen >> lane & 1) << lane_of(place);
            to.fixed |= (from.fixed >> lane & 1) << lane_of(place);
        } else if ((from.seen & bit_of(lane)) != 0) {
            bench.events->despawned.push_back(slot);
        }
    }
}

}  // namespace

void follow_moves(Workbench& bench, Vector<Holding>& part) {
    const Pages::Reader pages = bench.machine.pages.reader();
    // Which holdings are concerned cannot be predicted, so they are gathered without a branch. By index,
    // because carrying may add holdings.
    grow_to(bench.indices, part.size());
    std::uint32_t* const first = bench.indices.data();
    std::uint32_t* last = first;
    bench.index(part, [&](const Holding& holding, std::uint32_t index) {
        // Any page will do in place of one that did not change, whose header is not worth a cache miss.
        const Mask changed = Mask{0} - Mask{pages.has(holding.page, Change::leaving)};
        const Mask lanes =
            pages[holding.page & static_cast<PageId>(changed)].leaving & (holding.seen | holding.fixed) & changed;
        *last = index;
        last += (lanes | Mask{pages.has(holding.page, Change::unsettled)}) != 0 ? 1 : 0;
    });
    for (const std::uint32_t index : std::span{first, last}) {
        Holding& holding = part[index];
        const Page& page = pages[holding.page];
        if (pages.has(holding.page, Change::unsettled)) {
            nominate_unsettled(bench, holding);
            if (page.occupied == 0) holding.covered = 0;
        }
        const Mask lanes = page.leaving & (holding.seen | holding.fixed);
        const Holding taken = take_lanes(holding, lanes);
        if (holding.covered == 0 && holding.seen == 0) bench.mark_untidy(holding);
        carry(bench, taken, lanes);
    }
}

void take_despawned(Workbench& bench) {
    if (bench.view().extras) bench.events->strangers.swap(bench.view().extras->strangers);
    if (bench.machine.world.despawned().empty()) return;
    const Pages& pages = bench.machine.pages;
    for (Vector<Holding>* part : {&bench.view().near, &bench.view().flat}) {
        for (Holding& holding : *part) {
            if (!pages.has(holding.page, Change::leaving)) continue;
            const Mask lanes = pages[holding.page].vacated() & holding.seen;
            carry(bench, take_lanes(holding, lanes), lanes);
            if (lanes != 0) bench.mark_untidy(holding);
        }
    }
}

}  // namespace purview::detail
