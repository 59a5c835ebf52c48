// How the players of a simulated world join: with their settings, behind a loading screen or from another server.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "bench/scene/game/cast.hpp"
#include "bench/scene/random.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench {

/// Each function appends its changes to the step.
class Lobby {
public:
    /// The cast must outlive it.
    Lobby(const Cast& cast, Random random);

    /// How many players should have joined by now.
    [[nodiscard]] std::uint32_t due() const;

    /// Begins the next tick, and resumes those who have finished loading.
    void advance(Step& step);
    /// Those of the set-up neither load nor are handed off.
    void add(std::uint32_t player, Step& step);
    /// Pauses the player, if the scene has loading screens.
    void load(std::uint32_t player, Step& step);

private:
    AddPlayerOptions draw_options(std::uint32_t player);

    const Cast* cast_;
    const Sessions* sessions_;
    Random random_;
    std::uint64_t tick_ = 0;
    /// For each player.
    std::vector<bool> scoped_;
    /// The tick on which each paused player resumes.
    std::map<std::uint32_t, std::uint64_t> loading_;
};

}  // namespace purview::bench
