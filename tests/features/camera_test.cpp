// The group camera. The expected values are worked out from its formulas, without the reference.
#include <cmath>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

/// Player 1 is in a group whose camera shows 32 by 18.
struct Couch : Game {
    Couch() {
        use({.rules = {CameraRule{}}});
        engine.join_group(party, player).check();
        set({.viewport = screen});
    }

    void set(const Camera& camera) { engine.set_camera(party, camera).check(); }
    CameraFrame frame() const { return engine.camera(party).value(); }

    /// Player n, whose avatar is 100 n.
    void sit_down(std::uint64_t number, Vec3 position, const JoinOptions& options = {}) {
        join({number}, {100 * number}, position);
        engine.join_group(party, PlayerId{number}, options).check();
    }

    static constexpr GroupId party{5};
    static constexpr Vec2 screen{32, 18};
};

}  // namespace

TEST_CASE_METHOD(Couch, "a camera with one player, or all in one spot, shows its viewport") {
    const std::size_t players = GENERATE(1U, 3U);
    move(100, {0.1F, 7, 0});
    for (std::uint64_t number = 2; number <= players; ++number) sit_down(number, {0.1F, 7, 0});
    tick();
    CHECK(show(frame()) == show(CameraFrame{.center = {0.1F, 7}, .half_size = {16, 9}, .anchors = players}));
}

TEST_CASE_METHOD(Couch, "a frame holds its edges and corners, at any depth") {
    spawn(7, {.position = {16, -9, 1e9F}});
    spawn(8, {.position = {std::nextafter(16.0F, 17.0F), 0, 0}});
    spawn(9, {.position = {0, 10, 0}});
    engine.set_surface({9}, Surface{{-5, -5}, {5, 5}}).check();
    CHECK(tick() == "1: entered [7]");
    set({.viewport = screen, .plane = Plane::xz});
    CHECK(tick() == "1: exited [7] entered [9]");
}

TEST_CASE_METHOD(Couch, "the centre is the mean, and the tighter axis sets the zoom") {
    sit_down(2, {0, 0, 0});
    sit_down(3, {96, 0, 0});
    tick();
    CHECK(show(frame()) == show(CameraFrame{{32, 0}, 0.25F, 0.25F, {64, 36}, {}, 3}));
    tick_after_move(300, {96, -108, 0});
    CHECK(show(frame()) == show(CameraFrame{{32, -36}, 0.125F, 0.125F, {128, 72}, {}, 3}));
    set({.viewport = screen, .padding = 72});
    tick();
    CHECK(frame().zoom == 0.0625F);
}

TEST_CASE_METHOD(Couch, "the farthest player is exactly on the frame's edge, and is seen") {
    set({.viewport = {17.3F, 9.1F}});
    sit_down(2, {});
    sit_down(3, {});
    for (int step = 1; step <= 300; ++step) {
        const float x = 13.7F * static_cast<float>(step * step);
        tick_after_move(300, {x, 0, 0});
        REQUIRE(frame().half_size.x == x - frame().center.x);
        REQUIRE(engine.sees(player, {300}));
    }
}

TEST_CASE_METHOD(Couch, "a smoothed camera shows things before they are on screen, and until they are off it") {
    set({.viewport = screen, .smoothing = 0.5F});
    spawn(7, {.position = {64, 0, 0}});
    spawn(8, {.position = {20, 0, 0}});
    move(100, {-64, 0, 0});
    engine.set_viewpoint(player, {1}, {.position = {64, 0, 0}}).check();
    CHECK(show(engine.evaluate_player(player)) == "1: entered [7, 8]");
    CHECK(show(frame()) == show(CameraFrame{{}, 1, 0.25F, {64, 36}, {}, 2}));
    tick();
    CHECK(frame().zoom == 0.625F);
    tick();
    CHECK(frame().zoom == 0.4375F);

    // The zoom goes to 0.71875 and to 0.859375, so half the width to 22.3 and to 18.6.
    engine.remove_viewpoint(player, {1}).check();
    CHECK(tick_after_move(100, {}) == "1: exited [7]");
    CHECK(tick() == "1: exited [8]");
    set({.viewport = {1, 1}});
    CHECK(frame().zoom == 0.859375F);
}

TEST_CASE_METHOD(Couch, "a player who disconnects leaves the frame and every view in the same tick") {
    sit_down(2, {10, 0, 0});
    sit_down(3, {200, 0, 0});
    spawn(7, {.position = {150, 0, 0}});
    tick();
    engine.remove_player({3}, {.despawn_owned = true}).check();
    CHECK(tick() == "1: despawned [300] exited [7]; 2: despawned [300] exited [7]");
    CHECK(show(frame()) == show(CameraFrame{.center = {5, 0}, .half_size = {16, 9}, .anchors = 2}));
}

TEST_CASE_METHOD(Couch, "a watcher is not framed, and a camera without anchors keeps its frame and shows nothing") {
    CHECK(show(frame()) == show(CameraFrame{.half_size = {16, 9}, .anchors = 1}));
    sit_down(2, {500, 0, 0}, {.lends = false});
    CHECK(tick_after_move(100, {3, 4, 0}) == "2: entered [100, 200]");
    move(100, {4, 4, 0});
    engine.leave_group(party, player).check();
    CHECK(tick() == "2: exited [100]");
    CHECK(show(frame()) == show(CameraFrame{.center = {3, 4}, .half_size = {16, 9}}));

    engine.set_camera(party, std::nullopt).check();
    check_refusal(engine.camera(party), StatusCode::invalid_argument, "camera");
    set({.viewport = screen});
    CHECK(show(frame()) == show(CameraFrame{}));
}

TEST_CASE_METHOD(Couch, "a camera counts an object once, and frames the space that has most anchors") {
    engine.spawn_component({101}, avatar, {.owner = player}).check();
    sit_down(2, {8, 0, 0});
    CHECK(show(frame().center) == "{4, 0}");
    engine.set_space(avatar, {9}).check();
    CHECK(show(frame()) == show(CameraFrame{.center = {8, 0}, .half_size = {16, 9}, .anchors = 1}));
    engine.set_viewpoint({2}, {1}, {.position = {2, 0, 0}, .space = {9}}).check();
    CHECK(show(frame()) == show(CameraFrame{.center = {1, 0}, .half_size = {16, 9}, .space = {9}, .anchors = 2}));
    CHECK(tick() == "1: entered [101]; 2: entered [100, 101, 200]");
}

TEST_CASE_METHOD(Couch, "a camera rule has a dead zone, and needs a framed anchor on its layers") {
    use({.rules = {CameraRule{.dead_zone = 2, .layer_mask = 1}}});
    spawn(7, {.position = {17, 0, 0}});
    CHECK(tick() == no_change);
    CHECK(tick_after_move(7, {16, 0, 0}) == "1: entered [7]");
    CHECK(tick_after_move(7, {18, 11, 0}) == no_change);
    CHECK(tick_after_move(7, {0, 11.5F, 0}) == "1: exited [7]");
    engine.set_layer(avatar, 1).check();
    CHECK(tick_after_move(7, {}) == no_change);
}

TEST_CASE_METHOD(Couch, "a degenerate camera is refused with the cause") {
    const auto refuses = [&](const Camera& camera, const std::string& cause) {
        check_refusal(engine.set_camera(party, camera), StatusCode::invalid_argument, cause);
    };
    refuses({.viewport = {32, 0}}, "viewport");
    refuses({.viewport = screen, .plane = static_cast<Plane>(2)}, "plane");
    refuses({.viewport = screen, .padding = -1}, "padding");
    refuses({.viewport = screen, .smoothing = 0}, "smoothing");
    refuses({.viewport = screen, .smoothing = 1.5F}, "smoothing");
    CHECK(show(engine.describe(party).value().camera) == "{.viewport = {32, 18}}");
}

}  // namespace purview::test
