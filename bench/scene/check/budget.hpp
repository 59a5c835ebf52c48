// Which objects a player's budget holds back.
#pragma once

#include <cstdint>
#include <span>

#include "bench/scene/check/eyes.hpp"
#include "bench/scene/check/verdict.hpp"

namespace purview::bench::check {

/// Clears `seen` for them. The verdicts are those of a tick for all that was or would be seen.
void hold_back(std::span<Verdict> verdicts, const Eyes& eyes, std::uint32_t budget);

}  // namespace purview::bench::check
