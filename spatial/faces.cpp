// No answer depends on a face being flat or convex, only on its seams. So those tests can be rough.
#include "spatial/faces.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "purview/limits.hpp"

namespace purview::detail {
namespace {

static_assert(limits::mesh_size < std::size_t{1} << (32 - Joins::bits));

constexpr std::uint32_t edge_after(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

Eigen::Vector3d step_between(Vec3 from, Vec3 to) {
    return {double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
}

/// 0 for a triangle without area.
Eigen::Vector3d unit_normal(const Level::StoredMesh& mesh, std::uint32_t triangle) {
    const auto [a, b, c] = mesh.triangles[triangle];
    const Eigen::Vector3d along = step_between(mesh.vertices[a], mesh.vertices[b]);
    return along.cross(step_between(mesh.vertices[a], mesh.vertices[c])).normalized();
}

}  // namespace

// The longest seams go first, which makes a rectangle of its two halves, and keeps faces compact.
Faces::Faces(Pool& pool, const Level::StoredMesh& mesh)
    : mesh_{mesh}, members_(mesh.triangles.size(), &pool), beyond_{&pool} {
    for (std::uint32_t triangle = 0; triangle < members_.size(); ++triangle) members_[triangle].face = triangle;
    Vector<Seam> seams = find_flat_seams();
    std::ranges::sort(seams, {}, [](const Seam& seam) { return std::pair{-seam.squared_length, seam.one}; });
    beyond_.assign(3 * members_.size(), none);
    for (const Seam& seam : seams) {
        beyond_[seam.one] = seam.other / 3;
        beyond_[seam.other] = seam.one / 3;
    }
    for (unsigned level = 0; level < Joins::top_level; ++level) {
        for (const Seam& seam : seams) {
            const Member one = members_[seam.one / 3], other = members_[seam.other / 3];
            if (one.level == level && other.level == level && one.face != other.face &&
                would_be_convex(one.face, other.face))
                join(one.face, other.face);
        }
    }
}

Vec3 Faces::start_of(std::uint32_t edge) const { return mesh_.vertices[mesh_.triangles[edge / 3][edge % 3]]; }

// No edge is in two seams.
Vector<Faces::Seam> Faces::find_flat_seams() const {
    constexpr double least_cosine = 0.99999;
    const auto vertex_of = [&](std::uint32_t edge) { return mesh_.triangles[edge / 3][edge % 3]; };
    // The lesser vertex, the greater, and the edge.
    Vector<std::array<std::uint32_t, 3>> edges(3 * members_.size(), members_.get_allocator());
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
        const std::uint32_t from = vertex_of(edge), to = vertex_of(edge_after(edge));
        edges[edge] = {std::min(from, to), std::max(from, to), edge};
    }
    std::ranges::sort(edges);

    Vector<Seam> seams{members_.get_allocator()};
    seams.reserve(edges.size() / 2);
    for (std::size_t at = 1; at < edges.size(); ++at) {
        const std::uint32_t one = edges[at - 1][2], other = edges[at][2];
        if (vertex_of(one) != vertex_of(edge_after(other)) || vertex_of(other) != vertex_of(edge_after(one)) ||
            unit_normal(mesh_, one / 3).dot(unit_normal(mesh_, other / 3)) < least_cosine)
            continue;
        seams.push_back({one, other, static_cast<float>(step_between(start_of(one), start_of(other)).squaredNorm())});
        ++at;
    }
    return seams;
}

bool Faces::would_be_convex(std::uint32_t face, std::uint32_t other) const {
    std::array<std::uint32_t, 3U << Joins::top_level> rim{};
    std::size_t count = 0;
    const auto add_rim = [&](std::uint32_t triangle) {
        for (std::uint32_t edge = 3 * triangle; edge < 3 * (triangle + 1); ++edge) {
            const std::uint32_t next = beyond_[edge] == none ? none : members_[beyond_[edge]].face;
            if (next != face && next != other) rim[count++] = edge;
        }
    };
    for_each_in(face, add_rim);
    for_each_in(other, add_rim);

    constexpr double slack = 1e-3;
    const Eigen::Vector3d normal = unit_normal(mesh_, face);
    const std::span<const std::uint32_t> edges{rim.data(), count};
    return std::ranges::all_of(edges, [&](std::uint32_t edge) {
        const Vec3 start = start_of(edge);
        const Eigen::Vector3d inwards = normal.cross(step_between(start, start_of(edge_after(edge))));
        return std::ranges::all_of(edges, [&](std::uint32_t corner) {
            return inwards.dot(step_between(start, start_of(corner))) >= -slack * inwards.squaredNorm();
        });
    });
}

void Faces::join(std::uint32_t face, std::uint32_t other) {
    std::uint32_t last = face;
    for_each_in(face, [&](std::uint32_t triangle) { last = triangle; });
    members_[last].next = other;
    std::uint8_t rank = 0;
    for_each_in(face, [&](std::uint32_t triangle) {
        members_[triangle].face = face;
        members_[triangle].rank = rank++;
        ++members_[triangle].level;
    });
}

Vector<Box> Faces::boxes() const {
    Vector<Box> boxes(members_.size(), members_.get_allocator());
    for (std::uint32_t edge = 0; edge < 3 * members_.size(); ++edge)
        boxes[members_[edge / 3].face].extend(start_of(edge));
    for (std::size_t triangle = 0; triangle < boxes.size(); ++triangle)
        boxes[triangle] = boxes[members_[triangle].face];
    return boxes;
}

std::uint32_t Faces::joins_of(std::uint32_t triangle) const {
    const Member& own = members_[triangle];
    std::uint32_t joins = std::uint32_t{own.level} << Joins::level_shift;
    for (unsigned nth = 0; nth < 3; ++nth) {
        const std::uint32_t next = beyond_[(3 * triangle) + nth];
        const bool is_inside = next != none && members_[next].face == own.face;
        // The highest bit in which their ranks differ.
        const auto level = is_inside ? std::bit_width(unsigned{own.rank} ^ members_[next].rank) - 1U : Joins::top_level;
        joins |= static_cast<std::uint32_t>(level) << Joins::edge_shift(nth);
    }
    return joins;
}

void Faces::arrange(std::span<std::uint32_t> triangles) const {
    struct Lane {
        std::uint32_t triangle = 0;
        /// 0 unless all of its face is here.
        int level = 0;
    };
    std::array<Lane, 1U << Joins::top_level> room;
    const std::span<Lane> lanes{room.data(), triangles.size()};
    std::ranges::transform(triangles, lanes.begin(), [&](std::uint32_t triangle) {
        const Member& own = members_[triangle];
        const auto here =
            std::ranges::count(triangles, own.face, [&](std::uint32_t one) { return members_[one].face; });
        return Lane{triangle, here == 1 << own.level ? own.level : 0};
    });
    // With the largest first, each starts at a multiple of its size. GCC warns of `sort` on so short an array.
    std::ranges::partial_sort(lanes, lanes.end(), {}, [&](const Lane& lane) {
        return std::tuple{-lane.level, members_[lane.triangle].face, members_[lane.triangle].rank};
    });
    std::ranges::transform(lanes, triangles.begin(), [&](const Lane& lane) {
        return lane.triangle << Joins::bits | (lane.level == 0 ? Joins::alone : joins_of(lane.triangle));
    });
}

}  // namespace purview::detail
