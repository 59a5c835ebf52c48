#include "parallel/lookups/waking.hpp"

#include <algorithm>
#include <memory>

namespace purview::detail {

void Waking::turn(bool on) {
    if (std::exchange(is_on_, on) == on) return;
    counts_.clear();
    crossed_.clear();
    if (!on) {
        counts_.shrink_to_fit();
        return;
    }
    prepare();
    for (const PlayerSlot player : machine_.audience.by_place()) {
        if (!machine_.audience.is_present(player)) continue;
        machine_.audience.view(player).for_each_seen(
            machine_.pages, [&](Slot slot) { counts_[slot] = (counts_[slot] + 1) | told_awake; });
    }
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
        if (!machine_.world.identity(slot).alive()) continue;
        std::construct_at(&room[awake ? woke++ : room.size() - ++slept], machine_.world.identity_ids()[slot]);
    }
    crossed_.clear();
    std::ranges::sort(room.first(woke));
    std::ranges::sort(room.last(slept));
    return {room.first(woke), room.last(slept)};
}

}  // namespace purview::detail
