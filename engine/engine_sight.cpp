// The calls about meshes, occluders and the game's own raycasts.
#include <vector>

#include "core/refusals.hpp"
#include "engine/engine_state.hpp"
#include "engine/room_for.hpp"

namespace purview {
namespace {

template <class Id, class Value>
std::vector<Id> keys_of(const std::pmr::map<Id, Value>& all) {
    std::vector<Id> ids;
    ids.reserve(all.size());
    for (const auto& [id, value] : all) ids.push_back(id);
    return ids;
}

}  // namespace

Status Engine::add_mesh(MeshId id, const Mesh& mesh) {
    const auto entry = [&] { return command::AddMesh{id, mesh}; };
    return state_->grow<Status>(detail::room_for::mesh(mesh), entry, [&] {
        Status status = state_->world.level().add_mesh(id, mesh);
        if (status.ok()) state_->rulebook.sightlines().occlusion.add_mesh(id, state_->world.level().meshes().at(id));
        return status;
    });
}

Status Engine::remove_mesh(MeshId id) {
    const auto entry = [&] { return command::RemoveMesh{id}; };
    return state_->change<Status>(entry, [&] {
        Status status = state_->world.level().remove_mesh(id);
        if (status.ok()) state_->rulebook.sightlines().occlusion.remove_mesh(id);
        return status;
    });
}

Status Engine::set_occluder(OccluderId id, const Occluder& occluder) {
    const auto entry = [&] { return command::SetOccluder{id, occluder}; };
    detail::Level& level = state_->world.level();
    detail::Sightlines& sightlines = state_->rulebook.sightlines();
    // A door must open and a lift must move, however full the engine is.
    const auto old = level.occluders().find(id);
    const bool is_known = old != level.occluders().end();
    const bool only_moves = is_known && old->second.mesh == occluder.mesh;
    const std::size_t room = only_moves || state_->has_failed() ? 0 : sightlines.occlusion.room_for(occluder);
    return state_->grow<Status>(room, entry, [&] {
        if (is_known && old->second == occluder) return Status{};
        Status status = level.set_occluder(id, occluder);
        if (status.ok())
            sightlines.occlusion.set(id, occluder, level.meshes().at(occluder.mesh), sightlines.occluder_changes);
        return status;
    });
}

Status Engine::remove_occluder(OccluderId id) {
    const auto entry = [&] { return command::RemoveOccluder{id}; };
    return state_->change<Status>(entry, [&] {
        detail::Sightlines& sightlines = state_->rulebook.sightlines();
        Status status = state_->world.level().remove_occluder(id);
        if (status.ok()) sightlines.occlusion.remove(id, sightlines.occluder_changes);
        return status;
    });
}

Status Engine::invalidate_sight(Vec3 min, Vec3 max, SpaceId space) {
    const auto entry = [&] { return command::InvalidateSight{min, max, space}; };
    return state_->change<Status>(entry, [&] {
        Status status = detail::check_box("invalidate_sight", min, max);
        if (status.ok()) state_->rulebook.sightlines().game_changes.push_back({space, {min, max}});
        return status;
    });
}

Result<bool> Engine::is_clear(Vec3 from, Vec3 to, const OccluderScope& scope) const {
    const auto entry = [&] { return command::IsClear{from, to, scope}; };
    return state_->ask<Result<bool>>(entry, [&]() -> Result<bool> {
        if (!detail::is_legal(from)) return detail::check_point("is_clear: from", from);
        if (!detail::is_legal(to)) return detail::check_point("is_clear: to", to);
        const detail::Occlusion& occlusion = state_->rulebook.sightlines().occlusion;
        return occlusion.kernels().is_clear(occlusion.obstacles(scope.space, scope.occluder_mask), from, to);
    });
}

Result<Occluder> Engine::describe(OccluderId id) const {
    return state_->read<Result<Occluder>>([&]() -> Result<Occluder> {
        if (Status status = state_->world.level().check(id); !status.ok()) return status;
        return state_->world.level().occluders().at(id);
    });
}

Result<Mesh> Engine::mesh(MeshId id) const {
    return state_->read<Result<Mesh>>([&]() -> Result<Mesh> {
        if (Status status = state_->world.level().check(id); !status.ok()) return status;
        return state_->world.level().meshes().at(id).copy();
    });
}

Result<std::vector<MeshId>> Engine::meshes() const {
    return state_->read<Result<std::vector<MeshId>>>([&] { return keys_of(state_->world.level().meshes()); });
}

Result<std::vector<OccluderId>> Engine::occluders() const {
    return state_->read<Result<std::vector<OccluderId>>>([&] { return keys_of(state_->world.level().occluders()); });
}

}  // namespace purview
