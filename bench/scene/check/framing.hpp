// What a group's camera shows, from the world as it is now.
#pragma once

#include <optional>

#include "bench/scene/check/ledger.hpp"

namespace purview::bench::check {

struct Framing {
    /// Whether it is in the frame, grown by `margin`.
    [[nodiscard]] bool shows(const Viewpoint& place, float margin) const;

    Plane plane = Plane::xy;
    SpaceId space{};
    /// Those of the anchors that are framed.
    LayerMask layers = 0;
    Vec2 center{}, half_size{};
    double target_zoom = 1;
};

/// None without a camera, or without an anchor.
[[nodiscard]] std::optional<Framing> framing_of(const Ledger& ledger, const Group& group);

}  // namespace purview::bench::check
