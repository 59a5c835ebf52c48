// What choosing updates costs, beside a scan that must give the same ones.
#pragma once

#include <cstddef>

#include "bench/suite/suite.hpp"

namespace purview::bench {

/// Each player sees about `seen` objects at rest, of which a tenth change on each tick. Both sides get one thread.
Figures measure_updates(const Suite& suite, std::size_t seen);

}  // namespace purview::bench
