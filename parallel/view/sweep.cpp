// The rules, a page at a time.
#include <array>

#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

/// Holdings of one shelf that are put to its rule set together.
class Batch {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled as far as `count_`
public:
    Batch(Workbench& bench, Vector<Holding>& part) : bench_{bench}, part_{part} {}

    void add(Holding& holding) {
        if (holding.shelf != shelf_ || count_ == probe_batch) {
            run();
            shelf_ = holding.shelf;
        }
        const Page& page = bench_.machine.pages[holding.page];
        const Mask lanes = (holding.covered != 0 ? page.occupied : holding.seen) & ~holding.fixed;
        probes_[count_] = {page.octets, &page.box, lanes, holding.seen};
        asked_[count_] = {&holding, lanes};
        count_ += lanes != 0 ? 1 : 0;
    }

    void run() {
        const std::size_t count = std::exchange(count_, 0);
        if (count == 0) return;
        const Shelf& shelf = bench_.machine.shelves[shelf_];
        if (shelf.scope() == Scope::nowhere) return;
        bench_.machine.rulebook.criterion(shelf.rule_set()).strike_passing(bench_.viewer, {probes_.data(), count});

        // Most pages have no flip, but which ones cannot be predicted: gather the others without a branch.
        std::size_t flipped = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Mask flips = asked_[i].lanes & ~(probes_[i].lanes ^ probes_[i].seen);
            asked_[flipped] = {asked_[i].holding, flips};
            flipped += flips != 0 ? 1 : 0;
        }
        for (const Lanes& flips : std::span{asked_}.first(flipped)) flip(*flips.holding, flips.lanes);
    }

private:
    struct Lanes {
        Holding* holding;
        Mask lanes;
    };

    void flip(Holding& holding, Mask lanes) {
        const Page& page = bench_.machine.pages[holding.page];
        for_each_lane(lanes & page.kin, [&](unsigned lane) { bench_.nominate(page.slot(lane)); });
        holding.seen ^= lanes & ~page.kin;
        for_each_lane(lanes & ~page.kin,
                      [&](unsigned lane) { bench_.record(page.slot(lane), (holding.seen >> lane & 1) != 0); });
        if ((holding.seen | holding.covered) == 0) bench_.mark_untidy(part_);
    }

    Workbench& bench_;
    Vector<Holding>& part_;
    ShelfId shelf_ = none;
    std::size_t count_ = 0;
    std::array<Probe, probe_batch> probes_;
    std::array<Lanes, probe_batch> asked_;
};

}  // namespace

void sweep(Workbench& bench, Vector<Holding>& part, bool all_pages) {
    Batch batch{bench, part};
    for (Holding& holding : part) {
        if (all_pages || bench.machine.pages.has(holding.page, Change::moved)) batch.add(holding);
    }
    batch.run();
}

}  // namespace purview::detail
