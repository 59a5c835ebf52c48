#include "parallel/change_tracker.hpp"

#include "parallel/machine.hpp"

namespace purview::detail {

void ChangeTracker::joined(PlayerSlot player) { machine_.audience.join(player); }
void ChangeTracker::left(PlayerSlot player) { machine_.audience.leave(player); }

void ChangeTracker::anchors_changed(PlayerSlot player) {
    machine_.audience.wake_by_name(player, Wake::list_anchors);
    machine_.audience.note_anchors_changed();
}

void ChangeTracker::tie_changed(PlayerSlot player, Slot identity) { machine_.audience.nominate(player, identity); }

void ChangeTracker::spawned(Slot identity, Vec3 position) { machine_.shelves.put_in_nursery(identity, position); }
void ChangeTracker::attached(Slot component, Slot head) { spawned(component, machine_.pages.position(head)); }
void ChangeTracker::despawned(Slot identity) { machine_.pages.vacate(machine_.pages.place(identity)); }

// Whoever has a bit for the identity finds it unsettled, and whoever covers its page finds it by the rules.
// That leaves those who would see it through a tie, or through its parent.
void ChangeTracker::reclassified(Slot identity) {
    const Hierarchy& hierarchy = machine_.world.hierarchy();
    Pages& pages = machine_.pages;
    pages.unsettle(pages.place(identity), !hierarchy.is_plain(identity));
    machine_.shelves.expect(identity);

    for (const Tie& tie : machine_.world.ties().of(identity)) machine_.audience.nominate(tie.player, identity);
    if (machine_.rulebook.reach(machine_.world.identity(identity).rule_set).scope != Scope::everywhere) return;
    hierarchy.for_each_component(hierarchy.parent(identity), [&](Slot above) {
        for (const PlayerSlot player : pages.details(page_of(pages.place(above))).holders) {
            machine_.audience.nominate(player, identity);
        }
    });
}

void ChangeTracker::followers_changed(Slot identity) {
    const World& world = machine_.world;
    machine_.pages.set_followers(identity, world.identity(identity).is_anchor(),
                                 world.hierarchy().shares_object(identity));
}

void ChangeTracker::rules_changed(RuleSetSlot rule_set) {
    const bool used = machine_.shelves.was_ever_used(rule_set);
    const bool was_near = used && machine_.rulebook.reach(rule_set).scope == Scope::near;
    machine_.rulebook.define(rule_set, machine_.world.rules(rule_set));
    if (!used) return;

    machine_.shelves.note_rules_changed(rule_set);
    if (was_near && machine_.rulebook.reach(rule_set).scope == Scope::near) {
        machine_.audience.wake_all(Wake::everything);
        return;
    }
    machine_.world.for_each_identity([&](Slot identity) {
        if (machine_.world.identity(identity).rule_set == rule_set) reclassified(identity);
    });
}

}  // namespace purview::detail
