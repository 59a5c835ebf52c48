// What the volumes and reach networks of the ledger's objects hold, and what its queries find.
#pragma once

#include <vector>

#include "bench/scene/check/ledger.hpp"

namespace purview::bench::check {

[[nodiscard]] inline bool is_on(const Viewpoint& place, LayerMask layers) {
    return ((layers >> static_cast<unsigned>(place.layer)) & 1U) != 0;
}

/// Whether the point is in one of the object's volumes, each grown by `margin`.
[[nodiscard]] bool is_in_a_volume(const Object& object, Vec3 point, float margin);

/// Whether the target's surface is within `margin` of that level of the carrier's network. False if there is no such
/// level, or if they are in different spaces.
[[nodiscard]] bool reaches(const Object& carrier, const ReachNetwork& network, unsigned level, const Object& target,
                           float margin);

/// By looking at every object.
[[nodiscard]] std::vector<IdentityId> answer(const Ledger& ledger, const Query& query);

}  // namespace purview::bench::check
