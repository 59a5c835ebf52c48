// The objects whose visibility for one player may differ now from what it was last told.
#pragma once

#include "views/players.hpp"

namespace purview::detail {

/// Appends the heads of at least those objects, but for children that are found from their parents; some come twice.
/// With `only_changed`, nothing about the player has changed since the tick, so the pages that have not are left out.
/// The overlay has caught up.
void list_candidates(const ViewInputs& inputs, const View& view, const Viewer& viewer, bool only_changed,
                     Vector<Slot>& heads);

}  // namespace purview::detail
