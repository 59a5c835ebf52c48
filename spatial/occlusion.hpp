// The occluders, ready for rays.
//
// A mesh's tree is shaped once. A *placement* is that tree around the mesh's corners in the world, shared by all
// occluders with that mesh, position and rotation. Each space has trees over its occluders' boxes.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "core/level.hpp"
#include "spatial/ray_kernels.hpp"

namespace purview::detail {

class Occlusion {
public:
    /// A part of a space in which sight may have changed.
    struct Change {
        SpaceId space;
        Box box;
    };

    explicit Occlusion(Pool& pool);

    // The level has taken each of these.
    void add_mesh(MeshId id, const Level::StoredMesh& mesh);
    void remove_mesh(MeshId id) { shapes_.erase(id); }
    /// These two append where they change anything.
    void set(OccluderId id, const Occluder& occluder, const Level::StoredMesh& mesh, Vector<Change>& changes);
    void remove(OccluderId id, Vector<Change>& changes);

    /// About what `set` would add.
    [[nodiscard]] std::size_t room_for(const Occluder& occluder) const;

    // Many threads may call the rest at once.
    /// They hold until the next change.
    [[nodiscard]] Obstacles obstacles(SpaceId space, LayerMask layers) const;
    /// Of those that block the segment, the lowest.
    [[nodiscard]] std::optional<OccluderId> find_blocker(const OccluderScope& scope, Vec3 eye, Vec3 target) const;
    [[nodiscard]] const RayKernels& kernels() const { return kernels_; }

private:
    struct Placement {
        Vector<BvhNode> nodes;
        Vector<TriangleOctet> leaves;
        Box box{};
        std::size_t users = 0;
    };
    /// The position, and then the rotation.
    using PlacementKey = std::pair<MeshId, std::array<float, 7>>;
    using Placements = std::pmr::map<PlacementKey, Placement>;

    /// What the kernels do not need of an instance.
    struct Entry {
        OccluderId id;
        Placements::iterator placement;
        /// Its index in `Space::members`.
        std::uint32_t member = 0;
    };

    /// Those that have moved since `settled` was built are in `moved` too, so a door does not cost a new tree of a
    /// whole city. The first reader after a change builds one or the other.
    struct Space {
        explicit Space(Pool& pool) : members{&pool}, moved{&pool}, settled{&pool}, recent{&pool} {}

        Vector<std::uint32_t> members, moved;
        Vector<BvhNode> settled, recent;
        /// The items that have changed, or been put into `recent`, since `settled` was built.
        std::size_t wear = 0;
        std::atomic<bool> is_stale = true;

        [[nodiscard]] bool is_worn_out() const { return wear >= members.size(); }
    };

    static PlacementKey key_of(const Occluder& occluder);
    Placements::iterator place(const Occluder& occluder, const Level::StoredMesh& mesh);
    void release(Placements::iterator placement);
    void note_change(std::uint32_t slot, Vector<Change>& changes) const;
    void join_space(std::uint32_t slot, SpaceId id);
    void leave_space(std::uint32_t slot);
    void refresh(Space& space) const;
    [[nodiscard]] Vector<BvhNode> tree_of(std::span<const std::uint32_t> slots) const;

    Pool& pool_;
    RayKernels kernels_ = best_ray_kernels();
    /// Their items are as `Faces::arrange` leaves them.
    std::pmr::map<MeshId, BvhShape> shapes_;
    Placements placements_;
    std::pmr::map<OccluderId, std::uint32_t> slots_;
    /// By slot.
    Vector<Instance> instances_;
    Vector<Entry> entries_;
    Vector<std::uint32_t> free_;
    mutable std::pmr::map<SpaceId, Space> spaces_;
    mutable std::mutex mutex_;
};

}  // namespace purview::detail
