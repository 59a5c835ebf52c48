// How the layers above learn of changes to the model.
#pragma once

#include "core/groups.hpp"
#include "core/slots.hpp"
#include "purview/geometry.hpp"

namespace purview::detail {

/// Hears of each change to the world that could change a view.
class WorldListener {
public:
    WorldListener() = default;
    WorldListener(const WorldListener&) = delete;
    WorldListener& operator=(const WorldListener&) = delete;
    virtual ~WorldListener() = default;

    virtual void joined(PlayerSlot player) = 0;
    virtual void left(PlayerSlot player) = 0;
    /// Which anchors and viewpoints the player has, or their layers, spaces or reach networks.
    virtual void anchors_changed(PlayerSlot player) = 0;
    virtual void range_scale_changed(PlayerSlot player) = 0;
    virtual void resumed(PlayerSlot player) = 0;
    /// The player's roles towards the identity.
    virtual void tie_changed(PlayerSlot player, Slot identity) = 0;

    /// These two come before anything else about the identity.
    virtual void spawned(Slot identity, Vec3 position) = 0;
    virtual void attached(Slot component, Slot head) = 0;
    virtual void despawned(Slot identity) = 0;
    /// What decides who sees it: its rule set, space, range scale, shapes or parent, or whether it has children.
    virtual void reclassified(Slot identity) = 0;
    /// Whether it is an anchor, or moves with others.
    virtual void followers_changed(Slot identity) = 0;
    /// The object must go to where its parent is.
    virtual void began_following(Slot head) = 0;

    /// These come while the group still has its slot.
    virtual void player_regrouped(PlayerSlot player, GroupSlot group) = 0;
    virtual void identity_regrouped(Slot identity, GroupSlot group) = 0;
    /// Whether the group shares vision, or who lends to it while it does.
    virtual void vision_changed(GroupSlot group) = 0;
    /// The group's camera, or who lends to it while it has one.
    virtual void camera_changed(GroupSlot group) = 0;

    /// The rules of a set, or with `inherited` those of the default.
    virtual void rules_changed(RuleSetSlot rule_set) = 0;
};

}  // namespace purview::detail
