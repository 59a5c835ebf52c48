// From what changed in the index to the players whom it may concern. Everyone else sleeps through the tick.
#pragma once

#include <span>

#include "parallel/runtime.hpp"
#include "views/players.hpp"

namespace purview::detail {

/// The owners of the anchors that moved. It comes before any lane has left its place.
void wake_moved_anchors(Runtime& runtime, Players& players);

/// Those whom new lanes concern by name. It comes before the relocation.
void queue_rechecks(Players& players, std::span<const Arrival> built);

/// The holders of the pages that changed, and those near new pages.
void wake_holders(Runtime& runtime, Players& players, std::span<const PageId> changed);
void wake_for_new_pages(Players& players);
/// Those who may have a segment of a sight rule through the box.
void wake_for_sight(Players& players, const Occlusion::Change& change);

}  // namespace purview::detail
