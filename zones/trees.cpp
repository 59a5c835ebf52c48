#include "zones/trees.hpp"

#include <algorithm>
#include <array>
#include <concepts>

namespace purview::zones {
namespace {

template <class Kind, class... Kinds>
concept AnyOf = (std::same_as<Kind, Kinds> || ...);

bool is_link(const Command& command) { return std::holds_alternative<command::Link>(command); }

[[noreturn]] void refuse_tree(const char* fault) { throw Error{StatusCode::invalid_argument, fault}; }

/// The identity that a command sets something on, if it is a setting.
std::optional<IdentityId> subject_of(const Command& command) {
    const auto subject = []<class Kind>(const Kind& one) -> std::optional<IdentityId> {
        constexpr bool is_setting = !AnyOf<Kind, command::Spawn, command::SpawnComponent, command::Link>;
        if constexpr (is_setting && requires { IdentityId{one.object}; }) {
            return one.object;
        } else if constexpr (is_setting && requires { IdentityId{one.id}; }) {
            return one.id;
        } else {
            return std::nullopt;
        }
    };
    return std::visit(subject, command);
}

/// What takes a setting of that identity back.
Command undoing(const Command& setting, IdentityId id) {
    const auto undo = [&]<class Kind>(const Kind& one) -> Command {
        if constexpr (std::same_as<Kind, command::Whitelist>) {
            return command::Unwhitelist{id, one.player};
        } else if constexpr (std::same_as<Kind, command::Blacklist>) {
            return command::Unblacklist{id, one.player};
        } else if constexpr (AnyOf<Kind, command::IdentityJoinGroup, command::IdentityLeaveGroup>) {
            return command::IdentityLeaveGroup{one.group, id};
        } else if constexpr (std::same_as<Kind, command::SetReach>) {
            return command::SetReach{id, one.id};
        } else if constexpr (
            requires {
                IdentityId{one.object};
                Kind{id};
            } ||
            requires {
                IdentityId{one.id};
                Kind{id};
            }) {
            // Any other setting's defaults are what an identity starts with.
            return Kind{id};
        } else {
            refuse_tree("a setting cannot be taken back");
        }
    };
    return std::visit(undo, setting);
}

/// Edits a tree of which the engine has some identities already. Deltas hold only net changes, so it can simply take
/// back every setting and make it again.
class Graft {
public:
    /// Both lists ascend.
    Graft(Engine& engine, std::span<const IdentityId> members, std::span<const IdentityId> arriving)
        : engine_{engine}, members_{members}, arriving_{arriving} {}

    void undo(const Command& setting) {
        const std::optional<IdentityId> id = subject_of(setting);
        if (id && std::ranges::binary_search(members_, *id)) engine_.apply(undoing(setting, *id)).status.check();
    }

    void make(const Command& command) {
        if (const auto* object = std::get_if<command::Spawn>(&command)) return apply(*object);
        if (const auto* component = std::get_if<command::SpawnComponent>(&command)) return apply(*component);
        if (const auto* marks = std::get_if<command::MarkChanged>(&command)) {
            for (const IdentityId id : marks->ids) require_member(id);
        } else {
            require_member(subject_of(command));
        }
        engine_.apply(command).status.check();
    }

private:
    void apply(const command::SpawnComponent& one) {
        require_member(one.object);
        if (!engine_.contains(one.id)) return one.call(engine_).check();
        set_own_fields(one.id, engine_.describe(one.id).value(), one.options);
    }

    void apply(const command::Spawn& one) {
        const SpawnOptions& options = one.options;
        if (options.parent) require_member(options.parent);
        if (!engine_.contains(one.id)) return one.call(engine_).check();
        const IdentityInfo old = engine_.describe(one.id).value();
        const ParentOptions ties{options.follows_parent, options.survives_parent, options.reveals_ancestors};
        // Without either, it has followed since it was spawned, which `set_parent` would end.
        const bool is_placed = options.position.is_given() || options.follows_parent;
        if (old.parent != options.parent || old.parent_options != ties ||
            (is_placed && std::ranges::binary_search(arriving_, one.id)))
            engine_.set_parent(one.id, options.parent, ties).check();
        if (options.position.is_given()) {
            engine_.set_space(one.id, options.space).check();
            engine_.set_position(one.id, options.position).check();
        }
        if (old.layer != options.layer) engine_.set_layer(one.id, options.layer).check();
        set_own_fields(one.id, old, options);
    }

    void require_member(std::optional<IdentityId> id) const {
        if (!id || !std::ranges::binary_search(members_, *id)) refuse_tree("a command is not about the tree");
    }

    void set_own_fields(IdentityId id, const IdentityInfo& old, const auto& options) {
        if (old.owner != options.owner) engine_.set_owner(id, options.owner).check();
        if (old.rule_set != options.rule_set) engine_.set_rule_set(id, options.rule_set).check();
        if (old.anchor != options.anchor) engine_.set_anchor(id, options.anchor).check();
        if (old.traffic != options.traffic) engine_.set_traffic(id, options.traffic).check();
    }

    Engine& engine_;
    std::span<const IdentityId> members_, arriving_;
};

void add_named_players(Zone& zone, std::span<const Command> commands) {
    for (const Command& command : commands) {
        std::optional<PlayerId> player;
        if (const auto* object = std::get_if<command::Spawn>(&command)) player = object->options.owner;
        if (const auto* component = std::get_if<command::SpawnComponent>(&command)) player = component->options.owner;
        if (const auto* entry = std::get_if<command::Whitelist>(&command)) player = entry->player;
        if (player && !zone.engine.contains(*player)) make_remote(zone, *player);
    }
}

void edit_tree(Engine& engine, const Tree& tree, const ExportedTree& contents, std::span<const IdentityId> ids) {
    std::set<IdentityId> roots;
    for (const IdentityId id : ids) {
        if (engine.contains(id)) roots.insert(root_of(engine, id));
    }
    // Only an import can say which parts are new, and a lone identity is no part.
    if (roots.empty() && ids.size() > 1) return engine.import_tree(tree.exported).check();
    Graft graft{engine, ids, contents.new_identities};
    for (const IdentityId root : roots) {
        const Bytes present = engine.export_tree(root).value();
        if (present == tree.exported) return;
        for (const Command& setting : read_exported_tree(present).value().commands) graft.undo(setting);
    }
    for (const Command& command : contents.commands) graft.make(command);
}

/// After a refusal too, so that the ledger has all that the engine has.
void enter_members(Zone& zone, const Tree& tree) {
    for (const Member& member : tree.members) {
        const auto [id, stamp] = member.life;
        if (!zone.engine.contains(id)) continue;
        std::uint32_t slot = zone.ledger.find(id);
        if (slot == Ledger::no_slot) slot = zone.ledger.add(id, stamp, Ledger::mirrored_from(no_node));
        zone.ledger.entries[slot].bytes = member.bytes;
        zone.ledger.entries[slot].is_everywhere = member.is_everywhere;
    }
}

void relink(Zone& zone, const Member& member) {
    const IdentityId id = member.life.id;
    for (const Life needs : zone.ledger.needs_of(id)) {
        zone.ledger.unlink(id, needs);
        static_cast<void>(zone.engine.unlink(id, needs.id));
    }
    // A link whose other end is not here is made when that end comes.
    for (const Life needs : member.needs) {
        zone.ledger.link(id, needs);
        if (zone.ledger.life_of(needs.id) == needs) static_cast<void>(zone.engine.link(id, needs.id));
    }
    for (const IdentityId other : zone.ledger.needed_by(member.life)) static_cast<void>(zone.engine.link(other, id));
}

}  // namespace

std::vector<IdentityId> spawned_by(std::span<const Command> commands) {
    std::vector<IdentityId> ids;
    for (const Command& command : commands) {
        if (const auto* object = std::get_if<command::Spawn>(&command)) ids.push_back(object->id);
        if (const auto* component = std::get_if<command::SpawnComponent>(&command)) ids.push_back(component->id);
    }
    return ids;
}

std::optional<IdentityId> listed_by(const Command& command) {
    if (const auto* entry = std::get_if<command::Whitelist>(&command)) return entry->id;
    if (const auto* entry = std::get_if<command::Blacklist>(&command)) return entry->id;
    return std::nullopt;
}

bool is_malformed(const Error& refusal) {
    using enum StatusCode;
    constexpr std::array codes{invalid_argument, duplicate_id, hierarchy_cycle, unknown_identity, unknown_player};
    return std::ranges::find(codes, refusal.code()) != codes.end();
}

bool note_refusal(Zone& zone, const Error& refusal) {
    if (is_malformed(refusal)) {
        ++zone.stats.dropped;
        return false;
    }
    zone.trouble = Status{refusal.code(), refusal.what()};
    return true;
}

IdentityId root_of(const Engine& engine, IdentityId id) {
    for (;;) {
        const IdentityInfo info = engine.describe(id).value();
        if (!info.parent) return info.object;
        id = *info.parent;
    }
}

std::vector<Part> parts_from(const Engine& engine, IdentityId object) {
    std::vector<Part> parts;
    std::vector<IdentityId> objects{object};
    for (std::size_t next = 0; next < objects.size(); ++next) {
        const std::vector<IdentityId> components = engine.components_of(objects[next]).value();
        for (const IdentityId id : components) parts.push_back({id, components.front()});
        for (const IdentityId child : engine.children_of(objects[next]).value()) objects.push_back(child);
    }
    return parts;
}

Tree pack_tree(const Zone& zone, IdentityId root) {
    Tree tree{zone.engine.export_tree(root).value()};
    bool has_links = false;
    for (const auto& [id, object] : parts_from(zone.engine, root)) {
        const Ledger::Entry& entry = zone.ledger.entries[zone.ledger.find(id)];
        tree.members.push_back({{id, entry.stamp}, entry.is_everywhere, entry.bytes, zone.ledger.needs_of(id)});
        has_links =
            has_links || !tree.members.back().needs.empty() || !zone.ledger.needed_by({id, entry.stamp}).empty();
    }
    if (has_links) tree.exported = without_commands(tree.exported, is_link).value();
    return tree;
}

void graft_tree(Zone& zone, const Tree& tree) {
    ExportedTree contents = read_exported_tree(tree.exported).value();
    std::ranges::sort(contents.new_identities);
    std::vector<IdentityId> ids = spawned_by(contents.commands), listed;
    for (const Member& member : tree.members) {
        if (member.life.stamp != 0) listed.push_back(member.life.id);
    }
    std::ranges::sort(ids);
    std::ranges::sort(listed);
    if (ids.empty() || ids != listed || ids.size() != tree.members.size() ||
        std::ranges::any_of(contents.commands, is_link))
        refuse_tree("the tree and its members differ");

    for (const Member& member : tree.members) {
        const std::uint32_t slot = zone.ledger.find(member.life.id);
        if (slot != Ledger::no_slot && zone.ledger.entries[slot].stamp != member.life.stamp)
            remove_identity(zone, member.life.id);
    }
    add_named_players(zone, contents.commands);
    try {
        edit_tree(zone.engine, tree, contents, ids);
    } catch (const Error&) {
        // Half a tree might lack what hides it.
        enter_members(zone, tree);
        for (const IdentityId id : ids) {
            if (zone.ledger.is_ghost(id)) remove_identity(zone, id);
        }
        throw;
    }
    enter_members(zone, tree);
    for (const Member& member : tree.members) relink(zone, member);
}

void remove_identity(Zone& zone, IdentityId id) {
    if (zone.engine.describe(id).value().object == id) {
        for (const IdentityId child : zone.engine.children_of(id).value()) zone.engine.set_parent(child, {}).check();
    }
    std::vector<IdentityId> removed;
    zone.engine.despawn(id, removed).check();
    for (const IdentityId gone : removed) {
        zone.ledger.remove(zone.ledger.find(gone));
        zone.events.push_back({.kind = EventKind::ghost_removed, .id = gone});
    }
}

void set_lending(Engine& engine, const Lender& lender) {
    const PlayerId player = lender.player;
    const PlayerInfo old = engine.describe(player).value();
    for (const GroupId group : old.groups) {
        if (std::ranges::count(lender.groups, group) == 0) engine.leave_group(group, player).check();
    }
    for (const auto& [id, viewpoint] : old.viewpoints) {
        if (std::ranges::count(lender.viewpoints, id, &LentViewpoint::id) == 0)
            engine.remove_viewpoint(player, id).check();
    }
    for (const GroupId group : lender.groups) engine.join_group(group, player).check();
    for (const auto& [id, position, layer, space, facing] : lender.viewpoints)
        engine
            .set_viewpoint(player, id,
                           {position, layer, space, true, facing == Vec3{} ? std::nullopt : std::optional{facing}})
            .check();
}

void make_remote(Zone& zone, PlayerId player) {
    Engine& engine = zone.engine;
    if (!engine.contains(player)) engine.add_player(player).check();
    zone.ledger.remote.insert(player);
    zone.ledger.avatars.erase(player);
    zone.ledger.sent_away.erase(player);
    engine.set_paused(player, true).check();
    const auto loan = zone.ledger.loans.find(player);
    set_lending(engine, loan == zone.ledger.loans.end() ? Lender{player} : loan->second.lender);
}

}  // namespace purview::zones
