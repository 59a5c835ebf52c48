// A zone server in a process of its own, which a test directs one order at a time. The world is a strip: node 0 has
// x below 0, and node 1 the rest. An object is a car with a passenger, whose id is one more and who is that player.
#pragma once

#include <map>
#include <set>

#include "bench/zones/processes.hpp"
#include "purview/zones/zones.hpp"

namespace purview::test {

/// After a tick. Only cars are listed.
struct ActorState {
    StatusCode code = StatusCode::ok;
    /// With their x. `held` is by the game's own books, and `owned` by the node's word.
    std::map<std::uint64_t, int> held{}, owned{}, ghosts{}, ghost_bytes{};
    /// By name: "players", "seen", "late", "lost", "dropped", "repairs", "stale" and "east", who holds x = 50.
    std::map<std::string, int> counts{};
};

class Actor {
public:
    /// Returns once it has joined.
    explicit Actor(const zones::NodeConfig& config);

    /// "spawn ID X CARGO_SIZE", "move ID X", "despawn ID", "show ID SIZE", "checkpoint", "take" all tiles, or "trap
    /// STEP PROCESS SIGNAL". False if the process has died or the call was refused.
    bool order(const std::string& words) const;
    void begin_tick() const { process.send("tick"); }
    /// False if the process has died. Throws if something arrived twice or damaged.
    bool end_tick();
    bool tick() {
        begin_tick();
        return end_tick();
    }

    bench::Process process;
    ActorState state;
};

zones::NodeConfig strip_config(const bench::LocalServer& server, std::uint16_t node);

}  // namespace purview::test
