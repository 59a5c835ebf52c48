// Workers make deltas in the order of place, and the caller gets them in the order of id.
#pragma once

#include <cstdint>
#include <span>

#include "core/arena.hpp"
#include "core/shuffle.hpp"
#include "parallel/workers.hpp"
#include "purview/report.hpp"

namespace purview::detail {

class DeltaOrder {
    struct Ranked {
        PlayerDelta delta;
        std::uint32_t rank = 0;
    };
    static constexpr std::size_t ranks_a_bin = 512;

public:
    /// One worker's end.
    class Inlet {
    public:
        /// Where to put the delta of the player with this `PlayerViews::rank`.
        [[nodiscard]] PlayerDelta* reserve(std::uint32_t rank) const {
            return &inlet_.push(rank / ranks_a_bin, {{}, rank})->delta;
        }

    private:
        friend DeltaOrder;
        explicit Inlet(Shuffle<Ranked>::Inlet inlet) : inlet_{inlet} {}
        Shuffle<Ranked>::Inlet inlet_;
    };

    DeltaOrder(Arena& scratch, unsigned workers, std::size_t players)
        : scratch_{scratch}, ranked_{scratch, workers, divide_up(players + 1, ranks_a_bin)} {}

    Inlet inlet(unsigned worker) { return Inlet{ranked_.inlet(worker)}; }
    std::span<const PlayerDelta> sort(Workers& workers, Arena& output) const;

private:
    Arena& scratch_;
    Shuffle<Ranked> ranked_;
};

}  // namespace purview::detail
