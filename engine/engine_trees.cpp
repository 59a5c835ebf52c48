// The calls that spawn a tree whole. No player has seen any of it, so despawning takes a refused one back without
// trace.
#include <algorithm>
#include <string>
#include <unordered_set>

#include "engine/engine_state.hpp"
#include "engine/records.hpp"
#include "engine/restorer.hpp"

namespace purview {
namespace {

/// Made before the first spawn of a call that may be refused halfway.
class Rollback {
public:
    Rollback(Engine& engine, detail::Outboxes& outboxes)
        : engine_{engine}, outboxes_{outboxes}, used_updates_{outboxes.is_on()} {}

    /// `spawned` has parents before their children.
    void take_back(std::span<const IdentityId> spawned) const {
        for (std::size_t left = spawned.size(); left > 0; --left) engine_.despawn(spawned[left - 1]).check();
        if (outboxes_.is_on() && !used_updates_) outboxes_.turn_off();
    }

private:
    Engine& engine_;
    detail::Outboxes& outboxes_;
    bool used_updates_;
};

Status check_prefab(const Prefab& prefab, std::size_t ids) {
    std::size_t entries = prefab.nodes.size() + prefab.groups.size();
    for (const PrefabNode& node : prefab.nodes) entries += node.groups.size();
    if (entries > limits::prefab_entries)
        return detail::past_limit("the prefab", limits::prefab_entries, "nodes and groups");
    if (ids != prefab.nodes.size() + 1)
        return detail::invalid("the prefab needs " + std::to_string(prefab.nodes.size() + 1) + " ids, and got " +
                               std::to_string(ids));
    for (std::size_t nth = 0; nth < prefab.nodes.size(); ++nth) {
        const PrefabNode& node = prefab.nodes[nth];
        const auto fault = [&](const char* what) {
            return detail::invalid("node " + std::to_string(nth) + " of the prefab " + what);
        };
        if (node.on > nth) return fault("must be on an identity that comes before it");
        if (!node.is_child &&
            (node.offset || node.layer != 0 || node.follows_parent || node.survives_parent || node.reveals_ancestors))
            return fault("has a child's settings, but is no child");
    }
    return {};
}

Status spawn_node(Engine& engine, const detail::World& world, const PrefabNode& node, IdentityId id, IdentityId on,
                  std::optional<PlayerId> owner) {
    if (!node.owned) owner.reset();
    if (!node.is_child)
        return engine.spawn_component(id, on, {owner, node.rule_set, node.anchor, {}, {}, node.traffic});
    SpawnOptions options{.layer = node.layer,
                         .parent = on,
                         .owner = owner,
                         .rule_set = node.rule_set,
                         .anchor = node.anchor,
                         .follows_parent = node.follows_parent,
                         .survives_parent = node.survives_parent,
                         .reveals_ancestors = node.reveals_ancestors,
                         .traffic = node.traffic};
    if (node.offset) {
        const Vec3 from = world.position(world.find_object(on));
        options.position = Vec3{from.x + node.offset->x, from.y + node.offset->y, from.z + node.offset->z};
    }
    return engine.spawn(id, options);
}

/// `settings` is a prefab or a node.
Status scale_and_group(Engine& engine, IdentityId id, const auto& settings) {
    Status status = settings.range_scale ? engine.set_range_scale(id, *settings.range_scale) : Status{};
    for (auto group = settings.groups.begin(); status.ok() && group != settings.groups.end(); ++group)
        status = engine.join_group(*group, id).status();
    return status;
}

/// Holds each record of an exported tree to that tree, so that none can change what was here before.
class TreeImport {
public:
    explicit TreeImport(const Engine& engine) : engine_{engine} {}

    void note_spawned(const record::Record& record) {
        if (const auto* object = std::get_if<command::Spawn>(&record)) note(object->id);
        if (const auto* component = std::get_if<command::SpawnComponent>(&record)) note(component->id);
    }

    /// Whether to apply it. Throws `Error` if it is about something else.
    template <class Kind>
    bool operator()(const Kind& one) const {
        if constexpr (std::is_same_v<Kind, command::Spawn>) {
            return require(spawned.empty() || (one.options.parent && has(*one.options.parent)));
        } else if constexpr (std::is_same_v<Kind, command::Link>) {
            return require(has(one.id) || has(one.needs)) && engine_.contains(one.id) && engine_.contains(one.needs);
        } else if constexpr (std::is_same_v<Kind, command::Whitelist>) {
            return require(has(one.id)) && engine_.contains(one.player);
        } else if constexpr (std::is_same_v<Kind, command::MarkChanged>) {
            return require(std::ranges::all_of(one.ids, [&](IdentityId id) { return has(id); }));
        } else if constexpr (requires { has(one.object); }) {
            return require(has(one.object));
        } else if constexpr (requires { has(one.id); }) {
            return require(has(one.id));
        } else {
            return require(std::is_same_v<Kind, record::saved::Arrivals>);
        }
    }

    std::vector<IdentityId> spawned;

private:
    [[nodiscard]] bool has(IdentityId id) const { return members_.contains(id); }
    void note(IdentityId id) { members_.insert(spawned.emplace_back(id)); }
    static bool require(bool is_about_the_tree) {
        if (!is_about_the_tree) record::refuse_record("a record is not about the tree");
        return true;
    }

    const Engine& engine_;
    std::unordered_set<IdentityId> members_;
};

}  // namespace

Status Engine::spawn_prefab(const Prefab& prefab, std::span<const IdentityId> ids, const SpawnOptions& options) {
    const auto entry = [&] { return command::SpawnPrefab{prefab, {ids.begin(), ids.end()}, options}; };
    std::size_t room = detail::room_for::spawn(options) + (prefab.groups.size() * detail::room_for::entry);
    for (const PrefabNode& node : prefab.nodes)
        room += detail::room_for::identity + (node.groups.size() * detail::room_for::entry);
    return state_->grow<Status>(room + state_->room_for_observers(prefab.nodes.size() + 1), entry, [&] {
        Status status = check_prefab(prefab, ids.size());
        const State::Nested nested{*state_};
        const Rollback rollback{*this, state_->players.outboxes};
        std::size_t count = 0;
        while (status.ok() && count < ids.size()) {
            const IdentityId id = ids[count];
            const PrefabNode* const node = count == 0 ? nullptr : &prefab.nodes[count - 1];
            status = node == nullptr ? spawn(id, options)
                                     : spawn_node(*this, state_->world, *node, id, ids[node->on], options.owner);
            if (!status.ok()) break;
            ++count;
            status = node == nullptr ? scale_and_group(*this, id, prefab) : scale_and_group(*this, id, *node);
        }
        if (!status.ok() && !state_->has_failed()) rollback.take_back(ids.first(count));
        return status;
    });
}

Result<std::vector<std::byte>> Engine::export_tree(IdentityId object) const {
    return state_->read_alone<Result<record::Bytes>>([&]() -> Result<record::Bytes> {
        const detail::Slot head = state_->world.find_object(object);
        if (head == detail::none) return detail::unknown(object);
        return detail::save_tree(state_->players, head);
    });
}

Result<std::vector<IdentityId>> Engine::import_tree(std::span<const std::byte> exported) {
    using Outcome = Result<std::vector<IdentityId>>;
    const auto entry = [&] { return command::ImportTree{{exported.begin(), exported.end()}}; };
    return state_->grow<Outcome>(exported.size() * detail::room_for::exported_byte, entry, [&]() -> Outcome {
        const State::Nested nested{*state_};
        const Rollback rollback{*this, state_->players.outboxes};
        TreeImport tree{*this};
        Status status = detail::refusal_of([&] {
            record::SnapshotReader reader{exported, record::Contents::tree};
            detail::Restorer restorer{*this, state_->world, state_->players, state_->editor};
            while (std::optional<record::Record> next = reader.next()) {
                if (!std::visit(tree, *next)) continue;
                restorer.apply(*next);
                tree.note_spawned(*next);
            }
            if (tree.spawned.empty()) record::refuse_record("the tree is empty");
        });
        if (status.ok()) return std::move(tree.spawned);
        if (!state_->has_failed()) rollback.take_back(tree.spawned);
        return status;
    });
}

}  // namespace purview
