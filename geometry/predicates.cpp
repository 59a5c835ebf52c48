#include "geometry/predicates.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>

namespace purview::geometry {
namespace {

/// With the right sign, and within a few units in the last place. It reorders the terms.
double exact_sum(std::span<double> terms) {
    // Shewchuk's grow-expansion keeps the sum exact, in parts that ascend in size and share no bit.
    std::size_t parts = 0;
    for (double total : terms) {
        std::size_t kept = 0;
        for (const double part : terms.first(parts)) {
            const double sum = total + part, added = sum - total;
            const double error = (total - (sum - added)) + (part - added);
            if (error != 0) terms[kept++] = error;
            total = sum;
        }
        terms[kept] = total;
        parts = kept + 1;
    }
    return std::accumulate(terms.rend() - static_cast<std::ptrdiff_t>(parts), terms.rend(), 0.0);
}

/// Six times the signed volume, as a sum of products of the coordinates themselves.
double exact_volume(Vec3 a, Vec3 b, Vec3 c, Vec3 point) {
    std::array<double, 48> terms;
    double* next = terms.data();
    const auto add_product = [&](double pair, double third) {
        // Veltkamp's split cuts the exact product of two floats in half, so that each half times a third is exact too.
        const double scaled = pair * 134'217'729, high = scaled - (scaled - pair);
        *next++ = high * third;
        *next++ = (pair - high) * third;
    };
    const auto add_determinant = [&](Vec3 u, Vec3 v, Vec3 w) {
        for (int turn = 0; turn < 3; ++turn) {
            add_product(double{u.x} * v.y, w.z);
            add_product(-double{u.y} * v.x, w.z);
            for (Vec3* row : {&u, &v, &w}) *row = {row->y, row->z, row->x};
        }
    };
    add_determinant(b, c, point);
    add_determinant(c, a, point);
    add_determinant(a, b, point);
    add_determinant(b, a, c);
    return exact_sum(terms);
}

}  // namespace

double doubled_area(Vec2 a, Vec2 b, Vec2 c) {
    // The product of two floats is exact in a double.
    std::array<double, 6> terms{double{a.x} * b.y,  -double{a.y} * b.x, double{b.x} * c.y,
                                -double{b.y} * c.x, double{c.x} * a.y,  -double{c.y} * a.x};
    return exact_sum(terms);
}

int side_of(Vec3 a, Vec3 b, Vec3 c, Vec3 point) {
    const auto from_a = [&](Vec3 to) { return std::array{double{to.x} - a.x, double{to.y} - a.y, double{to.z} - a.z}; };
    const std::array u = from_a(b), v = from_a(c), w = from_a(point);
    double volume = 0, size = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double left = u[(axis + 1) % 3] * v[(axis + 2) % 3], right = u[(axis + 2) % 3] * v[(axis + 1) % 3];
        volume += (left - right) * w[axis];
        size += (std::abs(left) + std::abs(right)) * std::abs(w[axis]);
    }
    // Rounding moves the volume by less than 8e-16 of `size`.
    if (std::abs(volume) < 1e-15 * size) volume = exact_volume(a, b, c, point);
    return static_cast<int>(volume > 0) - static_cast<int>(volume < 0);
}

bool blocks(Vec3 a, Vec3 b, Vec3 c, bool one_sided, Vec3 eye, Vec3 target) {
    const int side = side_of(a, b, c, eye);
    if (side == 0 || (one_sided && side < 0) || side_of(a, b, c, target) != -side) return false;
    return side_of(eye, a, b, target) != side && side_of(eye, b, c, target) != side &&
           side_of(eye, c, a, target) != side;
}

}  // namespace purview::geometry
