// The level as SVG.
#pragma once

#include <ostream>
#include <purview/shapes.hpp>
#include <vector>

#include "level.hpp"

namespace platformer {

/// Draws the platforms, what is in reach from the start, and the route.
void draw(std::ostream& svg, const purview::ReachNetwork& from_start, const std::vector<Leg>& route);

}  // namespace platformer
