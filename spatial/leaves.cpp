#include "spatial/leaves.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace purview::detail {
namespace {

static_assert(3 * limits::mesh_size <= UINT32_MAX);

/// In the triangle's own winding, from that corner on.
std::array<Vec3, 3> points_from(std::uint32_t corner, std::span<const Triangle> triangles,
                                std::span<const Vec3> vertices) {
    const Triangle& triangle = triangles[corner / 3];
    return {vertices[triangle[corner % 3]], vertices[triangle[(corner + 1) % 3]], vertices[triangle[(corner + 2) % 3]]};
}

}  // namespace

// The longest common edge goes first, since that is a rectangle's diagonal.
void pair_into_quads(std::span<std::uint32_t> items, std::span<const Triangle> triangles,
                     std::span<const Vec3> vertices) {
    for (std::uint32_t& item : items) item *= 3;
    for (; items.size() >= 2; items = items.subspan(2)) {
        // Each edge is known by the corner opposite, counted within `items`.
        std::array<std::array<Vec3, 3>, std::size_t{3} * octet_lanes> edges;
        const auto count = static_cast<std::uint32_t>(3 * items.size());
        for (std::uint32_t nth = 0; nth < count; ++nth)
            edges[nth] = points_from(items[nth / 3] + (nth % 3), triangles, vertices);

        float longest = 0;
        std::array<std::uint32_t, 2> best{};
        for (std::uint32_t one = 0; one < count; ++one) {
            const Vec3 from = edges[one][1], to = edges[one][2];
            const float length = squared_gap(box_at(from), box_at(to), Axes::xyz);
            for (std::uint32_t other = one - (one % 3) + 3; other < count && length > longest; ++other) {
                if (edges[other][1] != to || edges[other][2] != from) continue;
                longest = length;
                best = {one, other};
            }
        }
        if (longest == 0) return;
        for (std::size_t nth = 0; nth < best.size(); ++nth) {
            items[best[nth] / 3] += best[nth] % 3;
            std::swap(items[nth], items[best[nth] / 3]);
        }
    }
}

Box fill_leaf(TriangleOctet& leaf, std::span<const std::uint32_t> corners, std::span<const Triangle> triangles,
              std::span<const Vec3> vertices) {
    Box box;
    for (std::size_t lane = 0; lane < octet_lanes; ++lane) {
        const std::array<Vec3, 3> points = points_from(corners[lane < corners.size() ? lane : 0], triangles, vertices);
        const Vec3 first = points.front();
        leaf.size[lane] = 0;
        for (std::size_t nth = 0; nth < points.size(); ++nth) {
            const Vec3 corner = points[nth];
            leaf.corners[nth][0][lane] = corner.x;
            leaf.corners[nth][1][lane] = corner.y;
            leaf.corners[nth][2][lane] = corner.z;
            leaf.size[lane] = std::max({leaf.size[lane], std::abs(corner.x - first.x), std::abs(corner.y - first.y),
                                        std::abs(corner.z - first.z)});
            box.extend(corner);
        }
    }
    return box;
}

}  // namespace purview::detail
