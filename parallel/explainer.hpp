// `Engine::explain`.
#pragma once

#include "parallel/machine.hpp"
#include "purview/explanation.hpp"

namespace purview::detail {

/// Changes nothing but takes memory from `pool`, so it is safe from many threads.
Result<Explanation> explain(const Machine& machine, Pool& pool, PlayerSlot player, Slot identity);

/// The `Explanation::sentence` for the other fields.
std::string put_into_words(const Explanation& explanation, PlayerId player, IdentityId identity);

}  // namespace purview::detail
