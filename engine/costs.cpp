#include "engine/costs.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace purview::detail {
namespace {

std::uint64_t backlog_of(const Players& players, const View& view) {
    const Index& index = players.inputs.index;
    std::uint64_t count = 0;
    for (const PageView& page : view.pages) count += count_of(page.wanted & ~page.seen);
    if (!view.extras) return count;
    // A pair stands in for its lane's bits, and counts if it is an object's first identity.
    const World& world = players.inputs.world;
    for (const auto& [slot, pair] : view.extras->pairs) {
        if (!world.identity(slot).alive()) continue;
        if (pair.state.wanted && !pair.state.seen && world.hierarchy().head(slot) == slot) ++count;
        const Place place = index.lanes.place_of(slot);
        if (place == none || index.lanes.leader_of(slot) != slot) continue;
        const PageView* const page = view.find(page_of(place), index.pages[page_of(place)].spatial);
        if (page != nullptr && has_lane(page->wanted & ~page->seen, lane_of(place))) --count;
    }
    return count;
}

template <class Entry, class Id>
void keep_costliest(std::vector<Entry>& all, Id Entry::* id, std::size_t count) {
    const auto sum = [](const Entry& entry) { return entry.cost.candidates + entry.cost.events; };
    std::erase_if(all, [&](const Entry& entry) { return sum(entry) == 0; });
    std::ranges::sort(
        all, [&](const Entry& a, const Entry& b) { return sum(a) != sum(b) ? sum(a) > sum(b) : a.*id < b.*id; });
    all.resize(std::min(all.size(), count));
}

}  // namespace

void count_backlogs(const Players& players, Stats& stats) {
    for (const PlayerSlot player : players.views.all()) {
        if (!players.inputs.world.settings(player).limits_entries) continue;
        const std::uint64_t backlog = backlog_of(players, players.views.view(player));
        stats.backlog += backlog;
        stats.players_with_backlog += backlog > 0 ? 1 : 0;
        stats.longest_backlog = std::max(stats.longest_backlog, backlog);
    }
}

void list_costliest(const Players& players, std::span<const PlayerDelta> deltas, std::size_t count, Stats& stats) {
    const World& world = players.inputs.world;
    const Pages& pages = players.inputs.index.pages;
    std::map<PlayerId, Cost> by_player;
    std::map<RuleSetSlot, Cost> by_slot;
    std::vector<std::uint32_t> holders(pages.bound());
    for (const PlayerSlot player : players.views.all()) {
        for (const PageView& held : players.views.view(player).pages) {
            by_player[world.player_ids()[player]].candidates += count_of(pages[held.page].occupied);
            ++holders[held.page];
        }
    }
    for (PageId id{}; id < holders.size(); ++id) {
        if (holders[id] == 0) continue;
        for_each_lane(pages[id].occupied,
                      [&](unsigned lane) { by_slot[pages[id].rule_set_of(lane)].candidates += holders[id]; });
    }
    const auto count_event = [&](IdentityId id) {
        if (const Slot slot = world.identity_ids().find(id); slot != none)
            ++by_slot[world.identity(slot).rule_set].events;
    };
    for (const PlayerDelta& delta : deltas) {
        by_player[delta.player].events += delta.entered.size() + delta.exited.size() + delta.tiers.size();
        std::ranges::for_each(delta.entered, count_event);
        std::ranges::for_each(delta.out_of_sight(), count_event);
        std::ranges::for_each(delta.tiers, count_event, &TierChange::id);
    }

    std::map<std::optional<RuleSetId>, Cost> by_rule_set;
    for (const auto& [slot, cost] : by_slot) {
        Cost& sum = by_rule_set[world.rule_sets().id(world.in_force(slot))];
        sum = {sum.candidates + cost.candidates, sum.events + cost.events};
    }
    for (const auto& [player, cost] : by_player) stats.costliest_players.push_back({player, cost});
    for (const auto& [rule_set, cost] : by_rule_set) stats.costliest_rule_sets.push_back({rule_set, cost});
    keep_costliest(stats.costliest_players, &PlayerCost::player, count);
    keep_costliest(stats.costliest_rule_sets, &RuleSetCost::rule_set, count);
}

}  // namespace purview::detail
