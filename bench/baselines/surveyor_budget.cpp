// Holds back the objects that a player's budget has no room for. An object's first slot bears its `waiting` mark.
// In a world with budgets, no unit spans two objects.
#include <algorithm>

#include "bench/baselines/surveyor.hpp"

namespace purview::bench::baseline {

void Surveyor::apply_budget(const Player& player) {
    applicants_.clear();
    entangled_.clear();
    for (const Hit seen : view_) {
        const bool is_simple = world_.is_simple(seen.slot);
        if (!is_simple) entangled_.push_back(seen.slot);
        if (has(seen.slot, seen_before)) continue;
        if (is_simple) {
            applicants_.push_back(seen);
        } else if (leads(seen.slot, seen_now, seen_before)) {
            applicants_.push_back({world_.object(seen.slot), seen.squared_distance});
        }
    }
    if (applicants_.size() <= *player.budget) return;

    for (const Hit applicant : applicants_) mark(applicant.slot, waiting);
    for (const Slot slot : favoured_) free_with_ancestors(slot);
    for (const Slot slot : player.owned) free_with_ancestors(slot);
    for (const Slot slot : entangled_) {
        if (!has(world_.object(slot), waiting)) free_with_ancestors(slot);
    }
    std::erase_if(applicants_, [this](Hit applicant) { return !has(applicant.slot, waiting); });
    spend(*player.budget);

    for (const Slot slot : entangled_) {
        if (has(world_.object(slot), waiting)) unmark(slot, seen_now);
    }
    for (const Hit applicant : applicants_) unmark(applicant.slot, static_cast<Mark>(waiting | seen_now));
    std::erase_if(view_, [this](Hit seen) { return !has(seen.slot, seen_now); });
}

void Surveyor::free_with_ancestors(Slot slot) {
    if (!has(slot, seen_now)) return;
    for (Slot object = world_.object(slot); object != no_slot; object = world_.parent(object)) unmark(object, waiting);
}

/// Leaves those that still wait in `applicants_`.
void Surveyor::spend(std::uint32_t budget) {
    const auto is_farther = [this](Hit left, Hit right) {
        if (left.squared_distance != right.squared_distance) return left.squared_distance > right.squared_distance;
        return world_.identity(right.slot).id < world_.identity(left.slot).id;
    };
    for (Hit& applicant : applicants_) applicant.squared_distance = squared_distance_to(applicant);
    std::make_heap(applicants_.begin(), applicants_.end(), is_farther);
    deferred_.clear();
    while (budget > 0 && !applicants_.empty()) {
        std::pop_heap(applicants_.begin(), applicants_.end(), is_farther);
        const Hit nearest = applicants_.back();
        applicants_.pop_back();
        const Slot parent = world_.is_simple(nearest.slot) ? no_slot : world_.parent(nearest.slot);
        if (parent != no_slot && has(parent, waiting)) {
            deferred_.push_back(nearest);
            continue;
        }
        unmark(nearest.slot, waiting);
        --budget;
        std::erase_if(deferred_, [&](Hit child) {
            if (world_.parent(child.slot) != nearest.slot) return false;
            applicants_.push_back(child);
            std::push_heap(applicants_.begin(), applicants_.end(), is_farther);
            return true;
        });
    }
    applicants_.insert(applicants_.end(), deferred_.begin(), deferred_.end());
}

}  // namespace purview::bench::baseline
