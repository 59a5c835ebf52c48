// Joins a mesh's triangles into flat, convex *faces* of 2, 4 or 8. A segment that crosses a face is blocked wherever it
// does so, and its answer lasts until it nears the face's rim, and not just an edge of its triangle.
#pragma once

#include <cstdint>
#include <span>

#include "core/level.hpp"
#include "spatial/box.hpp"

namespace purview::detail {

/// How a triangle is joined to the others of its leaf, in two bits each. A face fills `2^level` lanes, from a multiple
/// of that, and each of its halves is a face too.
struct Joins {
    static constexpr unsigned bits = 8, top_level = 3;
    /// Of a triangle that stands alone.
    static constexpr std::uint32_t alone = 0b00'11'11'11;

    /// Of the field for the edge that starts at corner `nth`: the highest level at which that edge is still on the rim.
    static constexpr unsigned edge_shift(unsigned nth) { return 2 * nth; }
    /// Of the field for the level of the triangle's whole face.
    static constexpr unsigned level_shift = 6;
};

class Faces {
public:
    Faces(Pool& pool, const Level::StoredMesh& mesh);

    /// By triangle, that of its whole face. So a tree hardly ever parts a face.
    [[nodiscard]] Vector<Box> boxes() const;
    /// Puts the triangles of one leaf in order. Each is then shifted left, with its `Joins` below it.
    void arrange(std::span<std::uint32_t> triangles) const;

private:
    /// A face is known by its first triangle.
    struct Member {
        std::uint32_t face = 0, next = none;
        std::uint8_t rank = 0, level = 0;
    };
    /// Two edges that run between the same vertices, in opposite ways. An edge is three times its triangle, plus the
    /// corner that it starts at.
    struct Seam {
        std::uint32_t one = 0, other = 0;
        float squared_length = 0;
    };

    [[nodiscard]] Vec3 start_of(std::uint32_t edge) const;
    [[nodiscard]] Vector<Seam> find_flat_seams() const;
    [[nodiscard]] bool would_be_convex(std::uint32_t face, std::uint32_t other) const;
    void join(std::uint32_t face, std::uint32_t other);
    [[nodiscard]] std::uint32_t joins_of(std::uint32_t triangle) const;

    template <class Visit>
    void for_each_in(std::uint32_t face, Visit visit) const {
        for (std::uint32_t triangle = face; triangle != none; triangle = members_[triangle].next) visit(triangle);
    }

    const Level::StoredMesh& mesh_;
    /// By triangle.
    Vector<Member> members_;
    /// By edge, the triangle beyond its seam, or `none`.
    Vector<std::uint32_t> beyond_;
};

}  // namespace purview::detail
