// The quickest way to write a batch that lists most of a small world in the order of its slots, as a server does
// that sends its own array on every tick. No id needs looking up, and each page fetches its own positions.
#pragma once

#include <cstddef>
#include <span>

#include "parallel/machine/machine.hpp"
#include "purview/geometry.hpp"

namespace purview::detail {

struct Gathered {
    /// The entries, from the first on, that were dealt with. It is 0 for any other kind of batch.
    std::size_t entries = 0;
    bool all_legal = true;
};

Gathered gather_ordered_batch(Machine& machine, std::span<const IdentityId> ids, StridedPositions positions);

}  // namespace purview::detail
