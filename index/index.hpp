// The spatial index: lanes, in pages, in the cells of partitions.
#pragma once

#include "index/lanes.hpp"
#include "index/moves.hpp"
#include "index/overlay.hpp"
#include "index/partitions.hpp"
#include "spatial/new_cells.hpp"

namespace purview::detail {

struct Index {
    Index(Pool& pool, World& world, const Rulebook& rulebook)
        : pages{pool},
          partitions{pool, world, rulebook, pages},
          lanes{pool, world, rulebook, pages, partitions},
          moves{pool, world, rulebook.kernels(), pages, partitions, lanes},
          overlay{pool, world, rulebook, pages, partitions, lanes, moves},
          new_cells{pool} {}

    Pages pages;
    Partitions partitions;
    Lanes lanes;
    Moves moves;
    Overlay overlay;
    NewCells new_cells;
};

}  // namespace purview::detail
