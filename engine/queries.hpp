// What is where, by current positions. The arguments have been checked, and many threads may ask at once.
#pragma once

#include <cstddef>
#include <vector>

#include "index/index.hpp"

namespace purview::detail {

/// The overlay has caught up.
struct QueryInputs {
    Pool& pool;
    const World& world;
    const Rulebook& rulebook;
    const Index& index;
};

std::vector<IdentityId> find_within_sphere(const QueryInputs& inputs, Vec3 center, float radius,
                                           const QueryScope& scope);
std::vector<IdentityId> find_within_box(const QueryInputs& inputs, const Box& box, const QueryScope& scope);
std::vector<IdentityId> find_nearest(const QueryInputs& inputs, Vec3 point, std::size_t count, const QueryScope& scope);
std::vector<IdentityId> find_in_reach(const QueryInputs& inputs, Slot head, const Outline& outline, Plane plane);

}  // namespace purview::detail
