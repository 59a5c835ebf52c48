// The calls that change the world, and those that read it back.
#include <filesystem>
#include <optional>
#include <purview/eigen.hpp>
#include <utility>
#include <vector>

#include "every_call.hpp"

namespace every_call {
namespace {

void settings() {
    const Config config{.threads = 2, .broadphase = Broadphase::grid, .cell_size = 8, .record_to = "every_call.jsonl"};
    {
        Engine first = Engine::create(config).value();
        Engine engine{std::move(first)};
        EXPECT(engine.config().threads == 2 && engine.config().record_to == config.record_to);
        engine.configure({.threads = 1, .broadphase = Broadphase::kdtree, .cell_size = 16}).check();
        EXPECT(engine.config().broadphase == Broadphase::kdtree && engine.config().cell_size == 16);
        engine.set_report_options({.objects = true, .waking = false}).check();
        EXPECT(engine.report_options() == ReportOptions{true, false});
        EXPECT(engine.tick().empty() && engine.recording_status().ok());

        engine = meadow();
        EXPECT(engine.contains(ann) && engine.validate().ok());
    }
    EXPECT(std::filesystem::file_size(config.record_to) > 0 && std::filesystem::remove(config.record_to));
}

void rule_sets() {
    Engine engine = Engine::create().value();
    const RuleSetId id = engine.add_rule_set({.rules = {AlwaysRule{}}}).value();
    EXPECT(!engine.default_rule_set());
    engine.set_default_rule_set(id).check();
    EXPECT(engine.default_rule_set() == id);

    const Tier close{.distance = 10, .dead_zone = 2};
    engine.redefine_rule_set(id, {.rules = {}, .children_inherit = false, .linger = 3, .tiers = {close}}).check();
    const RuleSet read = engine.rule_set(id).value();
    EXPECT(read.rules.empty() && !read.children_inherit && read.linger == 3 && read.tiers.at(0).dead_zone == 2);
    EXPECT(engine.rule_set({}).code() == StatusCode::unknown_rule_set);
}

void players() {
    Engine engine = meadow();
    const Viewpoint tower{.position = {1, 2, 3}, .layer = 4, .space = {5}, .lends = true};
    engine.set_paused(ann, true).check();
    engine.set_budget(ann, 7).check();
    engine.set_range_scale(ann, 2).check();
    engine.set_viewpoint(ann, {9}, tower).check();
    engine.join_group(pack, ann).check();
    const PlayerInfo info = engine.describe(ann).value();
    EXPECT(info.paused && info.range_scale == 2 && info.budget == 7U && are(info.groups, {5}));
    EXPECT(info.viewpoints.at(0).first == ViewpointId{9} && info.viewpoints.at(0).second == tower);
    EXPECT(engine.remove_viewpoint(ann, {9}).value() && !engine.remove_viewpoint(ann, {9}).value());

    engine.add_player({3}, AddPlayerOptions{.paused = false, .seen = {wolf}}).check();
    EXPECT(engine.sees({3}, wolf) && are(engine.players().value(), {1, 2, 3}));
    EXPECT(engine.add_player(ann).code() == StatusCode::duplicate_id);
    EXPECT(are(engine.owned_by(ann).value(), {10}));
    EXPECT(engine.blacklist(wolf, ann).value() && engine.blacklist(wolf, bob).value());
    engine.remove_player(ann, RemovePlayerOptions{.despawn_owned = true}).check();
    engine.remove_player(bob, RemovePlayerOptions{.forget = true}).check();
    EXPECT(!engine.contains(ann) && !engine.contains(avatar) && are(engine.blacklist_of(wolf).value(), {1}));
}

void groups() {
    Engine engine = meadow();
    EXPECT(engine.join_group(pack, ann).value() && engine.join_group(pack, bob, JoinOptions{.lends = false}).value());
    EXPECT(engine.join_group(pack, wolf).value() && !engine.join_group(pack, wolf).value());
    engine.share_vision(pack, true).check();
    const GroupInfo info = engine.describe(pack).value();
    EXPECT(info.shares_vision && are(info.players, {1, 2}) && are(info.watchers, {2}) && are(info.identities, {20}));
    EXPECT(!info.camera && are(engine.describe(wolf).value().groups, {5}));
    EXPECT(engine.leave_group(pack, bob).value() && !engine.leave_group(pack, bob).value());
    EXPECT(engine.leave_group(pack, wolf).value() && engine.describe(pack).value().identities.empty());
}

void objects() {
    Engine engine = meadow();
    const RuleSetId hidden = engine.add_rule_set({}).value();
    const SpawnOptions options{.position = {1, 2, 3},
                               .layer = 4,
                               .parent = wolf,
                               .owner = bob,
                               .rule_set = hidden,
                               .anchor = false,
                               .whitelist = {ann},
                               .blacklist = {bob},
                               .space = {6},
                               .follows_parent = false,
                               .survives_parent = true,
                               .reveals_ancestors = true};
    engine.spawn(flea, options).check();
    const IdentityInfo info = engine.describe(flea).value();
    EXPECT(info.object == flea && info.position == Vec3{1, 2, 3} && info.layer == 4 && info.space == SpaceId{6});
    EXPECT(info.parent == wolf && info.owner == bob && info.rule_set == hidden && info.effective_rule_set == hidden);
    EXPECT(!info.anchor && info.parent_options == ParentOptions{false, true, true} && info.range_scale == 1);
    EXPECT(are(engine.whitelist_of(flea).value(), {1}) && are(engine.blacklist_of(flea).value(), {2}));

    const ComponentOptions part{
        .owner = ann, .rule_set = hidden, .anchor = false, .whitelist = {bob}, .blacklist = {ann}};
    engine.spawn_component(tail, wolf, part).check();
    const IdentityInfo component = engine.describe(tail).value();
    EXPECT(component.object == wolf && component.owner == ann && component.rule_set == hidden && !component.anchor);
    EXPECT(are(engine.whitelist_of(tail).value(), {2}) && are(engine.blacklist_of(tail).value(), {1}));
    EXPECT(are(engine.components_of(tail).value(), {20, 21}) && are(engine.children_of(wolf).value(), {22}));

    EXPECT(engine.set_parent(wolf, flea).code() == StatusCode::hierarchy_cycle);
    engine.set_parent(flea, wolf, {.follows_parent = true, .survives_parent = true, .reveals_ancestors = false})
        .check();
    engine.despawn(wolf).check();
    EXPECT(are(engine.identities().value(), {10, 22}) && engine.describe(flea).value().position == Vec3{20, 0, 0});
}

void setters() {
    Engine engine = meadow();
    const RuleSetId hidden = engine.add_rule_set({}).value();
    engine.set_position(wolf, {7, 8, 9}).check();
    engine.set_layer(wolf, 3).check();
    engine.set_space(wolf, {4}).check();
    engine.set_owner(wolf, bob).check();
    engine.set_rule_set(wolf, hidden).check();
    engine.set_anchor(wolf, false).check();
    engine.set_range_scale(wolf, 2).check();
    const IdentityInfo info = engine.describe(wolf).value();
    EXPECT(info.position == Vec3{7, 8, 9} && info.layer == 3 && info.space == SpaceId{4} && info.owner == bob);
    EXPECT(info.rule_set == hidden && !info.anchor && info.range_scale == 2);
}

void batches() {
    Engine engine = meadow();
    const std::vector<IdentityId> ids{avatar, wolf};
    const auto wolf_is_at = [&](Vec3 position) { return engine.describe(wolf).value().position == position; };

    const BatchStatus partly = engine.set_positions(std::vector{flea, wolf}, std::vector<Vec3>{{}, {1, 1, 1}});
    EXPECT(partly.bad_entries()[0] == BadEntry{0, StatusCode::unknown_identity} && wolf_is_at({1, 1, 1}));

    struct Entity {
        int health;
        Vec3 position;
    };
    const std::vector<Entity> entities{{100, {}}, {50, {2, 2, 2}}};
    engine.set_positions(ids, StridedPositions{.first = &entities[0].position, .stride = sizeof(Entity)}).check();
    EXPECT(wolf_is_at({2, 2, 2}));

    const std::vector<Eigen::Vector3f> points{to_eigen({}), to_eigen({3, 4, 5})};
    engine.set_positions(ids, positions_of(points)).check();
    EXPECT(wolf_is_at({3, 4, 5}));
    Eigen::Matrix3Xf columns{3, 2};
    columns << 0, 6, 0, 7, 0, 8;
    engine.set_positions(ids, positions_of(columns)).check();
    EXPECT(wolf_is_at(from_eigen(Eigen::Vector3d{6, 7, 8})));
}

void lists() {
    Engine engine = meadow();
    engine.spawn(flea, {.parent = wolf}).check();
    EXPECT(engine.blacklist(wolf, ann, ListOptions{.tree = true}).value());
    EXPECT(are(engine.blacklist_of(wolf).value(), {1}) && engine.blacklist_of(flea).value().empty());
    EXPECT(engine.unblacklist(wolf, ann).value() && !engine.unblacklist(wolf, ann).value());
    EXPECT(engine.whitelist(wolf, bob, WhitelistOptions{.tree = true, .ticks = 1}).value());
    EXPECT(!engine.unwhitelist(flea, bob).value() && are(engine.whitelist_of(wolf).value(), {2}));
    engine.tick().status().check();
    EXPECT(engine.sees(bob, flea) && engine.whitelist_of(wolf).value().empty());
}

}  // namespace

void use_world() {
    settings();
    rule_sets();
    players();
    groups();
    objects();
    setters();
    batches();
    lists();
}

}  // namespace every_call
