// Segments aimed at edges and corners, against arithmetic on whole numbers, on every CPU target.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <random>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/cpu_targets.hpp"

namespace purview::test {
namespace {

/// Coordinates stay below 2^19, so that a volume fits 64 bits, and a float or a double cannot hold it.
using Point = std::array<std::int64_t, 3>;
using Corners = std::array<Point, 3>;

Point combine(std::int64_t times_u, const Point& u, std::int64_t times_v, const Point& v) {
    Point sum{};
    for (std::size_t axis = 0; axis < 3; ++axis) sum[axis] = (times_u * u[axis]) + (times_v * v[axis]);
    return sum;
}

int side(const Point& a, const Point& b, const Point& c, const Point& d) {
    const Point u = combine(1, b, -1, a), v = combine(1, c, -1, a), w = combine(1, d, -1, a);
    const std::int64_t volume = (w[0] * ((u[1] * v[2]) - (u[2] * v[1]))) + (w[1] * ((u[2] * v[0]) - (u[0] * v[2]))) +
                                (w[2] * ((u[0] * v[1]) - (u[1] * v[0])));
    return static_cast<int>(volume > 0) - static_cast<int>(volume < 0);
}

bool blocks(const Corners& corners, const Point& from, const Point& to, bool one_sided) {
    const auto& [a, b, c] = corners;
    const int eye = side(a, b, c, from);
    if (eye * side(a, b, c, to) >= 0 || (one_sided && eye < 0)) return false;
    const auto [least, most] = std::minmax({side(from, to, a, b), side(from, to, b, c), side(from, to, c, a)});
    return least >= 0 || most <= 0;
}

/// Triangles on a lattice of even numbers, so that the middle of an edge is whole too.
class Soup {
public:
    Soup(std::int64_t extent, int exponent, bool one_sided)
        : extent_{extent}, exponent_{exponent}, one_sided_{one_sided} {
        for (int count = 0; count < 40; ++count) {
            const Point near = any(extent);
            Corners& corners = triangles_.emplace_back();
            for (Point& corner : corners) corner = combine(2, near, 2, any(1 + (extent / 3)));
            if (count % 2 == 0) continue;
            // It shares an edge with the one before it: wound the other way, folded, or to make a flat quad.
            const Corners& before = triangles_[triangles_.size() - 2];
            std::copy_n(before.begin(), 2, corners.begin());
            if (count % 8 != 1) std::swap(corners[0], corners[1]);
            if (count % 8 == 7) corners[2] = combine(1, combine(1, before[0], 1, before[1]), -1, before[2]);
        }
        for (int count = 0; count < 6; ++count) add_wall(count % 3);
    }

    void place_in(Engine& engine) const {
        Mesh mesh;
        std::map<Point, std::uint32_t> indices;
        for (const Corners& corners : triangles_) {
            Triangle& triangle = mesh.triangles.emplace_back();
            for (std::size_t nth = 0; nth < corners.size(); ++nth) {
                const auto [found, is_new] = indices.emplace(corners[nth], indices.size());
                if (is_new) mesh.vertices.push_back(in_floats(corners[nth]));
                triangle[nth] = found->second;
            }
        }
        engine.add_mesh({}, mesh).check();
        engine.set_occluder({}, {.one_sided = one_sided_}).check();
    }

    Point any(std::int64_t extent) {
        Point point{};
        for (std::int64_t& coordinate : point)
            coordinate = static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>((2 * extent) + 1)) - extent;
        return point;
    }

    Point any_eye() { return any(2 * extent_); }

    /// Through or onto a corner or the middle of an edge, or one unit beside that.
    Point aim(const Point& from) {
        const Corners& corners = triangles_[random_() % triangles_.size()];
        const Point twice = combine(1, corners[random_() % 3], 1, corners[random_() % 3]);
        const Point end =
            random_() % 8 == 0 ? Point{twice[0] / 2, twice[1] / 2, twice[2] / 2} : combine(1, twice, -1, from);
        return combine(1, end, 1, any(static_cast<std::int64_t>(random_() % 2)));
    }

    [[nodiscard]] bool is_clear(const Point& from, const Point& to) const {
        return std::ranges::none_of(triangles_,
                                    [&](const Corners& each) { return blocks(each, from, to, one_sided_); });
    }

    [[nodiscard]] Vec3 in_floats(const Point& point) const {
        const auto scaled = [&](std::size_t axis) { return std::ldexp(static_cast<float>(point[axis]), exponent_); };
        return {scaled(0), scaled(1), scaled(2)};
    }

private:
    /// Three quads by three, which the engine joins into faces. It is flat, has a window, or is bent a little.
    void add_wall(int kind) {
        const Point origin = any(extent_), size = any(1 + (extent_ / 6));
        const Point across{size[0], 0, size[2]}, up{0, size[1], 0};
        std::array<std::array<Point, 4>, 4> grid{};
        for (int nth = 0; nth < 16; ++nth) {
            const Point flat = combine(1, origin, 1, combine(nth % 4, across, nth / 4, up));
            grid[nth / 4][nth % 4] = combine(2, flat, 2, any(kind == 2 ? extent_ / 10'000 : 0));
        }
        for (int nth = 0; nth < 9; ++nth) {
            if (kind == 1 && nth == 4) continue;
            const int row = nth / 3, column = nth % 3;
            triangles_.push_back({grid[row][column], grid[row][column + 1], grid[row + 1][column + 1]});
            triangles_.push_back({grid[row][column], grid[row + 1][column + 1], grid[row + 1][column]});
        }
    }

    std::int64_t extent_;
    int exponent_;
    bool one_sided_;
    std::mt19937_64 random_{7};  // NOLINT(cert-msc32-c, cert-msc51-cpp): the same soup on each run
    std::vector<Corners> triangles_;
};

template <class Test>
void for_each_soup(Test test) {
    for (const std::string& target : cpu_targets()) {
        for (const auto& [extent, exponent] : {std::pair{6, 0}, {40'000, -10}, {40'000, 18}, {300, -140}}) {
            for (const bool one_sided : {false, true}) {
                CAPTURE(target, extent, exponent, one_sided);
                Soup soup{extent, exponent, one_sided};
                Engine engine = engine_on(target, {.threads = 1});
                soup.place_in(engine);
                test(soup, engine);
            }
        }
    }
}

struct Tally {
    std::uint64_t wrong = 0, tests = 0, pairs = 0;
};

/// Each end walks straight past an edge or a corner, into sight or out of it. The anchor rests, walks, and rests again.
/// Some ends rest until it is halfway.
Tally walk_through(Soup& soup, Engine& engine, const Point& eye) {
    constexpr std::int64_t ticks = 48;
    const Point aside{300, 0, -200};
    const SightRule rule{.distance = 600, .eyes = {soup.in_floats(eye)}, .targets = {{}, soup.in_floats(aside)}};
    engine.set_default_rule_set(engine.add_rule_set({.rules = {rule}}).value()).check();
    engine.add_player({1}).check();
    Point from = soup.any_eye();
    const Point stride = soup.any(150), last = combine(1, from, ticks / 4, stride);
    const auto sees = [&](const Point& anchor, const Point& end) {
        const Point start = combine(1, anchor, 1, eye);
        return soup.is_clear(start, end) || soup.is_clear(start, combine(1, end, 1, aside));
    };
    std::vector<Point> ends(90), strides(ends.size());
    const auto start_of = [&](std::size_t id) { return id % 3 == 0 ? 3 * ticks / 8 : 0; };
    for (std::size_t id = 0; id < ends.size(); ++id) {
        do {
            strides[id] = soup.any(static_cast<std::int64_t>(id % 4 * 100));
            const Point aimed_from = combine(1, combine(1, from, 1, eye), start_of(id) / 3, stride);
            ends[id] = combine(1, soup.aim(aimed_from), -static_cast<std::int64_t>(start_of(id) == 0 ? id / 2 : id % 5),
                               strides[id]);
        } while (sees(from, ends[id]) == sees(last, combine(1, ends[id], ticks - start_of(id), strides[id])));
        engine.spawn({id}).check();
    }
    Tally tally;
    for (std::int64_t tick = 0; tick < ticks; ++tick) {
        if (tick / (ticks / 4) == 1) from = combine(1, from, 1, stride);
        engine.set_viewpoint({1}, {}, {.position = soup.in_floats(from)}).check();
        for (std::size_t id = 0; id < ends.size(); ++id) {
            if (tick >= start_of(id)) ends[id] = combine(1, ends[id], 1, strides[id]);
            engine.set_position({id}, soup.in_floats(ends[id])).check();
        }
        engine.tick().status().check();
        tally.tests += engine.stats().sight_tests;
        for (std::size_t id = 0; id < ends.size(); ++id, ++tally.pairs)
            tally.wrong += static_cast<std::uint64_t>(engine.sees({1}, {id}) != sees(from, ends[id]));
    }
    return tally;
}

}  // namespace

TEST_CASE("is_clear agrees with whole numbers at edges and corners") {
    for_each_soup([](Soup& soup, const Engine& engine) {
        int wrong = 0, clear = 0;
        for (int ray = 0; ray < 600; ++ray) {
            const Point from = soup.any_eye(), to = soup.aim(from);
            const bool expected = soup.is_clear(from, to);
            wrong += static_cast<int>(engine.is_clear(soup.in_floats(from), soup.in_floats(to)).value() != expected);
            clear += static_cast<int>(expected);
        }
        CHECK(wrong == 0);
        CHECK((clear > 30 && clear < 570));
    });
}

TEST_CASE("answers that are kept while the ends move a little agree with whole numbers") {
    for (const std::string& target : cpu_targets()) {
        for (const Point& eye : {Point{}, Point{0, 900, 0}, Point{0, 0, -900}}) {
            for (const bool one_sided : {false, true}) {
                CAPTURE(target, eye, one_sided);
                Soup soup{40'000, -10, one_sided};
                Engine engine = engine_on(target, {.threads = 1});
                soup.place_in(engine);
                const Tally tally = walk_through(soup, engine, eye);
                CHECK(tally.wrong == 0);
                CHECK(tally.tests < tally.pairs * 3 / 4);
            }
        }
    }
}

TEST_CASE("ticks agree with whole numbers as the ends creep past edges and corners") {
    for_each_soup([](Soup& soup, Engine& engine) {
        const Point up{0, 1, 0}, aside{1, 0, -1};
        const SightRule rule{
            .distance = 1e12F, .dead_zone = 0, .targets = {{}, soup.in_floats(up), soup.in_floats(aside)}};
        engine.set_default_rule_set(engine.add_rule_set({.rules = {rule}}).value()).check();
        engine.add_player({1}).check();
        Point from = soup.any_eye();
        std::vector<Point> ends(100);
        for (std::size_t id = 0; id < ends.size(); ++id) {
            ends[id] = soup.aim(from);
            engine.spawn({id}).check();
        }
        int wrong = 0;
        for (int tick = 0; tick < 8; ++tick) {
            engine.set_viewpoint({1}, {}, {.position = soup.in_floats(from)}).check();
            for (std::size_t id = 0; id < ends.size(); ++id)
                engine.set_position({id}, soup.in_floats(ends[id])).check();
            engine.tick().status().check();
            for (std::size_t id = 0; id < ends.size(); ++id) {
                const auto shows = [&](const Point& target) {
                    return soup.is_clear(from, combine(1, ends[id], 1, target));
                };
                wrong += static_cast<int>(engine.sees({1}, {id}) != (shows({}) || shows(up) || shows(aside)));
                ends[id] = combine(1, ends[id], 1, soup.any(1));
            }
            from = combine(1, from, 1, soup.any(tick % 2));
        }
        CHECK(wrong == 0);
    });
}

}  // namespace purview::test
