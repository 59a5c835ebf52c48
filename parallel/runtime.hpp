// The memory and the threads that an engine works with.
#pragma once

#include "core/arena.hpp"
#include "parallel/workers.hpp"

namespace purview::detail {

struct Runtime {
    Pool pool;
    /// Reset at the end of each call that uses it.
    Arena scratch{pool};
    Workers workers{pool};
};

}  // namespace purview::detail
