#include "bench/baselines/surveyor.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>

namespace purview::bench::baseline {

/// `seen_now` marks what is near enough to enter, and `seen_before` what is only near enough to stay.
void Surveyor::scout(Group& team) {
    marks_.resize(world_.slots());
    team.sightings.clear();
    team.anchors.clear();
    for (const Player* lender : team.lenders) std::ranges::copy(lender->anchors, std::back_inserter(team.anchors));
    for (const Rules& rules : world_.rule_sets()) {
        for (const Range& range : rules.ranges) {
            hits_.clear();
            for (const Player::Anchor& anchor : team.anchors) search(range, anchor, range.stay);
            for (const Hit hit : hits_) {
                const Mark nearness = hit.squared_distance <= range.enter ? seen_now : seen_before;
                if (marks_[hit.slot] >= nearness) continue;
                marks_[hit.slot] = nearness;
                team.sightings.push_back({&range, hit});
            }
            for (const Hit hit : hits_) marks_[hit.slot] = unmarked;
        }
    }
}

void Surveyor::survey(Player& player) {
    marks_.resize(world_.slots());
    view_.clear();
    for (const Slot slot : player.view) marks_[slot] = seen_before;
    gather_eyes(player);

    for (const Slot slot : player.whitelisted) admit(slot);
    for (const Slot slot : player.blacklisted) mark(slot, barred);
    for (const Slot slot : player.owned) admit(slot);
    for (const Slot slot : world_.open_roots()) admit(slot);
    admit_by_groups(player);
    admit_by_spaces();
    admit_in_range(player);
    if (world_.needs_memories()) admit_lingering(player);
    if (world_.has_hierarchy()) apply_hierarchy();
    if (player.budget) apply_budget(player);

    if (world_.needs_memories()) write_tiers(player);
    if (world_.report_options().objects) write_objects(player);
    write_changes(player);
    for (const Slot slot : player.blacklisted) marks_[slot] = unmarked;
    player.view = view_;
    player.strangers.clear();
}

void Surveyor::gather_eyes(const Player& player) {
    eyes_.clear();
    for (const Player::Anchor& anchor : player.anchors) eyes_.push_back(anchor.slot);
    for (const Group* group : player.groups) {
        for (const Player::Anchor& anchor : group->anchors) eyes_.push_back(anchor.slot);
    }
}

inline void Surveyor::admit(Slot slot) {
    if ((marks_[slot] & (seen_now | barred)) != 0) return;
    mark(slot, seen_now);
    view_.push_back(slot);
}

inline void Surveyor::admit_if_near(const Player& player, const Range& range, Hit hit) {
    if (marks_[hit.slot] == unmarked && hit.squared_distance > range.enter) return;
    if (range.also != nullptr && !range.also->passes(player.id, world_.rank(hit.slot).id, has(hit.slot, seen_before)))
        return;
    admit(hit.slot);
}

void Surveyor::search(const Range& range, const Player::Anchor& anchor, float limit) {
    if ((range.layers & anchor.layer) == 0) return;
    range.index->search(world_.space(anchor.slot), range.flatten(world_.position(anchor.slot)), limit, hits_);
}

void Surveyor::admit_in_scaled_range(const Player& player, const Range& range) {
    const float enter = Range::greatest_square(range.enter_length * player.range_scale);
    const float stay = Range::greatest_square(range.stay_length * player.range_scale);
    hits_.clear();
    for (const Player::Anchor& anchor : player.anchors) search(range, anchor, stay);
    for (const Hit hit : hits_) {
        if (marks_[hit.slot] != unmarked || hit.squared_distance <= enter) admit_if_near(player, range, {hit.slot, 0});
    }
}

void Surveyor::admit_in_range(const Player& player) {
    bool scouted = false;
    for (const Group* group : player.groups) {
        for (const Group::Sighting& sighting : group->sightings) admit_if_near(player, *sighting.range, sighting.hit);
        scouted = scouted || (group->shares_vision && std::ranges::count(group->lenders, &player) != 0);
    }
    if (scouted) return;
    for (const Rules& rules : world_.rule_sets()) {
        for (const Range& range : rules.ranges) {
            if (player.range_scale != 1) {
                admit_in_scaled_range(player, range);
                continue;
            }
            for (const Player::Anchor& anchor : player.anchors) {
                hits_.clear();
                search(range, anchor, range.stay);
                for (const Hit hit : hits_) admit_if_near(player, range, hit);
            }
        }
    }
}

void Surveyor::admit_by_groups(const Player& player) {
    for (const Group* group : player.groups) {
        for (const Slot slot : group->identities) {
            if (world_.rules(slot).by_group) admit(slot);
        }
    }
}

void Surveyor::admit_by_spaces() {
    for (const Rules& rules : world_.rule_sets()) {
        if (!rules.by_space) continue;
        // Nearly always, all are in one space.
        std::optional<Space> last;
        for (const Slot eye : eyes_) {
            const Space space = world_.space(eye);
            if (std::exchange(last, space) == space || space >= rules.in_space.size()) continue;
            for (const Slot slot : rules.in_space[space]) admit(slot);
        }
    }
}

/// Also spreads the player's memories out by slot.
void Surveyor::admit_lingering(const Player& player) {
    memories_.resize(world_.slots());
    for (std::size_t nth = 0; nth < player.view.size(); ++nth) {
        const Slot slot = player.view[nth];
        Player::Memory& memory = memories_[slot] = player.memories[nth];
        const bool failed = marks_[slot] == seen_before && world_.rank(slot).living_id() && !world_.rules(slot).open;
        memory.failed = failed ? memory.failed + 1 : 0;
        if (failed && memory.failed <= world_.rules(slot).source.linger) admit(slot);
    }
}

void Surveyor::apply_hierarchy() {
    // NOLINTNEXTLINE(modernize-loop-convert): the view grows as it is walked.
    for (std::size_t next = 0; next < view_.size(); ++next) {
        if (!world_.has_open_children(view_[next])) continue;
        for (const Slot child : world_.open_children(view_[next])) admit(child);
    }
    std::erase_if(view_, [&](Slot slot) {
        if (sees_parent(slot)) return false;
        marks_[slot] = static_cast<Mark>(marks_[slot] & seen_before);
        return true;
    });
}

bool Surveyor::sees_parent(Slot slot) const {
    for (Slot object = world_.parent(slot); object != no_slot; object = world_.parent(object)) {
        Slot component = object;
        while (component != no_slot && (marks_[component] & seen_now) == 0)
            component = world_.next_component(component);
        if (component == no_slot) return false;
    }
    return true;
}

}  // namespace purview::bench::baseline
