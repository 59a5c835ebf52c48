#include "engine/candidates.hpp"

#include <algorithm>

namespace purview::detail {
namespace {

class CandidateSearch {
public:
    CandidateSearch(const ViewInputs& inputs, const Viewer& viewer, bool only_changed, Vector<Slot>& heads)
        : inputs_{inputs}, index_{inputs.index}, viewer_{viewer}, only_changed_{only_changed}, heads_{heads} {}

    void run(const View& view) {
        const auto add_slot = [&](Slot slot) { add(slot); };
        for (const PageView& page : view.pages) {
            if (may_differ(page.page))
                add_lanes(page.page, page.seen | page.column(&Columns::pinned) | page.column(&Columns::linked));
        }
        if (view.extras) {
            for (const auto& [slot, pair] : view.extras->pairs) add(slot);
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows
        for (std::size_t index = 0, known = heads_.size(); index < known; ++index) add_arrivals(heads_[index]);
        std::ranges::for_each(view.rechecks, add_slot);
        for_each_named(inputs_, viewer_.player, add_slot);
        std::ranges::for_each(index_.overlay.touched().by_name, add_slot);
        for (const PartitionId id : index_.partitions.everywhere()) add_area(index_.partitions[id], whole_world);

        Vector<SpaceId> spaces{heads_.get_allocator()};
        for_each_space_of(viewer_, [&](SpaceId space) { spaces.push_back(space); });
        sort_unique(spaces);
        for (const SpaceId space : spaces) add_space(space);
        if (inputs_.world.links().any()) add_needed();
    }

private:
    [[nodiscard]] bool may_differ(PageId id) const {
        const Page& page = index_.pages[id];
        return !only_changed_ || index_.pages.has(id, change::any) || page.dissolved != 0 ||
               index_.partitions.layout_of(page).key.rules.is_volatile;
    }

    void add(Slot slot) {
        if (inputs_.world.identity(slot).alive()) heads_.push_back(inputs_.world.hierarchy().head(slot));
    }

    /// What arrives on a wearer has its dead zones, which no search covers.
    void add_arrivals(Slot wearer) {
        const World& world = inputs_.world;
        if (!world.routes()[wearer].has(Route::touched)) return;
        world.hierarchy().walk_followers(wearer, [&](Slot head) {
            if (head != wearer && world.identity(head).arriving) add(head);
            return head == wearer || world.identity(head).arriving;
        });
    }

    void add_needed() {
        sort_unique(heads_);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows
        for (std::size_t index = 0, known = heads_.size(); index < known; ++index) {
            inputs_.world.hierarchy().for_each_component(heads_[index], [&](Slot slot) {
                for (const auto& link : inputs_.world.links().of(slot)) add(link.target);
            });
        }
    }

    void add_lanes(PageId id, Mask lanes) {
        const Page& page = index_.pages[id];
        for_each_lane(lanes, [&](unsigned lane) { page.for_each_member(lane, [&](Slot slot) { add(slot); }); });
    }

    void add_area(const Partition& partition, const Box& area) {
        const auto add_pages = [&](std::span<const PageId> ids) {
            for (const PageId id : ids) {
                if (may_differ(id)) add_lanes(id, Overlay::intact(index_.pages[id]) & lanes_in(index_.pages[id], area));
            }
        };
        if (partition.has_cells()) {
            index_.overlay.with_pages(partition, area, add_pages);
        } else {
            for (const GridCell& cell : partition.grid().cells()) add_pages({cell.pages.data(), cell.pages.size()});
        }
    }

    /// Calls `visit(box)` with boxes that hold all that can enter by its position.
    template <class Visit>
    void for_each_box(SpaceId space, const Search& search, float enter, float extent, Visit visit) const {
        if (search.breadth == Breadth::own_spaces) visit(whole_world);
        for_each_area(viewer_, space, search, extent, enter, visit);
        if (!search.near) return;
        viewer_.for_each_scaled_set(space, {}, [&](const AnchorSet& anchors, float scale) {
            anchors.for_each_cluster(enter, search.layers, [&](const Box& box) {
                visit(area_within(box, enter * search.scale_for(scale), search.bounds_y, search.bounds_z));
            });
        });
    }

    void add_space(SpaceId space) {
        // Whatever has strayed far from its cell still has the rules of some partition here.
        Footprint loose = index_.overlay.touched().footprint;
        float extent = index_.overlay.touched().extent;
        for (const PartitionId id : index_.partitions.in_space(space)) {
            const Layout& layout = index_.partitions[id].layout();
            for_each_box(space, layout.search(), layout.enter, layout.key.extent.high(),
                         [&](const Box& area) { add_area(index_.partitions[id], area); });
            loose.add_alternative({.search = layout.search(), .enter = layout.enter});
            extent = std::max(extent, layout.key.extent.high());
        }
        // What needs no cells is among those that are found by name.
        loose.search.breadth = Breadth::nothing;
        for_each_box(space, loose.search, loose.enter, extent, [&](const Box& area) {
            index_.overlay.for_each_loose(space, [&](float /*extent*/) { return area; }, [&](Slot head) { add(head); });
        });
    }

    const ViewInputs& inputs_;
    const Index& index_;
    const Viewer& viewer_;
    bool only_changed_;
    Vector<Slot>& heads_;
};

}  // namespace

void list_candidates(const ViewInputs& inputs, const View& view, const Viewer& viewer, bool only_changed,
                     Vector<Slot>& heads) {
    CandidateSearch{inputs, viewer, only_changed, heads}.run(view);
}

}  // namespace purview::detail
