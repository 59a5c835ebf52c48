// The groups of a simulated world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "bench/scene/game/cast.hpp"
#include "bench/scene/random.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench {

/// Each function appends its changes to the step. An owned object is always in its owner's group.
class Teams {
public:
    /// The cast must outlive it.
    Teams(const Cast& cast, Random random);

    /// Shared vision and cameras.
    void set_up(Step& step) const;
    /// Puts the player, and all that exists of what it owns, into its groups in its space, or takes them out.
    void enrol_player(std::uint32_t player, bool joins, Step& step) const;
    void enrol_object(ActorIndex index, bool joins, Step& step) const;
    /// One tick's changes of group.
    void churn(Step& step);

private:
    struct Member {
        /// Which of the groups in its space.
        std::uint32_t rank = 0;
        JoinOptions options;
    };

    [[nodiscard]] GroupId group_at(std::size_t kind, Seat seat) const;
    [[nodiscard]] std::optional<GroupId> group_of_player(std::size_t kind, std::uint32_t player) const;
    void enrol_in(std::size_t kind, std::uint32_t player, bool joins, Step& step) const;

    const Cast* cast_;
    Random random_;
    /// For each kind of group, and each player.
    std::vector<std::vector<std::optional<Member>>> members_;
};

}  // namespace purview::bench
