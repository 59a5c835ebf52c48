#include "geometry/predicates.hpp"

#include <array>
#include <cstddef>
#include <numeric>

namespace purview::geometry {

double doubled_area(Vec2 a, Vec2 b, Vec2 c) {
    // The product of two floats is exact in a double.
    std::array<double, 6> terms{double{a.x} * b.y,  -double{a.y} * b.x, double{b.x} * c.y,
                                -double{b.y} * c.x, double{c.x} * a.y,  -double{c.y} * a.x};
    // Shewchuk's grow-expansion keeps the sum exact, and leaves terms that ascend in size and share no bit.
    for (std::size_t last = 1; last < terms.size(); ++last) {
        for (std::size_t index = 0; index < last; ++index) {
            const double sum = terms[last] + terms[index], added = sum - terms[last];
            terms[index] = (terms[last] - (sum - added)) + (terms[index] - added);
            terms[last] = sum;
        }
    }
    return std::accumulate(terms.rbegin(), terms.rend(), 0.0);
}

}  // namespace purview::geometry
