// Plays a scene on node processes, and on one engine. Every process simulates the whole scene, and gives its own node
// the calls about what that node owns.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/scene/scene.hpp"
#include "purview/zones/zones.hpp"

namespace purview::bench {

/// All of it, with the despawns in ascending id, since nodes order them by where they happened.
[[nodiscard]] std::string comparable_text(const PlayerDelta& delta);

struct NodeFigures {
    /// The counts leave out the first tick, as does the CPU time.
    zones::NodeStats stats;
    double milliseconds = 0;
};

struct ZonedOutcome {
    std::vector<NodeFigures> nodes{};
    double engine_milliseconds = 0;
    float halo = 0;
    /// Why everything was mirrored on all nodes, if it was.
    std::string cause_to_mirror_all{};
    std::size_t differing_ticks = 0;
};

/// Without a URL, it starts a server. Throws a node's refusal of a rule that fits no halo.
[[nodiscard]] ZonedOutcome play_on_zones(const Scene& scene, Config config, unsigned nodes,
                                         const std::optional<std::string>& url);

}  // namespace purview::bench
