#include "tests/fuzz/c_results.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <span>

#include "tests/fuzz/targets.hpp"

namespace purview::fuzz {
namespace {

std::span<const std::uint64_t> items_of(const purview_ids& ids) { return {ids.items, ids.count}; }

void expect_ok(purview_status status, std::string_view promise) {
    expect(status == PURVIEW_OK, promise, purview_message());
}

/// Has the identity 0, to hand back to the library what it gave out.
auto spare_engine() {
    purview_config config{};
    config.struct_size = sizeof config;
    config.threads = 1;
    purview_engine* engine = nullptr;
    expect_ok(purview_create(&config, &engine), "an engine can be made");
    expect_ok(purview_spawn(engine, 0, nullptr), "a new engine takes an identity");
    return std::unique_ptr<purview_engine, void (*)(purview_engine*)>{engine, purview_destroy};
}

void inspect_delta(const purview_delta& delta, const purview_engine* engine) {
    const auto sees = [&](purview_identity_id id) {
        bool answer = false;
        expect_ok(purview_sees(engine, delta.player, id, &answer), "a player's view can be read");
        return answer;
    };
    for (const purview_ids& ids : {delta.exited, delta.entered, delta.appeared, delta.vanished}) inspect(ids);
    expect(delta.despawned_count <= delta.exited.count, "the despawned are among the exited");
    expect(std::ranges::all_of(items_of(delta.entered), sees), "what entered is seen");
    for (const purview_identity_id id : items_of(delta.exited))
        expect(!sees(id) || std::ranges::count(items_of(delta.entered), id) == 1, "what exited is not seen");
    for (const purview_tier_change& change : std::span{delta.tiers, delta.tier_count})
        expect(sees(change.id) && change.tier <= PURVIEW_MAX_TIERS, "a tier is of what is seen");
}

void inspect_parents(const purview_parent_changes& list) {
    const std::span changes{list.items, list.count};
    expect(std::ranges::is_sorted(changes, {}, &purview_parent_change::object), "changes of parent ascend");
    for (const purview_parent_change& change : changes)
        expect(change.has_parent ? change.parent != change.object : change.parent == 0, "a parent is another, or 0");
}

}  // namespace

bool check_status(purview_status status) {
    if (status == PURVIEW_OK) return true;
    const std::string_view name = purview_status_name(status), message = purview_message();
    expect(status <= PURVIEW_LIMIT_EXCEEDED || status == PURVIEW_RULE_THREW, "the caller is to blame", message);
    expect(name != "unknown" && !message.empty(), "a refusal has a name and a message", name);
    return false;
}

void inspect(const purview_ids& ids) {
    expect(std::set(ids.items, ids.items + ids.count).size() == ids.count, "no id is listed twice");
}

void inspect(const purview_text& text) {
    expect(std::string_view{text.text}.size() <= PURVIEW_MAX_NAME_BYTES, "a name is within the limit");
}

void inspect(const purview_polygon& polygon) { expect_ok(purview_polygon_check(polygon), "a polygon is simple"); }

void inspect(const purview_reach_network& network) {
    expect_ok(purview_set_reach(spare_engine().get(), 0, 0, &network), "an engine takes a network");
}

void inspect(const purview_sensors& sensors) {
    inspect(*sensors.left);
    inspect(*sensors.right);
}

void inspect(const purview_explanation& explanation) {
    expect(std::string_view{explanation.sentence}.ends_with('.'), "a sentence is whole", explanation.sentence);
    expect(std::string_view{purview_reason_name(explanation.reason)} != "unknown", "a reason has a name");
    expect(explanation.range == nullptr || *explanation.range >= 0, "a range is a length");
    if (const purview_nearest_anchor* anchor = explanation.nearest_anchor)
        expect((anchor->identity == nullptr) != (anchor->viewpoint == nullptr), "an anchor is of one kind");
}

void inspect(const purview_identity_info& info) {
    inspect(info.groups);
    expect(info.parent == nullptr || *info.parent != info.object, "nothing is its own parent");
}

void inspect(const purview_player_info& info) {
    inspect(info.groups);
    inspect(info.viewpoint_ids);
    for (const purview_viewpoint* viewpoint : std::span{info.viewpoints, info.viewpoint_ids.count})
        expect(viewpoint->layer >= 0 && viewpoint->layer < PURVIEW_LAYERS, "a viewpoint is on a layer");
}

void inspect(const purview_group_info& info) {
    inspect(info.identities);
    expect(std::ranges::includes(items_of(info.players), items_of(info.watchers)), "watchers are players");
    expect(std::ranges::includes(items_of(info.identities), items_of(info.anchors)), "a team's anchors are members");
    if (info.camera != nullptr)
        expect_ok(purview_set_camera(spare_engine().get(), 0, info.camera), "an engine takes a camera");
}

void inspect(const purview_shape_info& info) {
    const auto engine = spare_engine();
    expect_ok(purview_set_volumes(engine.get(), 0, info.volumes, info.volume_count), "an engine takes volumes");
    expect_ok(purview_set_surface(engine.get(), 0, info.surface), "an engine takes a surface");
    for (const purview_reach_network* network : std::span{info.networks, info.network_ids.count}) inspect(*network);
}

void inspect(const purview_mesh& mesh) {
    expect_ok(purview_add_mesh(spare_engine().get(), 0, &mesh), "an engine takes a mesh");
}

void inspect(const purview_occluder& occluder) {
    expect(occluder.layer >= 0 && occluder.layer < PURVIEW_LAYERS && std::isfinite(occluder.rotation->w),
           "an occluder has a layer and a rotation");
}

void inspect(const purview_camera_frame& frame) {
    expect(frame.zoom >= 0 && frame.zoom <= 1 && frame.target_zoom >= 0 && frame.target_zoom <= 1,
           "zooms are from 0 to 1");
    expect(std::isfinite(frame.half_size.x) && std::isfinite(frame.half_size.y), "a frame has a size");
}

void inspect(const purview_rule_set& rule_set) {
    purview_rule_set_id id = PURVIEW_NO_RULE_SET;
    expect_ok(purview_add_rule_set(spare_engine().get(), &rule_set, &id), "an engine takes a rule set");
}

void inspect(const purview_config& config) {
    expect_ok(purview_configure(spare_engine().get(), &config), "an engine takes a config");
}

void inspect(const purview_report_options& options) {
    expect_ok(purview_set_report_options(spare_engine().get(), &options), "an engine takes report options");
}

void inspect(const purview_stats& stats) {
    expect(!std::string_view{stats.cpu_target}.empty(), "the CPU target has a name");
    for (const purview_index_stats* index : std::span{stats.indexes, stats.index_count}) {
        const std::string_view name = purview_broadphase_name(index->broadphase);
        expect(name == "grid" || name == "kdtree", "an index has a broadphase", name);
    }
}

void inspect(const purview_report& report, const purview_engine* engine) {
    inspect(report.woke);
    inspect(report.slept);
    for (const purview_delta& delta : std::span{report.deltas, report.delta_count}) inspect_delta(delta, engine);
    std::ranges::for_each(std::span{report.reparented, report.delta_count}, inspect_parents);
    for (const purview_updates& list : std::span{report.updates, report.delta_count})
        expect(std::ranges::is_sorted(std::span{list.items, list.count}, {}, &purview_update::id), "updates ascend");
    expect_ok(purview_validate(engine), "the engine is sound");
}

}  // namespace purview::fuzz
