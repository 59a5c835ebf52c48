// Writes the caller's positions into the pages.
#pragma once

#include <span>

#include "parallel/machine/machine.hpp"
#include "purview/geometry.hpp"
#include "purview/status.hpp"

namespace purview::detail {

/// With all that follows it, and whether or not it follows another.
void move_object(Machine& machine, Slot head, Vec3 position);

Status write_position(Machine& machine, IdentityId id, Vec3 position);
BatchStatus write_positions(Machine& machine, std::span<const IdentityId> ids, StridedPositions positions);

}  // namespace purview::detail
