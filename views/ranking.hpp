// Picks the nearest of the lanes that one cap counts.
//
// Few change places from tick to tick. So only the unseen lanes that are nearer than the farthest seen one, and the
// seen lanes that those could displace, are put in order.
#pragma once

#include <limits>
#include <span>

#include "views/nearness.hpp"
#include "views/view_update.hpp"

namespace purview::detail {

/// No lane that may be as near as `distance` has a greater square.
inline float square_around(float distance) {
    return distance < 0 ? -1 : (with_slack(distance) * with_slack(distance)) + std::numeric_limits<float>::min();
}

class Ranking {
public:
    struct Outcome {
        /// No lane beyond it could be among the nearest. Infinity if the cap is not full.
        float limit = infinity;
        /// No lane that is seen or kept lies beyond it.
        float farthest = infinity;
    };

    explicit Ranking(ViewUpdate& update)
        : update_{update},
          kernels_{update.inputs.rulebook.kernels()},
          nearness_{update.inputs, update.sight.viewer},
          ranked_{update.ranking} {}

    /// Fills in `Counted::lost`, and changes nothing else. It may reorder the pages.
    Outcome run(std::span<Counted> all, const Cap& cap);

private:
    /// Of the pages from `first` on.
    Extremes measure(std::span<const Counted> pages, std::size_t first);
    /// Lists the lanes that must be put in order, and returns how many of them are not seen.
    std::size_t list_contested(std::span<Counted> pages, float dead_zone);
    void put_nearest_first(std::span<const Counted> pages, std::size_t count);

    ViewUpdate& update_;
    const Kernels& kernels_;
    Nearness nearness_;
    Vector<Ranked>& ranked_;
};

}  // namespace purview::detail
