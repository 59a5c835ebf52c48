// The invariants of the index and the views, as code.
#pragma once

#include "purview/status.hpp"
#include "views/players.hpp"

namespace purview::detail {

/// `internal_error`, naming the first invariant that does not hold. Valid between calls, once the overlay has caught
/// up.
Status validate(const Players& players);

}  // namespace purview::detail
