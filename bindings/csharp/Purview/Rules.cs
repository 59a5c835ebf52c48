// Rules decide who sees an identity when its lists and its owner do not.
using System;
using System.Collections.Generic;

namespace Purview
{
    /// <summary>Any one of the rules in this file. It is immutable, and may be shared.</summary>
    public abstract class Rule
    {
        /// <summary>In a layer mask, bit n stands for layer n.</summary>
        public const uint AllLayers = uint.MaxValue;

        private protected Rule() { }
    }

    /// <summary>Passes for every player.</summary>
    public sealed class AlwaysRule : Rule { }

    /// <summary>Passes for no player, which leaves the owner and the whitelist.</summary>
    public sealed class NeverRule : Rule { }

    /// <summary>Passes while the player has an anchor in the identity's space.</summary>
    public sealed class SameSpaceRule : Rule { }

    /// <summary>Passes while the player and the identity share a group.</summary>
    public sealed class SameGroupRule : Rule { }

    /// <summary>Passes while the player is in this group.</summary>
    public sealed class InGroupRule : Rule
    {
        public InGroupRule(GroupId group) => Group = group;

        public GroupId Group { get; }
    }

    /// <summary>A rule about where the player's anchors are.</summary>
    public abstract class SpatialRule : Rule
    {
        private protected SpatialRule(float deadZone, uint layerMask, bool ownAnchors) =>
            (DeadZone, LayerMask, OwnAnchors) = (deadZone, layerMask, ownAnchors);

        /// <summary>Added to the range or shape while the player sees the identity, so that nothing flickers.</summary>
        public float DeadZone { get; }
        /// <summary>Picks the anchors that count, by their own layer. The target's layer plays no part.</summary>
        public uint LayerMask { get; }
        /// <summary>Whether only the player's own anchors count, and not lent ones. False for a camera.</summary>
        public bool OwnAnchors { get; }
    }

    /// <summary>Passes while the identity is within range of one of the player's anchors in its space.</summary>
    public sealed class DistanceRule : SpatialRule
    {
        public DistanceRule(
            float distance = 30, float deadZone = 5, uint layerMask = AllLayers, Axes axes = Axes.XYZ,
            bool ownAnchors = false, bool scaled = true)
            : base(deadZone, layerMask, ownAnchors) => (Distance, Axes, Scaled) = (distance, axes, scaled);

        /// <summary>The range for an identity that the player does not see yet. The edge counts as within.</summary>
        public float Distance { get; }
        public Axes Axes { get; }
        /// <summary>Whether the player's range scale applies. The identity's always does.</summary>
        public bool Scaled { get; }
    }

    /// <summary>
    /// Passes while one of the player's anchors that has a facing has the identity within range, as for
    /// <see cref="DistanceRule"/>, and within an angle of that facing.
    /// </summary>
    public sealed class ConeRule : SpatialRule
    {
        public ConeRule(
            float distance = 30, float deadZone = 5, uint layerMask = AllLayers, Axes axes = Axes.XYZ,
            bool ownAnchors = false, bool scaled = true, float halfAngle = 45, float angleDeadZone = 0)
            : base(deadZone, layerMask, ownAnchors) =>
            (Distance, Axes, Scaled, HalfAngle, AngleDeadZone) = (distance, axes, scaled, halfAngle, angleDeadZone);

        public float Distance { get; }
        /// <summary>In a plane, the angle is measured in that plane too.</summary>
        public Axes Axes { get; }
        public bool Scaled { get; }
        /// <summary>In degrees, from 0 to 180. The edge counts as within.</summary>
        public float HalfAngle { get; }
        /// <summary>Added to <see cref="HalfAngle"/> while the player sees the identity. From 0 to 180.</summary>
        public float AngleDeadZone { get; }
    }

    /// <summary>Passes while one of the player's anchors is inside a volume of the identity's object.</summary>
    public sealed class VolumeRule : SpatialRule
    {
        public VolumeRule(float deadZone = 0, uint layerMask = AllLayers, bool ownAnchors = false)
            : base(deadZone, layerMask, ownAnchors) { }
    }

    /// <summary>
    /// Passes while the identity's surface, or without one its position, overlaps this level of any reach network on
    /// one of the player's anchors.
    /// </summary>
    public sealed class ReachRule : SpatialRule
    {
        public ReachRule(uint level = 0, float deadZone = 0, uint layerMask = AllLayers, bool ownAnchors = false)
            : base(deadZone, layerMask, ownAnchors) => Level = level;

        public uint Level { get; }
    }

    /// <summary>Passes while the identity is in the frame of the camera of one of the player's groups.</summary>
    public sealed class CameraRule : SpatialRule
    {
        public CameraRule(float deadZone = 0, uint layerMask = AllLayers) : base(deadZone, layerMask, false) { }
    }

    /// <summary>Passes if all of its rules do, so an empty one always passes.</summary>
    public sealed class AllOfRule : Rule
    {
        public AllOfRule(params Rule[] rules) => Rules = new List<Rule>(rules).AsReadOnly();

        public IReadOnlyList<Rule> Rules { get; }
    }

    /// <summary>Passes if any of its rules does.</summary>
    public sealed class AnyOfRule : Rule
    {
        public AnyOfRule(params Rule[] rules) => Rules = new List<Rule>(rules).AsReadOnly();

        public IReadOnlyList<Rule> Rules { get; }
    }

    /// <summary>Passes if its rule does not. That rule must have no <see cref="SpatialRule"/> in it.</summary>
    public sealed class NotRule : Rule
    {
        public NotRule(Rule rule) => Rule = rule ?? throw new ArgumentNullException(nameof(rule));

        public Rule Rule { get; }
    }

    public delegate bool RulePredicate(PlayerId player, IdentityId id, bool wasSeen);

    /// <summary>
    /// The game's own test, asked anew on every tick. Put it under <see cref="AllOfRule"/> with a distance, or it is
    /// asked about every pair.
    /// </summary>
    /// <remarks>
    /// It runs on many threads at once, and may be asked more than once about a pair, so its answer must hold for the
    /// whole tick. It may read what was set; any other call is refused as <see cref="StatusCode.Busy"/>. If it throws,
    /// its answer is the one that favours what the player was last told, and <see cref="Report.RuleError"/> is set.
    /// </remarks>
    public sealed class CustomRule : Rule
    {
        public CustomRule(RulePredicate passes, uint complexity = 0) =>
            (Passes, Complexity) = (passes ?? throw new ArgumentNullException(nameof(passes)), complexity);

        public RulePredicate Passes { get; }
        /// <summary>Among their siblings, custom rules run after all others, and the lower complexity first.</summary>
        public uint Complexity { get; }
    }

    /// <summary>A level of detail, measured along all axes. The player's range scale does not apply.</summary>
    public readonly struct Tier
    {
        public readonly float Distance;
        /// <summary>Added for an identity that had this tier or a better one last time.</summary>
        public readonly float DeadZone;

        public Tier(float distance, float deadZone = 0) => (Distance, DeadZone) = (distance, deadZone);
    }

    /// <summary>
    /// A limit on how many root objects a rule set shows to one player. The nearest are shown. What the player owns or
    /// is whitelisted on is not counted.
    /// </summary>
    public readonly struct Cap
    {
        public readonly uint Count;
        /// <summary>An object whose first identity is seen ranks as if it were so much nearer.</summary>
        public readonly float DeadZone;

        public Cap(uint count, float deadZone = 0) => (Count, DeadZone) = (count, deadZone);
    }

    /// <summary>Passes if any of its rules does, so an empty one never passes. The engine takes a copy.</summary>
    public sealed class RuleSet
    {
        public RuleSet(params Rule[] rules) => Rules = new List<Rule>(rules);

        public List<Rule> Rules { get; }
        /// <summary>
        /// In strictly ascending distance. A seen identity's tier is the index of the first that is within range, or
        /// else their number. Its owner has tier 0.
        /// </summary>
        public List<Tier> Tiers { get; } = new List<Tier>();
        /// <summary>Whether, as an override, it also applies to the object's later components and children.</summary>
        public bool ChildrenInherit { get; set; } = true;
        /// <summary>For so many ticks, a seen identity stays seen although the rules fail.</summary>
        public uint Linger { get; set; }
        /// <summary>Whether tiers are measured from the player's own anchors alone.</summary>
        public bool OwnTiers { get; set; }
        /// <summary>Whether each tier's distance and dead zone are multiplied by the identity's range scale.</summary>
        public bool ScaleTiers { get; set; }
        public Cap? Cap { get; set; }
        /// <summary>One for each tier, from tier 0. The last also serves the tiers after it.</summary>
        public List<Pace> Pace { get; } = new List<Pace>();
    }
}
