// The calls about players and groups.
#include "engine/engine_state.hpp"

namespace purview {

Status Engine::add_player(PlayerId player, const AddPlayerOptions& options) {
    const record::Entry entry{record::add_player, player, options};
    return state_->change<Status>(entry, [&] {
        if (Status status = state_->world.add_player(player, options); !status.ok()) return status;
        const detail::PlayerSlot slot = state_->world.player_ids().find(player);
        if (!options.seen.empty()) state_->editor.hand_off(slot, options.seen);
        return Status{};
    });
}

Status Engine::remove_player(PlayerId player, const RemovePlayerOptions& options) {
    const record::Entry entry{record::remove_player, player, options};
    return state_->change<Status>(entry, [&] {
        const detail::PlayerSlot slot = state_->world.player_ids().find(player);
        if (slot != detail::none) state_->editor.suspend(slot);
        return state_->world.remove_player(player, options);
    });
}

Status Engine::set_paused(PlayerId player, bool paused) {
    const record::Entry entry{record::set_paused, player, paused};
    return state_->change<Status>(entry, [&] {
        Status status = state_->world.set_paused(player, paused);
        if (status.ok() && paused) state_->editor.suspend(state_->world.player_ids().find(player));
        return status;
    });
}

Status Engine::set_budget(PlayerId player, std::optional<std::uint32_t> enters_per_tick) {
    const record::Entry entry{record::set_budget, player, enters_per_tick};
    return state_->change<Status>(entry, [&] { return state_->world.set_budget(player, enters_per_tick); });
}

Status Engine::set_range_scale(PlayerId player, float scale) {
    const record::Entry entry{record::scale_player, player, scale};
    return state_->change<Status>(entry, [&] { return state_->world.set_range_scale(player, scale); });
}

Status Engine::set_viewpoint(PlayerId player, ViewpointId id, const Viewpoint& viewpoint) {
    const record::Entry entry{record::set_viewpoint, player, id, viewpoint};
    return state_->change<Status>(entry, [&] { return state_->world.set_viewpoint(player, id, viewpoint); });
}

Result<bool> Engine::remove_viewpoint(PlayerId player, ViewpointId id) {
    const record::Entry entry{record::remove_viewpoint, player, id};
    return state_->change<Result<bool>>(entry, [&] { return state_->world.remove_viewpoint(player, id); });
}

Result<bool> Engine::join_group(GroupId group, PlayerId player, const JoinOptions& options) {
    const record::Entry entry{record::player_joins, group, player, options};
    return state_->change<Result<bool>>(entry,
                                        [&] { return state_->world.set_member(group, player, true, options.lends); });
}

Result<bool> Engine::join_group(GroupId group, IdentityId id) {
    const record::Entry entry{record::identity_joins, group, id};
    return state_->change<Result<bool>>(entry, [&] { return state_->world.set_member(group, id, true); });
}

Result<bool> Engine::leave_group(GroupId group, PlayerId player) {
    const record::Entry entry{record::player_leaves, group, player};
    return state_->change<Result<bool>>(entry, [&] { return state_->world.set_member(group, player, false, false); });
}

Result<bool> Engine::leave_group(GroupId group, IdentityId id) {
    const record::Entry entry{record::identity_leaves, group, id};
    return state_->change<Result<bool>>(entry, [&] { return state_->world.set_member(group, id, false); });
}

Status Engine::share_vision(GroupId group, bool shared) {
    const record::Entry entry{record::share_vision, group, shared};
    return state_->change<Status>(entry, [&] { return state_->world.share_vision(group, shared); });
}

}  // namespace purview
