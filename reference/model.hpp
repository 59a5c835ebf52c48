// The things that the reference knows, and their order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "purview/purview.hpp"
#include "reference/occluders.hpp"

namespace purview::reference {

struct Object;

/// The ticks that a whitelist entry has left.
using Term = std::uint64_t;
inline constexpr Term for_ever = ~Term{0};

struct Lists {
    std::map<PlayerId, Term> whitelist{};
    /// These players need not be present.
    std::set<PlayerId> blacklist{};
};

struct Identity {
    IdentityId id;
    Object* object = nullptr;
    std::optional<PlayerId> owner;
    std::optional<RuleSetId> rule_set;
    bool anchor = true;
    Lists entries{};
    /// None until it is given one.
    std::optional<float> range_scale{};
    /// Those that it joined itself.
    std::set<GroupId> groups{};
    /// Those of `groups` that it gives sight to.
    std::set<GroupId> anchor_of{};
    /// Stays true when it leaves them all.
    bool has_joined = false;
    /// Whether it was spawned since the last tick, or it or an object above it was given a parent.
    bool arriving = true;
    /// Whether it had an observer at the end of the last report.
    bool awake = false;
    /// Its links, and those to it.
    std::set<IdentityId> needs{}, needed_by{};
    std::string name{};
    Traffic traffic{};
    /// Since the last tick.
    bool marked = false;

    bool is_first() const;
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
    /// A child that was spawned without a position and a space, and that no call has placed since.
    bool unplaced = false;
    Lists tree_entries{};
    Object* parent = nullptr;
    std::vector<Identity*> identities{};
    std::vector<Object*> children{};
    std::vector<Volume> volumes{};
    std::map<NetworkId, ReachNetwork> networks{};
    std::optional<Surface> surface{};
    std::optional<Vec3> facing{};

    IdentityId id() const { return life.name; }
    const Identity& first() const { return *identities.front(); }
    bool follows() const { return parent_options.follows_parent || unplaced; }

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

    /// The identities of its tree.
    std::vector<Identity*> members() {
        std::vector<Identity*> found;
        for (const Object* one : tree()) found.insert(found.end(), one->identities.begin(), one->identities.end());
        return found;
    }
};

inline bool Identity::is_first() const { return id == object->id(); }

/// How fresh the client's copy is.
struct Copy {
    std::uint64_t sent = 0;
    std::optional<std::uint64_t> pending_from{};
    std::uint32_t focus = 1;
};

struct Sighting {
    unsigned tier = 0;
    /// The ticks in a row for which it has lingered.
    std::uint64_t failed = 0;
    Copy copy{};
};

using View = std::map<IdentityId, Sighting>;

struct Exit {
    IdentityId id;
    Life object;
};

/// Objects, each with its parent.
using SceneGraph = std::map<Life, std::optional<Life>>;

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
    /// What the last tick left for lack of budget, and no evaluation has brought since.
    std::set<IdentityId> held_back{};
    /// With `ReportOptions::parents`: the objects that its client has, and where it has hung them.
    SceneGraph parents{};
    std::string name{};
    Bandwidth bandwidth{};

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
    /// The player's for its own anchors, and 1 for those that it is lent.
    float range_scale = 1;
    bool is_own = false;
    /// Whether it is here for having joined a group with `gives_sight`.
    bool is_teams = false;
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
    const Occluders* occluders = nullptr;
};

/// An identity, with what the hierarchy gives it.
struct Subject {
    const Identity* identity = nullptr;
    /// The one that applies, or null.
    const RuleSet* rule_set = nullptr;
    float range_scale = 1;
    const std::set<GroupId>* groups = nullptr;
    /// The wearers whose dead zones it gets while it is unseen, the nearest first.
    std::vector<const Identity*> stand_ins{};
    /// The one that a raycast is asked about in its place: the outermost wearer that it moves with, or itself.
    IdentityId body{};
    /// The players that any entry reaches, wherever it is. Riders count as whitelisted.
    std::set<PlayerId> whitelisted{}, blacklisted{};
    /// The identities that are linked to it, without their own links.
    std::vector<Subject> needed_by{};

    /// What its dead zones go by, or null if it has none.
    const Sighting* precedent(const Player& player) const {
        const Sighting* last = player.last_told(*identity);
        for (const Identity* wearer : stand_ins) {
            if (last == nullptr) last = player.last_told(*wearer);
        }
        return last;
    }
};

enum class Occasion : std::uint8_t { tick, evaluation, explanation };

struct Delta {
    PlayerId player;
    std::vector<IdentityId> exited{}, entered{};
    std::size_t despawned = 0;
    std::vector<TierChange> tiers{};
    std::vector<IdentityId> appeared{}, vanished{};
    std::vector<ParentChange> reparented{};
    std::vector<Update> updates{};

    PlayerDelta as_reported() const {
        return {player, exited, entered, despawned, tiers, appeared, vanished, reparented, updates};
    }
};

/// What a `Report` points at.
struct Events {
    std::vector<Delta> deltas;
    std::vector<IdentityId> woke, slept;
};

/// By depth, then object, then order of attachment. They exit in the opposite order.
inline std::vector<const Identity*> as_they_enter(std::vector<const Identity*> identities) {
    std::map<std::tuple<std::size_t, IdentityId, std::ptrdiff_t>, const Identity*> sorted;
    for (const Identity* identity : identities) {
        Object& object = *identity->object;
        const std::ptrdiff_t nth = std::ranges::find(object.identities, identity) - object.identities.begin();
        sorted[{object.ancestry().size(), object.id(), nth}] = identity;
    }
    identities.clear();
    for (const auto& [key, identity] : sorted) identities.push_back(identity);
    return identities;
}

}  // namespace purview::reference
