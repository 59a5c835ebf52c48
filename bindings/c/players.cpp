// Players and their groups.
#include "bindings/c/boundary.hpp"

using namespace purview;
using namespace purview::c;

namespace {

purview_viewpoint pack_viewpoint(Parcel& parcel, const Viewpoint& viewpoint) {
    return {.struct_size = sizeof(purview_viewpoint),
            .position = pack(viewpoint.position),
            .layer = viewpoint.layer,
            .space = viewpoint.space.value,
            .lends = static_cast<purview_flag>(viewpoint.lends),
            .facing = pack_facing(parcel, viewpoint.facing)};
}

purview_player_info pack_player(Parcel& parcel, const PlayerInfo& info) {
    const auto pack_entry = [&](const auto& entry) { return pack_viewpoint(parcel, entry.second); };
    const purview_bandwidth bandwidth{sizeof bandwidth, parcel.optional(info.bandwidth.bytes),
                                      parcel.optional(info.bandwidth.entry_bytes), info.bandwidth.exit_bytes};
    return {.struct_size = sizeof(purview_player_info),
            .paused = info.paused,
            .range_scale = info.range_scale,
            .budget = parcel.optional(info.budget),
            .groups = parcel.ids(info.groups),
            .viewpoint_ids = parcel.keys(info.viewpoints),
            .viewpoints = parcel.pointers(info.viewpoints, pack_entry),
            .bandwidth = parcel.one(bandwidth)};
}

RemovePlayerOptions read_removal(const purview_remove_player_options* options) {
    const auto given = read_options(options);
    return {.despawn_owned = given.despawn_owned, .forget = given.forget != 0};
}

std::optional<Camera> read_camera(const purview_camera* camera) {
    if (camera == nullptr) return std::nullopt;
    const auto given = read_struct(camera, "camera");
    return Camera{unpack(given.viewport), read_enum(given.plane, Plane::xz, "plane"), given.padding, given.smoothing};
}

purview_camera pack_camera(const Camera& camera) {
    return {sizeof(purview_camera), pack(camera.viewport), static_cast<purview_plane>(camera.plane), camera.padding,
            camera.smoothing};
}

purview_group_info pack_group(Parcel& parcel, const GroupInfo& info) {
    return {.struct_size = sizeof(purview_group_info),
            .shares_vision = info.shares_vision,
            .players = parcel.ids(info.players),
            .watchers = parcel.ids(info.watchers),
            .identities = parcel.ids(info.identities),
            .camera = info.camera ? parcel.one(pack_camera(*info.camera)) : nullptr,
            .anchors = parcel.ids(info.anchors)};
}

}  // namespace

purview_status purview_add_player(purview_engine* engine, purview_player_id player,
                                  const purview_add_player_options* options) {
    return guard([&] {
        const auto given = read_options(options);
        return engine_of(engine).add_player({player},
                                            {.paused = given.paused, .seen = read_ids<IdentityId>(given.seen, "seen")});
    });
}

purview_status purview_remove_player(purview_engine* engine, purview_player_id player,
                                     const purview_remove_player_options* options) {
    return guard([&] { return engine_of(engine).remove_player({player}, read_removal(options)); });
}

purview_status purview_remove_player_listing(purview_engine* engine, purview_player_id player,
                                             const purview_remove_player_options* options, purview_ids** removed) {
    return guard_listing(engine, removed, [&](std::vector<IdentityId>& ids) {
        return engine_of(engine).remove_player({player}, read_removal(options), ids);
    });
}

purview_status purview_set_paused(purview_engine* engine, purview_player_id player, bool paused) {
    return guard([&] { return engine_of(engine).set_paused({player}, paused); });
}

purview_status purview_set_budget(purview_engine* engine, purview_player_id player, const uint32_t* enters_per_tick) {
    return guard([&] { return engine_of(engine).set_budget({player}, read_optional<std::uint32_t>(enters_per_tick)); });
}

purview_status purview_set_bandwidth(purview_engine* engine, purview_player_id player,
                                     const purview_bandwidth* bandwidth) {
    return guard([&] {
        const auto given = read_options(bandwidth, "bandwidth");
        return engine_of(engine).set_bandwidth(
            {player}, {read_optional<std::uint32_t>(given.bytes), read_optional<std::uint32_t>(given.entry_bytes),
                       given.exit_bytes});
    });
}

purview_status purview_set_focus(purview_engine* engine, purview_player_id player, purview_identity_id id,
                                 uint32_t focus, bool* seen) {
    return guard_change(seen, [&] { return engine_of(engine).set_focus({player}, {id}, focus); });
}

purview_status purview_resend(purview_engine* engine, purview_player_id player, const purview_update* updates,
                              size_t count) {
    return guard([&] { return engine_of(engine).resend({player}, array_as<Update>(updates, count, "updates")); });
}

purview_status purview_set_player_range_scale(purview_engine* engine, purview_player_id player, float scale) {
    return guard([&] { return engine_of(engine).set_range_scale(PlayerId{player}, scale); });
}

purview_status purview_set_viewpoint(purview_engine* engine, purview_player_id player, purview_viewpoint_id id,
                                     const purview_viewpoint* viewpoint) {
    return guard([&] {
        const auto given = read_struct(viewpoint, "viewpoint");
        return engine_of(engine).set_viewpoint(
            {player}, {id},
            {unpack(given.position), given.layer, {given.space}, given.lends != 0, read_facing(given.facing)});
    });
}

purview_status purview_remove_viewpoint(purview_engine* engine, purview_player_id player, purview_viewpoint_id id,
                                        bool* changed) {
    return guard_change(changed, [&] { return engine_of(engine).remove_viewpoint({player}, {id}); });
}

purview_status purview_has_player(const purview_engine* engine, purview_player_id player, bool* exists) {
    return guard_answer(exists, [&] { return engine_of(engine).contains(PlayerId{player}); });
}

purview_status purview_players(const purview_engine* engine, purview_ids** players) {
    return guard_ids(players, [&] { return engine_of(engine).players(); });
}

purview_status purview_describe_player(const purview_engine* engine, purview_player_id player,
                                       purview_player_info** info) {
    return guard_result(info, [&] { return engine_of(engine).describe(PlayerId{player}); }, pack_player);
}

purview_status purview_owned_by(const purview_engine* engine, purview_player_id player, purview_ids** ids) {
    return guard_ids(ids, [&] { return engine_of(engine).owned_by({player}); });
}

purview_status purview_player_join_group(purview_engine* engine, purview_group_id group, purview_player_id player,
                                         const purview_join_options* options, bool* changed) {
    return guard_change(changed, [&] {
        return engine_of(engine).join_group({group}, PlayerId{player}, {.lends = !read_options(options).watches});
    });
}

purview_status purview_player_leave_group(purview_engine* engine, purview_group_id group, purview_player_id player,
                                          bool* changed) {
    return guard_change(changed, [&] { return engine_of(engine).leave_group({group}, PlayerId{player}); });
}

purview_status purview_identity_join_group(purview_engine* engine, purview_group_id group, purview_identity_id id,
                                           bool* changed) {
    return purview_identity_join_group_with(engine, group, id, nullptr, changed);
}

purview_status purview_identity_join_group_with(purview_engine* engine, purview_group_id group, purview_identity_id id,
                                                const purview_identity_join_options* options, bool* changed) {
    return guard_change(changed, [&] {
        return engine_of(engine).join_group({group}, IdentityId{id},
                                            {.gives_sight = read_options(options).gives_sight});
    });
}

purview_status purview_identity_leave_group(purview_engine* engine, purview_group_id group, purview_identity_id id,
                                            bool* changed) {
    return guard_change(changed, [&] { return engine_of(engine).leave_group({group}, IdentityId{id}); });
}

purview_status purview_share_vision(purview_engine* engine, purview_group_id group, bool shared) {
    return guard([&] { return engine_of(engine).share_vision({group}, shared); });
}

purview_status purview_set_camera(purview_engine* engine, purview_group_id group, const purview_camera* camera) {
    return guard([&] { return engine_of(engine).set_camera({group}, read_camera(camera)); });
}

purview_status purview_describe_group(const purview_engine* engine, purview_group_id group, purview_group_info** info) {
    return guard_result(info, [&] { return engine_of(engine).describe(GroupId{group}); }, pack_group);
}
