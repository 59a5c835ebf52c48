#include "client.hpp"

#include <stdexcept>
#include <string>

namespace shooter {

void require(bool holds, const char* fault, IdentityId id) {
    if (!holds) throw std::runtime_error{"identity " + std::to_string(id.value) + " " + fault};
}

void Client::receive(const purview::PlayerDelta& delta, std::span<const Spawn> spawns) {
    for (const purview::ParentChange& change : delta.reparented) set_parent(change.object, std::nullopt);

    for (const IdentityId id : delta.exited) require(identities_.erase(id) == 1, "exits twice", id);
    for (const IdentityId object : delta.vanished) {
        set_parent(object, std::nullopt);
        require(scene_.at(object).children == 0, "is freed while it has children", object);
        scene_.erase(object);
    }

    for (const IdentityId id : delta.entered) require(identities_.insert(id).second, "enters twice", id);
    for (const Spawn& spawn : spawns) {
        require(scene_.try_emplace(spawn.object).second, "appears twice", spawn.object);
        set_parent(spawn.object, spawn.parent);
        scene_.at(spawn.object).position = spawn.position;
    }

    for (const purview::ParentChange& change : delta.reparented) {
        if (change.parent && scene_.contains(change.object)) set_parent(change.object, change.parent);
    }
}

void Client::receive_update(IdentityId object, purview::Vec3 position) {
    require(scene_.contains(object), "is updated, but not in the scene", object);
    scene_.at(object).position = position;
}

void Client::set_parent(IdentityId object, std::optional<IdentityId> parent) {
    require(scene_.contains(object), "is not in the scene", object);
    require(!parent || scene_.contains(*parent), "is an orphan", object);
    Node& node = scene_.at(object);
    if (node.parent) --scene_.at(*node.parent).children;
    node.parent = parent;
    if (parent) ++scene_.at(*parent).children;
}

}  // namespace shooter
