// Gathers anchors from the world.
#pragma once

#include "core/world.hpp"
#include "spatial/pages.hpp"
#include "spatial/vantage.hpp"

namespace purview::detail {

/// Calls `visit(placed, viewpoint)` for each of the player's own anchors. `viewpoint` is null for an identity.
template <class Visit>
void for_each_own_anchor(const World& world, const Pages& pages, PlayerSlot player, Visit visit) {
    const auto is_own_anchor = [&](Slot slot) {
        return world.identity(slot).owner == player && world.identity(slot).anchor;
    };
    for (const Slot slot : world.ties().sources(player)) {
        // An object's identities are all one point.
        const Slot head = world.hierarchy().head(slot);
        if (!is_own_anchor(slot) || (slot != head && is_own_anchor(head))) continue;
        const Anchor anchor{pages.position(slot), LayerMask{1} << world.identity(slot).layer, slot};
        visit(PlacedAnchor{world.traits(slot).space, anchor}, static_cast<const ViewpointId*>(nullptr));
    }
    for (const auto& [id, viewpoint] : world.settings(player).viewpoints) {
        visit(PlacedAnchor{viewpoint.space, {viewpoint.position, LayerMask{1} << viewpoint.layer, none}}, &id);
    }
}

inline void add_own_anchors(const World& world, const Pages& pages, PlayerSlot player, Vector<PlacedAnchor>& anchors) {
    for_each_own_anchor(world, pages, player, [&](const PlacedAnchor& anchor, const ViewpointId* /*viewpoint*/) {
        anchors.push_back(anchor);
    });
}

template <class Visit>
void for_each_lender(const World& world, GroupSlot group, Visit visit) {
    const Ties& members = world.groups().players;
    for (const PlayerSlot player : members.sources(group)) {
        if (members.between(player, group).is(Role::lender)) visit(player);
    }
}

/// Calls `visit(tie)` for each group of the player's that shares vision.
template <class Visit>
void for_each_team(const World& world, PlayerSlot player, Visit visit) {
    if (world.groups().sharing().empty()) return;
    for (const Tie& tie : world.groups().players.of(player)) {
        if (world.groups().shares_vision(tie.target)) visit(tie);
    }
}

}  // namespace purview::detail
