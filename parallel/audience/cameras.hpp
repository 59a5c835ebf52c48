// The frame of each group's camera.
#pragma once

#include <cstdint>

#include "core/world.hpp"
#include "parallel/audience/audience.hpp"
#include "parallel/rules/shot.hpp"
#include "parallel/schedule/workers.hpp"

namespace purview::detail {

class Cameras {
public:
    Cameras(Pool& pool, const World& world, const Pages& pages, Audience& audience)
        : pool_{pool}, world_{world}, pages_{pages}, audience_{audience}, rigs_{&pool}, index_{&pool} {}

    [[nodiscard]] bool empty() const { return rigs_.empty(); }

    /// Whether the group has a camera, its settings, or which anchors it frames.
    void note_changed(GroupSlot group);
    /// Takes over each camera's zoom and last frame from an engine with the same groups.
    void resume(const Cameras& old);
    /// Reframes all and moves their zoom, and wakes the members of those that show something else.
    void advance(Workers& workers);
    /// Between ticks: reframes the player's cameras.
    void refresh_for(PlayerSlot player);
    /// Appends the members of the cameras that show `point` now.
    void find_players(SpaceId space, Vec3 point, Vector<PlayerSlot>& players);

    /// Appends what the player's cameras show. They have been refreshed.
    void list_shots(PlayerSlot player, Vector<Shot>& shots) const;
    /// From the world as it is now, and safe from many threads. The group has a camera.
    [[nodiscard]] Shot current_shot(GroupSlot group) const;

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
        GroupSlot group = none;
        bool stale = true;
        /// The `Audience::anchors_version` of `aim`.
        std::uint64_t version = 0;
        Aim aim{};
        /// In double, so that the frame's edge rounds to exactly the farthest anchor.
        double zoom = 1;
        Shot shot{};
        /// As the last tick with anchors left it.
        CameraFrame kept{};
    };

    [[nodiscard]] Aim aim_of(GroupSlot group) const;
    [[nodiscard]] Shot shot_of(const Rig& rig, const Aim& aim) const;
    void reaim(Rig& rig);
    void shoot(Rig& rig);

    Pool& pool_;
    const World& world_;
    const Pages& pages_;
    Audience& audience_;
    /// In no order.
    Vector<Rig> rigs_;
    /// By group, its place in `rigs_` or `none`.
    Vector<std::uint32_t> index_;
};

/// Calls `visit(group)` for each group of the player's that has a camera.
template <class Visit>
void for_each_camera(const World& world, PlayerSlot player, Visit visit) {
    for (const Tie& tie : world.groups().players.of(player)) {
        if (world.groups().camera(tie.target)) visit(tie.target);
    }
}

}  // namespace purview::detail
