// The sight rule, with occluders and with the game's own raycast.
#include <algorithm>
#include <atomic>
#include <limits>
#include <stdexcept>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

constexpr MeshId slab{3};
constexpr OccluderId door{4};

/// In the plane x = 0, up to y = 1 and 5 to each side. Its front looks along +x.
Mesh low_wall() { return {{{0, -5, -5}, {0, 1, -5}, {0, 1, 5}, {0, -5, 5}}, {{0, 1, 2}, {0, 2, 3}}}; }

/// The wall stands at x = 10, and identity 7 behind it.
struct Yard : Game {
    Yard() {
        use({.rules = {SightRule{}}});
        engine.add_mesh(slab, low_wall()).check();
        engine.set_occluder(door, shut).check();
        spawn(7, {.position = {20, 0, 0}});
        engine.tick().status().check();
    }

    std::string tick_after(const Occluder& occluder) {
        engine.set_occluder(door, occluder).check();
        return tick();
    }

    static constexpr Occluder shut{.mesh = slab, .position = {10, 0, 0}};
};

struct Physics : Game {
    void use_raycast(bool is_static) {
        const auto cast = [this](const RaycastBatch& batch) {
            asked += batch.ids.size();
            if (is_broken) throw std::runtime_error{"no scene"};
            std::ranges::fill(batch.clear, is_open);
        };
        use({.rules = {SightRule{.raycast = {cast, is_static}}}});
    }

    std::size_t asked_in_a_tick() {
        asked = 0;
        tick();
        return asked;
    }

    std::atomic<std::size_t> asked = 0;
    bool is_open = true, is_broken = false;
};

}  // namespace

TEST_CASE_METHOD(Yard, "an occluder hides what is behind it, until it is switched, moved, turned or removed") {
    CHECK_FALSE(engine.sees(player, {7}));
    for (const Occluder& away : {Occluder{.mesh = slab, .position = {10, 0, 0}, .enabled = false},
                                 Occluder{.mesh = slab, .position = {10, 0, 5.001F}},
                                 Occluder{.mesh = slab, .position = {10, 0, 1}, .rotation = {0, 1, 0, 1}},
                                 Occluder{.mesh = slab, .position = {10, 0, 0}, .space = {2}},
                                 Occluder{.mesh = slab, .position = {10, 0, 0}, .one_sided = true}}) {
        CHECK(tick_after(away) == "1: entered [7]");
        CHECK(tick_after(shut) == "1: exited [7]");
    }
    engine.remove_occluder(door).check();
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Yard, "one clear segment from any eye to any target is enough, and an edge blocks") {
    use({.rules = {SightRule{.eyes = {{0, 1, 0}}, .targets = {{}, {0, 1, 0}}}}});
    CHECK(tick() == no_change);
    use({.rules = {SightRule{.eyes = {{}, {0, 1, 0}}, .targets = {{}, {0, 1.001F, 0}}}}});
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Yard, "range and a clear segment must come from the same anchor") {
    engine.set_viewpoint(player, {1}, {.position = {51, 0, 0}}).check();
    CHECK(tick() == no_change);
    engine.set_viewpoint(player, {1}, {.position = {50, 0, 0}}).check();
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Yard, "explain names the occluder in the way, also after a load") {
    engine.set_occluder({9}, {.mesh = slab, .position = {5, 0, 0}}).check();
    Engine loaded = Engine::create().value();
    loaded.load(engine.save().value()).check();
    const Explanation why = loaded.explain(player, {7}).value();
    CHECK((why.blocked == BlockedRay{{}, {20, 0, 0}, door}));
    CHECK_THAT(why.sentence, has_text("Occluder 4 is in the way."));
    CHECK((loaded.mesh(slab).value() == low_wall()));
    move(7, {40, 0, 0});
    CHECK_FALSE(engine.explain(player, {7}).value().blocked.has_value());
}

TEST_CASE_METHOD(Yard, "a door wakes only the players near it, and pairs at rest are not tested again") {
    for (std::uint64_t far = 2; far < 10; ++far) join({far}, {200 + far}, {static_cast<float>(far) * 500, 0, 0});
    for (int settling = 0; settling < 3; ++settling) tick();
    CHECK(tick_after({.mesh = slab, .enabled = false}) == "1: entered [7]");
    CHECK(engine.stats().players_woken == 1);
    spawn(8, {.position = {0, 0, 9}});
    CHECK(tick() == "1: entered [8]");
    CHECK(engine.stats().sight_tests == 1);
}

TEST_CASE_METHOD(Yard, "spaces share one copy of a level") {
    Mesh level;
    for (std::uint32_t nth = 0; nth < 5'000; ++nth) {
        const float x = 1 + static_cast<float>(nth);
        level.vertices.insert(level.vertices.end(), {{x, -1, -1}, {x, -1, 1}, {x, 1, 0}});
        level.triangles.push_back({3 * nth, (3 * nth) + 1, (3 * nth) + 2});
    }
    const auto bytes_for = [&](std::uint64_t start, std::uint64_t end) {
        const std::size_t before = engine.stats().memory_bytes;
        for (std::uint64_t space = start; space < end; ++space) {
            engine.set_occluder({space}, {.mesh = {1}, .space = {space}}).check();
            REQUIRE_FALSE(engine.is_clear({}, {2, 0, 0}, {{space}}).value());
        }
        return engine.stats().memory_bytes - before;
    };
    engine.add_mesh({1}, level).check();
    const std::size_t one_space = bytes_for(100, 101);
    CHECK(bytes_for(101, 201) < 2 * one_space);
}

TEST_CASE_METHOD(Yard, "bad meshes, occluders and sight rules are refused with the cause") {
    constexpr float undefined = std::numeric_limits<float>::quiet_NaN();
    constexpr StatusCode invalid = StatusCode::invalid_argument;
    check_refusal(engine.add_mesh({1}, {{{}, {}, {}}, {{0, 1, 3}}}), invalid, "triangle 0 names vertex 3");
    check_refusal(engine.add_mesh({1}, {{{}, {0, undefined, 0}}}), invalid, "vertex 1 (0, nan, 0)");
    check_refusal(engine.add_mesh({1}, {std::vector<Vec3>(limits::mesh_size + 1)}), StatusCode::limit_exceeded,
                  "vertices");
    check_refusal(engine.add_mesh(slab, {}), StatusCode::duplicate_id, "mesh 3");
    check_refusal(engine.remove_mesh(slab), invalid, "occluder");
    check_refusal(engine.remove_occluder({9}), invalid, "occluder 9");
    check_refusal(engine.set_occluder(door, {.mesh = {1}}), invalid, "mesh 1");
    check_refusal(engine.set_occluder(door, {.mesh = slab, .layer = 32}), invalid, "layer");
    check_refusal(engine.set_occluder(door, {.mesh = slab, .rotation = {0, 0, 0, 0}}), invalid, "rotation");
    check_refusal(engine.invalidate_sight({1, 0, 0}, {}), invalid, "min");
    check_refusal(engine.is_clear({}, {undefined, 0, 0}).status(), invalid, "to");
    check_refusal(engine.add_rule_set({.rules = {NotRule{SightRule{}}}}).status(), invalid, "not");
    check_refusal(engine.add_rule_set({.rules = {SightRule{.eyes = std::vector<Vec3>(17)}}}).status(),
                  StatusCode::limit_exceeded, "eyes");
    CHECK((engine.describe(door).value() == shut));
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Physics, "a raycast is asked about each pair in range on each tick, once for a team") {
    engine.despawn(avatar).check();
    engine.set_viewpoint(player, {1}, {.lends = true}).check();
    for (std::uint64_t mate = 1; mate < 5; ++mate) {
        if (mate > 1) engine.add_player({mate}).check();
        engine.join_group({1}, PlayerId{mate}).check();
    }
    engine.share_vision({1}, true).check();
    spawn(7, {.position = {20, 0, 0}});
    attach(8, 7);
    spawn(9, {.position = {36, 0, 0}});
    use_raycast(false);
    CHECK(asked_in_a_tick() == 1);
    CHECK(engine.sees({4}, {8}));
    is_open = false;
    CHECK(asked_in_a_tick() == 1);
    CHECK_FALSE(engine.sees({4}, {8}));
}

TEST_CASE_METHOD(Physics, "a static raycast is asked again only when an end moves, or a box near it is invalidated") {
    use_raycast(true);
    spawn(7, {.position = {20, 0, 0}});
    spawn(8, {.position = {0, 0, 20}});
    const std::size_t all = asked_in_a_tick();
    CHECK(all >= 2);
    CHECK(asked_in_a_tick() == 0);
    move(7, {21, 0, 0});
    CHECK(asked_in_a_tick() == 1);
    move(avatar.value, {1, 0, 0});
    CHECK(asked_in_a_tick() == all);

    is_open = false;
    engine.invalidate_sight({500, 0, 0}, {600, 1, 1}).check();
    engine.invalidate_sight({}, {1, 1, 1}, {2}).check();
    CHECK(asked_in_a_tick() == 0);
    engine.invalidate_sight({5, 0, 0}, {6, 1, 1}).check();
    CHECK(tick() == "1: exited [8, 7]");
}

TEST_CASE_METHOD(Physics, "a raycast that throws shows nothing, and the next tick asks again") {
    use_raycast(true);
    spawn(7, {.position = {20, 0, 0}});
    is_broken = true;
    check_refusal(engine.tick().status(), StatusCode::rule_threw, "no scene");
    CHECK_FALSE(engine.sees(player, {7}));
    is_broken = false;
    CHECK(tick() == "1: entered [7]");
}

}  // namespace purview::test
