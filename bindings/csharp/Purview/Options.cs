// What calls take. The default of each struct is the engine's default.
using System;

namespace Purview
{
    /// <summary>How the cells around an anchor are found.</summary>
    public enum Broadphase { Automatic, Grid, KdTree }

    /// <summary>No setting here changes a delta.</summary>
    public struct Config
    {
        /// <summary>The most to use, the caller's included. 0 is one a core; 1 is the caller's alone.</summary>
        public uint Threads { get; set; }
        public Broadphase Broadphase { get; set; }
        /// <summary>In world units. 0 chooses one for each rule set.</summary>
        public float CellSize { get; set; }
        /// <summary>The path of a trace to write every call to. Only a new engine looks at it.</summary>
        public string? RecordTo { get; set; }
    }

    /// <summary>Parts of a report that cost time, and so are off until asked for.</summary>
    public struct ReportOptions
    {
        /// <summary><see cref="PlayerDelta.Appeared"/> and <see cref="PlayerDelta.Vanished"/>.</summary>
        public bool Objects { get; set; }
        /// <summary><see cref="Report.Woke"/> and <see cref="Report.Slept"/>.</summary>
        public bool Waking { get; set; }
    }

    /// <summary>What a child has to do with its parent. All need a parent.</summary>
    [Flags]
    public enum ParentOptions
    {
        None = 0,
        /// <summary>The child always has its parent's position and space.</summary>
        FollowsParent = 1,
        /// <summary>When the parent despawns, the child becomes a root where it stands.</summary>
        SurvivesParent = 2,
        /// <summary>The owners of the child's identities count as whitelisted on every identity above it.</summary>
        RevealsAncestors = 4,
    }

    /// <summary>A new object and its first identity.</summary>
    public struct SpawnOptions
    {
        private bool _notAnchor;

        public Vec3 Position { get; set; }
        /// <summary>From 0 to 31. A rule's layer mask picks anchors by it.</summary>
        public int Layer { get; set; }
        /// <summary>Distance is measured only within a space.</summary>
        public SpaceId Space { get; set; }
        /// <summary>Any identity of the parent object.</summary>
        public IdentityId? Parent { get; set; }
        public ParentOptions ParentOptions { get; set; }
        public PlayerId? Owner { get; set; }
        /// <summary>Overrides the inherited one.</summary>
        public RuleSetId? RuleSet { get; set; }
        /// <summary>Whether its owner sees from here, as by default. Clear it for projectiles and houses.</summary>
        public bool Anchor { readonly get => !_notAnchor; set => _notAnchor = !value; }
        /// <summary>Both lists hold before anyone sees the identity.</summary>
        public ReadOnlyMemory<PlayerId> Whitelist { get; set; }
        public ReadOnlyMemory<PlayerId> Blacklist { get; set; }
    }

    /// <summary>A further identity of an object. All means what it does in <see cref="SpawnOptions"/>.</summary>
    public struct ComponentOptions
    {
        private bool _notAnchor;

        public PlayerId? Owner { get; set; }
        public RuleSetId? RuleSet { get; set; }
        public bool Anchor { readonly get => !_notAnchor; set => _notAnchor = !value; }
        public ReadOnlyMemory<PlayerId> Whitelist { get; set; }
        public ReadOnlyMemory<PlayerId> Blacklist { get; set; }
    }

    /// <summary>An anchor that is no identity.</summary>
    public readonly struct Viewpoint
    {
        public Viewpoint(Vec3 position, int layer = 0, SpaceId space = default) =>
            (Position, Layer, Space) = (position, layer, space);

        public Vec3 Position { get; }
        public int Layer { get; }
        public SpaceId Space { get; }
    }

    /// <summary>The objects that a query looks among.</summary>
    public struct QueryScope
    {
        private uint _ignoredLayers;

        public SpaceId Space { get; set; }
        /// <summary>Picks them by their own layer. Bit n stands for layer n, and by default all are set.</summary>
        public uint LayerMask { readonly get => ~_ignoredLayers; set => _ignoredLayers = ~value; }
    }
}
