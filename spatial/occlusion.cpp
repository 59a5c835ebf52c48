#include "spatial/occlusion.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/rotation.hpp"
#include "core/sorted_edits.hpp"
#include "spatial/faces.hpp"

namespace purview::detail {
namespace {

/// Returns the leaf's box.
Box fill_leaf(TriangleOctet& leaf, std::span<const std::uint32_t> items, std::span<const Triangle> triangles,
              std::span<const Vec3> vertices) {
    Box box;
    for (std::size_t lane = 0; lane < octet_lanes; ++lane) {
        constexpr std::uint32_t joins = (1U << Joins::bits) - 1;
        const std::uint32_t item = lane < items.size() ? items[lane] : (items[0] & ~joins) | Joins::alone;
        const Triangle& triangle = triangles[item >> Joins::bits];
        const Vec3 first = vertices[triangle[0]];
        float size = 0;
        for (std::size_t nth = 0; nth < triangle.size(); ++nth) {
            const Vec3 corner = vertices[triangle[nth]];
            leaf.corners[nth][0][lane] = corner.x;
            leaf.corners[nth][1][lane] = corner.y;
            leaf.corners[nth][2][lane] = corner.z;
            size = std::max(
                {size, std::abs(corner.x - first.x), std::abs(corner.y - first.y), std::abs(corner.z - first.z)});
            box.extend(corner);
        }
        leaf.size[lane] = std::bit_cast<float>((std::bit_cast<std::uint32_t>(size) | joins) + 1 + (item & joins));
    }
    return box;
}

}  // namespace

Occlusion::Occlusion(Pool& pool)
    : pool_{pool},
      shapes_{&pool},
      placements_{&pool},
      slots_{&pool},
      instances_{&pool},
      entries_{&pool},
      free_{&pool},
      spaces_{&pool} {}

void Occlusion::add_mesh(MeshId id, const Level::StoredMesh& mesh) {
    const Faces faces{pool_, mesh};
    BvhShape& shape = shapes_.try_emplace(id, pool_, faces.boxes(), octet_lanes).first->second;
    for (std::size_t leaf = 0; leaf < shape.leaves(); ++leaf)
        faces.arrange(std::span{shape.items}.subspan(shape.starts[leaf], shape.items_of(leaf).size()));
}

Occlusion::PlacementKey Occlusion::key_of(const Occluder& occluder) {
    const auto [x, y, z, w] = occluder.rotation;
    return {occluder.mesh, {occluder.position.x, occluder.position.y, occluder.position.z, x, y, z, w}};
}

std::size_t Occlusion::room_for(const Occluder& occluder) const {
    constexpr std::size_t records = 1024;
    const auto shape = shapes_.find(occluder.mesh);
    if (shape == shapes_.end() || placements_.contains(key_of(occluder))) return records;
    return records + (shape->second.nodes.size() * sizeof(BvhNode)) +
           (shape->second.leaves() * (sizeof(TriangleOctet) + sizeof(Box) + (octet_lanes * sizeof(Vec3))));
}

Occlusion::Placements::iterator Occlusion::place(const Occluder& occluder, const Level::StoredMesh& mesh) {
    auto found = placements_.find(key_of(occluder));
    if (found == placements_.end()) {
        const BvhShape& shape = shapes_.at(occluder.mesh);
        Vector<Vec3> vertices{mesh.vertices, &pool_};
        const RotationMatrix rotation = matrix_of(occluder.rotation);
        for (Vec3& vertex : vertices) vertex = placed(vertex, rotation, occluder.position);

        Placement made{{shape.nodes, &pool_}, Vector<TriangleOctet>(shape.leaves(), &pool_)};
        Vector<Box> boxes(shape.leaves(), &pool_);
        for (std::size_t leaf = 0; leaf < boxes.size(); ++leaf)
            boxes[leaf] = fill_leaf(made.leaves[leaf], shape.items_of(leaf), mesh.triangles, vertices);
        made.box = fit_boxes(made.nodes, boxes);
        found = placements_.emplace(key_of(occluder), std::move(made)).first;
    }
    ++found->second.users;
    return found;
}

void Occlusion::release(Placements::iterator placement) {
    if (--placement->second.users == 0) placements_.erase(placement);
}

void Occlusion::note_change(std::uint32_t slot, Vector<Change>& changes) const {
    if (instances_[slot].layer != 0) changes.push_back({instances_[slot].space, entries_[slot].placement->second.box});
}

void Occlusion::join_space(std::uint32_t slot, SpaceId id) {
    Space& space = spaces_.try_emplace(id, pool_).first->second;
    entries_[slot].member = static_cast<std::uint32_t>(space.members.size());
    space.members.push_back(slot);
    ++space.wear;
    space.moved.push_back(slot);
    if (space.moved.size() > 2 * space.members.size()) sort_unique(space.moved);
    space.is_stale = true;
}

// Its leaves stay in the trees, and are harmless: the kernels look at the instance itself.
void Occlusion::leave_space(std::uint32_t slot) {
    const auto found = spaces_.find(instances_[slot].space);
    Vector<std::uint32_t>& members = found->second.members;
    entries_[members.back()].member = entries_[slot].member;
    members[entries_[slot].member] = members.back();
    members.pop_back();
    ++found->second.wear;
    if (found->second.is_worn_out()) found->second.is_stale = true;
    if (members.empty()) spaces_.erase(found);
}

void Occlusion::set(OccluderId id, const Occluder& occluder, const Level::StoredMesh& mesh, Vector<Change>& changes) {
    const auto placement = place(occluder, mesh);
    const auto [known, is_new] = slots_.try_emplace(id);
    if (is_new) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(instances_.size()));
            instances_.emplace_back();
            entries_.emplace_back();
        }
        known->second = free_.back();
        free_.pop_back();
    }
    const std::uint32_t slot = known->second;
    const bool stays = !is_new && entries_[slot].placement == placement && instances_[slot].space == occluder.space;
    if (!is_new) {
        note_change(slot, changes);
        if (!stays) leave_space(slot);
        release(entries_[slot].placement);
    }

    const Placement& made = placement->second;
    const bool blocks = occluder.enabled && !made.leaves.empty();
    instances_[slot] = {made.nodes.data(),
                        made.leaves.data(),
                        static_cast<std::uint32_t>(made.leaves.size()),
                        blocks ? LayerMask{1} << occluder.layer : 0,
                        occluder.space,
                        occluder.one_sided};
    entries_[slot].id = id;
    entries_[slot].placement = placement;
    if (!stays) join_space(slot, occluder.space);
    note_change(slot, changes);
}

void Occlusion::remove(OccluderId id, Vector<Change>& changes) {
    const std::uint32_t slot = slots_.extract(id).mapped();
    note_change(slot, changes);
    leave_space(slot);
    release(entries_[slot].placement);
    instances_[slot] = {};
    free_.push_back(slot);
}

Vector<BvhNode> Occlusion::tree_of(std::span<const std::uint32_t> slots) const {
    Vector<std::uint32_t> solid{&pool_};
    std::ranges::copy_if(slots, std::back_inserter(solid),
                         [&](std::uint32_t slot) { return instances_[slot].leaf_count > 0; });
    const auto box_of = [&](std::uint32_t slot) { return entries_[slot].placement->second.box; };
    Vector<Box> boxes(solid.size(), &pool_);
    std::ranges::transform(solid, boxes.begin(), box_of);

    BvhShape shape{pool_, boxes, 1};
    for (std::uint32_t& item : shape.items) item = solid[item];
    std::ranges::transform(shape.items, boxes.begin(), box_of);
    fit_boxes(shape.nodes, boxes);
    for (BvhNode& node : shape.nodes) {
        for (std::uint32_t& child : node.children) {
            if (child != none && child >= BvhNode::leaf) child = BvhNode::leaf | shape.items[child - BvhNode::leaf];
        }
    }
    return std::move(shape.nodes);
}

void Occlusion::refresh(Space& space) const {
    const std::lock_guard lock{mutex_};
    if (!space.is_stale.load(std::memory_order_relaxed)) return;
    sort_unique(space.moved);
    if (space.is_worn_out()) {
        space.settled = tree_of(space.members);
        space.moved.clear();
        space.wear = 0;
    }
    space.recent = tree_of(space.moved);
    space.wear += space.moved.size();
    space.is_stale.store(false, std::memory_order_release);
}

Obstacles Occlusion::obstacles(SpaceId space, LayerMask layers) const {
    const auto found = spaces_.find(space);
    if (found == spaces_.end()) return {};
    if (found->second.is_stale.load(std::memory_order_acquire)) refresh(found->second);
    const auto root_of = [](const Vector<BvhNode>& tree) { return tree.empty() ? nullptr : tree.data(); };
    return {instances_, {root_of(found->second.settled), root_of(found->second.recent)}, space, layers};
}

std::optional<OccluderId> Occlusion::find_blocker(const OccluderScope& scope, Vec3 eye, Vec3 target) const {
    std::optional<OccluderId> lowest;
    const auto found = spaces_.find(scope.space);
    if (found == spaces_.end()) return lowest;
    for (const std::uint32_t slot : found->second.members) {
        const bool may_be =
            (instances_[slot].layer & scope.occluder_mask) != 0 && (!lowest || entries_[slot].id < *lowest);
        if (may_be && kernels_.blocks(instances_[slot], eye, target)) lowest = entries_[slot].id;
    }
    return lowest;
}

}  // namespace purview::detail
