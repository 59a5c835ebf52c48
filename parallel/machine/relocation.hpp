// Moves the identities that left their cell or their shelf.
#pragma once

#include <cstddef>

#include "parallel/machine/machine.hpp"

namespace purview::detail {

/// Afterwards every identity is in a page of the right cell, and its old lane is vacated but still names it.
/// Appends the pages that fell empty to `emptied`: they are off their cells, and wait to be destroyed.
/// Returns how many identities moved.
std::size_t relocate(Machine& machine, Vector<PageId>& emptied);

}  // namespace purview::detail
