// Who could see an object as things are now. The pages' holders know that only as of the last tick.
#pragma once

#include "index/point_index.hpp"
#include "views/players.hpp"

namespace purview::detail {

class NearbyPlayers {
public:
    NearbyPlayers(Pool& pool, Players& players)
        : players_{players}, viewpoints_{pool}, anchors_{&pool}, teams_{&pool} {}

    void add_viewpoint(PlayerSlot player, const Viewpoint& viewpoint);

    /// Appends at least the players for whom an identity of an object could pass by its own entries or rules, some
    /// perhaps twice or absent. The overlay has caught up.
    void find(Slot root, Vector<PlayerSlot>& found);

private:
    void find_by_anchors(SpaceId space, const Box& area, Vector<PlayerSlot>& found);
    void find_by_cameras(SpaceId space, Vec3 point, Vector<PlayerSlot>& found);
    void index_viewpoints();

    Players& players_;
    /// Each entry names a player. It is kept only until so many are out of date that starting again is cheaper.
    PointIndex<PlayerSlot> viewpoints_;
    std::size_t most_viewpoints_ = 0;
    Vector<Slot> anchors_;
    Vector<GroupSlot> teams_;
};

}  // namespace purview::detail
