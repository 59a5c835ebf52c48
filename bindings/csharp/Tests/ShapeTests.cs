using System;
using System.Linq;

namespace Purview.Tests
{
    internal sealed class ShapeTests : Fixture
    {
        private static readonly Vec2[] Rectangle = { new(0, 0), new(4, 0), new(4, 2), new(0, 2) };

        public void VolumesDecideAndAreReadBack()
        {
            // A quarter turn about y lays the box's long side along x, out to Bob.
            Engine.SetVolumes(
                Wolf, new SphereVolume(At(-50), 2), new BoxVolume(At(50), new Vec3(1, 2, 40), new Quat(0, 1, 0, 1)));
            Items(Audience(new VolumeRule()), Bob);
            ShapeInfo info = Engine.ShapesOf(Wolf);
            True(info.Volumes[0] is SphereVolume { Center: { X: -50 }, Radius: 2 });
            True(info.Volumes[1] is BoxVolume { Center: { X: 50 }, HalfSize: { Z: 40 }, Rotation: { Y: 1 } });
            Engine.SetVolumes(Wolf);
            Items(Audience(new VolumeRule()));
        }

        public void NetworksDecideAndAreReadBack()
        {
            NetworkId id = new(5);
            var surface = new Surface(new Vec2(-17, 0), new Vec2(0, 1));
            Engine.SetReach(AnnAvatar, id, new ReachNetwork(Rectangle) { Plane = ShapePlane.XZ });
            Engine.SetSurface(Wolf, surface);
            Items(Audience(new ReachRule()), Ann);
            Items(Engine.Reach(AnnAvatar, id, 0), Wolf);
            Equal(Engine.Reach(AnnAvatar, id, 0, Span<IdentityId>.Empty), 1);
            ReachNetwork network = Engine.ShapesOf(AnnAvatar).Networks[id];
            Items(network.Levels.Single(), Rectangle);
            Equal((network.Plane, Engine.ShapesOf(Wolf).Surface), (ShapePlane.XZ, surface));
            Engine.SetReach(AnnAvatar, id, null);
            Engine.SetSurface(Wolf, null);
            Equal((Engine.ShapesOf(AnnAvatar).Networks.Count, Engine.ShapesOf(Wolf).Surface), (0, null));
        }

        public void ACameraFramesItsGroup()
        {
            var camera = new GroupCamera(new Vec2(60, 30), ShapePlane.XZ, padding: 10, smoothing: 0.5f);
            Engine.JoinGroup(Team, Ann);
            Engine.JoinGroup(Team, Bob);
            Engine.SetCamera(Team, camera);
            Items(Audience(new CameraRule()), Ann, Bob);
            CameraFrame frame = Engine.CameraFrameOf(Team);
            Equal((frame.Center, frame.HalfSize), (new Vec2(50, 0), new Vec2(60, 30)));
            Equal((frame.Zoom, frame.TargetZoom, frame.Anchors), (0.75f, 0.5f, 2));
            Equal(Engine.Describe(Team).Camera, camera);
            Engine.SetCamera(Team, null);
            Refused(StatusCode.InvalidArgument, "camera", () => Engine.CameraFrameOf(Team));
        }

        public void QueriesFindObjects()
        {
            Span<IdentityId> room = stackalloc IdentityId[2];
            Engine.SetLayer(Wolf, 1);
            Items(Engine.WithinSphere(At(0), 20), AnnAvatar, Wolf);
            Items(Engine.WithinBox(At(0), At(100), new QueryScope { LayerMask = 1 }), AnnAvatar, BobAvatar);
            Items(Engine.Nearest(At(0), 9, new QueryScope { Space = new SpaceId(4) }));
            Equal(Engine.WithinBox(At(0), At(100), room), 3);
            Ids(room, AnnAvatar, BobAvatar);
            Equal(Engine.Nearest(At(55), room), 2);
            Ids(room, Wolf, BobAvatar);
            Throws<ArgumentOutOfRangeException>(() => Engine.Nearest(At(0), -1));
        }

        public void PolygonsAreMade()
        {
            Polygons.Check(Rectangle);
            Refused(StatusCode.InvalidArgument, "corner", () => Polygons.Check(Rectangle.AsSpan(0, 2)));
            Equal(Polygons.Offset(Rectangle, new Vec2(1, 5))[2], new Vec2(5, 7));
            Equal(Polygons.Scale(Rectangle, 2, new Vec2(1, 0))[2], new Vec2(7, 4));
            Equal(Polygons.Mirror(Rectangle, Flip.UpDown, new Vec2(0, -1))[2], new Vec2(4, -4));
            Equal(Polygons.Reverse(Rectangle)[0], new Vec2(0, 2));
            Items(Polygons.Join(Rectangle.AsSpan(0, 1), Rectangle.AsSpan(1)), Rectangle);
            Equal(Polygons.Merge(Rectangle, Polygons.Offset(Rectangle, new Vec2(2, 0)))[2], new Vec2(6, 2));
            Equal(Polygons.Grow(Rectangle, 1)[2], new Vec2(5, 3));
        }

        public void JumpsBuildNetworks()
        {
            static (float, float) Extent(ReachNetwork network) =>
                (network.Levels.Single().Min(corner => corner.X), network.Levels.Single().Max(corner => corner.X));

            // It is in the air for 2 seconds.
            var jump = new Jump(runSpeed: 3, jumpSpeed: 8, gravity: 8, segments: 2);
            Equal(Jumps.Curve(jump)[2], new Vec2(3, 4));
            Equal(Extent(Jumps.PlatformNetwork(new Surface(new Vec2(-1, 0), new Vec2(2, 0)), jump)), (-7, 8));
            (ReachNetwork left, ReachNetwork right) = Jumps.Sensors(jump);
            Equal((Extent(left), Extent(right)), ((-6, 0), (0, 6)));
        }
    }
}
