// The things that the reference knows, and their order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "purview/purview.hpp"

namespace purview::test {

struct Object;

struct Identity {
    IdentityId id;
    Object* object = nullptr;
    std::optional<PlayerId> owner;
    std::optional<RuleSetId> rule_set;
    bool anchor = true;
    std::set<PlayerId> whitelist, blacklist;
    /// The players who were last told that they see it.
    std::set<PlayerId> observers;
};

struct Object {
    Vec3 position;
    int layer = 0;
    Object* parent = nullptr;
    std::vector<Identity*> identities{};
    std::vector<Object*> children{};

    IdentityId id() const { return identities.front()->id; }

    /// Itself, then each object above it, up to the root.
    std::vector<Object*> ancestry() {
        std::vector<Object*> chain;
        for (Object* object = this; object != nullptr; object = object->parent) chain.push_back(object);
        return chain;
    }

    /// Itself and all below it, parents first.
    std::vector<Object*> tree() {
        std::vector<Object*> found{this};
        for (std::size_t next = 0; next < found.size(); ++next) {
            const Object& object = *found[next];
            found.insert(found.end(), object.children.begin(), object.children.end());
        }
        return found;
    }
};

struct Player {
    /// Despawned identities that the player saw and has not been told about, in the order to tell them.
    std::vector<IdentityId> despawned;
};

/// A point that a player sees from.
struct Anchor {
    Vec3 position;
    int layer = 0;
};

/// All that a decision needs to know about a player.
struct Viewer {
    PlayerId id;
    std::vector<Anchor> anchors{};
};

struct Delta {
    PlayerId player;
    std::vector<IdentityId> exited{}, entered{};
    std::size_t despawned = 0;
};

/// Orders identities as they enter: by depth, then object, then order of attachment.
inline bool enters_before(const Identity* left, const Identity* right) {
    const auto key = [](const Identity* identity) {
        Object& object = *identity->object;
        return std::tuple{object.ancestry().size(), object.id(), std::ranges::find(object.identities, identity)};
    };
    return key(left) < key(right);
}

inline bool exits_before(const Identity* left, const Identity* right) { return enters_before(right, left); }

}  // namespace purview::test
