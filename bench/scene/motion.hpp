// Where the actors stand, and how they wander.
#pragma once

#include <vector>

#include "bench/scene/cast.hpp"
#include "bench/scene/random.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench {

class Motion {
public:
    /// The cast must outlive it.
    Motion(const Cast& cast, Random random);

    /// Gives the actor a new place, as its population's placement says, or beside its parent.
    Vec3 place(ActorIndex index);
    /// Appends one tick's moves.
    void advance(Step& step);

private:
    struct Wanderer {
        ActorIndex actor = 0;
        Vec3 velocity;
    };

    Vec3 anywhere(const Area& area);
    Vec3 in_cluster(ActorIndex index, std::size_t set);
    Vec3 heading(const Population& population);
    [[nodiscard]] Vec3 beside_parent(ActorIndex child) const;
    void wander(Wanderer& wanderer);

    const Cast* cast_;
    Random random_;
    /// For each set of clusters.
    std::vector<std::vector<Vec3>> centres_;
    /// For each actor.
    std::vector<Vec3> positions_;
    /// For each root. Roots come first in the cast.
    std::vector<bool> clustered_;
    /// For each of the rest.
    std::vector<Vec3> offsets_;
    std::vector<Wanderer> wanderers_;
};

}  // namespace purview::bench
