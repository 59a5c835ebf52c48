// Whitelists and riders, which come first and so beat the blacklists.
#include <algorithm>

#include "bench/baselines/surveyor.hpp"

namespace purview::bench::baseline {

void Surveyor::apply_lists(const Player& player) {
    favoured_.clear();
    barred_.clear();
    for (const Player::Entry& entry : player.entries) {
        if (entry.list != List::white) continue;
        entry.tree ? favour_parts(player, entry.slot, entry.slot) : favour(player, entry.slot);
    }
    for (const Slot rider : player.riders) {
        for (Slot above = world_.parent(rider); above != no_slot; above = world_.parent(above)) {
            for (Slot slot = above; slot != no_slot; slot = world_.next_component(slot)) {
                if (world_.is_part_of(slot, above)) favour(player, slot);
            }
        }
    }
    for (const Player::Entry& entry : player.entries) {
        if (entry.list == List::black) entry.tree ? bar_tree(entry.slot) : bar(entry.slot);
    }
}

void Surveyor::favour(const Player& player, Slot slot) {
    if (world_.head(slot) != slot) return;
    favoured_.push_back(slot);
    admit(slot, world_.owner(slot) == &player ? own : unmeasured);
}

/// Below the host, a blacklist stops it.
void Surveyor::favour_parts(const Player& player, Slot object, Slot host) {
    const auto is_stopped = [&](Slot slot, bool tree) {
        return object != host && std::ranges::any_of(player.entries, [&](const Player::Entry& entry) {
                   return entry.slot == slot && entry.list == List::black && entry.tree == tree;
               });
    };
    if (is_stopped(object, true)) return;
    for (Slot slot = object; slot != no_slot; slot = world_.next_component(slot)) {
        if (world_.is_part_of(slot, host) && !is_stopped(slot, false)) favour(player, slot);
    }
    for (const Slot child : world_.children(object)) favour_parts(player, child, host);
}

void Surveyor::bar(Slot slot) {
    mark(slot, barred);
    barred_.push_back(slot);
}

void Surveyor::bar_tree(Slot object) {
    for (Slot slot = object; slot != no_slot; slot = world_.next_component(slot)) bar(slot);
    for (const Slot child : world_.children(object)) bar_tree(child);
}

}  // namespace purview::bench::baseline
