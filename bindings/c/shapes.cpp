// Shapes, and the queries of what is where.
#include "bindings/c/boundary.hpp"

using namespace purview;
using namespace purview::c;

namespace {

Volume read_volume(const purview_volume& given, const std::string& name) {
    if (read_enum(given.kind, PURVIEW_VOLUME_BOX, name + ".kind") == PURVIEW_VOLUME_SPHERE)
        return SphereVolume{unpack(given.center), given.radius};
    const auto [x, y, z, w] = given.rotation;
    return BoxVolume{unpack(given.center), unpack(given.half_size), {x, y, z, w}};
}

purview_volume pack_volume(const Volume& volume) {
    purview_volume packed{};
    packed.struct_size = sizeof packed;
    if (const auto* sphere = std::get_if<SphereVolume>(&volume)) {
        packed.kind = PURVIEW_VOLUME_SPHERE;
        packed.center = pack(sphere->center);
        packed.radius = sphere->radius;
    } else {
        const auto& box = std::get<BoxVolume>(volume);
        packed.kind = PURVIEW_VOLUME_BOX;
        packed.center = pack(box.center);
        packed.half_size = pack(box.half_size);
        packed.rotation = {box.rotation.x, box.rotation.y, box.rotation.z, box.rotation.w};
    }
    return packed;
}

ReachNetwork read_network(const purview_reach_network& given) {
    ReachNetwork network{.plane = read_enum(given.plane, Plane::xz, "plane")};
    for (const purview_polygon& level : array_at(given.levels, given.level_count, "levels")) {
        const std::span<const Vec2> corners = unpack(level, element_name("levels", network.levels.size()));
        network.levels.emplace_back(corners.begin(), corners.end());
    }
    return network;
}

purview_shape_info pack_shapes(Parcel& parcel, const ShapeInfo& info) {
    const auto& surface = info.surface;
    return {.struct_size = sizeof(purview_shape_info),
            .volumes = parcel.pointers(info.volumes, pack_volume),
            .volume_count = info.volumes.size(),
            .network_ids = parcel.keys(info.networks),
            .networks = parcel.pointers(info.networks, [&](const auto& entry) { return parcel.network(entry.second); }),
            .surface = surface ? parcel.one(purview_surface{pack(surface->min), pack(surface->max)}) : nullptr};
}

QueryScope read_scope(const purview_query_options* options) {
    const auto given = read_options(options);
    return {.space = {given.space}, .layer_mask = ~given.ignored_layers};
}

purview_camera_frame pack_frame(Parcel& /*parcel*/, const CameraFrame& frame) {
    return {.struct_size = sizeof(purview_camera_frame),
            .center = pack(frame.center),
            .zoom = frame.zoom,
            .target_zoom = frame.target_zoom,
            .half_size = pack(frame.half_size),
            .space = frame.space.value,
            .anchors = frame.anchors};
}

}  // namespace

purview_status purview_set_volumes(purview_engine* engine, purview_identity_id object,
                                   const purview_volume* const* volumes, size_t count) {
    return guard(
        [&] { return engine_of(engine).set_volumes({object}, read_structs(volumes, count, "volumes", read_volume)); });
}

purview_status purview_set_reach(purview_engine* engine, purview_identity_id object, purview_network_id id,
                                 const purview_reach_network* network) {
    return guard(
        [&] { return engine_of(engine).set_reach({object}, {id}, read_network(read_struct(network, "network"))); });
}

purview_status purview_set_surface(purview_engine* engine, purview_identity_id object, const purview_surface* surface) {
    return guard([&] {
        std::optional<Surface> given;
        if (surface != nullptr) given = Surface{unpack(surface->min), unpack(surface->max)};
        return engine_of(engine).set_surface({object}, given);
    });
}

purview_status purview_shapes_of(const purview_engine* engine, purview_identity_id object, purview_shape_info** info) {
    return guard_result(info, [&] { return engine_of(engine).shapes_of({object}); }, pack_shapes);
}

purview_status purview_within_sphere(const purview_engine* engine, purview_vec3 center, float radius,
                                     const purview_query_options* options, purview_ids** found) {
    return guard_ids(found,
                     [&] { return engine_of(engine).within_sphere(unpack(center), radius, read_scope(options)); });
}

purview_status purview_within_box(const purview_engine* engine, purview_vec3 min, purview_vec3 max,
                                  const purview_query_options* options, purview_ids** found) {
    return guard_ids(found,
                     [&] { return engine_of(engine).within_box(unpack(min), unpack(max), read_scope(options)); });
}

purview_status purview_nearest(const purview_engine* engine, purview_vec3 point, size_t count,
                               const purview_query_options* options, purview_ids** found) {
    return guard_ids(found, [&] { return engine_of(engine).nearest(unpack(point), count, read_scope(options)); });
}

purview_status purview_reach(const purview_engine* engine, purview_identity_id object, purview_network_id network,
                             uint32_t level, purview_ids** found) {
    return guard_ids(found, [&] { return engine_of(engine).reach({object}, {network}, level); });
}

purview_status purview_camera_frame_of(const purview_engine* engine, purview_group_id group,
                                       purview_camera_frame** frame) {
    return guard_result(frame, [&] { return engine_of(engine).camera({group}); }, pack_frame);
}
