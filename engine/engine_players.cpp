// The calls about players and groups.
#include "engine/engine_state.hpp"

namespace purview {

Status Engine::add_player(PlayerId player, const AddPlayerOptions& options) {
    const auto entry = [&] { return command::AddPlayer{player, options}; };
    const std::size_t room = state_->room_for_player() + (options.seen.size() * detail::room_for::exported_byte);
    return state_->grow<Status>(room, entry, [&] {
        if (Status status = state_->world.add_player(player, options); !status.ok()) return status;
        const detail::PlayerSlot slot = state_->world.player_ids().find(player);
        if (!options.seen.empty()) state_->editor.hand_off(slot, options.seen);
        return Status{};
    });
}

Status Engine::remove_player(PlayerId player, const RemovePlayerOptions& options) {
    const auto entry = [&] { return command::RemovePlayer{player, options}; };
    return state_->change<Status>(entry, [&] {
        const detail::PlayerSlot slot = state_->world.player_ids().find(player);
        if (slot != detail::none) state_->editor.suspend(slot);
        return state_->world.remove_player(player, options);
    });
}

Status Engine::remove_player(PlayerId player, const RemovePlayerOptions& options, std::vector<IdentityId>& removed) {
    const std::size_t first = state_->world.despawned().size();
    Status status = remove_player(player, options);
    return status.ok() ? state_->list_despawned(first, removed) : std::move(status);
}

Status Engine::set_paused(PlayerId player, bool paused) {
    const auto entry = [&] { return command::SetPaused{player, paused}; };
    return state_->change<Status>(entry, [&] {
        Status status = state_->world.set_paused(player, paused);
        if (status.ok() && paused) state_->editor.suspend(state_->world.player_ids().find(player));
        return status;
    });
}

Status Engine::set_budget(PlayerId player, std::optional<std::uint32_t> enters_per_tick) {
    const auto entry = [&] { return command::SetBudget{player, enters_per_tick}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_budget(player, enters_per_tick); });
}

Status Engine::set_range_scale(PlayerId player, float scale) {
    const auto entry = [&] { return command::SetPlayerRangeScale{player, scale}; };
    return state_->change<Status>(entry, [&] { return state_->world.set_range_scale(player, scale); });
}

Status Engine::set_viewpoint(PlayerId player, ViewpointId id, const Viewpoint& viewpoint) {
    const auto entry = [&] { return command::SetViewpoint{player, id, viewpoint}; };
    return state_->grow<Status>(state_->room_for_viewpoint(player, id), entry,
                                [&] { return state_->world.set_viewpoint(player, id, viewpoint); });
}

Result<bool> Engine::remove_viewpoint(PlayerId player, ViewpointId id) {
    const auto entry = [&] { return command::RemoveViewpoint{player, id}; };
    return state_->change<Result<bool>>(entry, [&] { return state_->world.remove_viewpoint(player, id); });
}

Result<bool> Engine::join_group(GroupId group, PlayerId player, const JoinOptions& options) {
    const auto entry = [&] { return command::PlayerJoinGroup{group, player, options}; };
    return state_->grow<Result<bool>>(detail::room_for::entry, entry,
                                      [&] { return state_->world.set_member(group, player, true, options.lends); });
}

Result<bool> Engine::join_group(GroupId group, IdentityId id, const IdentityJoinOptions& options) {
    const auto entry = [&] { return command::IdentityJoinGroup{group, id, options}; };
    return state_->grow<Result<bool>>(detail::room_for::entry, entry,
                                      [&] { return state_->world.set_member(group, id, true, options.gives_sight); });
}

Result<bool> Engine::leave_group(GroupId group, PlayerId player) {
    const auto entry = [&] { return command::PlayerLeaveGroup{group, player}; };
    return state_->change<Result<bool>>(entry, [&] { return state_->world.set_member(group, player, false, false); });
}

Result<bool> Engine::leave_group(GroupId group, IdentityId id) {
    const auto entry = [&] { return command::IdentityLeaveGroup{group, id}; };
    return state_->change<Result<bool>>(entry, [&] { return state_->world.set_member(group, id, false, false); });
}

Status Engine::share_vision(GroupId group, bool shared) {
    const auto entry = [&] { return command::ShareVision{group, shared}; };
    return state_->grow<Status>(shared ? state_->room_for_group(group) : 0, entry,
                                [&] { return state_->world.share_vision(group, shared); });
}

}  // namespace purview
