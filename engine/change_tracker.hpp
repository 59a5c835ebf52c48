// Turns each change to players, groups and rules into marks that tell the next tick where to look.
#pragma once

#include "core/world_listener.hpp"
#include "engine/nearby_players.hpp"
#include "engine/view_editor.hpp"
#include "views/players.hpp"

namespace purview::detail {

class ChangeTracker final : public WorldListener {
public:
    /// It uses none of them before the world's first call.
    ChangeTracker(const World& world, Rulebook& rulebook, Index& index, Players& players, NearbyPlayers& nearby,
                  ViewEditor& editor)
        : world_{world}, rulebook_{rulebook}, index_{index}, players_{players}, nearby_{nearby}, editor_{editor} {}

private:
    Vec3 lane_position(Place place) override { return index_.moves.position_at(place); }
    void lane_moved(Place place, Vec3 position) override { index_.moves.log({position, place}); }
    void joined(PlayerSlot player) override;
    void resumed(PlayerSlot player) override;
    void anchors_changed(PlayerSlot player) override;
    void anchor_turned(PlayerSlot player) override;
    void team_anchor_turned(GroupSlot group) override;
    void reparenting(Slot head, Slot parent) override;
    void component_lost(Slot component) override;
    void viewpoint_placed(PlayerSlot player, const Viewpoint& viewpoint) override;
    void range_scale_changed(PlayerSlot player) override;
    void traffic_changed(Slot identity, bool has_new_weight) override;
    void listing_changed(PlayerSlot player, Slot identity) override;
    void player_regrouped(PlayerSlot player, GroupSlot group, bool membership_changed) override;
    void group_changed(GroupSlot group) override;
    void rules_changed(RuleSetSlot rule_set) override;

    const World& world_;
    Rulebook& rulebook_;
    Index& index_;
    Players& players_;
    NearbyPlayers& nearby_;
    ViewEditor& editor_;
};

}  // namespace purview::detail
