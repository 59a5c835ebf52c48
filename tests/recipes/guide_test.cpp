// The code of docs/guide.md. After changing a marked region, copy it to the page.
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>

#include "purview/purview.hpp"
#include "tests/support/catch.hpp"

namespace purview::test::guide {
namespace {

/// Stands in for the network: what each client has spawned.
struct Clients {
    void spawn(PlayerId player, IdentityId id) { REQUIRE(worlds[player].insert(id).second); }
    void despawn(PlayerId player, IdentityId id) { REQUIRE(worlds[player].erase(id) == 1); }
    bool has(PlayerId player, IdentityId id) { return worlds[player].contains(id); }

    std::map<PlayerId, std::set<IdentityId>> worlds;
};

/// The page reads as one function. Here it is cut into steps, and what they share is a member.
struct Guide {
    Clients clients;

    // [page]
    Engine engine = Engine::create().value();
    RuleSetId nearby = engine.add_rule_set({.rules = {DistanceRule{.distance = 30, .dead_zone = 5}}}).value();
    // [/page]

    // [page]
    void send(const Report& report) {
        for (const PlayerDelta& delta : report.checked()) {
            for (const IdentityId id : delta.exited) clients.despawn(delta.player, id);
            for (const IdentityId id : delta.entered) clients.spawn(delta.player, id);
        }
        report.status().check();  // A custom rule may have thrown. Its report is sent all the same.
    }
    // [/page]

    // [page]
    PlayerId ann{1}, bob{2};
    IdentityId anns_avatar{10}, bobs_avatar{20}, wolf{30};
    // [/page]

    // [page]
    IdentityId health{11}, quests{12}, sword{13}, bag{14}, potion{15};
    RuleSetId secret = engine.add_rule_set({.rules = {NeverRule{}}}).value();
    RuleSetId secret_alone = engine.add_rule_set({.rules = {NeverRule{}}, .children_inherit = false}).value();
    // [/page]

    void join() {
        // [page]
        engine.set_default_rule_set(nearby).check();
        engine.add_player(ann).check();
        engine.add_player(bob).check();
        engine.spawn(anns_avatar, {.position = {0, 0, 0}, .owner = ann}).check();
        engine.spawn(bobs_avatar, {.position = {20, 0, 0}, .owner = bob}).check();
        engine.spawn(wolf, {.position = {100, 0, 0}}).check();
        // [/page]
    }

    void move() {
        // [page]
        send(engine.tick());
        CHECK(clients.has(ann, bobs_avatar));
        CHECK(!clients.has(bob, wolf));

        engine.set_position(wolf, {50, 0, 0}).check();  // 30 from Bob: in range
        send(engine.tick());
        CHECK(clients.has(bob, wolf));

        engine.set_position(wolf, {54, 0, 0}).check();  // 34 from Bob: in the dead zone
        send(engine.tick());
        CHECK(clients.has(bob, wolf));
        // [/page]
    }

    void equip() {
        // [page]
        engine.spawn_component(health, anns_avatar, {.owner = ann}).check();
        engine.spawn_component(quests, anns_avatar, {.owner = ann, .rule_set = secret_alone}).check();
        engine.spawn(sword, {.parent = anns_avatar, .owner = ann}).check();
        engine.spawn(bag, {.parent = anns_avatar, .owner = ann, .rule_set = secret}).check();
        engine.spawn(potion, {.parent = bag, .owner = ann}).check();
        send(engine.tick());
        for (const IdentityId id : {health, quests, sword, bag, potion}) CHECK(clients.has(ann, id));
        for (const IdentityId id : {health, sword}) CHECK(clients.has(bob, id));
        for (const IdentityId id : {quests, bag, potion}) CHECK(!clients.has(bob, id));
        // [/page]

        // [page]
        engine.set_position(anns_avatar, {500, 0, 0}).check();
        send(engine.tick());
        CHECK(!clients.has(bob, sword));

        engine.whitelist(anns_avatar, bob, {.tree = true, .ticks = 1}).check();
        send(engine.tick());
        CHECK(clients.has(bob, sword));
        CHECK(!clients.has(bob, bag));
        // [/page]
    }

    void form_squad() {
        // [page]
        const GroupId squad{1};
        engine.join_group(squad, ann).check();
        engine.join_group(squad, bob).check();
        engine.share_vision(squad, true).check();

        engine.set_position(wolf, {40, 0, 0}).check();  // Near Bob, and 460 from Ann
        send(engine.tick());
        CHECK(clients.has(ann, wolf));
        CHECK(clients.has(bob, anns_avatar));
        // [/page]
    }

    void meet_a_crowd() {
        // [page]
        engine.set_budget(ann, 20).check();
        for (std::uint64_t id = 1000; id < 1050; ++id) engine.spawn({id}, {.position = {510, 0, 0}}).check();
        for (const unsigned arrivals : {20U, 20U, 10U}) {
            const std::size_t before = engine.visible(ann).size();
            send(engine.tick());
            CHECK(engine.visible(ann).size() == before + arrivals);
        }
        // [/page]
    }

    void ask_why() const {
        // [page]
        const Explanation why = engine.explain(bob, potion).value();
        CHECK(why.reason == Reason::parent_hidden);
        CHECK(why.rule_set_from == bag);
        // [/page]
    }

    void quit() {
        // [page]
        engine.remove_player(ann, {.despawn_owned = true}).check();
        send(engine.tick());
        CHECK(!clients.has(bob, anns_avatar));
        CHECK(!clients.has(bob, sword));
        // [/page]
    }
};

}  // namespace

TEST_CASE_METHOD(Guide, "the guide, from top to bottom") {
    join();
    move();
    equip();
    form_squad();
    meet_a_crowd();
    ask_why();
    quit();
}

}  // namespace purview::test::guide
