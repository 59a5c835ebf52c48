// Where the actors stand, and how they wander.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/scene/game/cast.hpp"
#include "bench/scene/random.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench {

class Motion {
public:
    /// The cast must outlive it.
    Motion(const Cast& cast, Random random);

    [[nodiscard]] Vec3 position(ActorIndex index) const { return positions_[index]; }
    [[nodiscard]] SpaceId space(ActorIndex index) const { return {spaces_[index]}; }

    /// Gives the actor a new place, as its population's placement says, or beside its parent.
    void place(ActorIndex index);
    /// Places a root anew. The children that shared its space go along, as they do in the engine.
    void travel(ActorIndex root);
    /// Whether the engine moves the child, so that the game need not.
    void set_follows(ActorIndex index, bool follows) { follows_[index] = follows; }
    /// The change that puts the object or the viewpoint where it now is.
    void arrive(ActorIndex index, Step& step) const;
    /// Appends one tick's moves, and to `teleported` the owners of the anchors that jumped.
    void advance(Step& step, std::vector<std::uint32_t>& teleported);

private:
    struct Wanderer {
        ActorIndex actor = 0;
        Vec3 velocity;
    };

    Vec3 anywhere(const Area& area);
    Vec3 in_cluster(ActorIndex index, std::size_t set);
    Vec3 heading(const Population& population);
    [[nodiscard]] Vec3 beside_parent(ActorIndex child) const;
    /// Returns whether it teleported.
    bool wander(Wanderer& wanderer);
    void take_children_along(ActorIndex parent, std::uint32_t old_space);
    void keep_up(ActorIndex child, Step& step);
    void report(ActorIndex index, Step& step) const;

    const Cast* cast_;
    Random random_;
    /// For each set of clusters.
    std::vector<std::vector<Vec3>> centres_;
    /// For each actor.
    std::vector<Vec3> positions_;
    std::vector<std::uint32_t> spaces_;
    std::vector<bool> follows_;
    /// For each root. Roots come first in the cast.
    std::vector<bool> clustered_;
    /// For each of the rest.
    std::vector<Vec3> offsets_;
    std::vector<Wanderer> wanderers_;
};

}  // namespace purview::bench
