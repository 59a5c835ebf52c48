// The code of docs/recipes.md. After changing a marked region, copy it to the page.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "purview/purview.hpp"
#include "tests/recipes/scene.hpp"
#include "tests/support/catch.hpp"

namespace purview::test::recipes {

struct Server {
    // [page]
    Server() { engine.set_default_rule_set(nearby).check(); }

    Engine engine = Engine::create().value();
    RuleSetId nearby = engine.add_rule_set({.rules = {SameGroupRule{}, DistanceRule{}}}).value();
    RuleSetId hidden = engine.add_rule_set({.rules = {NeverRule{}}}).value();
    // [/page]

    // [page]
    void spawn_marker(IdentityId marker, Vec3 position, PlayerId player) {
        engine.spawn(marker, {.position = position, .rule_set = hidden}).check();
        engine.whitelist(marker, player, {.tree = true}).check();
    }
    // [/page]

    // [page]
    void hide_from(IdentityId object, PlayerId player) { engine.blacklist(object, player, {.tree = true}).check(); }
    // [/page]

    // [page]
    void give_bag(IdentityId bag, IdentityId avatar, PlayerId owner) {
        engine.spawn(bag, {.parent = avatar, .owner = owner, .rule_set = hidden}).check();
    }
    void give_item(IdentityId item, IdentityId bag, PlayerId owner) {
        engine.spawn(item, {.parent = bag, .owner = owner}).check();
    }
    void stow(IdentityId item, IdentityId bag, PlayerId owner) {
        engine.set_parent(item, bag, {.follows_parent = true}).check();
        engine.set_owner(item, owner).check();
    }
    void show_bag(IdentityId bag, PlayerId buyer) { engine.whitelist(bag, buyer, {.tree = true}).check(); }
    // [/page]

    // [page]
    static constexpr int detectors = 1;
    DistanceRule touched{.distance = 2, .dead_zone = 1};
    DistanceRule detected{.distance = 15, .dead_zone = 1, .layer_mask = 1U << detectors};
    RuleSetId stealthy = engine.add_rule_set({.rules = {SameGroupRule{}, touched, detected}}).value();

    void cloak(IdentityId avatar) { engine.set_rule_set(avatar, stealthy).check(); }
    void uncloak(IdentityId avatar) { engine.set_rule_set(avatar, std::nullopt).check(); }
    void place_ward(IdentityId ward, Vec3 position, PlayerId owner) {
        engine.spawn(ward, {.position = position, .layer = detectors, .owner = owner}).check();
    }
    // [/page]

    // [page]
    void reveal(IdentityId target, PlayerId caster) {
        engine.whitelist(target, caster, {.tree = true, .ticks = 60}).check();
    }
    // [/page]

    // [page]
    void join_team(GroupId team, PlayerId player, IdentityId avatar) {
        engine.join_group(team, player).check();
        engine.join_group(team, avatar).check();
        engine.share_vision(team, true).check();
    }
    // [/page]

    // [page]
    RuleSetId whole_room = engine.add_rule_set({.rules = {SameSpaceRule{}}}).value();

    void enter_room(SpaceId room, PlayerId player, IdentityId avatar) {
        engine.set_space(avatar, room).check();
        send(engine.evaluate_player(player));
    }
    // [/page]

    // [page]
    void shoot(IdentityId arrow, Vec3 from, SpaceId room, PlayerId archer) {
        engine.spawn(arrow, {.position = from, .owner = archer, .anchor = false, .space = room}).check();
    }
    void announce(const std::vector<IdentityId>& new_arrows) { send(engine.evaluate(new_arrows)); }
    // [/page]

    // [page]
    void die(PlayerId player, IdentityId avatar, const Viewpoint& camera) {
        engine.set_anchor(avatar, false).check();
        engine.set_viewpoint(player, ViewpointId{0}, camera).check();
    }
    void respawn(PlayerId player, IdentityId avatar) {
        engine.set_anchor(avatar, true).check();
        engine.remove_viewpoint(player, ViewpointId{0}).check();
    }
    // [/page]

    // [page]
    void watch(PlayerId spectator, PlayerId star, GroupId audience_of_star) {
        engine.share_vision(audience_of_star, true).check();
        engine.join_group(audience_of_star, star).check();
        engine.join_group(audience_of_star, spectator, {.lends = false}).check();
    }
    // [/page]

    // [page]
    void board(PlayerId player, IdentityId avatar, IdentityId vehicle) {
        const ParentOptions seat{.follows_parent = true, .survives_parent = true, .reveals_ancestors = true};
        engine.set_parent(avatar, vehicle, seat).check();
        engine.whitelist(vehicle, player, {.tree = true}).check();
    }
    void get_out(PlayerId player, IdentityId avatar, IdentityId vehicle) {
        engine.set_parent(avatar, std::nullopt).check();
        engine.unwhitelist(vehicle, player).check();
    }
    // [/page]

    // [page]
    void connection_lost(PlayerId player) { engine.set_paused(player, true).check(); }
    void connection_back(PlayerId player) {
        engine.set_budget(player, 100).check();
        engine.set_paused(player, false).check();
    }
    // [/page]

    // [page]
    std::vector<IdentityId> hand_over(PlayerId player) {
        send(engine.evaluate(std::vector<IdentityId>{}, player));  // The despawns that it has yet to hear of
        const VisibleRange view = engine.visible(player);
        std::vector<IdentityId> client_has(view.begin(), view.end());
        engine.remove_player(player, {.despawn_owned = true}).check();
        return client_has;
    }
    void take_over(PlayerId player, const std::vector<IdentityId>& client_has, const std::vector<IdentityId>& owned) {
        engine.add_player(player, {.seen = client_has}).check();
        for (const IdentityId id : owned) engine.set_owner(id, player).check();
    }
    // [/page]

    // [page]
    void use_line_of_sight() {
        const auto cast = [](const RaycastBatch& batch) {
            for (std::size_t i = 0; i < batch.ids.size(); ++i)
                batch.clear[i] = has_clear_view(batch.from, batch.eyes, batch.positions[i], batch.targets);
        };
        SightRule sight{.eyes = {{0, 1.6F, 0}}, .targets = {{0, 1, 0}, {0, 1.8F, 0}}, .raycast = {cast}};
        for (const float side : {-1.0F, 1.0F})
            sight.targets.insert(sight.targets.end(), {{side, 1.4F, 0}, {0, 1.4F, side}});
        const DistanceRule earshot{.distance = 8, .dead_zone = 1, .own_anchors = true, .scaled = false};

        RuleSet set = engine.rule_set(nearby).value();
        set.rules = {SameGroupRule{}, earshot, sight};
        set.linger = 2;
        engine.redefine_rule_set(nearby, set).check();
    }
    void look_ahead(PlayerId player, Vec3 expected_position, SpaceId room) {
        engine.set_viewpoint(player, ViewpointId{1}, {.position = expected_position, .space = room}).check();
    }
    // [/page]

    // [page]
    void use_tiers() {
        RuleSet set = engine.rule_set(nearby).value();
        set.tiers = {{.distance = 10, .dead_zone = 2}, {.distance = 25, .dead_zone = 2}};
        engine.redefine_rule_set(nearby, set).check();
    }
    void send_updates(PlayerId player, unsigned tick) {
        constexpr std::array ticks_between_updates{1U, 3U, 10U};
        for (unsigned tier = 0; tier < ticks_between_updates.size(); ++tier) {
            if (tick % ticks_between_updates[tier] != 0) continue;
            for (const IdentityId id : engine.visible(player, tier)) send_state(player, id);
        }
    }
    // [/page]

    // [page]
    void use_waking() {
        ReportOptions options = engine.report_options();
        options.waking = true;
        engine.set_report_options(options).check();
    }
    void wake_and_sleep(const Report& report) {
        for (const IdentityId id : report.woke()) start_thinking(id);
        for (const IdentityId id : report.slept()) stop_thinking(id);
    }
    // [/page]

    // [page]
    void use_scopes() {
        RuleSet set = engine.rule_set(nearby).value();
        set.rules.emplace_back(ConeRule{.distance = 300, .own_anchors = true, .half_angle = 5, .angle_dead_zone = 2});
        engine.redefine_rule_set(nearby, set).check();
    }
    void aim(IdentityId avatar, Vec3 direction) { engine.set_facing(avatar, direction).check(); }
    void lower_scope(IdentityId avatar) { engine.set_facing(avatar, std::nullopt).check(); }

    DistanceRule at_hand{.distance = 3, .dead_zone = 1, .own_anchors = true, .scaled = false};
    RuleSetId loot = engine.add_rule_set({.rules = {at_hand}}).value();
    // [/page]

    // [page]
    RuleSetId animals = engine.add_rule_set({.rules = {DistanceRule{.distance = 10}}}).value();

    void mount(IdentityId rider, const std::vector<IdentityId>& horse) {
        const ParentOptions saddle{.follows_parent = true, .survives_parent = true, .reveals_ancestors = true};
        engine.set_rule_set(rider, engine.describe(rider).value().effective_rule_set).check();
        engine.set_parent(rider, horse.front(), saddle).check();
        for (const IdentityId part : horse) engine.link(rider, part).check();
    }
    void dismount(IdentityId rider, const std::vector<IdentityId>& horse) {
        engine.set_parent(rider, std::nullopt).check();
        for (const IdentityId part : horse) engine.unlink(rider, part).check();
    }
    // [/page]

    // [page]
    RuleSetId crowd = engine.add_rule_set({.rules = {DistanceRule{}}, .cap = Cap{.count = 50, .dead_zone = 3}}).value();

    void enter_hub(IdentityId avatar) { engine.set_rule_set(avatar, crowd).check(); }
    void leave_hub(IdentityId avatar) { engine.set_rule_set(avatar, std::nullopt).check(); }
    void show_friend(IdentityId avatar, PlayerId player) { engine.whitelist(avatar, player, {.tree = true}).check(); }
    // [/page]

    // [page]
    void use_parents() {
        ReportOptions options = engine.report_options();
        options.objects = options.parents = true;
        engine.set_report_options(options).check();
    }
    void update_scene(SceneGraph& scene, const PlayerDelta& delta) const {
        for (const ParentChange& change : delta.reparented) scene.set_parent(change.object, std::nullopt);
        for (const IdentityId object : delta.vanished) scene.destroy(object);
        for (const IdentityId object : delta.appeared) scene.create(object, engine.describe(object).value().parent);
        for (const ParentChange& change : delta.reparented) {
            if (change.parent && scene.has(change.object)) scene.set_parent(change.object, change.parent);
        }
    }
    // [/page]

    // [page]
    void see_across_edges(PlayerId player, IdentityId avatar) {
        constexpr float width = 1'000;
        const auto across = [](float at) { return at < width / 2 ? at + width : at - width; };
        const IdentityInfo info = engine.describe(avatar).value();
        const auto [x, y, z] = info.position;
        const std::array images{Vec3{across(x), y, z}, Vec3{x, y, across(z)}, Vec3{across(x), y, across(z)}};
        for (std::size_t nth = 0; nth < images.size(); ++nth) {
            const Viewpoint image{.position = images[nth], .space = info.space, .lends = true, .facing = info.facing};
            engine.set_viewpoint(player, ViewpointId{1 + nth}, image).check();
        }
    }
    // [/page]

    // What the page calls the game's own

    /// Each client builds its world from the deltas alone.
    void send(const Report& report) {
        report.status().check();
        for (const PlayerDelta& delta : report) {
            std::set<IdentityId>& client = clients[delta.player];
            for (const IdentityId id : delta.exited) REQUIRE(client.erase(id) == 1);
            for (const IdentityId id : delta.entered) REQUIRE(client.insert(id).second);
            if (engine.report_options().parents) update_scene(scenes[delta.player], delta);
        }
        wake_and_sleep(report);
    }
    /// A wall without end stands across z.
    static bool has_clear_view(Vec3 from, std::span<const Vec3> /*eyes*/, Vec3 to, std::span<const Vec3> targets) {
        return std::ranges::any_of(targets,
                                   [&](Vec3 target) { return (from.z < wall_at_z) == (to.z + target.z < wall_at_z); });
    }
    void send_state(PlayerId player, IdentityId id) { updates.emplace(player, id); }
    void start_thinking(IdentityId id) { thinking.insert(id); }
    void stop_thinking(IdentityId id) { thinking.erase(id); }

    static constexpr float wall_at_z = 5;
    std::map<PlayerId, std::set<IdentityId>> clients;
    std::map<PlayerId, SceneGraph> scenes;
    std::multiset<std::pair<PlayerId, IdentityId>> updates;
    std::set<IdentityId> thinking;
};

}  // namespace purview::test::recipes
