#include "core/level.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/refusals.hpp"
#include "core/rotation.hpp"

namespace purview::detail {
namespace {

float greatest_coordinate(Vec3 point) { return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}); }

Status check_mesh(MeshId id, const Mesh& mesh) {
    if (mesh.vertices.size() > limits::mesh_size) return past_limit(name(id), limits::mesh_size, "vertices");
    if (mesh.triangles.size() > limits::mesh_size) return past_limit(name(id), limits::mesh_size, "triangles");
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        if (!is_legal(mesh.vertices[index]))
            return check_point(name(id) + ": vertex " + std::to_string(index), mesh.vertices[index]);
    }
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        if (const std::uint32_t last = std::ranges::max(mesh.triangles[index]); last >= mesh.vertices.size()) {
            return invalid(name(id) + ": triangle " + std::to_string(index) + " names vertex " + std::to_string(last) +
                           ", but there are " + std::to_string(mesh.vertices.size()) + ", counted from 0");
        }
    }
    return {};
}

}  // namespace

Status Level::check(MeshId id) const { return meshes_.contains(id) ? Status{} : invalid(name(id) + " does not exist"); }

Status Level::check(OccluderId id) const {
    return occluders_.contains(id) ? Status{} : invalid(name(id) + " does not exist");
}

Status Level::add_mesh(MeshId id, const Mesh& mesh) {
    if (meshes_.contains(id)) return Status{StatusCode::duplicate_id, name(id) + " exists already"};
    if (meshes_.size() == limits::occluders) return past_limit(name(id), limits::occluders, "meshes");
    if (Status status = check_mesh(id, mesh); !status.ok()) return status;
    StoredMesh stored{{mesh.vertices.begin(), mesh.vertices.end(), meshes_.get_allocator()},
                      {mesh.triangles.begin(), mesh.triangles.end(), meshes_.get_allocator()}};
    for (const Vec3 vertex : mesh.vertices) stored.extent = std::max(stored.extent, greatest_coordinate(vertex));
    meshes_.emplace(id, std::move(stored));
    triangles_ += mesh.triangles.size();
    return {};
}

Status Level::remove_mesh(MeshId id) {
    if (Status status = check(id); !status.ok()) return status;
    if (meshes_.at(id).users > 0) return invalid(name(id) + " cannot be removed while an occluder uses it");
    triangles_ -= meshes_.at(id).triangles.size();
    meshes_.erase(id);
    return {};
}

Status Level::check_placing(OccluderId id, const Occluder& occluder) const {
    if (Status status = check(occluder.mesh); !status.ok()) return status;
    if (!is_legal(occluder.position)) return check_point(name(id) + ": position", occluder.position);
    const auto [x, y, z, w] = occluder.rotation;
    if (!is_legal(Vec3{x, y, z}) || !is_legal(w) || occluder.rotation == Quaternion{0, 0, 0, 0})
        return invalid(name(id) + ": the rotation must be finite, within 1e12, and not 0");
    if (occluder.layer < 0 || occluder.layer >= limits::layers)
        return invalid(name(id) + ": layer " + std::to_string(occluder.layer) + " is outside 0 to 31");

    // No rotation doubles a vertex's greatest coordinate.
    const StoredMesh& mesh = meshes_.at(occluder.mesh);
    if (is_legal(greatest_coordinate(occluder.position) + (2 * mesh.extent))) return {};
    const RotationMatrix rotation = matrix_of(occluder.rotation);
    for (const Vec3 vertex : mesh.vertices) {
        if (const Vec3 corner = placed(vertex, rotation, occluder.position); !is_legal(corner))
            return check_point(name(id) + ": the corner at", corner);
    }
    return {};
}

Status Level::set_occluder(OccluderId id, const Occluder& occluder) {
    if (Status status = check_placing(id, occluder); !status.ok()) return status;
    if (const auto old = occluders_.find(id); old != occluders_.end()) {
        --meshes_.at(old->second.mesh).users;
    } else if (occluders_.size() == limits::occluders) {
        return past_limit(name(id), limits::occluders, "occluders");
    }
    occluders_[id] = occluder;
    ++meshes_.at(occluder.mesh).users;
    return {};
}

Status Level::remove_occluder(OccluderId id) {
    if (Status status = check(id); !status.ok()) return status;
    --meshes_.at(occluders_.at(id).mesh).users;
    occluders_.erase(id);
    return {};
}

}  // namespace purview::detail
