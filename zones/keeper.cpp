#include "zones/keeper.hpp"

#include <algorithm>
#include <concepts>
#include <tuple>

namespace purview::zones {
namespace {

Error ghost_refusal(IdentityId id) {
    return {StatusCode::invalid_argument, "identity " + std::to_string(id.value) + " is a ghost: its node changes it"};
}

/// Deltas are ordered by it.
auto key_of(const Engine& engine, IdentityId id) {
    IdentityInfo info = engine.describe(id).value();
    const std::vector<IdentityId> components = engine.components_of(id).value();
    std::size_t depth = 0;
    for (; info.parent; ++depth) info = engine.describe(*info.parent).value();
    return std::tuple{depth, components.front(), std::ranges::find(components, id) - components.begin(), id};
}

/// The identities whose lists name the player.
std::vector<IdentityId> listing(ByteView exported_player) {
    std::vector<IdentityId> ids;
    for (const record::Record& record : read_records(exported_player, record::Contents::player)) {
        if (const auto* entry = std::get_if<command::Whitelist>(&record)) ids.push_back(entry->id);
        if (const auto* entry = std::get_if<command::Blacklist>(&record)) ids.push_back(entry->id);
    }
    return ids;
}

}  // namespace

Keeper::Keeper(Zone& zone, Mirror& mirror, Ghosts& ghosts)
    : zone_{zone}, mirror_{mirror}, ghosts_{ghosts}, ranges_{zone.config.world} {
    const Engine& engine = zone.engine;
    if (!engine.identities().value().empty() || !engine.players().value().empty())
        throw Error{StatusCode::invalid_argument, "an engine must join before it has identities or players"};
    for (const RuleSetId id : engine.rule_sets().value()) ranges_.admit(engine.rule_set(id).value());
}

void Keeper::settle() {
    for (const IdentityId id : watched_) {
        const std::uint32_t slot = zone_.ledger.find(id);
        if (zone_.engine.contains(id)) {
            if (slot == Ledger::no_slot) mirror_.note_spawn(id);
        } else if (slot != Ledger::no_slot) {
            zone_.ledger.unlink_from(id);
            zone_.ledger.tracks[slot].is_ghost() ? ghosts_.note_vanished(slot) : mirror_.note_despawn(slot);
        }
    }
    watched_.clear();
}

std::uint32_t Keeper::own_slot(IdentityId id) const {
    const std::uint32_t slot = zone_.ledger.find(id);
    if (zone_.ledger.tracks[slot].is_ghost()) throw ghost_refusal(id);
    return slot;
}

void Keeper::change(std::optional<IdentityId> id) {
    if (const std::uint32_t slot = id ? own_slot(*id) : Ledger::no_slot; slot != Ledger::no_slot)
        mirror_.note_change(slot);
}

void Keeper::require_served(PlayerId player) const {
    if (zone_.ledger.remote.contains(player))
        throw Error{StatusCode::invalid_argument, "another node serves player " + std::to_string(player.value)};
}

void Keeper::watch_removal(std::span<const IdentityId> tops) {
    const Engine& engine = zone_.engine;
    std::set<decltype(key_of(engine, {})), std::greater<>> keys;
    for (const IdentityId top : tops) {
        for (const Part& part : parts_from(engine, top)) keys.insert(key_of(engine, part.id));
    }
    for (const auto& key : keys) {
        watched_.push_back(std::get<3>(key));
        // It may survive as a root.
        if (zone_.ledger.is_owned(watched_.back())) change(watched_.back());
    }
}

void Keeper::note(const command::Spawn& call) {
    change(call.options.parent);
    watched_ = {call.id};
}

void Keeper::note(const command::SpawnComponent& call) {
    change(call.object);
    watched_ = {call.id};
}

void Keeper::note(const command::SpawnPrefab& call) {
    change(call.options.parent);
    watched_ = call.ids;
}

void Keeper::note(const command::ImportTree& call) {
    const Records records = read_records(call.exported, record::Contents::tree);
    const auto admit_record = [&]<class Kind>(const Kind& one) {
        if constexpr (requires { ranges_.admit(one); }) ranges_.admit(one);
        if constexpr (std::same_as<Kind, command::Spawn>) change(one.options.parent);
        if constexpr (std::same_as<Kind, command::Link>) change(one.id);
    };
    for (const record::Record& record : records) std::visit(admit_record, record);
    watched_ = spawned_by(records);
    const auto will_exist = [&](IdentityId id) {
        return zone_.engine.contains(id) || std::ranges::count(watched_, id);
    };
    for (const record::Record& record : records) {
        const auto* link = std::get_if<command::Link>(&record);
        if (link != nullptr && will_exist(link->id) && will_exist(link->needs))
            zone_.ledger.link(link->id, link->needs);
    }
}

void Keeper::note(const command::Despawn& call) {
    if (own_slot(call.id) == Ledger::no_slot) return;
    // What is left of the tree may have a smaller audience.
    mirror_.queue(own_slot(root_of(zone_.engine, call.id)));
    watch_removal({&call.id, 1});
}

void Keeper::note(const command::SetParent& call) {
    change(call.parent);
    change(call.object);
    if (zone_.engine.contains(call.object)) mirror_.queue(own_slot(root_of(zone_.engine, call.object)));
}

void Keeper::note(const command::SetFacing& call) { note(command::SetFacings{{call.object}}); }

void Keeper::note(const command::SetFacings& call) {
    for (const IdentityId id : call.objects) mirror_.note_turn(own_slot(id));
}

// A mark on a ghost concerns this node's players alone.
void Keeper::note(const command::MarkChanged& call) {
    for (const IdentityId id : call.ids) {
        if (zone_.ledger.is_owned(id)) mirror_.note_mark(zone_.ledger.find(id));
    }
}

void Keeper::note(const command::Link& call) {
    change(call.id);
    if (call.id != call.needs && zone_.engine.contains(call.id) && zone_.engine.contains(call.needs))
        zone_.ledger.link(call.id, call.needs);
}

void Keeper::note(const command::Unlink& call) {
    change(call.id);
    zone_.ledger.unlink(call.id, call.needs);
}

void Keeper::note(const command::RemovePlayer& call) {
    if (!zone_.engine.contains(call.player)) return;
    for (const IdentityId id : listing(zone_.engine.export_player(call.player).value())) {
        if (zone_.ledger.is_owned(id)) change(id);
    }
    watch_removal(zone_.engine.owned_by(call.player).value());
    zone_.ledger.remote.erase(call.player);
    zone_.ledger.avatars.erase(call.player);
}

void Keeper::note(const command::ImportPlayer& call) {
    require_served(call.player);
    for (const record::Record& record : read_records(call.exported, record::Contents::player)) {
        if (const auto* scale = std::get_if<command::SetPlayerRangeScale>(&record)) ranges_.admit(*scale);
    }
    for (const IdentityId id : listing(call.exported)) change(id);
}

template <class Call>
void Keeper::admit_call(const Call& call) {
    if constexpr (requires { ranges_.admit(call); }) ranges_.admit(call);
    if constexpr (std::same_as<Call, command::Tick> || std::same_as<Call, command::Load>) {
        throw Error{StatusCode::invalid_argument, "the engine of a node is ticked and restored by that node"};
    } else if constexpr (requires { note(call); }) {
        note(call);
    } else if constexpr (requires { IdentityId{call.object}; }) {
        change(call.object);
    } else if constexpr (requires { IdentityId{call.id}; }) {
        change(call.id);
    } else if constexpr (requires { PlayerId{call.player}; }) {
        require_served(call.player);
    }
}

Status Keeper::admit(const Command& command) {
    try {
        settle();
        std::visit([this](const auto& call) { this->admit_call(call); }, command);
        return {};
    } catch (const Error& error) {
        return Status{error.code(), error.what()};
    }
}

Status Keeper::admit_moves(std::span<const IdentityId> objects, StridedPositions positions) {
    settle();
    const std::optional<IdentityId> ghost = mirror_.note_moves(objects, positions);
    return ghost ? Status{StatusCode::invalid_argument, ghost_refusal(*ghost).what()} : Status{};
}

}  // namespace purview::zones
