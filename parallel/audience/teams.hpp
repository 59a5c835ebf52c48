// The pooled anchors of each group that shares vision.
#pragma once

#include <cstdint>
#include <memory>

#include "core/world.hpp"
#include "parallel/audience/audience.hpp"
#include "parallel/schedule/workers.hpp"
#include "spatial/vantage.hpp"

namespace purview::detail {

class Teams {
public:
    Teams(Pool& pool, const World& world, const Pages& pages, Audience& audience)
        : pool_{pool}, world_{world}, pages_{pages}, audience_{audience}, teams_{&pool} {}

    /// The group shares vision, and has been refreshed.
    const Vantage& operator[](GroupSlot group) const { return teams_[group]->anchors; }

    /// Whether the group shares vision, or which anchors it pools.
    void note_changed(GroupSlot group);
    /// Each brings anchors up to date, and wakes the members if that changed them.
    void refresh_all(Workers& workers);
    void refresh_for(PlayerSlot player);

private:
    struct Team {
        Vantage anchors;
        bool stale = true;
        /// The `Audience::anchors_version` of the last refresh.
        std::uint64_t version = 0;
    };

    void refresh(GroupSlot group);

    Pool& pool_;
    const World& world_;
    const Pages& pages_;
    Audience& audience_;
    /// By group. Null for one that does not share.
    Vector<std::unique_ptr<Team>> teams_;
};

}  // namespace purview::detail
