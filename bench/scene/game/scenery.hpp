// The occluders of a simulated world: its level in each space, and the doors that open and shut.
#pragma once

#include <vector>

#include "bench/scene/random.hpp"
#include "bench/scene/scene.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench {

class Scenery {
public:
    /// The scene must outlive it.
    Scenery(const Scene& scene, Random random) : scene_{&scene}, random_{random} {}

    void set_up(Step& step);
    void advance(Step& step);

private:
    const Scene* scene_;
    Random random_;
    std::vector<command::SetOccluder> doors_;
};

}  // namespace purview::bench
