// Tiers. Each is a distance rule whose "seen" is "had this tier or a better one", so it runs on the same kernels.
#include <array>
#include <memory>

#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

/// Seen lanes that share a rule set and a space.
class SeenLanes {
public:
    explicit SeenLanes(Workbench& bench) : bench_{bench} {}

    [[nodiscard]] bool is_full() const { return count_ == probe_batch; }

    /// `measured` stands for the page in the probe.
    void add(const Holding& holding, Mask lanes, const Page& measured) {
        const PageTiers* const old = bench_.tiers.find(holding.page);
        std::construct_at(rows_.data() + count_,
                          Row{old != nullptr ? *old : PageTiers{.page = holding.page}, {}, lanes});
        probes_[count_++] = {&measured, lanes & ~owned(holding, lanes), 0};
    }

    void run(const Program& program, const Targets& targets) {
        const std::span<Probe> probes{probes_.data(), std::exchange(count_, 0)};
        if (probes.empty()) return;
        for (unsigned tier = 0; tier < program.tiers.size(); ++tier) {
            for (std::size_t i = 0; i < probes.size(); ++i)
                probes[i].seen |= rows_[i].old.lanes_at(tier) & ~rows_[i].old.fresh;
            program.tiers[tier]->strike_passing(bench_.viewer, targets, probes);
            for (std::size_t i = 0; i < probes.size(); ++i) rows_[i].now.raise(probes[i].lanes);
        }
        for (const Row& row : std::span{rows_}.first(probes.size())) store(row, !program.tiers.empty());
    }

private:
    struct Row {
        PageTiers old, now;
        Mask lanes;
    };

    // What the player owns is fixed, so no other lane needs a look.
    [[nodiscard]] Mask owned(const Holding& holding, Mask lanes) const {
        Mask found = 0;
        for_each_lane(lanes & holding.fixed, [&](unsigned lane) {
            const Slot slot = bench_.machine.pages[holding.page].slot(lane);
            if (bench_.machine.world.identity(slot).owner == bench_.player()) found |= bit_of(lane);
        });
        return found;
    }

    void store(const Row& row, bool has_tiers) {
        const Mask changed = row.lanes & (row.now.differing_from(row.old) | (has_tiers ? row.old.fresh : 0));
        if (changed == 0) return;
        const Page& page = bench_.machine.pages[row.old.page];
        PageTiers& stored = bench_.tiers.at(row.old.page);
        stored.copy(changed, row.now);
        stored.fresh &= ~changed;
        bench_.events->has_kin = bench_.events->has_kin || (changed & page.kin) != 0;
        for_each_lane(changed, [&](unsigned lane) {
            prefetch(&bench_.machine.world.identity_ids()[page.slot(lane)]);
            bench_.events->tiers.push_back({page.slot(lane), row.now.of(lane)});
        });
    }

    Workbench& bench_;
    std::size_t count_ = 0;
    std::array<Probe, probe_batch> probes_;
    /// In a union, so that no time goes into filling it beforehand.
    union {
        std::array<Row, probe_batch> rows_;
    };
};

}  // namespace

void update_tiers(Workbench& bench, bool all_pages) {
    const Machine& machine = bench.machine;
    SeenLanes batch{bench};
    const Shelf* shelf = nullptr;
    const auto run = [&] {
        if (shelf != nullptr)
            batch.run(machine.rulebook[shelf->key().rule_set], {.space = shelf->key().space, .whole_pages = true});
    };
    for (const Holding& holding : bench.view().near) {
        if (holding.seen == 0 || !(all_pages || machine.pages.has(holding.page, Change::moved))) continue;
        if (&machine.shelves[holding.shelf] != shelf || batch.is_full()) run();
        shelf = &machine.shelves[holding.shelf];
        batch.add(holding, holding.seen, machine.pages[holding.page]);
    }
    run();

    // Only what has just left a rule set with tiers can have one on a flat page.
    Vector<PageTiers>& entries = bench.extras().tiers;
    for (std::size_t index = 0; index < entries.size(); ++index) {  // NOLINT(modernize-loop-convert)
        const PageId page = entries[index].page;
        if (entries[index].above_0() == 0 || machine.pages[page].spatial) continue;
        batch.add(*bench.find(page), entries[index].above_0(), machine.pages[page]);
        batch.run({}, {});
    }
}

void update_tiers(Workbench& bench, std::span<const Slot> identities) {
    const Machine& machine = bench.machine;
    SeenLanes batch{bench};
    const auto update = [&](Slot slot) {
        if (!bench.sees(slot)) return;
        const Place place = machine.pages.place(slot);
        const Page alone = machine.pages.alone(slot);
        batch.add(*bench.find(page_of(place)), bit_of(place), alone);
        batch.run(machine.rulebook[machine.world.identity(slot).rule_set], {.space = machine.world.traits(slot).space});
    };
    for (const Slot slot : identities) update(slot);
    for (const Slot slot : bench.events->entered) {
        const Place place = machine.pages.place(slot);
        if ((bench.tiers.at(page_of(place)).fresh & bit_of(place)) != 0) update(slot);
    }
}

}  // namespace purview::detail
