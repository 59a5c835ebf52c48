#include "bench/baselines/surveyor.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <ranges>

namespace purview::bench::baseline {

void Surveyor::survey(Player& player) {
    marks_.resize(world_.slots());
    view_.clear();
    for (const Slot slot : player.view) marks_[slot] = seen_before;

    for (const Slot slot : player.whitelisted) admit(slot);
    for (const Slot slot : player.blacklisted) mark(slot, barred);
    for (const Slot slot : player.owned) admit(slot);
    for (const Slot slot : world_.open_roots()) admit(slot);
    for (const Rules& rules : world_.rule_sets()) {
        for (const Range& range : rules.ranges) {
            for (const Player::Anchor& anchor : player.anchors) admit_in_range(range, anchor);
        }
    }
    if (world_.has_hierarchy()) apply_hierarchy();

    write_delta(player);
    for (const Slot slot : player.blacklisted) marks_[slot] = unmarked;
    player.view = view_;
}

inline void Surveyor::admit(Slot slot) {
    if ((marks_[slot] & (seen_now | barred)) != 0) return;
    mark(slot, seen_now);
    view_.push_back(slot);
}

void Surveyor::admit_in_range(const Range& range, const Player::Anchor& anchor) {
    if ((range.layers & anchor.layer) == 0) return;
    hits_.clear();
    range.index->search(range.flatten(world_.position(anchor.slot)), range.stay, hits_);
    for (const Hit hit : hits_) {
        if (marks_[hit.slot] != unmarked || hit.squared_distance <= range.enter) admit(hit.slot);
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

/// Also clears the marks of both views.
void Surveyor::write_delta(Player& player) {
    exited_.clear();
    entered_.clear();
    for (const Slot slot : view_) {
        if ((marks_[slot] & seen_before) == 0) entered_.push_back(world_.rank(slot));
    }
    for (const Slot slot : player.view) {
        if ((marks_[slot] & seen_now) == 0) exited_.push_back(world_.rank(slot));
        marks_[slot] = unmarked;
    }
    for (const Slot slot : view_) marks_[slot] = unmarked;

    std::ranges::sort(exited_, std::less{});
    std::ranges::sort(entered_, std::less{});
    player.despawned = static_cast<std::size_t>(std::ranges::count(exited_, Rank::despawned, &Rank::depth));
    player.exited.clear();
    player.entered.clear();
    for (const Rank& rank : exited_ | std::views::reverse) player.exited.push_back(rank.id);
    for (const Rank& rank : entered_) player.entered.push_back(rank.id);
}

}  // namespace purview::bench::baseline
