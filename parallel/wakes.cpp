#include "parallel/wakes.hpp"

#include <algorithm>

#include "core/listings.hpp"
#include "spatial/area.hpp"
#include "views/move_filter.hpp"

namespace purview::detail {
namespace {

constexpr std::size_t pages_a_link = 4;

/// With so much change, letting every player look is cheaper than finding the few who could sleep.
bool are_many(std::span<const PageId> changed, const Pages& pages) { return 4 * changed.size() > pages.count() + 16; }

void wake_owner(Players& players, Slot slot) {
    const Identity& identity = players.inputs.world.identity(slot);
    if (!identity.alive()) return;
    if (identity.owner != none) players.views.wake(identity.owner, wake::anchors_moved);
    // A team reads its anchors again if any of its members has this reason.
    const Groups& groups = players.inputs.world.groups();
    for (const auto& team : groups.anchors.of(slot)) {
        const std::span<const PlayerSlot> members = groups.players.sources(team.target);
        if (!members.empty()) players.views.wake(members.front(), wake::anchors_moved);
    }
}

/// Each link of the chain from a page to its holders is asked for some pages ahead of the next. `turns_early` is for
/// filling the chain before the first of `next`.
void prefetch_holders(Players& players, std::span<const PageId> next, std::size_t turns_early) {
    const Pages& pages = players.inputs.index.pages;
    const auto with_page = [&](std::size_t links, auto visit) {
        if (const std::size_t at = (links * pages_a_link) - turns_early; at < next.size()) visit(next[at]);
    };
    with_page(3, [&](PageId page) {
        prefetch(&pages[page]);
        prefetch_range(&pages.details(page), sizeof(PageDetails));
    });
    with_page(2, [&](PageId page) { prefetch(pages.details(page).holders.begin()); });
    with_page(1, [&](PageId page) {
        for (const PlayerSlot player : pages.details(page).holders) prefetch(&players.views.lookout(player));
    });
}

void wake_holders_of(Players& players, PageId id, bool all_are_awake) {
    const Index& index = players.inputs.index;
    const Page& page = index.pages[id];
    const bool only_moved = !index.pages.has(id, change::any & ~change::moved);
    if (page.spatial ? all_are_awake : only_moved) return;
    const PageDetails& details = index.pages.details(id);
    const Layout& layout = index.partitions.layout_of(page);
    if (only_moved && layout.key.rules.summarised && !index.pages.has(id, change::untraced)) {
        const MoveFilter filter{details.moved_area, page, layout, players.inputs.rulebook};
        for (const PlayerSlot player : details.holders) {
            if (filter.may_concern(players.views.lookout(player))) players.views.wake(player, wake::spatial_changed);
        }
        return;
    }
    for (const PlayerSlot player : details.holders)
        players.views.wake(player, page.spatial ? wake::spatial_changed : wake::flat_changed);
}

/// Wakes at least those whose covers have the cell.
void wake_around(Players& players, const Partition& partition, const Cell& cell) {
    const Layout& layout = partition.layout();
    const bool whole_space = layout.search().breadth == Breadth::own_spaces;
    const Box box = partition.lattice().surroundings(cell);
    const auto space = static_cast<std::uint32_t>(partition.space().value);
    const float widest =
        whole_space
            ? infinity
            : with_slack(layout.enter * layout.search().scale_for(players.inputs.world.greatest_player_scale()));
    for (PlayerSlot player{}, end = players.inputs.world.player_ids().slot_bound(); player < end; ++player) {
        const Lookout& lookout = players.views.lookout(player);
        const Vec3 at = lookout.position;
        if (std::max(box.low.x - at.x, at.x - box.high.x) > widest && lookout.range_scale != 0) continue;
        const float gap = std::max({box.low.x - at.x, at.x - box.high.x, box.low.y - at.y, at.y - box.high.y,
                                    box.low.z - at.z, at.z - box.high.z});
        const bool is_near =
            whole_space || gap <= with_slack(layout.enter * layout.search().scale_for(lookout.range_scale));
        if (lookout.range_scale == 0 || (is_near && lookout.space == space) || (whole_space && lookout.borrows))
            players.views.wake(player, layout.key.rules.spatial ? wake::new_cells : wake::flat_all);
    }
}

SightReach sight_reach_in(const Partition& partition, const Rulebook& rulebook) {
    SightReach reach;
    for (const auto& [rule_set, scale] : partition.layout().scales) {
        SightReach own = rulebook[rule_set].footprint().sight;
        if (!own.exists()) continue;
        own.range *= scale;
        reach.add(own);
    }
    return reach;
}

}  // namespace

void wake_moved_anchors(Runtime& runtime, Players& players) {
    const Pages& pages = players.inputs.index.pages;
    const std::span<const PageId> moved = pages.list(change::moved, runtime.scratch);
    if (are_many(moved, pages)) {
        players.views.wake_all(wake::anchors_moved);
        return;
    }
    for (const PageId page : moved) {
        const Mask anchors =
            pages.has(page, change::untraced) ? pages[page].with(Trait::anchor) : pages.details(page).moved_anchors;
        for_each_lane(anchors, [&](unsigned lane) {
            pages[page].for_each_member(lane, [&](Slot slot) { wake_owner(players, slot); });
        });
    }
}

void queue_rechecks(Players& players, std::span<const Arrival> built) {
    const World& world = players.inputs.world;
    const Index& index = players.inputs.index;
    for (const Arrival& lane : built) {
        const auto queue = [&](PlayerSlot player) { players.views.queue_recheck(player, lane.leader); };
        const auto queue_holders = [&](Slot slot) {
            if (const Place place = index.lanes.place_of(slot); place != none)
                std::ranges::for_each(index.pages.details(page_of(place)).holders, queue);
        };
        const Event whole{lane.bundle, lane.leader};
        if (lane.names_players) whole.for_each_slot([&](Slot slot) { for_each_named_player(world, slot, queue); });
        if ((lane.traits & set_of(Trait::anchor)) != 0)
            whole.for_each_slot([&](Slot slot) { wake_owner(players, slot); });
        for_each_grouped_player(world, players.inputs.rulebook, lane.leader, queue);
        // What needs it may have qualified all along, while it passed by other rules under a hidden parent.
        if ((lane.traits & set_of(Trait::link)) != 0) {
            for (const Slot source : world.links().sources(lane.leader)) queue_holders(source);
        }
        if ((lane.traits & set_of(Trait::child, Trait::component)) == 0) continue;
        for_each_player_named_above(world, lane.leader, queue);
        if (!index.lanes.is_reached(lane.leader)) continue;
        // A parent whose own lane is new has no place yet, and pins its children when it is decided.
        world.hierarchy().for_each_component(world.hierarchy().parent(world.hierarchy().head(lane.leader)),
                                             queue_holders);
    }
}

void wake_holders(Runtime& runtime, Players& players, std::span<const PageId> changed) {
    const Pages& pages = players.inputs.index.pages;
    const bool all_are_awake = are_many(changed, pages);
    if (all_are_awake) players.views.wake_all(wake::spatial_changed);
    if (all_are_awake && !players.inputs.index.partitions.has_flat()) return;
    runtime.workers.split(changed, all_are_awake ? 3 : 100, [&](std::span<const PageId> some, unsigned /*worker*/) {
        for (std::size_t early = all_are_awake ? 0 : 3 * pages_a_link; early > 0; --early)
            prefetch_holders(players, some, early);
        for (; !some.empty(); some = some.subspan(1)) {
            if (!all_are_awake) prefetch_holders(players, some, 0);
            wake_holders_of(players, some.front(), all_are_awake);
        }
    });
}

void wake_for_sight(Players& players, const Occlusion::Change& change) {
    const Index& index = players.inputs.index;
    const Box& box = change.box;
    // Adding an offset may round an end by so much.
    const float rounding = 1e-6F * std::max({-box.low.x, -box.low.y, -box.low.z, box.high.x, box.high.y, box.high.z});
    Vector<const GridCell*> cells{&players.inputs.rulebook.sightlines().pool};
    for (const PartitionId id : index.partitions.in_space(change.space)) {
        const Partition& partition = index.partitions[id];
        const SightReach reach = sight_reach_in(partition, players.inputs.rulebook);
        if (!reach.exists()) continue;

        // Both ends of such a segment are in the area.
        const auto area_for = [&](float scale) {
            const float range = with_slack((reach.range * std::max(scale, 1.0F)) + reach.offset + rounding);
            return area_within(box, range, reach.bounds_y, reach.bounds_z);
        };
        const Box widest = area_for(players.inputs.world.greatest_player_scale()), unscaled = area_for(1);
        cells.clear();
        partition.search(partition.lattice().cells_of(widest), cells);
        for (const GridCell* cell : cells) {
            for (const PageId page : cell->pages) {
                for (const PlayerSlot player : index.pages.details(page).holders) {
                    const Lookout& lookout = players.views.lookout(player);
                    if (lookout.range_scale == 0 || lookout.borrows ||
                        (lookout.range_scale > 1 ? widest : unscaled).contains(lookout.position))
                        players.views.wake(player, wake::spatial_all);
                }
            }
        }
    }
}

void wake_for_new_pages(Players& players) {
    // Past so many, each player asks `NewCells` instead.
    constexpr std::size_t few = 16;
    const Index& index = players.inputs.index;
    if (index.partitions.ranges_grew()) players.views.wake_all(wake::spatial_all);
    std::size_t searched = 0;
    for (const NewCells::Site& site : index.new_cells.sites()) {
        const Partition& partition = index.partitions[site.partition];
        const Search& search = partition.layout().search();
        if (!search.needs_cells() && search.breadth == Breadth::nothing) continue;
        if (search.has_areas() || search.breadth == Breadth::all_spaces || ++searched > few) {
            players.views.wake_all(partition.layout().key.rules.spatial ? wake::new_cells : wake::flat_all);
        } else if (index.new_cells.sites().size() > few && partition.layout().key.rules.spatial) {
            players.views.wake_all(wake::new_cells);
        } else {
            wake_around(players, partition, site.cell);
        }
    }
}

}  // namespace purview::detail
