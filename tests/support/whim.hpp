// Custom rules and raycasts for random games: their answers look random, and can be replayed.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <stdexcept>

#include "purview/command.hpp"
#include "purview/ids.hpp"

namespace purview::test {

/// The part of a game that its custom rules look at, and that the engine knows nothing of.
struct Weather {
    std::uint64_t day = 0;
    /// Set by a rule that throws.
    std::atomic<bool> threw = false;
    /// The parts of the world that have been built anew, by number.
    std::map<std::uint64_t, command::InvalidateSight> rebuilt{};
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

/// Its answer depends on both ends, on what was rebuilt between them and, unless it is static, on the day.
struct RaycastWhim {
    Weather* weather = nullptr;
    std::uint64_t salt = 0;
    bool is_static = false;

    void operator()(const RaycastBatch& batch) const {
        const Vec3 from = batch.from;
        const auto coarse = [](float coordinate) -> std::uint64_t {
            return std::bit_cast<std::uint32_t>(coordinate + 0.0F) >> 18U;
        };
        for (std::size_t nth = 0; nth < batch.ids.size(); ++nth) {
            const Vec3 to = batch.positions[nth];
            std::uint64_t mixed =
                Whim::mix({salt, is_static ? 0 : weather->day / 2, batch.space.value, batch.ids[nth].value,
                           batch.viewpoint.value, coarse(from.x), coarse(from.z), coarse(to.x), coarse(to.z)});
            for (const auto& [number, part] : weather->rebuilt) {
                const auto holds = [&, &box = part](float Vec3::* axis) {
                    const float middle = (from.*axis + to.*axis) / 2;
                    return box.min.*axis <= middle && middle <= box.max.*axis;
                };
                if (part.space == batch.space && holds(&Vec3::x) && holds(&Vec3::y) && holds(&Vec3::z))
                    mixed = Whim::mix({mixed, number});
            }
            batch.clear[nth] = mixed % 100 < 55;
        }
    }
};

}  // namespace purview::test
