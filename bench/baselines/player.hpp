// A baseline's record of a player, and of a group. A slot here is the head of a unit, unless it is an anchor's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "bench/baselines/range.hpp"
#include "bench/scene/step.hpp"
#include "purview/report.hpp"

namespace purview::bench::baseline {

struct Group;

struct Player {
    struct Anchor {
        Slot slot = no_slot;
        LayerMask layer = 0;
    };

    /// On a list. There may be several for one slot, so the longest term stands.
    struct Entry {
        Slot slot = no_slot;
        List list = List::white;
        bool tree = false;
        std::optional<std::uint32_t> ticks_left{};
    };

    struct Lingering {
        Slot slot = no_slot;
        /// The ticks in a row that its rules have failed.
        std::uint32_t ticks = 0;
    };

    struct Delta {
        std::vector<IdentityId> exited, entered, appeared, vanished;
        std::size_t despawned = 0;
        std::vector<TierChange> tiers;
        /// What came into the view and left it, if waking is reported.
        std::vector<Slot> gained, lost;
    };

    /// Comes at the end of a tick.
    void count_down_terms() {
        for (Entry& entry : entries) {
            if (entry.ticks_left) --*entry.ticks_left;
        }
        std::erase_if(entries, [](const Entry& entry) { return entry.ticks_left == 0U; });
    }

    PlayerId id{};
    bool present = false, paused = false;
    /// Its view is still the one that it came with, which names single identities.
    bool was_handed_off = false;
    float range_scale = 1;
    std::optional<std::uint32_t> budget{};
    std::vector<Anchor> anchors{};
    /// The riders are those of `owned` that reveal their ancestors.
    std::vector<Slot> owned{}, riders{};
    std::vector<Entry> entries{};
    std::vector<Group*> groups{};

    /// What it was last told that it sees, and in a world with tiers the tier of each.
    std::vector<Slot> view{};
    std::vector<std::uint8_t> tiers{};
    std::vector<Lingering> lingering{};
    /// What it was handed off with that does not exist here, in descending id.
    std::vector<IdentityId> strangers{};
    Delta delta{};
};

struct Group {
    bool shares_vision = false;
    std::vector<const Player*> lenders;
    /// Those in it that have a rule about groups.
    std::vector<Slot> heads;
    /// If it shares vision: the lenders' anchors on this tick, and by `Range::number` what is in range of them.
    std::vector<Player::Anchor> anchors;
    std::vector<std::vector<Hit>> sightings;
};

}  // namespace purview::bench::baseline
