// Points in spaces, which can be searched by distance.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "purview/geometry.hpp"

namespace purview::bench::baseline {

/// An identity's place in the baseline's arrays.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = std::numeric_limits<Slot>::max();

/// A scene counts its spaces from 0.
using Space = std::uint32_t;

struct Point {
    Vec3 position;
    Slot slot = no_slot;
};

struct Hit {
    Slot slot;
    float squared_distance;
};

/// Rounded as the engine rounds.
inline float squared_distance(Vec3 a, Vec3 b) {
    const float dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
    return (dx * dx + dy * dy) + dz * dz;
}

class Index {
public:
    virtual ~Index() = default;

    virtual void insert(Space space, Point point) = 0;
    virtual void erase(Slot slot) = 0;
    /// Makes the moves that change nothing but a position, and appends the others to `strays`. Many threads may do so
    /// at once, for different points.
    virtual void move_in_place(std::span<const Point> points, std::vector<Point>& strays) = 0;
    /// Makes those others.
    virtual void relocate(std::span<const Point> /*strays*/) {}
    /// Comes between the changes and the searches.
    virtual void prepare() {}
    /// Appends the points whose squared distance is at most `limit`. Many threads may search at once.
    virtual void search(Space space, Vec3 centre, float limit, std::vector<Hit>& hits) const = 0;
};

/// Makes an index for searches that mostly reach as far as `range`.
using IndexMaker = std::unique_ptr<Index> (*)(float range);

std::unique_ptr<Index> make_every_pair(float range);
std::unique_ptr<Index> make_hash_grid(float range);
std::unique_ptr<Index> make_kd_tree(float range);

}  // namespace purview::bench::baseline
