// What calls take. The default of each struct is the engine's default.
using System;

namespace Purview
{
    /// <summary>How the cells around an anchor are found.</summary>
    public enum Broadphase { Automatic, Grid, KdTree }

    /// <summary>Each tick has Relocate, Resolve and Publish, in this order. Later releases may add phases.</summary>
    public enum Phase { Positions, Relocate, Resolve, Publish, Evaluate, Snapshot }

    /// <summary>No setting here changes a delta.</summary>
    public struct Config
    {
        /// <summary>The most to use, the caller's included. 0 is one a core; 1 is the caller's alone.</summary>
        public uint Threads { get; set; }
        public Broadphase Broadphase { get; set; }
        /// <summary>In world units. 0 chooses one for each rule set.</summary>
        public float CellSize { get; set; }
        /// <summary>
        /// The path of a trace to write every call to. A file that is in the way is kept under a numbered name. To a
        /// running engine, another path than the one in use starts a recording, and null changes nothing.
        /// </summary>
        public string? RecordTo { get; set; }
        /// <summary>
        /// In bytes of native memory; 0 is none. A call that adds to the world is refused unless it fits, with room for
        /// the next tick.
        /// </summary>
        public ulong MemoryCap { get; set; }
        /// <summary>
        /// For a profiler. These two run on the thread that called the engine, and must not call it. What they throw
        /// goes to <see cref="System.Diagnostics.Trace"/>.
        /// </summary>
        public Action<Phase>? BeginPhase { get; set; }
        public Action<Phase>? EndPhase { get; set; }
    }

    /// <summary>Parts of a report that cost time, and so are off until asked for.</summary>
    public struct ReportOptions
    {
        /// <summary><see cref="PlayerDelta.Appeared"/> and <see cref="PlayerDelta.Vanished"/>.</summary>
        public bool Objects { get; set; }
        /// <summary><see cref="Report.Woke"/> and <see cref="Report.Slept"/>.</summary>
        public bool Waking { get; set; }
        /// <summary><see cref="PlayerDelta.Reparented"/>.</summary>
        public bool Parents { get; set; }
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
        /// <summary>The owners of the child's identities count as whitelisted on the objects above it.</summary>
        RevealsAncestors = 4,
    }

    /// <summary>
    /// A new object and its first identity. A child that is given neither a position nor a space follows its parent,
    /// until a call gives it a position, a space or a parent.
    /// </summary>
    public struct SpawnOptions
    {
        private bool _notAnchor;

        /// <summary>Unless it is set, a child starts at its parent and a root at the origin.</summary>
        public Vec3 Position { readonly get => GivenPosition.GetValueOrDefault(); set => GivenPosition = value; }
        /// <summary>From 0 to 31. A rule's layer mask picks anchors by it.</summary>
        public int Layer { get; set; }
        /// <summary>Distance is measured only within a space. Unless it is set, a child is in its parent's.</summary>
        public SpaceId Space { readonly get => GivenSpace.GetValueOrDefault(); set => GivenSpace = value; }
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
        /// <summary>These are tree entries, so they also hide the components and children that come later.</summary>
        public ReadOnlyMemory<PlayerId> Blacklist { get; set; }
        public Traffic Traffic { get; set; }

        internal Vec3? GivenPosition { get; private set; }
        internal SpaceId? GivenSpace { get; private set; }
    }

    /// <summary>
    /// A further identity of an object. All means what it does in <see cref="SpawnOptions"/>, but both lists are for
    /// this identity alone.
    /// </summary>
    public struct ComponentOptions
    {
        private bool _notAnchor;

        public PlayerId? Owner { get; set; }
        public RuleSetId? RuleSet { get; set; }
        public bool Anchor { readonly get => !_notAnchor; set => _notAnchor = !value; }
        public ReadOnlyMemory<PlayerId> Whitelist { get; set; }
        public ReadOnlyMemory<PlayerId> Blacklist { get; set; }
        public Traffic Traffic { get; set; }
    }

    /// <summary>An anchor that is no identity.</summary>
    public readonly struct Viewpoint
    {
        public Viewpoint(
            Vec3 position, int layer = 0, SpaceId space = default, bool lends = false, Vec3? facing = null) =>
            (Position, Layer, Space, Lends, Facing) = (position, layer, space, lends, facing);

        public Vec3 Position { get; }
        public int Layer { get; }
        public SpaceId Space { get; }
        /// <summary>Whether the player's teammates see from it too, while their group shares vision.</summary>
        public bool Lends { get; }
        /// <summary>For <see cref="ConeRule"/>: any vector but 0.</summary>
        public Vec3? Facing { get; }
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
