// The ways of handing over many positions.
#include <array>
#include <cstddef>
#include <cstring>
#include <vector>

#include "purview/eigen.hpp"
#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

struct TwoObjects : Game {
    TwoObjects() {
        for (const IdentityId id : ids) spawn(id.value, {.position = {900, 0, 0}});
    }

    [[nodiscard]] std::string places() const {
        return show(engine.describe(ids[0]).value().position) + show(engine.describe(ids[1]).value().position);
    }

    void check_moved() {
        CHECK(places() == "{1, 2, 3}{40, 50, 60}");
        CHECK(tick() == "1: entered [7]");
    }

    std::vector<IdentityId> ids{{7}, {8}};
    std::vector<Vec3> positions{{1, 2, 3}, {40, 50, 60}};
};

}  // namespace

TEST_CASE_METHOD(TwoObjects, "positions are read out of the caller's structs") {
    struct Entity {
        double health;
        Vec3 position;
        char name;
    };
    const std::array<Entity, 2> entities{{{1, positions[0], 'a'}, {2, positions[1], 'b'}}};
    engine.set_positions(ids, {.first = &entities[0].position, .stride = sizeof(Entity)}).check();
    check_moved();
}

TEST_CASE("a large batch may come before the first tick") {
    Engine engine = Engine::create().value();
    engine.spawn({7}).check();
    const std::vector<IdentityId> ids(5'000, IdentityId{7});
    CHECK(engine.set_positions(ids, std::vector<Vec3>(ids.size(), Vec3{1, 2, 3})).ok());
    CHECK(engine.describe(ids[0]).value().position == Vec3{1, 2, 3});
}

TEST_CASE_METHOD(TwoObjects, "positions need no alignment") {
    constexpr std::size_t stride = sizeof(Vec3) + 1;
    std::vector<std::byte> packet(2 * stride);
    std::memcpy(&packet[1], positions.data(), sizeof(Vec3));
    std::memcpy(&packet[1 + stride], &positions[1], sizeof(Vec3));
    engine.set_positions(ids, {.first = &packet[1], .stride = stride}).check();
    check_moved();
}

TEST_CASE_METHOD(TwoObjects, "positions are read from Eigen's types") {
    SECTION("vectors") {
        const std::vector<Eigen::Vector3f> points{to_eigen(positions[0]), to_eigen(positions[1])};
        engine.set_positions(ids, positions_of(points)).check();
    }
    SECTION("the columns of a matrix") {
        Eigen::Matrix3Xf columns(3, 2);
        columns << 1, 40, 2, 50, 3, 60;
        engine.set_positions(ids, positions_of(columns)).check();
    }
    SECTION("expressions in double precision") {
        move(7, from_eigen(Eigen::Vector3d{1, 2, 3}));
        move(8, from_eigen(10 * Eigen::Vector3d{4, 5, 6}));
    }
    check_moved();
}

TEST_CASE_METHOD(TwoObjects, "a batch skips and reports its bad entries, and applies the rest") {
    const std::vector<IdentityId> mixed{{7}, {4'242}, {8}, {7}};
    const BatchStatus status =
        engine.set_positions(mixed, std::vector<Vec3>{{1, 2, 3}, {}, {40, 50, 60}, {0, 1e13F, 0}});
    check_refusal(status, StatusCode::unknown_identity, "4242");
    CHECK(show(status.bad_entries()) == "[1: unknown_identity, 3: invalid_argument]");
    check_moved();
}

TEST_CASE_METHOD(TwoObjects, "of two entries for one object the later wins, whichever component they name") {
    engine.spawn_component({9}, {8}, {.rule_set = hidden}).check();
    const std::vector<IdentityId> repeated{{8}, {7}, {7}, {9}};
    engine.set_positions(repeated, std::vector<Vec3>{{}, {500, 0, 0}, {1, 2, 3}, {40, 50, 60}}).check();
    check_moved();
}

TEST_CASE_METHOD(TwoObjects, "a batch of the wrong shape is refused whole") {
    positions.pop_back();
    for (const BatchStatus& status :
         {engine.set_positions(ids, positions), engine.set_positions(ids, StridedPositions{}),
          engine.set_positions(ids, {.first = positions.data(), .stride = 4})}) {
        check_refusal(status, StatusCode::invalid_argument, "position");
        CHECK(status.bad_entries().empty());
    }
    CHECK(places() == "{900, 0, 0}{900, 0, 0}");
}

TEST_CASE_METHOD(Game, "an object that boards and leaves between two ticks stays where it was carried to") {
    spawn(1, {.position = {5, 0, 0}});
    spawn(2, {.position = {90, 0, 0}});
    CHECK(tick() == "1: entered [1]");
    engine.set_parent({1}, IdentityId{2}, {.follows_parent = true}).check();
    move(2, {70, 0, 0});
    engine.set_parent({1}, std::nullopt).check();
    move(2, {60, 0, 0});
    CHECK(engine.describe(IdentityId{1}).value().position == Vec3{70, 0, 0});
    CHECK(tick() == "1: exited [1]");
    CHECK(engine.describe(IdentityId{1}).value().position == Vec3{70, 0, 0});
}

TEST_CASE_METHOD(Game, "what jumps out of range stays if it is whitelisted on the same tick") {
    spawn(1, {.position = {5, 0, 0}});
    spawn(2, {.position = {6, 0, 0}});
    CHECK(tick() == "1: entered [1, 2]");
    CHECK(tick_after_move(2, {90'000, 0, 0}) == "1: exited [2]");
    engine.whitelist({1}, player).check();
    CHECK(tick_after_move(1, {90'000, 0, 0}) == no_change);
}

TEST_CASE_METHOD(Game, "an empty batch is accepted") {
    CHECK(engine.set_positions({}, std::span<const Vec3>{}).ok());
    CHECK(engine.set_positions({}, StridedPositions{}).ok());
}

}  // namespace purview::test
