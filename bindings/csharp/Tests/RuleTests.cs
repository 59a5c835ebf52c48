using System;
using System.Threading;

namespace Purview.Tests
{
    internal sealed class RuleTests : Fixture
    {
        public void EachKindDecides()
        {
            Rule close = new DistanceRule(), member = new InGroupRule(Team);
            Engine.JoinGroup(Team, Bob);
            Engine.JoinGroup(Team, Wolf);
            Items(Audience(new AlwaysRule()), Ann, Bob);
            Items(Audience(new NeverRule()));
            Items(Audience(new SameGroupRule()), Bob);
            Items(Audience(new NotRule(member)), Ann);
            Items(Audience(new AnyOfRule(close, member)), Ann, Bob);
            Items(Audience(new AllOfRule(close, member)));
            Items(Audience(new DistanceRule(layerMask: 2)));
            Engine.SetSpace(AnnAvatar, new SpaceId(3));
            Items(Audience(new SameSpaceRule()), Bob);
        }

        public void RuleSetsAreReadBack()
        {
            var custom = new CustomRule((_, _, _) => true, complexity: 4);
            Rule[] plain =
            {
                new AlwaysRule(), new NeverRule(), new SameSpaceRule(), new SameGroupRule(), new VolumeRule(),
                new CameraRule(), new AnyOfRule(),
            };
            var given = new RuleSet(
                new AllOfRule(new DistanceRule(7, 2, 6, Axes.XY), custom),
                new NotRule(new InGroupRule(Team)),
                new ReachRule(3, 1, 8),
                new AnyOfRule(plain))
            { Linger = 9, ChildrenInherit = false, Tiers = { new Tier(5, 1) } };

            RuleSet read = Engine.GetRuleSet(Engine.AddRuleSet(given));
            Equal((read.Linger, read.ChildrenInherit, read.Tiers[0]), (9U, false, new Tier(5, 1)));
            var all = (AllOfRule)read.Rules[0];
            True(all.Rules[0] is DistanceRule { Distance: 7, DeadZone: 2, LayerMask: 6, Axes: Axes.XY });
            Equal(all.Rules[1], custom);
            True(read.Rules[1] is NotRule { Rule: InGroupRule { Group: { Value: 7 } } });
            True(read.Rules[2] is ReachRule { Level: 3, DeadZone: 1, LayerMask: 8 });
            Items(((AnyOfRule)read.Rules[3]).Rules, plain);
        }

        public void TiersAreReportedAndLookedUp()
        {
            RuleSetId id = Engine.DefaultRuleSet!.Value;
            RuleSet nearby = Engine.GetRuleSet(id);
            nearby.Tiers.Add(new Tier(10));
            Engine.RedefineRuleSet(id, nearby);
            TierChange change = Engine.Tick()[0].Tiers[0];
            Equal((change.Id, change.Tier, Engine.TierOf(Ann, Wolf), Engine.TierOf(Bob, Wolf)), (Wolf, 1U, 1U, null));
            Items(Engine.Visible(Ann, tier: 1), Wolf);
            Engine.DefaultRuleSet = null;
            Equal(Engine.DefaultRuleSet, null);
        }

        public void APairIsExplained()
        {
            RuleSetId id = SetRule(new DistanceRule(8, 1));
            Explanation why = Engine.Explain(Ann, Wolf);
            Equal((why.Sees, why.WasSeen, why.Reason, why.Range), (false, true, Reason.RulesFailed, 9f));
            Equal((why.RuleSet, why.RuleSetFrom), (id, Wolf));
            NearestAnchor anchor = why.NearestAnchor!;
            Equal((anchor.Player, anchor.Identity, anchor.Viewpoint, anchor.Distance), (Ann, AnnAvatar, null, 20f));
            True(why.Sentence.Contains("does not see"));
        }

        public void ADeepRuleIsRefusedWithoutOverflowingTheStack()
        {
            Rule rule = new AlwaysRule();
            for (int i = 0; i < 1_000_000; i++) rule = new NotRule(rule);
            Refused(StatusCode.LimitExceeded, "256 rules", () => SetRule(rule));
        }

        public void AnExceptionComesBackWithTheDeltas()
        {
            var thrown = new InvalidOperationException("no map");
            SetRule(new CustomRule((_, _, _) => throw thrown));
            Engine.Spawn(Cub);
            Report report = Engine.Tick();
            Equal((report.RuleError?.Code, report.RuleError?.InnerException), (StatusCode.RuleThrew, thrown));
            Ids(report[0].Entered, Cub);
            Items(Engine.Observers(Wolf), Ann);
            Equal(Throws<PurviewException>(() => Engine.Explain(Ann, Wolf)).InnerException, thrown);
            Engine.SetRuleSet(Wolf, null);
            Equal(Engine.Tick().RuleError, null);
        }

        public void ARuleMayReadButNotChange()
        {
            var reading = new CustomRule((player, id, _) => player == Bob && Engine.Describe(id).Position.X == 20);
            Items(Audience(reading), Bob);
            Report ticked = Engine.Tick();
            SetRule(new CustomRule((_, _, _) => Engine.Tick().Count > 0));
            Equal((Engine.Evaluate(Wolf).RuleError?.InnerException as PurviewException)?.Code, StatusCode.Busy);
            Equal(ticked.Count, 0);
        }

        public void ARuleLivesAsLongAsItsSet()
        {
            WeakReference rule = Detached(() =>
            {
                var custom = new CustomRule((player, _, wasSeen) => player == Bob || !wasSeen);
                SetRule(custom);
                return custom;
            });
            RuleSetId id = Engine.Describe(Wolf).RuleSet!.Value;
            Throws<PurviewException>(() => Engine.RedefineRuleSet(id, new RuleSet(new DistanceRule(-1))));
            True(Survives(rule));
            Engine.Tick();
            Items(Engine.Observers(Wolf), Bob);
            Engine.RedefineRuleSet(id, new RuleSet());
            True(!Survives(rule));
            Ids(Engine.Tick()[0].Exited, Wolf);
        }

        public void AnEngineThatItsRuleMentionsIsCollected() => True(!Survives(Detached(() =>
        {
            var engine = new PurviewEngine();
            engine.AddRuleSet(new RuleSet(new CustomRule((_, id, _) => engine.Contains(id))));
            return engine;
        })));

        // Mono takes any word on a stack for a reference, so the object is made on a stack that then ends.
        private static WeakReference Detached(Func<object> make)
        {
            var reference = new WeakReference(null, trackResurrection: true);
            var thread = new Thread(() => reference.Target = make());
            thread.Start();
            thread.Join();
            return reference;
        }

        private static bool Survives(WeakReference reference)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
            return reference.IsAlive;
        }
    }
}
