using System;
using System.Collections.Generic;

namespace Purview.Tests
{
    internal sealed class ReportTests : Fixture
    {
        public void AReportOutlastsEvaluationsButNotTheNextTick()
        {
            Engine.Spawn(Cub);
            Report ticked = Engine.Tick();
            PlayerDelta delta = ticked[0];
            Engine.SetPosition(Wolf, At(90));
            Report evaluated = Engine.Evaluate(Wolf, Bob);
            Throws<PurviewException>(() => Engine.Evaluate(new IdentityId(999)));
            Ids(evaluated[0].Entered, Wolf);
            Ids(Engine.EvaluatePlayer(Ann)[0].Exited, Wolf);
            Throws<InvalidOperationException>(() => _ = evaluated.Count);
            Ids(delta.Entered, Cub);
            Throws<ArgumentOutOfRangeException>(() => _ = ticked[1]);

            Engine.Tick();
            Throws<InvalidOperationException>(() => _ = ticked.Count);
            Throws<InvalidOperationException>(() => _ = delta.Entered.Length);
            Throws<InvalidOperationException>(() => _ = default(Report).Count);
        }

        public void ADisposedEngineThrows()
        {
            Report report = Engine.Tick();
            Engine.Dispose();
            Throws<ObjectDisposedException>(() => Engine.Tick());
            Throws<ObjectDisposedException>(() => _ = report.Count);
        }

        public void DisposingFromARuleWaitsForTheTick()
        {
            SetRule(new CustomRule((_, _, _) =>
            {
                Engine.Dispose();
                return true;
            }));
            Report report = Engine.Tick();
            Equal(report.RuleError, null);
            Throws<ObjectDisposedException>(() => _ = report.Count);
        }

        public void ALookupWritesWhatFits()
        {
            Span<IdentityId> room = stackalloc IdentityId[2];
            Equal(Engine.Visible(Ann, room.Slice(0, 1)), 2);
            Ids(room, AnnAvatar, default);
            Items(Engine.Visible(Ann), AnnAvatar, Wolf);
            True(Engine.Sees(Ann, Wolf) && !Engine.Sees(Bob, Wolf) && !Engine.Sees(Ann, Cub));
        }

        public void ASteadyTickMakesNoGarbage()
        {
            // On one thread, whatever the custom rule's glue allocates is counted too.
            Engine.Config = new Config { Threads = 1 };
            Engine.ReportOptions = new ReportOptions { Objects = true, Waking = true };
            SetRule(new AllOfRule(new DistanceRule(), new CustomRule((_, id, _) => Engine.Describe(id).Layer == 0)));
            var skipped = new List<BadEntry>();
            var digest = new Digest();
            for (int tick = 0; tick < 2; tick++) Step(tick, skipped, digest);

            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int tick = 0; tick < 200; tick++) Step(tick, skipped, digest);
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            True(digest.Events >= 3 * 200);
        }

        public void TheEveryPairLoopAgrees() => Benchmark.Compare(identities: 2_000, players: 20, ticks: 30);

        private void Step(int tick, List<BadEntry> skipped, Digest digest)
        {
            Span<IdentityId> ids = stackalloc IdentityId[] { Wolf };
            Span<PlayerId> players = stackalloc PlayerId[2];
            Engine.SetPositions(ids, stackalloc Vec3[] { At(tick % 2 == 0 ? 90 : 10) }, skipped);
            if (tick % 2 == 0) Engine.Spawn(Cub, new SpawnOptions { Position = At(1), Owner = Ann });
            else Engine.Despawn(Cub);
            digest.Add(Engine.Tick());
            digest.Add(Engine.Evaluate(Wolf));
            Engine.Observers(Wolf, players);
            Engine.Visible(Ann, ids);
            Engine.WithinSphere(At(0), 50, ids);
            Engine.TierOf(Ann, Wolf);
        }
    }
}
