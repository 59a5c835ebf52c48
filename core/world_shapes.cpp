// Volumes, reach networks, surfaces and facings.
#include "core/refusals.hpp"
#include "core/world.hpp"
#include "purview/limits.hpp"

namespace purview::detail {

Status World::set_volumes(IdentityId id, std::span<const Volume> volumes) {
    const Slot head = find_object(id);
    if (head == none) return unknown(id);
    if (Status status = check_volumes(id, volumes); !status.ok()) return status;
    shapes_.set_volumes(head, volumes);
    reshape(head);
    return {};
}

Status World::set_facing(IdentityId id, std::optional<Vec3> facing) {
    const Slot head = find_object(id);
    if (head == none) return unknown(id);
    if (facing && !is_facing(*facing)) return check_facing(id, *facing);
    const Vec3 old = facings_[head];
    if (old == facing.value_or(Vec3{})) return {};
    if (facing) {
        facings_.edit(head) = *facing;
    } else {
        facings_.erase(head);
    }
    hierarchy_.for_each_component(head, [&](Slot slot) {
        for (const auto& team : groups_.anchors.of(slot)) listener_.team_anchor_turned(team.target);
        if (!gives_sight(slot)) return;
        // Gear without a facing adds nothing to its wearer, and is left out of the anchors.
        if (old == Vec3{}) listener_.anchors_changed(identities_[slot].owner);
        listener_.anchor_turned(identities_[slot].owner);
    });
    return {};
}

Status World::set_surface(IdentityId id, const std::optional<Surface>& surface) {
    const Slot head = find_object(id);
    if (head == none) return unknown(id);
    if (Status status = check_surface(id, surface.value_or(Surface{})); !status.ok()) return status;
    shapes_.set_surface(head, surface);
    reshape(head);
    return {};
}

void World::reshape(Slot head) {
    const float extent = shapes_.extent(head);
    hierarchy_.for_each_component(head, [&](Slot slot) {
        traits_.edit(slot).extent = extent;
        touch(slot);
    });
}

Status World::set_reach(IdentityId id, NetworkId network_id, const ReachNetwork& network) {
    const Slot head = find_object(id);
    if (head == none) return unknown(id);
    const bool is_new = !network.levels.empty() && shapes_.network(head, network_id) == nullptr;
    if (is_new && shapes_.networks(head).size() == limits::networks)
        return past_limit(id, limits::networks, "reach networks");
    if (Status status = check_network(id, network); !status.ok()) return status;
    shapes_.set_network(head, network_id, network);
    hierarchy_.for_each_component(head, [&](Slot slot) {
        if (gives_sight(slot)) listener_.anchors_changed(identities_[slot].owner);
        tell_teams_of(slot);
    });
    return {};
}

}  // namespace purview::detail
