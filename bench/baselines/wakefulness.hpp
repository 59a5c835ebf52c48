// Counts each unit's observers, to tell which gained their first or lost their last.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bench/baselines/index.hpp"
#include "purview/ids.hpp"

namespace purview::bench::baseline {

class Wakefulness {
public:
    /// Those that one player has come to see, and sees no more.
    void count(std::span<const Slot> gained, std::span<const Slot> lost) {
        for (const Slot slot : gained) {
            if (slot >= sleepers_.size()) sleepers_.resize(slot + 1);
            if (sleepers_[slot].observers++ == 0) stirred_.push_back(slot);
        }
        for (const Slot slot : lost) {
            if (--sleepers_[slot].observers == 0) stirred_.push_back(slot);
        }
    }

    /// The member starts without observers. The surveys count it as gained by those who saw the head.
    void split(Slot head, Slot member) {
        sleepers_.resize(std::max<std::size_t>({sleepers_.size(), head + 1, member + 1}));
        sleepers_[member] = {.awake = sleepers_[head].awake};
        stirred_.push_back(member);
    }

    /// Ends a report. `add_ids` appends the ids of a unit, or none if it was despawned.
    void settle(const auto& add_ids) {
        woke_.clear();
        slept_.clear();
        for (const Slot slot : stirred_) {
            Sleeper& sleeper = sleepers_[slot];
            if (sleeper.awake == (sleeper.observers != 0)) continue;
            sleeper.awake = !sleeper.awake;
            add_ids(slot, sleeper.awake ? woke_ : slept_);
        }
        stirred_.clear();
        std::ranges::sort(woke_);
        std::ranges::sort(slept_);
    }

    [[nodiscard]] std::span<const IdentityId> woke() const { return woke_; }
    [[nodiscard]] std::span<const IdentityId> slept() const { return slept_; }

private:
    struct Sleeper {
        std::uint32_t observers = 0;
        bool awake = false;
    };

    /// By slot.
    std::vector<Sleeper> sleepers_;
    std::vector<Slot> stirred_;
    std::vector<IdentityId> woke_, slept_;
};

}  // namespace purview::bench::baseline
