// Chooses the cells of a layout, from a sample of the world.
#pragma once

#include <span>

#include "index/layout.hpp"
#include "purview/ids.hpp"

namespace purview::detail {

struct Site {
    Vec3 position;
    SpaceId space;
};

/// Where a layout's lanes are, and where they are seen from.
struct Survey {
    /// An even sample, of which each stands for `weight` lanes.
    std::span<const Site> lanes;
    double weight = 1;
    /// A sample too. If none is in a space with lanes, the lanes stand in.
    std::span<const Site> anchors;
};

/// `cell_size` is `Config::cell_size`.
Lattice choose_lattice(const Layout& layout, float cell_size, const Survey& survey);

}  // namespace purview::detail
