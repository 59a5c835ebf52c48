// Random arguments: mostly good, often on an edge, and now and then bad.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <random>
#include <set>
#include <vector>

#include "tests/sequences/style.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/whim.hpp"

namespace purview::test {

class Picker {
public:
    /// It looks at `world` to know what exists, and its custom rules look at `weather`.
    Picker(std::uint64_t seed, Style style, const Reference& world, Weather& weather);

    [[nodiscard]] bool uses(Feature feature) const { return features_.contains(feature); }
    [[nodiscard]] bool uses_features() const { return !features_.empty(); }

    [[nodiscard]] bool uses_shapes() const {
        return uses(Feature::volumes) || uses(Feature::reach) || uses(Feature::cameras);
    }

    void reseed(std::uint64_t seed) { random_.seed(seed); }

    // The standard distributions differ between libraries, and a seed must not.
    std::size_t below(std::size_t bound) { return random_() % bound; }
    bool chance(double probability) { return static_cast<double>(random_() >> 11U) * 0x1p-53 < probability; }
    /// Never, in a game without the feature.
    bool chance(Feature feature, double probability) { return uses(feature) && chance(probability); }
    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return std::data(choices)[below(choices.size())];
    }
    /// `value` with that probability, and otherwise none.
    template <class T>
    std::optional<T> maybe(double probability, T value) {
        return chance(probability) ? std::optional{value} : std::nullopt;
    }

    IdentityId identity();
    IdentityId new_identity();
    /// The identity to change next. It is often the last one again, since faults hide where changes meet.
    IdentityId subject();
    /// While one is pinned, it is the only subject.
    void pin(std::optional<IdentityId> id) { pinned_ = id; }
    PlayerId player();
    PlayerId new_player();
    /// Present or not.
    PlayerId any_player() { return chance(0.75) ? player() : new_player(); }
    /// The chance that a new identity has an owner.
    [[nodiscard]] double ownership() const { return style_.owned; }
    RuleSetId rule_set_id();
    SpaceId space();
    GroupId group();
    ViewpointId viewpoint_id();
    NetworkId network_id() { return {name(2)}; }

    /// Anywhere in the world.
    Vec3 position();
    /// A step, a jump, or a place on the edge of another object's range or of a shape. Always legal.
    Vec3 destination(IdentityId object);
    Vec3 wild_position();
    int layer();
    float range_scale();
    /// For that object: often along an axis or a diagonal, or straight at another object. Now and then illegal.
    Vec3 facing(IdentityId object);
    Viewpoint viewpoint();
    RuleSet rule_set();
    /// One that most identities can have without being seen from everywhere.
    RuleSet distance_rule_set();
    ParentOptions parent_options(bool has_parent);
    ListOptions list_options() { return {.tree = chance(Feature::tree_lists, 0.5)}; }
    WhitelistOptions whitelist_options();
    AddPlayerOptions add_player_options();
    RemovePlayerOptions remove_player_options() { return {.despawn_owned = chance(0.5), .forget = chance(0.3)}; }
    ComponentOptions component_options();
    SpawnOptions spawn_options();
    Config config();
    /// The default in a game without updates.
    Traffic traffic();

    // picker_shapes.cpp
    /// An identity that some player owns, if there is one to be had.
    IdentityId possession();
    /// Above 0, and of any order of magnitude.
    float shape_size();
    /// Mostly illegal.
    float bad_size();
    std::vector<Volume> volumes();
    ReachNetwork network();
    unsigned level();
    Surface surface();
    Camera camera();
    QueryScope scope();

    // picker_sight.cpp
    MeshId mesh_id() { return {name(4)}; }
    OccluderId occluder_id() { return {name(occluders)}; }
    Mesh mesh();
    Occluder occluder();
    OccluderScope occluder_scope() { return {space(), layer_mask()}; }
    /// About how many a game has.
    static constexpr std::size_t occluders = 14;

    /// Rule sets are numbered from 1 to this.
    static constexpr std::uint32_t rule_sets = 5;

private:
    static Mesh closed_box(float size);
    Mesh panelled_wall(float size);
    static constexpr auto farthest = static_cast<float>(limits::coordinate);

    template <class Id>
    Id pick(std::size_t pool, bool existing);
    /// Mostly one of the first `common` ids of the pool.
    std::uint64_t name(std::size_t common) { return first_id_ + below(chance(0.9) ? common : 100) * id_step_; }
    /// In a large world, a rule that passes for most pairs would make the reference slow.
    [[nodiscard]] bool is_small() const { return style_.identities < 1'000; }
    bool blunder() { return chance(0.02); }
    float offset(float extent);
    float wild_number();
    static Vec3 legal(Vec3 point);
    Vec3 around(Vec3 centre, float extent);
    Vec3 on_an_edge();
    /// Now and then by the least step that a float can take.
    Vec3 nudged(Vec3 point);
    std::vector<PlayerId> list(PlayerId (Picker::*listed)());
    void place(SpawnOptions& options);

    // picker_rules.cpp
    LayerMask layer_mask();
    DistanceRule distance_rule();
    ConeRule cone_rule();
    /// A distance rule or, in a game that has them, often a cone or a sight rule.
    Rule range_rule();
    /// Of a kind that the game uses.
    Rule shape_rule();
    CustomRule custom_rule();
    Rule bad_rule();
    /// `levels` is how much deeper it may nest.
    Rule rule(int levels = 3, bool may_measure = true);
    Rule combination(int levels, bool may_measure);
    std::vector<Tier> tiers();
    Cap cap();
    std::vector<Pace> paces();
    RuleSet with_options(RuleSet made);

    // picker_sight.cpp
    SightRule sight_rule();
    std::vector<Vec3> sight_offsets();

    // picker_shapes.cpp
    Vec3 shape_offset();
    Plane plane();
    Quaternion rotation();
    Volume volume();
    Polygon outline();
    Polygon bad_polygon();
    Polygon polygon();
    float beyond();
    Vec3 edge_of(const Volume& volume);
    Vec3 edge_of(const ReachNetwork& network, const Surface& surface);
    std::optional<Vec3> contact(IdentityId anchor, IdentityId target);
    std::optional<Vec3> on_a_frame();
    /// A place where a shape rule is about to change its answer, for this object or for its owner.
    std::optional<Vec3> on_a_shape(IdentityId object);

    std::mt19937_64 random_;
    Style style_;
    const Reference& world_;
    Weather& weather_;
    /// The nth id of a pool is `first_id_ + n * id_step_`, wrapping around.
    std::uint64_t first_id_, id_step_;
    /// Whether coordinates are whole numbers, so that many distances equal a range exactly.
    bool lattice_;
    /// The world's height, as a share of its extent.
    float height_;
    std::set<Feature> features_;
    IdentityId last_subject_;
    std::optional<IdentityId> pinned_;
};

}  // namespace purview::test
