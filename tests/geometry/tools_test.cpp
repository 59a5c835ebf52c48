#include <cmath>
#include <limits>

#include "tests/geometry/figures.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

using figures::letter_u;
using figures::rectangle;
using figures::signed_distance;

void check_no_polygon(const Status& status, const std::string& cause) {
    check_refusal(status, StatusCode::invalid_argument, cause);
}

/// Of 100 random points, how many are clearly on the wrong side of the outline. The two functions are negative
/// where the polygon must be, and where it may be.
int misplaced_points(std::mt19937& random, const Polygon& polygon, float span, auto must_be, auto may_be) {
    int misplaced = 0;
    for (int sample = 0; sample < 100; ++sample) {
        const Vec2 point{figures::between(random, -span, span), figures::between(random, -span, span)};
        const bool inside = signed_distance(polygon, point) < 0;
        misplaced += static_cast<int>(inside ? may_be(point) > 1e-4 : must_be(point) < -1e-4);
    }
    return misplaced;
}

Polygon polygon_on_grid(std::mt19937& random) {
    Polygon polygon(3 + random() % 4);
    do {
        for (Vec2& corner : polygon)
            corner = {static_cast<float>(random() % 5) - 2, static_cast<float>(random() % 5) - 2};
    } while (!check_polygon(polygon).ok());
    return polygon;
}

}  // namespace

TEST_CASE("offset, scale, mirror and reverse keep every corner") {
    const Polygon flag{{1, 0}, {3, 1}, {3, 1}, {1, 2}};
    CHECK(offset(flag, {10, -1}).value() == Polygon{{11, -1}, {13, 0}, {13, 0}, {11, 1}});
    CHECK(scale(flag, 2).value() == Polygon{{2, 0}, {6, 2}, {6, 2}, {2, 4}});
    CHECK(scale(flag, {2, -3}, {1, 1}).value() == Polygon{{1, 4}, {5, 1}, {5, 1}, {1, -2}});
    CHECK(mirror(flag).value() == Polygon{{-1, 0}, {-3, 1}, {-3, 1}, {-1, 2}});
    CHECK(mirror(flag, Flip::up_down, {0, 5}).value() == Polygon{{1, 10}, {3, 9}, {3, 9}, {1, 8}});
    CHECK(reverse(flag).value() == Polygon{{1, 2}, {3, 1}, {3, 1}, {1, 0}});
}

TEST_CASE("join runs along two curves") {
    CHECK(join({{1, 1}, {2, 0}}, {{-2, 0}, {-1, 1}}).value() == Polygon{{1, 1}, {2, 0}, {-2, 0}, {-1, 1}});
    check_no_polygon(join({{1, 1}, {2, 0}}, {{-1, 1}, {-2, 0}}), "the result: the polygon crosses itself");
}

TEST_CASE("every tool refuses a polygon that crosses itself") {
    using figures::bow_tie;
    for (const Result<Polygon>& result :
         {offset(bow_tie, {1, 1}), scale(bow_tie, 2), mirror(bow_tie), reverse(bow_tie), grow(bow_tie, 1)})
        check_no_polygon(result, "crosses itself");
    check_no_polygon(merge(bow_tie, letter_u), "the first: the polygon crosses itself");
    check_no_polygon(merge(letter_u, bow_tie), "the second: the polygon crosses itself");
}

TEST_CASE("the tools refuse bad numbers, and results that the engine would") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    check_no_polygon(offset(letter_u, {nan, 0}), "the offset must be finite");
    check_no_polygon(scale(letter_u, nan), "a scale factor must be finite");
    check_no_polygon(scale(letter_u, {1, 0}), "a scale factor of 0");
    check_no_polygon(mirror(letter_u, Flip::up_down, {0, nan}), "the pivot must be finite");
    check_no_polygon(mirror(letter_u, static_cast<Flip>(2)), "left_right or up_down");
    check_no_polygon(grow(letter_u, nan), "the distance must be finite");
    check_no_polygon(scale(letter_u, 1e12F), "the result: corner 1 of the polygon must be finite");
    check_no_polygon(offset(letter_u, {1e11F, 0}), "the result: the polygon has no area");
}

TEST_CASE("merge gives the area that is in either") {
    const Polygon square = rectangle({0, 0}, {2, 2});
    CHECK(merge(square, reverse(rectangle({1, 1}, {3, 3})).value()).value() ==
          Polygon{{0, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 3}, {1, 3}, {1, 2}, {0, 2}});
    CHECK(merge(square, square).value() == square);
    CHECK(merge(rectangle({0.5F, 0.5F}, {1, 1}), square).value() == square);
    CHECK(merge(square, rectangle({2, 0}, {5, 2})).value() == rectangle({0, 0}, {5, 2}));
    CHECK(merge(letter_u, rectangle({2, 2}, {4, 6})).value() == rectangle({0, 0}, {6, 6}));
    CHECK(merge(square, {{1, 1}, {1, 1}, {0, 1}, {0, 0.5F}, {0, 0}, {1, 1}}).value() == square);
}

TEST_CASE("merge refuses what is not one polygon") {
    check_no_polygon(merge(letter_u, rectangle({2.5F, 3}, {3.5F, 4})), "separate parts");
    check_no_polygon(merge(letter_u, rectangle({6, 6}, {7, 7})), "narrows to a point");
    check_no_polygon(merge(letter_u, rectangle({0, 5}, {6, 7})), "has a hole");
    std::mt19937 random{3};
    check_refusal(merge(figures::star(random, 1'000, 9.99F), figures::star(random, 1'000, 9.99F, {15, 0})),
                  StatusCode::limit_exceeded, "past the limit of 1024");
}

TEST_CASE("merged stars hold the points of both, and no others") {
    std::mt19937 random{4};
    for (int round = 0; round < 200; ++round) {
        CAPTURE(round);
        // Both are seen whole from the origin, so they leave no hole. A near copy crosses at grazing angles.
        const Polygon a = figures::star(random, 4 + random() % 20, 2);
        const Polygon b = round % 2 == 0 ? figures::star(random, 4 + random() % 20, 2)
                                         : offset(a, {figures::between(random, 0, 2e-6F), 1e-6F}).value();
        const auto either = [&](Vec2 point) { return std::min(signed_distance(a, point), signed_distance(b, point)); };
        CHECK(misplaced_points(random, merge(a, b).value(), 11, either, either) == 0);
    }
}

TEST_CASE("merge is right where corners and edges coincide") {
    std::mt19937 random{5};
    int merged = 0;
    for (int round = 0; round < 1'000; ++round) {
        CAPTURE(round);
        const Polygon a = polygon_on_grid(random), b = polygon_on_grid(random);
        const Result<Polygon> both = merge(a, b);
        CHECK(both.code() != StatusCode::limit_exceeded);
        if (!both.ok()) continue;
        ++merged;
        const auto either = [&](Vec2 point) { return std::min(signed_distance(a, point), signed_distance(b, point)); };
        CHECK(misplaced_points(random, both.value(), 2, either, either) == 0);
        CHECK(merge(b, a).value() == both.value());
    }
    CHECK(merged > 600);
}

TEST_CASE("grow moves the edges, and closes notches") {
    CHECK(grow(rectangle({0, 0}, {4, 2}), 1).value() == rectangle({-1, -1}, {5, 3}));
    CHECK(grow(reverse(rectangle({0, 0}, {4, 2})).value(), -0.5F).value() == rectangle({0.5F, 0.5F}, {3.5F, 1.5F}));
    CHECK(grow(letter_u, 0).value() == letter_u);
    CHECK(grow(letter_u, 0.5F).value() == Polygon{{-0.5F, -0.5F},
                                                  {6.5F, -0.5F},
                                                  {6.5F, 6.5F},
                                                  {3.5F, 6.5F},
                                                  {3.5F, 2.5F},
                                                  {2.5F, 2.5F},
                                                  {2.5F, 6.5F},
                                                  {-0.5F, 6.5F}});
    CHECK(grow(letter_u, 1).value() == rectangle({-1, -1}, {7, 7}));
    CHECK(grow(letter_u, 3).value() == rectangle({-3, -3}, {9, 9}));
}

TEST_CASE("grow cuts off a sharp corner at the distance") {
    const Polygon needle = grow({{0, -1}, {100, 0}, {0, 1}}, 2).value();
    CHECK(needle.size() == 4);
    CHECK(std::ranges::max(needle, {}, &Vec2::x).x == Approx(102));
}

TEST_CASE("grow refuses what is not one polygon") {
    check_no_polygon(grow(letter_u, -1.5F), "no area");
    check_no_polygon(grow(letter_u, -100), "no area");
    const Polygon barbell = merge(letter_u, rectangle({-4, 0}, {0, 6})).value();
    check_no_polygon(grow(merge(barbell, rectangle({6, 0}, {10, 6})).value(), -1.5F), "separate parts");
    check_no_polygon(grow(merge(letter_u, rectangle({1, 5}, {3.75F, 6})).value(), 0.25F), "has a hole");
}

TEST_CASE("a grown star holds all within the distance, and nothing beyond twice that") {
    std::mt19937 random{6};
    int grown = 0;
    for (int round = 0; round < 400; ++round) {
        CAPTURE(round);
        const Polygon star = figures::star(random, 4 + random() % 30, round % 4 == 0 ? 10.0F : 5.0F);
        const float distance = figures::between(random, -3, 5);
        const Result<Polygon> result = grow(star, distance);
        CHECK(result.code() != StatusCode::limit_exceeded);
        if (!result.ok()) continue;
        ++grown;
        const auto beyond = [&](float by) {
            return [&star, by](Vec2 point) { return signed_distance(star, point) - by; };
        };
        CHECK(misplaced_points(random, result.value(), 15, beyond(std::min(distance, 2 * distance)),
                               beyond(std::max(distance, 2 * distance))) == 0);
    }
    CHECK(grown > 380);
}

}  // namespace purview::test
