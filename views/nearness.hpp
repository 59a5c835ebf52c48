// How far lanes are from a player's nearest anchor, for what ranks them: budgets and caps.
#pragma once

#include "views/sight.hpp"

namespace purview::detail {

/// Null unless the player has one anchor, and borrows none.
inline const Anchor* only_anchor(const Viewer& viewer) {
    return viewer.own->has_one_anchor() && viewer.borrowed.empty() ? viewer.own->first().data() : nullptr;
}

class Nearness {
public:
    Nearness(const ViewInputs& inputs, const Viewer& viewer)
        : inputs_{inputs}, viewer_{viewer}, point_{only_anchor(viewer)} {}

    /// From a box in the page's space.
    [[nodiscard]] float squared_distance(const Page& page, const Box& box) const {
        return sees_from_point(page) ? squared_gap(box_at(point_->position), box, Axes::xyz) : search(page, box);
    }
    /// Gives the squares of at least `lanes`, and may leave the others as they were.
    void measure(const Page& page, Mask lanes, LaneValues& squares);

private:
    [[nodiscard]] bool sees_from_point(const Page& page) const {
        return point_ != nullptr && inputs_.index.partitions[page.partition].space() == viewer_.own->first_space();
    }
    [[nodiscard]] float search(const Page& page, const Box& box) const;

    const ViewInputs& inputs_;
    const Viewer& viewer_;
    /// Null unless the player has just this anchor.
    const Anchor* point_;
    std::size_t pages_measured_ = 0;
};

}  // namespace purview::detail
