// Players: joining, their settings, and groups.
#include <cmath>

#include "core/refusals.hpp"
#include "core/world.hpp"
#include "purview/limits.hpp"

namespace purview::detail {

Status World::check(std::optional<PlayerId> id) const {
    return id && player_ids_.find(*id) == none ? unknown(*id) : Status{};
}

Status World::add_player(PlayerId id, const AddPlayerOptions& options) {
    if (player_ids_.find(id) != none) return duplicate(id);
    if (player_ids_.slots_taken() == limits::players) return past_limit(id, limits::players, "players");
    if (Status status = check_options(id, options); !status.ok()) return status;
    const PlayerSlot player = player_ids_.insert(id);
    if (options.paused) players_.edit(player).paused = true;
    listener_.joined(player);
    return {};
}

Status World::set_paused(PlayerId id, bool paused) {
    const PlayerSlot player = player_ids_.find(id);
    if (player == none) return unknown(id);
    if (std::exchange(players_.edit(player).paused, paused) && !paused) listener_.resumed(player);
    return {};
}

Status World::set_budget(PlayerId id, std::optional<std::uint32_t> budget) {
    const PlayerSlot player = player_ids_.find(id);
    if (player == none) return unknown(id);
    PlayerSettings& settings = players_.edit(player);
    settings.budget = budget;
    settings.limits_entries = budget || entry_room(settings.bandwidth);
    return {};
}

Status World::set_bandwidth(PlayerId id, const Bandwidth& bandwidth) {
    const PlayerSlot player = player_ids_.find(id);
    if (player == none) return unknown(id);
    PlayerSettings& settings = players_.edit(player);
    settings.bandwidth = bandwidth;
    settings.limits_entries = settings.budget || entry_room(bandwidth);
    return {};
}

Status World::set_range_scale(PlayerId id, float scale) {
    const PlayerSlot player = player_ids_.find(id);
    if (player == none) return unknown(id);
    if (Status status = check_scale(id, scale); !status.ok()) return status;
    change_scale(player, scale);
    return {};
}

void World::change_scale(PlayerSlot player, float scale) {
    const float old_scale = players_[player].range_scale;
    if (old_scale == scale) return;
    players_.edit(player).range_scale = scale;
    const auto count_of = [&](float above_1) -> std::uint32_t& {
        return scale_counts_[static_cast<std::size_t>(std::ilogb(std::nextafter(above_1, 0.0F)))];
    };
    if (old_scale > 1) --count_of(old_scale);
    if (scale > 1) ++count_of(scale);
    listener_.range_scale_changed(player);
}

float World::greatest_player_scale() const {
    std::size_t classes = scale_counts_.size();
    while (classes > 0 && scale_counts_[classes - 1] == 0) --classes;
    return static_cast<float>(1U << classes);
}

Status World::set_viewpoint(PlayerId id, ViewpointId viewpoint_id, const Viewpoint& viewpoint) {
    const PlayerSlot player = player_ids_.find(id);
    if (player == none) return unknown(id);
    if (Status status = check_viewpoint(id, viewpoint_id, viewpoint); !status.ok()) return status;
    const auto [entry, is_new] = players_.edit(player).viewpoints.try_emplace(viewpoint_id, viewpoint);
    if (std::exchange(entry->second, viewpoint) == viewpoint && !is_new) return {};
    listener_.viewpoint_placed(player, viewpoint);
    listener_.anchors_changed(player);
    return {};
}

Result<bool> World::remove_viewpoint(PlayerId id, ViewpointId viewpoint_id) {
    const PlayerSlot player = player_ids_.find(id);
    if (player == none) return unknown(id);
    const bool removed = players_.edit(player).viewpoints.erase(viewpoint_id) > 0;
    if (removed) listener_.anchors_changed(player);
    return removed;
}

Result<GroupSlot> World::open_group(GroupId id, bool needed) {
    if (const GroupSlot group = groups_.find(id); group != none || !needed) return group;
    if (groups_.is_full()) return past_limit(name(id), limits::groups, "groups");
    return groups_.add(id);
}

Result<bool> World::set_member(GroupId group_id, PlayerId id, bool member, bool lends) {
    const PlayerSlot player = player_ids_.find(id);
    if (player == none) return unknown(id);
    const Result<GroupSlot> opened = open_group(group_id, member);
    if (!opened.ok()) return opened.status();
    return opened.value() != none && change_member(opened.value(), player, member, lends);
}

bool World::change_member(GroupSlot group, PlayerSlot player, bool member, bool lends) {
    const bool changed = groups_.players.set(player, group, Role::member, member);
    const bool lenders_changed = groups_.players.set(player, group, Role::lender, member && lends);
    if (changed || lenders_changed) listener_.player_regrouped(player, group, changed);
    groups_.drop_if_unused(group);
    return changed;
}

Result<bool> World::set_member(GroupId group_id, IdentityId id, bool member, bool gives_sight) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    const Result<GroupSlot> opened = open_group(group_id, member);
    if (!opened.ok()) return opened.status();
    const GroupSlot group = opened.value();
    if (group == none) return false;
    const bool changed = groups_.identities.set(slot, group, Role::member, member);
    if (groups_.anchors.set(slot, group, Role::lender, member && gives_sight)) {
        touch(slot);
        listener_.group_changed(group);
    }
    if (member) mark_joined(slot);
    if (changed) for_each_with_joiner(slot, [&](Slot part) { touch(part); });
    groups_.drop_if_unused(group);
    return changed;
}

void World::mark_joined(Slot slot) {
    if (std::exchange(traits_.edit(slot).joiner, slot) == slot) return;
    touch(slot);
    if (hierarchy_.head(slot) == slot) inherit_below(slot, true);
}

Status World::share_vision(GroupId group_id, bool shared) {
    const Result<GroupSlot> opened = open_group(group_id, shared);
    if (!opened.ok()) return opened.status();
    const GroupSlot group = opened.value();
    if (group == none || groups_.shares_vision(group) == shared) return {};
    groups_.set_sharing(group, shared);
    listener_.group_changed(group);
    groups_.drop_if_unused(group);
    return {};
}

Status World::set_camera(GroupId group_id, const std::optional<Camera>& camera) {
    if (Status status = camera ? check_camera(group_id, *camera) : Status{}; !status.ok()) return status;
    const Result<GroupSlot> opened = open_group(group_id, camera.has_value());
    if (!opened.ok()) return opened.status();
    const GroupSlot group = opened.value();
    if (group == none) return {};
    groups_.set_camera(group, camera);
    listener_.group_changed(group);
    groups_.drop_if_unused(group);
    return {};
}

}  // namespace purview::detail
