// How far lanes are from a player's nearest anchor, for what ranks them: budgets and caps.
#pragma once

#include "views/sight.hpp"

namespace purview::detail {

class Nearness {
public:
    Nearness(const ViewInputs& inputs, const Viewer& viewer) : inputs_{inputs}, viewer_{viewer} {}

    /// From a box in the page's space.
    [[nodiscard]] float squared_distance(const Page& page, const Box& box) const;
    /// Gives the squares of at least `lanes`, and may leave the others as they were.
    void measure(const Page& page, Mask lanes, LaneValues& squares);

private:
    const ViewInputs& inputs_;
    const Viewer& viewer_;
    std::size_t pages_measured_ = 0;
};

}  // namespace purview::detail
