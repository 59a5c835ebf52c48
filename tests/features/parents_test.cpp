// Changes of parent in the report.
#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

/// The player has a crate, 8, with an item, 7, in it.
struct Crate : Game {
    Crate() {
        engine.set_report_options({.parents = true}).check();
        spawn(crate.value, {.position = {15, 0, 0}});
        spawn(item.value, {.position = {15, 0, 0}, .parent = crate});
        REQUIRE(tick() == "1: entered [8, 7]");
    }

    static constexpr IdentityId item{7}, crate{8};
};

}  // namespace

TEST_CASE_METHOD(Crate, "a change of parent is a delta of its own, unless it is taken back") {
    engine.set_parent(item, avatar).check();
    CHECK(tick() == "1: reparented [7: 100]");
    engine.set_parent(item, crate).check();
    engine.set_parent(item, avatar).check();
    CHECK(tick() == no_change);
    engine.set_parent(item, std::nullopt).check();
    CHECK(tick() == "1: reparented [7: none]");
    engine.set_report_options({}).check();
    engine.set_parent(item, crate).check();
    CHECK(tick() == no_change);
}

TEST_CASE_METHOD(Crate, "an item is taken out of a crate before the crate is freed") {
    spawn(9, {.position = {16, 0, 0}});
    engine.set_parent(item, IdentityId{9}).check();
    despawn(crate.value);
    CHECK(tick() == "1: despawned [8] entered [9] reparented [7: 9]");
}

TEST_CASE_METHOD(Crate, "an item that exits after its old parent is detached first") {
    engine.set_parent(item, std::nullopt).check();
    CHECK(tick_after_move(100, {400, 0, 0}) == "1: exited [8, 7] reparented [7: none]");
}

TEST_CASE_METHOD(Crate, "a child that exits or despawns with its parent is not listed") {
    CHECK(tick_after_move(100, {400, 0, 0}) == "1: exited [7, 8]");
    CHECK(tick_after_move(100, {}) == "1: entered [8, 7]");
    despawn(crate.value);
    CHECK(tick() == "1: despawned [7, 8]");
}

TEST_CASE_METHOD(Crate, "an item that moved and then despawned is detached") {
    engine.set_parent(item, avatar).check();
    despawn(crate.value);
    despawn(item.value);
    CHECK(tick() == "1: despawned [8, 7] reparented [7: none]");
}

TEST_CASE_METHOD(Crate, "a new parent with the id of the old one is a change") {
    engine.set_parent(item, crate, {.survives_parent = true}).check();
    despawn(crate.value);
    spawn(crate.value);
    engine.set_parent(item, crate).check();
    CHECK(tick() == "1: despawned [8] entered [8] reparented [7: 8]");
}

TEST_CASE_METHOD(Crate, "an item hangs under none until the player has its new parent") {
    spawn(9);
    engine.set_parent(item, IdentityId{9}).check();
    CHECK(show(engine.evaluate(avatar)) == "1: reparented [7: none]");
    CHECK(show(engine.evaluate(avatar)) == no_change);
    CHECK(tick() == "1: entered [9] reparented [7: 9]");
}

TEST_CASE_METHOD(Crate, "a child is detached from a parent that vanishes by the despawn of a component") {
    attach(80, 8, {.whitelist = {player}});
    engine.blacklist(crate, player).check();
    REQUIRE(tick() == "1: exited [8] entered [80]");
    despawn(80);
    SECTION("on a tick") { CHECK(tick() == "1: despawned [80] exited [7] reparented [7: none]"); }
    SECTION("in the evaluation of another tree") {
        CHECK(show(engine.evaluate(avatar)) == "1: despawned [80] reparented [7: none]");
        engine.unblacklist(crate, player).check();
        CHECK(tick() == "1: entered [8] reparented [7: 8]");
    }
}

TEST_CASE_METHOD(Crate, "a child that was handed over without its parent is attached when that enters") {
    engine.add_player({2}, {.seen = {item}}).check();
    engine.set_viewpoint({2}, {1}, {.position = {40, 0, 0}}).check();
    CHECK(tick() == "2: entered [8] reparented [7: 8]");
}

}  // namespace purview::test
