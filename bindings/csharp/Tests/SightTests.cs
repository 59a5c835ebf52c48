using System;
using System.Collections.Generic;
using System.Linq;

namespace Purview.Tests
{
    /// <summary>Cones, own and team anchors, links, caps, parents in the report, and removing a rule set.</summary>
    internal sealed class SightTests : Fixture
    {
        public void ConesGoByFacings()
        {
            Engine.SetFacing(AnnAvatar, new Vec3(2, 0, 2));
            Engine.SetFacing(BobAvatar, new Vec3(-2, 0, 2));
            Items(Audience(new ConeRule(90, halfAngle: 10, angleDeadZone: 40)), Ann);
            Equal(Engine.Describe(AnnAvatar).Facing, new Vec3(2, 0, 2));

            var skipped = new List<BadEntry>();
            Engine.SetFacings(new[] { Wolf, BobAvatar }, new[] { At(0), At(-1) }, skipped);
            Equal(skipped.Single().Index, 0);
            Throws<PurviewException>(() => Engine.SetFacings(new[] { Wolf }, new[] { At(0) }));
            Throws<ArgumentException>(() => Engine.SetFacings(new[] { Wolf }, new Vec3[2]));
            Engine.SetFacing(AnnAvatar, null);
            Engine.Tick();
            Items(Engine.Observers(Wolf), Bob);
            Equal(Engine.Describe(AnnAvatar).Facing, null);

            Engine.SetViewpoint(Ann, new ViewpointId(1), new Viewpoint(At(0), facing: At(3)));
            Engine.Tick();
            Items(Engine.Observers(Wolf), Ann, Bob);
            Equal(Engine.Describe(Ann).Viewpoints.Values.Single().Facing, At(3));
        }

        public void RulesPickOwnOrTeamAnchors()
        {
            Engine.ShareVision(Team, true);
            Engine.JoinGroup(Team, Bob);
            True(Engine.JoinGroup(Team, Wolf, givesSight: true));
            Items(Engine.Describe(Team).Anchors, Wolf);
            Items(Audience(new DistanceRule(30, 0)), Ann, Bob);
            Items(Audience(new DistanceRule(30, 0, ownAnchors: true)), Ann);
            Engine.SetRangeScale(Bob, 3);
            Items(Audience(new DistanceRule(30, 0, ownAnchors: true)), Ann, Bob);
            Items(Audience(new DistanceRule(30, 0, ownAnchors: true, scaled: false)), Ann);
        }

        public void LinksShowWhatIsNeeded()
        {
            True(Engine.Link(Wolf, BobAvatar));
            Ids(Engine.LinksOf(Wolf), BobAvatar);
            Ids(Engine.Tick()[0].Entered, BobAvatar);
            Equal(Engine.Explain(Ann, BobAvatar).Reason, Reason.Linked);
            True(Engine.Unlink(Wolf, BobAvatar) && !Engine.Unlink(Wolf, BobAvatar));
        }

        public void CapsHoldAndAreReadBack()
        {
            var cone = new ConeRule(7, 2, 6, Axes.XZ, ownAnchors: true, scaled: false, halfAngle: 20, angleDeadZone: 3);
            RuleSetId id = Engine.AddRuleSet(new RuleSet(
                cone, new DistanceRule(scaled: false), new VolumeRule(ownAnchors: true),
                new ReachRule(ownAnchors: true), new AlwaysRule())
            { OwnTiers = true, Cap = new Cap(1, 4) });
            Engine.DefaultRuleSet = id;
            Engine.Tick();
            Equal(Engine.Explain(Ann, BobAvatar).Reason, Reason.OverCap);

            RuleSet read = Engine.GetRuleSet(id);
            True(read is { OwnTiers: true, ScaleTiers: false, Cap: { Count: 1, DeadZone: 4 } });
            True(read.Rules[0] is ConeRule { Distance: 7, DeadZone: 2, LayerMask: 6, Axes: Axes.XZ });
            True(read.Rules[0] is ConeRule { OwnAnchors: true, Scaled: false, HalfAngle: 20, AngleDeadZone: 3 });
            True(read.Rules[1] is DistanceRule { OwnAnchors: false, Scaled: false });
            True(read.Rules[2] is VolumeRule { OwnAnchors: true } && read.Rules[3] is ReachRule { OwnAnchors: true });
            Engine.RedefineRuleSet(id, new RuleSet { ScaleTiers = true });
            True(Engine.GetRuleSet(id) is { OwnTiers: false, ScaleTiers: true, Cap: null });
        }

        public void ChangesOfParentAreReported()
        {
            Engine.ReportOptions = new ReportOptions { Parents = true };
            True(Engine.ReportOptions.Parents);
            Engine.SetParent(Wolf, AnnAvatar);
            ParentChange change = Engine.Tick()[0].Reparented.ToArray().Single();
            Equal((change.Object, change.Parent), (Wolf, AnnAvatar));

            Engine.SetParent(Wolf, null);
            Engine.SetParent(AnnAvatar, Wolf);
            PlayerDelta delta = Engine.Tick()[0];
            Items(delta.Reparented.ToArray().Select(each => (each.Object, each.Parent)),
                (AnnAvatar, Wolf), (Wolf, null));
            Engine.Tick();
            Throws<InvalidOperationException>(() => _ = delta.Reparented.Length);
        }

        public void ARuleSetIsRemovedOnceNothingUsesIt()
        {
            RuleSetId id = SetRule(new CustomRule((player, _, _) => player == Bob));
            Equal(Throws<PurviewException>(() => Engine.RemoveRuleSet(id)).Code, StatusCode.InvalidArgument);
            Engine.Tick();
            Items(Engine.Observers(Wolf), Bob);
            Engine.SetRuleSet(Wolf, null);
            Engine.RemoveRuleSet(id);
            Equal(Throws<PurviewException>(() => Engine.GetRuleSet(id)).Code, StatusCode.UnknownRuleSet);
        }
    }
}
