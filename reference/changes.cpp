// The reference's calls about rule sets and objects. Each checks all its arguments before it touches anything.
#include <algorithm>
#include <cstdint>
#include <ranges>

#include "reference/reference.hpp"

namespace purview::reference {
namespace {

/// The children that shared its space go along.
void change_space(Object& object, SpaceId space) {
    if (object.space == space) return;
    for (Object* child : object.children) {
        if (child->space == object.space) change_space(*child, space);
    }
    object.space = space;
}

void carry_followers(Object& top) {
    for (Object* object : top.tree()) {
        if (!object->follows()) continue;
        object->position = object->parent->position;
        change_space(*object, object->parent->space);
    }
}

void reparent(Object& child, Object* parent, const ParentOptions& options = {}) {
    if (child.parent != nullptr) std::erase(child.parent->children, &child);
    child.parent = parent;
    child.parent_options = options;
    child.unplaced = false;
    if (parent != nullptr) parent->children.push_back(&child);
    carry_followers(child);
}

bool is_passenger(const Object& child, std::optional<PlayerId> leaver) {
    return leaver && child.first().anchor && child.first().owner && child.first().owner != leaver;
}

void doom(const Object& object, std::optional<PlayerId> leaver, std::set<const Identity*>& doomed) {
    doomed.insert(object.identities.begin(), object.identities.end());
    for (const Object* child : object.children) {
        if (!child->parent_options.survives_parent && !is_passenger(*child, leaver)) doom(*child, leaver, doomed);
    }
}

void detach(Object& object) {
    while (!object.children.empty()) reparent(*object.children.back(), nullptr);
    reparent(object, nullptr);
}

}  // namespace

RuleSetId Reference::add_rule_set(const RuleSet& rule_set) {
    refuse({fault(rule_set), size_fault(rule_set)});
    const RuleSetId id{++last_rule_set_.value};
    rule_sets_[id] = rule_set;
    if (!rule_set.pace.empty()) use_updates();
    return id;
}

void Reference::redefine_rule_set(RuleSetId id, const RuleSet& rule_set) {
    refuse({fault(id), fault(rule_set), size_fault(rule_set)});
    rule_sets_[id] = rule_set;
    if (!rule_set.pace.empty()) use_updates();
}

void Reference::remove_rule_set(RuleSetId id) {
    const auto overrides = [&](const auto& entry) { return entry.second.rule_set == id; };
    refuse({fault(id), invalid_if(default_rule_set_ == id || std::ranges::any_of(identities_, overrides))});
    rule_sets_.erase(id);
    tally_.note(Effect::rule_set_removed);
}

void Reference::set_default_rule_set(std::optional<RuleSetId> id) {
    refuse({fault(id)});
    default_rule_set_ = id;
}

void Reference::spawn(IdentityId id, const SpawnOptions& options) {
    const ParentOptions ties{options.follows_parent, options.survives_parent, options.reveals_ancestors};
    refuse({taken(id), fault(options.position), layer_fault(options.layer), fault(options.parent), fault(options.owner),
            fault(options.rule_set), fault(options.whitelist), fault(options.traffic),
            invalid_if(!options.parent && ties != ParentOptions{})});
    Object& object = objects_[id] = {new_life(id), options.position, options.layer, options.space};
    object.tree_entries.blacklist = {options.blacklist.begin(), options.blacklist.end()};
    attach(id, object, {options.owner, options.rule_set, options.anchor, options.whitelist, {}, options.traffic});
    if (!options.parent) return;

    Object& parent = *identity(*options.parent).object;
    if (!options.position.is_given()) object.position = parent.position;
    if (!options.space.is_given()) object.space = parent.space;
    reparent(object, &parent, ties);
    object.unplaced = !options.position.is_given() && !options.space.is_given();
}

void Reference::spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options) {
    refuse({taken(id), fault(object), fault(options.owner), fault(options.rule_set), fault(options.whitelist),
            fault(options.traffic)});
    attach(id, *identity(object).object, options);
}

void Reference::attach(IdentityId id, Object& object, const ComponentOptions& options) {
    Identity& added = identities_[id] = {id, &object, options.owner, options.rule_set, options.anchor};
    for (const PlayerId listed : options.whitelist) added.entries.whitelist[listed] = for_ever;
    added.entries.blacklist = {options.blacklist.begin(), options.blacklist.end()};
    object.identities.push_back(&added);
    set_traffic(id, options.traffic);
}

void Reference::despawn(IdentityId id) {
    refuse({fault(id)});
    despawn_together({id});
}

void Reference::despawn_together(const std::vector<IdentityId>& ids, std::optional<PlayerId> leaver) {
    std::set<const Identity*> doomed;
    for (const IdentityId id : ids) {
        doomed.insert(&identity(id));
        if (objects_.contains(id)) doom(objects_.at(id), leaver, doomed);
    }
    const std::vector<const Identity*> in_order = as_they_enter({doomed.begin(), doomed.end()});

    last_removed_.clear();
    // In this order an object's first identity goes last, when nothing is left in it, and only survivors below it.
    for (const Identity* gone : in_order | std::views::reverse) {
        const IdentityId id = gone->id;
        last_removed_.push_back(id);
        for (Player* told : watched_players()) {
            if (told->view.erase(id) != 0) told->despawned.push_back({id, gone->object->life});
            told->held_back.erase(id);
        }
        end_links(*gone);
        std::erase(gone->object->identities, gone);
        if (gone->object->identities.empty()) {
            if (gone->object->parent != nullptr) last_parents_[gone->object->life] = gone->object->parent->life;
            detach(*gone->object);
        }
        objects_.erase(id);
        identities_.erase(id);
    }
}

void Reference::set_position(IdentityId object, Vec3 position) {
    refuse({fault(object), fault(position)});
    Object& moved = *identity(object).object;
    moved.unplaced = false;
    moved.position = position;
    carry_followers(moved);
}

BatchStatus Reference::set_positions(const std::vector<IdentityId>& objects, const std::vector<Vec3>& positions) {
    return each_entry(objects.size(), [&](std::size_t nth) { set_position(objects[nth], positions.at(nth)); });
}

void Reference::set_facing(IdentityId object, std::optional<Vec3> facing) {
    refuse({fault(object), facing_fault(facing)});
    identity(object).object->facing = facing;
}

BatchStatus Reference::set_facings(const std::vector<IdentityId>& objects, const std::vector<Vec3>& facings) {
    return each_entry(objects.size(), [&](std::size_t nth) { set_facing(objects[nth], facings.at(nth)); });
}

void Reference::set_layer(IdentityId object, int layer) {
    refuse({fault(object), layer_fault(layer)});
    identity(object).object->layer = layer;
}

void Reference::set_space(IdentityId object, SpaceId space) {
    Object& moved = *identity(object).object;
    moved.unplaced = false;
    if (!moved.follows()) change_space(moved, space);
}

void Reference::set_parent(IdentityId object, std::optional<IdentityId> parent, const ParentOptions& options) {
    refuse({fault(object), fault(parent), invalid_if(!parent && options != ParentOptions{})});
    Object* child = identity(object).object;
    Object* above = parent ? identity(*parent).object : nullptr;
    if (above != nullptr && std::ranges::count(above->ancestry(), child) != 0) refuse({StatusCode::hierarchy_cycle});
    reparent(*child, above, options);
    if (above == nullptr) return;
    for (Identity* member : child->members()) member->arriving = true;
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

}  // namespace purview::reference
