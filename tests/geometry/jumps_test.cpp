#include "purview/jumps.hpp"

#include <cmath>
#include <limits>

#include "purview/limits.hpp"
#include "tests/geometry/figures.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

/// Its apex is at (6, 4), and it comes down through (12, 0) to (18, -12).
constexpr Jump whole_numbers{.run_speed = 3, .jump_speed = 4, .gravity = 2, .max_drop = 12, .segments = 2};

/// The textbook range of a projectile that is launched at a speed and an angle, from a height.
double projectile_range(double speed, double angle, double gravity, double height) {
    const double up = speed * std::sin(angle);
    return speed * std::cos(angle) / gravity * (up + std::sqrt(up * up + 2 * gravity * height));
}

}  // namespace

TEST_CASE("a jump curve has the range and the height of a projectile") {
    std::mt19937 random{7};
    for (int round = 0; round < 200; ++round) {
        const float speed = figures::between(random, 1, 40), angle = figures::between(random, 0.05F, 1.5F);
        const Jump jump{.run_speed = speed * std::cos(angle),
                        .jump_speed = speed * std::sin(angle),
                        .gravity = figures::between(random, 1, 60),
                        .max_drop = round % 4 == 0 ? 0 : figures::between(random, 0.1F, 50),
                        .segments = static_cast<unsigned>(1 + random() % 12)};
        CAPTURE(speed, angle, jump.gravity, jump.max_drop, jump.segments);
        const std::vector<Vec2> curve = jump_curve(jump).value();
        REQUIRE(curve.size() == 1 + jump.segments * (jump.max_drop > 0 ? 3 : 2));
        CHECK(curve.front() == Vec2{0, 0});
        CHECK(curve[jump.segments].y == Approx(std::pow(speed * std::sin(angle), 2) / (2 * jump.gravity)));
        CHECK(curve[2 * jump.segments].x == Approx(speed * speed * std::sin(2 * angle) / jump.gravity));
        CHECK(curve[2 * jump.segments].y == 0);
        CHECK(curve.back().x == Approx(projectile_range(speed, angle, jump.gravity, jump.max_drop)));
        CHECK(curve.back().y == -jump.max_drop);
        for (const Vec2 point : curve) {
            const double time = double{point.x} / jump.run_speed;
            CHECK(point.y == Approx(jump.jump_speed * time - jump.gravity * time * time / 2).margin(1e-3));
        }
    }
}

TEST_CASE("running off an edge only falls") {
    const Jump step_off{.run_speed = 3, .gravity = 2, .max_drop = 4, .segments = 2};
    CHECK(jump_curve(step_off).value() == std::vector<Vec2>{{0, 0}, {3, -1}, {6, -4}});
    CHECK(platform_network({}, {step_off}).value().levels[0] ==
          Polygon{{0, 0}, {3, -1}, {6, -4}, {-6, -4}, {-3, -1}, {0, 0}});
}

TEST_CASE("a platform network joins the falls from both top corners") {
    Jump level = whole_numbers;
    level.max_drop = 0;
    const ReachNetwork network = platform_network({{-1, -5}, {2, 1}}, {whole_numbers, level}).value();
    CHECK(network.plane == Plane::xy);
    REQUIRE(network.levels.size() == 2);
    CHECK(network.levels[0] ==
          Polygon{{8, 5}, {11, 4}, {14, 1}, {17, -4}, {20, -11}, {-19, -11}, {-16, -4}, {-13, 1}, {-10, 4}, {-7, 5}});
    CHECK(network.levels[1] == Polygon{{8, 5}, {11, 4}, {14, 1}, {-13, 1}, {-10, 4}, {-7, 5}});
}

TEST_CASE("jump sensors end at take-off height, and meet along the vertical axis") {
    const auto [left, right] = jump_sensors({whole_numbers}).value();
    CHECK(right.levels == std::vector<Polygon>{{{6, 4}, {9, 3}, {12, 0}, {0, 0}, {0, 4}}});
    CHECK(left.levels == std::vector<Polygon>{{{-6, 4}, {-9, 3}, {-12, 0}, {0, 0}, {0, 4}}});
    CHECK(merge(left.levels[0], right.levels[0]).value() ==
          Polygon{{-12, 0}, {12, 0}, {9, 3}, {6, 4}, {-6, 4}, {-9, 3}});
}

TEST_CASE("the finest jump fits the limit on corners, and can be grown and shrunk") {
    Jump finest = whole_numbers;
    finest.segments = 255;
    const Polygon level = platform_network({{-1, 0}, {1, 0}}, {finest}).value().levels[0];
    CHECK(level.size() == limits::vertices - 2);
    CHECK(figures::signed_distance(grow(level, 0.5F).value(), {13, 0}) == Approx(-0.5).epsilon(1e-3));
    CHECK(figures::signed_distance(grow(level, -0.5F).value(), {13, 0}) == Approx(0.5).epsilon(1e-3));
    finest.segments = 256;
    check_refusal(jump_curve(finest), StatusCode::limit_exceeded, "segments is 256, but must be from 1 to 255");
}

TEST_CASE("a jump that makes no sense is refused with the cause") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::vector<std::pair<Status, std::string>> refusals{
        {jump_curve({.jump_speed = 1}), "run_speed must be above 0"},
        {jump_curve({.run_speed = 1, .jump_speed = 1, .gravity = -9.81F}), "gravity must be above 0"},
        {jump_curve({.run_speed = 1, .jump_speed = nan}), "jump_speed must be from 0"},
        {jump_curve({.run_speed = 1, .max_drop = -1}), "max_drop must be from 0"},
        {jump_curve({.run_speed = 1}), "both 0"},
        {jump_curve({.run_speed = 1, .jump_speed = 1, .segments = 0}), "segments is 0"},
        {jump_curve({.run_speed = 1, .jump_speed = 1e12F, .gravity = 1e-30F}), "the height and the range"},
        {platform_network({}, {}), "at least one jump"},
        {platform_network({}, {whole_numbers, {}}), "jump 1: run_speed"},
        {platform_network({{1, 0}, {0, 0}}, {whole_numbers}), "min is beyond its max"},
        {platform_network({{0, 0}, {0, nan}}, {whole_numbers}), "the corners of the platform"},
        {jump_sensors({{.run_speed = 1, .max_drop = 1}}), "jump 0: a sensor needs a jump_speed"}};
    for (const auto& [status, cause] : refusals) check_refusal(status, StatusCode::invalid_argument, cause);

    CHECK(jump_sensors(std::vector<Jump>(limits::levels, whole_numbers)).ok());
    check_refusal(jump_sensors(std::vector<Jump>(limits::levels + 1, whole_numbers)), StatusCode::limit_exceeded,
                  "33 jumps");
}

}  // namespace purview::test
