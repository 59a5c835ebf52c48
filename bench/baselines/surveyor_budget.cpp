// Holds back the objects that a player's budget has no room for. An object's first slot bears its `waiting` mark.
#include <algorithm>

#include "bench/baselines/surveyor.hpp"

namespace purview::bench::baseline {

void Surveyor::apply_budget(const Player& player) {
    applicants_.clear();
    for (const Slot slot : view_) {
        if (!has(slot, seen_before) && leads(slot, seen_now, seen_before))
            applicants_.push_back({.object = world_.object(slot)});
    }
    if (applicants_.size() <= *player.budget) return;

    for (const Applicant& applicant : applicants_) mark(applicant.object, waiting);
    for (const Slot slot : player.whitelisted) free_with_ancestors(slot);
    for (const Slot slot : player.owned) free_with_ancestors(slot);
    for (const Slot slot : view_) {
        if (!has(world_.object(slot), waiting)) free_with_ancestors(slot);
    }
    std::erase_if(applicants_, [this](const Applicant& applicant) { return !has(applicant.object, waiting); });
    spend(*player.budget);

    std::erase_if(view_, [this](Slot slot) {
        if (has(world_.object(slot), waiting)) unmark(slot, seen_now);
        return !has(slot, seen_now);
    });
    for (const Applicant& applicant : applicants_) unmark(applicant.object, waiting);
}

void Surveyor::free_with_ancestors(Slot slot) {
    if (!has(slot, seen_now)) return;
    for (Slot object = world_.object(slot); object != no_slot; object = world_.parent(object)) unmark(object, waiting);
}

/// Leaves those that still wait in `applicants_`.
void Surveyor::spend(std::uint32_t budget) {
    for (Applicant& one : applicants_) one = {squared_distance_to(one.object), world_.rank(one.object).id, one.object};
    std::make_heap(applicants_.begin(), applicants_.end());
    deferred_.clear();
    while (budget > 0 && !applicants_.empty()) {
        std::pop_heap(applicants_.begin(), applicants_.end());
        const Applicant nearest = applicants_.back();
        applicants_.pop_back();
        if (const Slot parent = world_.parent(nearest.object); parent != no_slot && has(parent, waiting)) {
            deferred_.push_back(nearest);
            continue;
        }
        unmark(nearest.object, waiting);
        --budget;
        std::erase_if(deferred_, [&](const Applicant& child) {
            if (world_.parent(child.object) != nearest.object) return false;
            applicants_.push_back(child);
            std::push_heap(applicants_.begin(), applicants_.end());
            return true;
        });
    }
    applicants_.insert(applicants_.end(), deferred_.begin(), deferred_.end());
}

}  // namespace purview::bench::baseline
