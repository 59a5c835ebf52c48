// The reference's whitelists and blacklists: the calls, and whom the entries reach.
#include <algorithm>
#include <ranges>

#include "reference/reference.hpp"

namespace purview::reference {
namespace {

/// The lists that a call adds to.
Lists& lists_for(Identity& identity, bool tree) { return tree ? identity.object->tree_entries : identity.entries; }

/// The lists that an identity answers for: its own and, if it is the first, its object's.
template <class MaybeConst>
auto lists_of(MaybeConst& identity) {
    std::vector lists{&identity.entries};
    if (identity.is_first()) lists.push_back(&identity.object->tree_entries);
    return lists;
}

/// Returns whether there was an entry.
bool remove_entries(Identity& identity, bool tree, auto Lists::* list, PlayerId player) {
    std::size_t removed = 0;
    for (Identity* member : tree ? identity.object->members() : std::vector{&identity}) {
        for (Lists* lists : lists_of(*member)) removed += (lists->*list).erase(player);
    }
    return removed != 0;
}

std::set<PlayerId> riders_of(Object& vehicle) {
    std::set<PlayerId> riders;
    for (const Object* below : vehicle.tree()) {
        if (below == &vehicle || !below->parent_options.reveals_ancestors) continue;
        for (const Identity* identity : below->identities) {
            if (identity->owner) riders.insert(*identity->owner);
        }
    }
    return riders;
}

}  // namespace

bool Reference::whitelist(IdentityId id, PlayerId player, const WhitelistOptions& options) {
    refuse({fault(id), fault(player), invalid_if(options.ticks == 0U)});
    const Term term = options.ticks ? Term{*options.ticks} : for_ever;
    const auto [entry, added] = lists_for(identity(id), options.tree).whitelist.try_emplace(player, term);
    entry->second = std::max(entry->second, term);
    return added;
}

bool Reference::unwhitelist(IdentityId id, PlayerId player, const ListOptions& options) {
    refuse({fault(id), fault(player)});
    return remove_entries(identity(id), options.tree, &Lists::whitelist, player);
}

bool Reference::blacklist(IdentityId id, PlayerId player, const ListOptions& options) {
    return lists_for(identity(id), options.tree).blacklist.insert(player).second;
}

bool Reference::unblacklist(IdentityId id, PlayerId player, const ListOptions& options) {
    return remove_entries(identity(id), options.tree, &Lists::blacklist, player);
}

std::set<PlayerId> Reference::whitelist_of(IdentityId id) const {
    std::set<PlayerId> players;
    for (const Lists* lists : lists_of(identity(id))) {
        for (const auto& [player, term] : lists->whitelist) players.insert(player);
    }
    return players;
}

std::set<PlayerId> Reference::blacklist_of(IdentityId id) const {
    std::set<PlayerId> players;
    for (const Lists* lists : lists_of(identity(id))) players.insert(lists->blacklist.begin(), lists->blacklist.end());
    return players;
}

void Reference::take_off_lists(PlayerId player, bool blacklists_too) {
    for (auto& [id, identity] : identities_) {
        for (Lists* lists : {&identity.entries, &identity.object->tree_entries}) {
            lists->whitelist.erase(player);
            if (blacklists_too) lists->blacklist.erase(player);
        }
    }
}

void Reference::count_down_terms() {
    for (auto& [id, identity] : identities_) {
        for (Lists* lists : lists_of(identity)) {
            for (auto& [player, term] : lists->whitelist) term -= term != for_ever ? 1 : 0;
            std::erase_if(lists->whitelist, [](const auto& entry) { return entry.second == 0; });
        }
    }
}

void Reference::gather_entries(Subject& subject) const {
    const Identity& identity = *subject.identity;
    if (is_part(identity, *identity.object)) subject.whitelisted = riders_of(*identity.object);
    for (const auto& [player, term] : identity.entries.whitelist) subject.whitelisted.insert(player);
    subject.blacklisted = identity.entries.blacklist;

    // Going up, `blacklisted` holds the entries that lie below the object at hand, which its whitelist cannot pass.
    for (const Object* object : identity.object->ancestry()) {
        for (const auto& [player, term] : object->tree_entries.whitelist) {
            const bool barred = object != identity.object && subject.blacklisted.contains(player);
            if (!barred && is_part(identity, *object)) subject.whitelisted.insert(player);
        }
        subject.blacklisted.insert(object->tree_entries.blacklist.begin(), object->tree_entries.blacklist.end());
    }
}

}  // namespace purview::reference
