// The triangles that block a `SightRule`.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/rules.hpp"

namespace purview {

/// Indices into a mesh's vertices, from 0. Its front is the side that `(b - a) x (c - a)` points to.
using Triangle = std::array<std::uint32_t, 3>;

/// A triangle blocks a segment that meets it, edges and corners included, and whose ends lie strictly on opposite
/// sides of its plane. That is decided exactly.
struct Mesh {
    std::vector<Vec3> vertices{};
    std::vector<Triangle> triangles{};
    friend bool operator==(const Mesh&, const Mesh&) = default;
};

/// A mesh in a space: turned about its own origin, and then moved to `position`.
struct Occluder {
    MeshId mesh{};
    Vec3 position{};
    Quaternion rotation{};
    SpaceId space{};
    /// From 0 to 31, for an `occluder_mask`.
    int layer = 0;
    /// Whether a triangle blocks only an eye in front of it. One sees out of a closed mesh, such as brush, and not in.
    bool one_sided = false;
    /// Off, it blocks nothing, as an open door does.
    bool enabled = true;
    friend constexpr bool operator==(const Occluder&, const Occluder&) = default;
};

/// The occluders that `Engine::is_clear` tests.
struct OccluderScope {
    SpaceId space{};
    LayerMask occluder_mask = all_layers;
};

}  // namespace purview
