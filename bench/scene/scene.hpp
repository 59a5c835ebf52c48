// A workload as a scene file describes it. docs/scenes.md explains each field.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/scene/query.hpp"
#include "purview/ids.hpp"
#include "purview/occluders.hpp"
#include "purview/options.hpp"
#include "purview/rules.hpp"
#include "purview/shapes.hpp"

namespace purview::bench {

/// A box around the origin.
struct Area {
    float extent = 1'000;
    /// A flat area has this height, and things move level in it. With none, it is a cube.
    std::optional<float> height = 0.0F;
};

struct Clusters {
    std::uint32_t count = 1;
    float radius = 0;
    /// Where their centres lie.
    Area area{};
};

struct Placement {
    Area area{};
    /// An index into `Scene::clusters`.
    std::optional<std::size_t> clusters{};
    /// The share that stands in the clusters. The rest is spread over the area.
    double clustered = 1;
    /// So many consecutive members share a cluster.
    std::uint32_t squad = 1;
};

struct Movement {
    double share = 0;
    /// Units a tick.
    float speed = 0.3F;
    /// Chances a tick.
    double turn = 0.02, teleport = 0;
};

/// Makes a population the children of another, which they move with.
struct Parentage {
    /// An index into `Scene::populations`, below the child's own.
    std::size_t population = 0;
    /// How many children each parent starts with; 0 if the population has a count of its own.
    std::uint32_t per_parent = 0;
    /// So many consecutive children start with the same parent.
    std::uint32_t squad = 1;
    /// The greatest distance from the parent along each axis.
    float offset = 1;
    /// The share that changes parent each tick.
    double reparent = 0;
    bool same_owner = false;
    /// They are spawned with neither a position nor a space, so they follow until they change parent.
    bool unplaced = false;
    ParentOptions options{};
};

/// A further identity on some objects of a population.
struct Component {
    double share = 1;
    std::optional<RuleSetId> rule_set{};
    bool same_owner = true;
    bool anchor = false;
};

/// A stretch of the players of each space, as shares of them.
struct Owners {
    double from = 0, to = 1;
    /// The same by number, as `settle` works it out. It has at least one player in each space.
    std::uint32_t first = 0, end = 0;
};

struct Lists {
    /// Of the population's identities, components included.
    double share = 0;
    /// Players on each list.
    std::uint32_t whitelist = 0, blacklist = 0;
    /// The share of the listed identities that swap one entry each tick.
    double edits = 0;
    /// Whether an edit applies to the whole object and all below it.
    bool tree = false;
};

/// Whitelist entries that remove themselves.
struct Reveals {
    /// Of the objects, each tick.
    double share = 0;
    WhitelistOptions options{};
};

struct Population {
    static constexpr std::size_t most_components = 16;

    std::string name{};
    /// Objects, in all spaces together. `settle` works it out from `per_player` or `per_parent`, where one is set.
    std::uint32_t count = 0;
    /// How many of them each of `owners` owns; 0 for none.
    std::uint32_t per_player = 0;
    Owners owners{};
    int layer = 0;
    bool anchor = true;
    std::optional<RuleSetId> rule_set{};
    Placement placement{};
    Movement movement{};
    std::optional<Parentage> parent{};
    std::vector<Component> components{};
    Lists lists{};
    /// The share that is despawned and spawned again each tick, with all below it.
    double churn = 0;
    /// Its members are viewpoints of their owners, and no identities.
    bool viewpoints = false;
    /// For viewpoints.
    bool lends = false;
    std::optional<float> range_scale{};
    /// An index into `Scene::groups`.
    std::optional<std::size_t> groups{};
    Reveals reveals{};
    /// What each of its objects carries, if anything. Networks count from 0.
    std::shared_ptr<const ShapeInfo> shapes{};
};

/// Groups of one kind, such as teams. A player is in at most one of them.
struct Groups {
    /// In each space.
    std::uint32_t count = 1;
    GroupId first{};
    /// Of the players.
    double share = 1;
    bool share_vision = false;
    /// Shares of the members: those who lend no anchors, and those who change group each tick.
    double watchers = 0, churn = 0;
    /// Each of them has one.
    std::optional<Camera> camera{};
};

/// Each tick, a share of a population asks this, each from where it stands.
struct Queries {
    /// An index into `Scene::populations`.
    std::size_t population = 0;
    double share = 1;
    Query query{};
};

/// How players come and go, and what is set for them.
struct Sessions {
    /// This share of the players is not there at first, and joins evenly over so many ticks.
    double late = 0;
    std::uint32_t arrival_ticks = 0;
    /// How long a player is paused after it joins or travels.
    std::uint32_t loading_ticks = 0;
    /// This share of the joins comes from another server, with so many identities already seen.
    double handed_off = 0;
    std::uint32_t seen = 0;
    /// Whether leaving takes a player off every blacklist.
    bool forget = false;
    std::optional<std::uint32_t> budget{};
    /// This share of the players has that range scale.
    double scoped = 0;
    float range_scale = 1;
    /// This share of the objects is marked as changed on each tick, and each player has that bandwidth.
    double changing = 0;
    Bandwidth bandwidth{};
};

/// The ground is laid with square tiles, of which a share blocks sight.
struct Walls {
    float tile = 4;
    double share = 0.1;
};

/// A level that is made up: square yards with walls between them.
struct Yards {
    /// The side of the whole, and of one.
    float extent = 0, size = 20;
    /// The share of the borders that have a wall with a doorway, and of those that have a door in it.
    double walls = 0.6, doors = 0.3;
    /// The share of the doors that open or shut each tick.
    double toggle = 0;
    /// In each yard.
    std::uint32_t crates = 3;
    /// Each face is cut into at least so many quads.
    std::uint32_t detail = 1;

    [[nodiscard]] std::uint64_t across() const;
    /// At most.
    [[nodiscard]] std::uint64_t triangles() const;
};

/// What blocks sight, the same in each space. It has a mesh or yards.
struct Level {
    std::shared_ptr<const Mesh> mesh{};
    std::optional<Yards> yards{};
    /// Of the mesh.
    Occluder placing{};

    [[nodiscard]] std::uint64_t triangles() const { return yards ? yards->triangles() : mesh->triangles.size(); }
};

struct NamedRuleSet {
    std::string name;
    RuleSet rule_set;
    /// With these, each of its distance rules needs a line of sight as well.
    std::optional<Walls> walls{};
};

/// Dense ids count up from 0 in order of spawning. Random ones are spread over all 64 bits.
enum class IdStyle : std::uint8_t { dense, random };
inline constexpr std::array<std::string_view, 2> id_style_names{"dense", "random"};

/// One `set_positions` for a tick, or a `set_position` for each mover.
enum class MoveStyle : std::uint8_t { batch, single };
inline constexpr std::array<std::string_view, 2> move_style_names{"batch", "single"};

struct Scene {
    static constexpr std::uint32_t most_ticks = 100'000'000;

    std::string name{};
    std::string description{};
    std::uint64_t seed = 1;
    /// How many to run after the first, in which everything enters.
    std::uint32_t ticks = 100;
    IdStyle ids = IdStyle::dense;
    MoveStyle moves = MoveStyle::batch;
    /// Copies of the world, at the same coordinates. Players and populations are dealt out among them in turn.
    std::uint32_t spaces = 1;
    /// The share of the players that go to another space each tick.
    double travel = 0;
    /// In all spaces together.
    std::uint32_t players = 0;
    /// The share of the players that leave and join again each tick.
    double player_churn = 0;
    Sessions sessions{};
    std::vector<Groups> groups{};
    /// What is evaluated ahead of each tick: its spawns, and the players who teleported or travelled.
    bool evaluate_spawns = false, evaluate_teleports = false;
    ReportOptions report{};
    /// The nth is `RuleSetId{n}`, counting from 1.
    std::vector<NamedRuleSet> rule_sets{};
    std::optional<RuleSetId> default_rule_set{};
    std::vector<Clusters> clusters{};
    std::vector<Population> populations{};
    std::vector<Queries> queries{};
    std::optional<Level> level{};
};

/// `share` of `count`, rounded.
[[nodiscard]] std::uint32_t portion(std::uint64_t count, double share);

/// Components included.
[[nodiscard]] std::uint64_t identity_count(const Population& population);
[[nodiscard]] std::uint64_t identity_count(const Scene& scene);

/// Viewpoints are none.
[[nodiscard]] std::uint64_t object_count(const Scene& scene);

/// Whether it has a shape, a camera, a level or a query.
[[nodiscard]] bool uses_shapes(const Scene& scene);

/// Works out the counts that follow from others. Throws `InputError` if the scene is past an engine's limits.
void settle(Scene& scene);

/// Makes it so many spaces, each as full as one is now. Throws as `settle` does.
void set_spaces(Scene& scene, std::uint32_t spaces);

/// `factor` times the spaces. If there is only one, or that would leave none, it is the players, objects, clusters and
/// groups of one, at the same density. What was there keeps at least one. Throws as `settle` does.
[[nodiscard]] Scene scaled(Scene scene, double factor);

}  // namespace purview::bench
