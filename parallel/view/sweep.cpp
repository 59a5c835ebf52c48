// The rules, a page at a time.
#include <array>

#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

struct Lanes {
    Holding* holding;
    Mask lanes;
};

void flip(Workbench& bench, Lanes flips, bool may_linger) {
    Holding& holding = *flips.holding;
    const Page& page = bench.machine.pages[holding.page];
    const Mask one_by_one = flips.lanes & (may_linger ? page.kin | holding.seen : page.kin);
    const Mask plain = flips.lanes ^ one_by_one;
    const Mask seen = holding.seen ^= plain;
    if (one_by_one != 0) bench.nominate(holding.page, one_by_one);
    for_each_lane(plain, [&](unsigned lane) {
        bench.record(page.slot(lane), place_at(holding.page, lane), (seen >> lane & 1) != 0);
    });
    if (seen == 0 && holding.covered == 0) bench.mark_untidy(holding);
}

/// Puts the holdings from `next` that share a shelf to its rule set, a batch at most. Returns where it stopped.
template <bool AllPages>
Holding* sweep_batch(Workbench& bench, Vector<Holding>& part, Holding* next) {
    const Machine& machine = bench.machine;
    const Pages::Reader pages = machine.pages.reader();
    Holding* const end = next + std::min<std::ptrdiff_t>(part.data() + part.size() - next, probe_batch);
    const ShelfId shelf = next->shelf;

    std::array<Probe, probe_batch> probes;
    std::array<Lanes, probe_batch> asked;
    std::size_t count = 0;
    for (; next != end && next->shelf == shelf; ++next) {
        if (!AllPages && !pages.has(next->page, Change::moved)) continue;
        const Page& page = pages[next->page];
        const Mask lanes = page.occupied & ~next->fixed & (next->seen | (Mask{0} - next->covered));
        probes[count] = {&page, lanes, next->seen};
        asked[count++] = {next, lanes};
    }
    if (count == 0 || shelf <= Shelves::closed) return next;
    const ShelfKey& key = machine.shelves[shelf].key();
    const Program& program = machine.rulebook[key.rule_set];
    const Targets targets{key.space, key.scale.low(), key.scale.high(), bench.range_scale(), true, key.extent.high()};
    program.criterion->strike_passing(bench.viewer, targets, {probes.data(), count});

    // Most pages have no flip, but which ones cannot be predicted: gather the others without a branch.
    Lanes* flipped = asked.data();
    for (std::size_t i = 0; i < count; ++i) {
        *flipped = {asked[i].holding, asked[i].lanes & ~(probes[i].lanes ^ probes[i].seen)};
        flipped += flipped->lanes != 0 ? 1 : 0;
    }
    for (const Lanes flips : std::span{asked.data(), flipped}) flip(bench, flips, program.linger > 0);
    return next;
}

}  // namespace

void sweep(Workbench& bench, Vector<Holding>& part, bool all_pages) {
    for (Holding* next = part.data(); next != part.data() + part.size();) {
        next = all_pages ? sweep_batch<true>(bench, part, next) : sweep_batch<false>(bench, part, next);
    }
}

}  // namespace purview::detail
