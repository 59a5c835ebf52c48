#include "zones/parcels.hpp"

#include <algorithm>

namespace purview::zones {

std::optional<IdentityId> Parcels::avatar_of(PlayerId player) const {
    const Ledger& ledger = zone_.ledger;
    if (const auto named = ledger.avatars.find(player); named != ledger.avatars.end() && ledger.is_owned(named->second))
        return named->second;
    for (const IdentityId id : zone_.engine.owned_by(player).value()) {
        if (ledger.is_owned(id) && zone_.engine.describe(id).value().anchor) return id;
    }
    return std::nullopt;
}

Tree Parcels::pack_owned(IdentityId root) const {
    Tree tree = pack_tree(zone_, root);
    for (Member& member : tree.members) {
        if (zone_.config.pack) member.cargo = zone_.config.pack(member.life.id);
    }
    return tree;
}

Traveller Parcels::pack(PlayerId player) const {
    // Lists belong to their trees. An entry that was read from a ghost might be out of date.
    Records records = read_records(zone_.engine.export_player(player).value(), record::Contents::player);
    std::erase_if(records, [](const record::Record& record) {
        return std::holds_alternative<command::Whitelist>(record) || std::holds_alternative<command::Blacklist>(record);
    });
    Traveller traveller{.player = player, .exported = write_records(std::move(records), record::Contents::player)};
    if (const auto named = zone_.ledger.avatars.find(player); named != zone_.ledger.avatars.end())
        traveller.avatar = {named->second};
    if (zone_.config.pack_player) traveller.cargo = zone_.config.pack_player(player);
    return traveller;
}

bool Parcels::is_mirrored_on(NodeId node, IdentityId id, Tiles& tiles) const {
    const std::uint32_t slot = zone_.ledger.find(id);
    const Ledger::Track& track = zone_.ledger.tracks[slot];
    if (!track.is_ghost()) return has(mirror_.audience_of(slot), node);
    if (track.place == Ledger::mirrored_from(no_node)) return false;
    if (track.place == Ledger::mirrored_from(node) || zone_.ledger.entries[slot].is_everywhere) return true;
    const IdentityInfo info = zone_.engine.describe(id).value();
    return has(tiles.region_at(info.position, info.space).near, node);
}

Parcel Parcels::pack(std::span<const IdentityId> roots, NodeId to, Tiles& tiles) const {
    Parcel parcel;
    std::unordered_set<IdentityId> leaving;
    std::set<PlayerId> players;
    for (const IdentityId root : roots) {
        Tree& tree = parcel.trees.emplace_back(pack_owned(root));
        tree.audience = united(mirror_.audience_of(zone_.ledger.find(root)), {zone_.config.node});
        for (const Member& member : tree.members) {
            leaving.insert(member.life.id);
            if (const auto owner = zone_.engine.describe(member.life.id).value().owner) players.insert(*owner);
        }
    }
    for (const auto& [player, avatar] : zone_.ledger.avatars) {
        if (leaving.contains(avatar)) players.insert(player);
    }
    std::set<IdentityId> scenery;
    for (const PlayerId player : players) {
        const std::optional<IdentityId> avatar = zone_.serves(player) ? avatar_of(player) : std::nullopt;
        if (!avatar || !leaving.contains(*avatar)) continue;
        parcel.players.push_back(pack(player));
        for (const IdentityId id : zone_.engine.visible(player)) {
            if (!is_mirrored_on(to, id, tiles)) scenery.insert(root_of(zone_.engine, id));
        }
    }
    for (const IdentityId root : scenery) parcel.scenery.push_back(pack_tree(zone_, root));
    return parcel;
}

Parcel Parcels::pack_all() const {
    Parcel parcel;
    zone_.ledger.for_each([&](std::uint32_t slot) {
        const Ledger::Track& track = zone_.ledger.tracks[slot];
        if (!track.is_ghost() && root_of(zone_.engine, track.id) == track.id)
            parcel.trees.push_back(pack_owned(track.id));
    });
    for (const PlayerId player : zone_.engine.players().value()) {
        if (zone_.serves(player)) parcel.players.push_back(pack(player));
    }
    return parcel;
}

void Parcels::give_up(const Parcel& parcel, NodeId to) {
    for (const Tree& tree : parcel.trees) {
        for (const Member& member : tree.members) {
            const std::uint32_t slot = zone_.ledger.find(member.life.id);
            mirror_.release(slot);
            // Its new owner's next frame mirrors it here.
            ghosts_.orphan(slot, 1);
            zone_.events.push_back({EventKind::departed, to, member.life.id});
        }
    }
    for (const Traveller& traveller : parcel.players) {
        make_remote(zone_, traveller.player);
        zone_.events.push_back({.kind = EventKind::player_departed, .node = to, .player = traveller.player});
    }
    zone_.stats.handed_over += parcel.trees.size();
}

/// What is new stays an orphan until the whole parcel is in, so a refusal leaves nothing behind for long.
void Parcels::graft(const Tree& tree) {
    graft_tree(zone_, tree);
    for (const Member& member : tree.members) {
        if (zone_.ledger.is_ghost(member.life.id)) ghosts_.orphan(zone_.ledger.find(member.life.id), 0);
    }
}

void Parcels::unpack(const Parcel& parcel) {
    Ledger& ledger = zone_.ledger;
    const auto is_current = [&](const Member& member) {
        const std::uint32_t slot = ledger.find(member.life.id);
        return slot != Ledger::no_slot && ledger.tracks[slot].place != Ledger::mirrored_from(no_node);
    };
    for (const Tree& tree : parcel.scenery) {
        if (std::ranges::none_of(tree.members, is_current)) graft(tree);
    }
    for (const Tree& tree : parcel.trees) graft(tree);
    for (const Traveller& traveller : parcel.players) {
        if (!zone_.engine.contains(traveller.player)) make_remote(zone_, traveller.player);
    }
    try {
        for (const Traveller& one : parcel.players) zone_.engine.import_player(one.player, one.exported).check();
    } catch (const Error&) {
        for (const Traveller& traveller : parcel.players) {
            if (!zone_.serves(traveller.player)) make_remote(zone_, traveller.player);
        }
        throw;
    }
}

void Parcels::take(const Parcel& parcel, NodeId from) {
    Ledger& ledger = zone_.ledger;
    try {
        unpack(parcel);
    } catch (const Error& error) {
        if (!is_malformed(error)) throw;
        ++zone_.stats.dropped;
        return;
    }
    for (const Tree& tree : parcel.trees) {
        for (const Member& member : tree.members) {
            const std::uint32_t slot = ledger.find(member.life.id);
            if (slot == Ledger::no_slot) continue;
            mirror_.adopt(slot, tree.audience);
            zone_.events.push_back({EventKind::arrived, from, member.life.id, {}, member.cargo});
        }
        detach_strangers(tree);
    }
    for (const Traveller& traveller : parcel.players) {
        ledger.remote.erase(traveller.player);
        for (const IdentityId avatar : traveller.avatar) ledger.avatars[traveller.player] = avatar;
        zone_.events.push_back({EventKind::player_arrived, from, {}, traveller.player, traveller.cargo});
    }
    zone_.stats.received += parcel.trees.size();
}

// After lost frames, ghosts may still hang on it. A tree is never part owned and part ghost.
void Parcels::detach_strangers(const Tree& tree) {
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

void Parcels::replay(const Parcel& parcel, NodeId from, NodeId to) {
    const std::uint64_t dropped = zone_.stats.dropped;
    if (to == zone_.config.node) take(parcel, from);
    // To go on would overwrite it with an empty one.
    if (from == to && zone_.stats.dropped != dropped)
        throw Error{StatusCode::invalid_argument, "the node's checkpoint is damaged, or from a later release"};
    if (to == zone_.config.node) return;
    for (const Tree& tree : parcel.trees) {
        for (const Member& member : tree.members) {
            if (zone_.engine.contains(member.life.id)) remove_identity(zone_, member.life.id);
        }
    }
    for (const Traveller& traveller : parcel.players) make_remote(zone_, traveller.player);
}

void Parcels::end_replay() {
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
