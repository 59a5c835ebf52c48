#include "engine/change_tracker.hpp"

namespace purview::detail {

void ChangeTracker::joined(PlayerSlot player) {
    players_.views.join(player);
    players_.views.view(player).is_suspended = world_.settings(player).paused;
    players_.visible.join(player);
    players_.outboxes.reset(player);
}

void ChangeTracker::resumed(PlayerSlot player) {
    players_.views.view(player).is_suspended = false;
    players_.views.wake(player, wake::start | wake::all_pages);
}

void ChangeTracker::anchors_changed(PlayerSlot player) {
    players_.views.wake(player, wake::list_anchors);
    for (const auto& membership : world_.groups().players.of(player)) {
        if (membership.is(Role::lender)) group_changed(membership.target);
    }
}

void ChangeTracker::anchor_turned(PlayerSlot player) {
    if (!rulebook_.has_cones()) return;
    players_.views.wake(player, wake::spatial_all);
    for (const auto& membership : world_.groups().players.of(player)) {
        if (membership.is(Role::lender)) players_.teams.note_turned(membership.target);
    }
}

void ChangeTracker::team_anchor_turned(GroupSlot group) {
    if (rulebook_.has_cones()) players_.teams.note_turned(group);
}

void ChangeTracker::reparenting(Slot head, Slot parent) {
    if (players_.report_options.parents) editor_.note_reparenting(head, parent);
}

void ChangeTracker::component_lost(Slot component) {
    if (players_.report_options.parents) editor_.note_lost(component);
}

void ChangeTracker::viewpoint_placed(PlayerSlot player, const Viewpoint& viewpoint) {
    nearby_.add_viewpoint(player, viewpoint);
}

void ChangeTracker::range_scale_changed(PlayerSlot player) {
    // The scale decides whether a team measures for the player.
    const bool may_have_team = !world_.groups().players.of(player).empty();
    players_.views.wake(player, may_have_team ? wake::spatial_all | wake::cover : wake::spatial_all);
}

void ChangeTracker::traffic_changed(Slot identity, bool has_new_weight) {
    players_.outboxes.turn_on();
    if (has_new_weight) players_.outboxes.note_weight(identity);
}

void ChangeTracker::listing_changed(PlayerSlot player, Slot identity) {
    players_.views.queue_recheck(player, identity);
}

void ChangeTracker::player_regrouped(PlayerSlot player, GroupSlot group, bool membership_changed) {
    group_changed(group);
    bool concerns_all = world_.groups().shares_vision(group) || world_.groups().camera(group);
    if (membership_changed) {
        rulebook_.for_each_naming(world_.groups().id(group), [&](RuleSetSlot rule_set) {
            concerns_all = concerns_all || index_.lanes.count_using(rule_set) > 0;
        });
        for_each_named_by(players_.inputs, group, [&](Slot slot) { players_.views.queue_recheck(player, slot); });
    }
    if (concerns_all) players_.views.wake(player, wake::all_pages);
}

void ChangeTracker::group_changed(GroupSlot group) {
    players_.teams.note_changed(group);
    players_.cameras.note_changed(group);
}

void ChangeTracker::rules_changed(RuleSetSlot rule_set) {
    // A view does not cover what a cap leaves out, and looks for the components that one hid only while there are caps.
    const bool had_cap = rulebook_.has_cap(rule_set);
    if (rulebook_.define(rule_set, world_.rules(rule_set))) {
        index_.lanes.touch_users(rule_set);
    } else {
        index_.partitions.note_range_changed(rule_set);
        index_.lanes.invalidate(rule_set);
    }
    if (had_cap) players_.views.wake_all(wake::all_pages);
    index_.overlay.drop_touched();
    players_.outboxes.note_rules(rule_set);
}

}  // namespace purview::detail
