// The parts of `Stats` that are read from the views when asked for, and so cost a tick nothing.
#pragma once

#include <span>

#include "purview/report.hpp"
#include "purview/stats.hpp"
#include "views/players.hpp"

namespace purview::detail {

void count_backlogs(const Players& players, Stats& stats);
/// `deltas` are the last tick's.
void list_costliest(const Players& players, std::span<const PlayerDelta> deltas, std::size_t count, Stats& stats);

}  // namespace purview::detail
