// Giving memory back. Survivors of a mass despawn lie scattered over every array and slab, so they move to a new state
// through a snapshot.
#include <algorithm>

#include "engine/engine_state.hpp"
#include "engine/records.hpp"
#include "parallel/stopwatch.hpp"

namespace purview {
namespace {

/// In the order in which they are written.
template <class Kind>
void list_rules(std::span<const Rule> rules, std::vector<const Kind*>& found) {  // NOLINT(misc-no-recursion)
    for (const Rule& rule : rules) {
        list_rules(detail::parts_of(rule), found);
        if (const Kind* const one = rule.as<Kind>()) found.push_back(one);
    }
}

/// Gives a new state the functions of an old one.
LoadOptions functions_of(const detail::RuleSets& rule_sets) {
    const auto custom_rule = [&](RuleSetId id, unsigned nth) {
        std::vector<const CustomRule*> found;
        list_rules(rule_sets[rule_sets.find(id)].rules, found);
        return found.at(nth)->passes;
    };
    const auto raycast = [&](RuleSetId id, unsigned nth) {
        std::vector<const SightRule*> found;
        list_rules(rule_sets[rule_sets.find(id)].rules, found);
        std::erase_if(found, [](const SightRule* rule) { return !rule->raycast.cast; });
        return found.at(nth)->raycast;
    };
    return {custom_rule, raycast};
}

std::size_t slots_of(const detail::World& world) {
    return std::size_t{world.identity_ids().slot_bound()} + world.player_ids().slot_bound();
}

std::size_t survivors_of(const detail::World& world) { return world.identity_ids().size() + world.player_ids().size(); }

bool is_mostly_vacant(const detail::World& world) {
    constexpr std::size_t least_slots = 1024;
    return slots_of(world) >= least_slots && 4 * survivors_of(world) < slots_of(world);
}

}  // namespace

// The copy has its first tick beside the old state. A survivor is taken to need what the average slot did.
bool Engine::State::has_room_for_copy() const {
    if (config.memory_cap == 0) return true;
    const std::size_t average = bytes_held() / slots_of(world);
    const std::size_t copy = survivors_of(world) * (average + (2 * detail::room_for::busy_identity));
    return bytes_held() + copy + room_for_tick() <= config.memory_cap;
}

// A copy is a pause, so it waits for a tick on which it costs little, or no more than the despawns. Costs are counted
// in survivors.
void Engine::State::compact(std::unique_ptr<State>& state, std::size_t removals) {
    constexpr std::size_t cheap_copy = 4096, pairs_a_survivor = 16, cost_a_tick = 32, longest_wait = 256;
    if (state->ticks_until_compaction > 0 && --state->ticks_until_compaction > 0) return;
    const std::size_t most_cost = std::max(cheap_copy, 4 * removals);
    std::size_t cost = survivors_of(state->world) + state->world.level().size();
    if (!is_mostly_vacant(state->world) || cost > most_cost || !state->has_room_for_copy()) return;

    detail::Stopwatch stopwatch;
    cost += state->sample_views().pairs / pairs_a_survivor;
    std::unique_ptr<State> fresh = cost <= most_cost ? state->copy() : nullptr;
    const std::size_t wait = fresh ? std::min(cost / cost_a_tick, longest_wait) : longest_wait;
    if (fresh) replace(state, std::move(fresh));
    state->ticks_until_compaction = wait;
    state->ticker.add_publish_time(stopwatch.lap());
}

// This state is only read, so if memory runs out it serves on.
std::unique_ptr<Engine::State> Engine::State::copy() {
    std::unique_ptr<State> fresh;
    static_cast<void>(read<Status>([&] {
        const detail::Phases phase{config.hooks, Phase::snapshot};
        return detail::refusal_of(
            [&] { fresh = restore(detail::save_engine(players), functions_of(world.rule_sets())); });
    }));
    return fresh;
}

}  // namespace purview
