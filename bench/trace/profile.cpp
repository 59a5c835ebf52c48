#include "bench/trace/profile.hpp"

#include <algorithm>
#include <functional>

namespace purview::bench {

using formats::Naming, formats::Session, formats::check_alive;

namespace {

/// After its equals.
template <class Cost, class Measure>
void rank(std::vector<Cost>& costs, Cost cost, Measure measure) {
    const auto place = std::ranges::upper_bound(costs, std::invoke(measure, cost), std::greater{}, measure);
    costs.insert(place, std::move(cost));
    if (costs.size() > Profile::most_listed) costs.pop_back();
}

constexpr auto events_of = [](const auto& cost) { return cost.events.total(); };

}  // namespace

void Profile::add(const Naming& naming) {
    if (const auto* player = std::get_if<PlayerId>(&naming.subject)) player_names_[player->value] = naming.name;
}

void Profile::add(const Report& report, Session& session) {
    // Many players get the same identities, so each is looked up once.
    std::unordered_map<std::uint64_t, EventCounts> by_identity;
    for (const PlayerDelta& delta : report) {
        EventCounts& events = players_[delta.player];
        events.entered += delta.entered.size();
        events.exited += delta.exited.size();
        events.tiers += delta.tiers.size();
        for (const IdentityId id : delta.entered) ++by_identity[id.value].entered;
        for (const IdentityId id : delta.out_of_sight()) ++by_identity[id.value].exited;
        for (const TierChange& change : delta.tiers) ++by_identity[change.id.value].tiers;
    }
    for (const auto& [id, events] : by_identity) {
        const Result<IdentityInfo> info = session.engine().describe(IdentityId{id});
        check_alive(info.status());
        if (!info.ok()) continue;
        const std::optional<RuleSetId> rule_set = info.value().effective_rule_set;
        RuleSetCost& cost = rule_sets_[rule_set];
        if (rule_set && !cost.name) cost.name = session.name_of(*rule_set);
        cost.events.entered += events.entered;
        cost.events.exited += events.exited;
        cost.events.tiers += events.tiers;
    }
}

void Profile::add_tick(double milliseconds, const Stats& stats) {
    if (++tick_count_ == 1) return;
    rank(ticks_,
         {tick_count_, milliseconds, stats.entered, stats.exited, stats.players_woken, stats.relocated,
          stats.candidates},
         &TickCost::milliseconds);
}

std::vector<PlayerCost> Profile::players() const {
    std::vector<PlayerCost> costs;
    for (const auto& [player, events] : players_) {
        const auto name = player_names_.find(player.value);
        rank(costs, {player, name == player_names_.end() ? "" : name->second, events}, events_of);
    }
    return costs;
}

std::vector<RuleSetCost> Profile::rule_sets() const {
    std::vector<RuleSetCost> costs;
    for (const auto& [id, cost] : rule_sets_) rank(costs, cost, events_of);
    return costs;
}

std::uint64_t Profile::events() const {
    std::uint64_t total = 0;
    for (const auto& [player, events] : players_) total += events.total();
    return total;
}

}  // namespace purview::bench
