// Says again to an empty world all that another was told.
#pragma once

#include "core/world.hpp"

namespace purview::detail {

/// `from` has just ended a tick. Ids stay the same, and slots do not.
void copy_world(const World& from, World& to);

}  // namespace purview::detail
