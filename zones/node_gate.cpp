#include "zones/node_gate.hpp"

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
    for (const Command& command : read_exported_player(exported_player).value()) {
        if (const std::optional<IdentityId> id = listed_by(command)) ids.push_back(*id);
    }
    return ids;
}

}  // namespace

NodeGate::NodeGate(Zone& zone, Mirror& mirror, Ghosts& ghosts, Lenders& lenders)
    : zone_{zone}, mirror_{mirror}, ghosts_{ghosts}, lenders_{lenders}, ranges_{zone.ranges} {
    const Engine& engine = zone.engine;
    if (!engine.identities().value().empty() || !engine.players().value().empty())
        throw Error{StatusCode::invalid_argument, "an engine must join before it has identities or players"};
    for (const RuleSetId id : engine.rule_sets().value()) ranges_.admit(engine.rule_set(id).value());
}

void NodeGate::settle() {
    for (const IdentityId id : watched_) {
        const std::uint32_t slot = zone_.ledger.find(id);
        if (zone_.engine.contains(id)) {
            if (slot == Ledger::no_slot) mirror_.note_spawn(id);
        } else if (slot != Ledger::no_slot) {
            zone_.ledger.unlink_from(zone_.ledger.life_of(id));
            zone_.ledger.entries[slot].is_ghost() ? ghosts_.note_vanished(slot) : mirror_.note_despawn(slot);
        }
    }
    watched_.clear();
    for (const auto& [id, needs] : watched_links_) {
        if (std::ranges::count(zone_.engine.links_of(id).value_or({}), needs) != 0)
            zone_.ledger.link(id, zone_.ledger.life_of(needs));
    }
    watched_links_.clear();
}

std::uint32_t NodeGate::own_slot(IdentityId id) const {
    const std::uint32_t slot = zone_.ledger.find(id);
    if (zone_.ledger.entries[slot].is_ghost()) throw ghost_refusal(id);
    return slot;
}

void NodeGate::change(std::optional<IdentityId> id) {
    if (const std::uint32_t slot = id ? own_slot(*id) : Ledger::no_slot; slot != Ledger::no_slot)
        mirror_.note_change(slot);
}

void NodeGate::change(PlayerId player) {
    require_served(player);
    lenders_.note_change(player);
}

void NodeGate::change_loan(PlayerId player) {
    zone_.ledger.loans.contains(player) ? change(player) : require_served(player);
}

void NodeGate::require_served(PlayerId player) const {
    if (zone_.ledger.remote.contains(player))
        throw Error{StatusCode::invalid_argument, "another node serves player " + std::to_string(player.value)};
}

void NodeGate::watch_removal(std::span<const IdentityId> tops) {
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

void NodeGate::note(const command::Spawn& call) {
    change(call.options.parent);
    watched_ = {call.id};
}

void NodeGate::note(const command::SpawnComponent& call) {
    change(call.object);
    watched_ = {call.id};
}

void NodeGate::note(const command::SpawnPrefab& call) {
    change(call.options.parent);
    watched_ = call.ids;
}

void NodeGate::note(const command::ImportTree& call) {
    const std::vector<Command> commands = read_exported_tree(call.exported).value().commands;
    const auto admit_part = [&]<class Kind>(const Kind& one) {
        if constexpr (requires { ranges_.admit(one); }) ranges_.admit(one);
        if constexpr (std::same_as<Kind, command::Spawn>) change(one.options.parent);
        if constexpr (std::same_as<Kind, command::Link>) note(one);
    };
    for (const Command& part : commands) std::visit(admit_part, part);
    watched_ = spawned_by(commands);
}

void NodeGate::note(const command::Despawn& call) {
    if (own_slot(call.id) == Ledger::no_slot) return;
    // What is left of the tree may have a smaller audience.
    mirror_.queue(own_slot(root_of(zone_.engine, call.id)));
    watch_removal({&call.id, 1});
}

void NodeGate::note(const command::SetParent& call) {
    change(call.parent);
    change(call.object);
    if (zone_.engine.contains(call.object)) mirror_.queue(own_slot(root_of(zone_.engine, call.object)));
}

void NodeGate::note(const command::SetFacing& call) { note(command::SetFacings{{call.object}}); }

void NodeGate::note(const command::SetFacings& call) {
    for (const IdentityId id : call.objects) mirror_.note_turn(own_slot(id));
}

// A mark on a ghost concerns this node's players alone.
void NodeGate::note(const command::MarkChanged& call) {
    for (const IdentityId id : call.ids) {
        if (zone_.ledger.is_owned(id)) mirror_.note_mark(zone_.ledger.find(id));
    }
}

void NodeGate::note(const command::Link& call) {
    change(call.id);
    watched_links_.push_back(call);
}

void NodeGate::note(const command::Unlink& call) {
    change(call.id);
    for (const Life needs : zone_.ledger.needs_of(call.id)) {
        if (needs.id == call.needs) zone_.ledger.unlink(call.id, needs);
    }
}

void NodeGate::note(const command::RemovePlayer& call) {
    if (!zone_.engine.contains(call.player)) return;
    for (const IdentityId id : listing(zone_.engine.export_player(call.player).value())) {
        if (zone_.ledger.is_owned(id)) change(id);
    }
    watch_removal(zone_.engine.owned_by(call.player).value());
    zone_.ledger.remote.erase(call.player);
    zone_.ledger.avatars.erase(call.player);
    zone_.ledger.sent_away.erase(call.player);
    zone_.ledger.loans.erase(call.player);
}

void NodeGate::note(const command::ImportPlayer& call) {
    change(call.player);
    for (const Command& part : read_exported_player(call.exported).value()) {
        if (const auto* scale = std::get_if<command::SetPlayerRangeScale>(&part)) ranges_.admit(*scale);
    }
    for (const IdentityId id : listing(call.exported)) change(id);
}

void NodeGate::note(const command::ShareVision& call) {
    for (const PlayerId player : zone_.engine.describe(call.group).value().players) lenders_.note_change(player);
}

// What names neither an identity nor a player is about the whole world, and the game makes that call on every node.
template <class Call>
void NodeGate::admit_call(const Call& call) {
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

Status NodeGate::admit(const Command& command) {
    try {
        settle();
        std::visit([this](const auto& call) { this->admit_call(call); }, command);
        return {};
    } catch (const Error& error) {
        return Status{error.code(), error.what()};
    }
}

Status NodeGate::admit_moves(std::span<const IdentityId> objects, StridedPositions positions) {
    settle();
    const std::optional<IdentityId> ghost = mirror_.note_moves(objects, positions);
    return ghost ? Status{StatusCode::invalid_argument, ghost_refusal(*ghost).what()} : Status{};
}

}  // namespace purview::zones
