// Interest that is no sphere around an anchor. Shapes are relative to their object, and every edge counts as inside.
using System.Collections.Generic;

namespace Purview
{
    /// <summary>A trigger volume, which <see cref="VolumeRule"/> tests.</summary>
    public abstract class Volume
    {
        private protected Volume(Vec3 center) => Center = center;

        public Vec3 Center { get; }
    }

    public sealed class SphereVolume : Volume
    {
        public SphereVolume(Vec3 center, float radius) : base(center) => Radius = radius;

        public float Radius { get; }
    }

    public sealed class BoxVolume : Volume
    {
        public BoxVolume(Vec3 center, Vec3 halfSize, Quat? rotation = null) : base(center) =>
            (HalfSize, Rotation) = (halfSize, rotation ?? Quat.Identity);

        public Vec3 HalfSize { get; }
        /// <summary>About its own centre.</summary>
        public Quat Rotation { get; }
    }

    /// <summary>Where an object can get to. It extends without end along the third axis.</summary>
    public sealed class ReachNetwork
    {
        public ReachNetwork(params Vec2[][] levels) => Levels = new List<Vec2[]>(levels);

        /// <summary>A simple polygon for each level, such as each kind of jump.</summary>
        public List<Vec2[]> Levels { get; }
        public ShapePlane Plane { get; set; }
    }

    /// <summary>Where something can stand on an object, in the plane of the network that tests it.</summary>
    public readonly struct Surface
    {
        public readonly Vec2 Min, Max;

        public Surface(Vec2 min, Vec2 max) => (Min, Max) = (min, max);
    }

    /// <summary>Frames the anchors of a group's players, but for those who only watch.</summary>
    public readonly struct GroupCamera
    {
        public GroupCamera(Vec2 viewport, ShapePlane plane = ShapePlane.XY, float padding = 0, float smoothing = 1) =>
            (Viewport, Plane, Padding, Smoothing) = (viewport, plane, padding, smoothing);

        /// <summary>What it shows at zoom 1, in world units.</summary>
        public Vec2 Viewport { get; }
        public ShapePlane Plane { get; }
        /// <summary>The room to keep between an anchor and the edge of the frame.</summary>
        public float Padding { get; }
        /// <summary>The fraction of the way to its target that the zoom goes on each tick.</summary>
        public float Smoothing { get; }
    }

    /// <summary>What a camera shows now. Without anchors, it is as the last tick left it.</summary>
    public struct CameraFrame
    {
        /// <summary>The mean of the anchors, in the camera's plane.</summary>
        public Vec2 Center { get; internal set; }
        /// <summary>The one to draw with. It starts at 1, and only a tick moves it.</summary>
        public float Zoom { get; internal set; }
        /// <summary>The greatest, up to 1, that shows every anchor.</summary>
        public float TargetZoom { get; internal set; }
        /// <summary>Half of the rectangle that <see cref="CameraRule"/> tests.</summary>
        public Vec2 HalfSize { get; internal set; }
        /// <summary>The one that holds most of the anchors, and of equals the lowest.</summary>
        public SpaceId Space { get; internal set; }
        /// <summary>How many it frames. With none it shows nothing.</summary>
        public int Anchors { get; internal set; }
    }
}
