// What the engine gives back when it is asked what was set. These are copies, and their lists of ids ascend.
using System.Collections.Generic;
using Purview.Interop;
using static Purview.Interop.Marshalling;

namespace Purview
{
    /// <summary>An identity and its object. Unless it is in a group, asking for it makes no garbage.</summary>
    public readonly struct IdentityInfo
    {
        internal unsafe IdentityInfo(in purview_identity_info info)
        {
            Object = new IdentityId(info.@object);
            Position = info.position;
            Layer = info.layer;
            Space = new SpaceId(info.space);
            Parent = Optional((IdentityId*)info.parent);
            ParentOptions = (info.follows_parent != 0 ? ParentOptions.FollowsParent : 0) |
                            (info.survives_parent != 0 ? ParentOptions.SurvivesParent : 0) |
                            (info.reveals_ancestors != 0 ? ParentOptions.RevealsAncestors : 0);
            Owner = Optional((PlayerId*)info.owner);
            RuleSet = OptionalRuleSet(info.rule_set);
            EffectiveRuleSet = OptionalRuleSet(info.effective_rule_set);
            Anchor = info.anchor != 0;
            RangeScale = info.range_scale;
            Groups = Ids<GroupId>(info.groups).ToArray();
            Facing = Optional(info.facing);
            Traffic = Traffic.Read(info.traffic);
        }

        /// <summary>The object's first identity.</summary>
        public IdentityId Object { get; }
        public Vec3 Position { get; }
        public int Layer { get; }
        public SpaceId Space { get; }
        /// <summary>The first identity of the parent object.</summary>
        public IdentityId? Parent { get; }
        public ParentOptions ParentOptions { get; }
        public PlayerId? Owner { get; }
        /// <summary>Its own override.</summary>
        public RuleSetId? RuleSet { get; }
        /// <summary>Its own, an inherited one or the default. With none, everyone sees it.</summary>
        public RuleSetId? EffectiveRuleSet { get; }
        public bool Anchor { get; }
        public float RangeScale { get; }
        public IReadOnlyList<GroupId> Groups { get; }
        /// <summary>The object's, as it was given.</summary>
        public Vec3? Facing { get; }
        public Traffic Traffic { get; }
    }

    public sealed class PlayerInfo
    {
        internal unsafe PlayerInfo(in purview_player_info info)
        {
            Paused = info.paused != 0;
            RangeScale = info.range_scale;
            Budget = Optional(info.budget);
            Bandwidth = new Bandwidth
            {
                Bytes = Optional(info.bandwidth->bytes),
                EntryBytes = Optional(info.bandwidth->entry_bytes),
                ExitBytes = info.bandwidth->exit_bytes,
            };
            Groups = Ids<GroupId>(info.groups).ToArray();
            var viewpoints = new SortedList<ViewpointId, Viewpoint>();
            foreach (ViewpointId id in Ids<ViewpointId>(info.viewpoint_ids))
            {
                purview_viewpoint* viewpoint = info.viewpoints[viewpoints.Count];
                viewpoints[id] = new Viewpoint(
                    viewpoint->position, viewpoint->layer, new SpaceId(viewpoint->space), viewpoint->lends != 0,
                    Optional(viewpoint->facing));
            }
            Viewpoints = viewpoints;
        }

        public bool Paused { get; }
        public float RangeScale { get; }
        public uint? Budget { get; }
        public Bandwidth Bandwidth { get; }
        public IReadOnlyList<GroupId> Groups { get; }
        public IReadOnlyDictionary<ViewpointId, Viewpoint> Viewpoints { get; }
    }

    public sealed class GroupInfo
    {
        internal unsafe GroupInfo(in purview_group_info info)
        {
            SharesVision = info.shares_vision != 0;
            Players = Ids<PlayerId>(info.players).ToArray();
            Watchers = Ids<PlayerId>(info.watchers).ToArray();
            Identities = Ids<IdentityId>(info.identities).ToArray();
            Anchors = Ids<IdentityId>(info.anchors).ToArray();
            if (Optional(info.camera) is { } camera)
                Camera = new GroupCamera(camera.viewport, camera.plane, camera.padding, camera.smoothing);
        }

        public bool SharesVision { get; }
        public IReadOnlyList<PlayerId> Players { get; }
        /// <summary>Those of <see cref="Players"/> who do not lend their anchors.</summary>
        public IReadOnlyList<PlayerId> Watchers { get; }
        public IReadOnlyList<IdentityId> Identities { get; }
        /// <summary>Those of <see cref="Identities"/> that give sight.</summary>
        public IReadOnlyList<IdentityId> Anchors { get; }
        public GroupCamera? Camera { get; }
    }

    /// <summary>All that an object carries.</summary>
    public sealed class ShapeInfo
    {
        internal unsafe ShapeInfo(in purview_shape_info info)
        {
            var volumes = new Volume[(int)info.volume_count];
            for (int i = 0; i < volumes.Length; i++) volumes[i] = ShapeMarshalling.Read(*info.volumes[i]);
            var networks = new SortedList<NetworkId, ReachNetwork>();
            foreach (NetworkId id in Ids<NetworkId>(info.network_ids))
                networks[id] = ShapeMarshalling.Read(*info.networks[networks.Count]);
            (Volumes, Networks, Surface) = (volumes, networks, Optional(info.surface));
        }

        public IReadOnlyList<Volume> Volumes { get; }
        public IReadOnlyDictionary<NetworkId, ReachNetwork> Networks { get; }
        public Surface? Surface { get; }
    }
}
