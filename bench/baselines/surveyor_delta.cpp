// Writes a player's delta, from the marks of its old view and its new one.
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <ranges>

#include "bench/baselines/surveyor.hpp"

namespace purview::bench::baseline {

float Surveyor::squared_distance_to(Slot slot) const {
    float least = std::numeric_limits<float>::infinity();
    for (const Slot eye : eyes_) {
        if (world_.space(eye) != world_.space(slot)) continue;
        least = std::min(least, squared_distance(world_.position(slot), world_.position(eye)));
    }
    return least;
}

bool Surveyor::leads(Slot slot, Mark bit, Mark unless) const {
    Slot first = no_slot;
    for (Slot component = world_.object(slot); component != no_slot; component = world_.next_component(component)) {
        if (has(component, unless)) return false;
        if (first == no_slot && has(component, bit)) first = component;
    }
    return first == slot;
}

unsigned Surveyor::tier_of(Slot slot) const {
    const std::vector<Tier>& tiers = world_.rules(slot).source.tiers;
    if (tiers.empty() || has(slot, owned)) return 0;
    const float distance = std::sqrt(squared_distance_to(slot));
    const auto count = static_cast<unsigned>(tiers.size()),
               last = has(slot, seen_before) ? memories_[slot].tier : count;
    unsigned tier = 0;
    while (tier < count && distance > tiers[tier].distance + (last <= tier ? tiers[tier].dead_zone : 0)) ++tier;
    return tier;
}

/// Also gathers the player's memories of the new view.
void Surveyor::write_tiers(Player& player) {
    for (const Slot slot : player.owned) {
        if (has(slot, seen_now)) mark(slot, owned);
    }
    tiers_.clear();
    player.memories.clear();
    for (const Slot slot : view_) {
        const bool stays = has(slot, seen_before);
        const unsigned tier = tier_of(slot);
        if (stays ? tier != memories_[slot].tier : !world_.rules(slot).source.tiers.empty())
            tiers_.emplace_back(world_.rank(slot), tier);
        player.memories.push_back({tier, stays ? memories_[slot].failed : 0});
    }
    std::ranges::sort(tiers_, std::less{}, &std::pair<Rank, unsigned>::first);
    player.delta.tiers.clear();
    for (const auto& [rank, tier] : tiers_) player.delta.tiers.push_back({rank.id, tier});
}

void Surveyor::write_objects(Player& player) {
    exited_.clear();
    entered_.clear();
    for (const Slot slot : view_) {
        if (!has(slot, seen_before) && leads(slot, seen_now, seen_before))
            entered_.push_back(world_.rank(world_.object(slot)));
    }
    for (const Slot slot : player.view) {
        if (!has(slot, seen_now) && leads(slot, seen_before, seen_now))
            exited_.push_back(world_.rank(world_.object(slot)));
    }
    write_ids(player, player.delta.vanished, player.delta.appeared);
}

/// Also clears the marks of both views.
void Surveyor::write_changes(Player& player) {
    Player::Delta& delta = player.delta;
    const bool waking = world_.report_options().waking;
    exited_.clear();
    entered_.clear();
    delta.gained.clear();
    delta.lost.clear();
    for (const Slot slot : view_) {
        if (has(slot, seen_before)) continue;
        entered_.push_back(world_.rank(slot));
        if (waking) delta.gained.push_back(slot);
    }
    for (const Slot slot : player.view) {
        if (!has(slot, seen_now)) {
            exited_.push_back(world_.rank(slot));
            if (waking) delta.lost.push_back(slot);
        }
        marks_[slot] = unmarked;
    }
    for (const Slot slot : view_) marks_[slot] = unmarked;

    delta.despawned =
        player.strangers.size() + static_cast<std::size_t>(std::ranges::count(exited_, Rank::despawned, &Rank::depth));
    write_ids(player, delta.exited, delta.entered);
}

/// From `exited_` and `entered_`.
void Surveyor::write_ids(const Player& player, std::vector<IdentityId>& going, std::vector<IdentityId>& coming) {
    std::ranges::sort(exited_, std::less{});
    std::ranges::sort(entered_, std::less{});
    going = player.strangers;
    coming.clear();
    for (const Rank& rank : exited_ | std::views::reverse) going.push_back(rank.id);
    for (const Rank& rank : entered_) coming.push_back(rank.id);
}

}  // namespace purview::bench::baseline
