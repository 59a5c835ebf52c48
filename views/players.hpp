// All that is kept for the players: their views, what they share, and what can be read of it.
#pragma once

#include "purview/options.hpp"
#include "views/observers.hpp"
#include "views/outboxes.hpp"
#include "views/sight.hpp"
#include "views/view_update.hpp"
#include "views/visible_lists.hpp"
#include "views/waking.hpp"

namespace purview::detail {

struct Players {
    Players(Pool& pool, const World& world, const Rulebook& rulebook, const Index& index)
        : views{pool, world, index.pages},
          teams{pool, world, rulebook, index, views},
          cameras{pool, world, index.moves, views},
          inputs{world, rulebook, index, teams, cameras, ticks},
          visible{pool, inputs, views},
          observers{pool, world, index, views},
          waking{pool, world},
          outboxes{pool, inputs, views} {}

    /// Those that have ended.
    std::uint64_t ticks = 0;
    ReportOptions report_options;
    UpdateCounts counts;

    PlayerViews views;
    Teams teams;
    Cameras cameras;
    ViewInputs inputs;
    VisibleLists visible;
    Observers observers;
    Waking waking;
    Outboxes outboxes;
};

}  // namespace purview::detail
