// Puts new lanes into pages, and moves those that left their cell.
#pragma once

#include <span>

#include "index/index.hpp"
#include "parallel/runtime.hpp"

namespace purview::detail {

/// Afterwards every lane is in a page of the right cell, and its old place is vacated but still names it. Pages that
/// fell empty are off their cells, and have `change::emptied`. Returns how many lanes got a place.
std::size_t relocate(Runtime& runtime, Index& index, ChunkedArray<Route, Slot>& routes, std::span<const Arrival> built);

}  // namespace purview::detail
