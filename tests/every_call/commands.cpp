// Each command, by the names of its fields.
#include <variant>
#include <vector>

#include "every_call.hpp"

namespace every_call {
namespace {

using namespace command;

void engine_commands() {
    Engine engine = meadow();
    Configure{.config = {.threads = 1, .cell_size = 8}}.call(engine).check();
    SetReportOptions{.options = {.waking = true}}.call(engine).check();
    EXPECT(engine.config().cell_size == 8.0F && engine.report_options().waking);
    const RuleSetId added = AddRuleSet{.rule_set = {.rules = {NeverRule{}}}}.call(engine).value();
    RedefineRuleSet{.id = added, .rule_set = {.linger = 3}}.call(engine).check();
    SetDefaultRuleSet{.id = added}.call(engine).check();
    EXPECT(added.value == 2 && engine.default_rule_set() == added && engine.rule_set(added).value().linger == 3);
}

void player_commands() {
    Engine engine = meadow();
    RemovePlayer{.player = bob, .options = {.forget = true}}.call(engine).check();
    AddPlayer{.player = bob, .options = {.paused = true}}.call(engine).check();
    EXPECT(engine.describe(bob).value().paused);
    SetPaused{.player = bob, .paused = false}.call(engine).check();
    SetBudget{.player = bob, .enters_per_tick = 4}.call(engine).check();
    SetPlayerRangeScale{.player = bob, .scale = 2}.call(engine).check();
    SetViewpoint{.player = bob, .id = {1}, .viewpoint = {.layer = 3}}.call(engine).check();
    const PlayerInfo info = engine.describe(bob).value();
    EXPECT(!info.paused && info.budget == 4U && info.range_scale == 2 && info.viewpoints.at(0).second.layer == 3);
    EXPECT(RemoveViewpoint{.player = bob, .id = {1}}.call(engine).value());

    EXPECT(PlayerJoinGroup{.group = pack, .player = ann, .options = {.lends = true}}.call(engine).value());
    EXPECT(IdentityJoinGroup{.group = pack, .id = wolf}.call(engine).value());
    ShareVision{.group = pack, .shared = true}.call(engine).check();
    SetCamera{.group = pack, .camera = Camera{.viewport = {16, 9}}}.call(engine).check();
    EXPECT(engine.describe(pack).value().shares_vision && GetCamera{.group = pack}.call(engine).value().anchors == 1);
    EXPECT(PlayerLeaveGroup{.group = pack, .player = ann}.call(engine).value());
    EXPECT(IdentityLeaveGroup{.group = pack, .id = wolf}.call(engine).value());
}

void object_commands() {
    Engine engine = meadow();
    Spawn{.id = flea, .options = {.layer = 1}}.call(engine).check();
    SpawnComponent{.id = tail, .object = flea, .options = {.owner = bob}}.call(engine).check();
    SetPosition{.object = flea, .position = {1, 2, 3}}.call(engine).check();
    SetPositions{.objects = {wolf}, .positions = {{4, 5, 6}}}.call(engine).check();
    EXPECT(engine.describe(wolf).value().position == Vec3{4, 5, 6});
    SetLayer{.object = flea, .layer = 2}.call(engine).check();
    SetSpace{.object = flea, .space = {7}}.call(engine).check();
    SetParent{.object = flea, .parent = wolf, .options = {.survives_parent = true}}.call(engine).check();
    SetOwner{.id = flea, .owner = ann}.call(engine).check();
    SetRuleSet{.id = flea, .rule_set = RuleSetId{1}}.call(engine).check();
    SetAnchor{.id = flea, .anchor = false}.call(engine).check();
    SetIdentityRangeScale{.id = flea, .scale = 3}.call(engine).check();
    const IdentityInfo info = engine.describe(flea).value();
    EXPECT(info.position == Vec3{1, 2, 3} && info.layer == 2 && info.space.value == 7 && info.parent == wolf);
    EXPECT(info.owner == ann && info.rule_set == RuleSetId{1} && !info.anchor && info.range_scale == 3);
    Despawn{.id = flea}.call(engine).check();
    EXPECT(!engine.contains(tail));

    EXPECT(Whitelist{.id = wolf, .player = bob, .options = {.ticks = 2}}.call(engine).value());
    EXPECT(Blacklist{.id = wolf, .player = ann, .options = {.tree = true}}.call(engine).value());
    EXPECT(Unwhitelist{.id = wolf, .player = bob, .options = {}}.call(engine).value());
    EXPECT(Unblacklist{.id = wolf, .player = ann, .options = {}}.call(engine).value());
}

void shapes_and_questions() {
    Engine engine = meadow();
    SetVolumes{.object = wolf, .volumes = {SphereVolume{.radius = 2}}}.call(engine).check();
    SetSurface{.object = wolf, .surface = Surface{{-15, 0}, {0, 1}}}.call(engine).check();
    SetReach{.object = avatar, .id = {1}, .network = {.levels = {{{0, -5}, {10, 0}, {0, 5}}}}}.call(engine).check();
    EXPECT(engine.shapes_of(wolf).value().volumes.size() == 1);
    EXPECT(are(Reach{.object = avatar, .network = {1}, .level = 0}.call(engine).value(), {20}));
    EXPECT(are(WithinSphere{.center = {19, 0, 0}, .radius = 2, .scope = {}}.call(engine).value(), {20}));
    EXPECT(are(WithinBox{.min = {-1, -1, -1}, .max = {1, 1, 1}, .scope = {}}.call(engine).value(), {10}));
    EXPECT(are(Nearest{.point = {15, 0, 0}, .count = 1, .scope = {}}.call(engine).value(), {20}));
    EXPECT(Explain{.player = ann, .id = wolf}.call(engine).value().sees);

    EXPECT(Evaluate{.ids = {wolf}, .player = bob}.call(engine).empty());
    EXPECT(EvaluatePlayer{.player = ann}.call(engine).size() == 1);
    EXPECT(Tick{}.call(engine).empty());
}

void sight_commands() {
    Engine engine = meadow();
    SetFacing{.object = avatar, .facing = Vec3{1, 0, 0}}.call(engine).check();
    SetFacings{.objects = {wolf}, .facings = {{0, 0, 2}}}.call(engine).check();
    EXPECT(engine.describe(avatar).value().facing == Vec3{1, 0, 0});
    EXPECT(engine.describe(wolf).value().facing == Vec3{0, 0, 2});
    EXPECT(Link{.id = avatar, .needs = wolf}.call(engine).value());
    EXPECT(Unlink{.id = avatar, .needs = wolf}.call(engine).value());
    EXPECT(IdentityJoinGroup{.group = pack, .id = wolf, .options = {.gives_sight = true}}.call(engine).value());
    EXPECT(are(engine.describe(pack).value().anchors, {20}));
    const RuleSetId spare = engine.add_rule_set({}).value();
    RemoveRuleSet{.id = spare}.call(engine).check();
    EXPECT(!engine.rule_set(spare).ok());
}

void results() {
    Engine engine = meadow();
    const std::vector<Command> queue{AddPlayer{ann}, SetPositions{.objects = {flea}, .positions = {{}}}, Tick{}};
    const CommandResult twice = engine.apply(queue[0]);
    EXPECT(twice.status.code() == StatusCode::duplicate_id && std::holds_alternative<std::monostate>(twice.value));
    const CommandResult batch = engine.apply(queue[1]);
    EXPECT(!batch.status.ok() && std::get<std::vector<BadEntry>>(batch.value).size() == 1);
    EXPECT(std::get<Report>(engine.apply(queue[2]).value).size() == 1);
    EXPECT(std::get<bool>(engine.apply(Whitelist{wolf, bob}).value));
}

}  // namespace

void use_commands() {
    engine_commands();
    player_commands();
    object_commands();
    shapes_and_questions();
    sight_commands();
    results();
}

}  // namespace every_call
