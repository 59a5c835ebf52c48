#include "views/waking.hpp"

#include <algorithm>
#include <memory>

namespace purview::detail {

void Waking::turn(bool on, const PlayerViews& views, const Pages& pages) {
    if (std::exchange(is_on_, on) == on) return;
    counts_.clear();
    prepared_ = {};
    crossed_.clear();
    if (!on) return;
    prepare();
    for (const PlayerSlot player : views.all()) {
        views.view(player).for_each_state(pages, 0, [&](Slot slot, const PairState& state) {
            if (state.seen) counts_[slot] = (counts_[slot] + 1) | told_awake;
        });
    }
}

void Waking::prepare() {
    for (; prepared_ < world_.identity_ids().slot_bound(); ++prepared_) counts_.edit(prepared_);
}

void Waking::collect(Vector<Slot>& crossed) {
    crossed_.insert(crossed_.end(), crossed.begin(), crossed.end());
    crossed.clear();
}

Waking::Outcome Waking::report(Arena& output) {
    if (crossed_.empty()) return {};
    // The woken fill it from the front, and the others from the back.
    const std::span<IdentityId> room = output.array<IdentityId>(crossed_.size());
    std::size_t woke = 0;
    std::size_t slept = 0;
    for (const Slot slot : crossed_) {
        const bool awake = (counts_[slot] & ~told_awake) != 0;
        if (awake == ((counts_[slot] & told_awake) != 0)) continue;
        counts_[slot] ^= told_awake;
        if (!world_.identity(slot).alive()) continue;
        std::construct_at(&room[awake ? woke++ : room.size() - ++slept], world_.identity_ids()[slot]);
    }
    crossed_.clear();
    std::ranges::sort(room.first(woke));
    std::ranges::sort(room.last(slept));
    return {room.first(woke), room.last(slept)};
}

}  // namespace purview::detail
