// Gathers anchors from the world.
#pragma once

#include "core/sorted_edits.hpp"
#include "core/world.hpp"
#include "spatial/anchors_by_space.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

/// Where an anchor comes from: an identity, or a viewpoint.
struct AnchorSource {
    Slot identity = none;
    ViewpointId viewpoint{};
    bool is_lent = true;
};

inline PlacedAnchor anchor_at(const World& world, Slot slot) {
    const Slot head = world.hierarchy().head(slot);
    return {world.traits(slot).space, {world.position(head), LayerMask{1} << world.identity(slot).layer, head}};
}

/// Starts loading their positions, a step at a time for all, so that the cache misses overlap.
inline void prefetch_positions(const World& world, const Pages& pages, std::span<const Anchor> anchors) {
    if (anchors.size() < 2) return;
    const auto for_each_place = [&](auto visit) {
        for (const Anchor& anchor : anchors) {
            const Route route = anchor.slot == none ? Route{} : world.routes()[anchor.slot];
            if (route.has_own_lane()) visit(pages[page_of(route.place())], lane_of(route.place()));
        }
    };
    for (const Anchor& anchor : anchors) world.routes().prefetch(anchor.slot);
    for_each_place([](const Page& page, unsigned /*lane*/) { prefetch(&page); });
    for_each_place([](const Page& page, unsigned lane) { page.prefetch_position(lane); });
}

/// Calls `visit(placed, source)` for each of the player's own anchors.
template <class Visit>
void for_each_own_anchor(const World& world, PlayerSlot player, Visit visit) {
    const auto is_own_anchor = [&](Slot slot) {
        return world.identity(slot).owner == player && world.gives_sight(slot);
    };
    for (const Slot slot : world.relations().sources(player)) {
        // An object's identities are all one point.
        const Slot head = world.hierarchy().head(slot);
        if (!is_own_anchor(slot) || (slot != head && is_own_anchor(head))) continue;
        visit(anchor_at(world, slot), AnchorSource{slot});
    }
    for (const auto& [id, viewpoint] : world.settings(player).viewpoints) {
        visit(PlacedAnchor{viewpoint.space, {viewpoint.position, LayerMask{1} << viewpoint.layer, none, player, id}},
              AnchorSource{none, id, viewpoint.lends});
    }
}

/// Gear is where its wearer is, so it adds nothing to a wearer that is an anchor on the same layer, but for its reach
/// and its facing.
inline bool repeats_wearer(const World& world, PlayerSlot player, Slot head) {
    if (head == none || !world.hierarchy().follows(head) || !world.shapes().networks(head).empty()) return false;
    if (world.facing(head) != Vec3{}) return false;
    const Slot parent = world.hierarchy().parent(head);
    const Identity& wearer = world.identity(parent);
    return wearer.owner == player && wearer.layer == world.identity(head).layer && world.gives_sight(parent);
}

/// Appends what the rules need of the player's anchors, or of those that it lends. Returns whether it lends all.
inline bool add_anchors(const World& world, PlayerSlot player, bool only_lent, Vector<PlacedAnchor>& anchors) {
    bool lends_all = true;
    for_each_own_anchor(world, player, [&](const PlacedAnchor& placed, const AnchorSource& source) {
        lends_all = lends_all && source.is_lent;
        if ((source.is_lent || !only_lent) && !repeats_wearer(world, player, placed.anchor.slot))
            anchors.push_back(placed);
    });
    return lends_all;
}

/// Calls `visit(slot)` for the identities that give sight to the player's teams, some perhaps twice.
template <class Visit>
void for_each_team_anchor(const World& world, PlayerSlot player, Visit visit) {
    world.groups().for_each_team(
        player, [&](const auto& team) { std::ranges::for_each(world.groups().anchors.sources(team.target), visit); });
}

/// The other players who lend to this one, each once.
inline void list_lenders(const World& world, PlayerSlot player, Vector<PlayerSlot>& lenders) {
    world.groups().for_each_team(player, [&](const auto& team) {
        world.groups().for_each_lender(team.target, [&](PlayerSlot lender) {
            if (lender != player) lenders.push_back(lender);
        });
    });
    sort_unique(lenders);
}

}  // namespace purview::detail
