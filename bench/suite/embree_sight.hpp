// Line of sight as a server programmer would write it with Embree.
#pragma once

#include <memory>

#include "bench/scene/contender.hpp"

namespace purview::bench {

/// It plays a scene with one sight rule, one space, one avatar for each player, and occluders that stay as they are.
/// Embree rounds, so a few of its answers differ from the engine's.
[[nodiscard]] std::unique_ptr<Contender> make_embree_sight(unsigned threads);

}  // namespace purview::bench
