// Batches of positions, on the workers.
#pragma once

#include <span>

#include "index/index.hpp"
#include "parallel/runtime.hpp"

namespace purview::detail {

BatchStatus write_positions(Runtime& runtime, World& world, Index& index, std::span<const IdentityId> ids,
                            StridedPositions positions);

/// Carries all moves so far into the pages.
void apply_moves(Runtime& runtime, Index& index);

}  // namespace purview::detail
