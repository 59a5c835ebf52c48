// One struct for each thing that is made. Name the fields that you set: later releases add more at the end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/host.hpp"
#include "purview/ids.hpp"
#include "purview/rules.hpp"

namespace purview {

/// How the cells around an anchor are found.
enum class Broadphase : std::uint8_t {
    automatic,  ///< Whichever of the two is doing less work, for each part of the index.
    grid,       ///< Looks up every cell in range in a hash table.
    kdtree,     ///< Searches a k-d tree of the occupied cells.
};

/// "auto", "grid" or "kdtree".
[[nodiscard]] std::string_view to_string(Broadphase broadphase) noexcept;

/// No setting here changes a delta.
struct Config {
    /// The most threads to use, the caller's included. 0 is one a core; 1 is the caller's alone.
    unsigned threads = 0;
    Broadphase broadphase = Broadphase::automatic;
    /// The side of a cell, in world units. 0 chooses one for each class of range. A size that makes no sense for
    /// a range is clamped; `Stats::indexes` gives the size in force.
    float cell_size = 0;
    /// The path, in UTF-8, of a trace to write every call to. A file that is in the way is kept under a numbered name,
    /// such as `match.1.jsonl`. To `Engine::configure`, another path than the one in use means `start_recording`, and
    /// an empty one changes nothing.
    std::string record_to{};
    /// In bytes, for `Stats::memory_bytes`; 0 is none. A call that adds to the world is refused as `over_memory_cap`
    /// unless it fits, with room for the next tick. Ticks, evaluations, moves and removals are never refused.
    std::size_t memory_cap = 0;
    /// For the engine's life: `Engine::configure` takes none or the same.
    Allocator allocator{};
    /// With one, the engine starts no thread, and leaves TBB alone.
    JobSystem jobs{};
    PhaseHooks hooks{};
};

/// Where a trace goes. Set one of the two.
struct TraceOutput {
    /// As `Config::record_to`. The library does not compress, so it refuses a name that ends in `.zst`.
    std::string path{};
    /// Gets the trace in pieces of whole lines, on the thread that called the engine, and must not call it. Returning
    /// false or throwing stops the recording. It is destroyed when the trace ends.
    std::function<bool(std::string_view text)> sink{};
};

/// What a snapshot cannot hold.
struct LoadOptions {
    /// Gives the function of a rule set's `nth` custom rule, counted from 0 in the order in which they are written. An
    /// empty one refuses the snapshot.
    std::function<decltype(CustomRule::passes)(RuleSetId rule_set, unsigned nth)> custom_rules{};
    /// The same for the `nth` of its sight rules that had a raycast.
    std::function<Raycast(RuleSetId rule_set, unsigned nth)> raycasts{};
};

/// What a child has to do with its parent. All need a parent.
struct ParentOptions {
    /// The child always has its parent's position and space. Setting its own has no effect.
    bool follows_parent = false;
    /// When the parent despawns, the child becomes a root where it stands.
    bool survives_parent = false;
    /// The owners of the child's identities count as whitelisted on each object above it, but not on a component that
    /// is no part of its object, such as one with a rule set of its own.
    bool reveals_ancestors = false;
    friend constexpr bool operator==(const ParentOptions&, const ParentOptions&) = default;
};

/// A `Vec3` that knows whether it was given. It is set and read as a `Vec3` is.
struct SpawnPosition : Vec3 {
    constexpr SpawnPosition() = default;
    constexpr SpawnPosition(Vec3 position) : Vec3{position}, assigned_{true} {}
    constexpr SpawnPosition(float at_x, float at_y = 0, float at_z = 0) : SpawnPosition{Vec3{at_x, at_y, at_z}} {}
    /// Whether it was set whole, even to the origin, or has a coordinate other than 0.
    [[nodiscard]] constexpr bool is_given() const noexcept { return assigned_ || x != 0 || y != 0 || z != 0; }

private:
    bool assigned_ = false;
};

/// A `SpaceId` that knows whether it was given. It is set and read as a `SpaceId` is.
struct SpawnSpace : SpaceId {
    constexpr SpawnSpace() = default;
    constexpr SpawnSpace(SpaceId space) : SpaceId{space}, assigned_{true} {}
    constexpr SpawnSpace(std::uint64_t space) : SpawnSpace{SpaceId{space}} {}
    /// Whether it was set whole, even to space 0, or has a value other than 0.
    [[nodiscard]] constexpr bool is_given() const noexcept { return assigned_ || value != 0; }

private:
    bool assigned_ = false;
};

/// A new object and its first identity. A child that is given neither a position nor a space follows its parent, until
/// a call gives it a position, a space or a parent.
struct SpawnOptions {
    /// In world space, also for a child. Without one, a child starts at its parent and a root at the origin.
    SpawnPosition position{};
    /// From 0 to 31. A rule's `layer_mask` picks anchors by it.
    int layer = 0;
    /// Any identity of the parent object.
    std::optional<IdentityId> parent{};
    /// See `Engine::set_owner`.
    std::optional<PlayerId> owner{};
    /// Overrides the inherited rule set.
    std::optional<RuleSetId> rule_set{};
    /// Whether its owner sees from here. Clear it for projectiles, houses and what is disabled: the owner's components
    /// of the object, and its gear on it, then give no sight either.
    bool anchor = true;
    /// Both lists hold before anyone sees the identity. The whitelist is for this identity alone.
    std::vector<PlayerId> whitelist{};
    /// These are tree entries, so they also hide the components and children that come later.
    std::vector<PlayerId> blacklist{};
    /// Distance is measured only within a space. Without one, a child starts in its parent's and a root in space 0.
    SpawnSpace space{};
    /// As in `ParentOptions`.
    bool follows_parent = false;
    bool survives_parent = false;
    bool reveals_ancestors = false;
    Traffic traffic{};
};

/// A further identity of an object. The fields mean what they do in `SpawnOptions`, but both lists are for this
/// identity alone.
struct ComponentOptions {
    std::optional<PlayerId> owner{};
    std::optional<RuleSetId> rule_set{};
    bool anchor = true;
    std::vector<PlayerId> whitelist{};
    std::vector<PlayerId> blacklist{};
    Traffic traffic{};
};

/// How a player starts.
struct AddPlayerOptions {
    /// See `Engine::set_paused`. It cannot go with `seen`.
    bool paused = false;
    /// What the client already has from another server. These count as seen, at tier 0. Those that do not exist
    /// here exit as despawned, before any other and in descending id.
    std::vector<IdentityId> seen{};
};

/// What becomes of a player's identities.
struct RemovePlayerOptions {
    /// Despawns what the player owns, which otherwise becomes unowned. A child whose first identity is another player's
    /// anchor, such as a passenger, survives.
    bool despawn_owned = false;
    /// Also takes the id off every blacklist. For servers that give the id to someone else later.
    bool forget = false;
};

/// How far a change to a list reaches.
struct ListOptions {
    /// Adds one entry for the object, which covers what is in and below it, now and later. A blacklist entry covers all
    /// of that, and a whitelist entry the object's parts. When removing, it clears every entry in the tree.
    bool tree = false;
};

/// How far a whitelist entry reaches, and how long it lasts.
struct WhitelistOptions {
    /// As in `ListOptions`.
    bool tree = false;
    /// The entry removes itself at the end of so many ticks, at least 1; with none it stays. Of two terms, the one
    /// that ends later stands. A plain entry and a tree entry each have their own.
    std::optional<std::uint32_t> ticks{};
};

/// A player's part in a group.
struct JoinOptions {
    /// Whether the player's anchors count for the others while the group shares vision, and for its camera.
    bool lends = true;
};

/// An identity's part in a group.
struct IdentityJoinOptions {
    /// Whether it is an anchor of every member while the group shares vision, whoever owns it and whatever its `anchor`
    /// flag says. It counts as lent, and the group's camera does not frame it.
    bool gives_sight = false;
};

/// An anchor that is no identity.
struct Viewpoint {
    Vec3 position{};
    /// From 0 to 31, for a rule's `layer_mask`.
    int layer = 0;
    SpaceId space{};
    /// Whether the player's teammates see from it too, while their group shares vision.
    bool lends = false;
    /// For `ConeRule`: any vector but 0.
    std::optional<Vec3> facing{};
    friend constexpr bool operator==(const Viewpoint&, const Viewpoint&) = default;
};

/// The objects that a query looks among.
struct QueryScope {
    /// A query looks in one space.
    SpaceId space{};
    /// Picks them by their own layer.
    LayerMask layer_mask = all_layers;
};

/// Parts of a report that cost time, and so are off until asked for.
struct ReportOptions {
    /// `PlayerDelta::appeared` and `vanished`.
    bool objects = false;
    /// `Report::woke` and `slept`, counted from who sees what when this is turned on.
    bool waking = false;
    /// `PlayerDelta::reparented`, for the changes of parent from when this is turned on.
    bool parents = false;
    friend constexpr bool operator==(const ReportOptions&, const ReportOptions&) = default;
};

}  // namespace purview
