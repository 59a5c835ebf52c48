// The reference's calls about rule sets and objects. Each checks all its arguments before it touches anything.
#include <algorithm>
#include <cstdint>

#include "tests/reference/reference.hpp"

namespace purview::test {
namespace {

void carry_followers(Object& top) {
    for (Object* object : top.tree()) {
        if (!object->parent_options.follows_parent) continue;
        object->position = object->parent->position;
        object->space = object->parent->space;
    }
}

void reparent(Object& child, Object* parent, const ParentOptions& options = {}) {
    if (child.parent != nullptr) std::erase(child.parent->children, &child);
    child.parent = parent;
    child.parent_options = options;
    if (parent != nullptr) parent->children.push_back(&child);
    carry_followers(child);
}

void doom(const Object& object, std::set<const Identity*>& doomed) {
    doomed.insert(object.identities.begin(), object.identities.end());
    for (const Object* child : object.children) {
        if (!child->parent_options.survives_parent) doom(*child, doomed);
    }
}

void unlink(Object& object) {
    while (!object.children.empty()) reparent(*object.children.back(), nullptr);
    reparent(object, nullptr);
}

}  // namespace

RuleSetId Reference::add_rule_set(const RuleSet& rule_set) {
    refuse({fault(rule_set), size_fault(rule_set)});
    const RuleSetId id{static_cast<std::uint32_t>(rule_sets_.size() + 1)};
    rule_sets_[id] = rule_set;
    return id;
}

void Reference::redefine_rule_set(RuleSetId id, const RuleSet& rule_set) {
    refuse({fault(id), fault(rule_set), size_fault(rule_set)});
    rule_sets_[id] = rule_set;
}

void Reference::set_default_rule_set(std::optional<RuleSetId> id) {
    refuse({fault(id)});
    default_rule_set_ = id;
}

void Reference::spawn(IdentityId id, const SpawnOptions& options) {
    const ParentOptions ties{options.follows_parent, options.survives_parent, options.reveals_ancestors};
    refuse({taken(id), fault(options.position), layer_fault(options.layer), fault(options.parent), fault(options.owner),
            fault(options.rule_set), fault(options.whitelist), fault(options.blacklist),
            invalid_if(!options.parent && ties != ParentOptions{})});
    Object& object = objects_[id] = {new_life(id), options.position, options.layer, options.space};
    if (options.parent) reparent(object, identity(*options.parent).object, ties);
    attach(id, object, {options.owner, options.rule_set, options.anchor, options.whitelist, options.blacklist});
}

void Reference::spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options) {
    refuse({taken(id), fault(object), fault(options.owner), fault(options.rule_set), fault(options.whitelist),
            fault(options.blacklist)});
    attach(id, *identity(object).object, options);
}

void Reference::attach(IdentityId id, Object& object, const ComponentOptions& options) {
    Identity& added = identities_[id] = {id, &object, options.owner, options.rule_set, options.anchor};
    for (const PlayerId listed : options.whitelist) added.whitelist[listed] = std::nullopt;
    added.blacklist = {options.blacklist.begin(), options.blacklist.end()};
    object.identities.push_back(&added);
}

void Reference::despawn(IdentityId id) {
    refuse({fault(id)});
    despawn_together({id});
}

void Reference::despawn_together(const std::vector<IdentityId>& ids) {
    std::set<const Identity*> doomed;
    for (const IdentityId id : ids) {
        doomed.insert(&identity(id));
        if (objects_.contains(id)) doom(objects_.at(id), doomed);
    }
    std::vector<const Identity*> in_order{doomed.begin(), doomed.end()};
    std::ranges::sort(in_order, exits_before);

    // In this order an object's first identity goes last, when nothing is left in it, and only survivors below it.
    for (const Identity* gone : in_order) {
        const IdentityId id = gone->id;
        for (auto& [name, told] : players_) {
            if (told.view.erase(id) != 0) told.despawned.push_back({id, gone->object->life});
            told.held_back.erase(id);
        }
        std::erase(gone->object->identities, gone);
        if (gone->object->identities.empty()) unlink(*gone->object);
        objects_.erase(id);
        identities_.erase(id);
    }
}

void Reference::set_position(IdentityId object, Vec3 position) {
    refuse({fault(object), fault(position)});
    identity(object).object->position = position;
    carry_followers(*identity(object).object);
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

void Reference::set_space(IdentityId object, SpaceId space) {
    identity(object).object->space = space;
    carry_followers(*identity(object).object);
}

void Reference::set_parent(IdentityId object, std::optional<IdentityId> parent, const ParentOptions& options) {
    refuse({fault(object), fault(parent), invalid_if(!parent && options != ParentOptions{})});
    Object* child = identity(object).object;
    Object* above = parent ? identity(*parent).object : nullptr;
    if (above != nullptr && std::ranges::count(above->ancestry(), child) != 0) refuse({StatusCode::hierarchy_cycle});
    reparent(*child, above, options);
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

void Reference::set_range_scale(IdentityId id, float scale) {
    refuse({fault(id), scale_fault(scale)});
    identities_.at(id).range_scale = scale;
}

bool Reference::edit_lists(IdentityId id, PlayerId player, bool tree, auto edit) {
    refuse({fault(id), fault(player)});
    if (!tree) return edit(identities_.at(id));
    bool changed = false;
    for (const Object* object : identity(id).object->tree()) {
        for (Identity* one : object->identities) changed = edit(*one) || changed;
    }
    return changed;
}

bool Reference::whitelist(IdentityId id, PlayerId player, const WhitelistOptions& options) {
    refuse({fault(id), fault(player), invalid_if(options.ticks == 0U)});
    return edit_lists(id, player, options.tree,
                      [&](Identity& one) { return one.whitelist.insert_or_assign(player, options.ticks).second; });
}

bool Reference::unwhitelist(IdentityId id, PlayerId player, const ListOptions& options) {
    return edit_lists(id, player, options.tree, [&](Identity& one) { return one.whitelist.erase(player) != 0; });
}

bool Reference::blacklist(IdentityId id, PlayerId player, const ListOptions& options) {
    return edit_lists(id, player, options.tree, [&](Identity& one) { return one.blacklist.insert(player).second; });
}

bool Reference::unblacklist(IdentityId id, PlayerId player, const ListOptions& options) {
    return edit_lists(id, player, options.tree, [&](Identity& one) { return one.blacklist.erase(player) != 0; });
}

}  // namespace purview::test
