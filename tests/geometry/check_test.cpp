#include <cmath>
#include <limits>

#include "purview/limits.hpp"
#include "tests/geometry/figures.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

void check_not_simple(const Polygon& polygon, const std::string& cause) {
    check_refusal(check_polygon(polygon), StatusCode::invalid_argument, cause);
}

/// For small whole numbers: no corner is on an edge but its own, and no two edges cross.
bool is_simple_on_grid(Polygon polygon) {
    polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
    if (polygon.size() > 1 && polygon.front() == polygon.back()) polygon.pop_back();
    const std::size_t count = polygon.size();
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j < count; ++j) {
            const Vec2 a = polygon[i], b = polygon[(i + 1) % count], c = polygon[j], d = polygon[(j + 1) % count];
            const bool is_end = j == i || j == (i + 1) % count;
            if (!is_end && std::abs(figures::signed_distance({a, b}, c)) < 1e-9) return false;
            const float turn = (b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x);
            if (turn == 0) continue;
            const float t = ((c.x - a.x) * (d.y - c.y) - (c.y - a.y) * (d.x - c.x)) / turn;
            const float u = ((c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x)) / turn;
            if (t > 0 && t < 1 && u > 0 && u < 1) return false;
        }
    }
    return count >= 3;
}

}  // namespace

TEST_CASE("a polygon may wind either way, and have repeated and collinear corners") {
    CHECK(check_polygon(figures::letter_u).ok());
    CHECK(check_polygon(Polygon(figures::letter_u.rbegin(), figures::letter_u.rend())).ok());
    CHECK(check_polygon(Polygon{{0, 0}, {0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 0}, {1, 1}, {-0.0F, 0}}).ok());
    CHECK(check_polygon(figures::rectangle({-1e12F, -1e12F}, {1e12F, 1e12F})).ok());
}

TEST_CASE("a polygon that is not simple is refused with the cause") {
    check_not_simple({}, "fewer than three distinct corners");
    check_not_simple({{1, 1}, {1, 1}, {1, 1}}, "fewer than three distinct corners");
    check_not_simple({{0, 0}, {1, 1}, {0, 0}, {1, 1}}, "fewer than three distinct corners");
    check_not_simple({{0, 0}, {1, 1}, {3, 3}}, "no area");
    check_not_simple(figures::bow_tie, "the edge from corner 0 to 1 crosses the edge from corner 2 to 3");
    check_not_simple({{0, 0}, {0, 0}, {2, 0}, {1, 0}, {1, 1}}, "doubles back on itself at corner 2");
    check_not_simple({{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}, "corner 0 to 1 meets the edge from corner 2 to 3");
    check_not_simple({{0, 0}, {1, 0}, {0, 1}, {0, 0}, {1, 0}, {0, 1}}, "touches itself");
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity(), 2e12F}) {
        check_not_simple({{0, 0}, {1, 0}, {0, bad}}, "corner 2 of the polygon must be finite");
        check_not_simple({{0, 0}, {bad, 0}, {0, 1}}, "corner 1 of the polygon must be finite");
    }
}

TEST_CASE("a polygon may have as many corners as the limit, and no more") {
    std::mt19937 random{1};
    Polygon polygon = figures::star(random, limits::vertices, 5);
    CHECK(check_polygon(polygon).ok());
    polygon.push_back(polygon.back());
    check_refusal(check_polygon(polygon), StatusCode::limit_exceeded, "1025 corners, past the limit of 1024");
}

TEST_CASE("a corner is told from an edge that it misses by less than a double can hold") {
    const auto dented = [](float y) { return Polygon{{-1e12F, -1e12F}, {1e12F, 1e12F}, {0, 1e12F}, {1e-20F, y}}; };
    CHECK(check_polygon(dented(std::nextafter(1e-20F, 1.0F))).ok());
    check_not_simple(dented(1e-20F), "doubles back");
    check_not_simple(dented(std::nextafter(1e-20F, 0.0F)), "crosses");
}

TEST_CASE("on a small grid, where corners often touch, the check agrees with a plain one") {
    std::mt19937 random{2};
    int simple = 0;
    for (int round = 0; round < 20'000; ++round) {
        Polygon polygon(3 + random() % 5);
        for (Vec2& corner : polygon) corner = {static_cast<float>(random() % 4), static_cast<float>(random() % 4)};
        const bool expected = is_simple_on_grid(polygon);
        if (check_polygon(polygon).ok() != expected) FAIL("round " << round);
        simple += static_cast<int>(expected);
    }
    CHECK(simple > 3'000);
}

}  // namespace purview::test
