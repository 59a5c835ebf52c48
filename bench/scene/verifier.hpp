// Holds the reports of a run to brute force, for a sample of its players.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include "bench/scene/brute_force.hpp"
#include "bench/scene/simulation.hpp"

namespace purview::bench {

/// Deltas are not what the contract says.
class WrongDeltas : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Verifier {
public:
    /// Samples as many players as the scene's size allows.
    Verifier(const Scene& scene, const Simulation& simulation);

    void apply(const Step& step) { brute_force_.apply(step); }
    /// Call it once a tick. Throws `WrongDeltas`, naming the tick, the player and the first difference.
    void check(const Report& report);

    [[nodiscard]] std::size_t sampled_players() const { return brute_force_.sample().size(); }

private:
    BruteForce brute_force_;
    std::uint64_t ticks_ = 0;
};

}  // namespace purview::bench
