// Line of sight: the rule, the game's own raycast, and the triangles that stand in for one.
using System;
using System.Collections.Generic;
using System.Linq;
using Purview.Interop;
using static Purview.Interop.Marshalling;

namespace Purview
{
    /// <summary>
    /// Passes while one of the player's anchors has the identity within range, as for <see cref="DistanceRule"/>, and
    /// nothing blocks some segment from one of that anchor's eyes to one of the identity's targets.
    /// </summary>
    public sealed class SightRule : SpatialRule
    {
        public SightRule(
            float distance = 30, float deadZone = 5, uint layerMask = AllLayers, Axes axes = Axes.XYZ,
            bool ownAnchors = false, bool scaled = true, IEnumerable<Vec3>? eyes = null,
            IEnumerable<Vec3>? targets = null, uint occluderMask = AllLayers, Raycaster? raycast = null)
            : base(deadZone, layerMask, ownAnchors)
        {
            (Distance, Axes, Scaled, OccluderMask, Raycast) = (distance, axes, scaled, occluderMask, raycast);
            (Eyes, Targets) = (eyes?.ToArray() ?? Array.Empty<Vec3>(), targets?.ToArray() ?? Array.Empty<Vec3>());
        }

        public float Distance { get; }
        public Axes Axes { get; }
        public bool Scaled { get; }
        /// <summary>Offsets from the anchor's position. They do not turn. None is the one offset 0.</summary>
        public IReadOnlyList<Vec3> Eyes { get; }
        /// <summary>The same from the identity's position.</summary>
        public IReadOnlyList<Vec3> Targets { get; }
        /// <summary>Picks the occluders that count, by their own layer.</summary>
        public uint OccluderMask { get; }
        /// <summary>With one, no occluder counts.</summary>
        public Raycaster? Raycast { get; }
    }

    public delegate void RaycastFunction(RaycastBatch batch);

    /// <summary>The game's own test of sight, asked only about pairs in range, and once for a whole team.</summary>
    /// <remarks>
    /// It runs as a <see cref="CustomRule"/> does. If it throws, what it has not marked clear is blocked until the next
    /// tick asks again, and <see cref="Report.RuleError"/> is set.
    /// </remarks>
    public sealed class Raycaster
    {
        public Raycaster(RaycastFunction cast, bool isStatic = false) =>
            (Cast, IsStatic) = (cast ?? throw new ArgumentNullException(nameof(cast)), isStatic);

        public RaycastFunction Cast { get; }
        /// <summary>
        /// Whether an answer holds until one of its ends moves, or <see cref="PurviewEngine.InvalidateSight"/> is
        /// called near it. Otherwise each tick asks anew.
        /// </summary>
        public bool IsStatic { get; }
    }

    /// <summary>One anchor, and some identities within its range, for the game to cast rays between.</summary>
    public readonly unsafe ref struct RaycastBatch
    {
        private readonly purview_raycast_batch* _batch;

        internal RaycastBatch(purview_raycast_batch* batch) => _batch = batch;

        public SpaceId Space => new SpaceId(_batch->space);
        /// <summary>The first identity of the anchor's object. Null for a viewpoint, which the next two name.</summary>
        public IdentityId? Anchor => Optional((IdentityId*)_batch->anchor);
        public PlayerId Player => new PlayerId(_batch->player);
        public ViewpointId Viewpoint => new ViewpointId(_batch->viewpoint);
        /// <summary>The anchor's position.</summary>
        public Vec3 From => _batch->from;
        public ReadOnlySpan<IdentityId> Ids => View((IdentityId*)_batch->ids, _batch->count);
        public ReadOnlySpan<Vec3> Positions => View(_batch->positions, _batch->count);
        /// <summary>The rule's own, for the function to apply. There is at least one, as there is a target.</summary>
        public ReadOnlySpan<Vec3> Eyes => View(_batch->eyes, _batch->eye_count);
        public ReadOnlySpan<Vec3> Targets => View(_batch->targets, _batch->target_count);
        public uint OccluderMask => ~_batch->ignored_occluders;
        /// <summary>The answers, one for each of <see cref="Ids"/>. All start as false.</summary>
        public Span<bool> Clear => new Span<bool>(_batch->clear, (int)_batch->count);
    }

    /// <summary>Triangles for occluders to place.</summary>
    public sealed class OccluderMesh
    {
        public OccluderMesh(Vec3[] vertices, int[] triangles) => (Vertices, Triangles) = (vertices, triangles);

        public Vec3[] Vertices { get; }
        /// <summary>Three indices for each. Its front is the side that (b - a) x (c - a) points to.</summary>
        public int[] Triangles { get; }
    }

    /// <summary>A mesh in a space: turned about its own origin, and then moved to its position.</summary>
    public struct Occluder
    {
        public MeshId Mesh { get; set; }
        public Vec3 Position { get; set; }
        public Quat? Rotation { get; set; }
        public SpaceId Space { get; set; }
        /// <summary>From 0 to 31, for an occluder mask.</summary>
        public int Layer { get; set; }
        /// <summary>A triangle blocks only an eye in front of it, so one sees out of brush and not in.</summary>
        public bool OneSided { get; set; }
        /// <summary>It blocks nothing, as an open door does.</summary>
        public bool Disabled { get; set; }
    }
}
