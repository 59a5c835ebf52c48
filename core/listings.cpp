#include "core/listings.hpp"

namespace purview::detail {

Listing listing_of(const World& world, Slot slot, PlayerSlot player) {
    const auto& relations = world.relations();
    const auto& blacklists = world.blacklists();
    const Slot head = world.hierarchy().head(slot);
    if (relations.between(slot, player).is(Role::whitelisted)) return Listing::whitelisted;
    if (relations.any(Role::rider) && relations.between(head, player).is(Role::rider) && world.is_part_of(slot, head))
        return Listing::whitelisted;

    const BarredSlot barred =
        world.blacklisted_ids().size() == 0 ? none : world.blacklisted_ids().find(world.player_ids()[player]);
    const bool is_blacklisted = barred != none && blacklists.between(slot, barred).is(Role::blacklisted);
    // The nearest tree entry decides.
    for (Slot object = has_tree_entries(world) ? head : none; object != none;
         object = world.hierarchy().parent(object)) {
        if (relations.between(object, player).is(Role::tree_whitelisted) && world.is_part_of(slot, object) &&
            (object == head || !is_blacklisted)) {
            return Listing::whitelisted;
        }
        if (barred != none && blacklists.between(object, barred).is(Role::tree_blacklisted))
            return Listing::blacklisted;
    }
    return is_blacklisted ? Listing::blacklisted : Listing::unlisted;
}

}  // namespace purview::detail
