// Parents, and what a child may have to do with its parent: following and riding.
#include <algorithm>

#include "core/refusals.hpp"
#include "core/sorted_edits.hpp"
#include "core/world.hpp"

namespace purview::detail {

Result<Slot> World::check_parent(IdentityId id, Slot head, std::optional<IdentityId> parent,
                                 const ParentOptions& options) const {
    if (!parent && options != ParentOptions{}) return needs_parent(id);
    if (!parent) return Slot{none};
    const Slot above = find_object(*parent);
    if (above == none) return unknown(*parent);
    if (head != none && hierarchy_.is_within(above, head)) return cycle(id, *parent);
    const std::size_t height = head == none ? 1 : hierarchy_.height(head);
    if (hierarchy_.depth(above) + 1 + height > limits::depth)
        return past_limit(id, limits::depth, "objects in a chain");
    return above;
}

Status World::set_parent(IdentityId id, std::optional<IdentityId> parent, const ParentOptions& options) {
    const Slot head = find_object(id);
    if (head == none) return unknown(id);
    const Result<Slot> above = check_parent(id, head, parent, options);
    if (!above.ok()) return above.status();
    if (parent || hierarchy_.parent(head) != none) reparent(head, above.value(), options);
    refresh_riders();
    return {};
}

void World::pin_position(Slot head) {
    if (!hierarchy_.follows(head)) return;
    const Vec3 here = position(head);
    keep_position(head, here);
    if (routes_[head].has_own_lane()) listener_.lane_moved(routes_[head].place(), here);
}

void World::reparent(Slot head, Slot parent, const ParentOptions& options) {
    if (parent != hierarchy_.parent(head)) listener_.reparenting(head, parent);
    touch(head);
    pin_position(head);
    hierarchy_.set_parent(head, parent, options, false);
    if (options.follows_parent) change_space(head, traits_[parent].space);
    inherit_below(head, true);
    hierarchy_.for_each_identity(head, [&](Slot slot) {
        touch_anchor(slot);
        identities_[slot].arriving = identities_[slot].arriving || parent != none;
        if (identities_[slot].owner != none && relations_.any(Role::rider))
            stale_riders_.push_back(identities_[slot].owner);
        note_rider(slot);
    });
    if (const Slot wearer = moving_wearer(head); wearer != none) touch(wearer);
}

void World::mark_placed(Slot head) {
    if (!hierarchy_.is_unplaced(head)) return;
    touch(head);
    pin_position(head);
    hierarchy_.set_parent(head, hierarchy_.parent(head), ParentOptions{hierarchy_.options(head)}, false);
    hierarchy_.for_each_moving_with(head, [&](Slot slot) { touch_anchor(slot); });
}

Status World::set_space(IdentityId id, SpaceId space) {
    const Slot head = find_object(id);
    if (head == none) return unknown(id);
    mark_placed(head);
    if (!hierarchy_.follows(head)) change_space(head, space);
    return {};
}

void World::change_space(Slot top, SpaceId space) {
    const SpaceId old_space = traits_[top].space;
    if (old_space == space) return;
    hierarchy_.walk(top, [&](Slot head) {
        if (traits_[head].space != old_space) return false;
        hierarchy_.for_each_component(head, [&](Slot slot) {
            traits_.edit(slot).space = space;
            touch_anchor(slot);
        });
        return true;
    });
}

template <class Visit>
void World::for_each_vehicle(Slot slot, Visit visit) const {
    const Slot head = hierarchy_.head(slot);
    if (!hierarchy_.options(head).reveals_ancestors) return;
    for (Slot above = hierarchy_.parent(head); above != none; above = hierarchy_.parent(above)) visit(above);
}

void World::add_rider(Slot slot) {
    for_each_vehicle(slot, [&](Slot vehicle) { change_role(vehicle, identities_[slot].owner, Role::rider, true); });
}

void World::note_rider(Slot slot) {
    const PlayerSlot owner = identities_[slot].owner;
    if (owner != none && hierarchy_.options(hierarchy_.head(slot)).reveals_ancestors) stale_riders_.push_back(owner);
}

// A player may ride one vehicle by several identities, so a role that may have ended is worked out anew.
void World::refresh_riders() {
    if (stale_riders_.empty()) return;
    sort_unique(stale_riders_);
    for (const PlayerSlot player : stale_riders_) {
        const Vector<Slot> related{relations_.sources(player).begin(), relations_.sources(player).end(),
                                   stale_riders_.get_allocator()};
        Vector<Slot> vehicles{stale_riders_.get_allocator()};
        for (const Slot slot : related) {
            if (identities_[slot].owner == player)
                for_each_vehicle(slot, [&](Slot vehicle) { vehicles.push_back(vehicle); });
        }
        sort_unique(vehicles);
        for (const Slot slot : related) {
            if (!std::ranges::binary_search(vehicles, slot)) change_role(slot, player, Role::rider, false);
        }
        for (const Slot slot : vehicles) change_role(slot, player, Role::rider, true);
    }
    stale_riders_.clear();
}

}  // namespace purview::detail
