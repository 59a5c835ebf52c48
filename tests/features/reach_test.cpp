// Reach networks and surfaces. The expected values are worked out from the geometry, without the reference.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include "purview/polygon.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

const Polygon ramp{{0, 0}, {8, 0}, {0, 8}};
/// Open at the top, from x = 2 to 6 and down to y = 2.
const Polygon cup{{0, 0}, {8, 0}, {8, 8}, {6, 8}, {6, 2}, {2, 2}, {2, 8}, {0, 8}};

/// The same outline in both windings, from every corner, and with repeated and collinear corners.
std::vector<Polygon> spellings_of(Polygon plain) {
    std::vector<Polygon> all;
    for (std::size_t turn = 0; turn < 2 * plain.size(); ++turn) {
        if (turn == plain.size()) std::ranges::reverse(plain);
        std::ranges::rotate(plain, plain.begin() + 1);
        Polygon padded;
        for (std::size_t index = 0; index < plain.size(); ++index) {
            const Vec2 a = plain[index], b = plain[(index + 1) % plain.size()];
            padded.insert(padded.end(), {a, a, {(a.x + b.x) / 2, (a.y + b.y) / 2}, b});
        }
        all.insert(all.end(), {plain, padded});
    }
    return all;
}

struct Jumper : Game {
    Jumper() {
        use({.rules = {ReachRule{}}});
        spawn(7);
    }

    /// The query, the rule and `explain` must agree, however the polygon is spelled.
    void expect(bool overlap, const Polygon& polygon, const Surface& surface) {
        CAPTURE(show(surface));
        engine.set_surface({7}, surface).check();
        for (const Polygon& spelling : spellings_of(polygon)) {
            CAPTURE(show(spelling));
            engine.set_reach(avatar, {}, {.levels = {spelling}}).check();
            REQUIRE(show(engine.reach(avatar, {}, 0)) == (overlap ? "[7]" : "[]"));
            REQUIRE(engine.explain(player, {7}).value().sees == overlap);
            tick();
            REQUIRE(engine.sees(player, {7}) == overlap);
        }
    }
};

// Exact geometry on whole numbers, by other means than the engine's: the distances between the two outlines' edges,
// and winding numbers.

struct Whole {
    std::int64_t x = 0, y = 0;
    Whole operator-(Whole other) const { return {x - other.x, y - other.y}; }
    [[nodiscard]] std::int64_t dot(Whole other) const { return x * other.x + y * other.y; }
    [[nodiscard]] std::int64_t cross(Whole other) const { return x * other.y - y * other.x; }
};
using Outline = std::vector<Whole>;

bool is_near_segment(Whole point, Whole a, Whole b, std::int64_t range) {
    const Whole edge = b - a, from_a = point - a, from_b = point - b;
    if (edge.dot(from_a) <= 0) return from_a.dot(from_a) <= range * range;
    if (edge.dot(from_b) >= 0) return from_b.dot(from_b) <= range * range;
    return edge.cross(from_a) * edge.cross(from_a) <= range * range * edge.dot(edge);
}

bool parts(Whole a, Whole b, Whole c, Whole d) { return (b - a).cross(c - a) * (b - a).cross(d - a) < 0; }

/// Whether an edge of one crosses an edge of the other, or a corner of `corners` is in `area` or within range of it.
bool comes_near(const Outline& corners, const Outline& area, std::int64_t range) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Whole c = corners[i], d = corners[(i + 1) % corners.size()];
        int winding = 0;
        for (std::size_t j = 0; j < area.size(); ++j) {
            const Whole a = area[j], b = area[(j + 1) % area.size()];
            if (is_near_segment(c, a, b, range) || (parts(a, b, c, d) && parts(c, d, a, b))) return true;
            if (a.x <= c.x && c.x < b.x && (b - a).cross(c - a) > 0) ++winding;
            if (b.x <= c.x && c.x < a.x && (b - a).cross(c - a) < 0) --winding;
        }
        if (winding != 0) return true;
    }
    return false;
}

Outline whole(const Polygon& polygon) {
    Outline outline;
    for (const Vec2 corner : polygon) outline.push_back({std::llround(corner.x), std::llround(corner.y)});
    return outline;
}

bool exactly_near(const Polygon& polygon, const Surface& surface, std::int64_t range) {
    const auto [lo, hi] = surface;
    const Outline one = whole(polygon), other = whole({lo, {hi.x, lo.y}, hi, {lo.x, hi.y}});
    return comes_near(one, other, range) || comes_near(other, one, range);
}

/// Shapes on a grid from `-side` to `side`.
struct Grid {
    std::uint64_t side;
    std::mt19937_64 random{side};

    float below(std::uint64_t bound) { return static_cast<float>(random() % bound); }
    Vec2 point() {
        const auto half = static_cast<float>(side);
        return {below(2 * side + 1) - half, below(2 * side + 1) - half};
    }

    /// Grown a corner at a time, so it may wind in any way.
    Polygon polygon() {
        Polygon made;
        while (!check_polygon(made).ok()) made = {point(), point(), point()};
        for (auto tries = random() % 40; tries > 0; --tries) {
            const auto added = made.insert(made.begin() + static_cast<std::ptrdiff_t>(random() % made.size()), point());
            if (!check_polygon(made).ok()) made.erase(added);
        }
        return made;
    }

    Surface surface() {
        const Vec2 min = point();
        return {min, {min.x + below(2) * below(side), min.y + below(2) * below(side)}};
    }
};

}  // namespace

TEST_CASE_METHOD(Jumper, "a surface that touches a polygon's edge or corner is in reach") {
    expect(true, ramp, {{4, 4}, {9, 9}});
    expect(true, ramp, {{8, -3}, {12, 0}});
    expect(true, ramp, {{-5, 8}, {5, 8}});
    expect(true, ramp, {{2, -1}, {3, 0}});
    expect(true, ramp, {{5, 3}, {5, 3}});
    expect(false, ramp, {{4, 4.0001F}, {9, 9}});
    expect(false, ramp, {{std::nextafter(8.0F, 9.0F), -3}, {12, 0}});
    expect(false, ramp, {{2, -1}, {3, -1e-20F}});
}

TEST_CASE_METHOD(Jumper, "a surface that crosses a polygon with no corner inside it is in reach") {
    expect(true, ramp, {{-5, 3}, {20, 4}});
    expect(true, ramp, {{3, -5}, {3, 20}});
    expect(true, cup, {{-1, 5}, {4, 6}});
}

TEST_CASE_METHOD(Jumper, "a surface in a concavity is out of reach until it touches a wall") {
    expect(false, cup, {{3, 3}, {5, 20}});
    expect(true, cup, {{3, 3}, {6, 7}});
    expect(true, cup, {{3, 2}, {5, 7}});
    // In line with both rims, and between them.
    expect(false, cup, {{3, 8}, {5, 8}});
}

TEST_CASE_METHOD(Jumper, "a surface that holds the whole polygon, or lies wholly in it, is in reach") {
    expect(true, cup, {{-1, -1}, {9, 9}});
    expect(true, cup, {{-1e9F, -1e9F}, {1e9F, 1e9F}});
    expect(true, cup, {{0.5F, 0.5F}, {7.5F, 1.5F}});
}

TEST_CASE_METHOD(Jumper, "a point that is level with corners of a polygon is placed rightly") {
    expect(true, cup, {{1, 2}, {1, 2}});
    const Polygon crown{{0, 0}, {8, 0}, {8, 8}, {6, 2}, {4, 6}, {2, 2}, {0, 8}};
    expect(false, crown, {{2, 6}, {2, 6}});
    expect(true, crown, {{0.5F, 6}, {0.5F, 6}});
    expect(true, crown, {{4, 2}, {4, 2}});
}

TEST_CASE_METHOD(Jumper, "a polygon's dead zone is round at its corners") {
    use({.rules = {ReachRule{.dead_zone = 5}}});
    engine.set_reach(avatar, {}, {.levels = {{{0, 0}, {8, 0}, {0, 6}}}}).check();
    CHECK(tick_after_move(7, {9, 0, 0}) == no_change);
    CHECK(tick_after_move(7, {8, 0, 0}) == "1: entered [7]");
    CHECK(tick_after_move(7, {11, -4, 0}) == no_change);
    // 5 from the middle of the slope.
    CHECK(tick_after_move(7, {7, 7, 0}) == no_change);
    CHECK(show(engine.reach(avatar, {}, 0)) == "[]");
    CHECK(tick_after_move(7, {12, -4, 0}) == "1: exited [7]");
}

TEST_CASE_METHOD(Jumper, "a level counts on any network of any anchor, each in its own plane") {
    use({.rules = {ReachRule{.level = 1}}});
    const Polygon behind{{0, 0}, {-8, 0}, {0, 8}};
    move(7, {1, -500, 1});
    spawn(8, {.position = {-1, 1, 1e9F}});
    engine.set_reach(avatar, {1}, {.levels = {ramp}, .plane = Plane::xz}).check();
    CHECK(tick() == no_change);
    engine.set_reach(avatar, {1}, {.levels = {behind, ramp}, .plane = Plane::xz}).check();
    engine.set_reach(avatar, {2}, {.levels = {ramp, behind}}).check();
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(show(engine.reach(avatar, {1}, 1)) == "[7]");
    engine.set_reach(avatar, {1}, {}).check();
    CHECK(tick() == "1: exited [7]");
    engine.set_anchor(avatar, false).check();
    CHECK(tick() == "1: exited [8]");
    CHECK(show(engine.reach(avatar, {2}, 1)) == "[8]");
}

TEST_CASE_METHOD(Jumper, "a long platform is in reach although its position is far away") {
    engine.set_reach(avatar, {}, {.levels = {ramp}}).check();
    engine.set_surface({7}, Surface{{-5'000, 0}, {0, 0}}).check();
    CHECK(tick_after_move(7, {5'007, 2, 0}) == no_change);
    move(7, {5'006, 2, 0});
    CHECK(show(engine.reach(avatar, {}, 0)) == "[7]");
    CHECK(tick() == "1: entered [7]");
    engine.set_surface({7}, std::nullopt).check();
    CHECK(tick() == "1: exited [7]");
}

TEST_CASE_METHOD(Jumper, "a degenerate polygon or surface is refused with the cause") {
    using enum StatusCode;
    const auto set = [&](const Polygon& second) { return engine.set_reach({7}, {}, {.levels = {ramp, second}}); };
    check_refusal(set({{0, 0}, {4, 4}, {4, 0}, {0, 3}}), invalid_argument, "cross");
    check_refusal(set({{0, 0}, {4, 4}, {4, 4}}), invalid_argument, "distinct");
    check_refusal(set({{0, 0}, {1, 1}, {2, 2}}), invalid_argument, "area");
    check_refusal(set({}), invalid_argument, "levels[1]");
    check_refusal(engine.set_reach({7}, {}, {{ramp}, static_cast<Plane>(2)}), invalid_argument, "plane");
    check_refusal(engine.set_surface({7}, Surface{{0, 1}, {1, 0}}), invalid_argument, "min");
    CHECK(show(engine.shapes_of({7})) == "{}");

    set(cup).check();
    check_refusal(engine.reach({7}, {}, 2), invalid_argument, "level");
    check_refusal(engine.reach({7}, {4}, 0), invalid_argument, "network");
}

TEST_CASE_METHOD(Jumper, "corners, levels and networks are taken up to their limits") {
    Polygon padded = ramp;
    padded.resize(limits::vertices, ramp.back());
    CHECK(engine.set_reach({7}, {}, {.levels = {padded}}).ok());
    padded.push_back(ramp.back());
    check_refusal(engine.set_reach({7}, {}, {.levels = {padded}}), StatusCode::limit_exceeded, "1024");

    ReachNetwork network{.levels = std::vector(limits::levels, ramp)};
    for (std::uint64_t id = 0; id < limits::networks; ++id) CHECK(engine.set_reach({7}, {id}, network).ok());
    check_refusal(engine.set_reach({7}, {99}, network), StatusCode::limit_exceeded, "16");
    CHECK(engine.set_reach({7}, {3}, network).ok());
    CHECK(show(engine.reach({7}, {15}, 31)) == "[100]");
    network.levels.push_back(ramp);
    check_refusal(engine.set_reach({7}, {3}, network), StatusCode::limit_exceeded, "32");
}

TEST_CASE_METHOD(Game, "reach agrees with exact integer geometry on a grid") {
    // Up to 1024, every product in the test for overlap is exact. A dead zone adds a root, which is close enough
    // on the small grids.
    Grid grid{GENERATE(3U, 12U, 1'024U)};
    const std::int64_t dead_zone = grid.side < 100 ? 1 : 0;
    use({.rules = {ReachRule{.dead_zone = static_cast<float>(dead_zone)}}});
    std::vector<Surface> surfaces(100);
    for (std::uint64_t id = 0; id < surfaces.size(); ++id) spawn(id);

    std::array<int, 3> far_near_and_overlapping{};
    for (int round = 0; round < 100; ++round) {
        const Polygon polygon = grid.polygon();
        CAPTURE(grid.side, round, show(polygon));
        engine.set_reach(avatar, {}, {.levels = {polygon}}).check();
        std::vector<IdentityId> overlapping, seen;
        for (std::uint64_t id = 0; id < surfaces.size(); ++id) {
            engine.set_surface({id}, surfaces[id] = grid.surface()).check();
            const bool overlap = exactly_near(polygon, surfaces[id], 0);
            const bool kept = !overlap && engine.sees(player, {id}) && exactly_near(polygon, surfaces[id], dead_zone);
            if (overlap) overlapping.push_back({id});
            if (overlap || kept) seen.push_back({id});
            ++far_near_and_overlapping.at(overlap ? 2 : static_cast<std::size_t>(kept));
        }
        seen.push_back(avatar);
        REQUIRE(show(engine.reach(avatar, {}, 0)) == show(overlapping));
        tick();
        REQUIRE(show(engine.visible(player)) == show(seen));
    }
    CHECK(far_near_and_overlapping[0] > 1'000);
    CHECK(far_near_and_overlapping[1] >= 100 * dead_zone);
    CHECK(far_near_and_overlapping[2] > 1'000);
}

}  // namespace purview::test
