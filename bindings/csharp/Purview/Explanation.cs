// Why a player does or does not see an identity.
using Purview.Interop;
using static Purview.Interop.Marshalling;

namespace Purview
{
    /// <summary>The line of the decision that applies. Later releases may add reasons.</summary>
    public enum Reason
    {
        Paused,
        ParentHidden,
        /// <summary>Also for a rider below it.</summary>
        Whitelist,
        Blacklist,
        NoRuleSet,
        Owner,
        RulePassed,
        RulesFailed,
        Lingering,
        /// <summary>It would be seen, but the last tick held it back.</summary>
        OverBudget,
        /// <summary>The rules fail, but an identity that is linked to it qualifies.</summary>
        Linked,
        /// <summary>Its object counts towards a <see cref="Cap"/>, and no tick has let it in.</summary>
        OverCap,
    }

    /// <summary>An anchor, which is an identity or a viewpoint, and how far it is from an identity.</summary>
    public sealed class NearestAnchor
    {
        internal unsafe NearestAnchor(in purview_nearest_anchor anchor)
        {
            Player = new PlayerId(anchor.player);
            Identity = Optional((IdentityId*)anchor.identity);
            Viewpoint = Optional((ViewpointId*)anchor.viewpoint);
            Distance = anchor.distance;
        }

        /// <summary>Whose it is: another player's, if one lends it. A team's own is the asking player's.</summary>
        public PlayerId Player { get; }
        public IdentityId? Identity { get; }
        public ViewpointId? Viewpoint { get; }
        public float Distance { get; }
    }

    /// <summary>The segment from a sight rule's first eye to its first target, and what is in its way.</summary>
    public sealed class BlockedRay
    {
        internal BlockedRay(in purview_blocked_ray ray) =>
            (From, To, Occluder) = (ray.from, ray.to, new OccluderId(ray.occluder));

        public Vec3 From { get; }
        public Vec3 To { get; }
        /// <summary>Of several, the lowest id.</summary>
        public OccluderId Occluder { get; }
    }

    public sealed class Explanation
    {
        internal unsafe Explanation(in purview_explanation explanation)
        {
            Sees = explanation.sees != 0;
            WasSeen = explanation.was_seen != 0;
            Reason = explanation.reason;
            RuleSet = OptionalRuleSet(explanation.rule_set);
            RuleSetFrom = Optional((IdentityId*)explanation.rule_set_from);
            if (Optional(explanation.nearest_anchor) is { } anchor) NearestAnchor = new NearestAnchor(anchor);
            Range = Optional(explanation.range);
            Sentence = Text(explanation.sentence);
            if (Optional(explanation.update) is { } update) Update = new UpdateState(update);
            if (Optional(explanation.blocked) is { } ray) Blocked = new BlockedRay(ray);
        }

        /// <summary>What an evaluation would decide now, except that it is false when over budget.</summary>
        public bool Sees { get; }
        /// <summary>What the player was last told.</summary>
        public bool WasSeen { get; }
        public Reason Reason { get; }
        /// <summary>The one that applies.</summary>
        public RuleSetId? RuleSet { get; }
        /// <summary>The identity whose override that is. Null for the default.</summary>
        public IdentityId? RuleSetFrom { get; }
        /// <summary>For the distance rule that passes by the most or fails by the least.</summary>
        public NearestAnchor? NearestAnchor { get; }
        /// <summary>That rule's, with the dead zone if <see cref="WasSeen"/>, and with both range scales.</summary>
        public float? Range { get; }
        /// <summary>Null unless <see cref="WasSeen"/>, and until the engine uses updates.</summary>
        public UpdateState? Update { get; }
        /// <summary>For the first sight rule that has the identity in range and fails for its occluders.</summary>
        public BlockedRay? Blocked { get; }
        /// <summary>All of the above in plain English. Its wording may change.</summary>
        public string Sentence { get; }

        public override string ToString() => Sentence;
    }
}
