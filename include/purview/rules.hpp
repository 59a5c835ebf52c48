// Rules decide who sees an identity when its lists and its owner do not.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/traffic.hpp"

namespace purview {

/// Later releases may add kinds.
enum class RuleKind : std::uint8_t {
    always,
    never,
    distance,
    same_space,
    same_group,
    in_group,
    all_of,
    any_of,
    negation,
    custom,
    volume,
    reach,
    camera,
    cone,
    sight
};

/// Bit n stands for layer n.
using LayerMask = std::uint32_t;
inline constexpr LayerMask all_layers = ~LayerMask{0};

/// Passes for every player.
struct AlwaysRule {
    static constexpr RuleKind kind = RuleKind::always;
};

/// Passes for no player, which leaves the owner and the whitelist.
struct NeverRule {
    static constexpr RuleKind kind = RuleKind::never;
};

/// Passes while the identity is within range of one of the player's anchors in its space.
struct DistanceRule {
    static constexpr RuleKind kind = RuleKind::distance;
    /// The range for an identity that the player does not see yet. The edge counts as within.
    float distance = 30;
    /// Added to the range while the player sees it, so that nothing flickers at the edge.
    float dead_zone = 5;
    /// Picks the anchors that count, by their own layer. The target's layer plays no part.
    LayerMask layer_mask = all_layers;
    /// `xz` or `xy` measures in that plane.
    Axes axes = Axes::xyz;
    /// Whether only the player's own anchors count, and not those that a team lends it.
    bool own_anchors = false;
    /// Whether the player's range scale applies. The identity's always does.
    bool scaled = true;
};

/// Passes while one of the player's anchors that has a facing has the identity within range, and within an angle of
/// that facing.
struct ConeRule {
    static constexpr RuleKind kind = RuleKind::cone;

    /// As in `DistanceRule`. In a plane, the angle is measured in that plane too.
    float distance = 30;
    float dead_zone = 5;
    LayerMask layer_mask = all_layers;
    Axes axes = Axes::xyz;
    bool own_anchors = false;
    bool scaled = true;
    /// In degrees, from 0 to 180. The edge counts as within.
    float half_angle = 45;
    /// Added to `half_angle` while the player sees the identity. From 0 to 180.
    float angle_dead_zone = 0;
};

/// One anchor, and some identities within its range, for the game to cast rays between.
struct RaycastBatch {
    SpaceId space;
    /// The first identity of the anchor's object. None for a viewpoint, which the next two name.
    std::optional<IdentityId> anchor;
    PlayerId player;
    ViewpointId viewpoint;
    /// The anchor's position.
    Vec3 from;
    /// A part that moves with its wearer is not asked about: it gets the wearer's answer.
    std::span<const IdentityId> ids;
    std::span<const Vec3> positions;
    /// The rule's own, for the function to apply. Each list has at least one offset.
    std::span<const Vec3> eyes, targets;
    LayerMask occluder_mask = all_layers;
    /// The answers, one for each of `ids`. All start as false.
    std::span<bool> clear;
};

/// The game's own test of sight, in place of occluders.
struct Raycast {
    /// It is asked only about pairs in range, and once for a whole team. It runs on many threads at once, and may
    /// make the calls that a `CustomRule` may. If it throws, what it has not marked clear is blocked until the next
    /// tick asks again, and the report says `rule_threw`.
    std::function<void(const RaycastBatch& batch)> cast{};
    /// Whether an answer holds until one of its ends moves, or `Engine::invalidate_sight` is called near it. Otherwise
    /// each tick asks anew.
    bool is_static = false;
};

/// Passes while one of the player's anchors has the identity within range, and nothing blocks some segment from one of
/// that anchor's `eyes` to one of the identity's `targets`.
struct SightRule {
    static constexpr RuleKind kind = RuleKind::sight;
    /// As in `DistanceRule`.
    float distance = 30;
    float dead_zone = 5;
    LayerMask layer_mask = all_layers;
    Axes axes = Axes::xyz;
    bool own_anchors = false;
    bool scaled = true;
    /// Offsets from the anchor's position, and from the identity's. They do not turn. An empty list is the one offset
    /// 0.
    std::vector<Vec3> eyes{}, targets{};
    /// Picks the occluders that count, by their own layer.
    LayerMask occluder_mask = all_layers;
    /// If it has a function, no occluder counts.
    Raycast raycast{};
};

/// Passes while one of the player's anchors is inside one of the volumes of the identity's object.
struct VolumeRule {
    static constexpr RuleKind kind = RuleKind::volume;
    /// Added to each radius and half size while the player sees the identity.
    float dead_zone = 0;
    /// Picks the anchors that count.
    LayerMask layer_mask = all_layers;
    /// As in `DistanceRule`.
    bool own_anchors = false;
};

/// Passes while the identity's surface, or without one its position, overlaps this level of any reach network on
/// one of the player's anchors.
struct ReachRule {
    static constexpr RuleKind kind = RuleKind::reach;
    /// From 0, and below `limits::levels`. A network without this level is passed over.
    unsigned level = 0;
    /// How far from the polygon an identity may be while the player sees it.
    float dead_zone = 0;
    /// Picks the anchors that count.
    LayerMask layer_mask = all_layers;
    /// As in `DistanceRule`.
    bool own_anchors = false;
};

/// Passes while the identity's position is in the frame of the camera of one of the player's groups.
struct CameraRule {
    static constexpr RuleKind kind = RuleKind::camera;
    /// Added to each side of the frame while the player sees the identity.
    float dead_zone = 0;
    /// A camera counts only while it frames an anchor on one of these layers.
    LayerMask layer_mask = all_layers;
};

/// Passes while the player has an anchor in the identity's space.
struct SameSpaceRule {
    static constexpr RuleKind kind = RuleKind::same_space;
};

/// Passes while the player and the identity share a group.
struct SameGroupRule {
    static constexpr RuleKind kind = RuleKind::same_group;
};

/// Passes while the player is in this group.
struct InGroupRule {
    static constexpr RuleKind kind = RuleKind::in_group;
    GroupId group{};
};

/// The game's own test, asked anew on every tick. Put it under `AllOfRule` with a distance, or it is asked
/// about every pair.
///
/// It runs on many threads at once, and may be asked more than once about a pair, so its answer must hold for
/// the whole tick. It may read what was set, such as with `describe`. Changes, evaluations, queries and the other
/// lookups are refused as `busy`, but `sees` is false and `tier` is none. If it throws, it counts as giving the
/// answer that keeps the view as it is, and the report says `rule_threw`.
struct CustomRule {
    static constexpr RuleKind kind = RuleKind::custom;
    /// It must be set. What it refers to must live until the rule set is redefined or the engine destroyed.
    std::function<bool(PlayerId player, IdentityId identity, bool was_seen)> passes{};
    /// Among their siblings, custom rules run after all others, and the lower complexity first.
    unsigned complexity = 0;
};

struct AllOfRule;
struct AnyOfRule;
struct NotRule;

/// Any one of the rules in this file, each of which converts to it. It is immutable, and cheap to copy.
class Rule {
public:
    Rule(AlwaysRule rule);
    Rule(NeverRule rule);
    Rule(DistanceRule rule);
    Rule(ConeRule rule);
    Rule(SightRule rule);
    Rule(VolumeRule rule);
    Rule(ReachRule rule);
    Rule(CameraRule rule);
    Rule(SameSpaceRule rule);
    Rule(SameGroupRule rule);
    Rule(InGroupRule rule);
    Rule(CustomRule rule);
    Rule(AllOfRule rule);
    Rule(AnyOfRule rule);
    Rule(NotRule rule);

    [[nodiscard]] RuleKind kind() const noexcept { return kind_; }

    /// The rule's fields if it is a `Kind`, such as `DistanceRule`, and otherwise null.
    template <class Kind>
    [[nodiscard]] const Kind* as() const noexcept {
        return kind_ == Kind::kind ? static_cast<const Kind*>(fields_.get()) : nullptr;
    }

private:
    std::shared_ptr<const void> fields_;
    RuleKind kind_;
};

/// Passes if all of its rules do, so an empty one always passes.
struct AllOfRule {
    static constexpr RuleKind kind = RuleKind::all_of;
    std::vector<Rule> rules{};
};

/// Passes if any of its rules does, so an empty one never passes.
struct AnyOfRule {
    static constexpr RuleKind kind = RuleKind::any_of;
    std::vector<Rule> rules{};
};

/// Passes if its rule does not. That rule must have no distance, cone, sight, volume, reach or camera in it.
struct NotRule {
    static constexpr RuleKind kind = RuleKind::negation;
    Rule rule = NeverRule{};
};

/// A level of detail. It is measured along all axes and from anchors on all layers. The player's scale does not apply.
struct Tier {
    /// The edge counts as within.
    float distance = 0;
    /// Added to `distance` for an identity that had this tier or a better one last time.
    float dead_zone = 0;
};

/// A limit on how many objects a rule set shows to one player.
///
/// It counts each root object whose first identity the set shows, unless the player sees an identity of that object as
/// its owner or by a whitelist. The nearest are shown, and of equals the lowest id. The others are hidden whole. Only a
/// tick ranks them: in an evaluation, a counted object that the player does not see yet stays hidden.
struct Cap {
    /// 0 is legal.
    std::uint32_t count = 0;
    /// An object whose first identity is seen ranks as if it were so much nearer.
    float dead_zone = 0;

    friend constexpr bool operator==(const Cap&, const Cap&) = default;
};

/// Passes if any of its rules does, so an empty one never passes.
struct RuleSet {
    std::vector<Rule> rules{};
    /// Whether, as an override, it also applies to the object's later components and to its children.
    bool children_inherit = true;
    /// For so many ticks, a seen identity stays seen although the rules fail. Nothing lingers for a player who has
    /// anchors, but none in the identity's space.
    std::uint32_t linger = 0;
    /// In strictly ascending distance. A seen identity's tier is the index of the first that is within range, or
    /// else their number. Its owner has tier 0.
    std::vector<Tier> tiers{};
    /// Whether tiers are measured from the player's own anchors alone.
    bool own_tiers = false;
    /// Whether each tier's distance and dead zone are multiplied by the identity's range scale.
    bool scale_tiers = false;
    std::optional<Cap> cap{};
    /// One for each tier, from tier 0. The last also serves the tiers after it. With none, all have `Pace{}`.
    std::vector<Pace> pace{};
};

}  // namespace purview
