// What is where, by current positions. Each object is named by its first identity, in ascending id.
using System;
using Purview.Interop;
using static Purview.Interop.Marshalling;
using static Purview.Interop.Native;

namespace Purview
{
    public sealed unsafe partial class PurviewEngine
    {
        /// <summary>The objects in a sphere, by current positions and in ascending id.</summary>
        public IdentityId[] WithinSphere(Vec3 center, float radius, QueryScope scope = default) =>
            TakeIds<IdentityId>(FindInSphere(center, radius, Write(scope)));

        /// <summary>The same without garbage. It writes as many as fit, and returns how many there are.</summary>
        public int WithinSphere(Vec3 center, float radius, Span<IdentityId> found, QueryScope scope = default) =>
            TakeIds(FindInSphere(center, radius, Write(scope)), found);

        /// <summary>The objects in a box, by current positions and in ascending id.</summary>
        public IdentityId[] WithinBox(Vec3 min, Vec3 max, QueryScope scope = default) =>
            TakeIds<IdentityId>(FindInBox(min, max, Write(scope)));

        /// <summary>The same without garbage. It writes as many as fit, and returns how many there are.</summary>
        public int WithinBox(Vec3 min, Vec3 max, Span<IdentityId> found, QueryScope scope = default) =>
            TakeIds(FindInBox(min, max, Write(scope)), found);

        /// <summary>At most so many objects, the nearest first, and of equals the lowest id.</summary>
        public IdentityId[] Nearest(Vec3 point, int count, QueryScope scope = default) =>
            TakeIds<IdentityId>(FindNearest(point, count, Write(scope)));

        /// <summary>The same without garbage, for as many as fit. It returns how many it wrote.</summary>
        public int Nearest(Vec3 point, Span<IdentityId> found, QueryScope scope = default) =>
            TakeIds(FindNearest(point, found.Length, Write(scope)), found);

        /// <summary>The other objects in its space whose surface overlaps that polygon, which must exist.</summary>
        public IdentityId[] Reach(IdentityId obj, NetworkId network, uint level) =>
            TakeIds<IdentityId>(FindInReach(obj, network, level));

        /// <summary>The same without garbage. It writes as many as fit, and returns how many there are.</summary>
        public int Reach(IdentityId obj, NetworkId network, uint level, Span<IdentityId> found) =>
            TakeIds(FindInReach(obj, network, level), found);

        /// <summary>The group must have a camera.</summary>
        public CameraFrame CameraFrameOf(GroupId group)
        {
            purview_camera_frame* frame;
            Require(purview_camera_frame_of(_handle, group.Value, &frame));
            using var owned = new Owned(frame);
            return new CameraFrame
            {
                Center = frame->center,
                Zoom = frame->zoom,
                TargetZoom = frame->target_zoom,
                HalfSize = frame->half_size,
                Space = new SpaceId(frame->space),
                Anchors = (int)frame->anchors,
            };
        }

        private static purview_query_options Write(QueryScope scope) => new purview_query_options
        {
            struct_size = (nuint)sizeof(purview_query_options),
            space = scope.Space.Value,
            ignored_layers = ~scope.LayerMask,
        };

        private purview_ids* FindInSphere(Vec3 center, float radius, purview_query_options options)
        {
            purview_ids* found;
            Require(purview_within_sphere(_handle, center, radius, &options, &found));
            return found;
        }

        private purview_ids* FindInBox(Vec3 min, Vec3 max, purview_query_options options)
        {
            purview_ids* found;
            Require(purview_within_box(_handle, min, max, &options, &found));
            return found;
        }

        private purview_ids* FindNearest(Vec3 point, int count, purview_query_options options)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count), count, "It cannot be negative.");
            purview_ids* found;
            Require(purview_nearest(_handle, point, (nuint)count, &options, &found));
            return found;
        }

        private purview_ids* FindInReach(IdentityId obj, NetworkId network, uint level)
        {
            purview_ids* found;
            Require(purview_reach(_handle, obj.Value, network.Value, level, &found));
            return found;
        }
    }
}
