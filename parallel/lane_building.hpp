// The step of a tick that gives new and changed identities their lanes.
#pragma once

#include <span>

#include "index/index.hpp"
#include "parallel/runtime.hpp"

namespace purview::detail {

/// Dissolves each lane with a touched identity, and returns the new ones, for the relocation to place. They lie in the
/// runtime's scratch.
std::span<const Arrival> rebuild_lanes(Runtime& runtime, const World& world, const Rulebook& rulebook, Lanes& lanes);

}  // namespace purview::detail
