// Parents, and what a child may have to do with its parent: following and riding.
#include <algorithm>

#include "core/refusals.hpp"
#include "core/sorted_edits.hpp"
#include "core/world.hpp"
#include "purview/limits.hpp"

namespace purview::detail {

Result<Slot> World::check_parent(IdentityId id, Slot head, std::optional<IdentityId> parent,
                                 const ParentOptions& options) const {
    if (!parent && options != ParentOptions{}) return needs_parent(id);
    if (!parent) return none;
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
    if (above.value() != hierarchy_.parent(head) || options != hierarchy_.options(head))
        reparent(head, above.value(), options);
    refresh_riders();
    return {};
}

void World::reparent(Slot head, Slot parent, const ParentOptions& options) {
    note_riders_below(head);
    change_parent(head, parent, options);
    note_riders_below(head);
    inherit_below(head);
    reclassify_object(head);
}

void World::change_parent(Slot head, Slot parent, const ParentOptions& options) {
    const Slot old_parent = hierarchy_.parent(head);
    const bool first_child = parent != none && !hierarchy_.has_children(parent);
    const bool followed = hierarchy_.options(head).follows_parent;
    hierarchy_.set_parent(head, parent, options);
    if (first_child) listener_.reclassified(parent);
    if (old_parent != none && !hierarchy_.has_children(old_parent)) listener_.reclassified(old_parent);
    has_had_riders_ = has_had_riders_ || options.reveals_ancestors;

    if (followed) listener_.followers_changed(old_parent);
    if (followed || options.follows_parent) listener_.followers_changed(head);
    if (options.follows_parent) {
        listener_.followers_changed(parent);
        listener_.began_following(head);
        change_space(head, traits_[parent].space);
    }
}

void World::reclassify_object(Slot head) {
    hierarchy_.for_each_component(head, [&](Slot slot) { listener_.reclassified(slot); });
}

Status World::set_space(IdentityId id, SpaceId space) {
    const Slot head = find_object(id);
    if (head == none) return unknown(id);
    if (!hierarchy_.options(head).follows_parent) change_space(head, space);
    return {};
}

void World::change_space(Slot head, SpaceId space) {
    if (traits_[head].space == space) return;
    hierarchy_.for_each_moving_with(head, [&](Slot slot) {
        traits_.edit(slot).space = space;
        listener_.reclassified(slot);
        if (identities_[slot].is_anchor()) listener_.anchors_changed(identities_[slot].owner);
    });
}

template <class Visit>
void World::for_each_carrier(Slot slot, Visit visit) const {
    if (!hierarchy_.options(hierarchy_.head(slot)).reveals_ancestors) return;
    for (Slot above = hierarchy_.parent(slot); above != none; above = hierarchy_.parent(above))
        hierarchy_.for_each_component(above, visit);
}

void World::add_rider(Slot slot) {
    for_each_carrier(slot, [&](Slot carrier) { change_role(carrier, identities_[slot].owner, Role::rider, true); });
}

void World::note_rider(Slot slot) {
    const PlayerSlot owner = identities_[slot].owner;
    if (owner != none && hierarchy_.options(hierarchy_.head(slot)).reveals_ancestors) stale_riders_.push_back(owner);
}

void World::note_riders_below(Slot top) {
    if (has_had_riders_) hierarchy_.for_each_identity(top, [&](Slot slot) { note_rider(slot); });
}

// A player may ride one carrier by several identities, so a role that may have ended is worked out anew.
void World::refresh_riders() {
    if (stale_riders_.empty()) return;
    sort_unique(stale_riders_);
    for (const PlayerSlot player : stale_riders_) {
        const Vector<Slot> tied{ties_.sources(player).begin(), ties_.sources(player).end(),
                                stale_riders_.get_allocator()};
        Vector<Slot> carriers{stale_riders_.get_allocator()};
        for (const Slot slot : tied) {
            if (identities_[slot].owner == player)
                for_each_carrier(slot, [&](Slot carrier) { carriers.push_back(carrier); });
        }
        sort_unique(carriers);
        for (const Slot slot : tied) change_role(slot, player, Role::rider, std::ranges::binary_search(carriers, slot));
        for (const Slot slot : carriers) change_role(slot, player, Role::rider, true);
    }
    stale_riders_.clear();
}

}  // namespace purview::detail
