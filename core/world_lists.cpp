// Whitelists, blacklists and links.
#include "core/listings.hpp"
#include "core/refusals.hpp"

namespace purview::detail {

void World::note_listing_changed(Slot slot, PlayerSlot player, Role role) {
    for_each_covered(*this, slot, {.roles = static_cast<std::uint8_t>(role)},
                     [&](Slot covered) { listener_.listing_changed(player, covered); });
}

bool World::change_role(Slot slot, PlayerSlot player, Role role, bool has_role) {
    const bool changed = relations_.set(slot, player, role, has_role);
    if (changed) note_listing_changed(slot, player, role);
    return changed;
}

bool World::change_blacklist(Slot slot, PlayerId player, Role list, bool listed) {
    BarredSlot target = blacklisted_ids_.find(player);
    if (target == none && !listed) return false;
    if (target == none) target = blacklisted_ids_.insert(player);
    if (!blacklists_.set(slot, target, list, listed)) return false;
    if (blacklists_.between(slot, target).roles == 0) cut_blacklist(slot, target);
    if (const PlayerSlot present = player_ids_.find(player); present != none) note_listing_changed(slot, present, list);
    return true;
}

void World::cut_relation(Slot slot, PlayerSlot player) {
    for (const Role list : {Role::whitelisted, Role::tree_whitelisted}) terms_.cancel({slot, player, list});
    relations_.cut(slot, player);
}

void World::cut_blacklist(Slot slot, BarredSlot target) {
    blacklists_.cut(slot, target);
    if (!blacklists_.sources(target).empty()) return;
    blacklisted_ids_.erase(target);
    blacklisted_ids_.release(target);
}

Result<bool> World::set_link(IdentityId id, IdentityId needs, bool linked) {
    const Slot slot = identity_ids_.find(id);
    const Slot needed = identity_ids_.find(needs);
    if (slot == none) return unknown(id);
    if (needed == none) return unknown(needs);
    if (links_.has(slot, needed) == linked) return false;
    if (slot == needed) return invalid(name(id) + " cannot be linked to itself");
    if (linked && links_.of(slot).size() == limits::links)
        return past_limit(id, limits::links, "links from an identity");
    if (linked && links_.sources(needed).size() == limits::links)
        return past_limit(needs, limits::links, "links to an identity");
    links_.set(slot, needed, linked);
    touch(slot);
    touch(needed);
    return true;
}

Result<bool> World::whitelist(IdentityId id, PlayerId player, const WhitelistOptions& options) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    if (Status status = check(player); !status.ok()) return status;
    if (Status status = check_options(id, options); !status.ok()) return status;

    const ListTerms::Entry entry{options.tree ? hierarchy_.head(slot) : slot, player_ids_.find(player),
                                 options.tree ? Role::tree_whitelisted : Role::whitelisted};
    const bool added = change_role(entry.identity, entry.player, entry.list, true);
    if (!options.ticks) {
        terms_.cancel(entry);
    } else if (added || terms_.ticks_left(entry).value_or(*options.ticks) < *options.ticks) {
        terms_.start(entry, *options.ticks);
    }
    return added;
}

Result<bool> World::blacklist(IdentityId id, PlayerId player, const ListOptions& options) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    return options.tree ? change_blacklist(hierarchy_.head(slot), player, Role::tree_blacklisted, true)
                        : change_blacklist(slot, player, Role::blacklisted, true);
}

template <class Clear>
bool World::clear_lists(Slot slot, const ListOptions& options, Clear clear) {
    if (!options.tree) return clear(slot);
    bool changed = false;
    hierarchy_.for_each_identity(hierarchy_.head(slot), [&](Slot below) { changed = clear(below) || changed; });
    return changed;
}

Result<bool> World::unwhitelist(IdentityId id, PlayerId player, const ListOptions& options) {
    const Slot named = identity_ids_.find(id);
    if (named == none) return unknown(id);
    const PlayerSlot player_slot = player_ids_.find(player);
    if (player_slot == none) return unknown(player);
    return clear_lists(named, options, [&](Slot slot) {
        bool changed = false;
        for (const Role list : {Role::whitelisted, Role::tree_whitelisted}) {
            terms_.cancel({slot, player_slot, list});
            changed = change_role(slot, player_slot, list, false) || changed;
        }
        return changed;
    });
}

Result<bool> World::unblacklist(IdentityId id, PlayerId player, const ListOptions& options) {
    const Slot named = identity_ids_.find(id);
    if (named == none) return unknown(id);
    return clear_lists(named, options, [&](Slot slot) {
        const bool had_plain = change_blacklist(slot, player, Role::blacklisted, false);
        return change_blacklist(slot, player, Role::tree_blacklisted, false) || had_plain;
    });
}

}  // namespace purview::detail
