#include "engine/nearby_players.hpp"

#include <algorithm>
#include <iterator>

#include "core/listings.hpp"

namespace purview::detail {
namespace {

/// Holds the anchors from which an object with that footprint and extent could enter.
Box anchor_area(const World& world, Vec3 position, const Footprint& footprint, float extent) {
    Search search = footprint.search;
    float range = std::max(footprint.enter * world.greatest_player_scale(), search.by_volume ? extent : 0);
    for (const Plane plane : all_planes) {
        if (search.reach_levels == 0 || world.shapes().greatest_outline(plane) == 0) continue;
        range = std::max(range, with_slack(world.shapes().greatest_outline(plane) + extent));
        (plane == Plane::xy ? search.bounds_z : search.bounds_y) = false;
    }
    return area_within(box_at(position), search.breadth == Breadth::own_spaces ? 2 * world_edge : range,
                       search.bounds_y, search.bounds_z);
}

}  // namespace

void NearbyPlayers::add_viewpoint(PlayerSlot player, const Viewpoint& viewpoint) {
    if (viewpoints_.size() < most_viewpoints_) {
        viewpoints_.add(viewpoint.space, viewpoint.position, 0, player);
    } else {
        most_viewpoints_ = 0;
    }
}

void NearbyPlayers::index_viewpoints() {
    const World& world = players_.inputs.world;
    viewpoints_.clear();
    for (const PlayerSlot player : players_.views.all()) {
        for (const auto& [id, viewpoint] : world.settings(player).viewpoints)
            viewpoints_.add(viewpoint.space, viewpoint.position, 0, player);
    }
    most_viewpoints_ = (2 * viewpoints_.size()) + (players_.views.all().size() / 8) + 64;
}

void NearbyPlayers::find(Slot root, Vector<PlayerSlot>& found) {
    const World& world = players_.inputs.world;
    const Rulebook& rulebook = players_.inputs.rulebook;
    const auto add = [&](PlayerSlot player) { found.push_back(player); };
    Footprint footprint;
    world.hierarchy().for_each_component(root, [&](Slot slot) {
        const Footprint& own = rulebook[world.identity(slot).rule_set].footprint();
        footprint.add_alternative({.search = own.search, .enter = own.enter * world.traits(slot).range_scale});
        for_each_named_player(world, slot, add);
        for_each_grouped_player(world, rulebook, slot, add);
    });
    const Search& search = footprint.search;
    if (search.breadth == Breadth::all_spaces) {
        std::ranges::for_each(players_.views.all(), add);
        return;
    }
    const Traits& traits = world.traits(root);
    if (search.near || search.by_volume || search.reach_levels != 0 || search.breadth == Breadth::own_spaces)
        find_by_anchors(traits.space, anchor_area(world, world.position(root), footprint, traits.extent), found);
    if (search.by_camera) find_by_cameras(traits.space, world.position(root), found);
}

void NearbyPlayers::find_by_anchors(SpaceId space, const Box& area, Vector<PlayerSlot>& found) {
    const World& world = players_.inputs.world;
    const std::size_t first = found.size();
    teams_.clear();
    const auto area_for = [&](float /*extent*/) { return area; };
    anchors_.clear();
    players_.inputs.index.overlay.for_each_object(space, area_for, Sought::anchors, [&](Slot head, Vec3 /*position*/) {
        world.prefetch(anchors_.emplace_back(head));
    });
    for (const Slot head : anchors_) {
        world.hierarchy().for_each_component(head, [&](Slot slot) {
            if (world.gives_sight(slot)) players_.views.prefetch(found.emplace_back(world.identity(slot).owner));
            for (const auto& team : world.groups().anchors.of(slot)) teams_.push_back(team.target);
        });
    }
    if (most_viewpoints_ == 0) index_viewpoints();
    viewpoints_.search(space, area_for, [&](PlayerSlot player) { found.push_back(player); });

    for (const PlayerSlot owner : std::span{found}.subspan(first))
        world.groups().for_each_team(owner, [&](const auto& team) { teams_.push_back(team.target); });
    sort_unique(teams_);
    for (const GroupSlot team : teams_)
        std::ranges::copy(world.groups().players.sources(team), std::back_inserter(found));
}

void NearbyPlayers::find_by_cameras(SpaceId space, Vec3 point, Vector<PlayerSlot>& found) {
    for (const GroupSlot group : players_.cameras.active()) {
        const CameraView& view = players_.cameras.refresh(group);
        if (view.counts(space, all_layers) && view.shows(point, 0))
            std::ranges::copy(players_.inputs.world.groups().players.sources(group), std::back_inserter(found));
    }
}

}  // namespace purview::detail
