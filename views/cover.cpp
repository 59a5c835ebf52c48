// Which pages a view must hold so that nothing can enter unnoticed. The dead zone needs no cover: what is seen is held
// for its bit.
#include <algorithm>
#include <cmath>
#include "views/nearness.hpp"
#include "views/stages.hpp"

namespace purview::detail {
namespace {

/// For the spatial partitions or for the others: what is not found by its distance.
void add_other_covers(ViewUpdate& update, bool spatial) {
    const Partitions& partitions = update.inputs.index.partitions;
    const Viewer& viewer = update.sight.viewer;
    for (const PartitionId id : partitions.everywhere()) {
        if (partitions[id].layout().key.rules.spatial == spatial) update.covers.push_back({CellRange::all(), id});
    }
    if (!partitions.has_other_searches()) return;

    update.spaces.clear();
    for_each_space_of(viewer, [&](SpaceId space) { update.spaces.push_back(space); });
    sort_unique(update.spaces);
    for (const SpaceId space : update.spaces) {
        for (const PartitionId id : partitions.in_space(space)) {
            const Layout& layout = partitions[id].layout();
            if (layout.key.rules.spatial != spatial) continue;
            if (layout.search().breadth == Breadth::own_spaces) update.covers.push_back({CellRange::all(), id});
            if (!layout.search().has_areas()) continue;
            const Lattice& lattice = partitions[id].lattice();
            for_each_area(viewer, space, layout.search(), layout.key.extent.high(), 2 * lattice.cell_size(),
                          [&](const Box& area) { add_cover(update.covers, {lattice.cells_of(area), id}); });
        }
    }
}

/// Makes the spatial pages, or the others, cover just `update.covers`.
void cover_anew(ViewUpdate& update, bool spatial) {
    Vector<PageView>& pages = update.view().pages;
    for (PageView& page : pages) page.covered &= page.spatial ^ (spatial ? 1U : 0U);
    update.mark_untidy();
    update.index_pages();
    const auto cover = [&](PageId page) { pages[update.hold(page)].covered = 1; };
    update.search.for_each_page(update.inputs.index.partitions, update.covers, cover);
    for (const Team* team : spatial ? update.sight.teams() : update.sight.teams().first(0)) {
        for (const Team::Measured& measured : team->pages) cover(measured.page);
    }
}

/// How far from an anchor with that scale a lane can enter.
float entry_range(const ViewUpdate& update, const Layout& layout, float scale) {
    const float range = layout.enter * layout.search().scale_for(scale);
    return is_limited_by_cap(update, layout) ? std::min(range, update.view().cap_reach) : range;
}

/// Whether the player's covers depend on one point alone.
bool sees_from_one_point(const ViewUpdate& update) {
    return only_anchor(update.sight.viewer) != nullptr && !update.inputs.index.partitions.has_other_searches();
}

bool is_within_leeway(const ViewUpdate& update) {
    const View& view = update.view();
    if (!sees_from_one_point(update) || view.covered_scale != update.sight.viewer.range_scale) return false;
    const Vec3 at = view.anchors.first().front().position;
    const Vec3 from = view.covered_from;
    return std::max({std::abs(at.x - from.x), std::abs(at.y - from.y), std::abs(at.z - from.z)}) < view.leeway;
}

void measure_leeway(const ViewUpdate& update) {
    View& view = update.view();
    view.leeway = 0;
    if (!sees_from_one_point(update)) return;
    view.covered_from = view.anchors.first().front().position;
    view.covered_scale = update.sight.viewer.range_scale;
    view.leeway = infinity;
    const Partitions& partitions = update.inputs.index.partitions;
    for (const Cover& cover : view.covers) {
        const Layout& layout = partitions[cover.partition].layout();
        const float range = entry_range(update, layout, view.covered_scale);
        view.leeway = std::min(view.leeway, partitions[cover.partition].lattice().leeway(view.covered_from, range));
    }
}

void cover_spatial(ViewUpdate& update, Reasons reasons) {
    View& view = update.view();
    const Index& index = update.inputs.index;
    const bool may_have_news = (reasons & wake::new_cells) != 0;
    bool must_search = (reasons & wake::cover) != 0;
    const bool is_current = view.covers_version == index.partitions.version();
    if (!must_search && ((reasons & wake::spatial_all) == 0 || (is_current && is_within_leeway(update)))) {
        if (!may_have_news) return;
        if (is_current && !may_have_new_pages(index, view.covers)) return;
    }
    update.covers.clear();
    update.sight.for_each_unmeasured([&](const AnchorsBySpace& source, float scale) {
        add_near_covers(
            index.partitions, source, [&](const Layout& layout) { return entry_range(update, layout, scale); },
            update.covers);
    });
    add_other_covers(update, true);
    view.covers_version = index.partitions.version();
    if (update.covers != view.covers) {
        view.covers = update.covers;
        must_search = true;
    }
    measure_leeway(update);
    if (must_search || (may_have_news && may_have_new_pages(index, view.covers))) cover_anew(update, true);
}

}  // namespace

// A cap ranks by the nearest of all anchors, so each must search alike.
bool is_limited_by_cap(const ViewUpdate& update, const Layout& layout) {
    return layout.key.is_ranked && update.view().cap_reach != infinity && layout.scales.size() == 1 &&
           update.inputs.world.in_force(layout.scales.begin()->first) == update.view().capped_set &&
           layout.search().layers == all_layers && update.sight.viewer.borrowed.empty();
}

void cover_pages(ViewUpdate& update, Reasons reasons) {
    cover_spatial(update, reasons);
    if ((reasons & wake::flat_all) == 0) return;
    update.covers.clear();
    add_other_covers(update, false);
    cover_anew(update, false);
}

}  // namespace purview::detail
