// Meshes, occluders and what they block.
#include "bindings/c/boundary.hpp"
#include "purview/limits.hpp"

using namespace purview;
using namespace purview::c;

namespace {

/// One past the limit is refused before it is copied.
template <class T, class Given>
std::vector<T> read_part(const Given* items, std::size_t count, const std::string& name) {
    const auto given = array_as<T>(items, count, name);
    if (count > limits::mesh_size) {
        throw Error{StatusCode::limit_exceeded, "the mesh has " + std::to_string(count) + " " + name +
                                                    ", but the limit is " + std::to_string(limits::mesh_size)};
    }
    return {given.begin(), given.end()};
}

Mesh read_mesh(const purview_mesh& given) {
    return {read_part<Vec3>(given.vertices, given.vertex_count, "vertices"),
            read_part<Triangle>(given.triangles, given.triangle_count, "triangles")};
}

purview_mesh pack_mesh(Parcel& parcel, const Mesh& mesh) {
    const auto pack_triangle = [](const Triangle& corners) {
        return purview_triangle{corners[0], corners[1], corners[2]};
    };
    return {.struct_size = sizeof(purview_mesh),
            .vertices = parcel.points(mesh.vertices),
            .vertex_count = mesh.vertices.size(),
            .triangles = parcel.array(mesh.triangles, pack_triangle),
            .triangle_count = mesh.triangles.size()};
}

Occluder read_occluder(const purview_occluder& given) {
    const purview_quaternion* turn = given.rotation;
    return {.mesh = {given.mesh},
            .position = unpack(given.position),
            .rotation = turn == nullptr ? Quaternion{} : Quaternion{turn->x, turn->y, turn->z, turn->w},
            .space = {given.space},
            .layer = given.layer,
            .one_sided = given.one_sided != 0,
            .enabled = given.disabled == 0};
}

purview_occluder pack_occluder(Parcel& parcel, const Occluder& occluder) {
    const auto [x, y, z, w] = occluder.rotation;
    return {.struct_size = sizeof(purview_occluder),
            .mesh = occluder.mesh.value,
            .space = occluder.space.value,
            .position = pack(occluder.position),
            .layer = occluder.layer,
            .rotation = parcel.one(purview_quaternion{x, y, z, w}),
            .one_sided = static_cast<purview_flag>(occluder.one_sided),
            .disabled = static_cast<purview_flag>(!occluder.enabled)};
}

}  // namespace

purview_status purview_add_mesh(purview_engine* engine, purview_mesh_id id, const purview_mesh* mesh) {
    return guard([&] { return engine_of(engine).add_mesh({id}, read_mesh(read_struct(mesh, "mesh"))); });
}

purview_status purview_remove_mesh(purview_engine* engine, purview_mesh_id id) {
    return guard([&] { return engine_of(engine).remove_mesh({id}); });
}

purview_status purview_set_occluder(purview_engine* engine, purview_occluder_id id, const purview_occluder* occluder) {
    return guard(
        [&] { return engine_of(engine).set_occluder({id}, read_occluder(read_struct(occluder, "occluder"))); });
}

purview_status purview_remove_occluder(purview_engine* engine, purview_occluder_id id) {
    return guard([&] { return engine_of(engine).remove_occluder({id}); });
}

purview_status purview_invalidate_sight(purview_engine* engine, purview_vec3 min, purview_vec3 max,
                                        purview_space_id space) {
    return guard([&] { return engine_of(engine).invalidate_sight(unpack(min), unpack(max), {space}); });
}

purview_status purview_is_clear(const purview_engine* engine, purview_vec3 from, purview_vec3 to,
                                const purview_occluder_options* options, bool* clear) {
    return guard_change(clear, [&] {
        required(clear, "clear");
        const auto given = read_options(options);
        return engine_of(engine).is_clear(unpack(from), unpack(to), {{given.space}, ~given.ignored_occluders});
    });
}

purview_status purview_describe_occluder(const purview_engine* engine, purview_occluder_id id,
                                         purview_occluder** occluder) {
    return guard_result(occluder, [&] { return engine_of(engine).describe(OccluderId{id}); }, pack_occluder);
}

purview_status purview_get_mesh(const purview_engine* engine, purview_mesh_id id, purview_mesh** mesh) {
    return guard_result(mesh, [&] { return engine_of(engine).mesh({id}); }, pack_mesh);
}

purview_status purview_meshes(const purview_engine* engine, purview_ids** ids) {
    return guard_ids(ids, [&] { return engine_of(engine).meshes(); });
}

purview_status purview_occluders(const purview_engine* engine, purview_ids** ids) {
    return guard_ids(ids, [&] { return engine_of(engine).occluders(); });
}
