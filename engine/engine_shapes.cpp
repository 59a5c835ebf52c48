// The calls that set shapes and cameras, and those that ask what is where.
#include <string>

#include "engine/engine_state.hpp"
#include "engine/queries.hpp"

namespace purview {
namespace {

/// Each link of the chain from an id to its facing is asked for some ids ahead of the next.
void prefetch_facings(const detail::World& world, std::span<const IdentityId> next) {
    constexpr std::size_t ahead = 8;
    if (next.size() <= 3 * ahead) return;
    world.identity_ids().prefetch(next[3 * ahead]);
    if (const detail::Slot slot = world.identity_ids().find(next[2 * ahead]); slot != detail::none) {
        detail::prefetch(&world.identity(slot));
        world.hierarchy().prefetch(slot);
        world.prefetch_facing(slot, true);
    }
    world.prefetch_facing(world.identity_ids().find(next[ahead]), false);
}

}  // namespace

using detail::none;
using Ids = std::vector<IdentityId>;

Status Engine::set_facing(IdentityId object, std::optional<Vec3> facing) {
    const auto entry = [&] { return command::SetFacing{object, facing}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_facing(object, facing); });
}

BatchStatus Engine::set_facings(std::span<const IdentityId> objects, std::span<const Vec3> facings) {
    const auto entry = [&] {
        return command::SetFacings{{objects.begin(), objects.end()}, {facings.begin(), facings.end()}};
    };
    return state_->change<BatchStatus>(entry, [&]() -> BatchStatus {
        if (objects.size() != facings.size()) return detail::uneven_batch(objects.size(), facings.size(), "facings");
        std::vector<BadEntry> bad;
        Status cause;
        for (std::size_t index = 0; index < objects.size(); ++index) {
            prefetch_facings(state_->world, objects.subspan(index));
            Status status = state_->world.set_facing(objects[index], facings[index]);
            if (status.ok()) continue;
            bad.push_back({index, status.code()});
            if (cause.ok()) cause = std::move(status);
        }
        return bad.empty() ? BatchStatus{} : detail::skipped(std::move(bad), objects.size(), "facings", cause);
    });
}

Status Engine::set_volumes(IdentityId object, const std::vector<Volume>& volumes) {
    const auto entry = [&] { return command::SetVolumes{object, volumes}; };
    return state_->grow<Status>(volumes.size() * detail::room_for::entry, entry,
                                [&] { return state_->world.set_volumes(object, volumes); });
}

Status Engine::set_reach(IdentityId object, NetworkId id, const ReachNetwork& network) {
    const auto entry = [&] { return command::SetReach{object, id, network}; };
    return state_->grow<Status>(detail::room_for::network(network), entry,
                                [&] { return state_->world.set_reach(object, id, network); });
}

Status Engine::set_surface(IdentityId object, std::optional<Surface> surface) {
    const auto entry = [&] { return command::SetSurface{object, surface}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_surface(object, surface); });
}

Status Engine::set_camera(GroupId group, const std::optional<Camera>& camera) {
    const auto entry = [&] { return command::SetCamera{group, camera}; };
    return state_->grow<Status>(camera ? state_->room_for_group(group) : 0, entry,
                                [&] { return state_->world.set_camera(group, camera); });
}

Result<ShapeInfo> Engine::shapes_of(IdentityId object) const {
    return state_->read<Result<ShapeInfo>>([&]() -> Result<ShapeInfo> {
        const detail::World& world = state_->world;
        const detail::Slot head = world.find_object(object);
        if (head == none) return detail::unknown(object);
        return world.shapes().describe(head);
    });
}

Result<CameraFrame> Engine::camera(GroupId group) const {
    const auto entry = [&] { return command::GetCamera{group}; };
    return state_->ask<Result<CameraFrame>>(entry, [&]() -> Result<CameraFrame> {
        const detail::Groups& groups = state_->world.groups();
        const detail::GroupSlot slot = groups.find(group);
        if (slot == none || !groups.camera(slot)) return detail::invalid(detail::name(group) + " has no camera");
        return state_->players.cameras.current_view(slot).frame;
    });
}

Result<Ids> Engine::within_sphere(Vec3 center, float radius, const QueryScope& scope) const {
    const auto entry = [&] { return command::WithinSphere{center, radius, scope}; };
    return state_->ask<Result<Ids>>(entry, [&]() -> Result<Ids> {
        if (Status status = detail::check_sphere_query(center, radius); !status.ok()) return status;
        return detail::find_within_sphere(state_->query_inputs(), center, radius, scope);
    });
}

Result<Ids> Engine::within_box(Vec3 min, Vec3 max, const QueryScope& scope) const {
    const auto entry = [&] { return command::WithinBox{min, max, scope}; };
    return state_->ask<Result<Ids>>(entry, [&]() -> Result<Ids> {
        if (Status status = detail::check_box("within_box", min, max); !status.ok()) return status;
        return detail::find_within_box(state_->query_inputs(), {min, max}, scope);
    });
}

Result<Ids> Engine::nearest(Vec3 point, std::size_t count, const QueryScope& scope) const {
    const auto entry = [&] { return command::Nearest{point, count, scope}; };
    return state_->ask<Result<Ids>>(entry, [&]() -> Result<Ids> {
        if (Status status = detail::check_nearest_query(point); !status.ok()) return status;
        return detail::find_nearest(state_->query_inputs(), point, count, scope);
    });
}

Result<Ids> Engine::reach(IdentityId object, NetworkId network, unsigned level) const {
    const auto entry = [&] { return command::Reach{object, network, level}; };
    return state_->ask<Result<Ids>>(entry, [&]() -> Result<Ids> {
        const detail::World& world = state_->world;
        const detail::Slot head = world.find_object(object);
        if (head == none) return detail::unknown(object);
        const detail::Network* const found = world.shapes().network(head, network);
        if (found != nullptr && level < found->levels.size())
            return detail::find_in_reach(state_->query_inputs(), head, found->levels[level], found->plane);
        const std::string part = found == nullptr ? "" : "level " + std::to_string(level) + " in ";
        return detail::invalid(detail::name(object) + " has no " + part + "reach network " +
                               std::to_string(network.value));
    });
}

}  // namespace purview
