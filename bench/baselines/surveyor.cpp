#include "bench/baselines/surveyor.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <utility>

namespace purview::bench::baseline {

/// `seen_now` marks what is near enough to enter, and `seen_before` what is only near enough to stay.
void Surveyor::scout(Group& team) {
    marks_.resize(world_.slots());
    team.anchors.clear();
    for (const Player* lender : team.lenders) std::ranges::copy(lender->anchors, std::back_inserter(team.anchors));
    team.sightings.resize(world_.ranges().size());
    for (const Range* range : world_.ranges()) {
        hits_.clear();
        for (const Player::Anchor& anchor : team.anchors) search(*range, anchor, range->stay);
        std::vector<Hit>& sightings = team.sightings[range->number];
        sightings.clear();
        for (const Hit hit : hits_) {
            const Mark nearness = hit.squared_distance <= range->enter ? seen_now : seen_before;
            if (marks_[hit.slot] >= nearness) continue;
            marks_[hit.slot] = nearness;
            sightings.push_back(hit);
        }
        for (const Hit hit : sightings) marks_[hit.slot] = unmarked;
    }
}

void Surveyor::survey(Player& player) {
    marks_.resize(world_.slots());
    view_.clear();
    mark_last_view(player);
    gather_eyes(player);

    apply_lists(player);
    for (const Slot slot : player.owned) admit(slot, own);
    admit_in_range(player);
    admit_without_range(player);
    if (world_.has_linger()) admit_lingering(player);
    if (world_.has_hierarchy()) apply_hierarchy();
    if (player.budget) apply_budget(player);

    if (world_.has_tiers()) write_tiers(player);
    write_changes(player);
    if (world_.report_options().objects) write_objects(player);
    replace_view(player);
}

void Surveyor::mark_last_view(Player& player) {
    if (world_.has_tiers()) {
        for (std::size_t nth = 0; nth < player.view.size(); ++nth)
            marks_[player.view[nth]] = static_cast<Mark>(seen_before | dead_zone | player.tiers[nth] << tier_shift);
    } else {
        for (const Slot slot : player.view) marks_[slot] = static_cast<Mark>(seen_before | dead_zone);
    }

    player.delta.gained.clear();
    const bool holds_units = !std::exchange(player.was_handed_off, false);
    for (const auto [head, member] : world_.splits()) {
        if (!holds_units || !has(head, seen_before)) continue;
        marks_[member] = marks_[head];
        player.view.push_back(member);
        if (world_.report_options().waking) player.delta.gained.push_back(member);
        const auto lingering = std::ranges::find(player.lingering, head, &Player::Lingering::slot);
        if (lingering != player.lingering.end()) player.lingering.push_back({member, lingering->ticks});
    }

    for (const Slot slot : world_.arrivals()) {
        Slot seen = slot;
        while (seen != no_slot && !has(seen, seen_before)) seen = world_.goes_by(seen);
        if (seen != no_slot) mark(slot, marks_[seen] & ~unsigned{seen_before});
    }
}

void Surveyor::gather_eyes(const Player& player) {
    eyes_.clear();
    for (const Player::Anchor& anchor : player.anchors) eyes_.push_back(anchor.slot);
    for (const Group* group : player.groups) {
        for (const Player::Anchor& anchor : group->anchors) {
            if (world_.owner(anchor.slot) != &player) eyes_.push_back(anchor.slot);
        }
    }
}

void Surveyor::admit(Slot slot, float squared_distance) {
    if (has(slot, seen_now | barred)) return;
    mark(slot, seen_now);
    view_.push_back({slot, squared_distance});
}

void Surveyor::search(const Range& range, const Player::Anchor& anchor, float limit) {
    if ((range.layers & anchor.layer) == 0) return;
    range.index->search(world_.space(anchor.slot), range.flatten(world_.position(anchor.slot)), limit, hits_);
}

/// The hits are all near enough to stay.
void Surveyor::admit_hits(const Player& player, const Range& range, std::span<const Hit> hits, float enter) {
    const bool is_nearest = eyes_.size() == 1 && range.axes == Axes::xyz;
    if (range.also != nullptr) {
        for (const auto [slot, squared] : hits) {
            if (has(slot, seen_now | barred) || (squared > enter && !has(slot, dead_zone))) continue;
            if (range.also->passes(player.id, world_.identity(slot).id, has(slot, dead_zone))) admit(slot);
        }
        return;
    }
    // Without a branch, since no predictor can guess which hits lie in the dead zone.
    const std::size_t before = view_.size();
    view_.resize(before + hits.size());
    Hit* next = view_.data() + before;
    Mark* const marks = marks_.data();
    for (const auto [slot, squared] : hits) {
        const unsigned old = marks[slot] | (squared <= enter ? dead_zone : unmarked);
        const unsigned admitted = (old & (seen_now | barred | dead_zone)) == dead_zone ? 1 : 0;
        marks[slot] = static_cast<Mark>(marks[slot] | admitted * seen_now);
        *next = {slot, is_nearest ? squared : unmeasured};
        next += admitted;
    }
    view_.resize(next - view_.data());
}

void Surveyor::admit_in_range(const Player& player) {
    bool was_scouted_for = false;
    for (const Group* group : player.groups) {
        if (!group->shares_vision) continue;
        for (const Range* range : world_.ranges())
            admit_hits(player, *range, group->sightings[range->number], range->enter);
        was_scouted_for = was_scouted_for || std::ranges::count(group->lenders, &player) != 0;
    }
    const float scale = player.range_scale;
    if (was_scouted_for && scale == 1) return;
    for (const Range* range : world_.ranges()) {
        const float enter = scale == 1 ? range->enter : Range::greatest_square(range->enter_length * scale);
        const float stay = scale == 1 ? range->stay : Range::greatest_square(range->stay_length * scale);
        for (const Player::Anchor& anchor : player.anchors) {
            hits_.clear();
            search(*range, anchor, stay);
            admit_hits(player, *range, hits_, enter);
        }
    }
}

void Surveyor::admit_without_range(const Player& player) {
    for (const Group* group : player.groups) {
        for (const Slot slot : group->heads) admit(slot);
    }
    for (const Rules& rules : world_.rule_sets()) {
        for (const Slot slot : rules.everywhere) admit(slot);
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

void Surveyor::admit_lingering(Player& player) {
    lingering_.clear();
    for (const Slot slot : player.view) {
        if (has(slot, seen_now | barred)) continue;
        const std::uint32_t linger = world_.rules(slot).source.linger;
        if (linger == 0 || !world_.identity(slot).is_alive()) continue;
        const auto is_with_it = [&](Slot eye) { return world_.space(eye) == world_.space(slot); };
        if (!eyes_.empty() && std::ranges::none_of(eyes_, is_with_it)) continue;
        const auto earlier = std::ranges::find(player.lingering, slot, &Player::Lingering::slot);
        const std::uint32_t ticks = earlier == player.lingering.end() ? 1 : earlier->ticks + 1;
        if (ticks > linger) continue;
        lingering_.push_back({slot, ticks});
        admit(slot);
    }
    player.lingering = lingering_;
}

void Surveyor::apply_hierarchy() {
    std::erase_if(view_, [this](Hit seen) {
        if (world_.is_simple(seen.slot) || sees_parent(seen.slot)) return false;
        unmark(seen.slot, seen_now);
        return true;
    });
}

bool Surveyor::sees_parent(Slot slot) const {
    for (Slot object = world_.parent(slot); object != no_slot; object = world_.parent(object)) {
        Slot component = object;
        while (component != no_slot && !has(world_.head(component), seen_now))
            component = world_.next_component(component);
        if (component == no_slot) return false;
    }
    return true;
}

}  // namespace purview::bench::baseline
