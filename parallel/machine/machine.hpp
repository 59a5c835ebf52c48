// The parts of an engine that its steps work on.
#pragma once

#include "core/arena.hpp"
#include "core/pool.hpp"
#include "core/world.hpp"
#include "parallel/audience/audience.hpp"
#include "parallel/audience/cameras.hpp"
#include "parallel/audience/teams.hpp"
#include "parallel/index/loose_objects.hpp"
#include "parallel/index/shelves.hpp"
#include "parallel/machine/change_tracker.hpp"
#include "parallel/rules/rulebook.hpp"
#include "parallel/schedule/workers.hpp"
#include "spatial/new_cells.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

struct Machine {
    Pool pool;
    /// Reset at the end of each call that uses it.
    Arena scratch{pool};
    Workers workers;
    Config config;
    ReportOptions report_options;
    /// Those that have ended.
    std::uint64_t ticks = 0;

    ChangeTracker tracker{*this};
    World world{pool, tracker};
    Rulebook rulebook{pool};
    Pages pages{pool};
    Audience audience{pool, world, pages};
    Teams teams{pool, world, pages, audience};
    Cameras cameras{pool, world, pages, audience};
    Shelves shelves{pool, world, rulebook, pages, audience};
    LooseObjects loose{pool, world, pages, shelves};
    NewCells new_cells;
};

}  // namespace purview::detail
