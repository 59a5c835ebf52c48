// A seeded game for several nodes, written in advance while one engine plays it. It stays within the first promise.
#pragma once

#include <string>
#include <vector>

#include "purview/zones/zones.hpp"

namespace purview::test {

struct ZoneCall {
    Command command;
    /// Made by the node that owns this when the tick begins. With neither, all nodes make it.
    std::optional<IdentityId> by{};
    /// Made by the node that holds this point.
    std::optional<Vec3> at{};
    /// Marks the identity that it spawns for all nodes.
    bool is_everywhere = false;
};

struct ZoneTick {
    std::vector<ZoneCall> calls;
    /// One engine's deltas.
    std::vector<std::string> expected;
};

struct ZoneGame {
    zones::World world;
    std::vector<ZoneTick> ticks;
};

void add_zone_rules(Engine& engine);

enum class ZoneStyle : std::uint8_t {
    nearby,     ///< Without `all_are_neighbours`, so nothing teleports or is seen from afar.
    teleports,  ///< With both.
    teams,      ///< With shared vision too, and a halo that covers the world.
};
ZoneGame write_zone_game(std::uint32_t seed, std::uint16_t nodes, ZoneStyle style);

}  // namespace purview::test
