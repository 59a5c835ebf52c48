#include "views/teams.hpp"

#include <algorithm>
#include <array>

#include "views/anchors.hpp"
#include "views/batches.hpp"

namespace purview::detail {

Teams::Teams(Pool& pool, const World& world, const Rulebook& rulebook, const Index& index, PlayerViews& views)
    : pool_{pool}, world_{world}, rulebook_{rulebook}, index_{index}, views_{views}, teams_{&pool}, active_{pool} {}

void Teams::note_changed(GroupSlot group) {
    const std::span<const PlayerSlot> members = world_.groups().players.sources(group);
    const std::size_t least_members = world_.groups().anchors.sources(group).empty() ? 2 : 1;
    const bool is_needed = world_.groups().shares_vision(group) && members.size() >= least_members;
    if (is_needed == (find(group) != nullptr)) {
        if (is_needed) teams_[group]->is_stale = true;
        return;
    }
    if (is_needed) {
        if (group >= teams_.size()) teams_.resize(std::size_t{group} + 1);
        teams_[group] = std::make_unique<Team>(pool_);
        active_.add(0, group);
    } else {
        teams_[group].reset();
        active_.remove(group);
    }
    for (const PlayerSlot member : members) views_.wake(member, wake::all_pages);
}

void Teams::note_turned(GroupSlot group) {
    if (find(group) != nullptr) teams_[group]->has_turned = true;
}

void Teams::refresh_anchors(GroupSlot group, bool may_have_moved) {
    constexpr std::size_t few_moves = 8;
    Team& team = *teams_[group];
    if (std::exchange(team.is_stale, false)) {
        Vector<PlacedAnchor> anchors{&pool_};
        world_.groups().for_each_lender(group, [&](PlayerSlot lender) { add_anchors(world_, lender, true, anchors); });
        for (const Slot slot : world_.groups().anchors.sources(group)) anchors.push_back(anchor_at(world_, slot));
        team.has_other_spaces = team.anchors.assign(pool_, anchors) || team.has_other_spaces;
        team.all_moved = true;
    } else if (may_have_moved) {
        prefetch_positions(world_, index_.pages, team.anchors.first());
        team.anchors.update([&](Slot head) { return world_.position(head); },
                            [&](SpaceId space, Vec3 from, Vec3 to) {
                                team.all_moved = team.all_moved || team.moves.size() == few_moves;
                                if (!team.all_moved) team.moves.push_back({space, from, to});
                            });
    }
}

bool Teams::refresh_for(PlayerSlot player) {
    bool has_moved = false;
    world_.groups().for_each_team(player, [&](const auto& membership) {
        if (find(membership.target) == nullptr) return;
        Team& team = *teams_[membership.target];
        // A change of parent moves an anchor too, but it also makes the team stale.
        const std::uint64_t version = index_.moves.version();
        refresh_anchors(membership.target, std::exchange(team.moves_version, version) != version);
        has_moved = has_moved || team.has_moved();
    });
    return has_moved;
}

bool Teams::crosses_cells(const Team::Move& move) const {
    return std::ranges::any_of(index_.partitions.in_space(move.space), [&](PartitionId id) {
        const Partition& partition = index_.partitions[id];
        const auto cells_near = [&](Vec3 point) {
            return partition.lattice().cells_near(box_at(point), partition.layout().stay);
        };
        return partition.layout().search().near && cells_near(move.from) != cells_near(move.to);
    });
}

Reasons Teams::cover(Team& team, Scratch& scratch) const {
    const Partitions& partitions = index_.partitions;
    bool has_other_covers = false;
    if (std::exchange(team.covers_version, partitions.version()) != partitions.version() || team.all_moved ||
        std::ranges::any_of(team.moves, [&](const Team::Move& move) { return crosses_cells(move); })) {
        scratch.covers.clear();
        add_near_covers(
            partitions, team.anchors, [](const Layout& layout) { return layout.stay * layout.search().scale_for(1); },
            scratch.covers);
        has_other_covers = scratch.covers != team.covers;
        if (has_other_covers) team.covers = scratch.covers;
    }
    if (!has_other_covers && !may_have_new_pages(index_, team.covers)) return 0;

    scratch.ids.clear();
    scratch.search.for_each_page(partitions, team.covers, [&](PageId page) { scratch.ids.push_back(page); });
    sort_unique(scratch.ids);
    scratch.pages.clear();
    Reasons reasons = 0;
    auto old = team.pages.begin();
    const auto drop_below = [&](PageId page) {
        for (; old != team.pages.end() && old->page < page; ++old)
            reasons |= old->lanes.stay != 0 ? wake::spatial_all : 0;
    };
    for (const PageId page : scratch.ids) {
        drop_below(page);
        const bool is_new = old == team.pages.end() || old->page != page;
        scratch.pages.push_back(is_new ? Team::Measured{page, true} : *old++);
        if (is_new) reasons |= wake::cover | wake::spatial_all;
    }
    drop_below(none);
    team.pages = scratch.pages;
    return reasons;
}

bool Teams::is_near_a_move(const Team& team, const Page& page) const {
    const Partition& partition = index_.partitions[page.partition];
    const float reach = with_slack(partition.layout().stay);
    return std::ranges::any_of(team.moves, [&](const Team::Move& move) {
        const auto is_near = [&](Vec3 point) {
            return squared_gap(box_at(point), page.box, partition.layout().key.rules.primary_axes) <= reach * reach;
        };
        return move.space == partition.space() && (is_near(move.from) || is_near(move.to));
    });
}

void Teams::measure_batch(const AnchorSet& anchors, std::span<const Page* const> pages, std::span<InRange> results,
                          std::uint64_t& candidates) const {
    const Page& first = *pages.front();
    if (first.mixed) {
        const MixedRange range = index_.partitions.layout_of(first).mixed_range();
        for (std::size_t i = 0; i < pages.size(); ++i)
            results[i] = measure_mixed(rulebook_.kernels(), anchors, *pages[i], range, 1, candidates);
        return;
    }
    const Range& primary = *rulebook_[first.rule_set].primary;
    const SquaredRange range = primary.scaled(first.scale, 1);
    for (std::size_t i = 0; i < pages.size(); ++i) results[i] = primary.measure(anchors, range, *pages[i], candidates);
}

Reasons Teams::measure(Team& team, Scratch& scratch) const {
    const Pages& pages = index_.pages;
    const auto is_due = [&](Team::Measured& each) {
        return std::exchange(each.is_new, false) || team.all_moved || pages.has(each.page, change::any) ||
               (!team.moves.empty() && is_near_a_move(team, pages[each.page]));
    };
    bool changed = false;
    for (std::span<Team::Measured> left = team.pages; !left.empty();) {
        const std::size_t size = std::min(left.size(), probe_batch);
        for (Mask due = mask_of(size, [&](unsigned at) { return is_due(left[at]); }); due != 0;) {
            std::array<const Page*, probe_batch> batch;
            std::size_t count = 0;
            const Mask others = take_batch(
                due, [&](unsigned at) -> const Page& { return pages[left[at].page]; },
                [&](unsigned /*at*/, const Page& page) {
                    page.prefetch_positions();
                    batch[count++] = &page;
                });
            std::array<InRange, probe_batch> results;
            const AnchorSet& anchors = *team.anchors.in(index_.partitions[batch.front()->partition].space());
            measure_batch(anchors, {batch.data(), count}, results, scratch.candidates);
            const InRange* result = results.data();
            for_each_lane(std::exchange(due, others) & ~others, [&](unsigned at) {
                changed = changed || left[at].lanes != *result;
                left[at].lanes = *result++;
            });
        }
        left = left.subspan(size);
    }
    return changed ? wake::spatial_all : 0;
}

void Teams::update(GroupSlot group, bool any_page_changed, Scratch& scratch) {
    Team& team = *teams_[group];
    const std::span<const PlayerSlot> members = world_.groups().players.sources(group);
    refresh_anchors(group, any_page_changed && std::ranges::any_of(members, [&](PlayerSlot member) {
                               return (views_.reasons(member) & wake::anchors_moved) != 0;
                           }));
    if (!any_page_changed && !team.has_moved()) return;

    std::erase_if(team.pages, [&](const Team::Measured& old) { return index_.pages.has(old.page, change::emptied); });
    Reasons reasons = cover(team, scratch);
    reasons |= measure(team, scratch);
    if (team.has_other_spaces) reasons |= wake::all_pages;
    if (team.has_moved() && index_.partitions.has_unsummarised()) reasons |= wake::spatial_all;
    for (const PlayerSlot member : reasons != 0 || team.has_moved() ? members : members.first(0)) {
        // One whose own anchors count for less than they do for the others cannot use the masks.
        const bool measures_itself = team.has_moved() && world_.settings(member).range_scale < 1;
        views_.wake(member, measures_itself ? reasons | wake::spatial_all : reasons);
    }
    team.moves.clear();
    team.all_moved = team.has_turned = team.has_other_spaces = false;
}

}  // namespace purview::detail
