#include "bench/scene/check/ledger.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <ranges>
#include <variant>

#include "bench/scene/check/framing.hpp"

namespace purview::bench::check {
namespace {

constexpr std::uint64_t for_ever = std::numeric_limits<std::uint64_t>::max();

}  // namespace

bool Object::gives_sight() const {
    const bool is_gear = follows() && !parent_options.survives_parent && !parent_options.reveals_ancestors;
    return anchor && (!is_gear || parent->owner() != owner() || parent->gives_sight());
}

void Ledger::apply(const Change& change) {
    std::visit([this](const auto& one) { make(one); }, change);
}

void Ledger::move(IdentityId object, Vec3 position) {
    Object& mover = objects_.at(object);
    put(mover, mover.place.space, position);
}

ListKey Ledger::key_of(PlayerId player, List list) const {
    const auto drops = drops_.find({player, list});
    return {player, drops == drops_.end() ? 0 : drops->second};
}

bool Ledger::whitelists(const ListEntries& entries, const ListKey& key) const {
    const auto entry = entries.whitelist.find(key);
    return entry != entries.whitelist.end() && ticks_ < entry->second;
}

std::set<PlayerId> Ledger::lenders_of(PlayerId id) const {
    std::set<PlayerId> lenders{id};
    for (const GroupId group_id : players_.at(id).groups) {
        const Group& group = groups_.at(group_id);
        if (group.shares_vision) lenders.insert(group.lenders.begin(), group.lenders.end());
    }
    return lenders;
}

void Ledger::zoom_cameras() {
    for (auto& [id, group] : groups_) {
        const std::optional<Framing> framing = framing_of(*this, group);
        if (!framing) continue;
        const double target = framing->target_zoom;
        group.zoom = target - (target - group.zoom) * (1 - double{group.camera->smoothing});
    }
}

// Players and groups

void Ledger::make(const RemovePlayer& change) {
    Player& player = players_.at(change.player);
    despawn(std::exchange(player.objects, {}), change.player);
    ++drops_[{change.player, List::white}];
    if (change.forget) ++drops_[{change.player, List::black}];
    for (const GroupId group : player.groups) groups_.at(group).lenders.erase(change.player);
    players_.erase(change.player);
}

void Ledger::make(const SetViewpoint& change) {
    std::map<ViewpointId, Viewpoint>& viewpoints = players_.at(change.player).viewpoints;
    viewpoints.erase(change.id);
    if (change.viewpoint) viewpoints[change.id] = *change.viewpoint;
}

void Ledger::make(const SetPlayerGroup& change) {
    std::set<GroupId>& groups = players_.at(change.player).groups;
    std::set<PlayerId>& lenders = groups_[change.group].lenders;
    groups.erase(change.group);
    lenders.erase(change.player);
    if (change.joins) groups.insert(change.group);
    if (change.joins && change.joins->lends) lenders.insert(change.player);
}

void Ledger::make(const SetIdentityGroup& change) {
    std::optional<std::vector<GroupId>>& groups = identity_of(change.id).groups;
    if (groups) std::erase(*groups, change.group);
    if (change.joins) (groups ? *groups : groups.emplace()).push_back(change.group);
}

// Objects

Identity& Ledger::identity_of(IdentityId id) {
    return *std::ranges::find(object_of_.at(id)->identities, id, &Identity::id);
}

template <class Options>
void Ledger::attach(IdentityId id, Object& object, const Options& options) {
    Identity& identity = object.identities.emplace_back(Identity{id, options.rule_set, options.owner});
    for (const PlayerId player : options.whitelist) identity.entries.whitelist[key_of(player, List::white)] = for_ever;
    ListEntries& barring = object.identities.size() == 1 ? object.tree_entries : identity.entries;
    for (const PlayerId player : options.blacklist) barring.blacklist.insert(key_of(player, List::black));
    object_of_[id] = &object;
}

void Ledger::make(const Spawn& change) {
    const SpawnOptions& options = change.options;
    Object& object = objects_[change.id] = {{options.position, options.layer, options.space}, options.anchor};
    attach(change.id, object, options);
    note_arrival(object);
    if (options.owner) players_.at(*options.owner).objects.insert(change.id);
    if (!options.parent) return;
    Object& parent = objects_.at(*options.parent);
    if (!options.position.is_given()) object.place.position = parent.place.position;
    if (!options.space.is_given()) object.place.space = parent.place.space;
    set_parent(object, &parent, {options.follows_parent, options.survives_parent, options.reveals_ancestors});
    object.unplaced = !options.position.is_given() && !options.space.is_given();
}

void Ledger::make(const SpawnComponent& change) { attach(change.id, objects_.at(change.object), change.options); }

void Ledger::make(const SetParent& change) {
    set_parent(objects_.at(change.object), &objects_.at(change.parent), change.options);
    note_arrival(objects_.at(change.object));
}

void Ledger::note_arrival(Object& object) const {
    object.arrived = ticks_;
    for (Object* child : object.children) note_arrival(*child);
}

void Ledger::enter(Object& object, SpaceId space) {
    const SpaceId left = std::exchange(object.place.space, space);
    if (left == space) return;
    for (Object* child : object.children) {
        if (child->place.space == left) enter(*child, space);
    }
}

void Ledger::put(Object& object, SpaceId space, Vec3 position) {
    enter(object, space);
    object.place.position = position;
    for (Object* child : object.children) {
        if (child->follows()) put(*child, space, position);
    }
}

void Ledger::set_parent(Object& child, Object* parent, ParentOptions options) {
    if (child.parent != nullptr) std::erase(child.parent->children, &child);
    child.parent = parent;
    child.parent_options = options;
    child.unplaced = false;
    if (parent == nullptr) return;
    parent->children.push_back(&child);
    if (options.follows_parent) put(child, parent->place.space, parent->place.position);
}

// Lists

void Ledger::make(const EditList& change) {
    Object& object = *object_of_.at(change.id);
    const ListKey key = key_of(change.player, change.list);
    if (change.listed) {
        add_entry(change.options.tree ? object.tree_entries : identity_of(change.id).entries, change);
    } else if (change.options.tree) {
        clear_tree(object, key, change.list);
    } else {
        remove_entry(identity_of(change.id).entries, key, change.list);
        if (change.id == object.id()) remove_entry(object.tree_entries, key, change.list);
    }
}

void Ledger::add_entry(ListEntries& entries, const EditList& change) const {
    const ListKey key = key_of(change.player, change.list);
    if (change.list == List::black) {
        entries.blacklist.insert(key);
        return;
    }
    std::uint64_t& until = entries.whitelist[key];
    until = std::max(until, change.options.ticks ? ticks_ + *change.options.ticks : for_ever);
}

void Ledger::remove_entry(ListEntries& entries, const ListKey& key, List list) {
    if (list == List::white) entries.whitelist.erase(key);
    if (list == List::black) entries.blacklist.erase(key);
}

void Ledger::clear_tree(Object& object, const ListKey& key, List list) {
    remove_entry(object.tree_entries, key, list);
    for (Identity& identity : object.identities) remove_entry(identity.entries, key, list);
    for (Object* child : object.children) clear_tree(*child, key, list);
}

// Despawning

/// One call, which may name both an object and one below it.
void Ledger::despawn(const std::set<IdentityId>& tops, std::optional<PlayerId> leaver) {
    std::set<std::pair<std::size_t, IdentityId>, std::greater<>> doomed;
    for (std::vector<IdentityId> pending{tops.begin(), tops.end()}; !pending.empty();) {
        const Object& object = objects_.at(pending.back());
        pending.pop_back();
        std::size_t depth = 0;
        for (const Object* above = object.parent; above != nullptr; above = above->parent) ++depth;
        doomed.emplace(depth, object.id());
        for (const Object* child : object.children) {
            const bool is_passenger = leaver && child->anchor && child->owner().value_or(*leaver) != *leaver;
            if (!child->parent_options.survives_parent && !is_passenger) pending.push_back(child->id());
        }
    }
    for (const auto& [depth, id] : doomed) erase(objects_.at(id));
}

/// What is still below it survives.
void Ledger::erase(Object& object) {
    const IdentityId id = object.id();
    for (const Identity& identity : object.identities | std::views::reverse) {
        departures_.push_back({identity.id, id});
        object_of_.erase(identity.id);
    }
    if (const std::optional<PlayerId> owner = object.owner()) players_.at(*owner).objects.erase(id);
    while (!object.children.empty()) set_parent(*object.children.back(), nullptr, {});
    set_parent(object, nullptr, {});
    objects_.erase(id);
}

}  // namespace purview::bench::check
