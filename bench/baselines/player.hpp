// A baseline's record of a player, and of a group.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "bench/baselines/range.hpp"
#include "purview/report.hpp"

namespace purview::bench::baseline {

struct Group;

struct Player {
    struct Anchor {
        Slot slot = no_slot;
        LayerMask layer = 0;
    };

    struct Memory {
        unsigned tier = 0;
        /// The ticks in a row that it has lingered.
        std::uint32_t failed = 0;
    };

    struct Delta {
        std::vector<IdentityId> exited, entered, appeared, vanished;
        std::size_t despawned = 0;
        std::vector<TierChange> tiers;
        /// `entered` and `exited` again, if waking is reported.
        std::vector<Slot> gained, lost;
    };

    /// Comes at the end of a tick.
    void count_down_terms() {
        for (auto& [slot, ticks] : terms) {
            if (--ticks == 0) std::erase(whitelisted, slot);
        }
        std::erase_if(terms, [](const auto& term) { return term.second == 0; });
    }

    PlayerId id;
    bool present = false, paused = false;
    float range_scale = 1;
    std::optional<std::uint32_t> budget;
    std::vector<Anchor> anchors;
    std::vector<Slot> owned, whitelisted, blacklisted;
    /// The ticks that are left to those of `whitelisted` that have a term.
    std::map<Slot, std::uint32_t> terms;
    std::vector<Group*> groups;

    /// What it was last told that it sees.
    std::vector<Slot> view;
    /// One for each of those, if the world needs memories.
    std::vector<Memory> memories;
    /// What it was handed off with that does not exist here, in descending id.
    std::vector<IdentityId> strangers;
    Delta delta;
};

struct Group {
    struct Sighting {
        const Range* range = nullptr;
        Hit hit{};
    };

    bool shares_vision = false;
    std::vector<const Player*> lenders;
    std::vector<Slot> identities;
    /// If it shares vision: the lenders' anchors on this tick, and what is in range of them.
    std::vector<Player::Anchor> anchors;
    std::vector<Sighting> sightings;
};

}  // namespace purview::bench::baseline
