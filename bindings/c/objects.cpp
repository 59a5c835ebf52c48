// Objects and their identities.
#include "bindings/c/boundary.hpp"

using namespace purview;
using namespace purview::c;

namespace {

SpawnOptions read_spawn_options(const purview_spawn_options& given) {
    const Vec3 position = unpack(given.position);
    return {.position = given.has_position != 0 || position != Vec3{} ? SpawnPosition{position} : SpawnPosition{},
            .layer = given.layer,
            .parent = read_optional<IdentityId>(given.parent),
            .owner = read_optional<PlayerId>(given.owner),
            .rule_set = read_rule_set_id(given.rule_set),
            .anchor = !given.not_anchor,
            .whitelist = read_ids<PlayerId>(given.whitelist, "whitelist"),
            .blacklist = read_ids<PlayerId>(given.blacklist, "blacklist"),
            .space = given.has_space != 0 || given.space != 0 ? SpawnSpace{given.space} : SpawnSpace{},
            .follows_parent = given.follows_parent,
            .survives_parent = given.survives_parent,
            .reveals_ancestors = given.reveals_ancestors,
            .traffic = read_traffic(given.traffic)};
}

ComponentOptions read_component_options(const purview_component_options& given) {
    return {.owner = read_optional<PlayerId>(given.owner),
            .rule_set = read_rule_set_id(given.rule_set),
            .anchor = !given.not_anchor,
            .whitelist = read_ids<PlayerId>(given.whitelist, "whitelist"),
            .blacklist = read_ids<PlayerId>(given.blacklist, "blacklist"),
            .traffic = read_traffic(given.traffic)};
}

PrefabNode read_node(const purview_prefab_node& given, const std::string& place) {
    return {
        .on = given.on,
        .is_child = given.is_child,
        .owned = given.unowned == 0,
        .rule_set = read_rule_set_id(given.rule_set),
        .anchor = given.not_anchor == 0,
        .range_scale = read_optional<float>(given.range_scale),
        .groups = given.groups.count == 0 ? std::vector<GroupId>{} : read_ids<GroupId>(given.groups, place + ".groups"),
        .offset = given.offset == nullptr ? std::nullopt : std::optional{unpack(*given.offset)},
        .layer = given.layer,
        .follows_parent = given.follows_parent,
        .survives_parent = given.survives_parent,
        .reveals_ancestors = given.reveals_ancestors,
        .traffic = read_traffic(given.traffic)};
}

Prefab read_prefab(const purview_prefab& given) {
    return {read_structs(given.nodes, given.node_count, "nodes", read_node), read_optional<float>(given.range_scale),
            read_ids<GroupId>(given.groups, "groups")};
}

purview_identity_info pack_identity(Parcel& parcel, const IdentityInfo& info) {
    return {.struct_size = sizeof(purview_identity_info),
            .object = info.object.value,
            .position = pack(info.position),
            .layer = info.layer,
            .space = info.space.value,
            .owner = parcel.optional_id(info.owner),
            .parent = parcel.optional_id(info.parent),
            .rule_set = pack(info.rule_set),
            .effective_rule_set = pack(info.effective_rule_set),
            .range_scale = info.range_scale,
            .anchor = info.anchor,
            .follows_parent = info.parent_options.follows_parent,
            .survives_parent = info.parent_options.survives_parent,
            .reveals_ancestors = info.parent_options.reveals_ancestors,
            .groups = parcel.ids(info.groups),
            .facing = pack_facing(parcel, info.facing),
            .traffic = {info.traffic.weight, info.traffic.update_bytes, info.traffic.spawn_bytes, info.traffic.rank}};
}

purview_bad_entries* hand_over(std::span<const BadEntry> entries) {
    Parcel parcel{sizeof(purview_bad_entries)};
    const auto* const items = parcel.array(entries, [](BadEntry entry) {
        return purview_bad_entry{entry.index, static_cast<purview_status>(entry.code)};
    });
    return parcel.release(purview_bad_entries{items, entries.size()});
}

/// Runs a call that returns a `BatchStatus`, for a caller that may not want the bad entries.
template <class Call>
purview_status guard_batch(purview_bad_entries** skipped, Call call) noexcept {
    if (skipped != nullptr) *skipped = nullptr;
    return guard([&]() -> Status {
        BatchStatus status = call();
        if (skipped != nullptr && !status.bad_entries().empty()) *skipped = hand_over(status.bad_entries());
        return status;
    });
}

}  // namespace

purview_status purview_spawn(purview_engine* engine, purview_identity_id id, const purview_spawn_options* options) {
    return guard([&] { return engine_of(engine).spawn({id}, read_spawn_options(read_options(options))); });
}

purview_status purview_spawn_component(purview_engine* engine, purview_identity_id id, purview_identity_id object,
                                       const purview_component_options* options) {
    return guard([&] {
        return engine_of(engine).spawn_component({id}, {object}, read_component_options(read_options(options)));
    });
}

purview_status purview_despawn(purview_engine* engine, purview_identity_id id) {
    return guard([&] { return engine_of(engine).despawn({id}); });
}

purview_status purview_despawn_listing(purview_engine* engine, purview_identity_id id, purview_ids** removed) {
    return guard_listing(engine, removed,
                         [&](std::vector<IdentityId>& ids) { return engine_of(engine).despawn({id}, ids); });
}

purview_status purview_spawn_prefab(purview_engine* engine, const purview_prefab* prefab,
                                    const purview_identity_id* ids, size_t count,
                                    const purview_spawn_options* options) {
    return guard([&] {
        return engine_of(engine).spawn_prefab(read_prefab(read_struct(prefab, "prefab")),
                                              array_as<IdentityId>(ids, count, "ids"),
                                              read_spawn_options(read_options(options)));
    });
}

purview_status purview_set_position(purview_engine* engine, purview_identity_id object, purview_vec3 position) {
    return guard([&] { return engine_of(engine).set_position({object}, unpack(position)); });
}

purview_status purview_set_positions(purview_engine* engine, const purview_identity_id* objects, size_t count,
                                     const void* positions, size_t stride, purview_bad_entries** skipped) {
    return guard_batch(skipped, [&] {
        const auto ids = array_as<IdentityId>(objects, count, "objects");
        if (count > 0 && stride > PTRDIFF_MAX / count)
            refuse("stride", "is " + std::to_string(stride) + ", which no array can have");
        return engine_of(engine).set_positions(ids, {.first = positions, .stride = stride});
    });
}

purview_status purview_set_facing(purview_engine* engine, purview_identity_id object, const purview_vec3* facing) {
    return guard([&] { return engine_of(engine).set_facing({object}, read_facing(facing)); });
}

purview_status purview_set_facings(purview_engine* engine, const purview_identity_id* objects, size_t count,
                                   const purview_vec3* facings, purview_bad_entries** skipped) {
    return guard_batch(skipped, [&] {
        const auto ids = array_as<IdentityId>(objects, count, "objects");
        return engine_of(engine).set_facings(ids, array_as<Vec3>(facings, count, "facings"));
    });
}

purview_status purview_mark_changed(purview_engine* engine, const purview_identity_id* ids, size_t count,
                                    purview_bad_entries** skipped) {
    return guard_batch(skipped,
                       [&] { return engine_of(engine).mark_changed(array_as<IdentityId>(ids, count, "ids")); });
}

purview_status purview_set_traffic(purview_engine* engine, purview_identity_id id, const purview_traffic* traffic) {
    return guard([&] { return engine_of(engine).set_traffic({id}, read_traffic(traffic)); });
}

purview_status purview_set_layer(purview_engine* engine, purview_identity_id object, int32_t layer) {
    return guard([&] { return engine_of(engine).set_layer({object}, layer); });
}

purview_status purview_set_space(purview_engine* engine, purview_identity_id object, purview_space_id space) {
    return guard([&] { return engine_of(engine).set_space({object}, {space}); });
}

purview_status purview_set_parent(purview_engine* engine, purview_identity_id object, const purview_identity_id* parent,
                                  const purview_parent_options* options) {
    return guard([&] {
        const auto given = read_options(options);
        return engine_of(engine).set_parent({object}, read_optional<IdentityId>(parent),
                                            {given.follows_parent, given.survives_parent, given.reveals_ancestors});
    });
}

purview_status purview_set_owner(purview_engine* engine, purview_identity_id id, const purview_player_id* owner) {
    return guard([&] { return engine_of(engine).set_owner({id}, read_optional<PlayerId>(owner)); });
}

purview_status purview_set_rule_set(purview_engine* engine, purview_identity_id id, purview_rule_set_id rule_set) {
    return guard([&] { return engine_of(engine).set_rule_set({id}, read_rule_set_id(rule_set)); });
}

purview_status purview_set_anchor(purview_engine* engine, purview_identity_id id, bool anchor) {
    return guard([&] { return engine_of(engine).set_anchor({id}, anchor); });
}

purview_status purview_set_identity_range_scale(purview_engine* engine, purview_identity_id id, float scale) {
    return guard([&] { return engine_of(engine).set_range_scale(IdentityId{id}, scale); });
}

purview_status purview_link(purview_engine* engine, purview_identity_id id, purview_identity_id needs, bool* changed) {
    return guard_change(changed, [&] { return engine_of(engine).link({id}, {needs}); });
}

purview_status purview_unlink(purview_engine* engine, purview_identity_id id, purview_identity_id needs,
                              bool* changed) {
    return guard_change(changed, [&] { return engine_of(engine).unlink({id}, {needs}); });
}

purview_status purview_whitelist(purview_engine* engine, purview_identity_id id, purview_player_id player,
                                 const purview_whitelist_options* options, bool* changed) {
    return guard_change(changed, [&] {
        const auto given = read_options(options);
        return engine_of(engine).whitelist({id}, {player}, {given.tree, read_optional<std::uint32_t>(given.ticks)});
    });
}

purview_status purview_unwhitelist(purview_engine* engine, purview_identity_id id, purview_player_id player,
                                   const purview_list_options* options, bool* changed) {
    return guard_change(changed,
                        [&] { return engine_of(engine).unwhitelist({id}, {player}, {read_options(options).tree}); });
}

purview_status purview_blacklist(purview_engine* engine, purview_identity_id id, purview_player_id player,
                                 const purview_list_options* options, bool* changed) {
    return guard_change(changed,
                        [&] { return engine_of(engine).blacklist({id}, {player}, {read_options(options).tree}); });
}

purview_status purview_unblacklist(purview_engine* engine, purview_identity_id id, purview_player_id player,
                                   const purview_list_options* options, bool* changed) {
    return guard_change(changed,
                        [&] { return engine_of(engine).unblacklist({id}, {player}, {read_options(options).tree}); });
}

purview_status purview_has_identity(const purview_engine* engine, purview_identity_id id, bool* exists) {
    return guard_answer(exists, [&] { return engine_of(engine).contains(IdentityId{id}); });
}

purview_status purview_identities(const purview_engine* engine, purview_ids** ids) {
    return guard_ids(ids, [&] { return engine_of(engine).identities(); });
}

purview_status purview_describe_identity(const purview_engine* engine, purview_identity_id id,
                                         purview_identity_info** info) {
    return guard_result(info, [&] { return engine_of(engine).describe(IdentityId{id}); }, pack_identity);
}

purview_status purview_whitelist_of(const purview_engine* engine, purview_identity_id id, purview_ids** players) {
    return guard_ids(players, [&] { return engine_of(engine).whitelist_of({id}); });
}

purview_status purview_blacklist_of(const purview_engine* engine, purview_identity_id id, purview_ids** players) {
    return guard_ids(players, [&] { return engine_of(engine).blacklist_of({id}); });
}

purview_status purview_links_of(const purview_engine* engine, purview_identity_id id, purview_ids** ids) {
    return guard_ids(ids, [&] { return engine_of(engine).links_of({id}); });
}

purview_status purview_components_of(const purview_engine* engine, purview_identity_id object, purview_ids** ids) {
    return guard_ids(ids, [&] { return engine_of(engine).components_of({object}); });
}

purview_status purview_children_of(const purview_engine* engine, purview_identity_id object, purview_ids** ids) {
    return guard_ids(ids, [&] { return engine_of(engine).children_of({object}); });
}
