// The changes that are about players: joining, pausing, leaving, groups and lists.
#include <algorithm>
#include <functional>
#include <set>

#include "bench/baselines/world.hpp"

namespace purview::bench::baseline {

void World::make(const AddPlayer& change) {
    Player& player = players_[change.player];
    player.id = change.player;
    player.present = true;
    player.paused = change.options.paused;
    const std::vector<IdentityId>& seen = change.options.seen;
    for (const IdentityId id : std::set<IdentityId, std::greater<>>{seen.begin(), seen.end()}) {
        const Slot slot = slot_of(id);
        if (slot < slots() && ranks_[slot].living_id() == id) {
            player.view.push_back(slot);
        } else {
            player.strangers.push_back(id);
        }
    }
    player.memories.resize(player.view.size());
    if (report_options_.waking) wakefulness_.count(player.view, {});
}

void World::make(const SetPaused& change) {
    Player& player = players_.at(change.player);
    player.paused = change.paused;
    if (change.paused) forget_view(player);
}

void World::make(const SetRangeScale<PlayerId>& change) {
    if (!groups_.empty()) throw Unsupported{"a player's range scale among groups"};
    players_.at(change.subject).range_scale = change.scale;
}

void World::make(const RemovePlayer& change) {
    Player& player = players_.at(change.player);
    std::vector<Slot> objects = player.owned;
    std::erase_if(objects, [&](Slot slot) { return objects_[slot] != slot; });
    despawn(objects);
    forget_view(player);
    for (Group* group : player.groups) std::erase(group->lenders, &player);
    player = {};
}

void World::forget_view(Player& player) {
    if (report_options_.waking) wakefulness_.count({}, player.view);
    player.view.clear();
    player.strangers.clear();
    player.delta = {};
}

void World::make(const SetPlayerGroup& change) {
    Player& player = players_.at(change.player);
    Group& group = groups_[change.group];
    std::erase(player.groups, &group);
    std::erase(group.lenders, &player);
    if (change.joins) player.groups.push_back(&group);
    if (change.joins && change.joins->lends) group.lenders.push_back(&player);
}

void World::make(const SetIdentityGroup& change) {
    const Slot slot = slot_of(change.id);
    Group& group = groups_[change.group];
    if (std::erase(ties_[slot].groups, &group) != 0) std::erase(group.identities, slot);
    if (!change.joins) return;
    ties_[slot].groups.push_back(&group);
    group.identities.push_back(slot);
}

void World::make(const EditList& change) {
    const Slot named = slot_of(change.id);
    if (change.options.tree) {
        for (const Slot slot : tree(objects_[named])) edit_list(slot, change);
    } else {
        edit_list(named, change);
    }
}

void World::edit_list(Slot slot, const EditList& change) {
    Player& player = players_.at(change.player);
    std::vector<Slot>& list = change.list == List::white ? player.whitelisted : player.blacklisted;
    std::erase(list, slot);
    if (change.list == List::white) player.terms.erase(slot);
    if (!change.listed) return;
    list.push_back(slot);
    if (change.options.ticks) player.terms[slot] = *change.options.ticks;
    if (std::ranges::count(ties_[slot].listers, &player) == 0) ties_[slot].listers.push_back(&player);
}

}  // namespace purview::bench::baseline
