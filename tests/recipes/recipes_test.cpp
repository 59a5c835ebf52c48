// Each recipe does what the page says, to prefabs.
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "tests/recipes/match.hpp"

namespace purview::test::recipes {

TEST_CASE_METHOD(Match, "only the players you pick") {
    spawn_marker(marker.id, {19, 0, 0}, squire.owner);
    equip(marker);
    play();
    CHECK(has(squire, marker) == outside);
    CHECK(has(rogue, marker) == nothing);
}

TEST_CASE_METHOD(Match, "hidden from one player") {
    engine.spawn(marker.id, {.position = {10, 0, 0}}).check();
    hide_from(marker.id, rogue.owner);
    equip(marker);
    play();
    CHECK(has(knight, marker) == outside);
    CHECK(has(rogue, marker) == nothing);

    engine.remove_player(rogue.owner, {.despawn_owned = true}).check();
    clients.erase(rogue.owner);
    join(rogue, {20, 0, 0});
    play();
    CHECK(has(rogue, knight) == outside);
    CHECK(has(rogue, marker) == nothing);
}

TEST_CASE_METHOD(Match, "a private inventory") {
    play();
    CHECK(has(knight, knight) == everything);
    CHECK(has(rogue, knight) == outside);

    const IdentityId coin{110};
    show_bag(knight.bag(), rogue.owner);
    give_item(coin, knight.bag(), knight.owner);
    play();
    CHECK(has(rogue, knight) == everything);
    CHECK(engine.sees(rogue.owner, coin));
    engine.unwhitelist(knight.bag(), rogue.owner).check();
    play();
    CHECK(has(rogue, knight) == outside);

    move(knight, {200, 0, 0});
    play();
    CHECK(has(knight, rogue) == nothing);
}

TEST_CASE_METHOD(Match, "a stowed item is private, and gives no sight from where it lay") {
    const IdentityId coin{110};
    engine.spawn(coin, {.position = {10, 0, 0}}).check();
    play();
    CHECK(engine.sees(rogue.owner, coin));
    stow(coin, knight.bag(), knight.owner);
    play();
    CHECK_FALSE(engine.sees(rogue.owner, coin));

    move(knight, {200, 0, 0});
    play();
    CHECK(engine.sees(knight.owner, coin));
    CHECK(has(knight, rogue) == nothing);
}

TEST_CASE_METHOD(Match, "stealth and detectors") {
    cloak(rogue.id);
    join_team(team, rogue.owner, rogue.id);
    engine.join_group(team, squire.owner).check();
    play();
    CHECK(has(knight, rogue) == nothing);
    CHECK(has(squire, rogue) == outside);

    place_ward(ward.id, {10, 0, 0}, knight.owner);
    play();
    CHECK(has(knight, rogue) == outside);
    engine.despawn(ward.id).check();
    play();
    CHECK(has(knight, rogue) == nothing);
    uncloak(rogue.id);
    play();
    CHECK(has(knight, rogue) == outside);
}

TEST_CASE_METHOD(Match, "a reveal ability") {
    cloak(rogue.id);
    reveal(rogue.id, knight.owner);
    play(30);
    reveal(rogue.id, knight.owner);
    play(60);
    CHECK(has(knight, rogue) == outside);
    play();
    CHECK(has(knight, rogue) == nothing);
}

TEST_CASE_METHOD(Match, "teams") {
    for (const Prefab member : {knight, squire}) join_team(team, member.owner, member.id);
    play();
    CHECK(has(squire, knight) == outside);
    CHECK(has(squire, rogue) == outside);
    CHECK(has(rogue, squire) == nothing);

    engine.share_vision(team, false).check();
    play();
    CHECK(has(squire, knight) == outside);
    CHECK(has(squire, rogue) == nothing);
}

TEST_CASE_METHOD(Match, "rooms") {
    engine.spawn(marker.id, {.position = {900, 0, 0}, .rule_set = whole_room, .space = crypt}).check();
    equip(marker);
    play();
    enter_room(crypt, knight.owner, knight.id);
    CHECK(has(knight, marker) == outside);
    CHECK(has(knight, rogue) == nothing);
    play();
    CHECK(has(rogue, knight) == nothing);
    CHECK(has(rogue, marker) == nothing);
}

TEST_CASE_METHOD(Match, "projectiles") {
    shoot(arrow.id, {1, 0, 0}, SpaceId{}, knight.owner);
    equip(arrow);
    announce({arrow.id});
    CHECK(has(rogue, arrow) == outside);
    move(arrow, by_the_deer);
    play();
    CHECK(has(knight, arrow) == everything);
    CHECK(has(knight, deer) == nothing);
}

TEST_CASE_METHOD(Match, "death") {
    for (const Prefab member : {knight, squire}) join_team(team, member.owner, member.id);
    die(knight.owner, knight.id, {.position = by_the_deer});
    play();
    CHECK(has(knight, deer) == outside);
    CHECK(has(knight, rogue) == nothing);
    CHECK(has(squire, deer) == nothing);

    respawn(knight.owner, knight.id);
    play();
    CHECK(has(knight, deer) == nothing);
    CHECK(has(knight, rogue) == outside);
}

TEST_CASE_METHOD(Match, "spectating") {
    watch(knight.owner, squire.owner, audience);
    play();
    CHECK(has(knight, squire) == outside);
    CHECK(has(squire, rogue) == nothing);
}

TEST_CASE_METHOD(Match, "vehicles") {
    join(ship, {25, 0, 0});
    engine.set_rule_set(ship.id, hidden).check();
    board(knight.owner, knight.id, ship.id);
    play();
    CHECK(has(knight, ship) == outside);
    CHECK(has(knight, knight) == everything);
    CHECK(has(rogue, knight) == nothing);

    SECTION("the passenger gets out") { get_out(knight.owner, knight.id, ship.id); }
    SECTION("the vehicle is destroyed") { engine.despawn(ship.id).check(); }
    SECTION("the driver quits") { engine.remove_player(ship.owner, {.despawn_owned = true}).check(); }
    play();
    CHECK(engine.describe(knight.potion()).value().position.x == 25);
    CHECK(has(knight, ship) == nothing);
    CHECK(has(knight, knight) == everything);
    CHECK(has(rogue, knight) == outside);
}

TEST_CASE_METHOD(Match, "reconnecting") {
    play();
    connection_lost(knight.owner);
    clients.erase(knight.owner);
    for (std::uint64_t id = 1'000; id < 1'150; ++id) engine.spawn({id}, {.position = {5, 0, 0}}).check();
    play();
    CHECK(clients[knight.owner].empty());
    CHECK(has(rogue, knight) == outside);

    connection_back(knight.owner);
    play();
    CHECK(has(knight, knight) == everything);
    CHECK(clients[knight.owner].size() == knight.members().size() + 100);
    play();
    CHECK(has(knight, rogue) == outside);
}

TEST_CASE_METHOD(Match, "zone hand-off") {
    move(deer, {30, 0, 0});
    spawn(marker, {5, 0, 0});
    play();
    engine.despawn(marker.id).check();
    const std::vector<IdentityId> client_has = hand_over(knight.owner);
    play();
    CHECK(has(rogue, knight) == nothing);

    Match next_zone;
    next_zone.engine.remove_player(knight.owner, {.despawn_owned = true}).check();
    next_zone.engine.remove_player(rogue.owner, {.despawn_owned = true}).check();
    next_zone.move(deer, {30, 0, 0});
    next_zone.spawn(knight, {-3, 0, 0});
    next_zone.clients[knight.owner] = clients[knight.owner];
    next_zone.take_over(knight.owner, client_has, knight.members());
    const Report report = next_zone.engine.evaluate_player(knight.owner).checked();
    next_zone.send(report);
    REQUIRE(report.size() == 1);
    CHECK(report[0].entered.empty());
    CHECK(next_zone.has(knight, knight) == everything);
    CHECK(next_zone.has(knight, deer) == outside);  // At 33, it is in the dead zone.
    CHECK(next_zone.has(knight, rogue) == nothing);
    CHECK(next_zone.has(knight, marker) == nothing);
}

TEST_CASE_METHOD(Match, "line of sight") {
    use_tiers();
    use_line_of_sight();
    play();
    move(rogue, {20, 0, wall_at_z + 0.5F});
    play(3);
    CHECK(has(knight, rogue) == outside);  // by the barrel
    move(rogue, {20, 0, wall_at_z + 1});
    play(2);
    CHECK(has(knight, rogue) == outside);
    CHECK(engine.tier(knight.owner, rogue.id) == 1U);
    play();
    CHECK(has(knight, rogue) == nothing);

    SECTION("a teammate") {
        for (const Prefab member : {knight, rogue}) join_team(team, member.owner, member.id);
    }
    SECTION("footsteps") { move(knight, {20, 0, 0}); }
    SECTION("lag") { look_ahead(knight.owner, {0, 0, wall_at_z + 1}, {}); }
    play();
    CHECK(has(knight, rogue) == outside);
}

TEST_CASE_METHOD(Match, "send rates from tiers") {
    use_tiers();
    move(deer, {28, 0, 0});
    for (unsigned tick = 0; tick < 30; ++tick) {
        play();
        send_updates(knight.owner, tick);
    }
    for (std::uint64_t part = 0; part < 4; ++part) {
        CHECK(updates.count({knight.owner, knight.nth(part)}) == 30);
        CHECK(updates.count({knight.owner, rogue.nth(part)}) == 10);
        CHECK(updates.count({knight.owner, deer.nth(part)}) == 3);
    }
    CHECK_FALSE(updates.contains({knight.owner, rogue.potion()}));
}

TEST_CASE_METHOD(Match, "sleeping AI") {
    play();
    use_waking();
    move(knight, by_the_deer);
    play();
    CHECK(thinking == std::set{deer.id, deer.nth(1), deer.nth(2), deer.nth(3)});
    enter_room(crypt, knight.owner, knight.id);
    CHECK(thinking.empty());
}

TEST_CASE_METHOD(Match, "a scope") {
    use_scopes();
    for (const Prefab member : {knight, squire}) join_team(team, member.owner, member.id);
    move(deer, {0, 0, 200});
    engine.spawn(marker.id, {.position = {0, 0, 100}, .rule_set = loot}).check();
    equip(marker);
    aim(knight.id, {0, 0, 1});
    play();
    CHECK(has(knight, deer) == outside);
    CHECK(has(knight, marker) == nothing);
    CHECK(has(squire, deer) == nothing);

    aim(knight.id, {1, 0, 10});  // 5.7 degrees off, in the dead zone
    play();
    CHECK(has(knight, deer) == outside);
    lower_scope(knight.id);
    play();
    CHECK(has(knight, deer) == nothing);
    aim(knight.id, {1, 0, 10});
    play();
    CHECK(has(knight, deer) == nothing);

    move(knight, {0, 0, 98});
    play();
    CHECK(has(knight, marker) == outside);
    CHECK(has(squire, marker) == nothing);
}

TEST_CASE_METHOD(Match, "a mount") {
    engine.spawn(horse.id, {.position = {20, 0, 0}, .rule_set = animals}).check();
    equip(horse);
    play();
    CHECK(has(knight, horse) == nothing);

    mount(rogue.id, horse.parts());
    play();
    CHECK(has(knight, rogue) == outside);
    CHECK(has(knight, horse) == outside);
    CHECK(has(squire, horse) == nothing);

    SECTION("the rider gets off") {
        dismount(rogue.id, horse.parts());
        play();
        CHECK(has(knight, rogue) == outside);
    }
    SECTION("the rider is cloaked") {
        cloak(rogue.id);
        play();
        CHECK(has(knight, rogue) == nothing);
    }
    CHECK(has(knight, horse) == nothing);
    CHECK(has(rogue, horse) == outside);
}

TEST_CASE_METHOD(Match, "a crowded hub") {
    const auto guest = [](std::uint64_t nth) { return Prefab{{1'000 + (10 * nth)}}; };
    for (std::uint64_t nth = 0; nth < 60; ++nth) {
        spawn(guest(nth), {static_cast<float>(nth) / 4, 0, 0});
        enter_hub(guest(nth).id);
    }
    for (const Prefab member : {knight, rogue}) enter_hub(member.id);
    play();
    for (std::uint64_t nth = 0; nth < 60; ++nth) CHECK(has(knight, guest(nth)) == (nth < 50 ? outside : nothing));
    CHECK(has(knight, knight) == everything);
    CHECK(has(knight, rogue) == nothing);

    SECTION("a friend is not counted") { show_friend(rogue.id, knight.owner); }
    SECTION("nor is one who has left") { leave_hub(rogue.id); }
    move(guest(49), {15, 0, 0});  // Ten are nearer now, but by less than the dead zone.
    play();
    CHECK(has(knight, rogue) == outside);
    CHECK(has(knight, guest(49)) == outside);
    CHECK(has(knight, guest(50)) == nothing);
}

TEST_CASE_METHOD(Match, "a client with a scene graph") {
    use_parents();
    play();
    const SceneGraph& scene = scenes[knight.owner];
    const IdentityId sword = rogue.nth(2), gem = rogue.nth(3);
    CHECK(scene.parents.at(sword) == rogue.id);

    engine.set_parent(sword, knight.id, {.follows_parent = true}).check();
    SECTION("the old parent stays") {}
    SECTION("the old parent leaves") { move(rogue, by_the_deer); }
    SECTION("the old parent is despawned") { engine.despawn(rogue.id).check(); }
    SECTION("an evaluation comes first") {
        engine.despawn(rogue.id).check();
        send(engine.evaluate(deer.id));
    }
    play();
    CHECK(scene.parents.at(sword) == knight.id);
    CHECK(scene.parents.at(gem) == sword);
}

TEST_CASE_METHOD(Match, "a world that wraps around") {
    move(knight, {995, 0, 995});
    move(rogue, {5, 0, 995});
    move(deer, {5, 0, 5});
    spawn(marker, {995, 0, 5});
    for (const Prefab member : {knight, squire}) join_team(team, member.owner, member.id);
    for (const Prefab member : {knight, rogue}) see_across_edges(member.owner, member.id);
    play();
    for (const Prefab beyond : {rogue, deer, marker}) CHECK(has(knight, beyond) == outside);
    CHECK(has(rogue, knight) == outside);
    CHECK(has(squire, deer) == outside);

    move(knight, {900, 0, 995});
    see_across_edges(knight.owner, knight.id);
    play();
    for (const Prefab beyond : {rogue, deer, marker}) CHECK(has(knight, beyond) == nothing);
}

}  // namespace purview::test::recipes
