// The memory and the threads that an engine works with.
#pragma once

#include "core/arena.hpp"
#include "parallel/phases.hpp"
#include "parallel/workers.hpp"

namespace purview::detail {

struct Runtime {
    explicit Runtime(std::shared_ptr<SystemMemory> system) : pool{std::move(system)} {}

    Pool pool;
    /// Reset at the end of each call that uses it.
    Arena scratch{pool};
    Workers workers{pool};
    Phases phases;
};

}  // namespace purview::detail
