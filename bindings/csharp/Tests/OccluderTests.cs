using System;
using System.Collections.Generic;

namespace Purview.Tests
{
    internal sealed class OccluderTests : Fixture
    {
        private static readonly MeshId Slab = new(3);
        private static readonly OccluderId Door = new(4);
        private static readonly Vec3[] Corners = { new(0, -5, -5), new(0, 1, -5), new(0, 1, 5), new(0, -5, 5) };
        private static readonly int[] Halves = { 0, 1, 2, 0, 2, 3 };
        private static readonly Vec3[] Head = { new(0, 4, 0) };

        public void OccludersBlockAndAreReadBack()
        {
            var door = new Occluder { Mesh = Slab, Position = At(10), Rotation = Quat.Identity, Layer = 2 };
            Engine.AddMesh(Slab, Corners, Halves);
            Engine.SetOccluder(Door, door);
            Items(Audience(new SightRule(eyes: Head)), Ann);
            Items(Audience(new SightRule(occluderMask: 1)), Ann);
            Items(Audience(new SightRule()));
            True(Engine.Explain(Ann, Wolf).Blocked is { From: { X: 0 }, To: { X: 20 }, Occluder: { Value: 4 } });
            True(!Engine.IsClear(At(0), At(20)) && Engine.IsClear(At(0), At(20), occluderMask: 3));
            Equal(Engine.Describe(Door), door);
            Items(Engine.GetMesh(Slab).Vertices, Corners);
            Items(Engine.GetMesh(Slab).Triangles, Halves);

            door.Disabled = true;
            Engine.SetOccluder(Door, door);
            Items(Audience(new SightRule()), Ann);
            Items(Engine.Occluders(), Door);
            Engine.RemoveOccluder(Door);
            Items(Engine.Meshes(), Slab);
            Engine.RemoveMesh(Slab);
            Refused(StatusCode.InvalidArgument, "vert", () => Engine.AddMesh(Slab, Corners, new[] { 0, 1, -1 }));
            Throws<ArgumentException>(() => Engine.AddMesh(Slab, Corners, new[] { 0, 1 }));
        }

        public void ARaycastDecidesAndComesBackAfterALoad()
        {
            bool isOpen = true;
            var physics = new Raycaster(
                batch =>
                {
                    Equal((batch.Anchor, batch.From, batch.OccluderMask), ((IdentityId?)AnnAvatar, At(0), 9u));
                    Equal((batch.Ids[0], batch.Positions[0]), (Wolf, At(20)));
                    Equal((batch.Eyes[0], batch.Targets[0]), (At(0), Head[0]));
                    batch.Clear[0] = isOpen;
                },
                isStatic: true);
            RuleSetId id = SetRule(new SightRule(targets: Head, occluderMask: 9, raycast: physics));
            Engine.Load(Engine.Save(), raycasts: new Dictionary<RuleSetId, Raycaster[]> { [id] = new[] { physics } });
            Engine.Tick();
            Equal(Engine.GetStats().SightTests, 1ul);
            isOpen = false;
            Engine.Tick();
            True(Engine.Sees(Ann, Wolf));
            Engine.InvalidateSight(At(5), At(6));
            Engine.Tick();
            True(!Engine.Sees(Ann, Wolf));
            var read = (SightRule)Engine.GetRuleSet(id).Rules[0];
            Equal((read.Raycast, read.OccluderMask, read.Targets[0]), (physics, 9u, Head[0]));
        }

        public void ARaycastThatThrowsBlocks()
        {
            SetRule(new SightRule(raycast: new Raycaster(_ => throw new TimeoutException())));
            True(Engine.Tick().RuleError?.InnerException is TimeoutException);
            True(!Engine.Sees(Ann, Wolf));
        }
    }
}
