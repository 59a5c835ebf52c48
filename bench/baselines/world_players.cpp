// The changes that are about players: joining, pausing, leaving, groups and lists.
#include <algorithm>
#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "bench/baselines/world.hpp"

namespace purview::bench::baseline {

void World::make(const command::AddPlayer& change) {
    Player& player = players_[change.player];
    player.id = change.player;
    player.present = true;
    player.paused = change.options.paused;
    const std::vector<IdentityId>& seen = change.options.seen;
    player.was_handed_off = !seen.empty();
    for (const IdentityId id : std::set<IdentityId, std::greater<>>{seen.begin(), seen.end()}) {
        const Slot slot = slot_of(id);
        if (slot != no_slot && identities_[slot].id == id && identities_[slot].is_alive()) {
            split(slot);
            ties_[slot].born = 0;
            player.view.push_back(slot);
        } else {
            player.strangers.push_back(id);
        }
    }
    player.tiers.resize(player.view.size());
    if (report_options_.waking) wakefulness_.count(player.view, {});
}

void World::make(const command::SetPaused& change) {
    Player& player = players_.at(change.player);
    player.paused = change.paused;
    if (change.paused) forget_view(player);
}

void World::make(const command::SetBudget& change) {
    players_.at(change.player).budget = change.enters_per_tick;
    if (std::exchange(has_budgets_, true)) return;
    for (Slot slot = 0; slot < slots(); ++slot) {
        if (identities_[slot].is_alive() && identities_[slot].next_piece != no_slot) split(slot);
    }
}

void World::make(const command::SetPlayerRangeScale& change) {
    // A team's search stands in for that of each member, so a member's own must not be shorter.
    if (change.scale < 1) throw Unsupported{"a player's range scale below 1"};
    players_.at(change.player).range_scale = change.scale;
}

void World::make(const command::RemovePlayer& change) {
    Player& player = players_.at(change.player);
    std::vector<Slot> objects = player.owned;
    std::erase_if(objects, [&](Slot slot) { return object(slot) != slot; });
    despawn(objects, &player);
    forget_view(player);
    for (Group* group : player.groups) std::erase(group->lenders, &player);
    std::erase_if(player.entries,
                  [&](const Player::Entry& entry) { return change.options.forget || entry.list == List::white; });
    player = {.entries = std::move(player.entries)};
}

void World::forget_view(Player& player) {
    if (report_options_.waking) wakefulness_.count({}, player.view);
    player.view.clear();
    player.tiers.clear();
    player.lingering.clear();
    player.strangers.clear();
    player.delta = {};
}

void World::make(const command::PlayerJoinGroup& change) {
    make(command::PlayerLeaveGroup{change.group, change.player});
    Player& player = players_.at(change.player);
    Group* const group = player.groups.emplace_back(&groups_[change.group]);
    if (change.options.lends) group->lenders.push_back(&player);
}

void World::make(const command::PlayerLeaveGroup& change) {
    Player& player = players_.at(change.player);
    Group& group = groups_[change.group];
    std::erase(player.groups, &group);
    std::erase(group.lenders, &player);
}

void World::delist(List list, IdentityId id, PlayerId listed, const ListOptions& options) {
    const std::vector<Slot> cleared = options.tree ? tree(object(slot_of(id))) : std::vector{slot_of(id)};
    std::erase_if(players_[listed].entries, [&](const Player::Entry& entry) {
        return entry.list == list && std::ranges::count(cleared, entry.slot) != 0;
    });
}

void World::enlist(List list, IdentityId id, PlayerId listed, const WhitelistOptions& options) {
    Player& player = players_[listed];
    const Slot slot = options.tree ? object(slot_of(id)) : slot_of(id);
    options.tree ? detach(slot) : split(slot);
    player.entries.push_back({slot, list, options.tree, options.ticks});
    if (std::ranges::count(ties_[slot].listers, &player) == 0) ties_[slot].listers.push_back(&player);
}

}  // namespace purview::bench::baseline
