// The reference's prefabs, names and lists of what was removed.
#include <algorithm>

#include "reference/reference.hpp"

namespace purview::reference {
namespace {

bool has_child_settings(const PrefabNode& node) {
    return node.offset || node.layer != 0 || node.follows_parent || node.survives_parent || node.reveals_ancestors;
}

/// Of names, it knows the limit and the control characters of ASCII.
StatusCode name_fault(std::string_view name) {
    if (name.size() > limits::name_bytes) return StatusCode::limit_exceeded;
    const auto is_control = [](char letter) { return (letter >= 0 && letter < ' ') || letter == '\x7F'; };
    return std::ranges::any_of(name, is_control) ? StatusCode::invalid_argument : StatusCode::ok;
}

}  // namespace

void Reference::spawn_node(IdentityId id, IdentityId on, const PrefabNode& node, std::optional<PlayerId> owner) {
    if (!node.is_child) return spawn_component(id, on, {owner, node.rule_set, node.anchor, {}, {}, node.traffic});
    SpawnOptions options{
        .layer = node.layer, .parent = on, .owner = owner, .rule_set = node.rule_set, .anchor = node.anchor};
    options.follows_parent = node.follows_parent;
    options.survives_parent = node.survives_parent;
    options.reveals_ancestors = node.reveals_ancestors;
    options.traffic = node.traffic;
    const Vec3 from = identity(on).object->position;
    if (node.offset) options.position = Vec3{from.x + node.offset->x, from.y + node.offset->y, from.z + node.offset->z};
    spawn(id, options);
}

void Reference::spawn_prefab(const Prefab& prefab, const std::vector<IdentityId>& ids, const SpawnOptions& options) {
    refuse({invalid_if(ids.size() != prefab.nodes.size() + 1)});
    for (std::size_t nth = 0; nth < prefab.nodes.size(); ++nth) {
        const PrefabNode& node = prefab.nodes[nth];
        refuse({invalid_if(node.on > nth || (!node.is_child && has_child_settings(node)))});
    }
    std::vector<IdentityId> spawned;
    const auto finish = [&](IdentityId id, const auto& settings) {
        spawned.push_back(id);
        if (settings.range_scale) set_range_scale(id, *settings.range_scale);
        for (const GroupId group : settings.groups) join_group(group, id);
    };
    try {
        spawn(ids.front(), options);
        finish(ids.front(), prefab);
        for (const PrefabNode& node : prefab.nodes) {
            const IdentityId id = ids[spawned.size()];
            spawn_node(id, ids[node.on], node, node.owned ? options.owner : std::nullopt);
            finish(id, node);
        }
    } catch (const Refusal&) {
        for (std::size_t left = spawned.size(); left > 0; --left) despawn(spawned[left - 1]);
        throw;
    }
}

void Reference::set_name(IdentityId id, std::string_view name) {
    refuse({fault(id), name_fault(name)});
    identity(id).name = name;
}

void Reference::set_name(PlayerId id, std::string_view name) {
    refuse({fault(id), name_fault(name)});
    player(id).name = name;
}

void Reference::set_name(RuleSetId id, std::string_view name) {
    refuse({fault(id), name_fault(name)});
    rule_set_names_[id] = name;
}

std::string Reference::name_of(PlayerId id) const {
    refuse({fault(id)});
    return players_.at(id).name;
}

std::string Reference::name_of(RuleSetId id) const {
    refuse({fault(id)});
    return rule_set_names_.contains(id) ? rule_set_names_.at(id) : "";
}

}  // namespace purview::reference
