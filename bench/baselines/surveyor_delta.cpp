// Writes a player's delta, from the marks of its old view and its new one. Pieces are sorted, and then spelt out.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <ranges>

#include "bench/baselines/surveyor.hpp"

namespace purview::bench::baseline {

float Surveyor::squared_distance_to(Hit seen) const {
    if (seen.squared_distance >= 0) return seen.squared_distance;
    float least = std::numeric_limits<float>::infinity();
    for (const Slot eye : eyes_) {
        if (world_.space(eye) != world_.space(seen.slot)) continue;
        least = std::min(least, squared_distance(world_.position(seen.slot), world_.position(eye)));
    }
    return least;
}

bool Surveyor::leads(Slot slot, Mark bit, Mark unless) const {
    Slot first = no_slot;
    for (Slot component = world_.object(slot); component != no_slot; component = world_.next_component(component)) {
        if (has(world_.head(component), unless)) return false;
        if (first == no_slot && has(world_.head(component), bit)) first = component;
    }
    return first == slot;
}

unsigned Surveyor::tier_of(Hit seen, std::span<const Tier> tiers) const {
    if (tiers.empty() || seen.squared_distance == own) return 0;
    const float distance = std::sqrt(squared_distance_to(seen));
    const auto count = static_cast<unsigned>(tiers.size());
    const unsigned last = has(seen.slot, dead_zone) ? marks_[seen.slot] >> tier_shift : count;
    // The levels are in ascending distance, but a dead zone may reach past the next.
    unsigned tier = count;
    for (unsigned level = count; level-- > 0;)
        tier = distance <= tiers[level].distance + (last <= level ? tiers[level].dead_zone : 0) ? level : tier;
    return tier;
}

void Surveyor::add_events(Slot head, std::vector<Event>& events, unsigned tier) const {
    for (Slot piece = head; piece != no_slot; piece = world_.identity(piece).next_piece)
        events.push_back({world_.identity(piece).rank, piece, tier});
}

/// Also replaces the player's tiers with those of the new view.
void Surveyor::write_tiers(Player& player) {
    retiered_.clear();
    player.tiers.resize(view_.size());
    for (std::size_t nth = 0; nth < view_.size(); ++nth) {
        const Slot slot = view_[nth].slot;
        const std::span<const Tier> tiers = world_.rules(slot).source.tiers;
        const unsigned tier = tier_of(view_[nth], tiers), last = marks_[slot] >> tier_shift;
        if (has(slot, seen_before) ? tier != last : !tiers.empty()) add_events(slot, retiered_, tier);
        player.tiers[nth] = static_cast<std::uint8_t>(tier);
    }
    std::ranges::sort(retiered_, std::less{}, &Event::rank);
    std::vector<TierChange>& changes = player.delta.tiers;
    changes.clear();
    for (const Event& event : retiered_)
        world_.for_piece(event.slot, [&](Slot slot) { changes.push_back({world_.identity(slot).id, event.tier}); });
}

void Surveyor::write_changes(Player& player) {
    Player::Delta& delta = player.delta;
    const bool waking = world_.report_options().waking;
    exited_.clear();
    entered_.clear();
    delta.lost.clear();
    for (const Hit seen : view_) {
        if (has(seen.slot, seen_before)) continue;
        add_events(seen.slot, entered_);
        if (waking) delta.gained.push_back(seen.slot);
    }
    for (const Slot slot : player.view) {
        if (has(slot, seen_now)) continue;
        add_events(slot, exited_);
        if (waking) delta.lost.push_back(slot);
    }

    const auto spell_out = [this](std::vector<Event>& events, std::vector<IdentityId>& ids) {
        std::ranges::sort(events, std::less{}, &Event::rank);
        ids.clear();
        for (const Event& event : events)
            world_.for_piece(event.slot, [&](Slot slot) { ids.push_back(world_.identity(slot).id); });
    };
    spell_out(entered_, delta.entered);
    spell_out(exited_, delta.exited);
    std::reverse(delta.exited.begin(), delta.exited.end());
    delta.exited.insert(delta.exited.begin(), player.strangers.begin(), player.strangers.end());
    delta.despawned = player.strangers.size();
    for (const Event& event : exited_) {
        if (event.rank.depth == Rank::despawned) delta.despawned += world_.identity(event.slot).piece_size;
    }
}

/// From the events that `write_changes` has sorted.
void Surveyor::write_objects(Player& player) const {
    const auto add = [this](const Event& event, Mark bit, Mark unless, std::vector<IdentityId>& ids) {
        if (world_.is_simple(event.slot)) {
            ids.push_back(world_.identity(event.slot).id);
        } else if (leads(event.slot, bit, unless)) {
            ids.push_back(world_.identity(world_.object(event.slot)).id);
        }
    };
    Player::Delta& delta = player.delta;
    delta.appeared.clear();
    delta.vanished = player.strangers;
    for (const Event& event : entered_) add(event, seen_now, seen_before, delta.appeared);
    for (const Event& event : exited_ | std::views::reverse) add(event, seen_before, seen_now, delta.vanished);
}

/// Also clears every mark.
void Surveyor::replace_view(Player& player) {
    for (const std::span<const Slot> slots : {std::span<const Slot>{player.view}, {barred_}, world_.arrivals()}) {
        for (const Slot slot : slots) marks_[slot] = unmarked;
    }
    player.view.resize(view_.size());
    for (std::size_t nth = 0; nth < view_.size(); ++nth) {
        player.view[nth] = view_[nth].slot;
        marks_[view_[nth].slot] = unmarked;
    }
    player.strangers.clear();
}

}  // namespace purview::bench::baseline
