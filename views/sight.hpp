// All that one player sees from: its own anchors, those that it borrows, and its cameras.
#pragma once

#include <span>

#include "views/cameras.hpp"
#include "views/teams.hpp"

namespace purview::detail {

/// What a view is worked out from. None of it changes while that is done.
struct ViewInputs {
    const World& world;
    const Rulebook& rulebook;
    const Index& index;
    const Teams& teams;
    const Cameras& cameras;
    /// The ticks that have ended.
    const std::uint64_t& ticks;

    [[nodiscard]] std::uint32_t now() const { return static_cast<std::uint32_t>(ticks); }
};

class Sight {
public:
    Sight(Pool& pool, const ViewInputs& inputs);

    /// From the view, the teams and the cameras, which have been brought up to date.
    void open(PlayerSlot player, const View& view) {
        viewer.player = player;
        viewer.range_scale = inputs_.world.settings(player).range_scale;
        viewer.own = &view.anchors;
        viewer.borrows_own = false;
        viewer.borrowed = {};
        viewer.cameras = {};
        teams_.clear();
        if (!inputs_.teams.active().empty()) borrow(view);
        if (!inputs_.cameras.active().empty()) list_cameras(false);
    }
    /// From the world alone, which is slower, and safe while others read it too.
    void gather(PlayerSlot player);

    /// Those that have measured for the player. If there are none, it measures all of `viewer`.
    [[nodiscard]] std::span<const Team* const> teams() const { return teams_; }

    /// Calls `visit(anchors, range_scale)` for those that the teams have not measured from.
    template <class Visit>
    void for_each_unmeasured(Visit visit) const {
        if (teams_.empty()) {
            viewer.for_each_source(visit);
        } else if (!viewer.borrows_own) {
            visit(*viewer.own, viewer.range_scale);
        }
    }

    Viewer viewer;

private:
    void borrow(const View& view);
    void borrow_from_others();
    void list_cameras(bool afresh);

    Pool& pool_;
    const ViewInputs& inputs_;
    Vector<const Team*> teams_;
    Vector<const AnchorsBySpace*> borrowed_;
    Vector<CameraView> cameras_;
    AnchorsBySpace own_, others_;
};

}  // namespace purview::detail
