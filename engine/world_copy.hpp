// Says again to an empty world all that another was told.
#pragma once

#include "core/world.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

/// `from` has just ended a tick, and `pages` has its positions. Ids stay the same, and slots do not.
void copy_world(const World& from, const Pages& pages, World& to);

}  // namespace purview::detail
