// Turns each change to the world into marks on pages and players, which tell the next tick where to look.
#pragma once

#include "core/world_listener.hpp"
#include "parallel/rules/footprint.hpp"

namespace purview::detail {

struct Machine;

class ChangeTracker final : public WorldListener {
public:
    explicit ChangeTracker(Machine& machine) : machine_{machine} {}

private:
    void joined(PlayerSlot player) override;
    void left(PlayerSlot player) override;
    void anchors_changed(PlayerSlot player) override;
    void range_scale_changed(PlayerSlot player) override;
    void resumed(PlayerSlot player) override;
    void tie_changed(PlayerSlot player, Slot identity) override;
    void spawned(Slot identity, Vec3 position) override;
    void attached(Slot component, Slot head) override;
    void despawned(Slot identity) override;
    void reclassified(Slot identity) override;
    void followers_changed(Slot identity) override;
    void began_following(Slot head) override;
    void player_regrouped(PlayerSlot player, GroupSlot group) override;
    void identity_regrouped(Slot identity, GroupSlot group) override;
    void vision_changed(GroupSlot group) override;
    void camera_changed(GroupSlot group) override;
    void rules_changed(RuleSetSlot rule_set) override;

    [[nodiscard]] const Footprint& footprint_of(Slot identity) const;

    Machine& machine_;
};

}  // namespace purview::detail
