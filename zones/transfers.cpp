#include "zones/transfers.hpp"

#include <algorithm>

#include "zones/journal.hpp"

namespace purview::zones {

std::optional<IdentityId> Transfers::avatar_of(PlayerId player) const {
    const Ledger& ledger = zone_.ledger;
    if (const auto named = ledger.avatars.find(player); named != ledger.avatars.end() && ledger.is_owned(named->second))
        return named->second;
    for (const IdentityId id : zone_.engine.owned_by(player).value()) {
        if (ledger.is_owned(id) && zone_.engine.describe(id).value().anchor) return id;
    }
    return std::nullopt;
}

Tree Transfers::pack_owned(IdentityId root) const {
    Tree tree = pack_tree(zone_, root);
    for (Member& member : tree.members) {
        if (zone_.config.pack) member.cargo = zone_.config.pack(member.life.id);
    }
    return tree;
}

Traveller Transfers::pack(PlayerId player) const {
    // Lists belong to their trees. An entry that was read from a ghost might be out of date.
    const auto is_entry = [](const Command& command) { return listed_by(command).has_value(); };
    Traveller traveller{.player = player,
                        .exported = without_commands(zone_.engine.export_player(player).value(), is_entry).value()};
    if (const auto named = zone_.ledger.avatars.find(player); named != zone_.ledger.avatars.end())
        traveller.avatar = {named->second};
    if (zone_.config.pack_player) traveller.cargo = zone_.config.pack_player(player);
    return traveller;
}

/// What is there only by linger does not count, since it may go before a newcomer is done with it.
bool Transfers::is_mirrored_on(NodeId node, IdentityId id, Tiles& tiles) const {
    const Ledger::Entry& entry = zone_.ledger.entries[zone_.ledger.find(id)];
    if (entry.place == Ledger::mirrored_from(no_node)) return false;
    if (entry.place == Ledger::mirrored_from(node) || entry.is_everywhere) return true;
    const IdentityInfo info = zone_.engine.describe(id).value();
    return has(tiles.region_at(info.position, info.space).near, node);
}

std::map<PlayerId, NodeId> Transfers::route_players(const Nodes& live) {
    std::map<PlayerId, NodeId> without_avatars;
    for (const auto& [player, to] : zone_.ledger.sent_away) {
        if (const std::optional<IdentityId> avatar = avatar_of(player)) {
            mirror_.send_away(zone_.ledger.find(*avatar), to);
        } else if (has(live, to)) {
            without_avatars.emplace(player, to);
        }
    }
    std::erase_if(zone_.ledger.sent_away, [&](const auto& request) { return !has(live, request.second); });
    return without_avatars;
}

std::set<PlayerId> Transfers::players_in(const Departure& departure) const {
    std::unordered_set<IdentityId> leaving;
    std::set<PlayerId> players;
    for (const IdentityId root : departure.roots) {
        for (const Part& part : parts_from(zone_.engine, root)) {
            leaving.insert(part.id);
            if (const auto owner = zone_.engine.describe(part.id).value().owner) players.insert(*owner);
        }
    }
    for (const auto& [player, avatar] : zone_.ledger.avatars) {
        if (leaving.contains(avatar)) players.insert(player);
    }
    std::erase_if(players, [&](PlayerId player) {
        const std::optional<IdentityId> avatar = zone_.serves(player) ? avatar_of(player) : std::nullopt;
        return !avatar || !leaving.contains(*avatar);
    });
    players.insert(departure.players.begin(), departure.players.end());
    return players;
}

std::set<IdentityId> Transfers::scenery_of(const std::set<PlayerId>& players, NodeId to, Tiles& tiles) const {
    std::set<IdentityId> scenery;
    for (const PlayerId player : players) {
        for (const IdentityId id : zone_.engine.visible(player)) {
            if (!is_mirrored_on(to, id, tiles)) scenery.insert(zone_.engine.describe(id).value().object);
        }
    }
    return scenery;
}

std::set<IdentityId> Transfers::scenery_of(const Departure& departure, NodeId to, Tiles& tiles) const {
    return scenery_of(players_in(departure), to, tiles);
}

Transfer Transfers::pack(const Departure& departure, NodeId to, Tiles& tiles) const {
    Transfer transfer;
    for (const IdentityId root : departure.roots) {
        Tree& tree = transfer.trees.emplace_back(pack_owned(root));
        tree.audience = united(mirror_.audience_of(zone_.ledger.find(root)), {zone_.config.node});
    }
    const std::set<PlayerId> players = players_in(departure);
    for (const PlayerId player : players) transfer.players.push_back(pack(player));
    std::set<IdentityId> scenery;
    for (const IdentityId object : scenery_of(players, to, tiles)) scenery.insert(root_of(zone_.engine, object));
    for (const IdentityId root : scenery) transfer.scenery.push_back(pack_tree(zone_, root));
    return transfer;
}

Transfer Transfers::pack_all() const {
    Transfer transfer;
    zone_.ledger.for_each([&](std::uint32_t slot) {
        const Ledger::Entry& entry = zone_.ledger.entries[slot];
        if (!entry.is_ghost() && root_of(zone_.engine, entry.id) == entry.id)
            transfer.trees.push_back(pack_owned(entry.id));
    });
    for (const PlayerId player : zone_.engine.players().value()) {
        if (zone_.serves(player)) transfer.players.push_back(pack(player));
    }
    return transfer;
}

void Transfers::give_up(const Transfer& transfer, NodeId to) {
    for (const Tree& tree : transfer.trees) {
        for (const Member& member : tree.members) {
            const std::uint32_t slot = zone_.ledger.find(member.life.id);
            mirror_.release(slot);
            // Its new owner's next frame mirrors it here.
            ghosts_.orphan(slot, 1);
            zone_.events.push_back({EventKind::departed, to, member.life.id});
        }
    }
    for (const Traveller& traveller : transfer.players) {
        make_remote(zone_, traveller.player);
        if (const auto loan = zone_.ledger.loans.find(traveller.player); loan != zone_.ledger.loans.end())
            loan->second = {loan->second.lender, to, zone_.stats.tick};
        zone_.events.push_back({.kind = EventKind::player_departed, .node = to, .player = traveller.player});
    }
    zone_.stats.handed_over += transfer.trees.size();
}

/// What is new stays an orphan until the whole transfer is in, so a refusal leaves nothing behind for long.
void Transfers::graft(const Tree& tree) {
    graft_tree(zone_, tree);
    for (const Member& member : tree.members) {
        if (zone_.ledger.is_ghost(member.life.id)) ghosts_.orphan(zone_.ledger.find(member.life.id), 0);
    }
}

void Transfers::unpack(const Transfer& transfer, NodeId from) {
    Ledger& ledger = zone_.ledger;
    const auto is_current = [&](const Member& member) {
        const std::uint32_t slot = ledger.find(member.life.id);
        return slot != Ledger::no_slot && ledger.entries[slot].place != Ledger::mirrored_from(no_node);
    };
    for (const Tree& tree : transfer.scenery) {
        if (std::ranges::any_of(tree.members, is_current)) continue;
        graft(tree);
        for (const Member& member : tree.members)
            zone_.events.push_back({EventKind::ghost_changed, from, member.life.id});
    }
    for (const Tree& tree : transfer.trees) graft(tree);
    for (const Traveller& traveller : transfer.players) {
        if (!zone_.engine.contains(traveller.player)) make_remote(zone_, traveller.player);
    }
    try {
        for (const Traveller& one : transfer.players) {
            // An import only adds groups, and what was mirrored may be out of date.
            set_lending(zone_.engine, {one.player});
            zone_.engine.import_player(one.player, one.exported).check();
        }
    } catch (const Error&) {
        for (const Traveller& traveller : transfer.players) {
            if (!zone_.serves(traveller.player)) make_remote(zone_, traveller.player);
        }
        throw;
    }
}

std::optional<IdentityId> Transfers::clash_in(const Transfer& transfer) const {
    for (const Tree& tree : transfer.trees) {
        for (const Member& member : tree.members) {
            const IdentityId id = member.life.id;
            if (zone_.ledger.is_owned(id) && zone_.ledger.life_of(id) != member.life) return id;
        }
    }
    return std::nullopt;
}

void Transfers::take(const Transfer& transfer, NodeId from) {
    if (const std::optional<IdentityId> id = clash_in(transfer)) {
        throw Error{StatusCode::duplicate_id, "node " + std::to_string(from.value) + " hands over identity " +
                                                  std::to_string(id->value) +
                                                  ", but this node owns another by that id"};
    }
    adopt(transfer, from);
}

void Transfers::adopt(const Transfer& transfer, NodeId from) {
    Ledger& ledger = zone_.ledger;
    try {
        unpack(transfer, from);
    } catch (const Error& error) {
        if (!is_malformed(error)) throw;
        ++zone_.stats.dropped;
        return;
    }
    for (const Tree& tree : transfer.trees) {
        for (const Member& member : tree.members) {
            const std::uint32_t slot = ledger.find(member.life.id);
            if (slot == Ledger::no_slot) continue;
            mirror_.adopt(slot, tree.audience);
            zone_.events.push_back({EventKind::arrived, from, member.life.id, {}, member.cargo});
        }
        detach_strangers(tree);
    }
    for (const Traveller& traveller : transfer.players) {
        ledger.remote.erase(traveller.player);
        lenders_.note_change(traveller.player);
        for (const IdentityId avatar : traveller.avatar) ledger.avatars[traveller.player] = avatar;
        zone_.events.push_back({EventKind::player_arrived, from, {}, traveller.player, traveller.cargo});
    }
    zone_.stats.received += transfer.trees.size();
}

// After lost frames, ghosts may still hang on it. A tree is never part owned and part ghost.
void Transfers::detach_strangers(const Tree& tree) {
    const IdentityId first = tree.members.front().life.id;
    if (!zone_.engine.contains(first)) return;
    for (const auto& [id, object] : parts_from(zone_.engine, root_of(zone_.engine, first))) {
        if (!zone_.ledger.is_ghost(id)) continue;
        if (id != object && zone_.ledger.is_owned(object)) remove_identity(zone_, id);
        if (id != object) continue;
        const std::optional<IdentityId> parent = zone_.engine.describe(id).value().parent;
        if (parent && zone_.ledger.is_owned(*parent)) zone_.engine.set_parent(id, {}).check();
    }
}

void Transfers::replay(const Transfer& transfer, NodeId from, NodeId to) {
    const std::uint64_t dropped = zone_.stats.dropped;
    // If the node took it, then what it has under the same id was despawned after the checkpoint.
    if (to == zone_.config.node) adopt(transfer, from);
    if (from == to && zone_.stats.dropped != dropped) throw damaged_checkpoint();
    if (to == zone_.config.node) return;
    for (const Tree& tree : transfer.trees) {
        for (const Member& member : tree.members) {
            if (zone_.engine.contains(member.life.id)) remove_identity(zone_, member.life.id);
        }
    }
    for (const Traveller& traveller : transfer.players) make_remote(zone_, traveller.player);
}

void Transfers::pause_players(const Transfer& transfer) {
    for (const Traveller& traveller : transfer.players) {
        if (zone_.serves(traveller.player)) zone_.engine.set_paused(traveller.player, true).check();
    }
}

void Transfers::end_replay() {
    std::vector<Event> outcome;
    std::unordered_set<IdentityId> identities;
    std::unordered_set<PlayerId> players;
    for (std::size_t nth = zone_.events.size(); nth-- > 0;) {
        Event* const event = &zone_.events[nth];
        const bool is_player = event->kind == EventKind::player_arrived;
        const bool is_last = is_player ? zone_.serves(event->player) && players.insert(event->player).second
                                       : event->kind == EventKind::arrived && zone_.ledger.is_owned(event->id) &&
                                             identities.insert(event->id).second;
        if (is_last) outcome.push_back(std::move(*event));
    }
    // Their clients have lost the connection, and may have been told more than the checkpoint knows.
    for (const PlayerId player : players) zone_.engine.set_paused(player, true).check();
    std::ranges::reverse(outcome);
    zone_.events = std::move(outcome);
    zone_.stats.received = 0;
}

}  // namespace purview::zones
