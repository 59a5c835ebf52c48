// Prefabs, names, snapshots, recordings, and what a game lends the engine.
#include <filesystem>
#include <new>
#include <purview/exports.hpp>
#include <string>
#include <vector>

#include "every_call.hpp"

namespace every_call {
namespace {

void prefabs_and_names() {
    Engine engine = meadow();
    const PrefabNode sword{.on = 0,
                           .is_child = true,
                           .owned = false,
                           .rule_set = RuleSetId{1},
                           .anchor = false,
                           .range_scale = 2,
                           .groups = {pack},
                           .offset = Vec3{1, 0, 0},
                           .layer = 3,
                           .follows_parent = false,
                           .survives_parent = false,
                           .reveals_ancestors = false};
    const Prefab knight{.nodes = {sword}, .range_scale = 3, .groups = {}};
    const std::vector<IdentityId> ids{tail, flea};
    std::vector<IdentityId> removed;
    engine.spawn_prefab(knight, ids, {.owner = bob}).or_fail();
    EXPECT(engine.describe(flea).value().position == Vec3{1, 0, 0} && knight.nodes.size() <= limits::prefab_entries);
    engine.despawn(tail, removed).check();
    command::SpawnPrefab{.prefab = knight, .ids = ids, .options = {.owner = bob}}.call(engine).check();
    engine.remove_player(bob, {.despawn_owned = true}, removed).check();
    EXPECT(are(removed, {22, 21, 22, 21}));

    const RuleSetId nearby = engine.rule_sets().value().at(0);
    EXPECT(!engine.set_name(wolf, std::string(limits::name_bytes + 1, 'w')).ok());
    EXPECT(engine.set_name(ann, "a").ok() && engine.set_name(nearby, "b").ok());
    command::SetIdentityName{.id = wolf, .name = "wolf"}.call(engine).check();
    command::SetPlayerName{.player = ann, .name = "Ann"}.call(engine).check();
    command::SetRuleSetName{.id = nearby, .name = "near"}.call(engine).check();
    EXPECT(engine.name_of(wolf).value() + engine.name_of(ann).value() + engine.name_of(nearby).value() ==
           "wolfAnnnear");
}

void snapshots() {
    const CustomRule all{[](PlayerId, IdentityId, bool) { return true; }};
    const LoadOptions options{.custom_rules = [&](RuleSetId /*rule_set*/, unsigned /*nth*/) { return all.passes; }};
    Engine engine = meadow(all), other = Engine::create().value();
    EXPECT(engine.tick().size() == 2);
    engine.save_file("every_call.snapshot").check();
    other.load_file("every_call.snapshot", options).check();
    EXPECT(std::filesystem::remove("every_call.snapshot") && other.sees(bob, wolf));
    other.load(engine.save().value(), options).check();
    command::Load{.snapshot = engine.save().value(), .options = options}.call(other).check();

    const std::vector<std::byte> tree = engine.export_tree(wolf).value(), view = engine.export_player(bob).value();
    EXPECT(other.import_tree(tree).code() == StatusCode::duplicate_id && other.despawn(wolf).ok());
    EXPECT(are(command::ImportTree{.exported = tree}.call(other).value(), {20}));
    other.import_player(ann, view).check();
    command::ImportPlayer{.player = bob, .exported = view}.call(other).check();
    EXPECT(other.tick().empty());
}

void exports() {
    Engine engine = meadow();
    engine.blacklist(wolf, bob).check();
    const auto is_entry = [](const Command& command) { return std::holds_alternative<command::Blacklist>(command); };
    const std::vector<std::byte> tree = engine.export_tree(wolf).value(), view = engine.export_player(bob).value();
    const ExportedTree contents = read_exported_tree(tree).value();
    EXPECT(contents.commands.size() == 2 && is_entry(contents.commands[1]) && are(contents.new_identities, {20}));
    EXPECT(std::ranges::any_of(read_exported_player(view).value(), is_entry));
    EXPECT(std::ranges::none_of(read_exported_player(without_commands(view, is_entry).value()).value(), is_entry));
    EXPECT(engine.despawn(wolf).ok() && engine.import_tree(without_commands(tree, is_entry).value()).ok());
    EXPECT(engine.blacklist_of(wolf).value().empty());
    EXPECT(read_exported_tree(view).code() == StatusCode::invalid_argument && !read_exported_player(tree).ok());
    EXPECT(without_commands(engine.save().value(), is_entry).code() == StatusCode::invalid_argument);
}

void recordings() {
    Engine engine = meadow();
    std::string trace;
    const TraceOutput output{.path = "", .sink = [&](std::string_view text) { return !trace.append(text).empty(); }};
    engine.set_ring(10).check();
    engine.start_recording(output).check();
    EXPECT(engine.tick().size() == 1 && engine.stop_recording().ok());
    const std::string recorded = std::exchange(trace, "");
    EXPECT(engine.write_ring(output).ok() && trace == recorded);
}

void lending() {
    const Allocator allocator{
        .allocate = [](void*, std::size_t bytes,
                       std::size_t alignment) { return operator new(bytes, std::align_val_t{alignment}); },
        .deallocate = [](void*, void* block, std::size_t,
                         std::size_t alignment) { operator delete(block, std::align_val_t{alignment}); },
        .context = nullptr};
    const JobSystem jobs{.parallel_for = nullptr, .context = nullptr};
    std::vector<Phase> phases;
    const PhaseHooks hooks{
        .begin = [](void* all, Phase phase) { static_cast<std::vector<Phase>*>(all)->push_back(phase); },
        .end = nullptr,
        .context = &phases};
    Engine engine =
        Engine::create({.threads = 1, .memory_cap = 1, .allocator = allocator, .jobs = jobs, .hooks = hooks}).value();
    EXPECT(engine.config().allocator == allocator && engine.spawn(wolf).code() == StatusCode::over_memory_cap);
    EXPECT(engine.tick().empty() && phases == std::vector{Phase::relocate, Phase::resolve, Phase::publish});
    EXPECT(to_string(Phase::positions) == "positions" && to_string(Phase::evaluate) != to_string(Phase::snapshot));
}

void costs() {
    Engine engine = meadow();
    EXPECT(engine.evaluate(avatar).size() == 1 && engine.set_budget(ann, 0).ok() && engine.tick().empty());
    const Stats stats = engine.stats(StatsOptions{.costliest = 1});
    const EvaluationStats& evaluations = stats.evaluations;
    EXPECT(evaluations.calls == 1 && evaluations.entered == 1 && evaluations.exited == 0 &&
           evaluations.milliseconds >= 0);
    EXPECT(stats.backlog == 1 && stats.players_with_backlog == 1 && stats.longest_backlog == 1 &&
           stats.thread_shortage.empty());
    const PlayerCost& player = stats.costliest_players.at(0);
    const RuleSetCost& rule_set = stats.costliest_rule_sets.at(0);
    const Cost cost = player.cost;
    EXPECT(player.player == ann && cost.candidates == 2 && cost.events == 0);
    EXPECT(rule_set.rule_set == RuleSetId{1} && rule_set.cost.candidates == 2);
}

/// Lets Ann's avatar move, and nothing else happen.
struct Fence final : Gate {
    Fence() : Gate{} {}  // NOLINT(readability-redundant-member-init): so that the program names it
    Status admit(const Command& /*command*/) override { return Status{StatusCode::busy}; }
    Status admit_moves(std::span<const IdentityId> objects, StridedPositions /*positions*/) override {
        return objects.front() == avatar ? Status{} : Status{StatusCode::busy};
    }
};

void gates() {
    Engine engine = meadow();
    Fence fence;
    Gate& gate = fence;
    EXPECT(!gate.admit(command::Tick{}).ok() && gate.admit_moves({&avatar, 1}, {}).ok());
    EXPECT(engine.set_gate(&gate).ok() && engine.gate() == &gate);
    EXPECT(engine.despawn(avatar).code() == StatusCode::busy && engine.tick().status().code() == StatusCode::busy);
    EXPECT(engine.set_position(avatar, {}).ok() && engine.set_position({999}, {}).code() == StatusCode::busy);
    EXPECT(engine.set_gate(nullptr).ok() && engine.despawn(avatar).ok());
}

}  // namespace

void use_operations() {
    gates();
    prefabs_and_names();
    snapshots();
    exports();
    recordings();
    lending();
    costs();
}

}  // namespace every_call
