// The memory cap, and giving memory back.
#include <algorithm>
#include <string>

#include "engine/engine_state.hpp"
#include "engine/records.hpp"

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

}  // namespace

std::size_t Engine::State::bytes_held() const {
    return runtime.pool.system()->bytes_held() + ((predecessor ? 2 : 1) * sizeof(State));
}

// A newcomer's first delta is its whole view, which is taken to be like the largest of a few others.
std::size_t Engine::State::room_for_player() const {
    constexpr std::size_t samples = 8, bytes_a_page = 1024;
    if (config.memory_cap == 0) return 0;
    const std::span<const detail::PlayerSlot> all = players.views.all();
    std::size_t most_pages = 0;
    for (std::size_t nth = 0; nth < samples && !all.empty(); ++nth)
        most_pages = std::max(most_pages, players.views.view(all[all.size() * nth / samples]).pages.size());
    return detail::room_for::player + (most_pages * bytes_a_page);
}

bool Engine::State::has_room(std::size_t bytes) const {
    if (config.memory_cap == 0 || bytes == 0) return true;
    // Half of what is free counts, since it may be of the wrong sizes.
    const detail::IdTable<IdentityId>& ids = world.identity_ids();
    const std::size_t vacant =
        ((ids.slot_bound() - ids.slots_taken()) * detail::room_for::vacant_slot) +
        ((index.pages.bound() - index.pages.count()) * (sizeof(detail::Page) + sizeof(detail::PageDetails)));
    const std::size_t spare = (runtime.pool.bytes_free() / 2) + vacant;
    // The pool grows by whole slabs, each up to a quarter larger than the last.
    const std::size_t held = bytes_held();
    std::size_t reachable = std::min(held, config.memory_cap);
    for (std::size_t slab = runtime.pool.next_slab(); slab <= config.memory_cap - reachable; slab += slab / 4)
        reachable += slab;
    // The index and the views grow by themselves as things move, and a tick's scratch memory varies.
    const std::size_t headroom = config.memory_cap / 8;
    return held + promised_bytes + bytes + headroom <= reachable + std::min(spare, SIZE_MAX - reachable);
}

Status Engine::State::over_cap() const {
    return Status{StatusCode::over_memory_cap, "the call and the next tick would not fit into the memory cap of " +
                                                   std::to_string(config.memory_cap) + " bytes, of which " +
                                                   std::to_string(bytes_held()) + " are in use"};
}

// The copy costs what the survivors do, so it waits for a tick on which that is little, or no more than the despawns.
bool Engine::State::is_worth_copying(std::size_t removals) const {
    constexpr std::size_t least_room = 1024, cheap_copy = 4096;
    const std::size_t room = std::size_t{world.identity_ids().slot_bound()} + world.player_ids().slot_bound();
    const std::size_t survivors = world.identity_ids().size() + world.player_ids().size();
    if (room < least_room || 4 * survivors >= room) return false;
    return survivors + world.level().size() <= std::max(cheap_copy, 4 * removals);
}

// Survivors of a mass despawn lie scattered over every array and slab, so they move to a new state through a snapshot.
void Engine::State::compact(std::unique_ptr<State>& state, std::size_t removals) {
    if (!state->is_worth_copying(removals)) return;
    // Under a cap, a copy that does not fit would be tried again on every tick.
    const std::size_t survivors = state->world.identity_ids().size() + state->world.player_ids().size();
    const std::size_t cap = state->config.memory_cap;
    if (cap != 0 && state->bytes_held() + (survivors * detail::room_for::identity / 5) > cap) return;
    std::unique_ptr<State> fresh;
    // The old state is only read, so if memory runs out it serves on.
    static_cast<void>(state->read<Status>([&] {
        const detail::Phases phase{state->config.hooks, Phase::snapshot};
        return detail::refusal_of([&] {
            fresh = state->restore(detail::save_engine(state->players), functions_of(state->world.rule_sets()));
        });
    }));
    if (fresh) replace(state, std::move(fresh));
}

}  // namespace purview
