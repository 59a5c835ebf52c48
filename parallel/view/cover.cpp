// Which pages a view must hold so that nothing can enter unnoticed.
#include <algorithm>

#include "core/sorted_edits.hpp"
#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

void add_cover(Workbench& bench, const Cover& cover) {
    if (bench.covers.empty() || bench.covers.back() != cover) bench.covers.push_back(cover);
}

// The dead zone needs no cover: what is seen is held for its bit.
void add_near_covers(Workbench& bench, ShelfId id, const AnchorSet& anchors) {
    const Machine& machine = bench.machine;
    const Shelf& shelf = machine.shelves[id];
    const Footprint& footprint = machine.rulebook[shelf.key().rule_set].footprint();
    if (!footprint.near) return;
    if (!machine.shelves.serves_its_rules(id)) [[unlikely]] {
        bench.covers.push_back({CellRange::all(), id});
        return;
    }
    const float range = footprint.enter * shelf.key().scale.high() * bench.range_scale();
    anchors.for_each_cluster(2 * shelf.lattice().cell_size(), footprint.layers,
                             [&](const Box& box) { add_cover(bench, {shelf.lattice().cells_near(box, range), id}); });
}

void add_area_covers(Workbench& bench, ShelfId id) {
    const Shelf& shelf = bench.machine.shelves[id];
    const Program& program = bench.machine.rulebook[shelf.key().rule_set];
    if (!program.footprint().has_areas()) return;
    const Targets targets{.space = shelf.key().space, .extent = shelf.key().extent.high()};
    bench.areas.clear();
    program.criterion->list_areas(bench.viewer, targets, 2 * shelf.lattice().cell_size(), bench.areas);
    for (const Box& area : bench.areas) add_cover(bench, {shelf.lattice().cells_of(area), id});
}

void add_area_covers(Workbench& bench) {
    bench.spaces.clear();
    bench.viewer.for_each_vantage([&](const Vantage& vantage) {
        vantage.for_each_space([&](SpaceId space, const AnchorSet& /*anchors*/) { bench.spaces.push_back(space); });
    });
    for (const Shot& shot : bench.viewer.shots) bench.spaces.push_back(shot.frame.space);
    sort_unique(bench.spaces);
    for (const SpaceId space : bench.spaces) {
        for (const ShelfId id : bench.machine.shelves.in_space(space)) add_area_covers(bench, id);
    }
}

void add_wide_covers(Workbench& bench, bool spatial) {
    const Machine& machine = bench.machine;
    for (const RuleSetSlot rule_set : machine.rulebook.wide()) {
        const Program& program = machine.rulebook[rule_set];
        if (program.is_spatial() != spatial || machine.shelves.of_rule_set(rule_set).empty()) continue;
        const auto cover_all = [&](std::span<const ShelfId> shelves) {
            for (const ShelfId id : shelves) {
                if (machine.shelves[id].key().rule_set == rule_set) bench.covers.push_back({CellRange::all(), id});
            }
        };
        const Breadth breadth = program.criterion->breadth(bench.viewer);
        if (breadth == Breadth::all_spaces) cover_all(machine.shelves.of_rule_set(rule_set));
        if (breadth != Breadth::own_spaces) continue;
        bench.viewer.for_each_vantage([&](const Vantage& vantage) {
            vantage.for_each_space(
                [&](SpaceId space, const AnchorSet& /*anchors*/) { cover_all(machine.shelves.in_space(space)); });
        });
    }
}

void list_near_covers(Workbench& bench) {
    bench.covers.clear();
    bench.viewer.for_each_vantage([&](const Vantage& vantage) {
        vantage.for_each_space([&](SpaceId space, const AnchorSet& anchors) {
            for (const ShelfId id : bench.machine.shelves.in_space(space)) add_near_covers(bench, id, anchors);
        });
    });
    if (bench.machine.rulebook.any_footprint().has_areas()) add_area_covers(bench);
    if (!bench.machine.rulebook.wide().empty()) add_wide_covers(bench, true);
}

bool may_have_new_cells(const Workbench& bench) {
    const Machine& machine = bench.machine;
    return std::ranges::any_of(bench.view().covers, [&](const Cover& cover) {
        return machine.new_cells.may_be_in(cover.shelf, cover.cells, machine.shelves.extent_of(cover.shelf));
    });
}

void uncover(Workbench& bench, Vector<Holding>& part) {
    for (Holding& holding : part) holding.covered = 0;
    bench.mark_untidy(part);
}

/// Makes `part` cover just what `bench.covers` lists.
void cover_anew(Workbench& bench, Vector<Holding>& part) {
    uncover(bench, part);
    for (const Cover& cover : bench.covers) {
        bench.cells.clear();
        bench.note_search(cover.shelf, bench.machine.shelves[cover.shelf].search(cover.cells, bench.cells));
        for (const GridCell* cell : bench.cells) {
            for (const PageId page : cell->pages) bench.hold(page).covered = 1;
        }
    }
}

}  // namespace

void cover_near(Workbench& bench, Wake wake) {
    View& view = bench.view();
    const bool new_pages = wake.has(Wake::new_pages) || (wake.has(Wake::new_cells) && may_have_new_cells(bench));
    if (!new_pages && !wake.has(Wake::measure_all | Wake::new_shelves)) return;
    list_near_covers(bench);
    if (!new_pages && bench.covers == view.covers) return;
    view.covers = bench.covers;
    cover_anew(bench, view.near);
}

void cover_flat(Workbench& bench) {
    bench.covers.clear();
    add_wide_covers(bench, false);
    cover_anew(bench, bench.view().flat);
}

void nominate_covered(Workbench& bench) {
    const Machine& machine = bench.machine;
    list_near_covers(bench);
    add_wide_covers(bench, false);
    for (const Cover& cover : bench.covers) {
        machine.shelves[cover.shelf].grid().for_each_in(cover.cells, [&](const GridCell& cell) {
            for (const PageId page : cell.pages) bench.nominate(page, machine.pages[page].occupied);
        });
    }
}

void abandon(Workbench& bench) {
    View& view = bench.view();
    for (Vector<Holding>* part : {&view.near, &view.flat}) {
        for (Holding& holding : *part) holding.seen = holding.fixed = 0;
        uncover(bench, *part);
    }
    view.covers.clear();
    view.pending.clear();
    bench.tiers.open(nullptr, 0);
    view.extras.reset();
}

}  // namespace purview::detail
