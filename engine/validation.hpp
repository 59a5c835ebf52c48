// The invariants of pages and views, as code.
#pragma once

#include "parallel/machine/machine.hpp"
#include "purview/status.hpp"

namespace purview::detail {

/// `internal_error`, naming the first invariant that does not hold. Valid at any time between calls.
Status validate(const Machine& machine);

}  // namespace purview::detail
