// Custom rules for random games: their answers look random, and can be replayed.
#pragma once

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>

#include "purview/ids.hpp"

namespace purview::test {

/// The part of a game that its custom rules look at, and that the engine knows nothing of.
struct Weather {
    std::uint64_t day = 0;
    /// Set by a rule that throws.
    std::atomic<bool> threw = false;
};

/// Its answer depends on its arguments and the day alone.
struct Whim {
    Weather* weather = nullptr;
    std::uint64_t salt = 0;
    /// How many questions in a hundred it passes, and how many it throws at.
    unsigned passing = 50, throwing = 0;

    bool operator()(PlayerId player, IdentityId identity, bool was_seen) const {
        // Each pair keeps its answer for three days, so that it can linger and wait for a budget.
        const std::uint64_t spell = (weather->day + mix({player.value, identity.value}) % 3) / 3;
        if (mix({salt, weather->day, identity.value, player.value}) % 100 < throwing) {
            weather->threw = true;
            throw std::runtime_error{"a whim"};
        }
        return mix({salt, spell, player.value, identity.value}) % 100 < passing + (was_seen ? 10 : 0);
    }

    static std::uint64_t mix(std::initializer_list<std::uint64_t> values) {
        std::uint64_t mixed = 0;
        for (const std::uint64_t value : values) {
            mixed = (mixed + value + 1) * 0x9E3779B97F4A7C15;
            mixed ^= mixed >> 32U;
        }
        return mixed;
    }
};

}  // namespace purview::test
