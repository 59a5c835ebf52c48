// The calls about the engine as a whole, its rule sets and its identities.
#include <array>

#include "core/refusals.hpp"
#include "engine/engine_state.hpp"
#include "parallel/positions.hpp"
#include "parallel/process.hpp"
#include "parallel/stopwatch.hpp"
#include "record/names.hpp"

namespace purview {

using detail::none;

std::string_view version() noexcept { return PURVIEW_VERSION; }

std::string_view to_string(Broadphase broadphase) noexcept {
    const auto index = static_cast<std::size_t>(broadphase);
    return index < record::broadphase_names.size() ? record::broadphase_names[index] : "unknown";
}

std::string_view to_string(Phase phase) noexcept {
    static constexpr std::array<std::string_view, 6> names{"positions", "relocate", "resolve",
                                                           "publish",   "evaluate", "snapshot"};
    const auto index = static_cast<std::size_t>(phase);
    return index < names.size() ? names[index] : "unknown";
}

Result<Engine> Engine::create(const Config& config) {
    detail::prepare_for_exceptions();
    try {
        if (Status status = detail::check_config(config); !status.ok()) return status;
        Engine engine{std::make_unique<State>(std::make_shared<detail::SystemMemory>(config.allocator))};
        State& state = *engine.state_;
        Status status = state.read<Status>([&] {
            state.apply(config);
            return config.record_to.empty() ? Status{} : state.start_recording({config.record_to}, false);
        });
        if (!status.ok()) return status;
        return engine;
    } catch (const std::bad_alloc&) {
        return Status{StatusCode::out_of_memory};
    }
}

Engine::Engine(std::unique_ptr<State> state) noexcept : state_{std::move(state)} {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::State::apply(const Config& wanted) {
    Config kept = wanted;
    kept.record_to = std::move(config.record_to);
    kept.allocator = runtime.pool.system()->allocator();
    config = std::move(kept);
    runtime.pool.system()->set_cap(config.memory_cap);
    runtime.workers.configure(config.threads, config.jobs);
    runtime.phases.hooks = config.hooks;
    index.partitions.configure(config.cell_size, config.broadphase);
}

Status Engine::configure(const Config& config) { return state_->configure(config); }

Status Engine::State::configure(const Config& wanted) {
    const auto entry = [&] { return command::Configure{wanted}; };
    std::size_t bytes = 0;
    // A replay has none of these, so a trace leaves out a call that they refuse. A new recording must come last.
    Status status = read_alone<Status>([&] {
        if (wanted.allocator != Allocator{} && wanted.allocator != config.allocator)
            return detail::invalid("an engine keeps the allocator that it was created with");
        if (Status refusal = admit([&] { return room_to_configure(wanted); }, entry, bytes); !refusal.ok())
            return refusal;
        const bool is_new = !wanted.record_to.empty() && wanted.record_to != config.record_to;
        return is_new && detail::check_config(wanted).ok() ? start_recording({wanted.record_to}, true) : Status{};
    });
    if (!status.ok()) return status;
    const auto call = [&] {
        if (Status refusal = detail::check_config(wanted); !refusal.ok()) return refusal;
        apply(wanted);
        return Status{};
    };
    return guard<Status>(true, [&] { return make_change<Status>(bytes, entry, call); });
}

Result<RuleSetId> Engine::add_rule_set(const RuleSet& rule_set) {
    const auto entry = [&] { return command::AddRuleSet{rule_set}; };
    return state_->grow<Result<RuleSetId>>(detail::room_for::rule_set, entry,
                                           [&] { return state_->world.add_rule_set(rule_set); });
}

Status Engine::redefine_rule_set(RuleSetId id, const RuleSet& rule_set) {
    const auto entry = [&] { return command::RedefineRuleSet{id, rule_set}; };
    return state_->grow<Status>([&] { return state_->room_to_redefine(id, rule_set); }, entry,
                                [&] { return state_->world.redefine_rule_set(id, rule_set); });
}

Status Engine::remove_rule_set(RuleSetId id) {
    const auto entry = [&] { return command::RemoveRuleSet{id}; };
    return state_->change<Status>(entry, [&] { return state_->world.remove_rule_set(id); });
}

Status Engine::set_default_rule_set(std::optional<RuleSetId> id) {
    const auto entry = [&] { return command::SetDefaultRuleSet{id}; };
    return state_->grow<Status>([&] { return state_->room_for_default(id); }, entry,
                                [&] { return state_->world.set_default_rule_set(id); });
}

Status Engine::spawn(IdentityId id, const SpawnOptions& options) {
    const auto entry = [&] { return command::Spawn{id, options}; };
    return state_->grow<Status>(detail::room_for::spawn(options) + state_->room_for_observers(1), entry,
                                [&] { return state_->world.spawn(id, options); });
}

Status Engine::spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options) {
    const auto entry = [&] { return command::SpawnComponent{id, object, options}; };
    return state_->grow<Status>(detail::room_for::spawn(options) + state_->room_for_observers(1), entry,
                                [&] { return state_->world.spawn_component(id, object, options); });
}

Status Engine::despawn(IdentityId id) {
    const auto entry = [&] { return command::Despawn{id}; };
    return state_->change<Status>(entry, [&] { return state_->world.despawn(id); });
}

Status Engine::despawn(IdentityId id, std::vector<IdentityId>& removed) {
    const std::size_t first = state_->world.despawned().size();
    Status status = despawn(id);
    return status.ok() ? state_->list_despawned(first, removed) : std::move(status);
}

Status Engine::State::list_despawned(std::size_t first, std::vector<IdentityId>& ids) {
    Status status = read<Status>([&] {
        for (const detail::Slot slot : world.despawned().subspan(first)) ids.push_back(world.identity_ids()[slot]);
        return Status{};
    });
    // The caller would take it that nothing has changed.
    if (!status.ok()) failure = status.code();
    return status;
}

inline bool Engine::State::try_to_log(detail::Slot slot, Vec3 position) {
    if (recorder || gate != nullptr || !detail::has_legal_bits(position)) [[unlikely]]
        return false;
    const detail::Route route = world.routes()[slot];
    return route.is_direct() && index.moves.try_to_log(position, route.place());
}

// Servers call this for each object on each tick. The common case makes no call, and does no arithmetic.
Status Engine::set_position(IdentityId object, Vec3 position) {
    State& state = *state_;
    if (!state.has_failed() && !state.rulebook.calls_game()) [[likely]] {
        const detail::Slot slot = state.world.identity_ids().shortcut()(object);
        if (slot != none && state.try_to_log(slot, position)) [[likely]]
            return {};
    }
    return state.move(object, position);
}

Status Engine::set_gate(Gate* gate) {
    if (state_->is_busy()) return state_->read_alone<Status>([] { return Status{}; });
    state_->gate = gate;
    return {};
}

Gate* Engine::gate() const noexcept { return state_->gate; }

Status Engine::State::admit_moves(std::span<const IdentityId> objects, StridedPositions positions) {
    // The call itself refuses the rest.
    if (gate == nullptr || is_busy() || positions.first == nullptr || positions.stride < sizeof(Vec3)) return {};
    return guard<Status>(true, [&] { return gate->admit_moves(objects, positions); });
}

[[gnu::noinline]] Status Engine::State::move(IdentityId object, Vec3 position) {
    const detail::Slot slot = has_failed() || is_busy() ? none : world.identity_ids().find(object);
    return slot != none && try_to_log(slot, position) ? Status{} : move_under_guard(object, position);
}

[[gnu::noinline]] Status Engine::State::move_under_guard(IdentityId object, Vec3 position) {
    if (Status refusal = admit_moves({&object, 1}, {&position}); !refusal.ok()) return refusal;
    const auto entry = [&] { return command::SetPosition{object, position}; };
    return change<Status>(entry, [&] {
        const detail::Slot slot = world.identity_ids().find(object);
        if (slot == none) return detail::unknown(object);
        if (!detail::has_legal_bits(position)) return detail::check_position(object, position);
        index.moves.move(slot, position);
        return Status{};
    });
}

BatchStatus Engine::set_positions(std::span<const IdentityId> objects, std::span<const Vec3> positions) {
    if (objects.size() == positions.size()) return set_positions(objects, StridedPositions{.first = positions.data()});
    const auto entry = [&] {
        return command::SetPositions{{objects.begin(), objects.end()}, {positions.begin(), positions.end()}};
    };
    return state_->change<BatchStatus>(
        entry, [&] { return detail::uneven_batch(objects.size(), positions.size(), "positions"); });
}

BatchStatus Engine::set_positions(std::span<const IdentityId> objects, StridedPositions positions) {
    if (Status refusal = state_->admit_moves(objects, positions); !refusal.ok()) return refusal;
    const auto entry = [&] { return record::copy_batch(objects, positions); };
    if (!state_->is_busy()) {
        state_->prefetch_if_small();
        state_->runtime.workers.begin_call();
    }
    return state_->change<BatchStatus>(entry, [&] {
        const detail::Phases phase{state_->config.hooks, Phase::positions};
        detail::Stopwatch stopwatch;
        BatchStatus status = detail::write_positions(state_->runtime, state_->world, state_->index, objects, positions);
        state_->ticker.add_position_time(stopwatch.lap());
        return status;
    });
}

Status Engine::set_layer(IdentityId object, int layer) {
    const auto entry = [&] { return command::SetLayer{object, layer}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_layer(object, layer); });
}

Status Engine::set_parent(IdentityId object, std::optional<IdentityId> parent, const ParentOptions& options) {
    const auto entry = [&] { return command::SetParent{object, parent, options}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_parent(object, parent, options); });
}

Status Engine::set_owner(IdentityId id, std::optional<PlayerId> owner) {
    const auto entry = [&] { return command::SetOwner{id, owner}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_owner(id, owner); });
}

Status Engine::set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set) {
    const auto entry = [&] { return command::SetRuleSet{id, rule_set}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_rule_set(id, rule_set); });
}

Status Engine::set_anchor(IdentityId id, bool anchor) {
    const auto entry = [&] { return command::SetAnchor{id, anchor}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_anchor(id, anchor); });
}

Status Engine::set_space(IdentityId object, SpaceId space) {
    const auto entry = [&] { return command::SetSpace{object, space}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_space(object, space); });
}

Status Engine::set_range_scale(IdentityId id, float scale) {
    const auto entry = [&] { return command::SetIdentityRangeScale{id, scale}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_range_scale(id, scale); });
}

Result<bool> Engine::link(IdentityId id, IdentityId needs) {
    const auto entry = [&] { return command::Link{id, needs}; };
    return state_->grow<Result<bool>>(detail::room_for::entry, entry,
                                      [&] { return state_->world.set_link(id, needs, true); });
}

Result<bool> Engine::unlink(IdentityId id, IdentityId needs) {
    const auto entry = [&] { return command::Unlink{id, needs}; };
    return state_->change<Result<bool>>(entry, [&] { return state_->world.set_link(id, needs, false); });
}

Result<bool> Engine::whitelist(IdentityId id, PlayerId player, const WhitelistOptions& options) {
    const auto entry = [&] { return command::Whitelist{id, player, options}; };
    return state_->grow<Result<bool>>(detail::room_for::entry, entry,
                                      [&] { return state_->world.whitelist(id, player, options); });
}

Result<bool> Engine::unwhitelist(IdentityId id, PlayerId player, const ListOptions& options) {
    const auto entry = [&] { return command::Unwhitelist{id, player, options}; };
    return state_->change<Result<bool>>(entry, [&] { return state_->world.unwhitelist(id, player, options); });
}

Result<bool> Engine::blacklist(IdentityId id, PlayerId player, const ListOptions& options) {
    const auto entry = [&] { return command::Blacklist{id, player, options}; };
    return state_->change<Result<bool>>(entry, [&] { return state_->world.blacklist(id, player, options); });
}

Result<bool> Engine::unblacklist(IdentityId id, PlayerId player, const ListOptions& options) {
    const auto entry = [&] { return command::Unblacklist{id, player, options}; };
    return state_->change<Result<bool>>(entry, [&] { return state_->world.unblacklist(id, player, options); });
}

Status Engine::set_report_options(const ReportOptions& options) {
    const auto entry = [&] { return command::SetReportOptions{options}; };
    return state_->change<Status>(entry, [&] {
        if (state_->players.report_options.parents != options.parents) state_->editor.turn_parents(options.parents);
        state_->players.report_options = options;
        state_->players.waking.turn(options.waking, state_->players.views, state_->index.pages);
        return Status{};
    });
}

Report Engine::tick() {
    const auto entry = [] { return command::Tick{}; };
    if (state_->is_busy()) return state_->change<Report>(entry, [] { return Report{}; });
    State& state = *state_;
    const std::size_t removals = state.world.despawned().size() + state.world.departed().size();
    if (state.index.moves.logged().size() > 0) state.prefetch_if_small();
    state.runtime.workers.begin_call();
    bool has_run = false;
    auto report = state.change<Report>(entry, [&] {
        has_run = true;
        state.runtime.phases.enter(Phase::relocate);
        Report made = state.ticker.tick();
        state.last_deltas = {made.begin(), made.end()};
        return made;
    });
    state.runtime.phases.leave();
    if (!has_run || state.has_failed()) return report;
    state.predecessor.reset();
    if (state.recorder) {
        state.recorder->end_tick([&] {
            state.answers.begin_trace();
            return state.save();
        });
    }
    state.promised_bytes = 0;
    if (state.config.memory_cap != 0) state.review_room();
    State::compact(state_, removals);
    return report;
}

template <class Call>
Report Engine::State::evaluation(const Call& call) {
    const detail::Phases phase{config.hooks, Phase::evaluate};
    rulebook.sightlines().begin_moment();
    detail::Stopwatch stopwatch;
    Report report = call();
    evaluations.milliseconds += stopwatch.lap();
    ++evaluations.calls;
    for (const PlayerDelta& delta : report) {
        evaluations.entered += delta.entered.size();
        evaluations.exited += delta.exited.size();
    }
    return report;
}

Report Engine::evaluate(IdentityId id, std::optional<PlayerId> player) { return evaluate({&id, 1}, player); }

Report Engine::evaluate(std::span<const IdentityId> ids, std::optional<PlayerId> player) {
    const auto entry = [&] { return command::Evaluate{{ids.begin(), ids.end()}, player}; };
    return state_->change<Report>(entry, [&]() -> Report {
        const detail::World& world = state_->world;
        detail::Vector<detail::Slot> slots{&state_->runtime.pool};
        for (const IdentityId id : ids) {
            if (slots.emplace_back(world.identity_ids().find(id)) == none) return detail::unknown(id);
        }
        if (Status status = world.check(player); !status.ok()) return status;
        const detail::PlayerSlot only = player ? world.player_ids().find(*player) : none;
        return state_->evaluation([&] { return state_->evaluator.evaluate(slots, only); });
    });
}

Report Engine::evaluate_player(PlayerId player) {
    const auto entry = [&] { return command::EvaluatePlayer{player}; };
    return state_->change<Report>(entry, [&]() -> Report {
        const detail::PlayerSlot slot = state_->world.player_ids().find(player);
        if (slot == none) return detail::unknown(player);
        return state_->evaluation([&] { return state_->evaluator.evaluate_player(slot); });
    });
}

}  // namespace purview
