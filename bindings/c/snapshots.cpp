// Snapshots, hand-offs and recordings.
#include "bindings/c/boundary.hpp"
#include "bindings/c/callbacks.hpp"

using namespace purview;
using namespace purview::c;

namespace {

purview_bytes pack_bytes(Parcel& parcel, const std::vector<std::byte>& bytes) {
    return {parcel.array(bytes, [](std::byte byte) { return std::to_integer<std::uint8_t>(byte); }), bytes.size()};
}

/// It points into the caller's arrays.
LoadOptions read_load_options(const purview_load_options* options) {
    const auto given = read_options(options);
    const auto rules = array_at(given.custom_rules, given.custom_rule_count, "custom_rules");
    const auto raycasts = array_at(given.raycasts, given.raycast_count, "raycasts");
    const auto find_rule = [rules](RuleSetId rule_set, unsigned nth) -> decltype(CustomRule::passes) {
        for (const purview_given_rule& rule : rules) {
            if (rule.rule_set == rule_set.value && rule.nth == nth && rule.passes != nullptr)
                return Callback{rule.passes, rule.context};
        }
        return {};
    };
    const auto find_raycast = [raycasts](RuleSetId rule_set, unsigned nth) -> Raycast {
        for (const purview_given_raycast& each : raycasts) {
            if (each.rule_set == rule_set.value && each.nth == nth && each.raycast != nullptr)
                return {RaycastCallback{each.raycast, each.context}, each.is_static != 0};
        }
        return {};
    };
    return {find_rule, find_raycast};
}

TraceOutput read_output(const purview_trace_output* output) {
    const auto given = read_struct(output, "output");
    TraceOutput made{given.path == nullptr ? "" : given.path};
    if (given.sink != nullptr)
        made.sink = [given](std::string_view text) { return given.sink(given.context, text.data(), text.size()); };
    return made;
}

}  // namespace

purview_status purview_save(const purview_engine* engine, purview_bytes** snapshot) {
    return guard_result(snapshot, [&] { return engine_of(engine).save(); }, pack_bytes);
}

purview_status purview_save_file(const purview_engine* engine, const char* path) {
    return guard([&] { return engine_of(engine).save_file(&required(path, "path")); });
}

purview_status purview_load(purview_engine* engine, const void* data, size_t size,
                            const purview_load_options* options) {
    return guard([&] { return engine_of(engine).load(bytes_at(data, size), read_load_options(options)); });
}

purview_status purview_load_file(purview_engine* engine, const char* path, const purview_load_options* options) {
    return guard([&] { return engine_of(engine).load_file(&required(path, "path"), read_load_options(options)); });
}

purview_status purview_export_tree(const purview_engine* engine, purview_identity_id object, purview_bytes** exported) {
    return guard_result(exported, [&] { return engine_of(engine).export_tree({object}); }, pack_bytes);
}

purview_status purview_import_tree(purview_engine* engine, const void* data, size_t size, purview_ids** spawned) {
    return guard_listing(engine, spawned, [&](std::vector<IdentityId>& ids) {
        Result<std::vector<IdentityId>> imported = engine_of(engine).import_tree(bytes_at(data, size));
        if (!imported.ok()) return imported.status();
        ids = std::move(imported).value();
        return Status{};
    });
}

purview_status purview_export_player(const purview_engine* engine, purview_player_id player, purview_bytes** exported) {
    return guard_result(exported, [&] { return engine_of(engine).export_player({player}); }, pack_bytes);
}

purview_status purview_import_player(purview_engine* engine, purview_player_id player, const void* data, size_t size) {
    return guard([&] { return engine_of(engine).import_player({player}, bytes_at(data, size)); });
}

purview_status purview_start_recording(purview_engine* engine, const purview_trace_output* output) {
    return guard([&] { return engine_of(engine).start_recording(read_output(output)); });
}

purview_status purview_stop_recording(purview_engine* engine) {
    return guard([&] { return required(engine, "engine").engine.stop_recording(); });
}

purview_status purview_set_ring(purview_engine* engine, uint32_t ticks) {
    return guard([&] { return engine_of(engine).set_ring(ticks); });
}

purview_status purview_write_ring(const purview_engine* engine, const purview_trace_output* output) {
    return guard([&] { return required(engine, "engine").engine.write_ring(read_output(output)); });
}
