// The frame of each group's camera.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "rules/camera_view.hpp"
#include "views/player_views.hpp"

namespace purview::detail {

class Cameras {
public:
    Cameras(Pool& pool, const World& world, const Moves& moves, PlayerViews& views)
        : pool_{pool}, world_{world}, moves_{moves}, views_{views}, rigs_{pool}, active_{pool} {}

    /// The groups that have a camera and a player.
    [[nodiscard]] std::span<const GroupSlot> active() const { return active_[0]; }

    /// Whether the group has a camera, its settings, who is in it, or which anchors it frames.
    void note_changed(GroupSlot group);
    /// All that a camera keeps from tick to tick: its zoom, and its last frame with anchors.
    [[nodiscard]] std::pair<double, CameraFrame> kept(GroupSlot group) const {
        return {rigs_[group].zoom, rigs_[group].kept};
    }
    void resume(GroupSlot group, double zoom, const CameraFrame& frame);

    /// A tick's stage: reframes the camera and moves its zoom, and wakes its players if it shows something else. It may
    /// run for different groups at once.
    void advance(GroupSlot group);

    /// Between ticks: reframes it.
    const CameraView& refresh(GroupSlot group);
    /// The camera has been advanced or refreshed.
    [[nodiscard]] const CameraView& last_view(GroupSlot group) const { return rigs_[group].view; }
    /// From the world as it is now, and safe from many threads. The group has a camera.
    [[nodiscard]] CameraView current_view(GroupSlot group) const { return view_of(group, aim_of(group)); }

private:
    /// What the anchors ask of a camera.
    struct Aim {
        Vec2 center;
        double zoom = 1;
        SpaceId space;
        LayerMask layers = 0;
        std::size_t anchors = 0;
    };

    struct Rig {
        bool is_stale = true;
        /// The `Moves::version` that an evaluation last aimed it at.
        std::uint64_t moves_version = 0;
        Aim aim{};
        /// In double, so that the frame's edge rounds to exactly the farthest anchor.
        double zoom = 1;
        CameraView view{};
        /// As the last tick with anchors left it.
        CameraFrame kept{};
    };

    [[nodiscard]] Aim aim_of(GroupSlot group) const;
    [[nodiscard]] CameraView view_of(GroupSlot group, const Aim& aim) const;
    void publish(GroupSlot group, Rig& rig);

    Pool& pool_;
    const World& world_;
    const Moves& moves_;
    PlayerViews& views_;
    SideTable<Rig, GroupSlot> rigs_;
    Membership<unsigned, GroupSlot> active_;
};

}  // namespace purview::detail
