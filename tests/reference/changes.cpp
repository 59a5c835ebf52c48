// The reference's calls that change the world. Each checks all its arguments before it touches anything.
#include <algorithm>
#include <cstdint>

#include "tests/reference/reference.hpp"

namespace purview::test {
namespace {

void reparent(Object& child, Object* parent) {
    if (child.parent != nullptr) std::erase(child.parent->children, &child);
    child.parent = parent;
    if (parent != nullptr) parent->children.push_back(&child);
}

}  // namespace

RuleSetId Reference::add_rule_set(const RuleSet& rule_set) {
    refuse({fault(rule_set)});
    const RuleSetId id{static_cast<std::uint32_t>(rule_sets_.size() + 1)};
    rule_sets_[id] = rule_set;
    return id;
}

void Reference::redefine_rule_set(RuleSetId id, const RuleSet& rule_set) {
    refuse({fault(id), fault(rule_set)});
    rule_sets_[id] = rule_set;
}

void Reference::set_default_rule_set(std::optional<RuleSetId> id) {
    refuse({fault(id)});
    default_rule_set_ = id;
}

void Reference::add_player(PlayerId player) {
    refuse({taken(player)});
    players_[player] = {};
}

void Reference::remove_player(PlayerId player, const RemovePlayerOptions& options) {
    refuse({fault(player)});
    if (options.despawn_owned) despawn_together(owned_by(player));
    for (auto& [id, identity] : identities_) {
        if (identity.owner == player) identity.owner.reset();
        identity.whitelist.erase(player);
        identity.blacklist.erase(player);
        identity.observers.erase(player);
    }
    players_.erase(player);
}

void Reference::spawn(IdentityId id, const SpawnOptions& options) {
    refuse({taken(id), fault(options.position), layer_fault(options.layer), fault(options.parent), fault(options.owner),
            fault(options.rule_set), fault(options.whitelist), fault(options.blacklist)});
    Object& object = objects_[id] = {.position = options.position, .layer = options.layer};
    if (options.parent) reparent(object, identity(*options.parent).object);
    attach(id, object, {options.owner, options.rule_set, options.anchor, options.whitelist, options.blacklist});
}

void Reference::spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options) {
    refuse({taken(id), fault(object), fault(options.owner), fault(options.rule_set), fault(options.whitelist),
            fault(options.blacklist)});
    attach(id, *identity(object).object, options);
}

void Reference::attach(IdentityId id, Object& object, const ComponentOptions& options) {
    identities_[id] = {.id = id,
                       .object = &object,
                       .owner = options.owner,
                       .rule_set = options.rule_set,
                       .anchor = options.anchor,
                       .whitelist = {options.whitelist.begin(), options.whitelist.end()},
                       .blacklist = {options.blacklist.begin(), options.blacklist.end()},
                       .observers = {}};
    object.identities.push_back(&identities_.at(id));
}

void Reference::despawn(IdentityId id) {
    refuse({fault(id)});
    despawn_together({id});
}

void Reference::despawn_together(const std::vector<IdentityId>& ids) {
    std::set<const Identity*> doomed;
    for (const IdentityId id : ids) {
        doomed.insert(&identity(id));
        if (!objects_.contains(id)) continue;
        for (const Object* object : objects_.at(id).tree()) {
            doomed.insert(object->identities.begin(), object->identities.end());
        }
    }
    std::vector<const Identity*> in_order{doomed.begin(), doomed.end()};
    std::ranges::sort(in_order, exits_before);

    // In this order an object's first identity goes last, when nothing is left in it or below it.
    for (const Identity* gone : in_order) {
        const IdentityId id = gone->id;
        for (const PlayerId player : gone->observers) players_.at(player).despawned.push_back(id);
        std::erase(gone->object->identities, gone);
        if (gone->object->identities.empty()) reparent(*gone->object, nullptr);
        objects_.erase(id);
        identities_.erase(id);
    }
}

void Reference::set_position(IdentityId object, Vec3 position) {
    refuse({fault(object), fault(position)});
    identity(object).object->position = position;
}

BatchStatus Reference::set_positions(const std::vector<IdentityId>& objects, const std::vector<Vec3>& positions) {
    std::vector<BadEntry> bad_entries;
    for (std::size_t index = 0; index < objects.size(); ++index) {
        try {
            set_position(objects[index], positions.at(index));
        } catch (const Refusal& refusal) {
            bad_entries.push_back({index, refusal.faults.front()});
        }
    }
    return {Status{bad_entries.empty() ? StatusCode::ok : bad_entries.front().code}, bad_entries};
}

void Reference::set_layer(IdentityId object, int layer) {
    refuse({fault(object), layer_fault(layer)});
    identity(object).object->layer = layer;
}

void Reference::set_parent(IdentityId object, std::optional<IdentityId> parent) {
    refuse({fault(object), fault(parent)});
    Object* child = identity(object).object;
    Object* above = parent ? identity(*parent).object : nullptr;
    if (above != nullptr && std::ranges::count(above->ancestry(), child) != 0) refuse({StatusCode::hierarchy_cycle});
    reparent(*child, above);
}

void Reference::set_owner(IdentityId id, std::optional<PlayerId> owner) {
    refuse({fault(id), fault(owner)});
    identities_.at(id).owner = owner;
}

void Reference::set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set) {
    refuse({fault(id), fault(rule_set)});
    identities_.at(id).rule_set = rule_set;
}

void Reference::set_anchor(IdentityId id, bool anchor) {
    refuse({fault(id)});
    identities_.at(id).anchor = anchor;
}

Identity& Reference::listed(IdentityId id, PlayerId player) {
    refuse({fault(id), fault(player)});
    return identities_.at(id);
}

bool Reference::whitelist(IdentityId id, PlayerId player) { return listed(id, player).whitelist.insert(player).second; }
bool Reference::blacklist(IdentityId id, PlayerId player) { return listed(id, player).blacklist.insert(player).second; }
bool Reference::unwhitelist(IdentityId id, PlayerId player) { return listed(id, player).whitelist.erase(player) != 0; }
bool Reference::unblacklist(IdentityId id, PlayerId player) { return listed(id, player).blacklist.erase(player) != 0; }

}  // namespace purview::test
