// The meshes and the occluders, as they were given.
#pragma once

#include <map>

#include "core/pool.hpp"
#include "purview/occluders.hpp"
#include "purview/status.hpp"

namespace purview::detail {

/// Each call checks all of its arguments before it changes anything.
class Level {
public:
    struct StoredMesh {
        Vector<Vec3> vertices;
        Vector<Triangle> triangles;
        /// No vertex has a greater coordinate.
        float extent = 0;
        std::size_t users = 0;

        [[nodiscard]] Mesh copy() const {
            return {{vertices.begin(), vertices.end()}, {triangles.begin(), triangles.end()}};
        }
    };

    explicit Level(std::pmr::memory_resource* memory) : meshes_{memory}, occluders_{memory} {}

    Status add_mesh(MeshId id, const Mesh& mesh);
    Status remove_mesh(MeshId id);
    Status set_occluder(OccluderId id, const Occluder& occluder);
    Status remove_occluder(OccluderId id);

    [[nodiscard]] Status check(MeshId id) const;
    [[nodiscard]] Status check(OccluderId id) const;
    [[nodiscard]] const std::pmr::map<MeshId, StoredMesh>& meshes() const { return meshes_; }
    [[nodiscard]] const std::pmr::map<OccluderId, Occluder>& occluders() const { return occluders_; }

    /// Its triangles and its occluders, which are what a copy costs.
    [[nodiscard]] std::size_t size() const { return triangles_ + occluders_.size(); }

private:
    [[nodiscard]] Status check_placing(OccluderId id, const Occluder& occluder) const;

    std::pmr::map<MeshId, StoredMesh> meshes_;
    std::pmr::map<OccluderId, Occluder> occluders_;
    std::size_t triangles_ = 0;
};

}  // namespace purview::detail
