// The code of docs/recipes.md. After changing a marked region, copy it to the page.
#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "purview/purview.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

void write_to_client(const PlayerDelta& /*delta*/) {}

// [page]
struct Server {
    Server() {
        engine.set_default_rule_set(nearby).check();
        engine.add_player(knight).check();
        engine.add_player(rogue).check();
        engine.spawn(knight_avatar, {.position = {0, 0, 0}, .owner = knight}).check();
        engine.spawn(rogue_avatar, {.position = {20, 0, 0}, .owner = rogue}).check();
        send(engine.tick());
    }

    static void send(const Report& report) {
        // `checked` throws if the call was refused. `write_to_client` is the game's own.
        for (const PlayerDelta& delta : report.checked()) write_to_client(delta);
        report.status().check();  // If a custom rule threw, the deltas still had to go out first.
    }

    Engine engine = Engine::create().value();
    RuleSetId nearby = engine.add_rule_set({.rules = {DistanceRule{.distance = 30, .dead_zone = 5}}}).value();
    RuleSetId hidden = engine.add_rule_set({.rules = {NeverRule{}}}).value();
    PlayerId knight{1}, rogue{2};
    IdentityId knight_avatar{10}, rogue_avatar{20};
};
// [/page]

}  // namespace

TEST_CASE_METHOD(Server, "only the players you pick") {
    // [page]
    const IdentityId quest_marker{30};
    engine.spawn(quest_marker, {.position = {900, 0, 0}, .rule_set = hidden, .whitelist = {knight}}).check();
    send(engine.tick());
    CHECK(engine.sees(knight, quest_marker));
    CHECK(!engine.sees(rogue, quest_marker));

    engine.unwhitelist(quest_marker, knight).check();
    engine.whitelist(quest_marker, rogue).check();
    send(engine.tick());
    CHECK(!engine.sees(knight, quest_marker));
    CHECK(engine.sees(rogue, quest_marker));
    // [/page]
}

TEST_CASE_METHOD(Server, "a private inventory") {
    // [page]
    const IdentityId bag{11}, potion{12};
    engine.spawn(bag, {.parent = knight_avatar, .owner = knight, .rule_set = hidden, .anchor = false}).check();
    engine.spawn(potion, {.parent = bag, .owner = knight, .anchor = false}).check();
    send(engine.tick());
    CHECK(engine.sees(knight, potion));
    CHECK(engine.sees(rogue, knight_avatar));
    CHECK(!engine.sees(rogue, bag));

    // For a trade, show the bag and all that is in it.
    engine.whitelist(bag, rogue, {.tree = true}).check();
    send(engine.tick());
    CHECK(engine.sees(rogue, potion));
    // [/page]
}

TEST_CASE_METHOD(Server, "stealth and detectors") {
    // [page]
    constexpr int detectors = 1;
    const DistanceRule bumped_into{.distance = 2, .dead_zone = 1};
    const DistanceRule detected{.distance = 15, .dead_zone = 1, .layer_mask = 1U << detectors};
    const RuleSetId stealthy = engine.add_rule_set({.rules = {bumped_into, detected}}).value();

    engine.set_rule_set(rogue_avatar, stealthy).check();
    send(engine.tick());
    CHECK(!engine.sees(knight, rogue_avatar));

    const IdentityId ward{11};
    engine.spawn(ward, {.position = {10, 0, 0}, .layer = detectors, .owner = knight}).check();
    send(engine.tick());
    CHECK(engine.sees(knight, rogue_avatar));
    // [/page]

    engine.set_layer(ward, 0).check();
    send(engine.tick());
    CHECK(!engine.sees(knight, rogue_avatar));
}

TEST_CASE_METHOD(Server, "teams") {
    // [page]
    const GroupId team{1};
    engine.redefine_rule_set(nearby, {.rules = {SameGroupRule{}, DistanceRule{}}}).check();
    for (const PlayerId player : {knight, rogue}) engine.join_group(team, player).check();
    for (const IdentityId avatar : {knight_avatar, rogue_avatar}) engine.join_group(team, avatar).check();

    const IdentityId enemy{30};
    engine.spawn(enemy, {.position = {510, 0, 0}}).check();
    engine.set_position(rogue_avatar, {500, 0, 0}).check();
    send(engine.tick());
    CHECK(engine.sees(knight, rogue_avatar));
    CHECK(!engine.sees(knight, enemy));

    engine.share_vision(team, true).check();
    send(engine.tick());
    CHECK(engine.sees(knight, enemy));
    // [/page]
}

TEST_CASE_METHOD(Server, "rooms") {
    // [page]
    const SpaceId crypt{7};
    const RuleSetId whole_room = engine.add_rule_set({.rules = {SameSpaceRule{}}}).value();
    const IdentityId scoreboard{30};
    engine.spawn(scoreboard, {.position = {900, 0, 0}, .rule_set = whole_room, .space = crypt}).check();

    engine.set_space(knight_avatar, crypt).check();
    send(engine.evaluate_player(knight));
    CHECK(engine.sees(knight, scoreboard));
    CHECK(!engine.sees(knight, rogue_avatar));
    // [/page]

    send(engine.tick());
    CHECK(!engine.sees(rogue, scoreboard));
    CHECK(!engine.sees(rogue, knight_avatar));
}

TEST_CASE_METHOD(Server, "a reveal ability") {
    // [page]
    engine.set_rule_set(rogue_avatar, hidden).check();
    engine.whitelist(rogue_avatar, knight, {.tree = true, .ticks = 60}).check();
    for (int tick = 0; tick < 60; ++tick) send(engine.tick());
    CHECK(engine.sees(knight, rogue_avatar));

    send(engine.tick());
    CHECK(!engine.sees(knight, rogue_avatar));
    // [/page]
}

TEST_CASE_METHOD(Server, "projectiles") {
    // [page]
    const std::vector<IdentityId> arrows{{100}, {101}, {102}};
    for (const IdentityId arrow : arrows) {
        engine.spawn(arrow, {.position = {1, 0, 0}, .owner = knight, .anchor = false}).check();
    }
    send(engine.evaluate(arrows));
    CHECK(engine.sees(rogue, arrows[0]));

    const IdentityId deer{30};
    engine.spawn(deer, {.position = {-200, 0, 0}}).check();
    engine.set_position(arrows[0], {-199, 0, 0}).check();
    send(engine.tick());
    CHECK(!engine.sees(knight, deer));
    // [/page]
}

TEST_CASE_METHOD(Server, "death and spectating") {
    // [page]
    const ViewpointId camera{0};
    const IdentityId dragon{30};
    engine.spawn(dragon, {.position = {500, 0, 0}}).check();

    engine.set_anchor(knight_avatar, false).check();
    engine.set_viewpoint(knight, camera, {.position = {490, 0, 0}}).check();
    send(engine.tick());
    CHECK(engine.sees(knight, dragon));
    CHECK(!engine.sees(knight, rogue_avatar));

    // Or look through the eyes of the living, and tell them nothing.
    const GroupId audience{1};
    engine.share_vision(audience, true).check();
    engine.join_group(audience, rogue).check();
    engine.join_group(audience, knight, {.lends = false}).check();
    send(engine.tick());
    CHECK(engine.sees(knight, rogue_avatar));
    CHECK(!engine.sees(rogue, dragon));
    // [/page]
}

TEST_CASE_METHOD(Server, "vehicles") {
    // [page]
    const IdentityId cloaked_ship{30};
    engine.spawn(cloaked_ship, {.rule_set = hidden}).check();
    const ParentOptions passenger{.follows_parent = true, .survives_parent = true, .reveals_ancestors = true};
    engine.set_parent(knight_avatar, cloaked_ship, passenger).check();

    engine.set_position(cloaked_ship, {25, 0, 0}).check();
    send(engine.tick());
    CHECK(engine.sees(knight, cloaked_ship));
    CHECK(!engine.sees(rogue, knight_avatar));

    engine.despawn(cloaked_ship).check();
    send(engine.tick());
    CHECK(engine.describe(knight_avatar).value().position.x == 25);
    CHECK(engine.sees(rogue, knight_avatar));
    // [/page]
}

TEST_CASE_METHOD(Server, "reconnecting") {
    // [page]
    engine.set_paused(knight, true).check();
    for (std::uint64_t id = 1000; id < 1250; ++id) engine.spawn({id}, {.position = {5, 0, 0}}).check();
    send(engine.tick());
    CHECK(engine.visible(knight).empty());
    CHECK(engine.sees(rogue, knight_avatar));

    engine.set_budget(knight, 100).check();
    engine.set_paused(knight, false).check();
    send(engine.tick());
    CHECK(engine.visible(knight).size() == 101);  // What it owns is free.
    // [/page]

    send(engine.tick());
    send(engine.tick());
    CHECK(engine.visible(knight).size() == 252);
}

TEST_CASE_METHOD(Server, "zone hand-off") {
    const IdentityId border_stone{30};
    engine.spawn(border_stone, {.position = {30, 0, 0}}).check();
    send(engine.tick());
    Engine next_zone = Engine::create().value();
    next_zone.set_default_rule_set(next_zone.add_rule_set(engine.rule_set(nearby).value()).value()).check();
    next_zone.spawn(border_stone, {.position = {30, 0, 0}}).check();

    // [page]
    const VisibleRange view = engine.visible(knight);
    const std::vector<IdentityId> client_has(view.begin(), view.end());
    engine.remove_player(knight, {.despawn_owned = true}).check();

    // Spawn the avatar first: an id that is unknown when the player arrives exits as despawned.
    next_zone.spawn(knight_avatar, {.position = {-3, 0, 0}}).check();
    next_zone.add_player(knight, {.seen = client_has}).check();
    next_zone.set_owner(knight_avatar, knight).check();

    const Report report = next_zone.tick().checked();
    CHECK(report[0].entered.empty());
    CHECK(std::ranges::equal(report[0].exited, std::array{rogue_avatar}));
    CHECK(next_zone.sees(knight, border_stone));  // At 33, it is in the dead zone.
    // [/page]
}

TEST_CASE_METHOD(Server, "line of sight") {
    const auto wall_between = [](Vec3 from, Vec3 to) { return (from.x < 10) != (to.x < 10); };
    const auto avatar_of = [this](PlayerId player) { return player == knight ? knight_avatar : rogue_avatar; };

    // [page]
    const auto in_sight = [&](PlayerId player, IdentityId id, bool /*was_seen*/) {
        const Vec3 eye = engine.describe(avatar_of(player)).value().position;
        return !wall_between(eye, engine.describe(id).value().position);
    };
    const AllOfRule near_and_in_sight{{DistanceRule{}, CustomRule{.passes = in_sight}}};
    engine.redefine_rule_set(nearby, {.rules = {near_and_in_sight}, .linger = 2}).check();

    // A wall stands between the two avatars.
    send(engine.tick());
    send(engine.tick());
    CHECK(engine.explain(knight, rogue_avatar).value().reason == Reason::lingering);
    send(engine.tick());
    CHECK(!engine.sees(knight, rogue_avatar));
    // [/page]

    engine.set_position(rogue_avatar, {9, 0, 0}).check();
    send(engine.tick());
    CHECK(engine.sees(knight, rogue_avatar));
}

TEST_CASE_METHOD(Server, "send rates from tiers") {
    std::multiset<IdentityId> updates;
    const auto send_state = [&](PlayerId /*player*/, IdentityId id) { updates.insert(id); };
    const IdentityId wolf{30};
    engine.spawn(wolf, {.position = {80, 0, 0}}).check();

    // [page]
    const std::vector<Tier> tiers{{.distance = 10, .dead_zone = 2}, {.distance = 40, .dead_zone = 5}};
    engine.redefine_rule_set(nearby, {.rules = {DistanceRule{.distance = 100}}, .tiers = tiers}).check();

    constexpr std::array ticks_between_updates{1U, 3U, 10U};
    for (unsigned tick = 0; tick < 30; ++tick) {
        send(engine.tick());
        for (unsigned tier = 0; tier < ticks_between_updates.size(); ++tier) {
            if (tick % ticks_between_updates[tier] != 0) continue;
            for (const IdentityId id : engine.visible(knight, tier)) send_state(knight, id);
        }
    }
    // [/page]

    CHECK(updates.count(knight_avatar) == 30);
    CHECK(updates.count(rogue_avatar) == 10);
    CHECK(updates.count(wolf) == 3);
}

TEST_CASE_METHOD(Server, "sleeping AI") {
    // [page]
    engine.set_report_options({.waking = true}).check();
    std::set<IdentityId> thinking;
    const auto step = [&] {
        const Report report = engine.tick();
        send(report);
        for (const IdentityId id : report.woke()) thinking.insert(id);
        for (const IdentityId id : report.slept()) thinking.erase(id);
    };

    const IdentityId wolf{30};
    engine.spawn(wolf, {.position = {500, 0, 0}}).check();
    step();
    CHECK(!thinking.contains(wolf));

    engine.set_position(knight_avatar, {480, 0, 0}).check();
    step();
    CHECK(thinking.contains(wolf));
    // [/page]

    engine.set_position(knight_avatar, {0, 0, 0}).check();
    step();
    CHECK(thinking.empty());
}

}  // namespace purview::test
