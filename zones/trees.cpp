#include "zones/trees.hpp"

#include <algorithm>
#include <array>
#include <concepts>

namespace purview::zones {
namespace {

template <class Kind, class... Kinds>
concept AnyOf = (std::same_as<Kind, Kinds> || ...);

bool is_link(const record::Record& record) { return std::holds_alternative<command::Link>(record); }

/// The identity that a record sets something on, if it is a setting.
template <class Kind>
std::optional<IdentityId> subject_of(const Kind& one) {
    constexpr bool is_setting = !AnyOf<Kind, command::Spawn, command::SpawnComponent, command::Link>;
    if constexpr (is_setting && requires { IdentityId{one.object}; }) {
        return one.object;
    } else if constexpr (is_setting && requires { IdentityId{one.id}; }) {
        return one.id;
    } else {
        return std::nullopt;
    }
}

/// Edits a tree of which the engine has some identities already. Deltas hold only net changes, so it can simply take
/// back every setting and make it again.
class Graft {
public:
    Graft(Engine& engine, const Records& records, std::span<const IdentityId> ids)
        : engine_{engine}, members_{ids.begin(), ids.end()} {
        for (const record::Record& record : records) {
            if (const auto* arrivals = std::get_if<record::saved::Arrivals>(&record))
                arriving_.insert(arrivals->ids.begin(), arrivals->ids.end());
        }
    }

    template <class Kind>
    void undo(const Kind& one) {
        const std::optional<IdentityId> id = subject_of(one);
        if (!id || !members_.contains(*id)) return;
        if constexpr (std::same_as<Kind, command::Whitelist>) {
            engine_.unwhitelist(*id, one.player).check();
        } else if constexpr (std::same_as<Kind, command::Blacklist>) {
            engine_.unblacklist(*id, one.player).check();
        } else if constexpr (AnyOf<Kind, command::IdentityJoinGroup, command::IdentityLeaveGroup>) {
            engine_.leave_group(one.group, *id).check();
        } else if constexpr (std::same_as<Kind, command::SetReach>) {
            engine_.set_reach(*id, one.id, {}).check();
        } else if constexpr (requires { Command{Kind{*id}}; }) {
            // Any other setting's defaults are what an identity starts with.
            engine_.apply(Kind{*id}).status.check();
        }
    }

    template <class Kind>
    void apply(const Kind& one) {
        if constexpr (!std::same_as<Kind, record::saved::Arrivals>) {
            const std::optional<IdentityId> id = subject_of(one);
            require_member(id);
            if constexpr (std::constructible_from<Command, Kind>) engine_.apply(one).status.check();
        }
    }

    void apply(const command::MarkChanged& one) {
        for (const IdentityId id : one.ids) require_member(id);
        one.call(engine_).check();
    }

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
        if (old.parent != options.parent || old.parent_options != ties || (is_placed && arriving_.contains(one.id)))
            engine_.set_parent(one.id, options.parent, ties).check();
        if (options.position.is_given()) {
            engine_.set_space(one.id, options.space).check();
            engine_.set_position(one.id, options.position).check();
        }
        if (old.layer != options.layer) engine_.set_layer(one.id, options.layer).check();
        set_own_fields(one.id, old, options);
    }

private:
    void require_member(std::optional<IdentityId> id) const {
        if (!id || !members_.contains(*id)) record::refuse_record("a record is not about the tree");
    }

    void set_own_fields(IdentityId id, const IdentityInfo& old, const auto& options) {
        if (old.owner != options.owner) engine_.set_owner(id, options.owner).check();
        if (old.rule_set != options.rule_set) engine_.set_rule_set(id, options.rule_set).check();
        if (old.anchor != options.anchor) engine_.set_anchor(id, options.anchor).check();
        if (old.traffic != options.traffic) engine_.set_traffic(id, options.traffic).check();
    }

    Engine& engine_;
    std::unordered_set<IdentityId> members_, arriving_;
};

void add_named_players(Zone& zone, const Records& records) {
    const auto add = [&]<class Kind>(const Kind& one) {
        std::optional<PlayerId> player;
        if constexpr (requires { one.options.owner; }) player = one.options.owner;
        if constexpr (std::same_as<Kind, command::Whitelist>) player = one.player;
        if (player && !zone.engine.contains(*player)) make_remote(zone, *player);
    };
    for (const record::Record& record : records) std::visit(add, record);
}

void edit_tree(Engine& engine, const Tree& tree, const Records& records, std::span<const IdentityId> ids) {
    std::set<IdentityId> roots;
    for (const IdentityId id : ids) {
        if (engine.contains(id)) roots.insert(root_of(engine, id));
    }
    // Only an import can say which parts are new, and a lone identity is no part.
    if (roots.empty() && ids.size() > 1) return engine.import_tree(tree.exported).check();
    Graft graft{engine, records, ids};
    for (const IdentityId root : roots) {
        const Bytes present = engine.export_tree(root).value();
        if (present == tree.exported) return;
        for (const record::Record& record : read_records(present, record::Contents::tree))
            std::visit([&](const auto& one) { graft.undo(one); }, record);
    }
    for (const record::Record& record : records) std::visit([&](const auto& one) { graft.apply(one); }, record);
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
    // The engine refuses a link whose other end is not here, and it is made when that end comes.
    for (const IdentityId needs : zone.ledger.needs_of(id)) {
        zone.ledger.unlink(id, needs);
        static_cast<void>(zone.engine.unlink(id, needs));
    }
    for (const IdentityId needs : member.needs) {
        zone.ledger.link(id, needs);
        static_cast<void>(zone.engine.link(id, needs));
    }
    for (const IdentityId other : zone.ledger.needed_by(id)) static_cast<void>(zone.engine.link(other, id));
}

}  // namespace

Records read_records(ByteView exported, record::Contents contents) {
    Records records;
    record::SnapshotReader reader{exported, contents};
    while (std::optional<record::Record> next = reader.next()) records.push_back(std::move(*next));
    return records;
}

Bytes write_records(Records records, record::Contents contents) {
    record::SnapshotWriter writer{contents};
    for (record::Record& record : records) writer.add(std::move(record));
    return std::move(writer).finish();
}

std::vector<IdentityId> spawned_by(const Records& records) {
    std::vector<IdentityId> ids;
    for (const record::Record& record : records) {
        if (const auto* object = std::get_if<command::Spawn>(&record)) ids.push_back(object->id);
        if (const auto* component = std::get_if<command::SpawnComponent>(&record)) ids.push_back(component->id);
    }
    return ids;
}

bool is_malformed(const Error& refusal) {
    using enum StatusCode;
    constexpr std::array codes{invalid_argument, duplicate_id, hierarchy_cycle, unknown_identity, unknown_player};
    return std::ranges::find(codes, refusal.code()) != codes.end();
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
        has_links = has_links || !tree.members.back().needs.empty() || !zone.ledger.needed_by(id).empty();
    }
    if (has_links) {
        Records records = read_records(tree.exported, record::Contents::tree);
        std::erase_if(records, is_link);
        tree.exported = write_records(std::move(records), record::Contents::tree);
    }
    return tree;
}

void graft_tree(Zone& zone, const Tree& tree) {
    const Records records = read_records(tree.exported, record::Contents::tree);
    std::vector<IdentityId> ids = spawned_by(records), listed;
    for (const Member& member : tree.members) {
        if (member.life.stamp != 0) listed.push_back(member.life.id);
    }
    std::ranges::sort(ids);
    std::ranges::sort(listed);
    if (ids.empty() || ids != listed || ids.size() != tree.members.size() || std::ranges::any_of(records, is_link))
        record::refuse_record("the tree and its members differ");

    for (const Member& member : tree.members) {
        const std::uint32_t slot = zone.ledger.find(member.life.id);
        if (slot != Ledger::no_slot && zone.ledger.entries[slot].stamp != member.life.stamp)
            remove_identity(zone, member.life.id);
    }
    add_named_players(zone, records);
    try {
        edit_tree(zone.engine, tree, records, ids);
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

void make_remote(Zone& zone, PlayerId player) {
    Engine& engine = zone.engine;
    if (!engine.contains(player)) engine.add_player(player).check();
    zone.ledger.remote.insert(player);
    zone.ledger.avatars.erase(player);
    engine.set_paused(player, true).check();
    const PlayerInfo info = engine.describe(player).value();
    for (const GroupId group : info.groups) engine.leave_group(group, player).check();
    for (const auto& [id, viewpoint] : info.viewpoints) engine.remove_viewpoint(player, id).check();
}

}  // namespace purview::zones
