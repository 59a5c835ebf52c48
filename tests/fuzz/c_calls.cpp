// The input picks calls of the C interface, and their arguments. To add a call, name it in `c_calls`.
#include <algorithm>
#include <array>
#include <memory>
#include <tuple>

#include "tests/fuzz/c_arguments.hpp"
#include "tests/fuzz/c_results.hpp"
#include "tests/fuzz/targets.hpp"

namespace purview::fuzz {
namespace {

struct Caller {
    Bytes& bytes;
    purview_engine* engine;
    CArguments arguments{bytes, engine};

    /// Makes the call, and takes what it gives through its last parameter.
    template <class... Parameters>
    void make(purview_status (*function)(Parameters...), std::tuple<Parameters...> given) const {
        take(check_status(std::apply(function, given)), std::get<sizeof...(Parameters) - 1>(given));
    }

    template <class... Parameters>
    void make(purview_status (*function)(Parameters...)) {
        make(function, std::tuple<Parameters...>{arguments.make<Parameters>()...});
    }

    static void take(bool /*worked*/, const auto& /*no_result*/) {}

    template <class Result>
    static void take(bool worked, Result** result) {
        if (result == nullptr) return;
        expect(worked == (*result != nullptr), "there is a result unless the call is refused");
        if (worked) inspect(**result);
        purview_free(*result);
    }

    void take(bool /*worked*/, const purview_report** report) const {
        if (report != nullptr) inspect(**report, engine);
    }
};

/// For a call whose parameters do not depend on each other.
template <auto function>
void call_any(Caller& caller) {
    caller.make(function);
}

template <class T>
std::pair<const T*, std::size_t> array_of(Caller& caller, std::size_t most) {
    std::pair<const T*, std::size_t> array;
    caller.arguments.fill_array(array.first, array.second, most);
    return array;
}

void take_batch(purview_status status, purview_bad_entries* skipped, std::size_t count) {
    check_status(status);
    if (skipped == nullptr) return;
    expect(skipped->items[0].code == status && skipped->items[skipped->count - 1].index < count,
           "a batch has the status of its first bad entry");
    purview_free(skipped);
}

void call_set_positions(Caller& caller) {
    const auto [ids, count] = array_of<purview_identity_id>(caller, 12);
    const std::size_t entries = count == SIZE_MAX ? 0 : count;
    const auto stride = caller.bytes.one_of<std::size_t>({12, 12, 16, 13, 40, 0, 11});
    auto* const positions =
        caller.arguments.room<std::byte>(entries == 0 ? 0 : ((entries - 1) * stride) + sizeof(purview_vec3));
    for (std::size_t nth = 0; nth < entries; ++nth) {
        const auto position = caller.arguments.make<purview_vec3>();
        std::memcpy(positions + (nth * stride), &position, sizeof position);
    }
    purview_bad_entries* skipped = nullptr;
    const purview_status status = purview_set_positions(caller.engine, ids, count, positions, stride, &skipped);
    take_batch(status, skipped, count);
}

void call_set_facings(Caller& caller) {
    const auto [ids, count] = array_of<purview_identity_id>(caller, 12);
    const std::size_t entries = count == SIZE_MAX ? 0 : count;
    auto* const facings = caller.arguments.room<purview_vec3>(entries);
    std::generate_n(facings, entries, [&] { return caller.arguments.make<purview_vec3>(); });
    purview_bad_entries* skipped = nullptr;
    const purview_status status = purview_set_facings(caller.engine, ids, count, facings, &skipped);
    take_batch(status, skipped, count);
}

void call_mark_changed(Caller& caller) {
    const auto [ids, count] = array_of<purview_identity_id>(caller, 12);
    purview_bad_entries* skipped = nullptr;
    const purview_status status = purview_mark_changed(caller.engine, ids, count, &skipped);
    take_batch(status, skipped, count);
}

void call_resend(Caller& caller) {
    const auto [updates, count] = array_of<purview_update>(caller, 4);
    check_status(purview_resend(caller.engine, caller.arguments.make<purview_player_id>(), updates, count));
}

void call_set_volumes(Caller& caller) {
    const auto [volumes, count] = array_of<const purview_volume*>(caller, 3);
    check_status(purview_set_volumes(caller.engine, caller.arguments.make<purview_identity_id>(), volumes, count));
}

void call_evaluate(Caller& caller) {
    const auto [ids, count] = array_of<purview_identity_id>(caller, 3);
    caller.make(purview_evaluate, {caller.engine, ids, count, caller.arguments.make<const purview_player_id*>(),
                                   caller.arguments.make<const purview_report**>()});
}

void call_lookups(Caller& caller) {
    const auto id = caller.arguments.make<std::uint64_t>();
    const std::size_t capacity = caller.bytes.below(6);
    auto* const ids = caller.arguments.room<std::uint64_t>(capacity);
    const auto* const tier = caller.arguments.make<const std::uint32_t*>();
    std::size_t count = 0;
    check_status(caller.bytes.one_in(2) ? purview_observers(caller.engine, id, ids, capacity, &count)
                                        : purview_visible(caller.engine, id, tier, ids, capacity, &count));
    expect(std::is_sorted(ids, ids + std::min(count, capacity)), "the ids of a lookup ascend");
}

/// Its result is no polygon.
void call_jump_curve(Caller& caller) {
    purview_polygon* curve = nullptr;
    if (check_status(purview_jump_curve(caller.arguments.make<const purview_jump*>(), &curve)))
        expect(curve->corners[curve->count - 1].x >= curve->corners[0].x, "a jump goes to the right");
    purview_free(curve);
}

void call_jump_builders(Caller& caller) {
    const auto [jumps, count] = array_of<const purview_jump*>(caller, 2);
    caller.make(purview_platform_network, {caller.arguments.make<purview_surface>(), jumps, count,
                                           caller.arguments.make<purview_reach_network**>()});
    caller.make(purview_jump_sensors, {jumps, count, caller.arguments.make<purview_sensors**>()});
}

void call_spawn_prefab(Caller& caller) {
    const auto [ids, count] = array_of<purview_identity_id>(caller, 4);
    caller.make(purview_spawn_prefab, {caller.engine, caller.arguments.make<const purview_prefab*>(), ids, count,
                                       caller.arguments.make<const purview_spawn_options*>()});
}

void call_names(Caller& caller) {
    const auto* const name = caller.bytes.one_of<const char*>({"wolf", "", nullptr, "\xFF", "a\nb"});
    check_status(purview_name_identity(caller.engine, caller.arguments.make<purview_identity_id>(), name));
    check_status(purview_name_player(caller.engine, caller.arguments.make<purview_player_id>(), name));
    check_status(purview_name_rule_set(caller.engine, caller.arguments.make<purview_rule_set_id>(), name));
}

/// Their lists are in the order of a delta, and so need not ascend.
void call_listings(Caller& caller) {
    purview_ids* removed = nullptr;
    const auto id = caller.arguments.make<std::uint64_t>();
    const auto* const options = caller.arguments.make<const purview_remove_player_options*>();
    const bool worked =
        check_status(caller.bytes.one_in(2) ? purview_despawn_listing(caller.engine, id, &removed)
                                            : purview_remove_player_listing(caller.engine, id, options, &removed));
    expect(worked == (removed != nullptr), "there is a list unless the call is refused");
    purview_free(removed);
}

/// Any kind of bytes goes to any call. No input gets a path, so that none writes a file.
void call_snapshots(Caller& caller) {
    purview_engine* const engine = caller.engine;
    const auto id = caller.arguments.make<std::uint64_t>();
    purview_bytes* bytes = nullptr;
    purview_ids* spawned = nullptr;
    const std::size_t from = caller.bytes.below(3), to = caller.bytes.one_in(8) ? caller.bytes.below(3) : from;
    if (from == 0) check_status(purview_save(engine, &bytes));
    if (from == 1) check_status(purview_export_tree(engine, id, &bytes));
    if (from == 2) check_status(purview_export_player(engine, id, &bytes));
    const purview_bytes given = bytes != nullptr ? *bytes : purview_bytes{};
    if (to == 0) check_status(purview_load(engine, given.items, given.count, nullptr));
    if (to == 1 && check_status(purview_despawn(engine, id)))
        check_status(purview_import_tree(engine, given.items, given.count, &spawned));
    if (to == 2)
        check_status(purview_import_player(engine, caller.arguments.make<std::uint64_t>(), given.items, given.count));
    purview_free(spawned);
    purview_free(bytes);
    expect(
        !check_status(purview_save_file(engine, nullptr)) && !check_status(purview_load_file(engine, nullptr, nullptr)),
        "a file needs a path");
}

void call_recordings(Caller& caller) {
    const purview_sink sink = [](void* /*context*/, const char* text, std::size_t size) {
        return text[size - 1] == '\n';
    };
    const purview_trace_output output{sizeof output, nullptr, caller.bytes.one_in(8) ? nullptr : sink, nullptr};
    const purview_status status = caller.bytes.one_in(2) ? purview_start_recording(caller.engine, &output)
                                                         : purview_write_ring(caller.engine, &output);
    check_status(status);
    expect(status != PURVIEW_IO_ERROR && purview_phase_name(caller.arguments.make<purview_phase>()) != nullptr,
           "a sink gets whole lines");
}

/// Those that make a world, and move it on, are there more than once.
// clang-format off
constexpr auto c_calls = std::to_array<void (*)(Caller&)>({
    call_any<purview_tick>, call_any<purview_tick>, call_any<purview_tick>, call_any<purview_tick>,
    call_any<purview_spawn>, call_any<purview_spawn>, call_any<purview_spawn>, call_any<purview_spawn>,
    call_any<purview_add_player>, call_any<purview_add_player>, call_any<purview_add_player>,
    call_any<purview_add_rule_set>, call_any<purview_add_rule_set>, call_any<purview_redefine_rule_set>,
    call_any<purview_set_default_rule_set>, call_any<purview_configure>, call_any<purview_set_report_options>,
    call_any<purview_remove_rule_set>,

    call_any<purview_remove_player>, call_any<purview_set_paused>, call_any<purview_set_budget>,
    call_any<purview_set_player_range_scale>, call_any<purview_set_viewpoint>, call_any<purview_remove_viewpoint>,
    call_any<purview_player_join_group>, call_any<purview_player_leave_group>, call_any<purview_share_vision>,
    call_any<purview_identity_join_group>, call_any<purview_identity_leave_group>, call_any<purview_set_camera>,
    call_any<purview_identity_join_group_with>,

    call_any<purview_spawn_component>, call_any<purview_despawn>, call_any<purview_set_position>, call_set_positions,
    call_any<purview_set_layer>, call_any<purview_set_space>, call_any<purview_set_parent>, call_set_volumes,
    call_any<purview_set_reach>, call_any<purview_set_surface>, call_any<purview_set_owner>,
    call_any<purview_set_rule_set>, call_any<purview_set_anchor>, call_any<purview_set_identity_range_scale>,
    call_any<purview_whitelist>, call_any<purview_unwhitelist>, call_any<purview_blacklist>,
    call_any<purview_unblacklist>, call_any<purview_set_facing>, call_set_facings, call_any<purview_link>,
    call_any<purview_unlink>,

    call_evaluate, call_any<purview_evaluate_player>, call_lookups, call_any<purview_sees>, call_any<purview_tier_of>,
    call_any<purview_explain>, call_any<purview_within_sphere>, call_any<purview_within_box>,
    call_any<purview_nearest>, call_any<purview_reach>, call_any<purview_camera_frame_of>,

    call_any<purview_has_player>, call_any<purview_has_identity>, call_any<purview_players>,
    call_any<purview_identities>, call_any<purview_describe_identity>, call_any<purview_describe_player>,
    call_any<purview_describe_group>, call_any<purview_shapes_of>, call_any<purview_whitelist_of>,
    call_any<purview_blacklist_of>, call_any<purview_components_of>, call_any<purview_children_of>,
    call_any<purview_owned_by>, call_any<purview_get_rule_set>, call_any<purview_get_default_rule_set>,
    call_any<purview_get_config>, call_any<purview_get_report_options>, call_any<purview_get_stats>,
    call_any<purview_recording_status>, call_any<purview_links_of>,

    call_any<purview_polygon_check>, call_any<purview_polygon_offset>, call_any<purview_polygon_scale>,
    call_any<purview_polygon_mirror>, call_any<purview_polygon_reverse>, call_any<purview_polygon_join>,
    call_any<purview_polygon_merge>, call_any<purview_polygon_grow>, call_jump_curve, call_jump_builders,

    call_spawn_prefab, call_names, call_listings, call_snapshots, call_recordings, call_any<purview_stop_recording>,
    call_any<purview_set_ring>, call_any<purview_name_of_identity>, call_any<purview_name_of_player>,
    call_any<purview_name_of_rule_set>, call_any<purview_rule_sets>, call_any<purview_get_stats_with>,

    call_any<purview_set_traffic>, call_any<purview_set_bandwidth>, call_any<purview_set_focus>, call_mark_changed,
    call_resend,

    call_any<purview_add_mesh>, call_any<purview_remove_mesh>, call_any<purview_set_occluder>,
    call_any<purview_remove_occluder>, call_any<purview_invalidate_sight>, call_any<purview_is_clear>,
    call_any<purview_describe_occluder>, call_any<purview_get_mesh>, call_any<purview_meshes>,
    call_any<purview_occluders>,
});
// clang-format on

}  // namespace

void fuzz_c(std::string_view input) {
    Bytes bytes{input};
    purview_engine* engine = nullptr;
    if (!check_status(purview_create(CArguments{bytes, nullptr}.make<const purview_config*>(), &engine))) return;
    const std::unique_ptr<purview_engine, void (*)(purview_engine*)> owner{engine, purview_destroy};
    while (!bytes.rest().empty()) {
        Caller caller{bytes, engine};
        c_calls.at(bytes.below(c_calls.size()))(caller);
    }
}

}  // namespace purview::fuzz
