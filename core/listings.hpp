// What the whitelists, blacklists and owners say, read from a world in both directions.
#pragma once

#include "core/world.hpp"

namespace purview::detail {

/// What all lists together say of a player and an identity.
enum class Listing : std::uint8_t { unlisted, whitelisted, blacklisted };

Listing listing_of(const World& world, Slot slot, PlayerSlot player);

inline bool has_tree_entries(const World& world) {
    return world.relations().any(Role::tree_whitelisted) || world.blacklists().any(Role::tree_blacklisted);
}

/// Calls `visit(player, roles)` for the identity's own entries and its owner.
template <class Visit>
void for_each_role(const World& world, Slot slot, Visit visit) {
    for (const auto& relation : world.relations().of(slot)) visit(relation.target, relation);
    for (const auto& relation : world.blacklists().of(slot)) {
        const PlayerSlot player = world.player_ids().find(world.blacklisted_ids()[relation.target]);
        if (player != none) visit(player, relation);
    }
}

/// Calls `visit(slot)` for the identities that these roles on `slot` may concern.
template <class Visit>
void for_each_covered(const World& world, Slot slot, Roles roles, Visit visit) {
    if (roles.is(Role::tree_whitelisted) || roles.is(Role::tree_blacklisted)) {
        world.hierarchy().for_each_identity(slot, visit);
    } else if (roles.is(Role::rider)) {
        world.hierarchy().for_each_component(slot, visit);
    } else {
        visit(slot);
    }
}

/// Unless so, `for_each_named_player` visits none.
inline bool names_players(const World& world, Slot slot) {
    return !world.relations().of(slot).empty() || !world.blacklists().of(slot).empty();
}

/// Calls `visit(player)` for at least the players who own the identity or are not unlisted for it.
template <class Visit>
void for_each_named_player(const World& world, Slot slot, Visit visit) {
    for_each_role(world, slot, [&](PlayerSlot player, Roles /*roles*/) { visit(player); });
}

/// The same for the entries on the identity's head and above it that may reach it.
template <class Visit>
void for_each_player_named_above(const World& world, Slot slot, Visit visit) {
    const Hierarchy& hierarchy = world.hierarchy();
    const Slot head = hierarchy.head(slot);
    if (head != slot) for_each_named_player(world, head, visit);
    if (!has_tree_entries(world)) return;
    for (Slot above = hierarchy.parent(head); above != none; above = hierarchy.parent(above)) {
        for_each_role(world, above, [&](PlayerSlot player, Roles roles) {
            if (roles.is(Role::tree_whitelisted) || roles.is(Role::tree_blacklisted)) visit(player);
        });
    }
}

/// Calls `visit(slot)` for at least the identities that the player owns or is not unlisted for.
template <class Visit>
void for_each_named_identity(const World& world, PlayerSlot player, Visit visit) {
    const auto visit_all = [&](const auto& all, auto target) {
        for (const Slot slot : all.sources(target)) for_each_covered(world, slot, all.between(slot, target), visit);
    };
    visit_all(world.relations(), player);
    visit_all(world.blacklists(), world.blacklisted_ids().find(world.player_ids()[player]));
}

}  // namespace purview::detail
