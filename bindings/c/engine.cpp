// The calls about the engine as a whole.
#include "bindings/c/boundary.hpp"

using namespace purview;
using namespace purview::c;

namespace {

Config read_config(const purview_config& given) {
    return {.threads = given.threads,
            .broadphase = read_enum(given.broadphase, Broadphase::kdtree, "broadphase"),
            .cell_size = given.cell_size,
            .record_to = given.record_to == nullptr ? "" : given.record_to};
}

purview_config pack_config(Parcel& parcel, const Config& config) {
    return {.struct_size = sizeof(purview_config),
            .threads = config.threads,
            .broadphase = static_cast<purview_broadphase>(config.broadphase),
            .cell_size = config.cell_size,
            .record_to = config.record_to.empty() ? nullptr : parcel.text(config.record_to)};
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
            .exceptions_ended = stats.exceptions_ended};
}

}  // namespace

purview_status purview_create(const purview_config* config, purview_engine** engine) {
    return guard([&] {
        required(engine, "the pointer for the engine") = nullptr;
        *engine = new purview_engine{Engine::create(read_config(read_options(config, "config"))).value()};
        return Status{};
    });
}

void purview_destroy(purview_engine* engine) { delete engine; }

purview_status purview_configure(purview_engine* engine, const purview_config* config) {
    return guard([&] { return engine_of(engine).configure(read_config(read_struct(config, "config"))); });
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
    return guard_result(stats, [&] { return Result{engine_of(engine).stats()}; }, pack_stats);
}

purview_status purview_recording_status(const purview_engine* engine) {
    return guard([&] { return engine_of(engine).recording_status(); });
}

purview_status purview_validate(const purview_engine* engine) {
    return guard([&] { return engine_of(engine).validate(); });
}
