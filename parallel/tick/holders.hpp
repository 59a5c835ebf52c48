// Wakes the players who hold the pages that changed.
#pragma once

#include <span>

#include "parallel/machine/machine.hpp"

namespace purview::detail {

/// `all_wake_for_near` says that every player has been woken for its near pages and their lanes.
void wake_holders_of(Machine& machine, std::span<const PageId> changed, bool all_wake_for_near);

}  // namespace purview::detail
