// Sums of points, and the brute-force predicates that `--verify` uses too.
#pragma once

#include "bench/scene/check/predicates.hpp"

namespace purview::test {

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }

using bench::check::holds, bench::check::in_plane, bench::check::length_of, bench::check::overlaps;

}  // namespace purview::test
