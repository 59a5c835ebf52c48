// The things that the reference knows, and their order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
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
    /// With the ticks that a timed entry has left.
    std::map<PlayerId, std::optional<std::uint32_t>> whitelist{};
    std::set<PlayerId> blacklist{};
    float range_scale = 1;
    std::set<GroupId> groups{};
    /// Whether it had an observer at the end of the last report.
    bool awake = false;
};

/// Tells an object from earlier and later ones of the same name.
struct Life {
    IdentityId name;
    std::uint64_t birth = 0;
    friend auto operator<=>(const Life&, const Life&) = default;
};

struct Object {
    Life life;
    Vec3 position;
    int layer = 0;
    SpaceId space;
    ParentOptions parent_options{};
    Object* parent = nullptr;
    std::vector<Identity*> identities{};
    std::vector<Object*> children{};
    std::vector<Volume> volumes{};
    std::map<NetworkId, ReachNetwork> networks{};
    std::optional<Surface> surface{};

    IdentityId id() const { return life.name; }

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

struct Sighting {
    unsigned tier = 0;
    /// The ticks in a row for which it has lingered.
    std::uint64_t failed = 0;
};

using View = std::map<IdentityId, Sighting>;

struct Exit {
    IdentityId id;
    Life object;
};

struct Player {
    PlayerId id;
    bool paused = false;
    float range_scale = 1;
    std::optional<std::uint32_t> budget{};
    std::map<GroupId, JoinOptions> groups{};
    std::map<ViewpointId, Viewpoint> viewpoints{};
    /// The living identities that it was last told that it sees.
    View view{};
    /// Despawned identities that it saw and has not been told about, in the order to tell them.
    std::vector<Exit> despawned{};
    /// What the last tick left for lack of budget.
    std::set<IdentityId> held_back{};

    /// Null unless it is in the view.
    const Sighting* last_told(const Identity& identity) const {
        const auto found = view.find(identity.id);
        return found != view.end() ? &found->second : nullptr;
    }
};

/// A point that a player sees from.
struct Anchor {
    Viewpoint place;
    NearestAnchor name;
    /// Null for a viewpoint.
    const Object* object = nullptr;
};

struct CameraState {
    Camera settings{};
    double zoom = 1;
    /// From the last tick that had anchors to frame.
    CameraFrame last_frame{};
};

/// What a camera shows now.
struct Shot {
    CameraFrame frame;
    Plane plane = Plane::xy;
    /// Those of the anchors that it frames.
    LayerMask layers = 0;
};

/// A player, with its own anchors and those that it is lent, and the cameras of its groups.
struct Viewer {
    const Player& player;
    std::vector<Anchor> anchors{};
    std::vector<Shot> shots{};
};

/// An identity, with what the hierarchy gives it.
struct Subject {
    const Identity* identity = nullptr;
    /// The one that applies, or null.
    const RuleSet* rule_set = nullptr;
    std::set<PlayerId> riders;
};

enum class Occasion : std::uint8_t { tick, evaluation };

struct Delta {
    PlayerId player;
    std::vector<IdentityId> exited{}, entered{};
    std::size_t despawned = 0;
    std::vector<TierChange> tiers{};
    std::vector<IdentityId> appeared{}, vanished{};
};

/// What a `Report` points at.
struct Events {
    std::vector<Delta> deltas;
    std::vector<IdentityId> woke, slept;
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
