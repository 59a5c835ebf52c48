// Which pages a view must hold so that nothing can enter unnoticed.
#include <algorithm>

#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

// The dead zone needs no cover: what is seen is held for its bit.
void list_covers(Workbench& bench) {
    const Machine& machine = bench.machine;
    bench.covers.clear();
    for (const ShelfId id : machine.shelves.searched()) {
        const Shelf& shelf = machine.shelves[id];
        const Reach& reach = machine.rulebook.reach(shelf.rule_set());
        if (shelf.scope() != Scope::near || (shelf.grid().size() == 0 && !machine.shelves.is_current(id))) continue;
        bench.view().anchors.for_each_cluster(2 * shelf.lattice().cell_size(), reach.layers, [&](const Box& box) {
            const Cover cover{shelf.lattice().cells_near(box, reach.enter), id};
            if (bench.covers.empty() || bench.covers.back() != cover) bench.covers.push_back(cover);
        });
    }
}

bool may_have_new_cells(const Workbench& bench) {
    return std::ranges::any_of(bench.view().covers, [&](const Cover& cover) {
        return bench.machine.new_cells.may_be_in(cover.shelf, cover.cells);
    });
}

void uncover(Workbench& bench, Vector<Holding>& part) {
    for (Holding& holding : part) holding.covered = 0;
    bench.mark_untidy(part);
}

void cover(Workbench& bench, const GridCell& cell) {
    for (const PageId page : cell.pages) bench.hold(page).covered = 1;
}

}  // namespace

void cover_near(Workbench& bench, Wake wake) {
    View& view = bench.view();
    const bool new_pages = wake.has(Wake::new_pages) || (wake.has(Wake::new_cells) && may_have_new_cells(bench));
    if (!new_pages && !wake.has(Wake::measure_all)) return;
    list_covers(bench);
    if (!new_pages && bench.covers == view.covers) return;
    view.covers = bench.covers;

    uncover(bench, view.near);
    for (const Cover& next : view.covers) {
        bench.cells.clear();
        bench.tallies[next.shelf] += bench.machine.shelves[next.shelf].search(next.cells, bench.cells);
        for (const GridCell* cell : bench.cells) cover(bench, *cell);
    }
}

void abandon(Workbench& bench) {
    for (Vector<Holding>* part : {&bench.view().near, &bench.view().flat}) {
        for (Holding& holding : *part) holding.seen = holding.fixed = 0;
        uncover(bench, *part);
    }
}

void cover_flat(Workbench& bench) {
    const Shelves& shelves = bench.machine.shelves;
    for (const ShelfId id : shelves.searched()) {
        if (shelves[id].scope() != Scope::everywhere) continue;
        for (const GridCell& cell : shelves[id].grid().cells()) cover(bench, cell);
    }
}

}  // namespace purview::detail
