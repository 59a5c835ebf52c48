// The predicates of docs/shapes.md, step for step.
#pragma once

#include "purview/shapes.hpp"

namespace purview::test {

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }

inline Vec2 in_plane(Vec3 point, Plane plane) { return {point.x, plane == Plane::xy ? point.y : point.z}; }

float length(Vec3 offset);

/// `offset` is from the volume's object to the point.
bool holds(const Volume& volume, Vec3 offset, float dead_zone);

bool overlaps(const Polygon& polygon, const Surface& rectangle, float dead_zone);

}  // namespace purview::test
