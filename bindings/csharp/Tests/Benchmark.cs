// Purview beside the loop that C# servers run today. Both are timed from the positions to the deltas' last id.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.InteropServices;

namespace Purview.Tests
{
    internal static class Benchmark
    {
        private const float Distance = 30, DeadZone = 5;

        private delegate void Step(Vec3[] positions, Digest digest);

        public static void Print()
        {
            Console.WriteLine("| Identities | Players | Every pair | Purview | Gain |");
            Console.WriteLine("|---:|---:|---:|---:|---:|");
            foreach ((int identities, int players, int ticks) in
                new[] { (1_000, 50, 2_000), (10_000, 200, 200), (100_000, 1_000, 20) })
            {
                (double loop, double engine) = Compare(identities, players, ticks);
                Console.WriteLine(
                    $"| {identities:N0} | {players:N0} | {loop:F3} | {engine:F3} | {loop / engine:F1}x |");
            }
        }

        /// <summary>Mean milliseconds a tick, each on one thread. It throws unless both give the same deltas.</summary>
        public static (double Loop, double Engine) Compare(int identities, int players, int ticks)
        {
            using var engine = new PurviewEngine(new Config { Threads = 1 });
            (double loop, string expected) = Time(EveryPair(identities, players), identities, ticks);
            (double purview, string digest) = Time(Through(engine, identities, players), identities, ticks);
            return digest == expected ? (loop, purview) : throw new Exception($"Digest {digest} is not {expected}.");
        }

        /// <summary>On Linux this thread's CPU time, which other programs disturb least; else the wall's.</summary>
        private static double Milliseconds()
        {
            const int ThreadCpuClock = 3;
            var now = new nint[2];
            return RuntimeInformation.IsOSPlatform(OSPlatform.Linux) && clock_gettime(ThreadCpuClock, now) == 0
                ? now[0] * 1e3 + now[1] * 1e-6
                : Stopwatch.GetTimestamp() * 1e3 / Stopwatch.Frequency;
        }

        [DllImport("libc")]
        private static extern int clock_gettime(int clock, [Out] nint[] secondsAndNanoseconds);

        /// <summary>Everything walks on a plane with 100 square units for each, so a player sees about 30.</summary>
        private static (double Milliseconds, string Digest) Time(Step step, int identities, int ticks)
        {
            const int WarmUp = 5;
            var random = new SeededRandom(1);
            var digest = new Digest();
            double total = 0;
            var positions = new Vec3[identities];
            var velocities = new Vec2[identities];
            float edge = 5 * MathF.Sqrt(identities);
            for (int i = 0; i < identities; i++)
            {
                positions[i] = new Vec3(random.Within(edge), 0, random.Within(edge));
                velocities[i] = new Vec2(random.Within(0.5f), random.Within(0.5f));
            }
            for (int tick = -WarmUp; tick < ticks; tick++)
            {
                for (int i = 0; i < identities; i++)
                {
                    (Vec3 at, Vec2 by) = (positions[i], velocities[i]);
                    positions[i] = at = new Vec3(at.X + by.X, 0, at.Z + by.Y);
                    velocities[i] =
                        new Vec2(Math.Abs(at.X) > edge ? -by.X : by.X, Math.Abs(at.Z) > edge ? -by.Y : by.Y);
                }
                double start = Milliseconds();
                step(positions, digest);
                if (tick >= 0) total += Milliseconds() - start;
            }
            return (total / ticks, digest.ToString());
        }

        // Player n owns identity n.
        private static Step Through(PurviewEngine engine, int identities, int players)
        {
            engine.DefaultRuleSet = engine.AddRuleSet(new RuleSet(new DistanceRule(Distance, DeadZone)));
            var ids = new IdentityId[identities];
            for (uint i = 0; i < identities; i++)
            {
                PlayerId? owner = i < players ? new PlayerId(i) : null;
                if (owner != null) engine.AddPlayer(owner.Value);
                engine.Spawn(ids[i] = new IdentityId(i), new SpawnOptions { Owner = owner });
            }
            return (positions, digest) =>
            {
                engine.SetPositions(ids, positions);
                foreach (PlayerDelta delta in engine.Tick())
                    digest.AddDelta(delta.Player, delta.Despawned.Length, delta.Exited, delta.Entered);
            };
        }

        // The loop at its best: flat arrays, and neither a virtual call nor a hash set.
        private static Step EveryPair(int identities, int players)
        {
            var seen = new bool[players * identities];
            List<IdentityId> entered = new(), exited = new();
            var both = new IdentityId[identities];
            return (positions, digest) =>
            {
                for (int player = 0; player < players; player++)
                {
                    Look(positions[player], positions, seen.AsSpan(player * identities, identities), entered, exited);
                    if (entered.Count + exited.Count == 0) continue;
                    exited.Reverse();
                    exited.CopyTo(both);
                    entered.CopyTo(both, exited.Count);
                    digest.AddDelta(new PlayerId((ulong)player), 0,
                        both.AsSpan(0, exited.Count), both.AsSpan(exited.Count, entered.Count));
                }
            };
        }

        private static void Look(
            Vec3 eye, Vec3[] positions, Span<bool> seen, List<IdentityId> entered, List<IdentityId> exited)
        {
            entered.Clear();
            exited.Clear();
            for (int i = 0; i < positions.Length; i++)
            {
                ref readonly Vec3 at = ref positions[i];
                float x = at.X - eye.X, y = at.Y - eye.Y, z = at.Z - eye.Z;
                bool sees = MathF.Sqrt(x * x + y * y + z * z) <= (seen[i] ? Distance + DeadZone : Distance);
                if (sees == seen[i]) continue;
                seen[i] = sees;
                (sees ? entered : exited).Add(new IdentityId((ulong)i));
            }
        }
    }
}
