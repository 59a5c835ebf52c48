// No recipe spoils another: in any pair, and all at once, nothing leaks, scouts, or comes in pieces.
#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "tests/recipes/match.hpp"

namespace purview::test::recipes {
namespace {

struct BusyMatch : Match {
    BusyMatch() {
        join(ship, {25, 0, 0});
        play();
    }

    void mark() {
        spawn_marker(marker.id, {5, 0, 0}, knight.owner);
        equip(marker);
    }
    void hide() { hide_from(rogue.id, squire.owner); }
    void trade() {
        show_bag(knight.bag(), squire.owner);
        is_trading = true;
    }
    void sneak() { cloak(rogue.id); }
    void detect() { place_ward(ward.id, {10, 0, 0}, knight.owner); }
    void cast_reveal() { reveal(rogue.id, knight.owner); }
    void team_up() {
        for (const Prefab member : {knight, squire}) join_team(team, member.owner, member.id);
    }
    void change_room() { enter_room(crypt, rogue.owner, rogue.id); }
    void shoot_the_deer() {
        shoot(arrow.id, by_the_deer, SpaceId{}, knight.owner);
        equip(arrow);
        announce({arrow.id});
    }
    void haunt_the_deer() { die(squire.owner, squire.id, {.position = by_the_deer}); }
    void spectate() { watch(knight.owner, squire.owner, audience); }
    void sail() {
        if (!engine.contains(ship.id)) return;
        cloak(ship.id);
        for (const Prefab passenger : {knight, squire}) board(passenger.owner, passenger.id, ship.id);
    }
    void lose_the_driver() {
        engine.remove_player(ship.owner, {.despawn_owned = true}).check();
        clients.erase(ship.owner);
    }
    void reconnect() {
        connection_lost(knight.owner);
        clients.erase(knight.owner);
        scenes.erase(knight.owner);
        play();
        connection_back(knight.owner);
    }
    void snipe() {
        use_scopes();
        aim(knight.id, {1, 0, 0});
    }
    void ride() {
        engine.spawn(horse.id, {.position = {20, 0, 0}, .rule_set = animals}).check();
        equip(horse);
        mount(rogue.id, horse.parts());
    }
    void gather() { enter_hub(squire.id); }
    void wrap() { see_across_edges(knight.owner, knight.id); }
    /// Every client starts anew, so that it gets a whole scene.
    void build_scenes() {
        use_parents();
        const std::vector<PlayerId> players = engine.players().value();
        for (const PlayerId player : players) {
            connection_lost(player);
            connection_back(player);
        }
        clients.clear();
    }

    /// The first promise that is broken, or nothing.
    std::string broken_promise() {
        if (has(knight, deer) != nothing) return "something scouts for the knight";
        if (has(rogue, marker) != nothing) return "the rogue has the knight's marker";
        for (const Prefab viewer : {knight, rogue, squire}) {
            if (!engine.contains(viewer.id)) return "an avatar is gone";
            if (!std::ranges::equal(clients[viewer.owner], engine.visible(viewer.owner))) return "a client is wrong";
            for (const auto& [object, parent] : scenes[viewer.owner].parents) {
                if (parent != engine.describe(object).value().parent) return "a client has a wrong parent";
            }
            for (const Prefab prefab : {knight, rogue, squire, deer, ship, arrow, marker, horse}) {
                if (is_right(viewer, prefab)) continue;
                return "player " + std::to_string(viewer.owner.value) + " has " + has(viewer, prefab) + " of prefab " +
                       std::to_string(prefab.id.value);
            }
        }
        return "";
    }

    /// An owner has all of a prefab. Others have all of its outside or none, and a bag only in a trade.
    bool is_right(Prefab viewer, Prefab prefab) {
        const std::string marks = has(viewer, prefab);
        if (!engine.contains(prefab.id)) return marks == nothing;
        if (prefab.owner == viewer.owner) return marks == everything;
        const bool in_trade = prefab.id == knight.id && viewer.id == squire.id && is_trading;
        return marks == nothing || marks == (in_trade ? everything : outside);
    }

    bool is_trading = false;
};

struct Use {
    const char* name;
    void (BusyMatch::*make)();
};

constexpr auto uses = std::to_array<Use>({
    {"a marker", &BusyMatch::mark},
    {"hiding", &BusyMatch::hide},
    {"a trade", &BusyMatch::trade},
    {"stealth", &BusyMatch::sneak},
    {"a ward", &BusyMatch::detect},
    {"a reveal", &BusyMatch::cast_reveal},
    {"a team", &BusyMatch::team_up},
    {"a room", &BusyMatch::change_room},
    {"an arrow", &BusyMatch::shoot_the_deer},
    {"a death", &BusyMatch::haunt_the_deer},
    {"a spectator", &BusyMatch::spectate},
    {"a vehicle", &BusyMatch::sail},
    {"a driver who quits", &BusyMatch::lose_the_driver},
    {"a reconnect", &BusyMatch::reconnect},
    {"line of sight", &BusyMatch::use_line_of_sight},
    {"tiers", &BusyMatch::use_tiers},
    {"waking", &BusyMatch::use_waking},
    {"a scope", &BusyMatch::snipe},
    {"a mount", &BusyMatch::ride},
    {"a hub", &BusyMatch::gather},
    {"a wrapped world", &BusyMatch::wrap},
    {"scene graphs", &BusyMatch::build_scenes},
});

void apply(BusyMatch& match, const Use& use) {
    (match.*use.make)();
    match.play();
    INFO("after " << use.name);
    CHECK(match.broken_promise() == "");
}

}  // namespace

TEST_CASE("any two recipes work together, in either order") {
    for (const Use& first : uses) {
        for (const Use& second : uses) {
            if (&first == &second) continue;
            INFO(first.name << ", then " << second.name);
            BusyMatch match;
            apply(match, first);
            apply(match, second);
        }
    }
}

TEST_CASE("all the recipes work in one server, whichever comes first") {
    for (std::size_t start = 0; start < uses.size(); ++start) {
        INFO("from " << uses.at(start).name);
        BusyMatch match;
        for (std::size_t nth = 0; nth < uses.size(); ++nth) apply(match, uses.at((start + nth) % uses.size()));

        const Prefab knight = Match::knight;
        CHECK(match.has(knight, Match::rogue) == outside);
        CHECK(match.has(knight, Match::marker) == outside);
        CHECK(match.has(Match::squire, knight) == everything);
        CHECK(match.has(Match::squire, Match::deer) == outside);
        CHECK(match.has(Match::squire, Match::rogue) == nothing);

        const std::vector<IdentityId> client_has = match.hand_over(knight.owner);
        CHECK(std::ranges::equal(client_has, match.clients[knight.owner]));
        match.play();
        CHECK(match.has(Match::squire, knight) == nothing);
    }
}

}  // namespace purview::test::recipes
