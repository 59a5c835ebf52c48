// How the layers above learn of changes to players, groups and rules. For identities, see `World::touched`.
// It is also how the world reads the positions that the index holds.
#pragma once

#include "core/groups.hpp"
#include "core/slots.hpp"

namespace purview::detail {

class WorldListener {
public:
    WorldListener() = default;
    WorldListener(const WorldListener&) = delete;
    WorldListener& operator=(const WorldListener&) = delete;
    virtual ~WorldListener() = default;

    /// Many threads may read at once.
    virtual Vec3 lane_position(Place place) = 0;
    virtual void lane_moved(Place place, Vec3 position) = 0;

    virtual void joined(PlayerSlot player) = 0;
    virtual void resumed(PlayerSlot player) = 0;
    /// Which anchors and viewpoints the player has, or their layers, spaces or reach networks.
    virtual void anchors_changed(PlayerSlot player) = 0;
    /// Which way one of the player's anchors faces, or one of the group's.
    virtual void anchor_turned(PlayerSlot player) = 0;
    virtual void team_anchor_turned(GroupSlot group) = 0;
    /// The object is about to get this parent, which may be `none`.
    virtual void reparenting(Slot head, Slot parent) = 0;
    /// The component was despawned, and its object lives on.
    virtual void component_lost(Slot component) = 0;
    virtual void viewpoint_placed(PlayerSlot player, const Viewpoint& viewpoint) = 0;
    virtual void range_scale_changed(PlayerSlot player) = 0;
    virtual void traffic_changed(Slot identity, bool has_new_weight) = 0;
    /// What the lists say of the pair.
    virtual void listing_changed(PlayerSlot player, Slot identity) = 0;

    /// These two come while the group still has its slot.
    virtual void player_regrouped(PlayerSlot player, GroupSlot group, bool membership_changed) = 0;
    /// Whether the group shares vision, its own anchors, or its camera.
    virtual void group_changed(GroupSlot group) = 0;

    /// The rules of a set, or with `inherited` those of the default.
    virtual void rules_changed(RuleSetSlot rule_set) = 0;
};

}  // namespace purview::detail
