// `Engine::explain`.
#pragma once

#include <span>
#include <string>

#include "parallel/machine/machine.hpp"
#include "purview/explanation.hpp"

namespace purview::detail {

/// Changes nothing but takes memory from `pool`, so it is safe from many threads.
Result<Explanation> explain(const Machine& machine, Pool& pool, PlayerSlot player, Slot identity);

/// What a volume, reach or camera rule says by itself.
struct ShapeVerdict {
    const Rule* rule = nullptr;
    bool passes = false;
};

/// The `Explanation::sentence` for the other fields.
std::string put_into_words(const Explanation& explanation, std::span<const ShapeVerdict> shapes, PlayerId player,
                           IdentityId identity);

}  // namespace purview::detail
