#include "parallel/machine/change_tracker.hpp"

#include "parallel/audience/anchors.hpp"
#include "parallel/machine/machine.hpp"
#include "parallel/machine/positions.hpp"

namespace purview::detail {

void ChangeTracker::joined(PlayerSlot player) { machine_.audience.join(player); }
void ChangeTracker::left(PlayerSlot player) { machine_.audience.leave(player); }

void ChangeTracker::anchors_changed(PlayerSlot player) {
    machine_.audience.wake_by_name(player, Wake::list_anchors);
    machine_.audience.note_anchors_changed();
    for_each_team(machine_.world, player, [&](const Tie& team) {
        if (team.is(Role::lender)) machine_.teams.note_changed(team.target);
    });
}

void ChangeTracker::range_scale_changed(PlayerSlot player) {
    machine_.audience.wake_by_name(player, Wake::measure_all);
}

void ChangeTracker::resumed(PlayerSlot player) {
    machine_.audience.wake_by_name(player, Wake::everything);
    for (const Slot identity : machine_.world.ties().sources(player)) machine_.audience.nominate(player, identity);
}

void ChangeTracker::tie_changed(PlayerSlot player, Slot identity) { machine_.audience.nominate(player, identity); }

void ChangeTracker::spawned(Slot identity, Vec3 position) { machine_.shelves.put_in_nursery(identity, position); }
void ChangeTracker::attached(Slot component, Slot head) { spawned(component, machine_.pages.position(head)); }
void ChangeTracker::despawned(Slot identity) { machine_.pages.vacate(machine_.pages.place(identity)); }

const Footprint& ChangeTracker::footprint_of(Slot identity) const {
    return machine_.rulebook[machine_.world.identity(identity).rule_set].footprint();
}

// Whoever has a bit for the identity finds it unsettled, and whoever covers its page finds it by the rules.
// That leaves those who would see it through a tie, a group or its parent.
void ChangeTracker::reclassified(Slot identity) {
    const World& world = machine_.world;
    const Hierarchy& hierarchy = world.hierarchy();
    Pages& pages = machine_.pages;
    pages.unsettle(pages.place(identity), !hierarchy.is_plain(identity));
    machine_.shelves.expect(identity);
    machine_.loose.note_changed(identity);

    for (const Tie& tie : world.ties().of(identity)) machine_.audience.nominate(tie.target, identity);
    for (const Tie& tie : world.groups().identities.of(identity)) identity_regrouped(identity, tie.target);
    if (!footprint_of(identity).certain) return;
    hierarchy.for_each_component(hierarchy.parent(identity), [&](Slot above) {
        for (const PlayerSlot player : pages.details(page_of(pages.place(above))).holders)
            machine_.audience.nominate(player, identity);
    });
}

void ChangeTracker::followers_changed(Slot identity) {
    const World& world = machine_.world;
    machine_.pages.set_followers(identity, world.identity(identity).is_anchor(),
                                 world.hierarchy().moves_with_others(identity));
}

void ChangeTracker::began_following(Slot head) {
    move_object(machine_, head, machine_.pages.position(machine_.world.hierarchy().parent(head)));
}

void ChangeTracker::player_regrouped(PlayerSlot player, GroupSlot group) {
    const Groups& groups = machine_.world.groups();
    const Footprint& any_footprint = machine_.rulebook.any_footprint();
    if (any_footprint.by_group) {
        for (const Slot identity : groups.identities.sources(group)) {
            if (footprint_of(identity).by_group) machine_.audience.nominate(player, identity);
        }
    }
    if ((any_footprint.named_groups & Footprint::bit_of(groups.id(group))) != 0)
        machine_.audience.wake_by_name(player, Wake::everything);
    if (groups.shares_vision(group)) machine_.audience.note_team_changed(player);
    if (groups.camera(group)) machine_.audience.wake_by_name(player, Wake::measure_all);
}

void ChangeTracker::identity_regrouped(Slot identity, GroupSlot group) {
    if (!footprint_of(identity).by_group) return;
    for (const PlayerSlot player : machine_.world.groups().players.sources(group))
        machine_.audience.nominate(player, identity);
}

void ChangeTracker::vision_changed(GroupSlot group) {
    machine_.teams.note_changed(group);
    for (const PlayerSlot player : machine_.world.groups().players.sources(group))
        machine_.audience.note_team_changed(player);
}

void ChangeTracker::camera_changed(GroupSlot group) { machine_.cameras.note_changed(group); }

void ChangeTracker::rules_changed(RuleSetSlot rule_set) {
    const bool used = machine_.shelves.was_ever_used(rule_set);
    const Footprint before = used ? machine_.rulebook[rule_set].footprint() : Footprint{};
    machine_.rulebook.define(rule_set, machine_.world.rules(rule_set));
    if (!used) return;

    machine_.shelves.note_rules_changed(rule_set);
    machine_.audience.wake_all(Wake::everything);
    // Its identities keep their keys, so that a range can change on every tick.
    const Footprint& now = machine_.rulebook[rule_set].footprint();
    if (before.is_geometric() && now.is_geometric() && before.near == now.near) return;
    machine_.world.for_each_identity([&](Slot identity) {
        if (machine_.world.identity(identity).rule_set == rule_set) reclassified(identity);
    });
}

}  // namespace purview::detail
