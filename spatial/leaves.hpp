// Puts a mesh's triangles into the leaves of its tree.
#pragma once

#include <cstdint>
#include <span>

#include "purview/occluders.hpp"
#include "spatial/ray_kernels.hpp"

namespace purview::detail {

/// Turns the triangles of one leaf into *corners*: three times the triangle, plus the corner that it starts with. As
/// many as can be stand in pairs that make a quad, each starting opposite their common edge. Pairs come first.
void pair_into_quads(std::span<std::uint32_t> items, std::span<const Triangle> triangles,
                     std::span<const Vec3> vertices);

/// Returns the leaf's box.
Box fill_leaf(TriangleOctet& leaf, std::span<const std::uint32_t> corners, std::span<const Triangle> triangles,
              std::span<const Vec3> vertices);

}  // namespace purview::detail
