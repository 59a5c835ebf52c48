#include "bench/scene/check/ledger.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <ranges>
#include <variant>

#include "bench/scene/check/framing.hpp"

namespace purview::bench::check {

void Ledger::apply(const Change& change) {
    std::visit([this](const auto& one) { make(one); }, change);
}

void Ledger::move(IdentityId object, Vec3 position) {
    Object& mover = objects_.at(object);
    put(mover, mover.place.space, position);
}

bool Ledger::is_listed(const std::vector<ListEntry>& list, const Player& player) const {
    const auto entry = std::ranges::find(list, player.session, &ListEntry::session);
    return entry != list.end() && ticks_ < entry->until;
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
    despawn(std::exchange(player.objects, {}));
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
    std::vector<GroupId>& groups = identity_of(change.id).groups;
    std::erase(groups, change.group);
    if (change.joins) groups.push_back(change.group);
}

// Objects

Identity& Ledger::identity_of(IdentityId id) {
    return *std::ranges::find(object_of_.at(id)->identities, id, &Identity::id);
}

template <class Options>
void Ledger::attach(IdentityId id, Object& object, const Options& options) {
    Identity identity{.id = id, .rule_set = options.rule_set, .owner = options.owner};
    for (const PlayerId player : options.whitelist) identity.whitelist.push_back({players_.at(player).session});
    for (const PlayerId player : options.blacklist) identity.blacklist.push_back({players_.at(player).session});
    object.identities.push_back(std::move(identity));
    object_of_[id] = &object;
}

void Ledger::make(const Spawn& change) {
    const SpawnOptions& options = change.options;
    Object& object = objects_[change.id] = {{options.position, options.layer, options.space}, options.anchor};
    attach(change.id, object, options);
    if (options.owner) players_.at(*options.owner).objects.insert(change.id);
    if (!options.parent) return;
    make(SetParent{
        change.id, *options.parent, {options.follows_parent, options.survives_parent, options.reveals_ancestors}});
}

void Ledger::make(const SpawnComponent& change) { attach(change.id, objects_.at(change.object), change.options); }

void Ledger::make(const SetParent& change) {
    set_parent(objects_.at(change.object), &objects_.at(change.parent), change.options);
}

void Ledger::put(Object& object, SpaceId space, Vec3 position) {
    object.place = {position, object.place.layer, space};
    for (Object* child : object.children) {
        if (child->parent_options.follows_parent) put(*child, space, position);
    }
}

void Ledger::set_parent(Object& child, Object* parent, ParentOptions options) {
    if (child.parent != nullptr) std::erase(child.parent->children, &child);
    child.parent = parent;
    child.parent_options = options;
    if (parent == nullptr) return;
    parent->children.push_back(&child);
    if (options.follows_parent) put(child, parent->place.space, parent->place.position);
}

// Lists

void Ledger::make(const EditList& change) {
    if (change.options.tree) {
        edit_tree(*object_of_.at(change.id), change);
    } else {
        edit(identity_of(change.id), change);
    }
}

void Ledger::edit(Identity& identity, const EditList& change) const {
    std::vector<ListEntry>& list = change.list == List::white ? identity.whitelist : identity.blacklist;
    ListEntry entry{players_.at(change.player).session};
    if (change.options.ticks) entry.until = ticks_ + *change.options.ticks;
    std::erase_if(list, [&](const ListEntry& old) { return old.session == entry.session || old.until <= ticks_; });
    if (change.listed) list.push_back(entry);
}

void Ledger::edit_tree(Object& object, const EditList& change) const {
    for (Identity& identity : object.identities) edit(identity, change);
    for (Object* child : object.children) edit_tree(*child, change);
}

// Despawning

/// One call, which may name both an object and one below it.
void Ledger::despawn(const std::set<IdentityId>& tops) {
    std::set<std::pair<std::size_t, IdentityId>, std::greater<>> doomed;
    for (std::vector<IdentityId> pending{tops.begin(), tops.end()}; !pending.empty();) {
        const Object& object = objects_.at(pending.back());
        pending.pop_back();
        std::size_t depth = 0;
        for (const Object* above = object.parent; above != nullptr; above = above->parent) ++depth;
        doomed.emplace(depth, object.id());
        for (const Object* child : object.children) {
            if (!child->parent_options.survives_parent) pending.push_back(child->id());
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
    if (const std::optional<PlayerId> owner = object.identities.front().owner) players_.at(*owner).objects.erase(id);
    while (!object.children.empty()) set_parent(*object.children.back(), nullptr, {});
    set_parent(object, nullptr, {});
    objects_.erase(id);
}

}  // namespace purview::bench::check
