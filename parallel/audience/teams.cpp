#include "parallel/audience/teams.hpp"

#include "parallel/audience/anchors.hpp"

namespace purview::detail {

void Teams::note_changed(GroupSlot group) {
    if (group >= teams_.size()) teams_.resize(std::size_t{group} + 1);
    if (!world_.groups().shares_vision(group)) {
        teams_[group].reset();
    } else if (teams_[group]) {
        teams_[group]->stale = true;
    } else {
        teams_[group] = std::make_unique<Team>(Team{Vantage{pool_}});
    }
}

void Teams::refresh_all(Workers& workers) {
    constexpr std::size_t nanoseconds_a_team = 1'000;
    workers.split(world_.groups().sharing(), nanoseconds_a_team,
                  [&](std::span<const GroupSlot> some, unsigned /*worker*/) {
                      for (const GroupSlot group : some) refresh(group);
                  });
}

void Teams::refresh_for(PlayerSlot player) {
    for_each_team(world_, player, [&](const Tie& tie) { refresh(tie.target); });
}

void Teams::refresh(GroupSlot group) {
    Team& team = *teams_[group];
    if (std::exchange(team.version, audience_.anchors_version()) == audience_.anchors_version() && !team.stale) return;
    const std::span<const PlayerSlot> members = world_.groups().players.sources(group);
    Wake::Reasons reasons = Wake::measure_all;
    if (std::exchange(team.stale, false)) {
        Vector<PlacedAnchor> anchors{&pool_};
        for_each_lender(world_, group, [&](PlayerSlot lender) { add_own_anchors(world_, pages_, lender, anchors); });
        if (team.anchors.assign(pool_, anchors)) reasons |= Wake::new_spaces;
    } else if (std::ranges::none_of(members, [&](PlayerSlot member) { return audience_.may_have_moved(member); }) ||
               !team.anchors.update([&](Slot slot) { return pages_.position(slot); })) {
        return;
    }
    for (const PlayerSlot member : members) audience_.wake(member, reasons);
}

}  // namespace purview::detail
