// The calls about the engine as a whole.
#include "bindings/c/boundary.hpp"

using namespace purview;
using namespace purview::c;

namespace {

PhaseHooks forward_to(Hooks& hooks) {
    if (hooks.begin == nullptr && hooks.end == nullptr) return {};
    return {.begin =
                [](void* context, Phase phase) {
                    const Hooks& own = *static_cast<Hooks*>(context);
                    if (own.begin != nullptr) own.begin(own.context, static_cast<purview_phase>(phase));
                },
            .end =
                [](void* context, Phase phase) {
                    const Hooks& own = *static_cast<Hooks*>(context);
                    if (own.end != nullptr) own.end(own.context, static_cast<purview_phase>(phase));
                },
            .context = &hooks};
}

/// Fills in `hooks`, which the result points to.
Config read_config(const purview_config& given, Hooks& hooks) {
    hooks = {given.begin_phase, given.end_phase, given.hooks_context};
    return {.threads = given.threads,
            .broadphase = read_enum(given.broadphase, Broadphase::kdtree, "broadphase"),
            .cell_size = given.cell_size,
            .record_to = given.record_to == nullptr ? "" : given.record_to,
            .memory_cap = given.memory_cap,
            .allocator = {given.allocate, given.deallocate, given.allocator_context},
            .jobs = {given.parallel_for, given.jobs_context},
            .hooks = forward_to(hooks)};
}

purview_config pack_config(Parcel& parcel, const Config& config) {
    const Hooks hooks = config.hooks.context == nullptr ? Hooks{} : *static_cast<const Hooks*>(config.hooks.context);
    return {.struct_size = sizeof(purview_config),
            .threads = config.threads,
            .broadphase = static_cast<purview_broadphase>(config.broadphase),
            .cell_size = config.cell_size,
            .record_to = config.record_to.empty() ? nullptr : parcel.text(config.record_to),
            .memory_cap = config.memory_cap,
            .allocate = config.allocator.allocate,
            .deallocate = config.allocator.deallocate,
            .allocator_context = config.allocator.context,
            .parallel_for = config.jobs.parallel_for,
            .jobs_context = config.jobs.context,
            .begin_phase = hooks.begin,
            .end_phase = hooks.end,
            .hooks_context = hooks.context};
}

purview_cost pack_player_cost(const PlayerCost& one) {
    return {one.player.value, one.cost.candidates, one.cost.events};
}
purview_cost pack_rule_set_cost(const RuleSetCost& one) {
    return {pack(one.rule_set), one.cost.candidates, one.cost.events};
}

purview_index_stats pack_index(const IndexStats& index) {
    return {.struct_size = sizeof(purview_index_stats),
            .rule_set = pack(index.rule_set),
            .broadphase = static_cast<purview_broadphase>(index.broadphase),
            .cell_size = index.cell_size,
            .range = index.range,
            .cells = index.cells};
}

purview_stats pack_stats(Parcel& parcel, const Stats& stats) {
    return {.struct_size = sizeof(purview_stats),
            .ticks = stats.ticks,
            .positions_milliseconds = stats.milliseconds.positions,
            .relocate_milliseconds = stats.milliseconds.relocate,
            .resolve_milliseconds = stats.milliseconds.resolve,
            .publish_milliseconds = stats.milliseconds.publish,
            .serial_milliseconds = stats.serial_milliseconds,
            .players_woken = stats.players_woken,
            .relocated = stats.relocated,
            .candidates = stats.candidates,
            .entered = stats.entered,
            .exited = stats.exited,
            .identities = stats.identities,
            .players = stats.players,
            .memory_bytes = stats.memory_bytes,
            .threads = stats.threads,
            .cpu_target = parcel.text(stats.cpu_target),
            .indexes = parcel.pointers(stats.indexes, pack_index),
            .index_count = stats.indexes.size(),
            .exceptions_begun = stats.exceptions_begun,
            .exceptions_ended = stats.exceptions_ended,
            .thread_shortage = parcel.text(stats.thread_shortage),
            .evaluations = stats.evaluations.calls,
            .evaluation_entered = stats.evaluations.entered,
            .evaluation_exited = stats.evaluations.exited,
            .evaluation_milliseconds = stats.evaluations.milliseconds,
            .backlog = stats.backlog,
            .players_with_backlog = stats.players_with_backlog,
            .longest_backlog = stats.longest_backlog,
            .costliest_players = parcel.array(stats.costliest_players, pack_player_cost),
            .costliest_player_count = stats.costliest_players.size(),
            .costliest_rule_sets = parcel.array(stats.costliest_rule_sets, pack_rule_set_cost),
            .costliest_rule_set_count = stats.costliest_rule_sets.size(),
            .updates = stats.updates,
            .sight_tests = stats.sight_tests};
}

}  // namespace

purview_status purview_create(const purview_config* config, purview_engine** engine) {
    prepare_for_messages();
    return guard([&] {
        required(engine, "the pointer for the engine") = nullptr;
        auto hooks = std::make_unique<Hooks>();
        Engine created = Engine::create(read_config(read_options(config, "config"), *hooks)).value();
        *engine = new purview_engine{std::move(hooks), std::move(created)};
        return Status{};
    });
}

void purview_destroy(purview_engine* engine) { delete engine; }

purview_status purview_configure(purview_engine* engine, const purview_config* config) {
    return guard([&] {
        auto hooks = std::make_unique<Hooks>();
        Status status = engine_of(engine).configure(read_config(read_struct(config, "config"), *hooks));
        if (status.ok()) engine->hooks = std::move(hooks);
        return status;
    });
}

purview_status purview_get_config(const purview_engine* engine, purview_config** config) {
    return guard_result(config, [&] { return Result{engine_of(engine).config()}; }, pack_config);
}

purview_status purview_set_report_options(purview_engine* engine, const purview_report_options* options) {
    return guard([&] {
        const auto given = read_options(options);
        return engine_of(engine).set_report_options(
            {.objects = given.objects, .waking = given.waking, .parents = given.parents != 0});
    });
}

purview_status purview_get_report_options(const purview_engine* engine, purview_report_options** options) {
    return guard_result(
        options, [&] { return Result{engine_of(engine).report_options()}; },
        [](Parcel& /*parcel*/, ReportOptions set) {
            return purview_report_options{sizeof(purview_report_options), set.objects, set.waking,
                                          static_cast<purview_flag>(set.parents)};
        });
}

purview_status purview_get_stats(const purview_engine* engine, purview_stats** stats) {
    return purview_get_stats_with(engine, nullptr, stats);
}

purview_status purview_get_stats_with(const purview_engine* engine, const purview_stats_options* options,
                                      purview_stats** stats) {
    return guard_result(
        stats, [&] { return Result{engine_of(engine).stats({read_options(options).costliest})}; }, pack_stats);
}

purview_status purview_recording_status(const purview_engine* engine) {
    return guard([&] { return engine_of(engine).recording_status(); });
}

purview_status purview_validate(const purview_engine* engine) {
    return guard([&] { return engine_of(engine).validate(); });
}
