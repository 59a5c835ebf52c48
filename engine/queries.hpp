// What is where, by current positions. The arguments have been checked, and many threads may ask at once.
#pragma once

#include <cstddef>
#include <vector>

#include "parallel/machine/machine.hpp"

namespace purview::detail {

std::vector<IdentityId> find_within_sphere(Machine& machine, Vec3 center, float radius, const QueryScope& scope);
std::vector<IdentityId> find_within_box(Machine& machine, const Box& box, const QueryScope& scope);
std::vector<IdentityId> find_nearest(Machine& machine, Vec3 point, std::size_t count, const QueryScope& scope);
std::vector<IdentityId> find_in_reach(Machine& machine, Slot head, const Outline& outline, Plane plane);

}  // namespace purview::detail
