// Chooses the cells for a rule set.
#pragma once

#include <span>

#include "parallel/rules/footprint.hpp"
#include "spatial/lattice.hpp"

namespace purview::detail {

struct Site {
    Vec3 position;
    SpaceId space;
};

/// Where a rule set's identities are, and where they are seen from.
struct Survey {
    /// An even sample, of which each stands for `weight` identities.
    std::span<const Site> members;
    double weight = 1;
    /// A sample too. If there are none, the members stand in.
    std::span<const Site> anchors;
    /// Bounds the members' volumes and surfaces.
    float extent = 0;
};

/// `cell_size` is `Config::cell_size`.
Lattice choose_lattice(const Footprint& footprint, float cell_size, const Survey& survey);

/// Whether searches of this footprint are right in `lattice`, and look at a bounded number of cells.
bool can_serve(const Lattice& lattice, const Footprint& footprint);

}  // namespace purview::detail
